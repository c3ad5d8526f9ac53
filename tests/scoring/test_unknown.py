"""What is unknown is asked about before anything is paid, and the range holds whatever the answers give."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from tilesight.scoring import (
    LANGUAGES,
    RULE_NAMES,
    Hand,
    Meld,
    Tile,
    TilesightError,
    load_rules,
    score,
    score_request,
)
from tilesight.scoring.engine.trials import MAX_WORK
from tilesight.scoring.sheet import ScoreSheet, settle
from tilesight.scoring.situation import FIELDS_BY_NAME

from .dealing import SEATS, deal_hand

DOCS = Path(__file__).parents[2] / "docs"
KNOWN = {"seat_wind": "south", "round_wind": "east", "discarder": "west"}
NO_DORA = {**KNOWN, "dora_indicators": "none"}
NO_YAKU = "123m 456p 789s 222s 9m +9m"
LOOSE_KONG = "2222m 345p 678s 999s 1z"


def tapped(text):
    return replace(Hand.parse(text), claims_known=False)


def asked(draft):
    return {question.field: question for question in draft.questions}


def still_open(draft):
    return [question.field for question in draft.questions if question.open]


def codes(report):
    return [problem.code for problem in report.problems]


@pytest.mark.parametrize("hand", [NO_YAKU, "123456m23455p78s +9s"])
def test_riichi_is_open_until_it_is_said(hand):
    draft = settle(hand, "riichi", NO_DORA)
    assert (still_open(draft), draft.settled, draft.report.settled) == (["ready_declared"], False, False)
    assert asked(draft)["ready_declared"].text.en == "Was riichi declared?"
    assert draft.report.certain == draft.report.wins
    assert settle(hand, "riichi", {**NO_DORA, "ready_declared": False}).settled


def test_after_riichi_come_ippatsu_and_ura_and_double_riichi_is_offered():
    assert not {"ippatsu", "ura_indicators", "ready_when"} & set(asked(settle(NO_YAKU, "riichi", NO_DORA)))
    answers = {**NO_DORA, "ready_declared": True}
    draft = settle(NO_YAKU, "riichi", answers)
    assert still_open(draft) == ["ippatsu", "ura_indicators"]
    assert still_open(settle(NO_YAKU, "riichi", {**answers, "ura_indicators": "none"})) == ["ippatsu"]
    double = asked(draft)["ready_when"]
    assert (double.text.en, double.options[0].label.en) == ("Was it double riichi?", "Yes")
    answers |= {"ippatsu": False, "ura_indicators": "none", "ready_when": double.options[0].value}
    draft = settle(NO_YAKU, "riichi", answers)
    assert (draft.settled, draft.report.total) == (True, 2)


def test_a_whole_situation_that_gives_the_ura_need_not_deny_ippatsu():
    assert score(NO_YAKU, "riichi", {**NO_DORA, "ready_declared": True, "ura_indicators": "none"}).settled


def test_riichi_is_not_asked_of_an_open_hand():
    assert score("[777z] 456p 789s 222s 9m +9m", "riichi", NO_DORA).settled


def test_norths_are_asked_beside_a_face_down_kong_that_may_be_of_norths():
    report = score("(????) [777z] 456p 789s 9s +9s", "riichi-3", NO_DORA)
    assert {"hidden_kong", "norths"} <= set(report.unsettled)


@pytest.mark.parametrize("hand", [tapped(LOOSE_KONG), Hand.parse(LOOSE_KONG)])
def test_four_alike_in_a_ready_hand_are_asked_about_and_not_fined(hand):
    draft = settle(hand, "mcr", KNOWN)
    report = draft.report
    assert (codes(report), [wait.tile.code for wait in report.waits]) == (["ready"], ["1z"])
    assert (report.penalty, report.certain, still_open(draft)) == (None, False, ["claimed"])
    assert {"(2222m)", "[2222m]"} <= set(asked(draft)["claimed"].choices)
    for answer in (*asked(draft)["claimed"].choices, "none"):
        answered = settle(hand, "mcr", {**KNOWN, "claimed": answer})
        assert (answered.settled, codes(answered.report)) == (True, ["ready"])


@pytest.mark.parametrize("left", [LOOSE_KONG, "2222m 34p 678s 999s 11z", "2222m 34p 68s 99s 1z"])
def test_removing_a_tile_elsewhere_leaves_a_kong_whole(left):
    choices = asked(settle(tapped(f"{LOOSE_KONG} 1z"), "mcr"))["claimed"].choices
    for answer in ("(2222m)", "[2222m]"):
        draft = settle(tapped(left), "mcr", {"claimed": answer})
        assert answer in choices
        assert (draft.dropped, draft.report.penalty) == ((), None)
        assert [str(meld) for meld in draft.report.hand.melds] == [answer]


def test_a_false_win_with_four_alike_is_fined_once_they_are_said_to_be_no_kong():
    hand = tapped("2222m 345p 678s 159s +1z")
    assert still_open(settle(hand, "hong-kong", KNOWN)) == ["claimed"]
    draft = settle(hand, "hong-kong", {**KNOWN, "claimed": "none"})
    assert (draft.settled, codes(draft.report)) == (True, ["false_win"])


def test_wilds_are_asked_about_before_any_fine():
    hand = "123m 456p 789s 111z 5p +2z"
    draft = settle(hand, "classic", KNOWN)
    assert (still_open(draft), draft.report.certain) == (["wilds"], False)
    wild, none = (settle(hand, "classic", {**KNOWN, "wilds": answer}) for answer in ("5p", "none"))
    assert (wild.settled, wild.report.wins) == (True, True)
    assert (none.settled, codes(none.report)) == (True, ["false_win"])
    assert score(hand, {"extends": "classic", "options": {"wild_kinds": 0}}, KNOWN).settled


def test_the_range_holds_what_only_several_answers_together_give():
    hand = tapped("111z 234p 345s 777m 99m")
    report = score(hand, "mcr")
    best = {"seat_wind": "east", "round_wind": "east", "self_drawn": True}
    most = max(
        score(hand.corrected(claimed="none", winning_tile=tile), "mcr", best).total for tile in hand.concealed
    )
    assert report.highest == max(each.highest for each in report.assumptions) == most


def test_the_range_of_a_photo_with_a_kong_holds_every_settled_total():
    """These are the tiles of the public photo coloured-card-007."""
    hand = replace(Hand.parse("[6666s] 444m 12344789p"), claims_known=False)
    report, totals = score(hand, "mcr"), set()
    for claimed in asked(settle(hand, "mcr"))["claimed"].choices:
        for tile, drawn in product(set(hand.corrected(claimed=claimed).concealed), (False, True)):
            held = hand.corrected(claimed=claimed, winning_tile=tile)
            totals.add(score(held, "mcr", {"self_drawn": drawn}).total)
    assert (report.lowest, report.highest) == (min(totals), max(totals))
    assert 10 in totals


def test_waits_carry_their_assumptions():
    hand, situation = tapped("23m 456p 789s 111z 55z"), {**KNOWN, "seat_wind": "east"}
    report = score(hand, "mcr", situation)
    claimed = {wait.tile: wait.total for wait in score("[111z] 23m 456p 789s 55z", "mcr", situation).waits}
    for wait in report.waits:
        (assumption,) = wait.assumptions
        assert (assumption.code, assumption.lowest, assumption.highest) == (
            "claims",
            claimed[wait.tile],
            wait.total,
        )
    assert report.unsettled == ("claims",)
    assert "[111z]" in asked(settle(hand, "mcr", situation))["claimed"].choices


def test_a_wait_that_wins_only_in_a_concealed_hand_is_not_certain():
    report = score(tapped("222m 555p 888s 34m 99p"), "mcr", KNOWN)
    assert {wait.certain for wait in report.waits if wait.wins} == {False}
    assert report.verdict.en.endswith("Its waits score as shown if nothing was claimed.")


@pytest.mark.parametrize(
    ("hand", "rules", "other"),
    [
        ("123r 456k 7k +7k", "mcr", "xiangqi"),
        ("123m 456p 789s 111z 2z +5r", "riichi", None),
        ("123m 456p 789s 111z 2z +2z", "sichuan", "mcr"),
    ],
)
def test_a_foreign_tile_is_never_fined_and_points_to_rules_that_have_it(hand, rules, other):
    report = score(hand, rules, KNOWN)
    problem = report.to_json()["result"]["problems"][0]
    assert (problem["code"], problem.get("rules"), report.penalty) == ("foreign_tile", other, None)
    assert problem["message"].startswith(load_rules(rules).title.en)
    assert other is None or load_rules(other).title.en in problem["message"]


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("honba", 100, "“Counters” must be a whole number from 0 to 99, not 100."),
        ("dora_indicators", "123456m", "“Dora indicators” must be at most 5 tiles"),
        ("already_won", "east south west", "“Already won” must be at most 2 seats"),
    ],
)
def test_an_answer_out_of_bounds_is_refused_in_the_players_words(field, value, words):
    with pytest.raises(TilesightError, match=words) as refusal:
        score(NO_YAKU, "riichi", {field: value})
    assert refusal.value.fields == (field,)
    assert not any(field in refusal.value.message.render(language) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"extends": "hong-kong", "limit": 5000}, "from 1 to 1000 faan, not 5000. It caps a hand's total"),
        (
            ScoreSheet.start("mcr").to_json(),
            "This is a saved game, not house rules. Open it as a score sheet.",
        ),
    ],
)
def test_house_rules_are_refused_with_the_true_cause_and_a_way_on(rules, words):
    with pytest.raises(TilesightError, match=words):
        load_rules(rules)


def test_a_problems_reason_is_its_cause_alone():
    (problem,) = score("123m456p789s1135z +7z", "mcr", KNOWN).to_json()["result"]["problems"]
    assert problem["reason"] == "The hand is 2 tiles from a win."
    assert "penalty" in problem["message"]


def test_a_hand_with_too_many_readings_is_refused_at_the_stated_limit(outside_data):
    body = json.loads(outside_data("faults/slow-request.jsonl").read_text().splitlines()[0])
    for call in (lambda: score_request(body), lambda: settle(body["hand"], body["rules"])):
        with pytest.raises(TilesightError, match=f"{MAX_WORK:,} checks") as refusal:
            call()
        assert refusal.value.code == "too_large"


def test_with_too_many_cases_to_try_every_unknown_is_open_and_there_is_no_range():
    report = score(tapped("(????) (????) 22233344m 567p"), "taiwan")
    assert (report.lowest, report.highest, report.table.rows) == (None, None, ())
    assert {"claims", "hidden_kong", "winning_tile", "seat_wind", "round_wind"} <= set(report.unsettled)
    assert report.table.work <= MAX_WORK


def test_trying_riichi_and_dora_counts_towards_the_limit():
    report = score(tapped("(????) (????) 2345666p"), "riichi-3")
    assert {each.lowest for wait in report.waits for each in wait.assumptions} == {None}


def test_a_ready_hand_of_eight_wilds_beside_a_face_down_kong_is_scored():
    rules = {"extends": "classic", "options": {"bonus_tiles": "wild", "wilds_alone": True}}
    assert codes(score(tapped("(????) 5m1z 12345678f"), rules)) == ["ready"]


def test_the_order_in_which_a_report_is_read_does_not_matter():
    hand, views = tapped("(????) 111z 234p 777m 99m"), ["assumptions", "unsettled", "highest", "certain"]
    first, second = score(hand, "mcr"), score(hand, "mcr")
    assert [getattr(first, view) for view in views] == [getattr(second, view) for view in views[::-1]][::-1]


@pytest.mark.parametrize("name", RULE_NAMES)
def test_patterns_declare_what_they_read_in_the_manuals_words(name):
    words = set(re.findall(r"`(\w+)`", (DOCS / "scoring.md").read_text(encoding="utf-8")))
    for pattern in load_rules(name).patterns:
        assert pattern.inputs <= words | set(FIELDS_BY_NAME), pattern.id


def test_the_manuals_example_runs():
    page = (DOCS / "unknown.md").read_text(encoding="utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})


_CONDITIONS = (
    {"dealer": True},
    {"self_drawn": False},
    {"claimed": {"min": 1}},
    {"concealed_pungs": {"min": 1}},
    {"wait": ["edge", "closed", "pair"]},
    {"wait": "sole"},
    {"contains": "seat_wind"},
    {"without": "round_wind"},
    {"pair": ["seat_wind", "round_wind"]},
    {"suits": 2},
    {"kongs": 1},
)


def random_house_rules(rng, name):
    base = load_rules(name)
    conditions = [*_CONDITIONS, *({"contains": tile.code} for tile in rng.sample(base.kinds, 6))]
    patterns = {pattern.id: rng.choice((False, True, 3)) for pattern in rng.sample(base.patterns, 3)}
    for number in range(rng.randrange(4)):
        when = {**rng.choice(conditions), **rng.choice(conditions)}
        patterns[f"own_{number}"] = {"value": rng.randint(1, 4), "when": when}
    if base.game == "mahjong" and rng.random() < 0.5:
        lent = rng.choice([p for p in load_rules("mcr").patterns if p.play and p.id not in patterns])
        patterns["lent"] = {"from": "mcr", "pattern": lent.id}
    house = {"extends": name, "patterns": patterns, "payments": {"dealer_double": rng.random() < 0.3}}
    return load_rules(house | ({"minimum": rng.randint(0, 3)} if rng.random() < 0.5 else {}))


def dealt(rng, name):
    """A hand as it really was, and the same as a photo or a hurried player might give it."""
    hand = deal_hand(rng, name)
    if name == "classic" and hand.concealed and rng.random() < 0.5:
        hand = replace(hand, concealed=(Tile("1j"), *hand.concealed[1:]))
    seen = hand
    if rng.random() < 0.5:
        loose = [tile for meld in hand.melds if not meld.is_kong for tile in meld.tiles]
        kongs = [meld for meld in hand.melds if meld.is_kong]
        seen = replace(hand, concealed=(*hand.concealed, *loose), melds=kongs, claims_known=False)
    if rng.random() < 0.4:
        seen = replace(seen, concealed=(*seen.concealed, seen.winning_tile), winning_tile=None)
    if (kong := next((meld for meld in seen.melds if meld.concealed), None)) and rng.random() < 0.5:
        face_down = Meld([Tile("back")] * 4, concealed=True)
        seen = replace(seen, melds=[face_down if meld is kong else meld for meld in seen.melds])
    return hand, seen


def random_situation(rng, rules, hand):
    """An answer to everything but the rare events."""
    seat, discarder = rng.sample(rules.seats, 2)
    situation = {"seat_wind": seat, "round_wind": rng.choice(SEATS), "self_drawn": rng.random() < 0.5}
    situation["discarder"] = None if situation["self_drawn"] else discarder
    if "dora_indicators" in rules.fields:
        wall = [tile for tile in rules.kinds if tile not in hand.tiles]
        riichi = all(meld.concealed for meld in hand.melds) and rng.random() < 0.5
        situation |= {"ready_declared": riichi, "ippatsu": riichi and rng.random() < 0.5}
        situation |= {"dora_indicators": [rng.choice(wall)], "ura_indicators": [rng.choice(wall)]}
    if "norths" in rules.fields:
        situation["norths"] = rng.randint(0, 1) * (Tile("4z") not in hand.tiles)
    return situation


@pytest.mark.parametrize("name", RULE_NAMES)
def test_no_unasked_answer_changes_a_settled_hand_and_the_range_holds_every_outcome(name):
    rng, settled, unsettled = random.Random(name), 0, 0
    for number in range(40):
        rules = random_house_rules(rng, name) if number % 2 else load_rules(name)
        hand, seen = dealt(rng, name)
        truth = random_situation(rng, rules, hand)
        unsaid = rng.sample(list(truth), rng.choice((0, 0, 1, 2, len(truth))))
        said = {field: value for field, value in truth.items() if field not in unsaid}
        if "ready_declared" in unsaid:
            said.pop("ippatsu", None)
        if "ippatsu" in unsaid:
            said.pop("ura_indicators", None)
        report = score(seen, rules, said)
        settled, unsettled = settled + report.settled, unsettled + (not report.settled)
        for other in (truth, *(random_situation(rng, rules, hand) for _ in range(5))):
            real = None
            with suppress(TilesightError):
                real = score(hand, rules, other | {k: v for k, v in said.items() if v is not None})
            if not (real and real.complete):
                continue
            case = (str(hand), seen, rules.house_rules, said, other)
            if report.settled:
                assert (real.wins, real.total) == (report.wins, report.total), case
                assert real.payments == report.payments, case
            assert real.wins == report.wins or not report.certain, case
            if report.lowest is not None:
                assert report.lowest <= real.total <= report.highest, case
                ends = [end for each in report.assumptions for end in (each.lowest, each.highest)]
                ends = [end for end in (report.total, *ends) if end is not None]
                assert (min(ends), max(ends)) == (report.lowest, report.highest), case
    assert min(settled, unsettled) >= 3
