"""What a rule book asks of a hand: the patterns that score, and what a win requires."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.rules.facts import HandSets, Win


@dataclass(frozen=True)
class Pattern:
    """One line of a rule book.

    Its condition says how many times it holds. That is `tiles` if the sets alone decide, and `play` if
    claims, the winning tile or the situation do. It may exclude only patterns further down its table.
    """

    id: str
    """Permanent: house rules and programs refer to it."""
    value: int
    english: str
    chinese: str
    """Simplified, then traditional after a space if that differs."""
    _: KW_ONLY
    meaning: str = ""
    """What house rules say of it. The catalogues describe the built-in ones."""
    japanese: str = ""
    """Without one, Japanese shows the traditional Chinese."""
    romaji: str = ""
    """The Japanese name in Latin letters, where players know it by that."""
    origin: str = ""
    """For a pattern that house rules borrowed, the lender and its id there, as in `mcr.all_green`."""
    tiles: Callable[[HandSets], int] | None = field(default=None, compare=False, repr=False)
    play: Callable[[Win], int] | None = field(default=None, compare=False, repr=False)
    reads: str = ""
    """What its condition looks at, with spaces between. docs/scoring.md lists the words.

    The scorer tries out only what some pattern reads. A `tiles` condition that says nothing reads `ranks`.
    """
    chows: int = 0
    pungs: int = 0
    """The fewest chows and pungs that it needs. To save time, a hand with fewer is not tested for it."""
    checks: int = 1
    """About how many simple tests its condition makes, by which a hand's work is counted."""
    excludes: str = ""
    """Ids with spaces between."""
    enabled: bool = True
    form: str | None = None
    """A shape that wins only while this pattern is enabled."""
    closed_only: bool = False
    """Scores only if nothing was claimed."""
    open_loses: int = 0
    """How much less it is worth if something was claimed."""
    outside_minimum: bool = False
    only_alone: bool = False
    """Scores only if nothing else counts towards the minimum."""
    wins_alone: bool = False
    """Wins whatever the other tiles are."""
    doubles: bool = False
    """Counts once for each point of the patterns above it."""

    @cached_property
    def inputs(self) -> frozenset[str]:
        """The words of `reads`."""
        return frozenset((self.reads or ("ranks" if self.tiles else "")).split())

    @cached_property
    def name(self) -> Text:
        scripts = self.chinese.split() or [self.english]
        names = {"en": self.english, "zh-Hans": scripts[0], "zh-Hant": scripts[-1]}
        return Text.of({**names, "ja": self.japanese or scripts[-1]})


class Requirement(NamedTuple):
    """What a complete hand must also meet to win. One that does not has a problem with this code."""

    code: str
    message: Text
    holds: Callable[[Win], bool]


SELF_DRAWN_ONLY = Requirement("not_self_drawn", message("faults.not_self_drawn"), lambda win: win.self_drawn)
