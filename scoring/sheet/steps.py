"""The steps by which a sheet changes, each of which makes the step that takes it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import FLAT, SPARSE, AtMost, Range, schema
from tilesight.scoring.sheet import format_2
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.kept_rules import KeptRules
from tilesight.scoring.sheet.names import Names, shown
from tilesight.scoring.sheet.paid import Paid
from tilesight.scoring.sheet.replay import Position, Replay
from tilesight.scoring.sheet.rows import Row, rows_of
from tilesight.scoring.sheet.setting import Setting

MAX_ENTRIES = 500
MAX_STEPS = 1000
"""How many can be undone."""
MAX_HELD = 1100
"""The entries of a sheet and of its steps together. The oldest steps go, so that its file stays small."""

_MOST_AT_ONCE = 2
"""Removing the first of two wins on one discard also changes the second."""

_Place = Annotated[int, Range(0, MAX_ENTRIES)]


@schema()
class Posted(NamedTuple):
    """An entry with what it paid, unless it has yet to be scored."""

    entry: Annotated[Entry, FLAT]
    paid: Annotated[Paid | None, SPARSE] = None


@schema()
class Repaid(NamedTuple):
    at: _Place
    paid: Paid


@schema()
class Edit(NamedTuple):
    """Puts `entries` in place of so many `removed` from `at`, and gives the game any `names` or `rules`."""

    at: Annotated[_Place, SPARSE] = 0
    removed: Annotated[int, Range(0, _MOST_AT_ONCE), SPARSE] = 0
    entries: Annotated[tuple[Posted, ...], AtMost(_MOST_AT_ONCE), SPARSE] = ()
    names: Annotated[Names | None, SPARSE] = None
    rules: Annotated[KeptRules | None, SPARSE] = None
    others: Annotated[Annotated[tuple[Repaid, ...], AtMost(MAX_ENTRIES)] | None, SPARSE] = None
    """What other entries then pay. Without this, all from `at` on are scored afresh."""

    def old_place(self, place: int) -> int | None:
        """Where an entry stood before this edit, or None for one that it put there."""
        if place < self.at:
            return place
        return None if place < self.at + len(self.entries) else place + self.removed - len(self.entries)


@dataclass(frozen=True)
class Log:
    """A game, without its steps."""

    kept: KeptRules
    names: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    paid: tuple[Paid, ...] = ()

    @classmethod
    def read(
        cls,
        kept: KeptRules,
        names: tuple[str, ...],
        posted: Sequence[Posted],
        budget: Budget,
        *,
        is_old: bool,
    ) -> "Log":
        """An entry that has not been scored is scored now, and so is all that follows it."""
        refuse_too_many(posted)
        paid = [each.paid for each in posted]
        known = tuple(filter(None, paid[: paid.index(None) if None in paid else None]))
        log = cls(kept, names, tuple(each.entry for each in posted), known)
        return log if len(known) == len(posted) else log._scored_from(log, len(known), budget, is_old=is_old)

    @cached_property
    def setting(self) -> Setting:
        return Setting(self.kept.played, shown(self.names))

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(rows_of(self.setting, zip(self.entries, self.paid, strict=False)))

    @property
    def posted(self) -> tuple[Posted, ...]:
        return tuple(map(Posted, self.entries, self.paid))

    def position(self, at: int, replay: Replay | None = None) -> Position:
        """Where the game stands after its first `at` entries."""
        return (replay or Replay(self.setting)).resumed(self.entries, self.paid, self.rows, at)

    def edited(self, edit: Edit, *, is_old: bool = False) -> tuple["Log", Edit]:
        """The log after an edit, and the edit that undoes it. One that `is_old` was stored in format 2."""
        end, kept, names = edit.at + edit.removed, edit.rules or self.kept, edit.names or self.names
        if end > len(self.entries) or len(names) < kept.played.rotation.players:
            raise _does_not_fit()
        posted = [*self.posted[: edit.at], *edit.entries, *self.posted[end:]]
        refuse_too_many(posted)
        if edit.others is None and (edit.removed or edit.entries or edit.rules):
            log = Log(kept, names, tuple(each.entry for each in posted))
            log = log._scored_from(self, edit.at, Budget(), is_old=is_old)
        else:
            for place, paid in edit.others or ():
                if place >= len(posted):
                    raise _does_not_fit()
                posted[place] = posted[place]._replace(paid=paid)
            log = Log.read(kept, names, posted, Budget(), is_old=False)
        inverse = Edit(edit.at, len(edit.entries), self.posted[edit.at : end], edit.names and self.names)
        others = [
            Repaid(place, paid)
            for place, paid in enumerate(self.paid)
            if (now := inverse.old_place(place)) is not None and log.paid[now] != paid
        ]
        return log, inverse._replace(rules=edit.rules and self.kept, others=tuple(others))

    def _scored_from(self, earlier: "Log", at: int, budget: Budget, *, is_old: bool) -> "Log":
        """`earlier` has the same first `at` entries, and what they paid."""
        replay = Replay(format_2.setting_of(self.setting) if is_old else self.setting, budget)
        return replace(self, paid=replay.over(self.entries[at:], earlier.position(at, replay)).paid)


def trimmed(undo: Sequence[Edit], redo: Iterable[Edit], log: Log) -> tuple[Edit, ...]:
    """As many of the latest steps to undo as there is room for. The last is always kept."""
    room = MAX_HELD - len(log.entries) - sum(map(_held, redo))
    kept: list[Edit] = []
    for edit in reversed(undo[-MAX_STEPS:]):
        room -= _held(edit)
        if room < 0 and kept:
            break
        kept.append(edit)
    return tuple(reversed(kept))


def refuse_too_many(entries: object) -> None:
    if isinstance(entries, Sequence) and len(entries) > MAX_ENTRIES:
        raise TilesightError("too_large", message("sheet.full").format(limit=MAX_ENTRIES), ["entries"])


def _held(edit: Edit) -> int:
    return len(edit.entries) + len(edit.others or ()) + 2 * bool(edit.rules)


def _does_not_fit() -> TilesightError:
    return TilesightError("bad_sheet", message("sheet.unreadable"), ["undo"])
