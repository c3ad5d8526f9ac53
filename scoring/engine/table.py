"""A hand's table from answers to outcomes. All that is said of the unknown is a view of it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import HIDDEN, Json, schema, write
from tilesight.scoring.situation import FIELDS_BY_NAME

ABOUT_TILES = ("face_down_tile", "claims", "hidden_kong", "winning_tile")
SCORED_AS_LEAST = frozenset(("hidden_kong", "winning_tile", "seat_wind", "round_wind"))
"""While one of these is unsaid, its answer that scores least is taken. The others have a default."""

_ORDER = (*ABOUT_TILES, *FIELDS_BY_NAME)
_ALWAYS_LISTED = frozenset(("claims", "self_drawn", "hidden_kong", "winning_tile"))
_AS_ASSUMED = message("report.as_assumed")


@schema()
class Assumption(NamedTuple):
    """Something that nobody said, with the totals that it could lead to."""

    code: str
    message: Text
    lowest: int | None = None
    highest: int | None = None
    decisive: bool = False
    """Whether it changes whether the hand wins."""
    condition: Annotated[Text, HIDDEN] = _AS_ASSUMED
    """Finishes the verdict's "... if"."""

    @property
    def matters(self) -> bool:
        return self.decisive or self.lowest is None or self.lowest != self.highest

    def to_json(self, language: str = "en") -> Json:
        data: Json = write(self, language)
        return data


def assume(code: str, wording: str = "", totals: Iterable[int] = (), *, decisive: bool) -> Assumption:
    """An assumption in the catalogue's words for its code, or for this `wording` of it."""
    text, condition = (message(f"assumptions.{wording or code}.{part}") for part in ("message", "condition"))
    listed = list(totals)
    return Assumption(code, text, min(listed, default=None), max(listed, default=None), decisive, condition)


class Outcome(NamedTuple):
    """What a table acts on. Two outcomes are the same if all of this is."""

    wins: bool
    total: int | None
    payments: Hashable
    """Or the penalty."""


class Row(NamedTuple):
    answers: tuple[Hashable, ...]
    """One for each column."""
    outcome: Outcome
    rank: tuple[object, ...] = ()
    """The row that scores more has the higher rank."""


@dataclass(frozen=True)
class Table:
    """The outcome of each way in which the unknowns of a hand could be answered."""

    columns: tuple[str, ...] = ()
    """The unknowns that were tried out."""
    rows: tuple[Row, ...] = ()
    """The first is the one that is reported. There are none if there were too many to try."""
    needed: frozenset[str] = frozenset()
    """Unknowns that are open without being tried, as the payer is."""
    untried: tuple[Assumption, ...] = ()
    """What was assumed of those."""
    wordings: Mapping[str, str] = field(default_factory=dict)
    """By column, where the answer that is reported is a guess from the photo and not the usual one."""
    work: int = 0
    """What it cost to make, in the unit of `MAX_WORK`."""

    @cached_property
    def totals(self) -> frozenset[int]:
        return frozenset(row.outcome.total for row in self.rows if row.outcome.total is not None)

    @cached_property
    def unsettled(self) -> tuple[str, ...]:
        """The unknowns that could change the outcome, alone or together."""
        return tuple(sorted(self.needed.union(self._telling()), key=_ORDER.index))

    @cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        """Each unknown, with the totals that it leads to. Between them they span every row's total."""
        if not (self.totals and self.columns):
            return self.untried
        reached = {name: self._answering(place) for place, name in enumerate(self.columns)}
        decisive = {name for name, rows in reached.items() if len({row.outcome.wins for row in rows}) > 1}
        while row := self._nearest(self._with_another_verdict(decisive)):
            for name in self._differences(row):
                decisive.add(name)
                reached[name].append(row)
        for total in (min(self.totals), max(self.totals)):
            if all(row.outcome.total != total for rows in reached.values() for row in rows):
                row = self._nearest(row for row in self.rows if row.outcome.total == total) or self.rows[0]
                for name in self._differences(row):
                    reached[name].append(row)
        listed = [
            assume(name, self.wordings.get(name, ""), _totals(rows), decisive=name in decisive)
            for name, rows in reached.items()
            if name in _ALWAYS_LISTED or len({row.rank for row in rows}) > 1
        ]
        return (*listed, *self.untried)

    def _telling(self) -> list[str]:
        """The columns in which two rows differ that are otherwise alike, but for their outcomes."""
        if len({row.outcome for row in self.rows}) < 2:
            return []

        def tells(place: int) -> bool:
            seen: dict[Hashable, Outcome] = {}
            return any(
                seen.setdefault(answers[:place] + answers[place + 1 :], outcome) != outcome
                for answers, outcome, _ in self.rows
            )

        # Some answers only come together, as a claimed pung and the last tile of its kind do.
        other = self._nearest(row for row in self.rows if row.outcome != self.rows[0].outcome)
        telling = [name for place, name in enumerate(self.columns) if tells(place)]
        return telling or self._differences(other or self.rows[0])

    def _answering(self, place: int) -> list[Row]:
        """The row that would be reported after each answer in this column, with the rest left unsaid."""
        reported = self.rows[0].answers
        held = [
            at
            for at, name in enumerate(self.columns)
            if at != place and (name not in SCORED_AS_LEAST or name in self.wordings)
        ]
        by_answer = defaultdict(list)
        for row in self.rows:
            if all(row.answers[at] == reported[at] for at in held):
                by_answer[row.answers[place]].append(row)
        return [min(rows, key=lambda row: row.rank) for rows in by_answer.values()]

    def _with_another_verdict(self, held: set[str]) -> list[Row]:
        """The rows whose verdict is not the reported one, though they answer these columns as it does."""
        wins = self.rows[0].outcome.wins
        return [r for r in self.rows if r.outcome.wins != wins and held.isdisjoint(self._differences(r))]

    def _differences(self, row: Row) -> list[str]:
        """The columns that this row answers otherwise than the reported one."""
        pairs = zip(self.columns, row.answers, self.rows[0].answers, strict=True)
        return [name for name, answer, reported in pairs if answer != reported]

    def _nearest(self, rows: Iterable[Row]) -> Row | None:
        return min(rows, key=lambda row: len(self._differences(row)), default=None)


def _totals(rows: Iterable[Row]) -> list[int]:
    return [row.outcome.total or 0 for row in rows]
