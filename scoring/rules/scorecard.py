"""Adding up the patterns of one reading of a hand."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import HIDDEN, schema
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.facts import HandSets, Win
from tilesight.scoring.rules.patterns import Pattern, Requirement

Hits = list[tuple[int, int]]
"""Patterns that hold: each one's place in its table, and how many times it does."""

_CHECKS_TO_ADD_UP = 100


@schema(properties=("text",))
class FuLine(NamedTuple):
    """One source of fu, the small points of riichi."""

    code: str
    fu: int
    tile: Annotated[Tile | None, HIDDEN] = None

    @property
    def text(self) -> Text:
        wording = message(f"fu.{self.code}")
        return wording.format(tile=self.tile.name) if self.tile else wording


class Limit(NamedTuple):
    """A limit that a hand has reached."""

    code: str
    name: Text
    text: Text


class Tally(NamedTuple):
    """What one reading scores."""

    wins: bool
    total: int
    uncapped: int
    towards_minimum: int
    earned: list[tuple[Pattern, int]]
    worth: tuple[int, ...] = ()
    """What readings are compared by before their totals, in a game where the total is not all."""
    fu: int | None = None
    fu_lines: tuple[FuLine, ...] = ()
    limit: Limit | None = None
    unmet: tuple[Requirement, ...] = ()

    @property
    def rank(self) -> tuple[bool, tuple[int, ...], int]:
        """The better reading has the higher rank."""
        return self.wins, self.worth, self.total


class _Conditions(NamedTuple):
    """Each follows its pattern's place in the table."""

    on_tiles: list[tuple[int, Callable[[HandSets], int]]]
    on_play: list[tuple[int, Callable[[Win], int]]]
    on_open_play: list[tuple[int, Callable[[Win], int]]]


class Scorecard:
    """A table of patterns, arranged for adding up quickly."""

    def __init__(self, patterns: tuple[Pattern, ...], minimum: int, limit: int | None) -> None:
        self._minimum, self._limit = minimum, limit
        self._when_closed: tuple[Pattern | None, ...] = patterns
        self._when_open = tuple(map(_in_an_open_hand, patterns))
        places = {pattern.id: place for place, pattern in enumerate(patterns)}
        self._excluded = [sum({1 << places[name] for name in p.excludes.split()}) for p in patterns]
        self._enabled = enabled = [
            (place, pattern) for place, pattern in enumerate(patterns) if pattern.enabled
        ]
        self._by_sets: dict[tuple[int, int], _Conditions] = {}
        self._fallbacks = [(place, 1) for place, p in enabled if p.only_alone]
        self._instant = [(place, p.play) for place, p in enabled if p.play and p.wins_alone]
        self.checks = _CHECKS_TO_ADD_UP + sum(pattern.checks for _, pattern in enabled if pattern.play)
        """What one reading costs."""

    def tile_hits(self, sets: HandSets) -> Hits:
        return [(place, times) for place, holds in self._conditions(sets).on_tiles if (times := holds(sets))]

    def play_hits(self, win: Win) -> Hits:
        possible = self._conditions(win.tiles)
        conditions = possible.on_open_play if win.claimed else possible.on_play
        return [(place, times) for place, holds in conditions if (times := holds(win))]

    def _conditions(self, sets: HandSets) -> _Conditions:
        """The conditions that a hand with so many chows and pungs could meet."""
        chows, pungs = key = len(sets.chows), len(sets.pungs)
        if key not in self._by_sets:
            possible = [(place, p) for place, p in self._enabled if p.chows <= chows and p.pungs <= pungs]
            self._by_sets[key] = _Conditions(
                [(place, p.tiles) for place, p in possible if p.tiles],
                [(place, p.play) for place, p in possible if p.play],
                [(place, p.play) for place, p in possible if p.play and not p.closed_only],
            )
        return self._by_sets[key]

    def tally(self, tile_hits: Hits, win: Win) -> Tally:
        hits = sorted(self.play_hits(win) + tile_hits)
        tally = self._add(hits, win)
        if self._fallbacks and not tally.towards_minimum:
            return self._add(sorted(hits + self._fallbacks), win)
        return tally

    def instant_win(self, win: Win) -> Tally | None:
        """What the bonus tiles win by themselves."""
        hits = [(place, times) for place, holds in self._instant if (times := holds(win))]
        return self._add(hits, win)._replace(wins=True) if hits else None

    def _add(self, hits: Iterable[tuple[int, int]], win: Win) -> Tally:
        patterns = self._when_open if win.claimed else self._when_closed
        excluded = total = outside = 0
        earned = []
        for place, times in hits:
            pattern = patterns[place]
            if excluded >> place & 1 or pattern is None:
                continue
            excluded |= self._excluded[place]
            if pattern.doubles:
                times = total
            earned.append((pattern, times))
            total += pattern.value * times
            if pattern.outside_minimum:
                outside += pattern.value * times
        capped = total if self._limit is None else min(total, self._limit)
        return Tally(total - outside >= self._minimum, capped, total, total - outside, earned)


def _in_an_open_hand(pattern: Pattern) -> Pattern | None:
    if pattern.closed_only:
        return None
    return (
        replace(pattern, value=max(0, pattern.value - pattern.open_loses)) if pattern.open_loses else pattern
    )
