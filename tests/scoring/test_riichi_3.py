"""Riichi for three players."""

import pytest

from tilesight.scoring import score

from .test_sheet import entry, played, refusal, win

SOUTH = {"seat_wind": "south", "round_wind": "east", "ready_declared": False}
DRAGON = "[777z] 999m 23p 55678s +4p"
NOBODY_READY = entry("draw", riichi="none", ready="none")


@pytest.mark.parametrize(
    ("indicator", "norths", "han"), [("1m", 0, 4), ("9m", 0, 1), ("1z", 2, 3), ("3z", 2, 5)]
)
def test_1m_points_to_9m_and_each_north_counts_again_for_west(indicator, norths, han):
    situation = SOUTH | {"discarder": "west", "dora_indicators": indicator, "norths": norths}
    assert score(DRAGON, "riichi-3", situation).total == han


def test_norths_are_no_yaku():
    assert not score(
        "[999m] 123p 23p 55678s +4p", "riichi-3", SOUTH | {"discarder": "west", "norths": 4}
    ).wins


@pytest.mark.parametrize(
    ("hand", "problem"),
    [("[777z] 234m 23p 55678s +4p", "foreign_tile"), ("[777z] [678s] 999m 23p 55s +4p", "wrong_meld")],
)
def test_there_is_no_2m_to_8m_and_no_claimed_chow(hand, problem):
    assert problem in [each.code for each in score(hand, "riichi-3", SOUTH).problems]


def test_the_absent_players_share_of_a_self_draw_is_lost_and_a_counter_is_200():
    sheet = played("riichi-3", NOBODY_READY)
    assert sheet.totals == (35000,) * 3
    assert sheet.add(win(winner=2, self_drawn=True, total=5, riichi="none")).rows[-1].amounts == (
        -2100,
        -4100,
        6200,
    )
    assert sheet.add(win(winner=2, discarder=0, total=5, riichi="none")).rows[-1].amounts == (-8200, 0, 8200)


@pytest.mark.parametrize(("ready", "amounts"), [([0], (2000, -1000, -1000)), ([0, 1], (1000, 1000, -2000))])
def test_those_not_ready_pay_2000_in_all(ready, amounts):
    assert played("riichi-3", entry("draw", riichi="none", ready=ready)).rows[0].amounts == amounts


def test_only_nine_terminals_and_four_kongs_abort_a_hand():
    sheet = played("riichi-3")
    asked = {question.field: question for question in sheet.settle(entry("draw")).questions}
    assert asked["abortive"].choices == ("none", "nine_terminals", "four_kongs")
    assert refusal(sheet.add, entry("draw", abortive="four_winds")) == ("impossible_entry", ("abortive",))


def test_a_round_has_three_hands_and_the_target_is_40000():
    sheet = played("riichi-3", *[NOBODY_READY] * 6)
    assert (sheet.game.finished, sheet.game.round_wind) == (False, "west")
    sheet = sheet.add(win(winner=1, discarder=2, total=5, riichi="none"))
    assert (sheet.game.finished, sheet.totals) == (True, (35000, 44200, 25800))
    assert (sheet.places, sheet.results) == ((2, 1, 3), (-5, 39.2, -34.2))
