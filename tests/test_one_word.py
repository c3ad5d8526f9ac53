"""The core and the page use one word for one thing, in each language."""

import json
import re
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tilesight.base.messages.text import CATALOGUES
from tilesight.scoring import LANGUAGES

WEB = Path(__file__).parent.parent / "web"

# The word that is used, and those that are not.
GLOSSARY = {
    "en": {
        "counters": "honba",
        "house rules": "house options",
        "score sheet": "scoresheet|score card|score table",
        "chow": r"\bchii?\b|\bsequences?\b",
        "pung": r"\bpon\b|\btriplets?\b",
        "kong": r"\bkan\b|\bquads?\b",
        "ready": "tenpai",
        "false win": "chombo",
    },
    "zh-Hans": {
        "计分表": "记分表|得分表",
        "牌具": "牌组",
        "流局": "荒庄",
        "混子": "听用|癞子",
        "和牌": "胡牌",
        "诈和": "诈胡",
        "点和": "荣和",
        "点炮": "放炮|放铳|出铳",
        "将牌": "雀头",
        "赤五": "红五",
        "收付": "得失分",
        "金额": "注码",
    },
    "zh-Hant": {
        "計分表": "記分表|得分表",
        "牌具": "牌組",
        "流局": "荒莊",
        "混子": "聽用|癩子",
        "胡牌": "和牌",
        "詐胡": "詐和",
        "放槍": "點炮|放炮|放銃|出銃",
        "將牌": "雀頭|^眼$",
        "牌型": "番種",
        "赤五": "紅五",
        "金額": "注碼",
    },
    "ja": {
        "得点表": "点数表|スコアシート",
        "アガリ": "(?<!三家)和了|あがり|上がり",
        "オールマイティ牌": "ワイルド",
        "槍槓": "チャンカン",
        "海底": "ハイテイ",
        "テンパイ": "聴牌",
        "支払い": "点数移動",
        "翻": r"[\d}] 番(?!目)",
    },
}
# What only one game's players read keeps that game's own words, such as 雀头 in riichi and 出铳 in Hong Kong.
ONE_GAME = ("fu.", "riichi.", "hong_kong.")
# The page's key and the core's, where both name one thing.
SAME = {
    "concealedKong": "screen.concealed_kong",
    "group_bonus": "screen.bonus",
    "group_concealed": "screen.concealed",
    "group_winning": "screen.winning_tile",
    "limit": "screen.limit",
    "payments": "screen.payments",
    "selfDrawn": "field.self_drawn",
    "total": "screen.total",
    **{f"unit_{unit}": f"unit.{unit}" for unit in ("points", "fan", "faan", "han", "tai")},
}


def core_words(language):
    files = (CATALOGUES / language).rglob("*.json")
    return {key: words for file in files for key, words in json.loads(file.read_bytes()).items()}


@cache
def page_topics():
    """The app's own start-up words come last."""
    files = [path.as_uri() for path in (*(WEB / "strings").glob("*.js"), WEB / "device/strings.js")]
    script = f"""
        const topics = await Promise.all({json.dumps(files)}.map((file) => import(file)));
        console.log(JSON.stringify(topics.map((topic) => topic.default ?? topic.STRINGS)));"""
    return json.loads(subprocess.check_output(["node", "--input-type=module", "--eval", script]))


def page_words(language):
    return {key: words for topic in page_topics() for key, words in topic[language].items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_uses_a_second_word(language):
    found = [
        f"{key}: write {word} in {words!r}"
        for key, words in (*core_words(language).items(), *page_words(language).items())
        for word, others in GLOSSARY[language].items()
        if not key.startswith(ONE_GAME) and re.search(others, re.sub(r"\{\w+\}", "{}", words), re.IGNORECASE)
    ]
    assert found == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_labels_things_as_the_core_does(language):
    core, page = core_words(language), page_words(language)
    assert {key: page[key] for key in SAME} == {key: core[same] for key, same in SAME.items()}


def test_no_topic_of_the_page_overwrites_anothers_word():
    keys = Counter(key for topic in page_topics()[:-1] for key in topic["en"])
    assert [key for key, times in keys.items() if times > 1] == []
