"""Every pattern has its words in each language, and an example that earns it."""

import pytest

from tilesight.scoring import LANGUAGES, RULE_NAMES, load_rules, score
from tilesight.scoring.examples import worked_example
from tilesight.scoring.rules.listing import is_called

IMPOSSIBLE = {("riichi-3", "sanshoku_doujun")}


def described(rules, pattern, language="en"):
    return next(each for each in load_rules(rules).to_json(language)["patterns"] if each["id"] == pattern)


@pytest.mark.parametrize("name", RULE_NAMES)
def test_every_pattern_is_described_in_each_language(name):
    for listed in zip(
        *(load_rules(name).to_json(language)["patterns"] for language in LANGUAGES), strict=True
    ):
        english, *others = [each["description"] for each in listed]
        assert english.endswith("."), listed[0]["id"]
        assert all(words.endswith("。") for words in others), listed[0]["id"]


@pytest.mark.parametrize("name", RULE_NAMES)
def test_every_example_wins_with_its_pattern(name):
    for pattern in load_rules(name).to_json()["patterns"]:
        if (name, pattern["id"]) not in IMPOSSIBLE:
            rules = name if pattern["enabled"] else {"extends": name, "patterns": {pattern["id"]: True}}
            report = score(rules=rules, **pattern["example"])
            assert report.wins, pattern["id"]
            assert pattern["id"] in [earned.id for earned, _ in report.patterns]


@pytest.mark.parametrize(
    "words", ["Pinfu", "all chows", "平和", "ピンフ", "ぴんふ", "ﾋﾟﾝﾌ", "ＰＩＮＦＵ", "all-chows"]
)
def test_a_pattern_is_found_by_any_of_its_names(words):
    rules = load_rules("riichi")
    assert [each.id for each in rules.patterns if is_called(rules.book.listed(each), words)] == ["pinfu"]


def test_a_borrowed_pattern_keeps_its_lenders_words_and_the_tables_own_has_its_own():
    patterns = {
        "last_of_four": {"from": "mcr", "pattern": "last_tile", "value": 2},
        "evens": {"value": 5, "when": {"only": "2468"}, "description": "Only even tiles"},
    }
    rules = {"extends": "hong-kong", "patterns": patterns}
    assert (
        described(rules, "last_of_four", "ja")["description"]
        == described("mcr", "last_tile", "ja")["description"]
    )
    assert described(rules, "evens", "ja")["description"] == "Only even tiles"
    table = load_rules(rules)
    for pattern in (each for each in table.patterns if each.id in patterns):
        assert (pattern, 1) in worked_example(table, pattern).score.patterns


def test_an_example_is_mended_to_fit_the_tables_pair():
    rules = load_rules({"extends": "classic", "options": {"pair": "258"}})
    worked = worked_example(rules, next(each for each in rules.patterns if each.id == "big_three_dragons"))
    assert worked.score.wins
    assert worked.score.sets[-1].tiles[0].rank in (2, 5, 8)


def test_an_example_scores_the_tables_own_value_even_for_a_pattern_that_is_off():
    rules = load_rules({"extends": "hong-kong", "patterns": {"full_flush": 6}})
    for name, value in (("full_flush", 6), ("seven_pairs", 4)):
        report = worked_example(rules, next(each for each in rules.patterns if each.id == name)).score
        assert (report.patterns[0].pattern.id, report.patterns[0].pattern.value) == (name, value)
