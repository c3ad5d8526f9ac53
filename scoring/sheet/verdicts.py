"""What a call is paid: by its tiles, by its total alone, or as a false win."""

from functools import lru_cache
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.answers import hand_answers
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.game.events import Event
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLines
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet import format_2
from tilesight.scoring.sheet.by_total import ask_total
from tilesight.scoring.sheet.calls import OTHER_PLAYERS, Call
from tilesight.scoring.situation import FIELDS_BY_NAME, Situation

_FAULTS = {"too_little": None, "wrong_tile": 0, "not_ready": 1, "far_from_ready": 2}
"""How far from ready each kind of false win was."""
_REMEMBERED_HANDS = 2048


class Verdict(NamedTuple):
    kind: str | None
    """`win` or `false_win`; None for tiles that are neither, such as a ready hand."""
    lines: PaymentLines | None
    """None while the payments cannot be worked out."""
    total: int | None = None
    answered: AnsweredHand | None = None


def judge_call(call: Call, event: Event, *, one_by_one: bool = False) -> Verdict:
    """What the call is, and is paid. With no tiles, this asks what is needed in their place.

    `event` has every win on the tile. While the answers come `one_by_one`, one left out is not yet a no.
    """
    try:
        return _judged(call, call.situation(event), one_by_one)
    except TilesightError as error:
        # The scorer blames fields that the player did not give, but that follow from those that were.
        causes = {"discarder": "same_discard", "seat_wind": "winner", **call.form.rules.rotation.follows_from}
        fields = [*error.fields, *(causes[field] for field in error.fields if field in causes)]
        raise TilesightError(error.code, error.message, dict.fromkeys(fields)) from None


def _judged(call: Call, said: dict[str, object], one_by_one: bool) -> Verdict:
    rules, hand = call.form.rules, call.entry.hand
    if not hand:
        situation = Situation.from_json(said)
        if not call.may_win:
            return _penalty(call, situation)
        total, lines = ask_total(call, situation)
        return Verdict("win", lines, total)
    fixed = tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in said.items())
    about_tiles = hand_answers(call.form.answers)
    if call.form.lenient:
        hand, about_tiles = format_2.hand_of(hand, rules, Situation.from_json(said), about_tiles), {}
    answered = _answered(hand, rules, fixed, tuple(about_tiles.items()), one_by_one)
    report = answered.report
    if report.wins and call.may_win:
        return Verdict(
            "win", None if report.payments is None else report.payment_lines, report.total, answered
        )
    if any("penalty" in problem.details for problem in report.problems):
        return Verdict("false_win", report.penalty.lines if report.penalty else (), None, answered)
    if report.wins:
        return _fined(rules, answered.situation, None)._replace(answered=answered)
    if not call.may_win:
        return _penalty(call, answered.situation)._replace(answered=answered)
    short = format_2.short_of_ready(hand, rules, answered.situation) if call.form.lenient else None
    if short is not None:
        return _fined(rules, answered.situation, short)._replace(answered=answered)
    return Verdict(None, None, None, answered)


@lru_cache(_REMEMBERED_HANDS)
def _answered(
    hand: Hand,
    rules: RuleSet,
    said: tuple[tuple[str, object], ...],
    about_tiles: tuple[tuple[str, str], ...],
    one_by_one: bool,
) -> AnsweredHand:
    """A hand is judged again for each answer and each step, and mostly comes out as it did before."""
    return AnsweredHand(hand, rules, dict(said), dict(about_tiles), one_by_one)


def _penalty(call: Call, situation: Situation) -> Verdict:
    form, rules = call.form, call.form.rules
    for name in OTHER_PLAYERS:
        form.questions.pop(name, None)
    penalties = [rules.penalty(situation, short) for short in _FAULTS.values()]
    fault: str | None = next(iter(_FAULTS))
    if len({penalty and penalty.description for penalty in penalties}) > 1:
        labels = {fault: message(f"sheet.fault.{fault}") for fault in _FAULTS}
        fault = form.choice("fault", message("questions.fault"), labels)
    if "declared_total" in rules.fields:
        declared = FIELDS_BY_NAME["declared_total"]
        form.whole(declared.name, declared.question, 0, declared.highest, needed=False)
    return Verdict("false_win", None) if fault is None else _fined(rules, situation, _FAULTS[fault])


def _fined(rules: RuleSet, situation: Situation, short_of_ready: int | None) -> Verdict:
    penalty = rules.penalty(situation, short_of_ready)
    return Verdict("false_win", penalty.lines if penalty else ())
