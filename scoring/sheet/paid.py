"""What an entry came to when it was played. The sheet stores this, so that opening it scores nothing."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import catalogue, message
from tilesight.base.messages.text import LANGUAGES, Text
from tilesight.base.schema import (
    SPARSE,
    AtMost,
    Json,
    OneOf,
    Range,
    ReadBy,
    WrittenBy,
    read,
    schema,
    write,
)
from tilesight.scoring.game.state import MAX_PLAYERS, Game, Player, Players
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLine, PaymentLines
from tilesight.scoring.sheet.entries import KINDS
from tilesight.scoring.situation import SEATS

_MAX_AMOUNT = 10**30
_MAX_LINES = 100
_MAX_VALUES = 12
_REMEMBERED_STATES = 1024
_WORDINGS = ("payments.", "tariff.", "unit.", "limit.")
_FOUND_AGAIN = ("totals", "seats")

Amount = Annotated[float, Range(-_MAX_AMOUNT, _MAX_AMOUNT)]
_Seat = Annotated[str, OneOf(SEATS)]
Word = Annotated[str, AtMost(100)]


@schema()
class _Line(NamedTuple):
    """A payment line with its messages by key, so that it can be shown in any language."""

    code: Word
    amount: Amount
    payers: Annotated[tuple[_Seat, ...], AtMost(len(SEATS))] = ()
    payee: _Seat | None = None
    wording: Word = ""
    values: Annotated[Mapping[str, Amount | Word], AtMost(_MAX_VALUES), SPARSE] = {}


@schema()
class _Problem(NamedTuple):
    code: Word
    message: Mapping[str, str]
    fields: tuple[Word, ...] = ()


@schema()
class RowProblem(NamedTuple):
    code: str
    message: Text
    fields: tuple[str, ...] = ()

    @classmethod
    def of(cls, error: TilesightError) -> "RowProblem":
        return cls(error.code, error.message, error.fields)


@cache
def _keys() -> dict[Text, str]:
    return {message(key): key for key in catalogue("en") if key.startswith(_WORDINGS)}


def _stored_lines(lines: PaymentLines) -> list[_Line]:
    def stored(each: Text | float) -> str | float:
        return _keys()[each] if isinstance(each, Text) else each

    return [
        _Line(code, amount, payers, payee, _keys()[wording], {name: stored(each) for name, each in values})
        for code, wording, amount, payers, payee, values in lines
    ]


def _read_lines(data: object) -> PaymentLines:
    return tuple(
        map(_read_line, read(Annotated[list[_Line], AtMost(_MAX_LINES)], data, "bad_sheet", "lines"))
    )


def _read_line(stored: _Line) -> PaymentLine:
    """A line whose wording this release does not know keeps its sum, under a plain name."""
    code, amount, payers, payee, key, given = stored
    try:
        values = tuple(
            (name, message(each) if isinstance(each, str) else each) for name, each in given.items()
        )
        line = PaymentLine(code, message(key), amount, payers, payee, values)
        line.text  # noqa: B018 (it fails here, and not when it is shown, if a value is missing)
    except (KeyError, ValueError, TypeError):
        return PaymentLine(code, message("payments.payment"), amount, payers, payee)
    return line


def _stored_problem(problem: RowProblem) -> _Problem:
    return _Problem(problem.code, {tag: problem.message.render(tag) for tag in LANGUAGES}, problem.fields)


def _read_problem(data: object) -> RowProblem:
    code, words, fields = read(_Problem, data, "bad_sheet", "problem")
    return RowProblem(code, Text.of({"en": code, **words}), fields)


@schema()
@dataclass(frozen=True, kw_only=True)
class Paid:
    kind: Annotated[str, OneOf(KINDS)]
    """The entry's, but `false_win` where its tiles do not win."""
    what: Word
    """Names the row's sentence."""
    amounts: Annotated[tuple[Amount, ...], AtMost(MAX_PLAYERS)]
    """What each player gained. Whoever joined later is left out."""
    state: Json = field(hash=False)
    """How the game then differed from its start, totals aside."""
    lines: Annotated[PaymentLines, ReadBy(_read_lines), WrittenBy(_stored_lines), SPARSE] = ()
    player: Annotated[Player | None, SPARSE] = None
    payer: Annotated[Player | None, SPARSE] = None
    players: Annotated[Players, SPARSE] = ()
    total: Annotated[Annotated[int, Range(0, _MAX_AMOUNT)] | None, SPARSE] = None
    hand: Annotated[Hand | None, SPARSE] = None
    """The entry's, if its answers grouped it otherwise."""
    same_discard: Annotated[bool, SPARSE] = False
    problem: Annotated[RowProblem | None, ReadBy(_read_problem), WrittenBy(_stored_problem), SPARSE] = None


def state_of(game: Game, start: Game) -> Json:
    usual = _written(start)
    return {k: value for k, value in write(game).items() if k not in _FOUND_AGAIN and usual.get(k) != value}


def game_of(state: Json, start: Game, totals: tuple[float, ...]) -> Game:
    """The game that `state_of` described, with these totals."""
    return replace(_read_state(json.dumps(state), start), totals=totals)


_written = lru_cache(write)


@lru_cache(_REMEMBERED_STATES)
def _read_state(text: str, start: Game) -> Game:
    """Most games pass through the same few states."""
    return read(
        type(start), {"seating": start.seating, **json.loads(text), "totals": ()}, "bad_sheet", "state"
    )
