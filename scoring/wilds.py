"""The readings of a hand that holds wild tiles.

Eight wilds can be read in millions of ways, but the patterns of a game with wilds look at little: the
suits, the honour sets, whether all sets are pungs, and 123 456 789. Of readings that agree on these,
one is kept. The tests compare the best of them with the best of all substitutions.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tilesight.scoring.shapes import (
    KNITS,
    KNITTED,
    ORPHAN_KINDS,
    ORPHANS,
    PAIRS,
    SETS,
    Counts,
    Group,
    Shapes,
    Split,
    group_of,
    kinds_in,
)
from tilesight.scoring.tiles import ALL_TILES, BAMBOO, CHARACTERS, CHOWS, DOTS, DRAGONS, HONOURS, WINDS, Tile

Groups = tuple[Group, ...]

_CACHE_SIZE = 1 << 11
_STRAIGHTS = [suit[::3] for suit in (CHARACTERS, DOTS, BAMBOO)]


class _Traits(NamedTuple):
    """All that scoring can tell about some groups."""

    sets: int = 0
    pair: Tile | None = None
    has_chow: bool = False
    thirds: int = 0
    """Which of 123, 456 and 789 one suit has, a bit each."""
    honour_pungs: tuple[int, ...] = ()


def wild_splits(
    shapes: Shapes, naturals: Counts, wilds: int, melds: Groups, winds: Iterable[Tile] = ()
) -> list[Split]:
    """The distinct readings of the concealed tiles. `winds` are those that score as pungs or the pair."""
    if sum(naturals) + wilds != shapes.size - 3 * len(melds):
        return []
    found = []
    for groups, spare_sets, spare_pair in _frames(shapes, naturals, melds):
        if not (spare_sets or spare_pair):
            found.append(Split(SETS, groups))
        else:
            for extra in _all_wild_groups(shapes, groups + melds, spare_sets, spare_pair, tuple(winds)):
                found.append(Split(SETS, groups + extra))
    return found if melds else [*found, *_other_forms(shapes, naturals, wilds)]


@lru_cache(64)
def _frames(shapes: Shapes, naturals: Counts, melds: Groups) -> list[tuple[Groups, int, bool]]:
    """Groups that use up the natural tiles, with how many sets, and whether the pair, are still to make."""
    found: dict[_Traits, Groups] = {_Traits(): ()}
    placed = 0
    for suit in shapes.suits:
        start = suit[0].index
        held = naturals[start : start + len(suit)]
        placed += sum(held)
        claimed = _Traits()
        for meld in melds:
            if meld.tiles[0] in suit:
                claimed = _with(claimed, meld)
        joined: dict[_Traits, Groups] = {}
        for own, groups in _suit_frames(start, held, shapes.sets - len(melds), shapes.pair_kinds).items():
            thirds = (1 << (own.thirds | claimed.thirds).bit_count()) - 1
            for (sets, pair, has_chow, best_thirds, _), before in found.items():
                sets += own.sets + claimed.sets
                if sets <= shapes.sets and not (pair and own.pair):
                    has_chow = has_chow or own.has_chow or claimed.has_chow
                    key = _Traits(
                        sets, pair or own.pair, has_chow, max(best_thirds, thirds), own.honour_pungs
                    )
                    joined.setdefault(key, before + groups)
        found = joined
    if placed < sum(naturals):
        return []
    return [
        (groups, shapes.sets - traits.sets, not traits.pair)
        for traits, groups in found.items()
        if (shapes.wilds_alone or (traits.sets == shapes.sets and traits.pair))
        and not _is_outdone(traits, found, shapes.sets)
    ]


def _is_outdone(traits: _Traits, rivals: dict[_Traits, Groups], sets: int) -> bool:
    """Chows are worth nothing beside pungs unless they can still become 1 to 9."""
    can_run = traits.thirds.bit_count() + sets - traits.sets >= 3
    if can_run or not traits.has_chow:
        return False
    better = [traits._replace(thirds=more) for more in (1, 3, 7) if more > traits.thirds]
    better += [traits._replace(has_chow=False, thirds=0)]
    return any(rival in rivals for rival in better)


def _with(traits: _Traits, group: Group) -> _Traits:
    sets, pair, has_chow, thirds, honour_pungs = traits
    first = group.tiles[0]
    if group.kind == "pair":
        return _Traits(sets, first if first in HONOURS else CHARACTERS[0], has_chow, thirds, honour_pungs)
    if group.kind == "chow":
        third = 1 << first.rank // 3 if first.rank % 3 == 1 else 0
        return _Traits(sets + 1, pair, True, thirds | third, honour_pungs)
    if first in HONOURS:
        honour_pungs = tuple(sorted((*honour_pungs, first.index)))
    return _Traits(sets + 1, pair, has_chow, thirds, honour_pungs)


@lru_cache(_CACHE_SIZE)
def _suit_frames(start: int, held: Counts, sets: int, pair_kinds: frozenset[Tile]) -> dict[_Traits, Groups]:
    """Ways to put one suit's tiles into at most `sets` sets and a pair, each holding at least one."""
    rest = held.lstrip(b"\0")
    if not rest:
        return {_Traits(): ()}
    if len(rest) < len(held):
        return _suit_frames(start + len(held) - len(rest), rest, sets, pair_kinds)
    found: dict[_Traits, Groups] = {}
    for group, taken in _groups_from(ALL_TILES[start]):
        is_pair = group.kind == "pair"
        if not (group.tiles[0] in pair_kinds if is_pair else sets):
            continue
        left = [have - take for have, take in zip(held, taken, strict=False)]
        if min(left) >= 0:
            after = bytes(left) + held[len(left) :]
            room = (sets, frozenset()) if is_pair else (sets - 1, pair_kinds)
            for traits, groups in _suit_frames(start, after, *room).items():
                found.setdefault(_with(traits, group), (group, *groups))
    return found


@lru_cache(len(ALL_TILES))
def _groups_from(tile: Tile) -> list[tuple[Group, tuple[int, ...]]]:
    """Groups whose lowest natural tile is this one, with how many of it and the next two each takes."""
    found: list[tuple[Group, tuple[int, ...]]] = [
        (group_of(kind, tile, (tile,) * (size - taken)), (taken,))
        for kind, size in (("pung", 3), ("pair", 2))
        for taken in range(size, 0, -1)
    ]
    for chow in CHOWS.values():
        if tile in chow:
            for taken in ((1, 1, 1), (1, 1), (1, 0, 1), (1,)):
                naturals = [ALL_TILES[tile.index + step] for step, take in enumerate(taken) if take]
                if naturals[-1] in chow:
                    gaps = tuple(kind for kind in chow if kind not in naturals)
                    found.append((group_of("chow", chow[0], gaps), taken))
    return found


@lru_cache(len(ALL_TILES) * 3)
def _all_wild(kind: str, first: Tile) -> Group:
    return group_of(kind, first, group_of(kind, first).tiles)


def _all_wild_groups(
    shapes: Shapes, others: Groups, sets: int, needs_pair: bool, winds: tuple[Tile, ...]
) -> Iterator[Groups]:
    """Finishes a pattern of several sets, or none, and spends what is left on the one best kind of pung."""
    suit = next((suit for suit in shapes.suits for g in others if g.tiles[0] in suit), CHARACTERS)
    suit = CHARACTERS if suit is HONOURS else suit
    have = {
        ("chow" if group.kind == "chow" else "pung", group.tiles[0])
        for group in others
        if group.kind != "pair"
    }
    goals = [[("chow", first) for first in straight] for straight in _STRAIGHTS]
    goals += [[("pung", tile) for tile in honours] for honours in (DRAGONS, WINDS)]
    missing = [[part for part in goal if part not in have] for goal in goals]
    pairs: list[Groups] = [()]
    if needs_pair:
        plain = next(tile for tile in suit if tile in shapes.pair_kinds)
        kinds = dict.fromkeys((plain, *(winds[:1] or DRAGONS[:1])))
        pairs = [(_all_wild("pair", tile),) for tile in kinds if tile in shapes.pair_kinds]
    for parts in [[], *(parts for parts in missing if 0 < len(parts) <= sets)]:
        begun = tuple(_all_wild(*part) for part in parts)
        left = sets - len(parts)
        for filler in dict.fromkeys((suit[0], DRAGONS[0], *winds)) if left else suit[:1]:
            for pair in pairs:
                yield (*begun, *(_all_wild("pung", filler),) * left, *pair)


def _other_forms(shapes: Shapes, naturals: Counts, wilds: int) -> Iterator[Split]:
    held = kinds_in(naturals)
    repeats = sum(naturals) - len(held)
    if PAIRS in shapes.forms:
        yield from _pairs(shapes, {tile: naturals[tile.index] for tile in held}, wilds)
    if ORPHANS in shapes.forms and repeats <= 1 and set(held) <= set(ORPHAN_KINDS):
        pair = max(ORPHAN_KINDS, key=lambda tile: naturals[tile.index])
        if held or shapes.wilds_alone:
            singles = _singles([tile for tile in ORPHAN_KINDS if tile is not pair], held)
            yield Split(ORPHANS, (*singles, group_of("pair", pair, (pair,) * (2 - naturals[pair.index]))))
    if KNITTED in shapes.forms and not repeats:
        knit = next((knit for knit in KNITS if set(held) <= {*knit, *HONOURS}), None)
        for preferred in (HONOURS + knit, knit + HONOURS) if knit else ():
            gaps = [tile for tile in preferred if tile not in held][:wilds]
            yield Split(KNITTED, _singles(sorted(held + gaps), held))


def _singles(tiles: list[Tile], held: list[Tile]) -> Groups:
    return tuple(group_of("single", tile, () if tile in held else (tile,)) for tile in tiles)


def _pairs(shapes: Shapes, held: dict[Tile, int], wilds: int) -> Iterator[Split]:
    halves = [tile for tile, copies in held.items() if copies % 2]
    wholes = list(Counter({tile: copies // 2 for tile, copies in held.items()}).elements())
    spare = (wilds - len(halves)) // 2
    # Two spare wilds can each join half of a natural pair, so that no pair is wilds alone.
    while spare > 0 and wholes and not shapes.wilds_alone:
        halves += [wholes.pop()] * 2
        spare -= 1
    if spare < 0 or (spare and not shapes.wilds_alone):
        return
    groups = [group_of("pair", tile) for tile in wholes] + [group_of("pair", t, (t,)) for t in halves]
    for filler in (next(iter(held), CHARACTERS[0]), DRAGONS[0]) if spare else DRAGONS[:1]:
        yield Split(PAIRS, (*groups, *(_all_wild("pair", filler),) * spare))
