"""An entry that is still being answered: its questions, and the row that it would make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.evaluate import HandSpec
from tilesight.scoring.engine.questions.about_situation import questions_about_situation
from tilesight.scoring.engine.questions.about_tiles import questions_about_tiles
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.questions.labelled import LabelledQuestion
from tilesight.scoring.engine.questions.settling import (
    Settlement,
    answers_that_hold,
    read_answers,
    settle_hand,
)
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.sheet import table_entries
from tilesight.scoring.sheet.calls import FROM_THE_GAME, OTHER_PLAYERS, event_of, judge_call, read_call
from tilesight.scoring.sheet.entries import ENTRY_FIELDS, Entry
from tilesight.scoring.sheet.form import Form, impossible_entry
from tilesight.scoring.sheet.replay import Position, entry_kinds, play
from tilesight.scoring.sheet.rows import Row, RowProblem, Setting


@dataclass(frozen=True, kw_only=True)
class Draft(Settlement):
    row: Row | None = None
    """What it would add to the sheet, once it can be recorded."""
    problem: RowProblem | None = None
    """Why it cannot be recorded, though no question is open."""

    @property
    def settled(self) -> bool:
        return super().settled and not self.problem

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The reply of `POST /v1/settle`."""
        return {
            **super().to_json(language),
            "row": self.row and self.row.to_json(language),
            "problem": self.problem and self.problem.to_json(language),
        }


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
    return Draft(**vars(settle_hand(hand, rules, read_answers(answers, ENTRY_FIELDS), latest)))


def settle_entry(setting: Setting, position: Position, entry: Entry, latest: Sequence[str]) -> Draft:
    """The same for an entry at this position in a game, where answers name players."""
    if entry.kind not in entry_kinds(setting.rules):
        raise impossible_entry(message("sheet.not_in_these_rules"), "kind")

    def answering(answers: Mapping[str, str]) -> Entry:
        return replace(entry, answers=tuple(answers.items()), recorded=None)

    def attempt(answers: Mapping[str, str]) -> tuple[Form, AnsweredHand | None]:
        if entry.kind in table_entries.BY_KIND:
            form = Form(setting.names, answers)
            # That the game is over is no fault of any answer.
            table_entries.BY_KIND[entry.kind](setting, replace(position.game, finished=False), form)
            return form, None
        call = read_call(setting, position.game, position.last_wins, answering(answers))
        return call.form, judge_call(setting.rules, call, event_of((*call.earlier, call))).answered

    (form, answered), kept, dropped = answers_that_hold(dict(entry.answers), latest, attempt)
    asked = tuple(_with_tiles(setting, form, answered) if answered else form.questions.values())
    draft = Draft(
        report=answered.report if answered else None,
        questions=asked,
        answers=tuple(kept.items()),
        dropped=dropped,
    )
    if any(question.open for question in asked):
        return draft
    try:
        row = play(setting, position, answering(kept)).rows[-1]
    except TilesightError as error:
        return replace(draft, problem=RowProblem.of(error))
    return replace(draft, problem=row.problem) if row.problem else replace(draft, row=row)


def _with_tiles(setting: Setting, form: Form, answered: AnsweredHand) -> Iterator[LabelledQuestion]:
    """The tiles' questions, then the sheet's own, then the situation's with players in place of seats."""
    yield from questions_about_tiles(answered)
    yield from (question for field, question in form.questions.items() if field not in OTHER_PLAYERS)
    # Who declared riichi has been asked already.
    is_staked = "riichi" in setting.rules.rotation.event_fields and "ready_declared" not in form.answers
    skipped = (*FROM_THE_GAME, *["ready_declared"] * is_staked)
    for question in questions_about_situation(answered, kept=form.answers, skipped=skipped):
        if question.field in OTHER_PLAYERS:
            yield replace(form.questions[question.field], open=question.open)
        else:
            yield question
