"""The sheet itself. It never changes: each step gives a new sheet, so looking before saving costs nothing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import Fields, decode_text, parse_json
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.state import Game
from tilesight.scoring.rules.loading import RulesSpec, load_rules, read_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.drafts import Draft, settle_entry
from tilesight.scoring.sheet.entries import CHECKER, Entry, EntrySpec, read_list
from tilesight.scoring.sheet.format_1 import read_format_1
from tilesight.scoring.sheet.history import Edit, Log, listed_entries, read_names
from tilesight.scoring.sheet.replay import Position, replay
from tilesight.scoring.sheet.rows import Row, Setting

KIND = "tilesight-score-sheet"
FORMAT = 2
MAX_STEPS = 1000
"""How many can be undone."""
MAX_SHEET_BYTES = 2_000_000

_HIGHEST_FORMAT = 1000
_BROWSER_KEY = "tilesight.sheet"
_REQUEST = Fields("bad_request")


class Change(NamedTuple):
    """An entry that a step did not touch, but whose score it changed. `at` is its place after the step."""

    at: int
    before: Row
    after: Row


@dataclass(frozen=True)
class ScoreSheet:
    """Get one from `start` or `from_json`. Players are numbered in the order of play, from the dealer's 0."""

    rules: RuleSet
    names: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    undo_steps: tuple[Edit, ...] = field(default=(), repr=False)
    redo_steps: tuple[Edit, ...] = field(default=(), repr=False)
    changes: tuple[Change, ...] = field(default=(), repr=False, compare=False)
    """What the step that gave this sheet did to other entries."""

    @classmethod
    def start(cls, rules: RulesSpec = "mcr", names: Sequence[str] = ()) -> "ScoreSheet":
        """The rules say how many play. Spare names are left out, and missing ones blank."""
        rule_set = load_rules(rules)
        return cls(rule_set, _seated(names, rule_set))

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | str | bytes) -> "ScoreSheet":
        """From `to_json`, or from a sheet of release 0.1.0; parsed, or as a file holds it."""
        sheet = _parsed(data)
        if _BROWSER_KEY in sheet:
            sheet = _parsed(sheet[_BROWSER_KEY])
        if sheet.get("kind") != KIND:
            raise TilesightError("bad_sheet", message("sheet.unreadable"), ["kind"])
        version = CHECKER.whole("format", sheet.get("format"), 1, _HIGHEST_FORMAT)
        if version > FORMAT:
            raise TilesightError("newer_sheet", message("sheet.newer"), ["format"])
        if version == 1:
            rules, log = read_format_1(sheet)
            return cls(rules, *log)
        given = CHECKER.table("sheet", sheet, ("kind", "format", "rules", "names", "entries", "undo", "redo"))
        rules = read_rules(given.get("rules"))
        entries = tuple(map(Entry.from_json, listed_entries(given.get("entries"))))
        undo, redo = (
            tuple(map(Edit.from_json, read_list(name, given.get(name) or (), MAX_STEPS)))
            for name in ("undo", "redo")
        )
        return cls(rules, _seated(given.get("names"), rules), entries, undo, redo)

    def to_json(self) -> dict[str, Any]:
        """What to store, or to save as a file."""
        return {
            "kind": KIND,
            "format": FORMAT,
            "rules": rules_as_json(self.rules),
            "names": list(self.names),
            "entries": [entry.to_json() for entry in self.entries],
            "undo": [edit.to_json() for edit in self.undo_steps],
            "redo": [edit.to_json() for edit in self.redo_steps],
        }

    @property
    def rows(self) -> tuple[Row, ...]:
        """One for each entry."""
        return self._end.rows

    @property
    def game(self) -> Game:
        """The dealer, winds and totals for the coming hand."""
        return self._end.game

    @property
    def totals(self) -> tuple[float, ...]:
        return self.game.totals

    @cached_property
    def shown_names(self) -> tuple[Text, ...]:
        unnamed = message("sheet.player")
        return tuple(
            Text.plain(name) if name else unnamed.format(n=n) for n, name in enumerate(self.names, 1)
        )

    def settle(self, entry: EntrySpec, at: int | None = None, latest: Sequence[str] = ()) -> Draft:
        """The questions for an entry that would follow the first `at` entries, or all; and then its row."""
        before = replay(self._setting, self.entries[: self._place(at, len(self.entries))])
        return settle_entry(self._setting, before, Entry.from_json(entry), latest)

    def add(self, entry: EntrySpec, at: int | None = None) -> "ScoreSheet":
        """With a settled entry put at the end, or before the one that is now `at`."""
        return self._recording(Entry.from_json(entry), self._place(at, len(self.entries)), 0)

    def change(self, at: int, entry: EntrySpec) -> "ScoreSheet":
        place, new = self._entry_at(at), Entry.from_json(entry)
        return self._recording(replace(new, id=new.id or self.entries[place].id), place, 1)

    def remove(self, at: int) -> "ScoreSheet":
        place = self._entry_at(at)
        removed, *following = (dict(entry.answers) for entry in self.entries[place : place + 2])
        if not following or not _shares(following[0]) or _shares(removed):
            return self._doing(Edit(place, 1))
        # The next win shared this one's discard, and must not now be joined to whatever came before.
        riichi = " ".join(each["riichi"] for each in (removed, following[0]) if "riichi" in each)
        answers = {
            **following[0],
            "discarder": removed.get("discarder"),
            "riichi": riichi,
            "same_discard": None,
        }
        heir = Entry.from_json({**self.entries[place + 1].to_json(), "answers": answers})
        return self._doing(Edit(place, 2, (heir,)))

    def rename(self, names: Sequence[str]) -> "ScoreSheet":
        return self._doing(Edit(names=_seated(names, self.rules)))

    def undo(self) -> "ScoreSheet":
        if not self.undo_steps:
            raise TilesightError("nothing_to_undo", message("sheet.nothing_to_undo"))
        edit = self.undo_steps[-1]
        log, inverse = edit.applied_to(Log(self.names, self.entries))
        return self._becoming(log, edit, self.undo_steps[:-1], (*self.redo_steps, inverse))

    def redo(self) -> "ScoreSheet":
        if not self.redo_steps:
            raise TilesightError("nothing_to_undo", message("sheet.nothing_to_redo"))
        edit = self.redo_steps[-1]
        log, inverse = edit.applied_to(Log(self.names, self.entries))
        return self._becoming(log, edit, (*self.undo_steps, inverse), self.redo_steps[:-1])

    @cached_property
    def _setting(self) -> Setting:
        return Setting(self.rules, self.shown_names)

    @cached_property
    def _end(self) -> Position:
        return replay(self._setting, self.entries)

    def _place(self, at: object, last: int) -> int:
        return last if at is None else _REQUEST.whole("at", at, 0, last)

    def _entry_at(self, at: object) -> int:
        if not self.entries:
            raise TilesightError("bad_request", message("sheet.no_entries"), ["at"])
        return _REQUEST.whole("at", at, 0, len(self.entries) - 1)

    def _recording(self, entry: Entry, at: int, removed: int) -> "ScoreSheet":
        others = (*self.entries[:at], *self.entries[at + removed :])
        if entry.id and any(other.id == entry.id for other in others):
            raise TilesightError("duplicate_entry", message("sheet.duplicate"), ["id"])
        sheet = self._doing(Edit(at, removed, (replace(entry, recorded=None),)))
        if problem := sheet.rows[at].problem:
            raise TilesightError(*problem)
        return sheet

    def _doing(self, edit: Edit) -> "ScoreSheet":
        log, inverse = edit.applied_to(Log(self.names, self.entries))
        return self._becoming(log, edit, (*self.undo_steps, inverse), ())

    def _becoming(self, log: Log, edit: Edit, undo: tuple[Edit, ...], redo: tuple[Edit, ...]) -> "ScoreSheet":
        sheet = ScoreSheet(self.rules, *log, undo[-MAX_STEPS:], redo[-MAX_STEPS:])
        # Of two entries that one edit touches, the second is another player's win.
        shift = len(edit.entries) - edit.removed
        own = max(shift, bool(edit.entries) and shift >= 0)
        places = [*range(edit.at), *range(edit.at + own, len(log.entries))]
        pairs = [(at, self.rows[at if at < edit.at else at - shift], sheet.rows[at]) for at in places]
        vars(sheet)["changes"] = tuple(
            Change(at, old, new) for at, old, new in pairs if old.score != new.score
        )
        return sheet


def rules_as_json(rules: RuleSet) -> object:
    """What `rules_from_json` takes to give these rules again."""
    if not rules.house_rules:
        return rules.name
    house = json.loads(rules.house_rules)
    # Some clients leave out nulls when they send an object back, which would bring the limit back.
    return {**house, "limit": "none"} if house.get("limit", "") is None else house


def _parsed(data: object) -> Mapping[str, Any]:
    if isinstance(data, str | bytes):
        if len(data) > MAX_SHEET_BYTES:
            raise TilesightError(
                "too_large", message("sheet.too_large").format(limit=MAX_SHEET_BYTES // 10**6)
            )
        try:
            text = decode_text(data) if isinstance(data, bytes) else data
            data = parse_json(text, "bad_sheet", MAX_SHEET_BYTES)
        except TilesightError:
            data = None
    if not isinstance(data, Mapping):
        raise TilesightError("bad_sheet", message("sheet.unreadable"), ["sheet"])
    return data


def _seated(names: object, rules: RuleSet) -> tuple[str, ...]:
    players = rules.rotation.players
    return (*read_names(names), *[""] * players)[:players]


def _shares(answers: Mapping[str, str]) -> bool:
    return CHECKER.flag("same_discard", answers.get("same_discard", False))
