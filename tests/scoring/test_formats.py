"""A stored game never changes by itself, and opening one takes a bounded time."""

import pytest

from tilesight.scoring.sheet import ScoreSheet, budget, read_backup

from .test_sheet import DRAW, NAMES, STRAIGHT, played, refusal, win


def of_format_2(rules, *entries):
    kind = {"kind": "tilesight-score-sheet", "format": 2}
    return kind | {"rules": rules, "names": NAMES, "entries": entries, "undo": [], "redo": []}


def test_a_hand_is_scored_afresh_only_when_it_or_something_before_it_changes():
    hand = win(STRAIGHT, winner=1, discarder=3)
    stored = played("mcr", DRAW, hand, DRAW).to_json()
    stored["entries"][1]["paid"]["amounts"] = [0, 7, 0, -7]  # as if an earlier release had paid this
    sheet = ScoreSheet.from_json(stored)
    for same in (sheet, sheet.add(DRAW), sheet.remove(2), sheet.rename(["Eve"]), sheet.remove(0).undo()):
        assert same.totals == (0, 7, 0, -7)
    for afresh in (
        sheet.remove(0),
        sheet.change(1, hand),
        sheet.with_rules({"extends": "mcr", "minimum": 6}),
    ):
        assert afresh.totals == (-8, 43, -8, -27)
    assert [change.at for change in sheet.remove(0).changes] == [0]


def test_a_game_keeps_its_options_whatever_the_defaults_become():
    stored = played("riichi").to_json()
    stored["in_force"]["options.round_up_to_mangan"] = True
    sheet = ScoreSheet.from_json(stored).add(win(winner=1, discarder=0, total=4, fu=30, riichi="none"))
    assert sheet.rows[0].amounts[1] == 8000


def test_an_old_riichi_game_goes_on_below_zero():
    bust = win(winner=0, discarder=1, total=13, riichi="none")
    sheet = ScoreSheet.from_json(of_format_2("riichi", bust, bust)).add(bust)
    assert (sheet.totals[1], sheet.game.finished) == (25000 - 3 * 48000 - 900, False)


@pytest.mark.parametrize(
    ("rules", "hand", "answers", "amounts"),
    [
        ("mcr", "123p 55777888899p", {"claimed": "none", "winning_tile": "9p"}, (10, -30, 10, 10)),
        ("mcr", "[123m] 1113m4444p123s +1m", {"claimed": "(1111m) [123m]"}, (10, -30, 10, 10)),
        ("classic", "123m 456p 789s 111z 5p +2z", {}, (1, -3, 1, 1)),
        ("riichi", "123m 456p 789s 111z 5r +2z", {"riichi": "none"}, (4000, -8000, 2000, 2000)),
    ],
)
def test_an_old_false_win_is_fined_as_it_was(rules, hand, answers, amounts):
    (row,) = ScoreSheet.from_json(of_format_2(rules, win(hand, winner=1, discarder=0, **answers))).rows
    assert (row.kind, row.amounts, row.problem) == ("false_win", amounts, None)


def test_scoring_afresh_is_bounded_by_the_work_that_the_hands_take(monkeypatch):
    hand = {"concealed": "2334455667m 1111j", "claims_known": False}
    cheap = of_format_2("classic", *(win(winner=n, self_drawn=True, total=8) for n in range(4)))
    costly = of_format_2("classic", *(win(hand, winner=n, self_drawn=True) for n in range(4)))
    monkeypatch.setattr(budget, "MAX_SHEET_WORK", 4 * budget.CHECKS_TO_AN_ENTRY)
    assert len(ScoreSheet.from_json(cheap).rows) == 4
    assert refusal(ScoreSheet.from_json, costly)[0] == "too_large"
    both = {"kind": "tilesight-backup", "format": 1, "games": [cheap, cheap]}
    assert refusal(read_backup, both)[0] == "too_large"
