"""An evening on one sheet: seats, the host's money, corrected rules, ending, and settling up."""

import random
from itertools import combinations

import pytest

from tilesight.base.messages.text import Text
from tilesight.scoring.sheet import ScoreSheet
from tilesight.scoring.sheet.transfers import transfers

from .test_sheet import DRAW, NAMES, STRAIGHT, entry, played, refusal, win

HOSTED = {"extends": "hong-kong", "table": {"host_fee": 10, "host_total": 25}}


def seated(sheet):
    return "".join(sheet.names[player][0] for player in sheet.game.seated)


def test_totals_follow_the_players_as_they_move_and_sit_out():
    sheet = ScoreSheet.start("hong-kong", NAMES, waiting=["Eve"]).add(win(winner=1, discarder=2, total=3))
    assert (seated(sheet), sheet.places) == ("BCDA", (2, 1, 4, 2, None))
    sheet = sheet.add(entry("seats", south=4, west=0))
    assert (seated(sheet), sheet.game.seats[2]) == ("BEAD", "")
    sheet = sheet.add(win(winner=4, self_drawn=True, total=3))
    assert (sheet.totals, seated(sheet)) == ((-8, 8, -16, -8, 24), "EADB")


def test_whoever_sits_out_is_not_offered_and_cannot_be_named():
    sheet = played("hong-kong").join("Eve")
    for question in sheet.settle(win(winner=1)).questions:
        assert "Eve" not in [str(option.label) for option in question.options]
    for named in ({"winner": 4, "discarder": 0}, {"winner": 0, "discarder": 4}):
        assert refusal(sheet.add, win(total=3, **named))[0] == "impossible_entry"
    assert sheet.add(entry("adjustment", amount_4=5)).totals[4] == 5


def test_seats_cannot_change_while_something_is_remembered_of_the_hand():
    assert refusal(played("riichi", entry("riichi", player=0)).add, entry("seats", east=1))[1] == ("kind",)


def test_chinese_official_players_move_after_each_round():
    sheet, rounds = played({"extends": "mcr", "table": {"official_moves": True}}), []
    while not sheet.game.finished:
        rounds.append(seated(sheet))
        for _ in range(4):
            sheet = sheet.add(DRAW)
    assert rounds == ["ABCD", "BADC", "CDBA", "DCAB"]


@pytest.mark.parametrize("why", ["four_winds", "four_kongs", "three_winners"])
def test_after_the_classic_games_other_draws_the_deal_passes(why):
    assert [played("classic", each).game.dealer for each in (DRAW, entry("draw", abortive=why))] == [0, 1]


def test_a_barred_player_cannot_win_that_hand_but_still_pays():
    sheet = played("classic", entry("barred", player=2))
    assert refusal(sheet.add, win(winner=2, self_drawn=True, total=3))[0] == "impossible_entry"
    sheet = sheet.add(win(winner=1, self_drawn=True, total=3))
    assert (sheet.totals, sheet.game.barred) == ((-3, 9, -3, -3), ())


def test_the_host_is_paid_for_self_draws_until_the_agreed_total():
    drawn = win(winner=1, self_drawn=True, total=3)
    by_one = win(winner=1, self_drawn=True, liable=2, total=3)
    sheet = played(HOSTED, drawn, win(winner=1, discarder=0, total=3), by_one, drawn, drawn)
    assert [-sum(row.amounts) for row in sheet.rows] == [10, 0, 10, 5, 0]
    assert [str(note) for note in sheet.outcome.notes] == ["The host's money: 25"]
    assert sum(each.amount for each in sheet.outcome.transfers if each.payee is None) == 25


def test_a_game_can_be_finished_early_and_played_on():
    sheet = played("mcr", DRAW, entry("finish"))
    assert (sheet.game.ending, refusal(sheet.add, DRAW)[0]) == ("early", "game_over")
    assert sheet.add(entry("play_on")).game == played("mcr", DRAW).game


def test_after_its_last_round_a_game_goes_on_for_as_many_again():
    rules = {"extends": "mcr", "table": {"rounds": 1}}
    first = [*[DRAW] * 3, win(winner=1, discarder=0, total=8), entry("play_on"), entry("seats", east=2)]
    assert [played(rules, *first, *[DRAW] * n).game.finished for n in (3, 4)] == [False, True]
    assert played(rules, *first).totals == (-16, 32, -8, -8)


def test_corrected_stakes_show_their_changes_and_can_be_undone():
    sheet = played("hong-kong", win(winner=1, discarder=0, total=3), DRAW)
    dearer = sheet.with_rules({"extends": "hong-kong", "stakes": {"unit": 2}})
    assert [(at, old.amounts[1], new.amounts[1]) for at, old, new in dearer.changes] == [(0, 16, 32)]
    undone = ScoreSheet.from_json(dearer.to_json()).undo()
    assert (undone.totals, undone.rules) == (sheet.totals, sheet.rules)


def test_a_step_that_changes_nothing_is_not_one_to_undo():
    sheet = played("riichi")
    assert sheet.rename(NAMES) == sheet.with_rules({"extends": "riichi", "minimum": 1}) == sheet
    assert sheet.with_rules({"extends": "riichi", "patterns": {"tanyao": 2}}).undo().rules == sheet.rules


def test_sichuan_offers_no_further_winner_after_the_third():
    sheet = played("sichuan", *(win(winner=n, discarder=3, total=0) for n in range(3)))
    assert "same_discard" not in [question.field for question in sheet.settle(win()).questions]


def test_two_players_of_one_name_are_told_apart():
    sheet = ScoreSheet.start("mcr", ["Ann", "ann", "Ann (1)", ""])
    assert list(map(str, sheet.shown_names)) == ["Ann (2)", "ann (3)", "Ann (1)", "Player 4"]


def test_the_results_count_wins_and_name_the_best_hand():
    hands = [win(winner=0, self_drawn=True, total=8), DRAW, win(STRAIGHT, winner=1, discarder=3)]
    outcome = played("mcr", *hands).outcome
    counts = [(str(it.name), it.place, it.wins, it.self_draws, it.deal_ins) for it in outcome.players]
    assert counts == [("Ann", 1, 1, 1, 0), ("Bo", 2, 1, 0, 0), ("Cy", 3, 0, 0, 0), ("Di", 4, 0, 0, 1)]
    assert (outcome.best_hand.at, outcome.best_hand.total) == (2, 19)
    assert outcome.chart.totals[0] == [0, 48, 48, 40]


def most_groups(balances):
    """By brute force: into how many groups they split that each add up to zero."""
    if not balances:
        return 0
    first, *rest = balances
    return 1 + max(
        most_groups([each for place, each in enumerate(rest) if place not in group])
        for size in range(len(rest) + 1)
        for group in combinations(range(len(rest)), size)
        if first + sum(rest[place] for place in group) == 0
    )


def test_the_transfers_settle_up_and_are_the_fewest():
    rng = random.Random(1)
    for _ in range(100):
        results = [rng.randint(-6, 6) for _ in range(rng.randint(2, 7))]
        results.append(-sum(results))
        paid, left = transfers([Text.plain("")] * len(results), results, 0), list(results)
        for payer, payee, amount, _ in paid:
            left[payer] += amount
            left[payee] -= amount
        assert (any(left), len(paid)) == (False, len(results) - most_groups(results))
