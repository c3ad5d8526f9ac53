"""House rules for the table and its payments, and the examples that show them."""

from pathlib import Path

import pytest

from tilesight.scoring import RULE_NAMES, TilesightError, load_rules, new_game, next_hand, score

EXAMPLES = Path(__file__).parents[2] / "examples"
HALF_FLUSH = "[123m] 345m 666m 888m 1z +1z 1f"
TAIWAN = "123567m 444p 789s 78p 11z +9p"
RIICHI = "23455m234p23467s +8s"
FROM_WEST, DRAWN = {"discarder": "west"}, {"self_drawn": True}


def scored(hand, rules, **situation):
    return score(hand, rules, {"seat_wind": "south", "round_wind": "west", **situation})


@pytest.mark.parametrize(
    ("base", "payments", "hand", "situation", "expected"),
    [
        ("hong-kong", {"table": [0, 0, 0, 5, 10]}, HALF_FLUSH, FROM_WEST, (0, 10, -10, 0)),
        ("hong-kong", {"table": [1, 2]}, HALF_FLUSH, DRAWN, (-2, 6, -2, -2)),
        ("hong-kong", {"table": {"3": 5, "5": 9}, "discarder": 3}, HALF_FLUSH, FROM_WEST, (0, 15, -15, 0)),
        ("hong-kong", {"others": 1}, HALF_FLUSH, {**FROM_WEST, "liable": "east"}, (-32, 32, 0, 0)),
        ("classic", {"doubling": True}, HALF_FLUSH, FROM_WEST, (0, 16, -16, 0)),
        ("classic", {"doubling": {"from": 3, "pays": 0.5}}, HALF_FLUSH, DRAWN, (-2, 6, -2, -2)),
        ("classic", {"self_draw": 2, "self_draw_adds": 1}, HALF_FLUSH, DRAWN, (-11, 33, -11, -11)),
        ("classic", {"dealer_double": True}, HALF_FLUSH, DRAWN, (-10, 20, -5, -5)),
        ("classic", {"dealer_double": True}, HALF_FLUSH, FROM_WEST, (0, 4, -4, 0)),
        (
            "mcr",
            {"dealer_double": True},
            "1144m2233p55779s +9s",
            {**FROM_WEST, "seat_wind": "east"},
            (98, -16, -66, -16),
        ),
        ("taiwan", {"doubling": True}, TAIWAN, {**DRAWN, "dealer_repeats": 1}, (-69, 95, -13, -13)),
        (
            "riichi",
            {"table": {4: 8000}},
            RIICHI,
            {**FROM_WEST, "honba": 1, "riichi_sticks": 1},
            (0, 9300, -8300, 0),
        ),
        ("riichi", {"dealer_double": True}, RIICHI, {"discarder": "east", "honba": 1}, (-15700, 15700, 0, 0)),
    ],
)
def test_a_tables_own_payments(base, payments, hand, situation, expected):
    assert scored(hand, {"extends": base, "payments": payments}, **situation).payments == expected


@pytest.mark.parametrize("base", RULE_NAMES)
def test_three_seats_and_a_stake_for_a_false_win(base):
    rules = load_rules({"extends": base, "table": {"players": 3}, "payments": {"false_win": 7}})
    hand = {5: "124r67k", 8: "112456r67k", 14: "123456789s11147p", 17: "123456789m11147999p"}[rules.hand_size]
    assert scored(hand, rules).problems[0].details["penalty"] == [7, -14, 7, 0]
    assert new_game(rules)["seats"] == ["east", "south", "west"]
    with pytest.raises(TilesightError, match="3 players"):
        scored(hand, rules, discarder="north")


def test_the_empty_seat_pays_nothing():
    rules = {"extends": "mcr", "table": {"players": 3}}
    assert scored("1144m2233p55779s +9s", rules, **FROM_WEST).payments == (-8, 41, -33, 0)
    assert scored("1144m2233p55779s +9s", rules, **DRAWN).payments == (-34, 68, -34, 0)


def test_only_a_self_draw_wins():
    rules = {"extends": "classic", "table": {"wins": "self_drawn"}}
    assert scored(HALF_FLUSH, rules, **DRAWN).wins
    (problem,) = scored(HALF_FLUSH, rules, **FROM_WEST).problems
    assert (problem.code, problem.details["penalty"]) == ("not_self_drawn", [1, -3, 1, 1])
    assert not scored(HALF_FLUSH, rules).certain


def test_the_winner_deals_next():
    rules = {"extends": "mcr", "table": {"winner_deals": True}}
    game = next_hand(rules, new_game(rules), {"kind": "win", "seat": "west", "payments": [-1, -1, 3, -1]})
    assert game["seats"] == ["west", "north", "east", "south"]


def test_the_catalogue_shows_what_a_table_may_choose_and_has_chosen():
    def values(rules, section):
        return {
            each["name"]: (each["default"], each["value"]) for each in load_rules(rules).to_json()[section]
        }

    rules = {"extends": "hong-kong", "table": {"players": 3}, "payments": {"false_win": 5}}
    assert values(rules, "table")["players"] == (4, 3)
    assert values(rules, "payments").items() >= {"discarder": (2, 2), "false_win": (None, 5)}.items()
    assert values("hong-kong", "payments")["false_win"] == (None, None)


def test_rule_sets_are_equal_when_their_house_rules_are():
    first, same, other = ({"extends": "mcr", "payments": {"table": [n]}} for n in (1, 1, 2))
    assert load_rules(first) == load_rules(same) != load_rules(other)


@pytest.mark.parametrize(
    ("hand", "situation", "total", "payments"),
    [
        ("123456m 789p 777z 1s +1s", DRAWN, 0, (-2, 6, -2, -2)),
        ("[111m] 444777m 8899m +9m", DRAWN, 3, (-9, 27, -9, -9)),
        ("1122335577889m +9m", DRAWN, 4, (-17, 51, -17, -17)),
        ("[111m] 23m 789p 777z 11s +4m", {**FROM_WEST, "robbed_kong": True}, 0, (0, 3, -3, 0)),
        ("123456m 789p 777z 1s +1s", FROM_WEST, 0, None),
        ("[123m] 456m 789p 777z 1s +1s", DRAWN, None, None),
        ("123456m 789p 777z 1s +1s 1f", DRAWN, None, None),
    ],
)
def test_the_guangdong_example(hand, situation, total, payments):
    report = scored(hand, EXAMPLES / "guangdong.toml", **situation)
    assert (report.total, report.payments) == (total, payments)


@pytest.mark.parametrize(
    ("hand", "situation", "total", "payments"),
    [
        ("[123m] 456m 789p 34s 99s +5s", FROM_WEST, 4, (-8, 32, -16, -8)),
        ("[123m] 456m 789p 34s 99s +5s 1f", DRAWN, 1, (-2, 6, -2, -2)),
        ("[123m] 456m 789p 34s 99s +5s 2f 15a", FROM_WEST, 4, (-8, 32, -16, -8)),
        ("[111m] 444777m 8899m +9m", DRAWN, 5, (-32, 96, -32, -32)),
        ("[123m] 444m 789p 34s 99s +5s", FROM_WEST, 0, None),
        ("1357f 1256a", FROM_WEST, None, None),
    ],
)
def test_the_singapore_example(hand, situation, total, payments):
    report = scored(hand, EXAMPLES / "singapore.toml", **situation)
    assert (report.total, report.payments) == (total, payments)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"table": {"player": 3}}, "table: 'player' is not known. The nearest is 'players'"),
        ({"table": {"players": 5}}, "table.players must be a whole number from 2 to 4"),
        ({"table": {"add_tiles": "1m"}}, "table.add_tiles: Only flowers and animals"),
        ({"table": {"remove_tiles": ["123456789", "honors"]}}, "Too few tiles"),
        ({"options": {"players": 3}}, "belongs under table"),
        ({"stakes": {"dealer_double": True}}, "belongs under payments"),
        ({"payments": {"dealer_doubles": True}}, "nearest is 'dealer_double'"),
        ({"payments": {"table": [1], "doubling": True}}, "exactly one of table, doubling"),
        ({"payments": {"table": [1, -2]}}, "payments.table.1 must be a number"),
        ({"payments": {"table": [1] * 201}}, "1 to 200 sums"),
        ({"payments": {"doubling": {"form": 1}}}, "nearest is 'from'"),
        ({"format": 1, "table": {"players": 3}}, "table: This needs 'format = 2'"),
        ({"extends": "riichi", "payments": {"discarder": 2}}, "payments.discarder: This needs 'table'"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_refused_with_its_key(changes, words):
    with pytest.raises(TilesightError) as caught:
        load_rules({"extends": "mcr", **changes})
    assert caught.value.code == "bad_rules"
    assert words in str(caught.value)
