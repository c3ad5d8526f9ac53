"""How many tiles a hand lacks for a win, and which kinds bring it closer.

The distance is that of the nearest winning hands, and a kind is useful if one of them lacks it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from itertools import combinations, product
from typing import NamedTuple

from tilesight.scoring.hands.tiles import ALL_TILES, CHOWS, HONOURS, Tile
from tilesight.scoring.shapes.splits import (
    KNITS,
    KNITTED,
    KNITTED_STRAIGHT,
    ORPHAN_KINDS,
    ORPHANS,
    PAIRS,
    PAIRS_AND_PUNG,
    Counts,
    Shapes,
    changed,
    count,
)

_LARGEST_HAND = 17
_NO_LIMIT = bytes([_LARGEST_HAND] * len(ALL_TILES))
_NUMBERED_SUITS = frozenset("mps")
_SUIT_CACHE_SIZE = 1 << 11


class Distance(NamedTuple):
    """How many tiles are lacking, and the kinds that would each leave one fewer."""

    away: int
    kinds: int
    """A bit for each, at its `Tile.index`."""

    @property
    def useful(self) -> list[Tile]:
        return [tile for tile in ALL_TILES if self.kinds >> tile.index & 1]


COMPLETE = Distance(0, 0)


@dataclass(frozen=True)
class Goal:
    """The wins that are still open to a player who has laid these melds."""

    shapes: Shapes
    supply: Counts
    """Every tile of the game."""
    melds: Sequence[Sequence[Tile]] = ()
    wild_kinds: frozenset[Tile] = frozenset()
    most_suits: int | None = None

    def distance(self, tiles: Sequence[Tile]) -> Distance | None:
        """The distance of the tiles beside the melds from a win: 0 is complete. None if no win is open."""
        melds = len(self.melds)
        if melds > self.shapes.sets:
            return None
        shown = [tile for meld in self.melds for tile in meld]
        room = bytearray(self.supply)
        for tile in shown:
            room[tile.index] = max(0, room[tile.index] - 1)
        held = count(tiles)
        found = [_plain(shapes, held, melds, bytes(room)) for shapes in self._suit_choices(shown)]
        if wild_kinds := [kind for kind in self.wild_kinds if room[kind.index]]:
            wilds = [tile for tile in tiles if tile in wild_kinds]
            naturals = changed(held, wilds, -1)
            found += _with_wilds(self.shapes, naturals, len(wilds), melds, _bits(wild_kinds))
        if (nearest := _nearest(found)) is None:
            return None
        used_up = _bits(tile for tile in nearest.useful if held[tile.index] >= room[tile.index])
        return Distance(nearest.away, nearest.kinds & ~used_up if nearest.away else 0)

    def _suit_choices(self, shown: list[Tile]) -> list[Shapes]:
        """The shapes, once for each choice of suits that the melds leave."""
        if self.most_suits is None:
            return [self.shapes]
        free = sorted(_NUMBERED_SUITS.difference(tile.suit for tile in shown))
        return [
            replace(self.shapes, suits=tuple(suit for suit in self.shapes.suits if suit[0].suit not in void))
            for void in combinations(free, len(_NUMBERED_SUITS) - self.most_suits)
        ]


def _plain(shapes: Shapes, held: Counts, melds: int, room: Counts) -> Distance | None:
    """The distance without wilds, where a hand has `room` for only so many of each kind."""
    size = shapes.size - 3 * melds
    found = [_sets(shapes, held, room, shapes.pair_kinds).get(size)]
    if not melds:
        found += [distance for _, distance in _concealed_forms(shapes, held, room)]
    nearest = _nearest(found)
    fixed_parts = [shapes.odd_pair] if shapes.odd_pair else []
    for fixed in fixed_parts + list(KNITS if KNITTED_STRAIGHT in shapes.forms else ()):
        part = _cheapest(_singles(fixed, held, room), len(fixed))
        if part and len(fixed) <= size and not (nearest and nearest.away < part.away):
            rest = changed(held, [tile for tile in fixed if held[tile.index]], -1)
            others = _sets(shapes, rest, changed(room, fixed, -1), shapes.pair_kinds)
            nearest = _nearest([nearest, _both(part, others.get(size - len(fixed)))])
    return nearest


def _with_wilds(shapes: Shapes, naturals: Counts, wilds: int, melds: int, kinds: int) -> Iterator[Distance]:
    """The distance of each form with wilds. A wild can be a fifth copy, but a group needs a natural tile."""
    size, sets = shapes.size - 3 * melds, shapes.sets - melds

    def filled(gaps: Distance, bare_groups: int) -> Distance:
        bare = 0 if shapes.wilds_alone else max(0, bare_groups)
        if gaps.away - wilds > bare:
            return Distance(gaps.away - wilds, gaps.kinds | kinds)
        return Distance(bare, gaps.kinds & ~kinds)

    by_size = _sets(shapes, naturals, _NO_LIMIT, frozenset(t for t in shapes.pair_kinds if naturals[t.index]))
    if gaps := by_size.get(size):
        yield filled(gaps, sets + 1 - (size - gaps.away))
    # Or the pair is yet to be begun. Then the last tile to come cannot be one for the sets.
    gaps, pairs = by_size[size - 2], _bits(shapes.pair_kinds)
    bare = 1 + max(0, sets - (size - 2 - gaps.away))
    for_sets = gaps.kinds if shapes.wilds_alone or max(gaps.away + 2 - wilds, bare) > 1 else 0
    yield filled(Distance(gaps.away + 2, for_sets | pairs), bare)
    for form, gaps in () if melds else _concealed_forms(shapes, naturals, _NO_LIMIT):
        if gaps:
            yield filled(gaps, {PAIRS: size // 2, ORPHANS: 1}.get(form, 0) - (size - gaps.away))


def _concealed_forms(shapes: Shapes, held: Counts, room: Counts) -> Iterator[tuple[str, Distance | None]]:
    """The distance of each form that allows no meld."""
    if PAIRS in shapes.forms:
        yield PAIRS, _cheapest(_pairs(shapes, held, room), shapes.size // 2)
    if PAIRS_AND_PUNG in shapes.forms:
        pairs = sorted(_pairs(shapes, held, room))
        for tile in (tile for suit in shapes.suits for tile in suit if room[tile.index] >= 3):
            others = _cheapest([pair for pair in pairs if pair[1] != 1 << tile.index], shapes.size // 2 - 1)
            yield PAIRS_AND_PUNG, _both(_cheapest([_part(tile, 3, held[tile.index])], 1), others)
    if ORPHANS in shapes.forms:
        seconds = [_part(tile, 1, held[tile.index] - 1) for tile in ORPHAN_KINDS if room[tile.index] > 1]
        each = _cheapest(_singles(ORPHAN_KINDS, held, room), len(ORPHAN_KINDS))
        yield ORPHANS, _both(each, _cheapest(seconds, 1))
    if KNITTED in shapes.forms:
        for knit in KNITS:
            yield KNITTED, _cheapest(_singles(knit + HONOURS, held, room), shapes.size)


_Part = tuple[int, int]
"""Some copies of one kind that a form may use: how many of them are lacking, and the kind's bit."""


def _part(tile: Tile, wanted: int, held: int) -> _Part:
    return wanted if held <= 0 else max(0, wanted - held), 1 << tile.index


def _singles(tiles: Iterable[Tile], held: Counts, room: Counts) -> list[_Part]:
    return [_part(tile, 1, held[tile.index]) for tile in tiles if room[tile.index]]


def _pairs(shapes: Shapes, held: Counts, room: Counts) -> list[_Part]:
    return [
        _part(tile, 2, held[tile.index] - used)
        for used in ((0, 2, 4) if shapes.four_alike_as_pairs else (0,))
        for suit in shapes.suits
        for tile in suit
        if room[tile.index] >= used + 2
    ]


def _cheapest(parts: list[_Part], wanted: int) -> Distance | None:
    """The distance of the best choice of so many parts; None if there are too few."""
    if len(parts) < wanted:
        return None
    costs = sorted([lacking for lacking, _ in parts])[:wanted]
    return Distance(sum(costs), sum({kind for lacking, kind in parts if 0 < lacking <= costs[-1]}))


def _both(one: Distance | None, other: Distance | None) -> Distance | None:
    return one and other and Distance(one.away + other.away, one.kinds | other.kinds)


def _nearest(distances: Iterable[Distance | None]) -> Distance | None:
    nearest = None
    for each in filter(None, distances):
        if nearest is None or each.away < nearest.away:
            nearest = each
        elif each.away == nearest.away:
            nearest = Distance(each.away, each.kinds | nearest.kinds)
    return nearest


def _bits(tiles: Iterable[Tile]) -> int:
    return sum([1 << tile.index for tile in tiles])


_BySize = dict[int, Distance]
"""The distance of so many tiles in sets, and in one pair if the number calls for it."""


def _sets(shapes: Shapes, held: Counts, room: Counts, pair_kinds: frozenset[Tile]) -> _BySize:
    tables = []
    for suit in shapes.suits:
        span = slice(suit[0].index, suit[-1].index + 1)
        tables.append(_suit(span.start, held[span], room[span], pair_kinds.intersection(suit)))
    return reduce(lambda one, other: _joined(one, other, shapes.size), tables)


def _joined(one: _BySize, other: _BySize, largest: int) -> _BySize:
    joined: _BySize = {}
    for size, (away, kinds) in one.items():
        for more, (further, others) in other.items():
            total = size + more
            if total <= largest and total % 3 != 1:
                known = joined.get(total)
                if known is None or away + further < known.away:
                    joined[total] = Distance(away + further, kinds | others)
                elif away + further == known.away:
                    joined[total] = Distance(known.away, known.kinds | kinds | others)
    return joined


# A plan is a choice of sets, and perhaps a pair, to make in one suit. A suit's plans are packed in one
# integer, so that a shift takes them all a step further at once. It has a row for each size, and in that a
# cell for each number of tiles lacking. A cell's lowest bit says that there is such a plan, and the others
# which ranks any of them lacks.
_CELL = 1 + 9
_ROW = _CELL * (_LARGEST_HAND + 1)
_SIZES = [size for size in range(_LARGEST_HAND + 1) if size % 3 != 1]
_ONE_ROW = (1 << _ROW) - 1
_ROWS = sum(_ONE_ROW << size * _ROW for size in _SIZES)
_LOWEST_BITS = sum(1 << place for place in range(0, _ROWS.bit_length(), _CELL))


@lru_cache(_SUIT_CACHE_SIZE)
def _suit(start: int, held: Counts, room: Counts, pair_kinds: frozenset[Tile]) -> _BySize:
    # Rank by rank, the plans are kept apart by how many chows end on this rank and how many on the next.
    by_chows = {(0, 0): 1}
    for rank, (have, most) in enumerate(zip(held, room, strict=True), 1):
        tile = ALL_TILES[start + rank - 1]
        following: dict[tuple[int, int], int] = {}
        for (ending, running), plans in by_chows.items():
            plans &= _ROWS
            wanting = plans | (plans & _LOWEST_BITS) << rank
            for copies, chows, size in _moves(tile in CHOWS, tile in pair_kinds, most - ending - running):
                lacking = copies + ending + running - have
                moved = wanting << size * _ROW + lacking * _CELL if lacking > 0 else plans << size * _ROW
                following[running, chows] = following.get((running, chows), 0) | moved
        by_chows = following
    found = {}
    for size in _SIZES:
        if row := by_chows[0, 0] >> size * _ROW & _ONE_ROW:
            away = (row & -row).bit_length() // _CELL
            found[size] = Distance(away, (row >> away * _CELL & (1 << _CELL) - 1) >> 1 << start)
    return found


@cache
def _moves(may_chow: bool, may_pair: bool, room: int) -> list[tuple[int, int, int]]:
    """What may begin on one rank: how many copies it takes, how many chows it has, and its size."""
    # Three like chows are also three pungs, so two are enough. Two like pungs need wilds.
    return [
        (copies, chows, copies + 2 * chows)
        for chows, pungs, pairs in product(range(3 if may_chow else 1), range(3), range(2 if may_pair else 1))
        if (copies := chows + 3 * pungs + 2 * pairs) <= room
    ]
