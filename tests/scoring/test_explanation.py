"""The tiles behind a pattern, what was absorbed, and the near misses."""

from collections import Counter

import pytest

from tilesight.scoring import LANGUAGES, RULE_NAMES, load_rules, parse_tiles, score
from tilesight.scoring.examples import worked_example
from tilesight.scoring.explanation import explain

SOUTH = {"seat_wind": "south", "round_wind": "west", "self_drawn": False}
CHOWS = "123m 567m 456p 99s 78s +6s"
OPEN_CHOWS = "[123m] 567m 456p 99s 78s +6s"
STRAIGHT = "[777z] 123456p 78p 55s +9p"


def tiles_of(pattern, hand, rules, **situation):
    patterns = score(hand, rules, SOUTH | situation).to_json()["result"]["patterns"]
    return sorted(next(each["tiles"] for each in patterns if each["id"] == pattern))


def codes(text):
    return sorted(tile.code for tile in parse_tiles(text))


def misses(hand, rules, **situation):
    return {each.message.render(): each for each in explain(hand, rules, SOUTH | situation).near_misses}


@pytest.mark.parametrize(
    ("pattern", "hand", "rules", "situation", "tiles"),
    [
        ("pure_straight", STRAIGHT, "mcr", {}, "123456789p"),
        ("dragon_pung", STRAIGHT, "mcr", {}, "777z"),
        ("mixed_shifted_chows", CHOWS, "mcr", {}, "567m 456p 678s"),
        ("all_chows", CHOWS, "mcr", {}, "123567m 456p 67899s"),
        ("half_flush", "[777z] 123456p 78p 11z +9p", "hong-kong", {}, "123456789p 11777z"),
        ("tile_hog", "[111m] 123m 456p 789s 5z +5z", "mcr", {}, "1111m"),
        ("closed_wait", "[777z] 123456p 79p 55s +8p", "mcr", {}, "789p"),
        ("self_drawn", STRAIGHT, "mcr", {"self_drawn": True}, "9p"),
        ("last_tile", "[999p] 123456p 78p 55s +9p", "mcr", {"last_of_kind": True}, "9p"),
        ("flower_tiles", f"{STRAIGHT} 15f", "mcr", {}, "15f"),
        ("own_flower", f"{STRAIGHT} 356f", "hong-kong", {}, "6f"),
        ("dora", STRAIGHT, "riichi", {"dora_indicators": "4s 1p"}, "55s 2p"),
        ("riichi", CHOWS, "riichi", {"ready_declared": True}, ""),
        ("dragon_pung", "123456p 789s 55s 77z +1j", "classic", {"wilds": "1j"}, "777z"),
    ],
)
def test_a_scored_pattern_carries_the_tiles_that_earned_it(pattern, hand, rules, situation, tiles):
    assert tiles_of(pattern, hand, rules, **situation) == codes(tiles)


def test_so_does_a_pattern_that_the_table_made_up():
    rules = {"extends": "hong-kong", "patterns": {"fives": {"value": 2, "when": {"contains": "55s"}}}}
    assert tiles_of("fives", STRAIGHT, rules) == ["5s", "5s"]


@pytest.mark.parametrize("name", RULE_NAMES)
def test_every_examples_patterns_are_earned_by_its_own_tiles(name):
    rules = load_rules(name)
    for worked in filter(None, (worked_example(rules, pattern) for pattern in rules.patterns)):
        report = worked.score
        held = Counter(tile for each in report.sets for tile in each.tiles) | Counter(report.hand.tiles)
        for (pattern, _), scored in zip(report.patterns, report.scored_patterns, strict=True):
            assert Counter(scored.tiles) <= held, (worked.example, pattern.id)
            assert scored.tiles or not pattern.tiles or pattern.id == "win", (worked.example, pattern.id)


def test_what_was_absorbed_is_named_with_what_absorbed_it():
    assert score(CHOWS, "mcr", SOUTH).to_json()["result"]["absorbed"] == [
        {"id": "no_honors", "by": "all_chows", "message": "All Chows is counted, so No Honors is not."}
    ]


def test_a_yakuman_absorbs_the_lesser_yaku():
    absorbed = explain("[555z] [666z] [777z] 123p 9s +9s", "riichi", SOUTH).absorbed
    assert {(each.id, each.by) for each in absorbed} >= {("haku", "daisangen"), ("chanta", "daisangen")}


def test_a_yaku_that_needs_a_closed_hand_is_a_near_miss():
    (miss,) = explain(OPEN_CHOWS, "riichi", SOUTH).near_misses
    assert miss.message.render().startswith("Pinfu needs a closed hand.")
    assert (miss.change, miss.patterns, miss.total, miss.wins) == ("closed", ["pinfu"], 1, True)


def test_under_the_minimum_the_changes_that_would_win_come_first_and_are_true():
    hand = "123m456p789s111z2z +2z"
    found = misses(hand, "hong-kong")
    assert list(found)[:2] == [
        "Self-drawn, this would be 3 faan.",
        "In the East seat, this would be 3 faan, adding Seat Wind.",
    ]
    assert [score(hand, "hong-kong", SOUTH | said).total for said in ({}, {"self_drawn": True})] == [2, 3]


def test_one_tile_changed_is_a_near_miss():
    assert "With 9 Bamboo in place of 6 Bamboo, this would be 12 points, adding Mixed Straight." in misses(
        CHOWS, "mcr"
    )


def test_a_tables_own_pattern_can_be_missed():
    own = {"value": 5, "name": "Lucky Sixes", "when": {"contains": "6s"}}
    found = misses("123m 567m 456p 99s 45s +3s", {"extends": "hong-kong", "patterns": {"sixes": own}})
    assert next(each for each in found.values() if each.change == "tile").patterns == ["sixes"]


def test_an_unfinished_hand_has_nothing_to_explain():
    assert explain("123m456p789s11225z").to_json() == {"patterns": [], "absorbed": [], "near_misses": []}


def test_each_language_has_its_own_sentences():
    explanation = explain(CHOWS, "mcr", SOUTH)
    for part in ("absorbed", "near_misses"):
        assert len({explanation.to_json(tag)[part][0]["message"] for tag in LANGUAGES}) == len(LANGUAGES)
