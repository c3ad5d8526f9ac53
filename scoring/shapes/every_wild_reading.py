"""All the readings of a hand with a few wild tiles, for patterns that `wilds.py` knows nothing of."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import combinations

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import ALL_TILES, CHOWS, Tile
from tilesight.scoring.shapes.splits import SETS, Counts, Group, Shapes, Split, changed, group_of
from tilesight.scoring.shapes.wilds import other_forms

MAX_WILDS = 4

_CACHE_SIZE = 1 << 11


class EveryWildReading:
    """Natural tiles and so many wilds, beside some melds. It stands in for a `WildHand`."""

    def __init__(self, shapes: Shapes, naturals: Counts, wilds: int, melds: tuple[Group, ...]) -> None:
        self.likeness: Hashable = naturals
        self._splits: list[Split] = []
        if wilds > MAX_WILDS:
            raise TilesightError("too_large", message("house_rules.too_many_wilds").format(limit=MAX_WILDS))
        if sum(naturals) + wilds != shapes.size - 3 * len(melds):
            return
        self._splits = [Split(SETS, groups) for groups in _readings(shapes, naturals, wilds, True)]
        self._splits += [] if melds else other_forms(shapes, naturals, wilds)

    def splits(self, winds: tuple[Tile, ...] = ()) -> list[Split]:
        return self._splits


@lru_cache(_CACHE_SIZE)
def _readings(shapes: Shapes, naturals: Counts, wilds: int, needs_pair: bool) -> list[tuple[Group, ...]]:
    """The lowest natural tile goes into each group that can hold it, and so on."""
    rest = naturals.lstrip(b"\0")
    if not (rest or wilds):
        return [()]
    if rest:
        options = _groups_from(ALL_TILES[len(naturals) - len(rest)])
    else:
        options = _wilds_alone(shapes) if shapes.wilds_alone else ()
    found: dict[Hashable, tuple[Group, ...]] = {}
    for group, taken in options:
        is_pair = group.kind == "pair"
        if len(group.gaps) > wilds or any(naturals[tile.index] < taken.count(tile) for tile in taken):
            continue
        if is_pair and not (needs_pair and group.tiles[0] in shapes.pair_kinds):
            continue
        left = changed(naturals, taken, -1)
        for later in _readings(shapes, left, wilds - len(group.gaps), needs_pair and not is_pair):
            groups = (group, *later)
            found.setdefault(tuple(sorted([each[:2] for each in groups])), groups)
    return list(found.values())


_Option = tuple[Group, tuple[Tile, ...]]
"""A group, and the natural tiles that it takes."""


@cache
def _groups_from(tile: Tile) -> tuple[_Option, ...]:
    found = [
        (group_of(kind, tile, (tile,) * (size - taken)), (tile,) * taken)
        for kind, size in (("pung", 3), ("pair", 2))
        for taken in range(size, 0, -1)
    ]
    for first, chow in CHOWS.items():
        higher = [other for other in chow if other > tile]
        for size in range(len(higher) + 1) if tile in chow else ():
            for others in combinations(higher, size):
                gaps = tuple(each for each in chow if each not in (tile, *others))
                found.append((group_of("chow", first, gaps), (tile, *others)))
    return tuple(found)


@cache
def _wilds_alone(shapes: Shapes) -> tuple[_Option, ...]:
    kinds = [tile for suit in shapes.suits for tile in suit]
    whole = [group_of(kind, tile) for tile in kinds for kind in ("pair", "pung")]
    whole += [group_of("chow", tile) for tile in kinds if tile in CHOWS]
    return tuple((group._replace(gaps=group.tiles), ()) for group in whole)
