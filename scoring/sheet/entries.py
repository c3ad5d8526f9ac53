"""One line of the log: what happened, as the players told it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, NamedTuple, TypeAlias

from tilesight.base.messages import message
from tilesight.base.schema import (
    ALWAYS,
    SPARSE,
    AtMost,
    DocumentedAs,
    Expected,
    Json,
    OneOf,
    Range,
    ReadBy,
    WrittenBy,
    read,
    refusal,
    schema,
    write,
)
from tilesight.scoring.engine.questions.settling import HAND_ANSWERS, read_answers
from tilesight.scoring.game import table_entries
from tilesight.scoring.game.continuing import ContinuingRotation
from tilesight.scoring.game.riichi import RiichiRotation
from tilesight.scoring.game.state import MAX_SUM, ByPlayer
from tilesight.scoring.hands.hand import Hand

_ROTATIONS = (RiichiRotation(), ContinuingRotation())

CALLS = ("win", "false_win")
KINDS = tuple(dict.fromkeys(kind for rotation in _ROTATIONS for kind in rotation.entry_kinds))
ENTRY_FIELDS = tuple(
    dict.fromkeys(
        (
            *("winner", "player", "total", "fu", "same_discard", "abortive"),
            *(field for rotation in _ROTATIONS for field in rotation.own_answers),
            *(*HAND_ANSWERS, "fault", *table_entries.ANSWERS),
        )
    )
)
"""Every field that an entry may be asked. Of two answers that clash, the earlier stays."""
MAX_ID_LENGTH = 64

_MAX_TIME_LENGTH = 40


def _time(value: object) -> str:
    text = read(Annotated[str, AtMost(_MAX_TIME_LENGTH)], value, called="time")
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise Expected(message("sheet.a_time")) from None
    return str(text)


def _hand(value: Any) -> Hand:
    return value if isinstance(value, Hand) else Hand.from_json(value)


def _answers(value: object) -> tuple[tuple[str, str], ...]:
    return tuple(read_answers(value, ENTRY_FIELDS).items())


Id = Annotated[str, AtMost(MAX_ID_LENGTH)]
Time = Annotated[str, ReadBy(_time)]
"""In ISO 8601, best with its offset: `2026-03-07T19:30:00+08:00`."""


@schema()
class Recorded(NamedTuple):
    """The result of a hand from a sheet of release 0.1.0, which stands until the entry is changed."""

    amounts: ByPlayer
    total: Annotated[Annotated[int, Range(0, MAX_SUM)] | None, ALWAYS] = None


@schema()
@dataclass(frozen=True)
class Entry:
    """What the players said of one hand, or of anything else that happened at the table."""

    kind: Annotated[str, OneOf(KINDS), DocumentedAs(str | None)] = "win"
    """One of a sheet's `entry_kinds`, by default `win`. A win whose tiles do not win is a false win."""
    hand: Annotated[Hand | None, ReadBy(_hand), DocumentedAs(str | Hand | None), SPARSE] = None
    """A hand object. Its notation is taken here too."""
    answers: Annotated[
        tuple[tuple[str, str], ...], ReadBy(_answers), WrittenBy(dict), DocumentedAs(dict[str, str])
    ] = ()
    """For each question's `field`, an option's `value`."""
    id: Annotated[Id | None, SPARSE] = None
    """Any name of yours. A sheet refuses to take one twice."""
    recorded: Annotated[Recorded | None, SPARSE] = None
    time: Annotated[Time | None, SPARSE] = None
    """When it happened, in ISO 8601."""

    @classmethod
    def from_json(cls, data: object) -> "Entry":
        entry = read(cls, data, "bad_sheet", "entry")
        if entry.hand and entry.kind not in CALLS:
            raise refusal("bad_sheet", "hand", message("sheet.no_tiles_here"), str(entry.hand))
        return entry

    def to_json(self) -> Json:
        data: Json = write(self)
        return data


EntrySpec: TypeAlias = Entry | Mapping[str, Any]
