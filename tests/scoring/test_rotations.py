"""The games that go round the table in their own way. Every step passes through JSON."""

import json
from types import SimpleNamespace

import pytest

from tilesight.scoring import TilesightError, new_game, next_hand

RIICHI, SICHUAN = "riichi", "sichuan"
DRAW = {"kind": "draw"}


def win(seat, *payments, **more):
    return {"kind": "win", "seat": seat, "payments": payments, **more}


def wins(discarder, **payments):
    winners = [{"seat": seat, "payments": each} for seat, each in payments.items()]
    return {"kind": "win", "discarder": discarder, "winners": winners}


def kong(seat, kind, **more):
    return {"kind": "kong", "seat": seat, "kong": kind, **more}


def play(rules, *outcomes):
    game = new_game(rules)
    for outcome in outcomes:
        game = json.loads(json.dumps(next_hand(rules, game, outcome)))
    return SimpleNamespace(**{name: tuple(it) if isinstance(it, list) else it for name, it in game.items()})


@pytest.mark.parametrize(
    ("ready", "totals", "dealer"),
    [
        ([], (25000, 25000, 25000, 25000), 1),
        (["east"], (28000, 24000, 24000, 24000), 0),
        (["south", "west"], (23500, 26500, 26500, 23500), 1),
        (["east", "south", "west"], (26000, 26000, 26000, 22000), 0),
        (["east", "south", "west", "north"], (25000, 25000, 25000, 25000), 0),
    ],
)
def test_at_a_riichi_draw_those_not_ready_pay_3000_in_all(ready, totals, dealer):
    game = play(RIICHI, {**DRAW, "ready": ready})
    assert (game.totals, game.dealer, game.honba) == (totals, dealer, 1)


def test_sticks_wait_for_the_next_winner_and_counters_clear_on_anothers_win():
    drawn = {**DRAW, "riichi": ["east"]}
    assert (play(RIICHI, drawn).totals, play(RIICHI, drawn).riichi_sticks) == (
        (27000, 24000, 24000, 24000),
        1,
    )
    game = play(RIICHI, drawn, win("south", 0, 3600, -1600, 0, riichi=["south"]))
    assert (game.totals, game.honba, game.riichi_sticks, game.dealer) == (
        (27000, 26600, 22400, 24000),
        0,
        0,
        1,
    )
    assert play(RIICHI, drawn, win("east", 2800, -1800, 0, 0)).honba == 2
    with pytest.raises(TilesightError, match="add up to 1000"):
        play(RIICHI, drawn, win("south", 0, 1300, -1300, 0))


def test_of_two_winners_the_first_after_the_discarder_takes_sticks_and_counters():
    drawn = {**DRAW, "riichi": ["east"]}
    both = wins("south", east=[1500, -1500, 0, 0], north=[0, -1300, 0, 2300])
    with pytest.raises(TilesightError, match="add up to zero"):
        play(RIICHI, drawn, wins("south", east=[2800, -1800, 0, 0], north=[0, -1000, 0, 1000]))
    assert (play(RIICHI, drawn, both).dealer, play(RIICHI, drawn, both).honba) == (0, 2)


def test_after_a_riichi_false_win_the_hand_is_played_again():
    false_win = {
        "kind": "false_win",
        "seat": "south",
        "payments": [4000, -8000, 2000, 2000],
        "riichi": ["west"],
    }
    game = play(RIICHI, false_win)
    assert (game.totals, game.dealer, game.honba, game.riichi_sticks) == (
        (29000, 17000, 27000, 27000),
        0,
        0,
        0,
    )


@pytest.mark.parametrize(("length", "hands"), [("east_and_south", 8), ("east", 4)])
def test_a_riichi_game_lasts_as_the_table_chose(length, hands):
    rules = {"extends": "riichi", "options": {"length": length, "starting_points": 30000}}
    assert [play(rules, *[DRAW] * played).finished for played in (hands - 1, hands)] == [False, True]
    assert play(rules).totals == (30000,) * 4


def test_the_winner_deals_next_and_a_round_ends_when_the_deal_passes_the_first_dealer():
    rules, west_wins = {"extends": "taiwan", "table": {"winner_deals": True}}, win("west", -1, 0, 1, 0)
    games = [play(rules, *[west_wins] * hands) for hands in (1, 2)]
    assert [(game.dealer, game.round_wind) for game in games] == [(2, "east"), (0, "south")]


def test_a_sichuan_deal_goes_on_until_three_have_won_and_the_first_deals_next():
    outcomes = [win("west", -2, 0, 2, 0), win("east", 4, -2, 0, -2), win("north", 0, -1, 0, 1)]
    assert (play(SICHUAN, *outcomes[:2]).already_won, play(SICHUAN, *outcomes[:2]).hands_played) == (
        (2, 0),
        0,
    )
    game = play(SICHUAN, *outcomes)
    assert (game.dealer, game.already_won, game.hands_played, game.totals) == (2, (), 1, (2, -3, 2, -1))


def test_the_discarder_deals_after_several_first_winners_and_the_same_dealer_after_none():
    assert play(SICHUAN, wins("north", east=[1, 0, 0, -1], south=[0, 2, 0, -2]), DRAW).dealer == 3
    assert play(SICHUAN, *[DRAW] * 20).dealer == 0


@pytest.mark.parametrize(
    ("made", "totals"),
    [
        (kong("south", "claimed", discarder="north"), (0, 2, 0, -2)),
        (kong("south", "concealed"), (-2, 4, 0, -2)),
        (kong("south", "added"), (-1, 2, 0, -1)),
        (kong("south", "added_late"), (0, 0, 0, 0)),
    ],
)
def test_kongs_are_paid_at_once_by_those_still_in(made, totals):
    assert play(SICHUAN, win("west", 0, 0, 0, 0), made).totals == totals


def test_only_the_last_kong_is_paid_back_when_the_discard_after_it_is_won_on():
    kongs = [kong("south", "added"), kong("south", "concealed")]
    assert play(SICHUAN, *kongs, win("west", 0, -2, 2, 0, discarder="south", after_kong=True)).totals == (
        -1,
        1,
        1,
        -1,
    )


def test_at_a_sichuan_draw_those_not_ready_pay_the_best_waits_and_give_back_their_kongs():
    outcomes = [kong("south", "added"), kong("north", "added"), win("west", -1, 0, 1, 0)]
    game = play(SICHUAN, *outcomes, {**DRAW, "ready": ["north"], "ready_totals": [0, 0, 0, 2]})
    assert (game.totals, game.dealer, game.kongs) == ((-6, -5, 0, 11), 2, ())


def test_a_sichuan_false_win_forfeits_the_deals_kongs():
    false_win = {"kind": "false_win", "seat": "south", "payments": [0, -24, 0, 0]}
    game = play(SICHUAN, kong("south", "concealed"), false_win, kong("south", "added"))
    assert (game.totals, game.barred, game.hands_played) == ((0, -24, 0, 0), (1,), 0)


@pytest.mark.parametrize(
    "outcome",
    [
        win("west", -1, 0, 1, 0),
        win("east", 3, -1, -1, -1),
        kong("south", "claimed"),
        kong("south", "claimed", discarder="west"),
        wins("east", east=[0, 0, 0, 0], south=[-1, 1, 0, 0]),
        wins(None, east=[1, 0, 0, -1], south=[0, 1, 0, -1]),
    ],
)
def test_what_cannot_follow_wests_win_is_refused(outcome):
    with pytest.raises(TilesightError) as refusal:
        play(SICHUAN, win("west", -1, 0, 1, 0), outcome)
    assert refusal.value.code == "bad_game"
