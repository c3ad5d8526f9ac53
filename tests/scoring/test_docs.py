import doctest
import re
import tomllib
from pathlib import Path

import pytest

from tilesight import scoring
from tilesight.scoring.situation import FIELDS_BY_NAME

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def test_the_python_examples_run():
    for block in blocks("rules", "python"):
        exec(block, {})
    assert doctest.testmod(scoring) == (0, 1)


def test_the_house_rules_examples_load():
    for block in blocks("house-rules", "toml"):
        assert scoring.load_rules(tomllib.loads(block)).extends


@pytest.mark.parametrize(
    ("name", "hand", "situation", "totals"),
    [
        ("hong-kong", "[555z] 66677z 123m 99p +9p 2f", {}, (5, 7)),
        ("hong-kong", "(5555m) (8888s) 12389m99s +7m", {"consecutive_kongs": True}, (11, 12)),
        ("taiwan", "123456789m234p567s4z +4z", {"first_turn": True, "self_drawn": True}, (25, 28)),
    ],
)
def test_the_upgrade_notes_restore_the_old_totals(name, hand, situation, totals):
    notes = blocks("../CHANGELOG", "toml")
    (old,) = [rules for rules in map(tomllib.loads, notes) if rules["extends"] == name]
    known = {"seat_wind": "east", "round_wind": "east", **situation}
    assert tuple(scoring.score(hand, rules, known).total for rules in (name, old)) == totals


def test_every_field_of_the_situation_is_documented():
    assert [field for field in FIELDS_BY_NAME if f"`{field}`" not in page("rules")] == []


def test_every_choice_of_a_table_is_documented():
    described = scoring.load_rules("mcr").to_json()
    names = [option["name"] for section in ("table", "payments") for option in described[section]]
    assert [name for name in names if f"`{name}`" not in page("house-rules")] == []
