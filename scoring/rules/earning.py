"""Which tiles earned a pattern, and which patterns were absorbed by others.

Both come from the patterns' own conditions, so they also hold for those that a table made up.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import FLAT, schema
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import ALL_TILES, BACK, SUITED, Tile
from tilesight.scoring.rules.facts import FLOWERS_ONLY, OUTSIDE_KINDS, Finish, HandSets, Win, role_of
from tilesight.scoring.rules.listing import NamedPattern, RuleBook, in_a_sentence
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.shapes.splits import KNITTED_STRAIGHT, Group, group_of
from tilesight.scoring.situation import supposing

_HOW_THE_TILE_CAME = (
    "last_wall_tile",
    "last_of_kind",
    "replacement_tile",
    "consecutive_kongs",
    "robbed_kong",
    "after_kong",
)
_NO_FORM = "part of a hand"


@schema()
class EarnedPattern(NamedTuple):
    named: Annotated[NamedPattern, FLAT]
    count: int  # type: ignore[assignment]
    tiles: list[Tile]
    """Those of this hand that earned it, set by set. A wild is listed as what it became."""


@schema()
class Absorbed(NamedTuple):
    """A pattern whose condition holds, but which is not counted beside another."""

    id: str
    by: str
    """The id of the pattern that is counted."""
    message: Text


def scored_patterns(
    book: RuleBook, earned: Sequence[tuple[Pattern, int]], hand: Hand, win: Win, last: Tile | None
) -> list[EarnedPattern]:
    """The earned patterns, each with its tiles. `last` is the winning tile of the reading `win`."""
    whole = _WholeHand(win, last)
    # The tile that was tried for a face-down kong is a guess, and must not be shown as read.
    guesses = {meld.tiles[0] for meld in win.melds} - set(hand.tiles)
    return [
        EarnedPattern(
            book.named(pattern),
            int(times),
            [BACK if tile in guesses else tile for tile in whole.tiles_that_earn(pattern)],
        )
        for pattern, times in earned
    ]


def absorbed(
    table: Sequence[Pattern], earned: Sequence[tuple[Pattern, int]], win: Win, *, wins: bool
) -> list[Absorbed]:
    """The patterns of the table that hold for this reading, but gave way to an earned one."""
    counted = {pattern.id: pattern for pattern, _ in earned}
    # With no excluder, a rule set drops patterns for the greatest one of a win, as riichi does for a yakuman.
    greatest = max(counted.values(), key=lambda each: each.value, default=None) if wins else None
    found = []
    for pattern in table:
        is_in_play = pattern.enabled and not (pattern.closed_only and win.claimed)
        is_tried = pattern.wins_alone or win.tiles.form != FLOWERS_ONLY
        if pattern.id not in counted and is_in_play and is_tried and _times(pattern, win):
            excluders = (each for each in counted.values() if pattern.id in each.excludes.split())
            if by := next(excluders, greatest):
                names = {"counted": in_a_sentence([by]), "absorbed": in_a_sentence([pattern])}
                found.append(Absorbed(pattern.id, by.id, message("explain.absorbed").format(**names)))
    return found


def _times(pattern: Pattern, win: Win) -> int:
    """How many times its condition holds."""
    return int((pattern.tiles and pattern.tiles(win.tiles)) or (pattern.play and pattern.play(win)) or 0)


class _Part(NamedTuple):
    """Something that a condition can do without, or not."""

    place: int
    """It tells two like parts apart."""
    kind: str
    """`group`, `bonus` or `red_five`."""
    tiles: tuple[Tile, ...]
    group: Group | None = None
    meld: Meld | None = None


_Parts = tuple[_Part, ...]


class _WholeHand:
    """Finds the tiles behind a pattern by trying its condition on parts of the hand."""

    def __init__(self, win: Win, last: Tile | None) -> None:
        self._win, self._last = win, last
        self._wins: dict[_Parts, Win] = {}
        self._groups = tuple(_groups_of(win))
        extras = [("bonus", tile) for tile in win.bonus] + [("red_five", tile) for tile in win.red_fives]
        self._extras = tuple(_Part(place, kind, (tile,)) for place, (kind, tile) in enumerate(extras))
        knitted = [part for part in self._groups if part.group and part.group.kind == "knitted"]
        self._form_needs = frozenset(knitted if win.tiles.form == KNITTED_STRAIGHT else self._groups)

    def tiles_that_earn(self, pattern: Pattern) -> list[Tile]:
        times = _times(pattern, self._win)
        needed = self._fewest(pattern, times, (*self._groups, *self._extras))
        # Some patterns ask for what is absent, such as a second suit or a claim. Then every tile helps.
        if pattern.only_alone or _times(pattern, self._with((*needed, *self._intruders))) < times:
            needed = (*self._groups, *(part for part in needed if not part.group))
        elif _times(pattern, self._with(singles := _taken_apart(needed))) >= times:
            needed = self._fewest(pattern, times, singles)
        if tiles := [tile for part in needed for tile in part.tiles]:
            return tiles
        came_so = any(_times(pattern, other) < times for other in self._other_arrivals)
        return [self._last] if self._last and came_so else []

    def _fewest(self, pattern: Pattern, times: int, parts: _Parts) -> _Parts:
        """The parts that are left when each that the pattern can do without is taken away."""

        def can_spare(part: _Part, among: _Parts) -> bool:
            return _times(pattern, self._with(tuple([each for each in among if each != part]))) >= times

        left = parts
        for part in [part for part in parts if can_spare(part, parts)]:
            if can_spare(part, left):
                left = tuple([each for each in left if each != part])
        return left

    def _with(self, parts: _Parts) -> Win:
        """The reading as it would be if the hand held only these parts."""
        if parts not in self._wins:
            win = self._win
            form = win.tiles.form if self._form_needs.issubset(parts) else _NO_FORM
            melds = tuple([part.meld for part in parts if part.meld])
            loose = [part.group for part in parts if part.group and not part.meld]
            finish, kongs = self._finish(loose, melds), sum([meld.concealed for meld in melds])
            pungs = sum([group.kind == "pung" for group in loose]) - bool(finish.pung and not win.self_drawn)
            self._wins[parts] = win._replace(
                tiles=HandSets(form, tuple(sorted([part.group for part in parts if part.group]))),
                finish=finish,
                claimed=len(melds) - kongs,
                concealed_pungs=pungs + kongs,
                concealed_kongs=kongs,
                bonus=tuple([part.tiles[0] for part in parts if part.kind == "bonus"]),
                melds=melds,
                red_fives=tuple([part.tiles[0] for part in parts if part.kind == "red_five"]),
            )
        return self._wins[parts]

    def _finish(self, loose: list[Group], melds: tuple[Meld, ...]) -> Finish:
        whole, last = self._win.finish, self._last
        roles = whole.roles.intersection(role_of(g, last) for g in loose if last and last in g.tiles)
        is_all_there = len(loose) == len(self._groups)
        return Finish(
            whole.sole_wait if whole.sole_wait in roles else None,
            roles,
            whole.pung if "pung" in roles else None,
            whole.shown_thrice and bool(roles) and sum([meld.tiles.count(last) for meld in melds]) == 3,
            whole.nine_gates and is_all_there,
            whole.nine_sided and is_all_there,
        )

    @cached_property
    def _intruders(self) -> _Parts:
        """A claimed pung, and one of every kind that the hand lacks."""
        held = self._win.tiles.kinds
        games = {tile.game for tile in held}
        absent = tuple([t for t in ALL_TILES if t.game in games and not t.is_bonus and t not in held])
        if not absent:
            return ()
        plain = next(tile for tile in SUITED if tile not in OUTSIDE_KINDS and tile not in held)
        pung = group_of("pung", plain)
        return (
            _Part(-1, "group", pung.tiles, pung, Meld(pung.tiles)),
            _Part(-1, "group", absent, Group(absent[0].index, "single", absent)),
        )

    @cached_property
    def _other_arrivals(self) -> list[Win]:
        """The reading without its sets, had its winning tile come in another way."""
        win = self._with(())
        ordinary = supposing(win.situation, **dict.fromkeys(_HOW_THE_TILE_CAME, False))
        return [win._replace(situation=ordinary), win._replace(self_drawn=not win.self_drawn)]


def _groups_of(win: Win) -> Iterator[_Part]:
    """The sets and then the pair, each with the meld that it is."""
    melds = list(win.melds)
    for place, group in enumerate(sorted(win.tiles.groups, key=lambda group: group.kind == "pair")):
        if meld := next((meld for meld in melds if meld.tiles == group.tiles), None):
            melds.remove(meld)
        yield _Part(place, "group", group.tiles, group, meld)


def _taken_apart(parts: _Parts) -> _Parts:
    """The same tiles one by one, for a pattern that counts tiles whatever sets they are in."""
    tiles = [tile for part in parts if part.group for tile in part.tiles]
    singles = [_Part(place, "group", (t,), group_of("single", t)) for place, t in enumerate(tiles)]
    return (*singles, *(part for part in parts if not part.group))
