"""One step towards a settled score: the answers that hold, the score that they give, and what to ask next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import entries, refusal, schema, write
from tilesight.scoring.engine.answers import HAND_FIELDS, hand_answers
from tilesight.scoring.engine.evaluate import HandSpec, read_arguments
from tilesight.scoring.engine.questions.about_situation import questions_about_situation
from tilesight.scoring.engine.questions.about_tiles import questions_about_tiles
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.report import Report
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.situation import FIELDS_BY_NAME
from tilesight.scoring.situation.questions import LabelledQuestion, as_text, passes

MAX_ANSWER_LENGTH = 200
HAND_ANSWERS = (*HAND_FIELDS, *FIELDS_BY_NAME)
"""Every field that a hand may be asked, the ordinary ones first."""

_T = TypeVar("_T")


@schema()
class Dropped(NamedTuple):
    """An answer that cannot hold, and why."""

    field: str
    value: str
    message: Text


@dataclass(frozen=True, kw_only=True)
class Settlement:
    report: Report | None
    questions: tuple[LabelledQuestion, ...]
    answers: tuple[tuple[str, str], ...]
    """Those that hold, each after its field."""
    dropped: tuple[Dropped, ...]

    @property
    def settled(self) -> bool:
        is_doubted = bool(self.report and self.report.review)
        return not is_doubted and not any(question.open for question in self.questions)

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The reply of `POST /v1/settle`."""
        return {
            "score": self.report and self.report.to_json(language),
            "questions": [question.to_json(language) for question in self.questions],
            "answers": dict(self.answers),
            "dropped": write(self.dropped, language),
            "settled": self.settled,
        }


def settle_hand(
    hand: HandSpec, rules: RulesSpec | None, answers: Mapping[str, str], latest: Sequence[str]
) -> Settlement:
    """Scores a hand with those of the answers that can hold together, and lists its questions."""
    given, rule_set, _ = read_arguments(hand, rules, None)

    def scored(kept: Mapping[str, str]) -> tuple[AnsweredHand, Report]:
        if strays := [field for field in kept if field not in HAND_ANSWERS]:
            raise not_asked(strays[0])
        said = {field: value for field, value in kept.items() if field in FIELDS_BY_NAME}
        answered = AnsweredHand(given, rule_set, said, hand_answers(kept), one_by_one=True)
        return answered, answered.report

    (answered, report), kept, dropped = answers_that_hold(answers, latest, scored)
    asked = (*questions_about_tiles(answered), *questions_about_situation(answered, kept=kept))
    return Settlement(report=report, questions=asked, answers=tuple(kept.items()), dropped=dropped)


def read_answers(answers: object, known: Sequence[str]) -> dict[str, str]:
    """The answers as text, in the order of `known`. A null or blank one is absent."""
    given = entries({} if answers is None else answers, known, "bad_request", "answers")
    read = {}
    for field in known:
        if (value := given.get(field)) is None:
            continue
        items = value if isinstance(value, list | tuple) else [value]
        is_plain = not any(isinstance(item, list | tuple | Mapping | None) for item in items)
        if not is_plain or len(text := as_text(value).strip()) > MAX_ANSWER_LENGTH:
            raise refusal(
                "bad_request", field, message("answer.short_text").format(n=MAX_ANSWER_LENGTH), value
            )
        if text:
            read[field] = text
    return read


def answers_that_hold(
    answers: Mapping[str, str], latest: Sequence[str], attempt: Callable[[Mapping[str, str]], _T]
) -> tuple[_T, dict[str, str], tuple[Dropped, ...]]:
    """What `attempt` gives for as many answers as it accepts; those answers; and the rest.

    Of two that clash, the earlier in `answers` stays, unless the other is among the `latest`, where the last
    of all has most weight.
    """
    ranked = [field for field in dict.fromkeys((*reversed(latest), *answers)) if field in answers]
    reasons: dict[str, Text] = {}
    wrong_alone: set[str] = set()

    def kept(*, plus: str = "", less: str = "") -> dict[str, str]:
        left_out = {*reasons, less} - {plus}
        return {field: value for field, value in answers.items() if field not in left_out}

    while True:
        try:
            result = attempt(kept())
            break
        except TilesightError as error:
            if not (standing := [field for field in ranked if field not in reasons]):
                raise
            at_fault = [field for field in standing if field in error.fields]
            weakest = (at_fault or standing)[-1]
            # What clashes with the tiles may really clash with an older answer about them.
            older = [field for field in standing[standing.index(weakest) + 1 :] if field in HAND_FIELDS]
            gone = next((f for f in reversed(older) if passes(partial(attempt, kept(less=f)))), weakest)
            reasons[gone] = error.message
            if error.fields == (gone,):
                wrong_alone.add(gone)
    # An answer may have gone because of one that went later.
    doubtful = [field for field in ranked if field in reasons]
    while doubtful:
        field = doubtful.pop(0)
        try:
            result = attempt(kept(plus=field))
        except TilesightError as error:
            if field not in wrong_alone:
                reasons[field] = error.message
        else:
            del reasons[field]
            doubtful = [field for field in ranked if field in reasons]
    return result, kept(), tuple(Dropped(field, answers[field], reason) for field, reason in reasons.items())


def not_asked(field: str) -> TilesightError:
    return TilesightError("impossible_entry", message("answer.not_asked"), [field])
