"""A question with all that a screen needs to ask it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.hands.tiles import Tile

NOTHING = "none"
"""The answer that picks nothing from a list."""


class Choice(NamedTuple):
    value: str
    label: Text
    possible: bool = True
    """False while it clashes with the hand or with another answer."""
    tiles: tuple[tuple[Tile, ...], ...] = ()
    """Groups to draw beside the label, or in its place."""

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "value": self.value,
            "label": self.label.render(language),
            "possible": self.possible,
            "tiles": [[tile.code for tile in group] for group in self.tiles],
        }


class SetSwitch(NamedTuple):
    """One set that may have been claimed, for a screen that shows a switch for each."""

    tiles: tuple[Tile, ...]
    label: Text
    chosen: bool
    value: str
    """The answer that flips it."""

    def to_json(self, language: str = "en") -> dict[str, Any]:
        codes = [tile.code for tile in self.tiles]
        return {
            "tiles": codes,
            "label": self.label.render(language),
            "chosen": self.chosen,
            "value": self.value,
        }


@dataclass(frozen=True)
class LabelledQuestion:
    field: str
    kind: str
    """One option answers `flag`, `seat`, `player` and `choice`, and several `tiles`, `seats` and `players`.
    The others are `number` and `text`."""
    text: Text
    options: tuple[Choice, ...] = ()
    choices: tuple[str, ...] = ()
    open: bool = False
    """Whether the score cannot be settled until it is answered."""
    answer: str | None = None
    lowest: int | None = None
    highest: int | None = None
    """With `lowest`, the bounds of a number, or of how many items or characters may be given."""
    whole: bool = True
    repeats: bool = False
    sets: tuple[SetSwitch, ...] = ()

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "field": self.field,
            "kind": self.kind,
            "text": self.text.render(language),
            "choices": list(self.choices),
            "options": [option.to_json(language) for option in self.options],
            "open": self.open,
            "answer": self.answer,
            "lowest": self.lowest,
            "highest": self.highest,
            "whole": self.whole,
            "repeats": self.repeats,
            "sets": [switch.to_json(language) for switch in self.sets],
        }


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
