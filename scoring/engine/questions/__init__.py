"""What is still worth asking about a hand, and what its answers make of it."""

from typing import Any, NamedTuple

from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.engine.evaluate import HandSpec, read_arguments
from tilesight.scoring.engine.questions.about_situation import questions_about_situation
from tilesight.scoring.engine.questions.about_tiles import questions_about_tiles
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.report import Report
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.situation import SituationSpec
from tilesight.scoring.situation.questions import LabelledQuestion


class Question(NamedTuple):
    field: str
    """The field of the situation that answers it."""
    kind: str
    """`flag`, `seat`, `seats`, `number`, `choice` or `tiles`."""
    text: Text
    choices: tuple[str, ...] = ()

    def to_json(self, language: str = "en") -> dict[str, Any]:
        text = self.text.render(language)
        return {"field": self.field, "kind": self.kind, "text": text, "choices": list(self.choices)}


@schema()
class Questions(NamedTuple):
    questions: tuple[LabelledQuestion, ...]
    """Their answers go in `situation`."""
    hand_questions: tuple[LabelledQuestion, ...]
    """Their answers go beside `hand`. Ask them first."""


def questions_of(hand: AnsweredHand | Report) -> Questions:
    if isinstance(hand, Report):
        hand = AnsweredHand(hand.hand, hand.rules, hand.situation.to_json(), {})
    return Questions(tuple(questions_about_situation(hand)), tuple(questions_about_tiles(hand)))


def questions(
    hand: HandSpec, rules: RulesSpec | None = None, situation: SituationSpec | None = None
) -> tuple[Question, ...]:
    """The questions about the situation whose answers could change this hand's verdict, total or payments.

    Takes what `score` takes. A question stays listed once answered, and goes when other answers rule it out.
    `tilesight.scoring.sheet.settle` also asks about the tiles, and labels every choice.
    """
    read, rule_set, known = read_arguments(hand, rules, situation)
    asked = questions_about_situation(AnsweredHand(read, rule_set, known.to_json(), {}))
    return tuple(Question(each.field, each.kind, each.text, each.choices) for each in asked)
