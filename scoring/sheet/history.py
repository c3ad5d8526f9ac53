"""The steps by which a sheet changes, each of which can make the step that takes it back."""

from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.sheet.entries import CHECKER, Entry, read_list
from tilesight.scoring.situation import SEATS

MAX_ENTRIES = 500
MAX_NAME_LENGTH = 40

_MOST_AT_ONCE = 2
"""Removing the first of two wins on one discard also changes the second."""


class Log(NamedTuple):
    names: tuple[str, ...]
    entries: tuple[Entry, ...]


class Edit(NamedTuple):
    """Puts `entries` in place of so many `removed` from `at`, and renames the players if it has `names`."""

    at: int = 0
    removed: int = 0
    entries: tuple[Entry, ...] = ()
    names: tuple[str, ...] | None = None

    def applied_to(self, log: Log) -> tuple[Log, "Edit"]:
        """The log after it, and the edit that undoes it."""
        end = self.at + self.removed
        if end > len(log.entries) or len(self.names or log.names) != len(log.names):
            raise CHECKER.refusal("undo", message("sheet.fitting_step"), self.at)
        entries = (*log.entries[: self.at], *self.entries, *log.entries[end:])
        listed_entries(entries)
        inverse = Edit(self.at, len(self.entries), log.entries[self.at : end], self.names and log.names)
        return Log(self.names or log.names, entries), inverse

    @classmethod
    def from_json(cls, data: object) -> "Edit":
        given = CHECKER.table("undo", data, cls._fields)
        return cls(
            CHECKER.whole("undo.at", given.get("at", 0), 0, MAX_ENTRIES),
            CHECKER.whole("undo.removed", given.get("removed", 0), 0, _MOST_AT_ONCE),
            tuple(map(Entry.from_json, read_list("undo.entries", given.get("entries", ()), _MOST_AT_ONCE))),
            None if given.get("names") is None else read_names(given["names"]),
        )

    def to_json(self) -> dict[str, Any]:
        if self.names:
            return {"names": list(self.names)}
        return {
            "at": self.at,
            "removed": self.removed,
            "entries": [entry.to_json() for entry in self.entries],
        }


def listed_entries(entries: object) -> list[Any]:
    if isinstance(entries, list | tuple) and len(entries) > MAX_ENTRIES:
        raise TilesightError("too_large", message("sheet.full").format(limit=MAX_ENTRIES), ["entries"])
    return read_list("entries", entries, MAX_ENTRIES)


def read_names(names: object) -> tuple[str, ...]:
    """A blank name is kept blank, and shown as "Player 2" in the reader's language."""
    listed = ["" if name is None else name for name in read_list("names", names, len(SEATS))]
    for name in listed:
        if not isinstance(name, str) or len(name.strip()) > MAX_NAME_LENGTH:
            raise CHECKER.refusal("names", message("answer.short_text").format(n=MAX_NAME_LENGTH), name)
    return tuple(" ".join(name.split()) for name in listed)
