"""House rules that borrow patterns, define their own, or change what one excludes."""

import random
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from tilesight.scoring import RULE_NAMES, Hand, TilesightError, load_rules, parse_tiles, questions, score

EXAMPLES = Path(__file__).parents[2] / "examples"
KNOWN = {"seat_wind": "south", "round_wind": "west", "discarder": "north"}
PLAIN = "[123m] 444p 789s 34p 55s +5p"


def earned(hand, base, situation=KNOWN, **patterns):
    report = score(hand, {"extends": base, "patterns": patterns}, situation)
    return {pattern.id: pattern.value * times for pattern, times in report.patterns}


def own(**when):
    return {"value": 1, "when": when}


def test_a_point_for_a_pair_of_two_five_or_eight_can_reach_the_minimum():
    hand = "[123m] 456p 789s 34m 88p +5m"
    rules = EXAMPLES / "mcr-family.toml"
    situation = {**KNOWN, "discarder": "west"}
    assert score(hand, rules, situation).total == score(hand, "mcr", situation).total + 1
    assert score(hand.replace("88p", "99p"), rules, situation).total == score(hand, "mcr", situation).total
    seven = "[111z] 222m 345p 34s 88p +5s 1f"
    counted = {"extends": "mcr", "minimum": 3, "patterns": {"eyes": own(pair=258)}}
    outside = {**counted, "patterns": {"eyes": {**own(pair=258), "counts_towards_minimum": False}}}
    assert [score(seven, rules, KNOWN).wins for rules in (counted, outside)] == [True, False]


def test_a_hand_of_ones_own_replaces_what_it_excludes():
    report = score("1144m2233p55779p +9p", EXAMPLES / "mcr-family.toml", {**KNOWN, "discarder": "west"})
    (pattern,) = report.to_json("zh-Hant")["result"]["patterns"]
    assert (pattern["label"], pattern["name"], report.total) == ("雙色七對", "Seven Pairs in Two Suits", 32)


def test_a_shape_that_only_an_added_hand_has_wins_only_as_that_hand():
    rules = {"extends": "hong-kong", "minimum": 0, "patterns": {"two": own(shape="pairs", suits=2)}}
    assert score("1144m2233p55779p +9p", rules, KNOWN).wins
    three_suits = score("1144m2233p55779s +9s", rules, KNOWN)
    assert (three_suits.wins, three_suits.problems[0].code) == (False, "wrong_shape")


@pytest.mark.parametrize(
    ("when", "earns", "misses"),
    [
        ({"shape": "sets"}, PLAIN, "1144m2233p55779s +9s"),
        ({"suits": {"max": 2}}, "[123m] 444p 789m 34p 11z +5p", PLAIN),
        ({"honors": True}, "[123m] 444p 789m 34p 11z +5p", PLAIN),
        ({"only": ["dots", "123m", "789s", "5s"]}, PLAIN, PLAIN.replace("55s", "66s")),
        ({"contains": "1m9s1f"}, f"{PLAIN} 1f", PLAIN),
        ({"without": "winds"}, PLAIN, PLAIN.replace("55s", "11z")),
        ({"pair": "round_wind"}, PLAIN.replace("55s", "33z"), PLAIN.replace("55s", "22z")),
        ({"not_pair": ["seat_wind", "dragons"]}, PLAIN.replace("55s", "33z"), PLAIN.replace("55s", "22z")),
        ({"every_set_has": "3457"}, PLAIN, PLAIN.replace("55s", "66s")),
        ({"sets": "123m 444p"}, PLAIN, PLAIN.replace("444p", "666p")),
        ({"chows": 3, "pungs": 1, "kongs": 0}, PLAIN, PLAIN.replace("444p", "[6666p]")),
        (
            {"concealed_kongs": 1, "claimed": 1},
            PLAIN.replace("444p", "(6666p)"),
            PLAIN.replace("444p", "[6666p]"),
        ),
        ({"concealed_pungs": {"min": 1}}, PLAIN, "[123m] 44p 789s 789p 55s +4p"),
        ({"four_alike": 1}, PLAIN, PLAIN.replace("444p", "666p")),
        ({"bonus_tiles": {"min": 2, "max": 3}}, f"{PLAIN} 12f", f"{PLAIN} 1234f"),
        ({"wait": ["closed", "edge"]}, "[123m] 666p 789s 35p 55s +4p", PLAIN),
        ({"wait": "sole"}, "[123m] 666p 789s 12p 55s +3p", PLAIN),
        (
            {"patterns": ["all_pungs", "清一色"]},
            "[111m] 444m 777m 88m 99m +9m",
            "[111p] 444m 777m 88m 99m +9m",
        ),
        ([{"pair": "1z"}, {"pair": "5s"}], PLAIN, PLAIN.replace("55s", "66s")),
    ],
    ids=str,
)
def test_each_condition_on_the_tiles(when, earns, misses):
    bonus = {"value": 1, "when": when}
    assert [earned(hand, "classic", bonus=bonus).get("bonus") for hand in (earns, misses)] == [1, None]


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("self_drawn", {"self_drawn": True}),
        ("dealer", {"seat_wind": "east"}),
        ("first_turn", {"first_turn": True}),
    ],
)
def test_a_condition_on_the_situation_is_scored_and_asked(flag, said):
    rules = {"extends": "classic", "patterns": {"self_drawn": False, "bonus": own(**{flag: True})}}
    base = {"seat_wind": "south"}
    assert score(PLAIN, rules, base | said).total == score(PLAIN, rules, base).total + 1
    assert set(said) <= {question.field for question in questions(PLAIN, rules)}


def test_an_unsaid_seat_that_an_added_pattern_reads_is_an_assumption():
    report = score(
        PLAIN, {"extends": "classic", "patterns": {"bonus": own(dealer=True)}}, {"self_drawn": False}
    )
    assert [(each.code, each.lowest, each.highest) for each in report.assumptions] == [("seat_wind", 1, 2)]


def test_a_bonus_for_each_tile_pung_or_kong():
    hand = "[1111m] [999s] 777z 234p 5s +5s 12f"
    bonuses = {
        "fives": {"value": 2, "each": {"tiles": ["5", "flowers"]}},
        "ends": {"value": 1, "each": {"pungs": "terminals"}},
        "big": {"value": 1, "each": {"kongs": "19m"}, "when": {"claimed": 2}},
    }
    assert earned(hand, "classic", **bonuses).items() >= {"fives": 8, "ends": 2, "big": 1}.items()


def test_a_borrowed_pattern_brings_its_shape_its_exclusions_and_its_questions():
    stars = "147m25p36s123456z +7z 1f"
    borrowed = {"from": "国标", "pattern": "七星不靠", "value": 10}
    assert earned(stars, "hong-kong", stars=borrowed) == {"stars": 10}
    assert not score("147m258p36s12345z +6z", {"extends": "hk", "patterns": {"stars": borrowed}}, KNOWN).wins
    rules = {"extends": "mcr", "patterns": {"heavenly_hand": {"from": "hong-kong"}}}
    assert "first_turn" in [question.field for question in questions("123m444p789s34p55s +5p", rules)]


def test_a_pattern_borrowed_by_a_larger_hand_means_the_same():
    for lender, name in (("hong-kong", "all_pungs"), ("riichi", "toitoi"), ("mcr", "all_pungs")):
        lent = {"lent": {"from": lender, "pattern": name}}
        assert "lent" in earned("[111m] [444m] [777p] [999p] 88s 11z +1z", "taiwan", **lent)
        assert "lent" not in earned("[123m] [444m] [777p] [999p] 88s 11z +1z", "taiwan", **lent)


def test_borrowed_chow_pairings_are_not_used_up_by_fan_that_the_table_lacks():
    hand = "[123m] 456789m 22p 34s +5s"
    assert earned(hand, "hong-kong", short_straight={"from": "mcr"})["short_straight"] == 2


@pytest.mark.parametrize("base", RULE_NAMES)
def test_every_pattern_can_be_borrowed_or_is_refused_with_a_cause(base):
    hand = {5: "123r77k", 8: "123456r77k", 14: "123456789s11122p", 17: "123456789m11122345p"}
    for lender in ("classic", "riichi", "taiwan", "xiangqi"):
        for pattern in load_rules(lender).patterns[::3]:
            try:
                rules = load_rules(
                    {"extends": base, "patterns": {"x": {"from": lender, "pattern": pattern.id}}}
                )
            except TilesightError as error:
                assert error.fields[0].startswith("patterns.x")
            else:
                assert score(hand[rules.hand_size], rules, {**KNOWN, "discarder": "east"}).complete


def test_exclusions_can_be_lifted_or_point_up_the_table():
    pairs = "1155m22p337799s4z +4z 1f"
    assert earned(pairs, "hong-kong", seven_pairs={"excludes": []}) == {"seven_pairs": 4, "concealed_hand": 1}
    flush = "[111m] 444m 777m 88m 99m +9m 1f"
    assert earned(flush, "hong-kong", all_pungs={"excludes": "full_flush"}) == {"all_pungs": 3}


def test_an_added_pattern_is_a_yaku():
    rules = {"extends": "riichi", "patterns": {"eyes": own(pair="258")}}
    assert score(PLAIN, rules, KNOWN).payments == (0, 1000, 0, -1000)


def test_wilds_become_what_an_added_pattern_wants():
    """Against the best of all substitutions."""
    patterns = {"eyes": {"value": 3, "when": {"pair": "258"}}, "all_fives": {"from": "mcr"}}
    patterns["mixed_triple_chow"] = {"from": "mcr"}
    rules = load_rules({"extends": "classic", "patterns": patterns, "options": {"wilds_alone": True}})
    kinds, chance = parse_tiles("123456789m123456789p123456789s1234567z"), random.Random(1)
    for text in ("345m345p345s567m55s", "123m123p123s789s99m", "456m567p345s111z88p"):
        tiles = list(parse_tiles(text))
        chance.shuffle(tiles)
        naturals = tiles[:12]
        filled = (naturals + list(two) for two in combinations_with_replacement(kinds, 2))
        best = max(score(Hand(full), rules, KNOWN).total or 0 for full in filled if rules.is_complete(full))
        assert score(Hand([*naturals, *parse_tiles("11j")]), rules, KNOWN).total == best
    with pytest.raises(TilesightError, match="4 wilds at most"):
        score("123m456p789s 11111j", rules)


@pytest.mark.parametrize(
    ("patterns", "words"),
    [
        (
            {"x": {"value": 1, "when": {"pairs": "258"}}},
            "patterns.x.when: 'pairs' is not known. The nearest is 'pair'",
        ),
        ({"x": {"valeu": 1, "when": {}}}, "nearest is 'value'"),
        ({"x": {"when": {}}}, "patterns.x: This needs 'value'"),
        ({"x": own(only="dragon")}, "nearest is 'dragons'"),
        ({"x": own(only="8z")}, "patterns.x.when.only: '8z' is not a tile"),
        ({"x": own(only="__import__('os')")}, "patterns.x.when.only: Cannot read"),
        ({"x": own(sets="124m")}, "chows and pungs"),
        ({"x": own(chows={"min": 3, "max": 2})}, "patterns.x.when.chows.max must be a whole number from 3"),
        ({"x": own(shape="pairs_and_pung")}, "A hand of 14 tiles cannot"),
        ({"x": own(patterns=["x"])}, "'x' is not known"),
        ({"x": {"value": 1, "when": [{}] * 5}}, "4 at most"),
        ({"x": {"value": 1, "each": {}}}, "exactly one of tiles, pungs, kongs"),
        ({"x": {**own(), "name": "a\nb"}}, "patterns.x.name must be one line"),
        ({f"x{n}": own() for n in range(31)}, "At most 30 patterns"),
        ({"all_green": {"from": "mrc"}}, "patterns.all_green.from: There are no rules called 'mrc'"),
        ({"all_gren": {"from": "mcr"}}, "nearest is 'all_green'"),
        ({"all_green": 13}, 'To borrow it, write { from = "mcr" }'),
        ({"dragon": {"from": "xiangqi"}}, "other tiles"),
        ({"dora": {"from": "riichi"}}, "Dora cannot be borrowed"),
        ({"all_pungs": {"excludes": ["half_flsh"]}}, "nearest is 'half_flush'"),
        ({"all_pungs": {"excludes": ["all_honors"]}}, "in a circle: all_honors, all_pungs"),
        ({"all_pungs": 1, "對對糊": 2}, "given twice"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_refused_with_its_key(patterns, words):
    with pytest.raises(TilesightError) as caught:
        load_rules({"extends": "hong-kong", "patterns": patterns})
    assert (caught.value.code, caught.value.fields[0].split(".")[0]) == ("bad_rules", "patterns")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("pattern", "hand", "times"),
    [
        ({"each": {"tiles": "0m 0p 0s"}}, "456m 555p 789s 111z 5s +5s", 0),
        ({"each": {"tiles": "0m 0p 0s"}}, "406m 555p 789s 111z 0s +5s", 2),
        ({"each": {"tiles": "5p 0s"}}, "456m 055p 789s 111z 0s +5s", 4),
        ({"when": {"contains": "555p"}}, "456m 456p 789s 111z 5s +5s", 0),
        ({"when": {"contains": "555p"}}, "456m 555p 789s 111z 5s +5s", 1),
        ({"when": {"contains": "0p"}}, "456m 555p 789s 111z 5s +5s", 0),
        ({"when": {"without": "0p"}}, "456m 555p 789s 111z 5s +5s", 1),
        ({"when": {"without": "0p"}}, "456m 055p 789s 111z 5s +5s", 0),
    ],
)
@pytest.mark.parametrize("base", ["riichi", "hong-kong"])
def test_red_fives_and_copies_mean_what_they_say(base, pattern, hand, times):
    rules = {"extends": base, "patterns": {"own": {"value": 1, **pattern}}}
    report = score(hand, rules, {**KNOWN, "round_wind": "east"})
    assert {each.pattern.id: each.times for each in report.patterns}.get("own", 0) == times


def test_removing_a_red_five_leaves_the_plain_ones():
    rules = load_rules({"extends": "riichi", "table": {"remove_tiles": "0m"}})
    report = score("406m 406p 789s 777z 5m +5m", rules, KNOWN)
    assert {each.pattern.id: each.times for each in report.patterns} == {"chun": 1, "aka_dora": 1}
