import json
from pathlib import Path

import pytest

from tilesight.base.schema import write
from tilesight.scoring import (
    LANGUAGES,
    Hand,
    Situation,
    TilesightError,
    load_rules,
    questions,
    score,
    score_request,
)

from .riichi_oracle import compare

EXAMPLES = Path(__file__).parents[2] / "examples"
USUAL = {"seat_wind": "south", "round_wind": "east", "dora_indicators": [], "ura_indicators": []}
DRAWN = {"self_drawn": True}
RIICHI = {"ready_declared": True, "ippatsu": False}
PINFU = "123456m23455p78s +9s"
BIG_DRAGONS = "[555z] [666z] [777z] 234m 3p +3p"


def won(hand, rules="riichi", **situation):
    """South wins from north in the east round, unless said."""
    payer = {} if situation.get("self_drawn") else {"discarder": "north"}
    return score(hand, rules, {**USUAL, **payer, **situation})


def options(**chosen):
    return {"extends": "riichi", "options": chosen}


def test_every_published_case_gives_its_han_fu_and_payments(outside_data):
    cases = [json.loads(line) for line in outside_data("rules/riichi-cases.jsonl").read_text().splitlines()]
    assert len(cases) == 2000
    for case in cases:
        report = score_request(case["request"])
        assert {field: write(getattr(report, field)) for field in case["expect"]} == case["expect"], case
        # The logs list only the flags that were true.
        assert set(report.unsettled) <= {"ready_declared"}, case


def test_han_fu_and_payments_agree_with_the_mahjong_package():
    differing, seen = compare(seed=1, hands=3000)
    assert differing == []
    assert len(seen) >= len(load_rules("riichi").patterns) - 2


@pytest.mark.parametrize(
    ("hand", "situation", "han", "fu", "payments"),
    [
        ("88m66777889s444z +8s", DRAWN, 2, 40, (-1300, 2700, -700, -700)),
        ("223344m67s11222z +5s", {**DRAWN, "seat_wind": "east"}, 2, 40, (3900, -1300, -1300, -1300)),
        (PINFU, DRAWN, 2, 20, (-700, 1500, -400, -400)),
        ("(4444z) 123m456p5578s +9s", RIICHI, 1, 70, (0, 2300, 0, -2300)),
        ("223344m556677p9s +9s", {}, 3, 40, (0, 5200, 0, -5200)),
        ("[0555p] 23488m34678s +2s", {}, 2, 30, (0, 2000, 0, -2000)),
        ("[0555p] 23488m34678s +2s", {"dora_indicators": "4p"}, 6, 30, (0, 12000, 0, -12000)),
        ("23455m234p23467s +8s", {}, 4, 30, (0, 7700, 0, -7700)),
        ("(2222m) 4446667788m +7m", {**RIICHI, "dora_indicators": "1111m"}, 28, 60, (0, 32000, 0, -32000)),
        (PINFU, {"honba": 2, "riichi_sticks": 3}, 1, 30, (0, 4600, 0, -1600)),
        ("119m19p19s123456z +7z", {}, 13, None, (0, 32000, 0, -32000)),
    ],
)
def test_hands_that_have_broken_other_scorers(hand, situation, han, fu, payments):
    report = won(hand, **situation)
    assert (report.total, report.fu, report.payments) == (han, fu, payments)
    assert sum(line.fu for line in report.fu_lines) == (fu or 0)


@pytest.mark.parametrize(
    ("hand", "situation", "payments"),
    [
        ("[555z] [666z] [777z] 2223z +3z", DRAWN, (0, 64000, -64000, 0)),
        ("[555z] [666z] [777z] 2223z +3z", {}, (0, 64000, -32000, -32000)),
        (BIG_DRAGONS, {**DRAWN, "honba": 1}, (0, 32300, -32300, 0)),
        (BIG_DRAGONS, {"honba": 1}, (0, 32300, -16300, -16000)),
        (BIG_DRAGONS, {"discarder": "west"}, (0, 32000, -32000, 0)),
        (BIG_DRAGONS, {**DRAWN, "seat_wind": "east"}, (48000, 0, -48000, 0)),
        ("119m19p19s123456z +7z", DRAWN, (-16000, 32000, -8000, -8000)),
    ],
)
def test_west_is_liable_for_the_whole_hand_and_its_counters(hand, situation, payments):
    assert won(hand, liable="west", **situation).payments == payments


@pytest.mark.parametrize(
    ("option", "hand", "situation", "usual", "changed"),
    [
        ({"red_fives": False}, "123406m23455p78s +9s", {}, 2000, 1000),
        ({"open_tanyao": False}, "[234m] 567m444p678s2s +2s", {}, 1000, None),
        ({"ippatsu_and_ura": False}, PINFU, {**RIICHI, "ippatsu": True, "ura_indicators": "4p"}, 8000, 2000),
        ({"round_up_to_mangan": True}, "23455m234p23467s +8s", {}, 7700, 8000),
        ({"double_yakuman": True}, "19m19p19s1234567z +1m", {}, 32000, 64000),
        ({"counted_yakuman": False}, "(2222m) 4446667788m +7m", {"dora_indicators": "1m"}, 32000, 24000),
        ({"yakuman_add": False}, "[555z] [666z] [777z] 2223z +3z", {}, 64000, 32000),
        ({"double_wind_fu": 2}, "223344m222p57s11z +6s", {**DRAWN, "seat_wind": "east"}, 3900, 3000),
    ],
)
def test_each_option_changes_what_a_hand_wins(option, hand, situation, usual, changed):
    reports = [won(hand, rules, **situation) for rules in ("riichi", options(**option))]
    assert [report.payments and max(report.payments) for report in reports] == [usual, changed]


@pytest.mark.parametrize(("name", "gains"), [("wrc", 8000), ("ema", 7700), ("m-league", 8000)])
def test_the_example_files(name, gains):
    report = won("23405m234p23467s +8s", EXAMPLES / f"riichi-{name}.toml")
    assert max(report.payments) == gains
    assert bool(report.hand.red_fives) == (name == "m-league")


def test_fu_and_payments_come_with_their_lines():
    result = won("(4444z) 123m456p5579s +8s", **DRAWN, honba=1, riichi_sticks=1).to_json()["result"]
    assert result["verdict"] == "Wins with 1 han 60 fu."
    assert [(line["text"], line["fu"]) for line in result["fu_lines"]] == [
        ("Any win", 20),
        ("Self-drawn", 2),
        ("Closed wait", 2),
        ("Concealed kong of North", 32),
        ("Rounded up to ten", 4),
    ]
    assert [(line["text"], line["amount"], line["payers"]) for line in result["payment_lines"]] == [
        ("1 han 60 fu: a base of 480 × 2, rounded up to 100", 1000, ["east"]),
        ("1 han 60 fu: a base of 480 × 1, rounded up to 100", 500, ["west", "north"]),
        ("Counters: 1 × 100", 100, ["east", "west", "north"]),
        ("Riichi sticks: 1 × 1000", 1000, []),
    ]


@pytest.mark.parametrize(
    ("indicators", "limit"),
    [("", None), ("44p", "mangan"), ("444p", "haneman"), ("4441p", "baiman")],
)
def test_the_limit_is_named_and_explained(indicators, limit):
    report = won(PINFU, dora_indicators=indicators or "none")
    assert (report.limit, bool(report.limit_text)) == (limit, bool(limit))
    assert len({json.dumps(report.to_json(tag)) for tag in LANGUAGES}) == len(LANGUAGES)


def test_a_yaku_has_its_three_names_and_its_value_in_this_hand():
    (pattern,) = won("[123m] 456789m 444p 1z +1z").to_json("ja")["result"]["patterns"]
    names = [pattern[key] for key in ("romaji", "name", "name_ja", "label", "value")]
    assert names == ["Ittsu", "Pure Straight", "一気通貫", "一気通貫", 1]


def test_dora_are_no_yaku_and_a_false_win_pays_a_mangan_in_reverse():
    report = won("[123m] 067m444p789s1z +1z", dora_indicators="3p")
    (problem,) = report.problems
    assert (report.wins, report.total, report.settled, problem.code) == (False, 0, True, "under_minimum")
    assert problem.details["penalty"] == [4000, -8000, 2000, 2000]
    assert won("123m456p789s1135z +7z", seat_wind="east").penalty.payments == (-12000, 4000, 4000, 4000)


def test_waits_say_which_tiles_have_a_yaku():
    report = won("[234m] 567m444p78s22s")
    assert [(wait.tile.code, wait.total, wait.wins) for wait in report.waits] == [
        ("6s", 1, True),
        ("9s", 0, False),
    ]


def test_unsaid_dora_and_ura_are_assumptions():
    report = won(PINFU, **RIICHI, dora_indicators=None, ura_indicators=None)
    assert [(a.code, a.lowest, a.highest) for a in report.assumptions] == [
        ("dora_indicators", 2, 18),
        ("ura_indicators", 2, 18),
    ]
    assert (report.certain, report.unsettled) == (True, ("dora_indicators", "ura_indicators"))
    assert won(PINFU, ready_declared=False, ura_indicators=None).settled
    assert won(BIG_DRAGONS, dora_indicators=None).settled


def test_riichi_shows_that_nothing_was_claimed():
    guessed = Hand.from_json({**Hand.parse("[123m] [4444z] 456p5578s +9s").to_json(), "claims_known": False})
    report = won(guessed, **RIICHI)
    assert (report.total, report.fu, report.settled) == (1, 70, True)


@pytest.mark.parametrize(
    ("hand", "situation", "fields"),
    [
        (BIG_DRAGONS, RIICHI, ("ready_declared",)),
        (BIG_DRAGONS, {"ready_when": "first_turn"}, ("ready_when",)),
        (PINFU, {"ippatsu": True}, ("ippatsu", "ready_declared")),
        (PINFU, {**RIICHI, **DRAWN, "first_turn": True}, ("ready_declared", "first_turn")),
        (PINFU, {"dora_indicators": "123456m"}, ("dora_indicators",)),
        (PINFU, {"ura_indicators": ["1f"]}, ("ura_indicators",)),
    ],
)
def test_what_cannot_happen_is_refused_with_its_fields(hand, situation, fields):
    with pytest.raises(TilesightError) as refusal:
        won(hand, **situation)
    assert refusal.value.fields == fields


def test_ippatsu_can_go_with_robbing_a_kong():
    assert won(PINFU, ready_declared=True, ippatsu=True, robbed_kong=True).total == 4


def test_a_borrowed_pattern_may_ask_for_the_sole_wait():
    rules = {"extends": "riichi", "patterns": {"sole_wait": {"from": "taiwan"}}}
    assert won("123456m23455p79s +8s", rules).total == 1


def test_a_fifth_copy_among_the_indicators_is_doubted():
    report = won(PINFU, dora_indicators="555p")
    assert ([doubt.code for doubt in report.review], report.certain) == (["indicator_copies"], False)


def test_riichi_is_asked_only_of_a_closed_hand():
    asked = [{q.field for q in questions(hand, "riichi")} for hand in (PINFU, "[555z] 123m444p789s1z +1z")]
    assert {"dora_indicators", "honba", "riichi_sticks"} <= asked[0] & asked[1]
    assert ["ready_declared" in fields for fields in asked] == [True, False]


@pytest.mark.parametrize(
    ("han", "fu", "gains"),
    [(3, 30, 3900), (5, None, 8000), (26, None, 64000), (26, 40, 32000), (15, None, 32000)],
)
def test_a_win_is_priced_by_its_han_and_fu_alone(han, fu, gains):
    (line,) = load_rules("riichi").price(Situation(seat_wind="south", discarder="west"), han, fu)
    assert line.amount == gains


@pytest.mark.parametrize(("han", "fu"), [(3, None), (3, 35), (0, 30)])
def test_han_and_fu_that_no_hand_has_are_refused(han, fu):
    with pytest.raises(TilesightError):
        load_rules("riichi").price(Situation(seat_wind="south", discarder="west"), han, fu)


def test_a_yakuman_takes_the_reading_with_most_fu_since_pinfu_adds_nothing():
    dealt = {"seat_wind": "north", "round_wind": "north", "self_drawn": True, "first_turn": True}
    assert score("12356789m44p678s +7m", "riichi", dealt).fu == 30
    assert score("12356789m44p678s +7m", "riichi", dealt | {"first_turn": False}).fu == 20
