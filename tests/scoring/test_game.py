import copy

import pytest

from tilesight.scoring import RULE_NAMES, TilesightError, new_game, next_hand

DRAW = {"kind": "draw"}
DEALER_WINS = {"kind": "win", "seat": "east", "payments": [3, -3, 0, 0]}
SOUTH_WINS = {"kind": "win", "seat": "south", "payments": [-5, 5, 0, 0]}
FALSE_WIN = {"kind": "false_win", "seat": "south", "payments": [10, -30, 10, 10]}


def play(rules, *outcomes):
    game = new_game(rules)
    for outcome in outcomes:
        before = copy.deepcopy(game)
        game, given = next_hand(rules, game, outcome), game
        assert given == before
    return game


@pytest.mark.parametrize("rules", [name for name in RULE_NAMES if not name.startswith(("riichi", "sichuan"))])
@pytest.mark.parametrize("outcome", [DEALER_WINS, DRAW])
def test_the_dealer_repeats_except_under_the_official_rules(rules, outcome):
    game = play(rules, outcome, outcome)
    assert (game["dealer"], game["dealer_repeats"]) == ((2, 0) if rules.startswith("mcr") else (0, 2))


def test_payments_follow_the_players_as_the_winds_move():
    game = play("taiwan", DEALER_WINS, SOUTH_WINS, SOUTH_WINS)
    assert game["seats"] == ["west", "north", "east", "south"]
    assert (game["totals"], game["dealer_repeats"], game["hands_played"]) == ([-2, -3, 5, 0], 0, 3)


def test_four_rounds_make_a_game():
    assert [play("mcr", *[DRAW] * hands)["round_wind"] for hands in (3, 4, 15)] == ["east", "south", "north"]
    assert [play("mcr", *[DRAW] * hands)["finished"] for hands in (15, 16)] == [False, True]
    with pytest.raises(TilesightError, match="over"):
        play("mcr", *[DRAW] * 17)


def test_two_players_take_turns():
    game = play({"extends": "xiangqi-32", "options": {"players": 2}}, SOUTH_WINS, SOUTH_WINS, SOUTH_WINS)
    assert (game["round_wind"], game["seats"], game["totals"]) == ("south", ["south", "east"], [-5, 5])


def test_a_drawn_game_by_house_option():
    rules = {
        "extends": "classic",
        "options": {"dealer_stays_after_draw": False},
        "stakes": {"drawn_game": -2},
    }
    game = play(rules, DRAW)
    assert (game["dealer"], game["totals"]) == (1, [-6, 2, 2, 2])


def test_after_an_official_false_win_play_goes_on_without_the_offender():
    game = play("mcr", FALSE_WIN)
    assert (game["hands_played"], game["barred"], game["totals"]) == (0, [1], [10, -30, 10, 10])
    assert next_hand("mcr", game, DEALER_WINS)["barred"] == []
    with pytest.raises(TilesightError, match="cannot win"):
        next_hand("mcr", game, SOUTH_WINS)


def test_elsewhere_a_false_win_ends_the_hand_and_the_same_dealer_deals():
    game = play("xiangqi", {**FALSE_WIN, "payments": None})
    assert (game["hands_played"], game["dealer"], game["dealer_repeats"], game["totals"]) == (
        1,
        0,
        0,
        [0] * 4,
    )


@pytest.mark.parametrize("payments", [None, [1, 2, 3], [5, 0, 0, 0]])
def test_a_win_needs_payments_that_balance(payments):
    with pytest.raises(TilesightError, match=r"outcome\.payments"):
        play("mcr", {**DEALER_WINS, "payments": payments})
