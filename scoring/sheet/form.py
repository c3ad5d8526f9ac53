"""Reading an entry's answers by asking its questions, so that the two cannot differ."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import Fields, keyword, narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.engine.questions.labelled import (
    NOTHING,
    Choice,
    LabelledQuestion,
    as_text,
    flag_choices,
)
from tilesight.scoring.engine.questions.settling import MAX_ANSWER_LENGTH

Unable = Mapping[int, Text]
"""Players who cannot be the answer, each with a reason that has a place for the `{name}`."""

_FIELDS = Fields("impossible_entry")


def impossible_entry(reason: Text, *fields: str) -> TilesightError:
    return TilesightError("impossible_entry", reason, fields)


class Form:
    """Each method asks one question and gives its answer, or None while there is none."""

    def __init__(self, names: Sequence[Text], answers: Mapping[str, str]) -> None:
        self.names, self.answers = names, answers
        self.questions: dict[str, LabelledQuestion] = {}

    @property
    def open_fields(self) -> list[str]:
        return [field for field, question in self.questions.items() if question.open]

    def player(self, field: str, text: Text, unable: Unable, *, needed: bool = True) -> int | None:
        player = self._read_player(field, self.answers[field], unable) if field in self.answers else None
        self._ask(LabelledQuestion(field, "player", text, self._players(unable)), player, needed)
        return player

    def players(
        self, field: str, text: Text, unable: Unable, known: tuple[int, ...] | None = None
    ) -> tuple[int, ...] | None:
        """If some are `known` already, it needs no answer, and one can only add to them."""
        picked = known
        if field in self.answers:
            words = narrow(self.answers[field]).replace(",", " ").split()
            named = {self._read_player(field, word, unable) for word in words if keyword(word) != NOTHING}
            picked = tuple(sorted(named.union(known or ())))
        answer = None if picked is None else as_text(picked)
        question = LabelledQuestion(field, "players", text, self._players(unable))
        self._ask(replace(question, lowest=0, highest=len(self.names) - len(unable)), answer, needed=True)
        return picked

    def choice(
        self, field: str, text: Text, labels: Mapping[str, Text], *, needed: bool = True
    ) -> str | None:
        picked = _FIELDS.choice(field, self.answers[field], labels) if field in self.answers else None
        options = tuple(Choice(value, label) for value, label in labels.items())
        self._ask(LabelledQuestion(field, "choice", text, options), picked, needed)
        return picked

    def flag(self, field: str, text: Text, *, needed: bool = False) -> bool | None:
        said = _FIELDS.flag(field, self.answers[field]) if field in self.answers else None
        answer = None if said is None else str(said).lower()
        self._ask(LabelledQuestion(field, "flag", text, flag_choices()), answer, needed)
        return said

    def whole(self, field: str, text: Text, lowest: int, highest: int, *, needed: bool = True) -> int | None:
        number = self.number(field, text, lowest, highest, needed=needed, whole=True)
        return None if number is None else int(number)

    def number(
        self, field: str, text: Text, lowest: int, highest: int, *, needed: bool, whole: bool = False
    ) -> float | None:
        read = _FIELDS.whole if whole else _FIELDS.number
        try:
            number = read(field, self.answers[field], lowest, highest) if field in self.answers else None
        except TilesightError:
            reason = message("sheet.whole_number" if whole else "sheet.number")
            raise impossible_entry(reason.format(lowest=lowest, highest=highest), field) from None
        question = LabelledQuestion(field, "number", text, lowest=lowest, highest=highest, whole=whole)
        self._ask(question, number, needed)
        return number

    def words(self, field: str, text: Text) -> str | None:
        question = LabelledQuestion(field, "text", text, lowest=0, highest=MAX_ANSWER_LENGTH)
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
        return tuple(
            Choice(str(player), name, player not in unable) for player, name in enumerate(self.names)
        )

    def _read_player(self, field: str, answer: str, unable: Unable) -> int:
        try:
            player = _FIELDS.whole(field, answer, 0, len(self.names) - 1)
        except TilesightError:
            raise impossible_entry(message("sheet.no_such_player"), field) from None
        if player in unable:
            raise impossible_entry(unable[player].format(name=self.names[player]), field)
        return player
