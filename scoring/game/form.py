"""Reading an entry's answers by asking its questions, so that the two cannot differ."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import read
from tilesight.scoring.game.state import Game
from tilesight.scoring.payments import Penalty
from tilesight.scoring.situation import Situation
from tilesight.scoring.situation.questions import (
    NOTHING,
    Choice,
    LabelledQuestion,
    as_text,
    flag_choices,
)

Unable = Mapping[int, Text]
"""Players who cannot be the answer, each with a reason that has a place for the `{name}`."""

_MAX_NOTE_LENGTH = 200
_SITS_OUT = message("sheet.sits_out")


class Rules(Protocol):
    """What a rotation reads of the rule set that holds it."""

    @property
    def unit(self) -> str: ...

    @property
    def minimum(self) -> int: ...

    @property
    def limit(self) -> int | None: ...

    def unit_name(self, amount: float) -> Text: ...

    def penalty(self, situation: Situation) -> Penalty | None: ...


class Form:
    """Each method asks one question and returns its answer, or None while there is none."""

    def __init__(self, setting: tuple[Rules, tuple[Text, ...], bool], answers: Mapping[str, str]) -> None:
        self.rules, self.names, self.lenient = setting
        self.answers = answers
        self.questions: dict[str, LabelledQuestion] = {}

    @property
    def open_fields(self) -> list[str]:
        return [field for field, question in self.questions.items() if question.open]

    @staticmethod
    def refusal(reason: Text, *fields: str) -> TilesightError:
        return TilesightError("impossible_entry", reason, fields)

    @staticmethod
    def not_playing(game: Game) -> dict[int, Text]:
        """Those who sit out, and those who are out of this hand."""
        waiting = set(range(len(game.totals))).difference(game.order)
        sitting_out = dict.fromkeys(waiting, _SITS_OUT)
        return sitting_out | dict.fromkeys(game.out, message("sheet.is_out"))

    def says(self, field: str) -> bool:
        """Whether the field has an answer that is more than "none" or "no"."""
        return keyword(self.answers.get(field, NOTHING)) not in (NOTHING, "false", "no", "off")

    def forbid(self, field: str, reason: Text) -> None:
        """Refuses an answer to a question that cannot be asked here, since passing over it would mislead."""
        if self.says(field):
            raise self.refusal(reason, field)

    def put_last(self, field: str) -> None:
        if question := self.questions.pop(field, None):
            self.questions[field] = question

    def allow_only(self, field: str, *values: str) -> None:
        question = self.questions[field]
        options = tuple(option._replace(possible=option.value in values) for option in question.options)
        self.questions[field] = replace(question, options=options, choices=values)

    def player(self, field: str, text: Text, unable: Unable, *, needed: bool = True) -> int | None:
        player = self._read_player(field, self.answers[field], unable) if field in self.answers else None
        self._ask(LabelledQuestion(field, "player", text, self._players(unable)), player, needed)
        return player

    def players(
        self, field: str, text: Text, unable: Unable, known: Collection[int] = (), *, needed: bool = True
    ) -> tuple[int, ...] | None:
        """An answer can only add to those who are `known` already."""
        picked = None if needed else tuple(sorted(known))
        if field in self.answers:
            words = narrow(self.answers[field]).replace(",", " ").split()
            named = {self._read_player(field, word, unable) for word in words if keyword(word) != NOTHING}
            picked = tuple(sorted(named.union(known)))
        question = LabelledQuestion(field, "players", text, self._players(unable))
        question = replace(question, lowest=0, highest=len(self.names) - len(unable))
        self._ask(question, None if picked is None else as_text(picked), needed)
        return picked

    def choice(
        self, field: str, text: Text, labels: Mapping[str, Text], *, needed: bool = True
    ) -> str | None:
        picked = keyword(self.answers[field]) if field in self.answers else None
        if picked is not None and picked not in labels:
            raise self.refusal(
                message("sheet.not_a_choice").format(question=text, choices=", ".join(labels)), field
            )
        options = tuple(Choice(value, label) for value, label in labels.items())
        self._ask(LabelledQuestion(field, "choice", text, options), picked, needed)
        return picked

    def flag(self, field: str, text: Text, *, needed: bool = False, known: bool = False) -> bool | None:
        said = read(bool, self.answers[field], "impossible_entry", field) if field in self.answers else None
        said = known or said
        answer = None if said is None else as_text(said)
        self._ask(LabelledQuestion(field, "flag", text, flag_choices()), answer, needed)
        return said

    def whole(self, field: str, text: Text, lowest: int, highest: int, *, needed: bool = True) -> int | None:
        number = self.number(field, text, lowest, highest, needed=needed, whole=True)
        return None if number is None else int(number)

    def number(
        self, field: str, text: Text, lowest: int, highest: int, *, needed: bool, whole: bool = False
    ) -> float | None:
        number = None
        if field in self.answers:
            number = _number_from(self.answers[field], int if whole else float, lowest, highest)
            if number is None:
                reason = message("sheet.whole_number" if whole else "sheet.number")
                raise self.refusal(reason.format(question=text, lowest=lowest, highest=highest), field)
        question = LabelledQuestion(field, "number", text, lowest=lowest, highest=highest, whole=whole)
        self._ask(question, number, needed)
        return number

    def words(self, field: str, text: Text) -> str | None:
        question = LabelledQuestion(field, "text", text, lowest=0, highest=_MAX_NOTE_LENGTH)
        self._ask(question, self.answers.get(field), needed=False)
        return self.answers.get(field)

    def _ask(self, question: LabelledQuestion, answer: object, needed: bool) -> None:
        self.questions[question.field] = replace(
            question,
            choices=tuple(option.value for option in question.options if option.possible),
            answer=None if answer is None else str(answer),
            open=needed and answer is None,
        )

    def _players(self, unable: Unable) -> tuple[Choice, ...]:
        """Whoever cannot be named because they sit out is not even listed."""
        return tuple(
            Choice(str(player), name, player not in unable)
            for player, name in enumerate(self.names)
            if unable.get(player) != _SITS_OUT
        )

    def _read_player(self, field: str, answer: str, unable: Unable) -> int:
        if (number := _number_from(answer, int, 0, len(self.names) - 1)) is None:
            raise self.refusal(message("sheet.no_such_player"), field)
        if (player := int(number)) in unable:
            raise self.refusal(unable[player].format(name=self.names[player]), field)
        return player


def _number_from(answer: str, kind: type[float], lowest: int, highest: int) -> float | None:
    try:
        number = read(kind, answer)
    except TilesightError:
        return None
    return number if lowest <= number <= highest else None
