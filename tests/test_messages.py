"""The catalogues agree with each other and with the code."""

import json
import pickle
import re
import string
from pathlib import Path

import pytest

from tilesight.base.messages import catalogue, message
from tilesight.base.messages.text import CATALOGUES
from tilesight.scoring import LANGUAGES, Text

ROOT = Path(__file__).parent.parent
PACKAGES = ("api", "base", "cli", "datasets", "imaging", "models", "scoring", "vision", "web")


def placeholders(words):
    return {name for _, name, _, _ in string.Formatter().parse(words) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_message_and_no_placeholder_of_its_own(language):
    english, other = catalogue("en"), catalogue(language)
    assert other.keys() == english.keys()
    own = {(key, name) for key in english for name in placeholders(other[key]) - placeholders(english[key])}
    assert own <= {("tariff.at_stake", "unit")}  # Chinese repeats the unit where English says "each"


def test_no_key_stands_in_two_topics():
    topics = [json.loads(path.read_bytes()) for path in (CATALOGUES / "en").glob("*.json")]
    assert sum(map(len, topics)) == len(catalogue("en"))


def test_every_key_in_the_code_is_in_the_catalogue():
    sources = (path.read_text("utf-8") for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    keys = {key for source in sources for key in re.findall(r'message\(\s*"([\w.]+)"', source)}
    assert len(keys) > 300
    assert keys - catalogue("en").keys() == set()


def test_a_text_keeps_every_language_when_filled_joined_and_pickled():
    text = message("list.comma").join([message("tile.1z"), Text.plain("{n}")]).format(n=message("tile.7z"))
    assert pickle.loads(pickle.dumps(text)).render("ja_JP.UTF-8") == "東、中"
    assert [text.render(tag) for tag in LANGUAGES[:3]] == ["East, Red Dragon", "东风、红中", "東風、紅中"]


def test_texts_that_differ_in_any_language_are_unequal():
    texts = [Text.of({"en": "East", tag: "東"}) for tag in LANGUAGES]
    assert len({*texts, Text.plain("East"), Text("East", "East", "East")}) == len(LANGUAGES) + 1
