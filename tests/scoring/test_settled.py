import json
import random
from dataclasses import replace
from itertools import combinations

import pytest

from tilesight.scoring import (
    RULE_NAMES,
    Assumption,
    Doubt,
    Hand,
    Meld,
    Text,
    Tile,
    TilesightError,
    load_rules,
    score,
)

from .dealing import MAHJONG, POOLS, deal_hand, deal_sets, deal_situation

KNOWN = {"seat_wind": "south", "round_wind": "west", "discarder": "north"}
FLUSH = "123456789m 234m 9m +9m"


def guessed(text, **unknown):
    return replace(Hand.parse(text), **unknown)


def assumed(report):
    return {a.code: (a.lowest, a.highest, a.decisive) for a in report.assumptions}


@pytest.mark.parametrize(
    ("hand", "rules", "situation", "unsettled"),
    [
        (FLUSH, "mcr", KNOWN, ""),
        (FLUSH, "mcr", {**KNOWN, "round_wind": None}, ""),
        (FLUSH, "mcr", {**KNOWN, "seat_wind": None}, "seat_wind"),
        (FLUSH, "mcr", {**KNOWN, "discarder": None, "self_drawn": False}, "discarder"),
        (FLUSH, "mcr", {**KNOWN, "discarder": None}, "self_drawn discarder"),
        ("[111z] 123456789m 9m +9m", "mcr", {**KNOWN, "round_wind": None}, "round_wind"),
        ("222m555p888s345m99p", "mcr", KNOWN, "winning_tile"),
        ("123456789m 234m 99m", "hong-kong", KNOWN, ""),
        ("(????) 123m 456m 789m 9m +9m", "hong-kong", KNOWN, "hidden_kong"),
        (guessed(FLUSH, claims_known=False), "mcr", KNOWN, "claims"),
        (guessed("1144m2233p55779s +9s", claims_known=False), "mcr", KNOWN, ""),
        (guessed("555666777z111m2z +2z", claims_known=False), "hong-kong", KNOWN, ""),
        ("123m456p789s1135z +7z", "mcr", KNOWN, ""),
        ("123m456p789s1135z +7z", "mcr", {}, "seat_wind"),
        (guessed("[123m] 123m44p77s115z +7z", claims_known=False), "mcr", KNOWN, "claims"),
        (guessed("[123m] 456p789s1135z +7z", claims_known=False), "hong-kong", KNOWN, ""),
        ("123m456p789s11135z", "mcr", KNOWN, "winning_tile"),
        ("123m456p789s1113z?", "mcr", KNOWN, "face_down_tile"),
        ("123m456p789s11113z +3z", "mcr", KNOWN, "claims"),
        ("123m456p789s1113z", "mcr", {}, ""),
    ],
)
def test_a_result_names_what_could_still_change_it(hand, rules, situation, unsettled):
    result = score(hand, rules, situation).to_json()["result"]
    assert (result["unsettled"], result["settled"]) == (unsettled.split(), not unsettled)


def test_the_same_han_with_other_fu_is_not_settled():
    situation = {**KNOWN, "last_wall_tile": True, "dora_indicators": [], "ready_declared": False}
    assert score("444z 123m456p55789s", "riichi", situation).settled
    report = score("444z 123m456p55z789s", "riichi", situation)
    assert (report.total, report.fu, report.unsettled) == (1, 40, ("winning_tile",))


def test_a_doubt_or_an_added_assumption_unsettles():
    report, words = score(FLUSH, "mcr", KNOWN), Text.plain("Look")
    assert not report.with_doubts([Doubt("uncertain_tile", words)]).settled
    assert not report.with_doubts(assumptions=[Assumption("x", words, 1, 2)]).settled
    assert report.with_doubts(assumptions=[Assumption("x", words, 2, 2)]).settled


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_a_settled_result_is_that_of_the_hand_as_it_really_was(rules):
    rng, settled = random.Random(5), 0
    for _ in range(150):
        hand = deal_hand(rng, rules)
        situation = deal_situation(rng, hand, rules)
        seen = rng.choice(
            [
                replace(hand, claims_known=False),
                replace(hand.corrected(claimed="none"), claims_known=False),
                replace(hand, concealed=(*hand.concealed, hand.winning_tile), winning_tile=None),
                hand,
            ]
        )
        if any(meld.kind == "kong" for meld in hand.melds) and seen.melds != hand.melds:
            continue
        report = score(seen, rules, {**situation.to_json(), rng.choice(["round_wind", "wilds"]): None})
        if report.settled:
            settled += 1
            truth = score(hand, rules, situation)
            assert (report.wins, report.total, report.payments) == (truth.wins, truth.total, truth.payments)
    assert settled > 30


@pytest.mark.parametrize("rules", ["mcr", "hong-kong", "riichi", "classic"])
def test_a_face_down_kong_ranges_as_its_tiles_do_when_named(rules):
    rng, kinds = random.Random(6), MAHJONG
    for hidden in (1, 1, 1, 1, 1, 1, 2):
        loose, _ = deal_sets(rng, rng.choice(POOLS), 4 - hidden, laid=0, kongs=0)
        if max(map(loose.count, loose)) > 4:
            continue
        free = [tile for tile in kinds if tile not in loose]
        situation = {"seat_wind": "south", "round_wind": "east", "self_drawn": True, "ready_declared": False}
        situation["dora_indicators"] = [free.pop(rng.randrange(len(free)))]
        hands = [
            Hand(loose[1:], [Meld([tile] * 4, concealed=True) for tile in kongs], loose[0])
            for kongs in ([Tile("back")] * hidden, *combinations(free, hidden))
        ]
        totals = [score(hand, rules, situation).total for hand in hands[1:]]
        assert assumed(score(hands[0], rules, situation))["hidden_kong"][:2] == (min(totals), max(totals))


def test_a_meld_guessed_from_spacing_is_scored_as_claimed_and_listed():
    report = score(guessed("[222m] 555p888s34m99p +5m", claims_known=False), "mcr", KNOWN)
    assert report.total == score("[222m] 555p888s34m99p +5m", "mcr", KNOWN).total
    assert assumed(report) == {"claims": (1, 19, True)}
    assert (
        assumed(score(guessed("[222m<] 555p888s34m99p +5m", claims_known=False), "mcr", KNOWN))["claims"][1]
        < 19
    )


def test_a_guessed_meld_gives_way_to_the_only_complete_hand():
    report = score(guessed("[123m] 123m 44p 77s 11z 5z +5z", claims_known=False), "mcr", KNOWN)
    assert "seven_pairs" in [earned.pattern.id for earned in report.patterns]


def test_a_guessed_winning_tile_is_scored_as_given_and_listed():
    report = score(guessed("222m555p888s34m99p +5m", winning_tile_known=False), "mcr", KNOWN)
    assert (report.total, assumed(report)) == (19, {"winning_tile": (5, 20, True)})
    assert report.verdict.en == "Wins with 19 points if the winning tile is the one shown."


@pytest.mark.parametrize(
    ("mark", "codes"), [("<", []), ("", []), ("^", ["chow_source"]), (">", ["chow_source"])]
)
def test_a_chow_can_come_only_from_the_left(mark, codes):
    report = score(f"[123m{mark}] 456p789s11z23s +4s", "mcr", KNOWN)
    assert ([doubt.code for doubt in report.review], report.certain) == (codes, not codes)


@pytest.mark.parametrize("hand", [FLUSH, "123m456p789s1135z +7z", "123m456p789s1113z", "[135m] 1z"])
def test_reports_are_values(hand):
    house = {"extends": "hong-kong", "minimum": 1, "stakes": {"unit": 2}}
    first, again = (score(hand, json.loads(json.dumps(house)), KNOWN) for _ in range(2))
    assert len({first, again}) == 1
    assert first != score(hand, {**house, "stakes": {"unit": 3}}, KNOWN)
    assert load_rules("mcr") != load_rules("mcr-wmo")


def test_a_clash_names_its_fields_as_data_and_in_a_players_words():
    with pytest.raises(TilesightError) as refusal:
        score(FLUSH, "mcr", {"robbed_kong": True, "consecutive_kongs": True})
    error = refusal.value.to_json()["error"]
    assert sorted(error["fields"]) == ["consecutive_kongs", "robbed_kong"]
    assert "_" not in error["message"]
