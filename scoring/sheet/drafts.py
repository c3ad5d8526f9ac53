"""An entry that is still being answered: its questions, and the row that it would make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, schema, write
from tilesight.scoring.engine.evaluate import HandSpec
from tilesight.scoring.engine.questions.about_situation import questions_about_situation
from tilesight.scoring.engine.questions.about_tiles import questions_about_tiles
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.questions.settling import (
    Dropped,
    Settlement,
    answers_that_hold,
    read_answers,
    settle_hand,
)
from tilesight.scoring.engine.report import Report
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.sheet.by_total import OfferedTotal, offered_totals
from tilesight.scoring.sheet.calls import FROM_THE_GAME, OTHER_PLAYERS, Call, read_call
from tilesight.scoring.sheet.entries import CALLS, ENTRY_FIELDS, Entry
from tilesight.scoring.sheet.paid import RowProblem
from tilesight.scoring.sheet.pays import who_pays
from tilesight.scoring.sheet.replay import Position, Replay
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.setting import SheetForm
from tilesight.scoring.sheet.verdicts import Verdict, judge_call
from tilesight.scoring.situation import seat_name
from tilesight.scoring.situation.questions import LabelledQuestion


@schema("Draft")
class DraftJson(NamedTuple):
    score: Report | None
    """Null for an entry with no tiles."""
    questions: Sequence[LabelledQuestion]
    answers: dict[str, str]
    """Those that hold. Keep these."""
    dropped: Sequence[Dropped]
    """Those that cannot hold, each with its reason."""
    settled: bool
    """No question is open, and a sheet would take the entry."""
    pays: Text | None
    """Who pays whom, such as "Kit pays Dad 96". Null while that is unknown, or if nobody pays."""
    totals: Sequence[OfferedTotal]
    """For a win with no tiles, the totals to offer."""
    row: Row | None
    """What a settled entry would add to the sheet."""
    problem: RowProblem | None
    """Why the sheet would refuse it, with nothing open."""


@dataclass(frozen=True, kw_only=True)
class Draft(Settlement):
    pays: Text | None = None
    totals: tuple[OfferedTotal, ...] = ()
    row: Row | None = None
    """What it would add to the sheet, once it can be recorded."""
    problem: RowProblem | None = None
    """Why it cannot be recorded, though no question is open."""

    @property
    def settled(self) -> bool:
        return bool(self.row) or (super().settled and not self.problem)

    def json_form(self) -> DraftJson:
        return DraftJson(
            self.report,
            self.questions,
            dict(self.answers),
            self.dropped,
            self.settled,
            self.pays,
            self.totals,
            self.row,
            self.problem,
        )

    def to_json(self, language: str = "en") -> Json:
        """The reply of `POST /v1/settle`."""
        data: Json = write(self, language)
        return data


def settle(
    hand: HandSpec,
    rules: RulesSpec | None = None,
    answers: Mapping[str, object] | None = None,
    latest: Sequence[str] = (),
) -> Draft:
    """Scores a hand with those of the answers that can hold together, and lists what to ask about it.

    `answers` holds the situation's fields beside `claimed`, `winning_tile` and the like. `latest` names the
    fields that were answered last, oldest first: in a clash, the newer answer stays.
    """
    settlement = settle_hand(hand, rules, read_answers(answers, ENTRY_FIELDS), latest)
    report = settlement.report
    lines = report and (report.penalty.lines if report.penalty else report.payment_lines)
    return Draft(**vars(settlement), pays=who_pays(lines or (), seat_name))


def settle_entry(replay: Replay, position: Position, entry: Entry, latest: Sequence[str]) -> Draft:
    """The same for an entry at this position in a game, where answers name players."""
    refusal = replay.rotation.refusal(entry.kind, position.game)
    if refusal and entry.kind not in replay.rotation.entry_kinds:
        raise refusal
    draft = (_call_draft if entry.kind in CALLS else _table_draft)(replay, position, entry, latest)
    if any(question.open for question in draft.questions):
        return draft
    try:
        after = replay.play(position, replace(entry, answers=draft.answers, recorded=None))
    except TilesightError as error:
        return replace(draft, problem=RowProblem.of(error))
    if problem := after.paid[-1].problem:
        return replace(draft, problem=problem)
    before = position.last_wins[0].game if after.paid[-1].same_discard else position.game
    row = Row(replay.setting, entry, after.paid[-1], before, after.game)
    return replace(draft, row=row, pays=row.pays)


def _table_draft(replay: Replay, position: Position, entry: Entry, latest: Sequence[str]) -> Draft:
    def attempt(answers: Mapping[str, str]) -> SheetForm:
        form = SheetForm(replay.setting, answers)
        replay.rotation.enter(entry.kind, form, position.game)
        return form

    form, kept, dropped = answers_that_hold(dict(entry.answers), latest, attempt)
    return Draft(
        report=None, questions=tuple(form.questions.values()), answers=tuple(kept.items()), dropped=dropped
    )


def _call_draft(replay: Replay, position: Position, entry: Entry, latest: Sequence[str]) -> Draft:
    def attempt(answers: Mapping[str, str]) -> tuple[Call, Verdict]:
        answering = replace(entry, answers=tuple(answers.items()))
        call = read_call(replay.setting, position.game, position.last_wins, answering)
        return call, judge_call(call, call.event, one_by_one=True)

    (call, verdict), kept, dropped = answers_that_hold(dict(entry.answers), latest, attempt)
    answered = verdict.answered
    asked = _with_tiles(call.form, answered) if answered and call.may_win else call.form.questions.values()
    return Draft(
        report=answered.report if answered else None,
        questions=tuple(asked),
        answers=tuple(kept.items()),
        dropped=dropped,
        pays=who_pays(verdict.lines or (), call.name_at),
        totals=offered_totals(call) if call.may_win and not answered else (),
    )


def _with_tiles(form: SheetForm, answered: AnsweredHand) -> Iterator[LabelledQuestion]:
    """The tiles' questions, then the sheet's own, then the situation's with players in place of seats."""
    yield from questions_about_tiles(answered)
    own = [field for field in form.questions if field not in OTHER_PLAYERS]
    yield from map(form.questions.__getitem__, own)
    implied = [field for field in form.rules.rotation.follows_from if field not in form.answers]
    for question in questions_about_situation(
        answered, kept=form.answers, skipped=(*FROM_THE_GAME, *own, *implied)
    ):
        if question.field in OTHER_PLAYERS:
            yield replace(form.questions[question.field], open=question.open)
        else:
            yield question
