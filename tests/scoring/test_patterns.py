"""Each pattern against the tables in `patterns/`, whose values were worked from the rules.

A hand may be followed by `;` and its situation; otherwise south wins on a discard in the west round.
`=` repeats the hand that earns the pattern.
"""

from pathlib import Path

import pytest
from MahjongGB import MahjongFanCalculator

from tilesight.scoring import RULE_NAMES, Hand, Situation, load_rules, score

from .oracle import oracle_arguments

WMO_VALUES = {"two_concealed_kongs": "8", "concealed_kong_and_melded_kong": "6"}


def rows(rules):
    table = Path(__file__).with_name("patterns") / f"{rules.removesuffix('-wmo')}.txt"
    lines = [line for line in table.read_text().splitlines() if not line.startswith("#")]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def case(text):
    hand, _, words = text.partition(";")
    given = {name: value or True for name, _, value in (word.partition("=") for word in words.split())}
    drawn = not given.keys().isdisjoint(("replacement_tile", "consecutive_kongs"))
    return Hand.parse(hand), Situation(
        **{"seat_wind": "south", "round_wind": "west", "self_drawn": drawn, **given}
    )


def values(report):
    return {pattern.id: pattern.value * times for pattern, times in report.patterns}


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_every_pattern_has_a_row(rules):
    shared = rows("riichi") if rules == "riichi-3" else []
    assert {row[0] for row in shared + rows(rules)} == {pattern.id for pattern in load_rules(rules).patterns}


@pytest.mark.parametrize(
    ("rules", "pattern", "worth", "earns", "misses"),
    [pytest.param(rules, *row, id=f"{rules}-{row[0]}") for rules in RULE_NAMES for row in rows(rules)],
)
def test_a_hand_earns_the_pattern_and_a_near_miss_does_not(rules, pattern, worth, earns, misses):
    switched_on = load_rules({"extends": rules, "patterns": {pattern: True}})
    value, _, total = (WMO_VALUES.get(pattern, worth) if rules == "mcr-wmo" else worth).partition(" of ")
    hand, situation = case(earns)
    report = score(hand, switched_on, situation)
    assert values(report).get(pattern) == int(value)
    if total:
        assert report.total == int(total)
    elif rules == "mcr":
        fan = MahjongFanCalculator(*oracle_arguments(hand, situation), True)
        assert report.total == sum(points * times for points, times, _, _ in fan)

    hand, situation = case(earns.partition(";")[0] + misses[1:] if misses.startswith("=") else misses)
    near_miss = score(hand, switched_on, situation)
    assert pattern not in values(near_miss)
    assert {problem.code for problem in near_miss.problems} <= {
        "under_minimum",
        "false_win",
        "short_hand",
        "ready",
    }
    assert near_miss.complete or rules != "mcr"


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_a_pattern_excludes_only_patterns_below_it(rules):
    patterns = load_rules(rules).patterns
    for place, pattern in enumerate(patterns):
        assert set(pattern.excludes.split()) <= {later.id for later in patterns[place + 1 :]}, pattern.id


@pytest.mark.parametrize(
    ("text", "mil", "wmo"),
    [
        ("(2222m)[5555p] 34567s11z +8s", 6, 7),
        ("(2222m)(5555p) 34567s11z +8s", 9, 11),
        ("1144m2233p55779s +9s ; self_drawn", 26, 29),
        ("[234s] 23466688s66z +6z", 91, 97),
        ("1112345678999m +1m", 106, 106),
        ("1112345678999m +2m", 92, 91),
        ("1112345678999m +5m", 91, 90),
        ("1112345678999m +3m", 89, 89),
        ("[111m][111p] 999m99p11s +9p", 64, 64),
    ],
)
def test_the_european_rules_differ_in_five_points_only(text, mil, wmo):
    hand, situation = case(text)
    assert [score(hand, rules, situation).total for rules in ("mcr", "mcr-wmo")] == [mil, wmo]


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (
            "taiwan",
            "123456789m234p567s4z +4z ; first_turn self_drawn seat_wind=east",
            "heavenly_hand self_drawn",
        ),
        (
            "taiwan",
            "123456m23456p123s55z +1p 2f ; first_turn replacement_tile seat_wind=east",
            "heavenly_hand self_drawn",
        ),
        (
            "taiwan",
            "123456m23456p123s55z +1p ; first_turn self_drawn ready_when=dealt",
            "earthly_hand self_drawn",
        ),
        ("taiwan", "123456m23456p123s55z +1p ; first_turn ready_when=first_turn", "human_hand"),
        ("hong-kong", "1112345778999m +6m 1f", "nine_gates"),
        ("hong-kong", "123m444p789s34p11z +5p 1f ; first_turn", "earthly_hand"),
        ("hong-kong", "123m444p789s34p11z +5p 1f ; first_turn self_drawn", "human_hand"),
        ("hong-kong", "[111z] 22233344z 12m +3m 1f", "little_four_winds half_flush"),
    ],
)
def test_a_large_hand_absorbs_what_it_holds(rules, text, expected):
    hand, situation = case(text)
    assert list(values(score(hand, rules, situation))) == expected.split()
