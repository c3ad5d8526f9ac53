"""Riichi on the score sheet: its sticks, its draws, its ends, and the rule books that differ in them."""

from pathlib import Path

import pytest

from tilesight.scoring import load_rules, score

from .test_sheet import PINFU, entry, played, refusal, win

NOBODY_READY = entry("draw", riichi="none", ready="none")
LAST_HAND = entry("deal", dealer=3, round_wind="south")
NO_DORA = {"riichi": "none", "dora_indicators": "none"}
BIG_THREE = "[555z] [666z] [777z] 23m99p +4m"


def riichi(**options):
    return {"extends": "riichi", "options": options}


def mangan(winner, discarder, **answers):
    return win(winner=winner, discarder=discarder, total=5, **{"riichi": "none"} | answers)


def standing_at(*totals):
    return entry("adjustment", **{f"amount_{player}": n - 25000 for player, n in enumerate(totals)})


def ending(sheet):
    return sheet.game.ending if sheet.game.finished else None


def test_a_stick_is_staked_when_riichi_is_declared_and_only_once():
    sheet = played("riichi", entry("riichi", player=1))
    assert (sheet.totals, sheet.game.riichi_sticks) == ((25000, 24000, 25000, 25000), 1)
    assert refusal(sheet.add, entry("riichi", player=1))[0] == "impossible_entry"
    for said in ({}, {"riichi": [1]}):
        won = sheet.add(win(PINFU, winner=1, discarder=0, dora_indicators="1z", ura_indicators="1z", **said))
        assert (won.rows[-1].total, won.totals) == (2, (23000, 27000, 25000, 25000))


@pytest.mark.parametrize("before", [[], [entry("riichi", player=0)]])
def test_a_riichi_whose_own_discard_is_won_on_stakes_nothing(before):
    sheet = played("riichi", *before, mangan(1, 0, riichi=[0], riichi_discard=True))
    assert sheet.totals == (17000, 33000, 25000, 25000)
    assert played("riichi", *before, mangan(1, 0, riichi=[0])).totals == (16000, 34000, 25000, 25000)


def test_under_1000_points_nobody_can_declare_where_a_bust_ends_the_game():
    poor, declared = standing_at(900, 25000, 25000, 49100), entry("riichi", player=0)
    assert refusal(played("riichi", poor).add, declared)[0] == "impossible_entry"
    assert played(riichi(bust=False), poor, declared).totals[0] == -100


def test_ippatsu_is_asked_even_if_the_ura_were_given_first():
    hand = win(PINFU, winner=1, discarder=0, riichi=[1], dora_indicators="1z", ura_indicators="1z")
    assert [each.field for each in played("riichi").settle(hand).questions if each.open] == ["ippatsu"]


def test_a_declarer_who_is_not_ready_at_a_draw_pays_as_for_a_false_win():
    sheet = played("riichi", entry("draw", riichi=[1, 2], ready=[2]))
    assert (sheet.totals, str(sheet.rows[0].text)) == ((29000, 17000, 27000, 27000), "False riichi: Bo")
    assert (sheet.game.dealer, sheet.game.honba, sheet.game.riichi_sticks) == (0, 0, 0)


def test_a_false_win_is_fined_though_its_tiles_would_win():
    furiten = {**win("23455m234p23467s +8s", winner=1, discarder=0, **NO_DORA), "kind": "false_win"}
    row = played("riichi", furiten).rows[0]
    assert (row.kind, row.amounts) == ("false_win", (4000, -8000, 2000, 2000))


@pytest.mark.parametrize(
    ("why", "declarers", "sticks"),
    [
        ("nine_terminals", None, 0),
        ("four_winds", None, 0),
        ("four_riichi", None, 4),
        ("four_kongs", [2], 1),
        ("three_winners", "none", 0),
    ],
)
def test_after_an_abortive_draw_the_dealer_repeats_and_the_game_never_ends(why, declarers, sticks):
    drawn = entry("draw", abortive=why, riichi=declarers)
    game = played("riichi", LAST_HAND, standing_at(20000, 20000, 20000, 40000), drawn).game
    assert (game.finished, game.dealer, game.honba, game.riichi_sticks) == (False, 3, 1, sticks)
    assert sum(game.totals) == 100000 - 1000 * sticks
    assert refusal(played(riichi(**{why: False})).add, drawn) == ("impossible_entry", ("abortive",))


@pytest.mark.parametrize(("ready", "dealer"), [([0, 2], 0), ([2], 1)])
def test_nagashi_mangan_takes_the_place_of_the_payments_for_not_being_ready(ready, dealer):
    drawn = entry("draw", riichi=[2], ready=ready, nagashi=[1])
    game = played("riichi", drawn).game
    assert game.totals == (21000, 33000, 22000, 23000)
    assert (game.dealer, game.honba, game.riichi_sticks) == (dealer, 1, 1)
    assert refusal(played(riichi(nagashi_mangan=False)).add, drawn)[1] == ("nagashi",)


@pytest.mark.parametrize(
    ("options", "left", "end"), [({}, 7900, "bust"), ({}, 8000, None), ({"bust": False}, 7900, None)]
)
def test_a_score_below_zero_ends_the_game(options, left, end):
    sheet = played(riichi(**options), standing_at(left, 25000, 25000, 25000), mangan(1, 0))
    assert (ending(sheet), sheet.totals[0]) == (end, left - 8000)


@pytest.mark.parametrize(
    ("options", "totals", "end"),
    [
        ({}, (32000, 25000, 25000, 18000), "dealer_stops"),
        ({}, (32100, 25000, 25000, 17900), None),
        ({}, (20000, 40000, 15000, 25000), None),
        ({"last_dealer_stops": False}, (25000, 25000, 25000, 25000), None),
    ],
)
def test_the_last_dealer_stops_when_first_and_on_the_target(options, totals, end):
    assert ending(played(riichi(**options), LAST_HAND, standing_at(*totals), mangan(3, 0))) == end


def test_an_extra_round_lasts_until_somebody_has_the_target():
    sheet = played("riichi", LAST_HAND, NOBODY_READY)
    assert (ending(sheet), sheet.game.round_wind) == (None, "west")
    assert [ending(sheet.add(mangan(winner, 2))) for winner in (0, 1)] == ["dealer_stops", "last_hand"]
    assert [ending(played("riichi", LAST_HAND, *[NOBODY_READY] * n)) for n in (4, 5)] == [None, "last_hand"]
    assert ending(played(riichi(extra_round=False), LAST_HAND, NOBODY_READY)) == "last_hand"


@pytest.mark.parametrize(
    ("profile", "totals", "places", "results"),
    [
        ("tenhou", (27500, 26500, 23500, 22500), (1, 2, 3, 4), (37.5, 6.5, -16.5, -27.5)),
        ("wrc", (31500, 31500, 28500, 27500), (1, 1, 3, 4), (11.5, 11.5, -6.5, -17.5)),
        ("ema", (32000, 32000, 28500, 27500), (1, 1, 3, 4), (12, 12, -6.5, -17.5)),
        ("m_league", (27000, 27000, 23500, 22500), (1, 1, 3, 4), (27, 27, -16.5, -37.5)),
        ("mahjong_soul", (27500, 26500, 23500, 22500), (1, 2, 3, 4), (17.5, 6.5, -6.5, -17.5)),
    ],
)
def test_each_rule_book_has_its_own_leftover_sticks_ties_uma_and_oka(profile, totals, places, results):
    entries = [entry("draw", riichi=[1], ready=[0, 1]), entry("adjustment", amount_1=1000, amount_3=-1000)]
    sheet = played(riichi(profile=profile), *entries, entry("finish"))
    assert (sheet.totals, sheet.places, sheet.results) == (totals, places, results)


def test_a_second_winner_on_the_last_hand_is_recorded_by_tiles():
    first = played("riichi", LAST_HAND, mangan(1, 0))
    second = win(PINFU, winner=2, **NO_DORA)
    assert ending(first) == "last_hand"
    assert "same_discard" in [each.field for each in first.settle(second).questions if each.open]
    both = first.add(win(PINFU, winner=2, same_discard=True, **NO_DORA))
    assert (ending(both), both.totals) == ("last_hand", (16000, 33000, 26000, 25000))


@pytest.mark.parametrize(
    ("profile", "gains"),
    [("tenhou", [8300, 8000]), ("wrc", [8300]), ("ema", [8300] * 3), ("mahjong_soul", [8300, 8000, 8000])],
)
def test_each_rule_book_says_how_many_win_on_one_discard(profile, gains):
    sheet = played(riichi(profile=profile), entry("deal", dealer=0, honba=1), mangan(1, 0))
    for winner in range(2, len(gains) + 1):
        sheet = sheet.add(win(winner=winner, same_discard=True, total=5))
    assert [max(row.amounts) for row in sheet.rows[1:]] == gains
    assert refusal(sheet.add, win(winner=3, same_discard=True, total=5))[1] == ("same_discard",)


@pytest.mark.parametrize(
    ("hand", "options", "said", "payments"),
    [
        ("[555z] [666z] [777z] 2223z +3z", {}, {"self_drawn": True}, (0, 64000, -64000, 0)),
        (
            "[555z] [666z] [777z] 2223z +3z",
            {"liability": "yakuman"},
            {"self_drawn": True},
            (-16000, 64000, -40000, -8000),
        ),
        (BIG_THREE, {}, {"discarder": "north", "honba": 2}, (0, 32600, -16600, -16000)),
        (BIG_THREE, {"profile": "ema"}, {"discarder": "north", "honba": 2}, (0, 32600, -16000, -16600)),
        ("[2222m] [3333p] [4444s] [6666s] 9p +9p", {}, {"self_drawn": True}, (-16000, 32000, -8000, -8000)),
        (
            "[2222m] [3333p] [4444s] [6666s] 9p +9p",
            {"profile": "wrc"},
            {"self_drawn": True},
            (0, 32000, -32000, 0),
        ),
    ],
)
def test_what_a_liable_player_pays(hand, options, said, payments):
    situation = {"seat_wind": "south", "round_wind": "east", "liable": "west", **said}
    assert score(hand, riichi(**options), situation).payments == payments


@pytest.mark.parametrize(
    ("payer", "han", "fu", "is_possible"),
    [
        ({"discarder": 0}, 1, 20, False),
        ({"discarder": 0}, 3, 20, False),
        ({"discarder": 0}, 1, 25, False),
        ({"discarder": 0}, 2, 25, True),
        ({"self_drawn": True}, 1, 20, False),
        ({"self_drawn": True}, 2, 20, True),
        ({"self_drawn": True}, 2, 25, False),
    ],
)
def test_a_total_that_no_tiles_can_make_is_neither_offered_nor_paid(payer, han, fu, is_possible):
    sheet, said = played("riichi"), {"winner": 1, "riichi": "none", **payer}
    offered = [(each.total, each.fu) for each in sheet.settle(win(**said)).totals]
    assert ((han, fu) in offered, sheet.settle(win(total=han, fu=fu, **said)).settled) == (is_possible,) * 2


def test_a_house_that_needs_no_yaku_pays_a_hand_with_none():
    hand = win("[123m] 456m 234p 55p 78s +9s", winner=1, discarder=0, **NO_DORA)
    assert played({"extends": "riichi", "minimum": 0}, hand).rows[0].amounts == (-500, 500, 0, 0)


def test_the_manual_names_every_option():
    page = (Path(__file__).parents[2] / "docs" / "riichi.md").read_text(encoding="utf-8")
    assert [it.name for it in load_rules("riichi").settings.options if f"`{it.name}`" not in page] == []
