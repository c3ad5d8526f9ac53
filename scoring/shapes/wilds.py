"""The readings of a hand that holds wild tiles.

Eight wilds can be read in millions of ways, but patterns that read only a hand's outline look at little:
the suits, the honour sets, whether all sets are pungs, and 123 456 789. Of readings that agree on these,
one is kept. Where a pattern reads more, the search goes `by_rank`, and tells every set from every other.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import (
    ALL_TILES,
    BAMBOO,
    CHARACTERS,
    CHOWS,
    DOTS,
    DRAGONS,
    HONOURS,
    WINDS,
    Tile,
)
from tilesight.scoring.shapes.splits import (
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

MAX_WILDS_BY_RANK = 4

Groups = tuple[Group, ...]
Traits = tuple[int, int, int, int]
"""All that scoring can tell of some groups: sets, pairs, a sum that marks which they are, and chow bits."""
Frames = dict[Traits, Groups]

_NOTHING: Traits = (0, 0, 0, 0)
_KINDS = ("pair", "chow", "pung", "kong")
_ANY_CHOW = 0b1000
_THIRDS = 0b0111
"""123, 456 and 789, a bit each."""
# Larger caches make the garbage collector pause for longer than a search takes.
_CACHE_SIZE = 1 << 8
_GOALS = (
    *([("chow", first) for first in suit[::3]] for suit in (CHARACTERS, DOTS, BAMBOO)),
    *([("pung", tile) for tile in honours] for honours in (DRAGONS, WINDS)),
)


class WildHand:
    """Natural tiles and so many wilds, beside some melds."""

    def __init__(self, shapes: Shapes, naturals: Counts, wilds: int, melds: Groups, by_rank: bool) -> None:
        if by_rank and wilds > MAX_WILDS_BY_RANK:
            reason = message("house_rules.too_many_wilds").format(limit=MAX_WILDS_BY_RANK)
            raise TilesightError("too_large", reason)
        self._shapes = shapes
        self._fixed: list[Split] = []
        self._unfinished: list[tuple[Groups, int, bool]] = []
        self.likeness: Hashable = None
        """Beside the same melds, two hands with the same likeness score the same."""
        if sum(naturals) + wilds != shapes.size - 3 * len(melds):
            return
        frames = _frames(shapes, naturals, melds, by_rank)
        for (sets, pairs, _, _), groups in frames.items():
            if sets == shapes.sets and pairs:
                self._fixed.append(Split(SETS, groups))
            elif by_rank:
                fillings = _every_filling(shapes, shapes.sets - sets, not pairs)
                self._fixed += [Split(SETS, groups + filling) for filling in fillings]
            else:
                for begun in _goals_in_reach(groups + melds, shapes.sets - sets):
                    self._unfinished.append((groups + begun, shapes.sets - sets - len(begun), not pairs))
        others = [] if melds else list(_other_forms(shapes, naturals, wilds))
        self._fixed += others
        held = (*kinds_in(naturals), *(meld.tiles[0] for meld in melds))
        suit = next((suit for suit in shapes.suits for tile in held if tile in suit), HONOURS)
        self._suit = CHARACTERS if suit is HONOURS else suit
        suits = {tile.suit for tile in held}
        self.likeness = (frozenset(frames), tuple([form for form, _ in others]), len(suits), "z" in suits)

    def splits(self, winds: tuple[Tile, ...] = ()) -> list[Split]:
        """The distinct readings. `winds` are the seat's and the round's, which wilds alone may become.

        Sets with no natural tile are all the same pung, since whichever is best once is best again.
        """
        if not self._unfinished:
            return self._fixed
        allowed = self._shapes.pair_kinds
        pair_kinds = [next(t for t in self._suit if t in allowed), *(winds[:1] or DRAGONS[:1])]
        pairs = [(_all_wild("pair", tile),) for tile in pair_kinds if tile in allowed]
        pungs = [(_all_wild("pung", tile),) for tile in dict.fromkeys((self._suit[0], DRAGONS[0], *winds))]
        return self._fixed + [
            Split(SETS, groups + pung * sets + pair)
            for groups, sets, needs_pair in self._unfinished
            for pung in (pungs if sets else pungs[:1])
            for pair in (pairs if needs_pair else [()])
        ]


def _frames(shapes: Shapes, naturals: Counts, melds: Groups, by_rank: bool) -> Frames:
    """Groups that each hold a natural tile and together hold them all. Their traits include the melds'."""
    found: Frames = {_NOTHING: ()}
    outside = sum(naturals)
    for suit in shapes.suits:
        start = suit[0].index
        held, laid = naturals[start : start + len(suit)], tuple(m for m in melds if m.tiles[0] in suit)
        if not (laid or any(held)):
            continue
        outside -= sum(held)
        joined: Frames = {}
        for (sets, pairs, marks, chows), groups in _best_suit_frames(
            shapes, start, held, laid, by_rank
        ).items():
            for (more_sets, more_pairs, more_marks, more_chows), before in found.items():
                if sets + more_sets <= shapes.sets and pairs + more_pairs <= 1:
                    traits = (
                        sets + more_sets,
                        pairs + more_pairs,
                        marks + more_marks,
                        max(chows, more_chows),
                    )
                    joined.setdefault(traits, before + groups)
        found = joined
    if not shapes.wilds_alone:
        found = {traits: groups for traits, groups in found.items() if traits[:2] == (shapes.sets, 1)}
    return {} if outside else found if by_rank else _unbeaten(shapes, found)


@lru_cache(_CACHE_SIZE)
def _best_suit_frames(shapes: Shapes, start: int, held: Counts, melds: Groups, by_rank: bool) -> Frames:
    """From here on, only the number of thirds in one suit matters, and not which they are."""
    found: Frames = {}
    frames = _suit_frames(start, held, shapes.sets, shapes.pair_kinds, by_rank)
    for (sets, pairs, marks, chows), groups in frames.items():
        for meld in melds:
            chows |= _traits(meld, by_rank)[3]
        chows = chows and _ANY_CHOW + (chows & _THIRDS).bit_count()
        found.setdefault((sets + len(melds), pairs, marks, chows), groups)
    return _unbeaten(shapes, found)


def _unbeaten(shapes: Shapes, frames: Frames) -> Frames:
    """Leaves out a frame if another is as near to 1 to 9, as free of chows, and as well off for room."""
    kept: Frames = {}
    rivals: dict[tuple[int, int, int], list[tuple[int, int]]] = {}
    for traits in sorted(frames, key=lambda traits: (traits[0], bool(traits[3]), -traits[3])):
        sets, pairs, marks, chows = traits
        reach = (chows & _THIRDS) + (shapes.sets - sets) * shapes.wilds_alone
        reach = reach if reach >= 3 else 0
        earlier = rivals.setdefault((0 if shapes.wilds_alone else sets, pairs, marks), [])
        if not any((chows or not its_chows) and its_reach >= reach for its_chows, its_reach in earlier):
            earlier.append((chows, reach))
            kept[traits] = frames[traits]
    return kept


def _traits(group: Group, by_rank: bool) -> Traits:
    first, is_pair = group.tiles[0], group.kind == "pair"
    if by_rank:
        return int(not is_pair), int(is_pair), 8 ** (4 * first.index + _KINDS.index(group.kind)), 0
    if is_pair:
        return 0, 1, first.rank if first in HONOURS else 0, 0
    if group.kind == "chow":
        return 1, 0, 0, _ANY_CHOW | (first.rank % 3 == 1) << first.rank // 3
    return 1, 0, 8**first.rank if first in HONOURS else 0, 0


@lru_cache(_CACHE_SIZE)
def _suit_frames(
    start: int, held: Counts, most_sets: int, pair_kinds: frozenset[Tile], by_rank: bool
) -> Frames:
    rest = held.lstrip(b"\0")
    if not rest:
        return {_NOTHING: ()}
    if len(rest) < len(held):
        return _suit_frames(start + len(held) - len(rest), rest, most_sets, pair_kinds, by_rank)
    found: Frames = {}
    for group, taken, (sets, pairs, marks, chows) in _groups_from(ALL_TILES[start], by_rank):
        left = [have - take for have, take in zip(held, taken, strict=False)]
        if min(left) < 0 or (pairs and group.tiles[0] not in pair_kinds):
            continue
        later = _suit_frames(start, bytes(left) + held[len(left) :], most_sets, pair_kinds, by_rank)
        for (more_sets, more_pairs, more_marks, more_chows), groups in later.items():
            if sets + more_sets <= most_sets and pairs + more_pairs <= 1:
                traits = (sets + more_sets, pairs + more_pairs, marks + more_marks, chows | more_chows)
                if traits not in found:
                    found[traits] = (group, *groups)
    return found


@lru_cache(2 * len(ALL_TILES))
def _groups_from(tile: Tile, by_rank: bool) -> list[tuple[Group, tuple[int, ...], Traits]]:
    """Groups whose lowest natural tile is this one, with how many of it and the next two each takes."""
    found: list[tuple[Group, tuple[int, ...]]] = [
        (group_of(kind, tile, (tile,) * (size - taken)), (taken,))
        for kind, size in (("pung", 3), ("pair", 2))
        for taken in range(size, 0, -1)
    ]
    for taken in ((1, 1, 1), (1, 1), (1, 0, 1), (1,)):
        naturals = {ALL_TILES[tile.index + step] for step, take in enumerate(taken) if take}
        fitting = [chow for chow in CHOWS.values() if naturals.issubset(chow)]
        for chow in fitting if by_rank else sorted(fitting, key=lambda chow: chow[0].rank % 3 != 1)[:1]:
            found.append((group_of("chow", chow[0], tuple(t for t in chow if t not in naturals)), taken))
    return [(group, taken, _traits(group, by_rank)) for group, taken in found]


def _all_wild(kind: str, first: Tile) -> Group:
    return group_of(kind, first, group_of(kind, first).tiles)


def _every_filling(shapes: Shapes, sets: int, needs_pair: bool) -> Iterator[Groups]:
    """Each way to make so many sets, and perhaps the pair, of wilds alone."""
    kinds = [tile for suit in shapes.suits for tile in suit]
    whole = [_all_wild("pung", tile) for tile in kinds] + [_all_wild("chow", t) for t in kinds if t in CHOWS]
    pairs = (
        [(_all_wild("pair", tile),) for tile in kinds if tile in shapes.pair_kinds] if needs_pair else [()]
    )
    return (some + pair for some, pair in product(combinations_with_replacement(whole, sets), pairs))


def _goals_in_reach(groups: Groups, sets: int) -> Iterator[Groups]:
    """Nothing, then the sets of wilds that would finish each pattern of several sets."""
    yield ()
    have = {("pung" if group.kind == "kong" else group.kind, group.tiles[0]) for group in groups}
    for goal in _GOALS if sets else ():
        missing = [part for part in goal if part not in have]
        if 0 < len(missing) <= sets:
            yield tuple(_all_wild(*part) for part in missing)


def _other_forms(shapes: Shapes, naturals: Counts, wilds: int) -> Iterator[Split]:
    held = kinds_in(naturals)
    repeats = sum(naturals) - len(held)
    if PAIRS in shapes.forms:
        yield from _pairs(shapes, {tile: naturals[tile.index] for tile in held}, wilds)
    if ORPHANS in shapes.forms and repeats <= 1 and set(held).issubset(ORPHAN_KINDS):
        pair = max(ORPHAN_KINDS, key=lambda tile: naturals[tile.index])
        if held or shapes.wilds_alone:
            singles = _singles([tile for tile in ORPHAN_KINDS if tile is not pair], held)
            yield Split(ORPHANS, (*singles, group_of("pair", pair, (pair,) * (2 - naturals[pair.index]))))
    if KNITTED in shapes.forms and not repeats:
        suited = set(held).difference(HONOURS)
        knit = next((knit for knit in KNITS if suited.issubset(knit)), None)
        for preferred in (HONOURS + knit, knit + HONOURS) if knit else ():
            gaps = [tile for tile in preferred if tile not in held][:wilds]
            yield Split(KNITTED, _singles(sorted(held + gaps), held))


def _singles(tiles: list[Tile], held: list[Tile]) -> Groups:
    return tuple(group_of("single", tile, () if tile in held else (tile,)) for tile in tiles)


def _pairs(shapes: Shapes, held: dict[Tile, int], wilds: int) -> Iterator[Split]:
    halves = [tile for tile, copies in held.items() if copies % 2]
    wholes = [tile for tile, copies in held.items() for _ in range(copies // 2)]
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
