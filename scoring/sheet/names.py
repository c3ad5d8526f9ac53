"""The players' names."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import AtMost, Expected, ReadBy, read
from tilesight.scoring.game.state import MAX_PLAYERS

MAX_NAME_LENGTH = 40


def _name(value: object) -> str:
    name = "" if value is None else value
    if not isinstance(name, str) or len(name.strip()) > MAX_NAME_LENGTH:
        raise Expected(message("answer.short_text").format(n=MAX_NAME_LENGTH))
    # Half of a character, which a client's cutting can leave, could never be saved.
    return " ".join(name.split()).encode(errors="replace").decode()


Name = Annotated[str, ReadBy(_name)]
Names = Annotated[tuple[Name, ...], AtMost(MAX_PLAYERS)]
"""A blank name is kept blank, and shown as "Player 2" in the reader's language."""


def read_names(names: object, at_least: int = 0) -> tuple[str, ...]:
    """With blank ones added if there are too few."""
    listed: tuple[str, ...] = read(Names, names, "bad_sheet", "names")
    return (*listed, *[""] * (at_least - len(listed)))


def same_name(name: str) -> str:
    """What is equal for two names that people would take for one."""
    return narrow(name).casefold()


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after those that two players have."""
    counts = Counter(map(same_name, names))
    taken, numbered = set(counts), []
    for name in names:
        shown, number = name, 0
        while name and counts[same_name(name)] > 1 and same_name(shown) in taken:
            number += 1
            shown = f"{name} ({number})"
        taken.add(same_name(shown))
        numbered.append(shown)
    return numbered


def shown(names: Sequence[str]) -> tuple[Text, ...]:
    unnamed = message("sheet.player")
    return tuple(
        Text.plain(name) if name else unnamed.format(n=n) for n, name in enumerate(distinct(names), 1)
    )
