import pytest

from tilesight.scoring import TilesightError, score

SOUTH = {"seat_wind": "south", "round_wind": "east"}
TWO_AWAY = "123m456p789s1135z +7z"


def problems(hand, rules="mcr", **situation):
    return {p["code"]: p for p in score(hand, rules, {**SOUTH, **situation}).to_json()["result"]["problems"]}


def house(base, **options):
    return {"extends": base, "options": options}


def test_a_ready_hand_lists_each_wait_with_its_score():
    result = score("[123m] 456m 78m 234p 99s", "mcr", SOUTH).to_json()["result"]
    assert (result["complete"], result["total"], result["problems"][0]["code"]) == (False, None, "ready")
    waits = [(wait["tile"], wait["total"], wait["wins"]) for wait in result["waits"]]
    assert waits == [("3m", 3, False), ("6m", 3, False), ("9m", 18, True)]


@pytest.mark.parametrize(
    ("rules", "hand", "waits"),
    [
        ("mcr", "1112345678999m", "1m 2m 3m 4m 5m 6m 7m 8m 9m"),
        ("mcr", "(4444m) 567p 111s 23m 11z", "1m"),
        ("hong-kong", "1144m2233p55779s", ""),
        ("taiwan", "123567m 444p 789s 78p 11z", "6p 9p"),
        ("xiangqi", "12r 456k 77k", "3r"),
        ("xiangqi-32", "456r 1k", "1r"),
    ],
)
def test_waits_are_tiles_that_are_left_and_win_under_these_rules(rules, hand, waits):
    assert " ".join(wait.tile.code for wait in score(hand, rules).waits) == waits


@pytest.mark.parametrize(
    ("rules", "hand", "codes"),
    [
        ("mcr", "123m456p789s11z", {"short_hand"}),
        ("mcr", "123m456p789s1357z", {"short_hand"}),
        ("mcr", "123m456p789s111z55z1m", {"long_hand"}),
        ("mcr", "1111m456p789s111z55z", {"long_hand"}),
        ("mcr", "[124m] 456p789s111z55z", {"wrong_meld"}),
        ("mcr", "(222m) 456p789s111z55z", {"wrong_meld"}),
        ("mcr", "1111m234p567888s +1m", {"too_many_copies"}),
        ("mcr", "123m456p789s111z55z 11f", {"too_many_copies"}),
        ("mcr", "123m456p789s111z55z 1a", {"foreign_tile"}),
        ("mcr", "123m456p789s111z5z ?", {"face_down_tile"}),
        ("mcr", "[135m] 11111p 789s 1234z", {"wrong_meld", "too_many_copies", "long_hand"}),
        ("mcr", "[135m] 11111p 789s 123z", {"wrong_meld", "too_many_copies", "false_win"}),
        ("taiwan", "123m456p789s111z55z", {"short_hand"}),
        ("xiangqi", "[234k] 456r 77k", {"wrong_meld"}),
        ("xiangqi", "123m456p789s111z55z", {"foreign_tile", "long_hand"}),
        ("xiangqi-32", "222r 77k", {"too_many_copies"}),
        ("xiangqi-32", "[7777r] 22k", {"wrong_meld"}),
        (house("xiangqi", four_alike_as_pairs=False), "1111k 1111r", {"wrong_pair", "false_win"}),
        (house("classic", pair="258"), "123m456p789s111z33p", {"wrong_pair", "false_win"}),
        (house("classic", pair="not_258"), "123m456p789s111z22p", {"wrong_pair", "false_win"}),
        (house("classic", jokers=0), "123m456p789s111z5z1j", {"foreign_tile"}),
        (house("classic", bonus_set="seasons_and_animals"), "123m456p789s111z55z 5f", {"foreign_tile"}),
        ("classic", "[123m] [456p] [789s] [111z] 11j", {"misused_wild", "false_win"}),
    ],
)
def test_all_faults_are_listed_at_once(rules, hand, codes):
    report = score(hand, rules)
    assert {problem.code for problem in report.problems} == codes
    assert (report.complete, report.wins, report.total) == (False, False, None)


def test_flowers_do_not_count_towards_the_official_minimum():
    hand = "[123m] 444s 789s 34p 11z +5p 12345678f"
    report = score(hand, "mcr", {**SOUTH, "self_drawn": True})
    assert (report.complete, report.wins, report.total, report.payments) == (True, False, 9, None)
    assert problems(hand, self_drawn=True)["under_minimum"]["penalty"] == [10, -30, 10, 10]


@pytest.mark.parametrize(
    ("rules", "hand", "situation", "away", "penalty"),
    [
        ("mcr", "123m456p789s1155z +7z", {}, 1, [10, -30, 10, 10]),
        ("mcr", "123m456p789s1157z +5z", {}, 1, [20, -60, 20, 20]),
        ("mcr", TWO_AWAY, {}, 2, [20, -60, 20, 20]),
        ("mcr", TWO_AWAY, {"seat_wind": None}, 2, None),
        (house("mcr", false_win="mil"), TWO_AWAY, {}, 2, [0, -80, 0, 0]),
        (house("mcr", false_win="natsuki"), "123m456p789s1155z +7z", {}, 1, [20, -60, 20, 20]),
        ("classic", TWO_AWAY, {}, 2, [1, -3, 1, 1]),
        ({"extends": "classic", "minimum": 3}, TWO_AWAY, {}, 2, [3, -9, 3, 3]),
        (house("classic", false_win_doubled=True), TWO_AWAY, {"declared_total": 5}, 2, [10, -30, 10, 10]),
        ("hong-kong", TWO_AWAY, {}, 2, [1152, -3456, 1152, 1152]),
        ("taiwan", f"555m {TWO_AWAY}", {"dealer_repeats": 1}, 2, [16, -42, 13, 13]),
        ("taiwan", f"555m {TWO_AWAY}", {"seat_wind": "east"}, 2, [-42, 14, 14, 14]),
        ("xiangqi", "456k 456r 1k +1r", {}, 1, None),
        ({"extends": "xiangqi", "stakes": {"false_win": 4}}, "456k 456r 1k +1r", {}, 1, [4, -12, 4, 4]),
    ],
)
def test_a_false_win_has_its_distance_and_penalty(rules, hand, situation, away, penalty):
    problem = problems(hand, rules, **situation)["false_win"]
    assert (problem["tiles_from_win"], problem["penalty"]) == (away, penalty)
    assert "disqualified" not in problem


def test_two_short_of_ready_disqualifies():
    assert problems("123m456p79s12357z +6z")["false_win"]["disqualified"]


@pytest.mark.parametrize(
    ("hand", "situation"),
    [
        ("123m456p789s111z5z +5z", {"self_drawn": True, "discarder": "west"}),
        ("123m456p789s111z5z +5z", {"seat_wind": "west", "discarder": "west"}),
        ("123m456p789s111z5z +5z", {"replacement_tile": True}),
        ("123m456p789s111z5z +5z", {"robbed_kong": True}),
        ("123m456p789s111z5z +5z", {"last_of_kind": True}),
        ("123m456p789s111z5z +5z", {"wilds": "5m"}),
        ("123m456p789s111z5z +5z", {"eighth_flower_from": "west"}),
        ("[123m] 23m456p789s55z +1m", {"robbed_kong": True}),
        ("[1111m] 23p456p789s55z +1p", {"consecutive_kongs": True}),
        ("23m456p789s111z55z +1m", {"robbed_kong": True, "last_wall_tile": True}),
        ("111m444p999s111z55z", {"robbed_kong": True}),
    ],
)
def test_what_cannot_happen_is_refused(hand, situation):
    with pytest.raises(TilesightError) as refusal:
        score(hand, "mcr", situation)
    assert refusal.value.code == "impossible_situation"
