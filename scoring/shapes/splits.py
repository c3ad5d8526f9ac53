"""Every way to split concealed tiles into a winning shape."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, permutations
from typing import NamedTuple

from tilesight.scoring.hands.tiles import ALL_TILES, BAMBOO, CHARACTERS, CHOWS, DOTS, HONOURS, TERMINALS, Tile

Counts = bytes
"""How many there are of each kind, by `Tile.index`."""

SETS = "sets"
PAIRS = "pairs"
PAIRS_AND_PUNG = "pairs_and_pung"
ORPHANS = "orphans"
KNITTED = "knitted"
KNITTED_STRAIGHT = "knitted_straight"

ORPHAN_KINDS = TERMINALS + HONOURS
KNITS = tuple(
    CHARACTERS[first::3] + DOTS[second::3] + BAMBOO[third::3]
    for first, second, third in permutations(range(3))
)
"""The six knitted patterns: 147, 258 and 369, each in its own suit."""

SUIT_CACHE_SIZE = 1 << 14
_COPIES = {"single": 1, "pair": 2, "pung": 3, "kong": 4}


class Group(NamedTuple):
    """One part of a winning shape. Groups sort by their lowest tile."""

    start: int
    kind: str
    """`chow`, `pung`, `kong`, `pair`, `knitted` or `single`."""
    tiles: tuple[Tile, ...]
    gaps: tuple[Tile, ...] = ()
    """Those of its tiles for which wilds stand."""


class Split(NamedTuple):
    form: str
    groups: tuple[Group, ...]


@lru_cache(1 << 10)
def group_of(kind: str, first: Tile, gaps: tuple[Tile, ...] = ()) -> Group:
    return Group(first.index, kind, CHOWS[first] if kind == "chow" else (first,) * _COPIES[kind], gaps)


def count(tiles: Iterable[Tile]) -> Counts:
    counts = bytearray(len(ALL_TILES))
    for tile in tiles:
        counts[tile.index] += 1
    return bytes(counts)


def changed(counts: Counts, tiles: Iterable[Tile], by: int) -> Counts:
    edited = bytearray(counts)
    for tile in tiles:
        edited[tile.index] += by
    return bytes(edited)


def kinds_in(counts: Counts) -> list[Tile]:
    return list(compress(ALL_TILES, counts))


@dataclass(frozen=True)
class Shapes:
    """The shapes that win under one rule set."""

    sets: int
    suits: tuple[tuple[Tile, ...], ...]
    pair_kinds: frozenset[Tile]
    """What may be the pair beside the sets."""
    forms: frozenset[str] = frozenset()
    """The forms allowed besides sets and a pair."""
    four_alike_as_pairs: bool = True
    odd_pair: tuple[Tile, ...] = ()
    """Two different tiles that count as a pair."""
    wilds_alone: bool = False
    """Whether a set or pair may be made of wilds alone."""

    @property
    def size(self) -> int:
        return 3 * self.sets + 2

    def splits(self, counts: Counts, melds: int) -> list[Split]:
        """Every reading of the tiles that are not in the melds, with no wilds."""
        if (size := sum(counts)) != self.size - 3 * melds:
            return []
        found = [Split(SETS, groups) for groups in self._sets_and_pair(counts, size)]
        if self.odd_pair and all(counts[tile.index] for tile in self.odd_pair):
            pair = Group(self.odd_pair[0].index, "pair", self.odd_pair)
            rest = changed(counts, self.odd_pair, -1)
            found += [Split(SETS, (*sets, pair)) for sets in self._sets_and_pair(rest, size - 2)]
        if not melds or (melds == 1 and KNITTED_STRAIGHT in self.forms):
            found += self._other_forms(counts, melds)
        return found

    def _sets_and_pair(self, counts: Counts, size: int) -> list[tuple[Group, ...]]:
        """Every split of these `size` tiles into sets, and a pair if that number calls for one."""
        found: list[tuple[Group, ...]] = [()]
        pairs = size % 3 // 2
        for start, end in self._spans:
            held = counts[start:end]
            if not (in_suit := sum(held)):
                continue
            ways = _split_suit(start, held)
            if in_suit % 3:
                pairs -= 1
                if not self._takes_any_pair:
                    ways = tuple([way for way in ways if way[-1].tiles[0] in self.pair_kinds])
            if not ways:
                return []
            size -= in_suit
            found = (
                [found[0] + ways[0]] if len(found) == len(ways) == 1 else [a + b for a in found for b in ways]
            )
        return [] if pairs or size else found

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """Where each suit lies in the counts."""
        return [(suit[0].index, suit[-1].index + 1) for suit in self.suits]

    @cached_property
    def _takes_any_pair(self) -> bool:
        return all(map(self.pair_kinds.issuperset, self.suits))

    def _other_forms(self, counts: Counts, melds: int) -> Iterator[Split]:
        kinds = len(counts) - counts.count(0)
        # The pair and the fourth set can repeat at most three of the nine knitted tiles.
        if KNITTED_STRAIGHT in self.forms and kinds >= 9 and counts.count(1) >= 6:
            yield from self._knitted_straights(counts)
        if melds:
            return
        if not counts.count(1):
            yield from self._pairs(counts)
        elif ORPHANS in self.forms and kinds == 13 and kinds_in(counts) == list(ORPHAN_KINDS):
            groups = (
                group_of("pair" if counts[tile.index] == 2 else "single", tile) for tile in ORPHAN_KINDS
            )
            yield Split(ORPHANS, tuple(groups))
        elif KNITTED in self.forms and kinds == 14:
            held = kinds_in(counts)
            if any(set(held) <= {*knit, *HONOURS} for knit in KNITS):
                yield Split(KNITTED, tuple(group_of("single", tile) for tile in held))

    def _pairs(self, counts: Counts) -> Iterator[Split]:
        form = PAIRS_AND_PUNG if self.size % 2 else PAIRS
        if form not in self.forms or counts.count(3) > self.size % 2:
            return
        odd = [tile for tile in kinds_in(counts) if counts[tile.index] % 2]
        if len(odd) > 1 or (max(counts) > 3 and not self.four_alike_as_pairs):
            return
        rest = changed(counts, odd, -3)
        pairs = [group_of("pair", tile) for tile in kinds_in(rest) for _ in range(rest[tile.index] // 2)]
        if all(any(pair.tiles[0] in suit for suit in self.suits) for pair in pairs):
            yield Split(form, (*(group_of("pung", tile) for tile in odd), *pairs))

    def _knitted_straights(self, counts: Counts) -> Iterator[Split]:
        for knit in KNITS:
            for tile in knit:
                if not counts[tile.index]:
                    break
            else:
                strands = [Group(knit[at].index, "knitted", knit[at : at + 3]) for at in (0, 3, 6)]
                for rest in self._sets_and_pair(changed(counts, knit, -1), sum(counts) - len(knit)):
                    yield Split(KNITTED_STRAIGHT, (*strands, *rest))

    def is_sole_wait(self, counts: Counts, melds: int, tile: Tile, split: Split) -> bool:
        """Whether nothing but `tile` could have finished these tiles. One that has run out still counts.

        Seven pairs and thirteen orphans are not asked: their waits score nothing.
        """
        before = changed(counts, (tile,), -1)
        if split.form in (PAIRS, ORPHANS):
            return False
        if split.form == KNITTED_STRAIGHT:
            before = changed(before, [tile for strand in split.groups[:3] for tile in strand.tiles], -1)
            melds += 3
        if PAIRS_AND_PUNG in self.forms:
            rivals = (kind for suit in self.suits for kind in suit if kind is not tile)
            return not any(self.splits(changed(before, (kind,), 1), melds) for kind in rivals)
        # Either one suit is unfinished, or two are and whichever does not take the tile has the pair.
        parts = [(start, before[start:end]) for start, end in self._spans]
        unfinished = [part for part in parts if sum(part[1]) % 3]
        for part in unfinished:
            others_fit = all(_split_suit(*other) for other in unfinished if other is not part)
            if others_fit and _suit_waits(*part) not in ((), (tile,)):
                return False
        if melds or before.count(1) + before.count(3) != 1:
            return True
        odd = ALL_TILES[max(before.find(1), before.find(3))]
        return odd is tile or not self.splits(changed(before, (odd,), 1), melds)


@lru_cache(SUIT_CACHE_SIZE)
def _split_suit(start: int, held: Counts) -> tuple[tuple[Group, ...], ...]:
    """Every split of one suit into sets, with a pair last if the number of tiles calls for one."""
    spare = sum(held) % 3
    if spare == 1:
        return ()
    rest = held.lstrip(b"\0")
    if not rest:
        return ((),)
    start += len(held) - len(rest)
    tile = ALL_TILES[start]
    ways = []
    for pairs in (0, 1) if spare else (0,):
        for pungs in range((rest[0] - 2 * pairs) // 3 + 1):
            chows = rest[0] - 2 * pairs - 3 * pungs
            after = rest[1:]
            if chows:
                if tile not in CHOWS or after[0] < chows or after[1] < chows:
                    continue
                after = bytes((after[0] - chows, after[1] - chows)) + after[2:]
            for later in _split_suit(start + 1, after):
                kinds = ("pung",) * pungs + ("chow",) * chows
                pair = (group_of("pair", tile),) * pairs
                ways.append((*[group_of(kind, tile) for kind in kinds], *later, *pair))
    return tuple(ways)


@lru_cache(SUIT_CACHE_SIZE)
def _suit_waits(start: int, held: Counts) -> tuple[Tile, ...]:
    return tuple(
        ALL_TILES[start + place]
        for place in range(len(held))
        if any(held[max(place - 1, 0) : place + 2])
        and _split_suit(start, held[:place] + bytes((held[place] + 1,)) + held[place + 1 :])
    )
