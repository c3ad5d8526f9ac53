"""A question with all that a screen needs to ask it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, schema, write
from tilesight.scoring.hands.tiles import Tile

NOTHING = "none"
"""The answer that picks nothing from a list."""


@schema("QuestionOption")
class Choice(NamedTuple):
    value: str
    """The answer to send."""
    label: Text
    possible: bool = True
    """False while it clashes with the hand or with another answer."""
    tiles: tuple[tuple[Tile, ...], ...] = ()
    """Groups of tiles to draw for it, if any."""


@schema()
class SetSwitch(NamedTuple):
    """One set that may have been claimed, for a screen that shows a switch for each."""

    tiles: tuple[Tile, ...]
    label: Text
    chosen: bool
    value: str
    """The answer that flips it."""


@schema("Question")
@dataclass(frozen=True)
class LabelledQuestion:
    field: str
    """The field that answers it."""
    kind: str
    """`flag`, `seat`, `player` or `choice`: pick one option. `tiles`, `seats` or `players`: join the values
    of several with spaces, or send `none`. Otherwise `number` or `text`."""
    text: Text
    options: tuple[Choice, ...] = ()
    choices: tuple[str, ...] = ()
    """Bare values. `options` has their labels."""
    open: bool = False
    """Whether the score cannot be settled until it is answered."""
    answer: str | None = None
    """The answer now in force."""
    lowest: int | None = None
    """The least that a number may be, or the fewest items to pick."""
    highest: int | None = None
    """The most; for `text`, in characters."""
    whole: bool = True
    """Whether a number must be whole."""
    repeats: bool = False
    """Whether one tile may be picked twice."""
    sets: tuple[SetSwitch, ...] = ()
    """For `claimed`, another way to ask the same."""

    def to_json(self, language: str = "en") -> Json:
        data: Json = write(self, language)
        return data


def flag_choices(is_possible: Callable[[str], bool] = lambda _: True) -> tuple[Choice, ...]:
    labels = {"true": message("answer.yes"), "false": message("answer.no")}
    return tuple(Choice(value, label, is_possible(value)) for value, label in labels.items())


def tile_choices(
    tiles: Iterable[Tile], is_possible: Callable[[str], bool] = lambda _: True
) -> tuple[Choice, ...]:
    return tuple(Choice(tile.code, tile.name, is_possible(tile.code), ((tile,),)) for tile in tiles)


def as_text(value: object) -> str:
    """An answer as an option's value spells it."""
    if isinstance(value, list | tuple):
        return " ".join(map(as_text, value)) or NOTHING
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except TilesightError:
        return False
    return True
