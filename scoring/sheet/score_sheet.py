"""The sheet itself. It never changes: each step gives a new sheet, so looking before saving costs nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, Range, read, schema
from tilesight.scoring.game.state import MAX_PLAYERS, Game
from tilesight.scoring.rules.loading import RulesSpec, load_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.drafts import Draft, settle_entry
from tilesight.scoring.sheet.entries import Entry, EntrySpec, Id, Time
from tilesight.scoring.sheet.kept_rules import KeptRules
from tilesight.scoring.sheet.names import read_names
from tilesight.scoring.sheet.replay import Replay
from tilesight.scoring.sheet.results import Outcome, Summary, outcome_of, summary_of
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.steps import Edit, Log, Posted, trimmed
from tilesight.scoring.sheet.stored import Stored, id_of, read_stored
from tilesight.scoring.situation import SEATS


@schema("RowChange")
class Change(NamedTuple):
    """An entry that a step did not touch, but whose score it changed."""

    at: int
    """Its place after the step."""
    before: Row
    after: Row

    @property
    def is_real(self) -> bool:
        return self.before.paid is not self.after.paid and self.before.score != self.after.score


@dataclass(frozen=True)
class ScoreSheet:
    """Get one from `start` or `from_json`. Players are numbered as they first sat, from the dealer's 0."""

    log: Log
    undo_steps: tuple[Edit, ...] = field(default=(), repr=False)
    redo_steps: tuple[Edit, ...] = field(default=(), repr=False)
    id: str | None = None
    started: str | None = None
    changes: tuple[Change, ...] = field(default=(), repr=False, compare=False)
    """What the step that gave this sheet did to other entries."""

    @classmethod
    def start(
        cls,
        rules: RulesSpec = "mcr",
        names: Sequence[str] = (),
        *,
        waiting: Sequence[str] = (),
        id: str | None = None,
        started: str | None = None,
    ) -> "ScoreSheet":
        """The rules say how many are seated, and missing names are blank. Those `waiting` sit out at first.

        So does a fifth of the `names`. `id` is any name for the game, and `started` a time in ISO 8601.
        """
        rule_set = load_rules(rules)
        listed, seats = read_names(names, rule_set.rotation.players), rule_set.rotation.players
        people = (*(listed if len(listed) > len(SEATS) else listed[:seats]), *read_names(waiting))
        return cls(
            Log(KeptRules.of(rule_set), _at_most_eight(people)),
            id=read(Id | None, id, called="id"),
            started=read(Time | None, started, called="started"),
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | str | bytes) -> "ScoreSheet":
        """From `to_json` of this release or an earlier one; parsed, or as a file holds it."""
        return cls(*read_stored(data, Budget()))

    def to_json(self) -> Json:
        """What to store, or to save as a file."""
        return Stored(self.log, self.undo_steps, self.redo_steps, self.id, self.started).to_json()

    @property
    def rules(self) -> RuleSet:
        """The rules in force."""
        return self.log.kept.played

    @property
    def names(self) -> tuple[str, ...]:
        return self.log.names

    @property
    def shown_names(self) -> tuple[Text, ...]:
        """All distinct, and none blank."""
        return self.log.setting.names

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.log.entries

    @property
    def rows(self) -> tuple[Row, ...]:
        """One for each entry."""
        return self.log.rows

    @cached_property
    def game(self) -> Game:
        """The dealer, winds and totals for the coming hand. Once it is finished, no stick is left over."""
        rotation = self.rules.rotation
        game: Game = self.rows[-1].after if self.rows else rotation.start(len(self.names))
        return rotation.closed(game) if game.finished else game

    @property
    def totals(self) -> tuple[float, ...]:
        return self.game.totals

    @property
    def places(self) -> tuple[int | None, ...]:
        """By player, 1 for first. Whoever has not played has none."""
        return tuple(each.place for each in sorted(self.outcome.players))

    @property
    def results(self) -> tuple[float, ...]:
        """By player, what the game wins or loses; in riichi, thousands of points after uma and oka."""
        return tuple(each.result for each in sorted(self.outcome.players))

    @cached_property
    def outcome(self) -> Outcome:
        """The places, the transfers that settle up, and the rest of the results, as if it ended now."""
        return outcome_of(self.log, self.game)

    @property
    def summary(self) -> Summary:
        """The little that a list of games needs."""
        started = self.started or next((entry.time for entry in self.entries if entry.time), None)
        return summary_of(self.log, self.game, self.outcome, self.id or id_of(self.log), started)

    def settle(self, entry: EntrySpec, at: int | None = None, latest: Sequence[str] = ()) -> Draft:
        """The questions for an entry that would follow the first `at` entries, or all; and then its row."""
        replay = Replay(self.log.setting)
        return settle_entry(
            replay, self.log.position(self._place(at), replay), Entry.from_json(entry), latest
        )

    def add(self, entry: EntrySpec, at: int | None = None) -> "ScoreSheet":
        """With a settled entry put at the end, or before the one that is now `at`."""
        return self._recording(Entry.from_json(entry), self._place(at), 0)

    def change(self, at: int, entry: EntrySpec) -> "ScoreSheet":
        place, new = self._entry_at(at), Entry.from_json(entry)
        old = self.entries[place]
        return self._recording(replace(new, id=new.id or old.id, time=new.time or old.time), place, 1)

    def remove(self, at: int) -> "ScoreSheet":
        place = self._entry_at(at)
        removed, *following = (dict(entry.answers) for entry in self.entries[place : place + 2])
        if [paid.same_discard for paid in self.log.paid[place : place + 2]] != [False, True]:
            return self._doing(Edit(place, 1))
        # The next win shared this one's discard, and must not now be joined to whatever came before.
        answers = self.rules.rotation.inherited(removed, following[0])
        answers |= {"discarder": removed.get("discarder", ""), "same_discard": ""}
        heir = Entry.from_json({**self.entries[place + 1].to_json(), "answers": answers})
        return self._doing(Edit(place, 2, (Posted(heir),)))

    def rename(self, names: Sequence[str]) -> "ScoreSheet":
        new = read_names(names, len(self.names))[: len(self.names)]
        return replace(self, changes=()) if new == self.names else self._doing(Edit(names=new))

    def join(self, name: str) -> "ScoreSheet":
        """With one more player, who sits out until a `seats` entry gives them a seat."""
        return self._doing(Edit(names=_at_most_eight((*self.names, *read_names([name])))))

    def with_rules(self, rules: RulesSpec) -> "ScoreSheet":
        """With every hand scored afresh under these rules or stakes. `changes` lists those that differ."""
        rule_set = load_rules(rules)
        if (kept := KeptRules.of(rule_set)).is_like(self.log.kept):
            return replace(self, changes=())
        return self._doing(Edit(names=read_names(self.names, rule_set.rotation.players), rules=kept))

    def undo(self) -> "ScoreSheet":
        if not self.undo_steps:
            raise TilesightError("nothing_to_undo", message("sheet.nothing_to_undo"))
        edit = self.undo_steps[-1]
        log, inverse = self.log.edited(edit, is_old=True)
        return self._becoming(log, edit, self.undo_steps[:-1], (*self.redo_steps, inverse))

    def redo(self) -> "ScoreSheet":
        if not self.redo_steps:
            raise TilesightError("nothing_to_undo", message("sheet.nothing_to_redo"))
        edit = self.redo_steps[-1]
        log, inverse = self.log.edited(edit, is_old=True)
        return self._becoming(log, edit, (*self.undo_steps, inverse), self.redo_steps[:-1])

    def _place(self, at: object) -> int:
        return len(self.entries) if at is None else _whole(at, len(self.entries))

    def _entry_at(self, at: object) -> int:
        if not self.entries:
            raise TilesightError("bad_request", message("sheet.no_entries"), ["at"])
        return _whole(at, len(self.entries) - 1)

    def _recording(self, entry: Entry, at: int, removed: int) -> "ScoreSheet":
        others = (*self.entries[:at], *self.entries[at + removed :])
        if entry.id and any(other.id == entry.id for other in others):
            raise TilesightError("duplicate_entry", message("sheet.duplicate"), ["id"])
        sheet = self._doing(Edit(at, removed, (Posted(replace(entry, recorded=None)),)))
        if problem := sheet.rows[at].problem:
            raise TilesightError(*problem)
        return sheet

    def _doing(self, edit: Edit) -> "ScoreSheet":
        log, inverse = self.log.edited(edit)
        return self._becoming(log, edit, (*self.undo_steps, inverse), ())

    def _becoming(self, log: Log, edit: Edit, undo: tuple[Edit, ...], redo: tuple[Edit, ...]) -> "ScoreSheet":
        # Of two entries that one edit touches, the second is another player's win.
        shift = len(edit.entries) - edit.removed
        own = max(shift, bool(edit.entries) and shift >= 0)
        places = [*range(edit.at), *range(edit.at + own, len(log.entries))]
        pairs = [Change(at, self.rows[at if at < edit.at else at - shift], log.rows[at]) for at in places]
        changes = tuple(pair for pair in pairs if pair.is_real)
        return replace(self, log=log, undo_steps=trimmed(undo, redo, log), redo_steps=redo, changes=changes)


def _whole(at: object, last: int) -> int:
    place: int = read(Annotated[int, Range(0, last)], at, called="at")
    return place


def _at_most_eight(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) > MAX_PLAYERS:
        raise TilesightError(
            "bad_sheet", message("sheet.too_many_players").format(limit=MAX_PLAYERS), ["names"]
        )
    return names
