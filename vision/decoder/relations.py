"""What the decoder's network is told: each proposal by itself, and how it lies to a few others.

Every measure is a ratio or an angle between faces, so the photo's size and the side of the table drop out.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilesight.imaging.crops import Floats
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, NOT_A_TILE, WINDS, XIANGQI
from tilesight.scoring import ALL_TILES
from tilesight.vision.faces import SUITS_WITH_A_TOP, Face
from tilesight.vision.geometry import Geometry, Indices, Points, Reals

NEAR, FAR = 5, 3
"""A face looks at its parent, so many near faces, the nearest of so many other clumps, and the main one."""

PLAIN_CONTRAST = 0.15  # below this a face has no strokes
INKED = 0.25  # above this contrast it surely has a design

_BONUS = frozenset(tile.code for tile in ALL_TILES if tile.is_bonus)
_EXTRAS = _BONUS - frozenset(FLOWERS)
_SUITS = "mpsrkzfaj"
_CLEAR = 0.35  # the chance of a face, as a share of the clearest faces'
_CLEAREST = 5  # faces that show what the detector scores a clear one
_FAINT_COST, _BACK_COST, _CLUMPED = 0.45, 0.5, 0.45  # in tile widths of gap
_FULL_ROW = 14  # faces
_USUAL_GROUND = (200.0, 200.0, 200.0)


@dataclass(frozen=True)
class Relations:
    """The faces form a tree, in which each hangs from the nearest of those before it in `order`."""

    lie: Geometry
    alone: Floats  # faces x measures
    pairs: Floats  # neighbours x faces x measures
    neighbours: Indices  # neighbours x faces; the first is the parent, and the root is its own
    clumps: Indices  # for each face, the number of the clump of touching faces that it is in
    order: Indices


class _Table:
    """The measures that the others are made from."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces, self.lie = faces, Geometry(faces)
        self.none, self.back, self.blank = np.array(
            [[face.chances.get(kind, 0) for kind in (NOT_A_TILE, BACK, BLANK)] for face in faces], float
        ).T
        self.kinds = [next((k for k in f.chances if k not in (NOT_A_TILE, BACK)), BLANK) for f in faces]
        self.suits = np.array([_SUITS.index(kind[1]) for kind in self.kinds])
        self.ranks = np.array([int(kind[0]) for kind in self.kinds])
        presence = np.array([face.presence for face in faces])
        self.front = (1 - self.none - self.back).clip(0, 1)
        self.best_presence = max(0.3, float(np.sort(presence * self.front)[-_CLEAREST:].mean()))
        self.presence = (presence / self.best_presence).clip(0, 1.3)
        self.is_clear = self.presence * (1 - self.none) > _CLEAR
        self.is_front = self.is_clear & (self.front > self.back)
        self.has_axis = np.array([face.angle is not None for face in faces]) & ~self.lie.is_round
        self.grounds = np.log(np.array([face.ground or _USUAL_GROUND for face in faces]) + 15)
        self.order, self.parents, self.clumps = self._tree()
        self._measure_clumps()

    def _tree(self) -> tuple[Indices, Indices, Indices]:
        """Prim's spanning tree from the largest clear face, and the clumps that its short links make."""
        lie, faint, is_back = self.lie, _FAINT_COST * ~self.is_clear, self.back > self.front
        costs = lie.gaps.clip(0) + 0.05 * lie.distances / lie.sizes
        costs += faint + faint[:, None] + _BACK_COST * (is_back != is_back[:, None])
        last = int((lie.sizes * (self.is_front + 0.01)).argmax())
        order, parents, clumps = [last], np.full(len(costs), last), np.zeros(len(costs), np.intp)
        reach, count = np.full(len(costs), np.inf), 1
        for _ in range(len(costs) - 1):
            costs[:, last] = reach[last] = np.inf
            parents[costs[last] < reach] = last
            np.minimum(reach, costs[last], out=reach)
            order.append(last := int(reach.argmin()))
            is_apart = reach[last] > _CLUMPED
            clumps[last], count = count if is_apart else clumps[parents[last]], count + is_apart
        return np.array(order), parents, clumps

    def _measure_clumps(self) -> None:
        lie, clumps = self.lie, self.clumps
        self.counts = np.bincount(clumps)[clumps]
        self.clump_size = self.in_clump(lie.sizes)
        offsets = (lie.centres - self._points_in_clump(lie.centres)) / self.clump_size
        spread = self._points_in_clump(offsets**2)
        self.ways = np.where(self.counts > 1, np.exp(0.5j * np.angle(spread)), lie.ups * 1j)
        self.offsets = offsets / self.ways
        self.width = np.sqrt(self.in_clump(self.offsets.imag**2))
        merit = self.is_front * self.counts.clip(0, _FULL_ROW) * self.clump_size**2 / (0.7 + self.width)
        self.main = int(merit.argmax())
        self.is_main = clumps == clumps[self.main]
        has_top = np.array([kind[1] in SUITS_WITH_A_TOP for kind in self.kinds]) & self.has_axis
        weights = has_top * self.is_front * self.front * lie.sizes**2 * (0.15 + self.is_main)
        self.ahead = complex((lie.ups * weights).sum() / (weights.sum() + lie.sizes[self.main] ** 2))

    def in_clump(self, values: NDArray[np.float64] | NDArray[np.bool_]) -> Reals:
        """For each face, the mean over its clump."""
        return np.asarray(np.bincount(self.clumps, values)[self.clumps] / self.counts)

    def _points_in_clump(self, points: Points) -> Points:
        return self.in_clump(points.real) + 1j * self.in_clump(points.imag)


def relations_of(faces: Sequence[Face], size: tuple[int, int], set_aside: Collection[str] = ()) -> Relations:
    """`size` is the photo's. `set_aside` has the playing kinds that may lie apart, as flowers do."""
    table = _Table(faces)
    neighbours = _neighbours(table)
    alone = np.array(
        [*_looks(table, set_aside), *_places(table, size), *_company(table, neighbours)], np.float32
    )
    pairs = np.array([*_bearings(table, neighbours), *_likenesses(table, neighbours)], np.float32)
    pairs *= neighbours != np.arange(len(faces))
    return Relations(table.lie, alone.T, pairs.transpose(1, 2, 0), neighbours, table.clumps, table.order)


def _neighbours(table: _Table) -> Indices:
    """A face stands in for any neighbour that it lacks."""
    count, gaps = len(table.faces), table.lie.gaps
    own = np.arange(count)
    neighbours = np.tile(own, (2 + NEAR + FAR, 1))
    near = np.argsort(gaps, axis=1)[:, : min(NEAR, count - 1)].T
    # The gap is in the high digits and the face in the low ones, so the least of a clump says which face.
    is_shut = (table.clumps == table.clumps[:, None]) | ~table.is_clear
    keys = np.where(is_shut, 10**6, (gaps.clip(0, 99) + (table.back > 0.5)) * 100).astype(np.int64) * count
    keys += np.where(is_shut, own[:, None], own)
    by_clump = np.argsort(table.clumps)
    starts = np.searchsorted(table.clumps[by_clump], np.arange(table.clumps.max() + 1))
    nearest = np.minimum.reduceat(keys[:, by_clump], starts, axis=1)
    far = np.sort(nearest, axis=1)[:, :FAR].T % count
    neighbours[0], neighbours[-1] = table.parents, nearest[:, table.clumps[table.main]] % count
    neighbours[1 : 1 + len(near)], neighbours[1 + NEAR : 1 + NEAR + len(far)] = near, far
    return neighbours


def _rarity(chances: Reals) -> Reals:
    """From 0 to 1, on a scale of logarithms."""
    return np.asarray(1 + np.log(chances + 0.001) / 7)


def _looks(table: _Table, set_aside: Collection[str]) -> list[NDArray[np.generic]]:
    faces, lie = table.faces, table.lie
    own = [
        (
            face.chances.get(kind, 0),
            kind in _BONUS,
            kind in _EXTRAS,
            kind in WINDS,
            kind in set_aside,
            kind in XIANGQI,
            kind[1] in SUITS_WITH_A_TOP,
            face.form == BACK,
            face.form == "card",
            face.contrast,
            face.contrast < PLAIN_CONTRAST,
        )
        for face, kind in zip(faces, table.kinds, strict=True)
    ]
    confidence, is_bonus, *rest = np.array(own, float).T
    tint = table.grounds - table.grounds[table.is_main].mean(axis=0)
    return [
        *(table.presence, table.presence == 0, np.full(len(faces), table.best_presence), table.is_clear),
        *(table.none, table.back, table.blank, _rarity(table.none), _rarity(table.back)),
        *(_rarity(table.front), confidence, _rarity((1 - confidence).clip(0)), is_bonus * table.front, *rest),
        *(lie.is_round, table.has_axis, 2 * np.log(lie.heights / lie.widths).clip(-1, 1)),
        *(np.tanh(2 * tint.mean(axis=1)), np.tanh(3 * np.ptp(tint, axis=1))),
    ]


def _places(table: _Table, size: tuple[int, int]) -> list[NDArray[np.generic]]:
    lie, unit = table.lie, table.clump_size[table.main]
    left, top, right, bottom = lie.boxes.T
    room = np.min([left, top, size[0] - right, size[1] - bottom], axis=0) / lie.sizes
    from_main = (lie.centres - lie.centres[table.is_main].mean()) / unit
    along_main = np.abs((from_main / table.ways[table.main]).real)
    return [
        *(2 * np.log(lie.sizes / unit).clip(-1, 1), 4 * np.log(lie.sizes / table.clump_size).clip(-0.5, 0.5)),
        *(np.abs(2 * lie.centres.real / size[0] - 1), 2 * lie.centres.imag / size[1] - 1),
        *(np.tanh(2 * room), np.tanh(room / 4), np.log(16 * lie.sizes / max(size)).clip(-1, 1)),
        np.tanh((from_main * table.ahead.conjugate()).real / 5),
        np.tanh((along_main - along_main[table.is_main].max()) / 4),
        table.has_axis * ((lie.ups / table.ways[table.main]) ** 2).real,
    ]


def _company(table: _Table, neighbours: Indices) -> list[NDArray[np.generic]]:
    counts, lie, count = table.counts, table.lie, len(table.faces)
    trio = np.vstack([np.arange(count), neighbours[1:3]])
    low, middle, high = np.sort(table.ranks[trio], axis=0)
    is_run = (middle - low == 1) & (high - middle == 1) & (table.suits < _SUITS.index("z"))
    is_set = (np.ptp(table.suits[trio], axis=0) == 0) & ((low == high) | is_run) & table.is_front[trio].all(0)
    is_related = (table.suits[trio[1:]] == table.suits) & (np.abs(table.ranks[trio[1:]] - table.ranks) <= 2)
    return [
        *(np.log(counts) / 2, counts == 1, counts == 2, counts == 3, counts == 4, counts == 6),
        *(counts % 3 == 0, counts % 3 == 1, counts.clip(0, 20) / 10, table.is_main, np.tanh(3 * table.width)),
        *(is_set, table.in_clump(is_set), table.in_clump(is_related.mean(axis=0))),
        np.tanh(3 * np.abs(table.offsets.imag)),
        table.has_axis * ((lie.ups / table.ways) ** 2).real,
        *np.repeat([[min(counts[table.main], 20) / 10], [np.log1p(table.is_front.sum()) / 3]], count, axis=1),
    ]


def _bearings(table: _Table, others: Indices) -> list[NDArray[np.generic]]:
    lie, own = table.lie, np.arange(len(table.faces))
    steps, gaps = lie.steps[own, others], lie.gaps[own, others].clip(-1, 40)
    lengths = np.maximum(np.abs(steps), 1e-6)
    ways, scaled = steps / lengths, steps / (lie.sizes + lie.sizes[others]) * 2
    near = steps[1 : 1 + NEAR].T  # faces x their steps to their nearest
    pitches = np.where((near != 0) & table.is_clear[others[1 : 1 + NEAR].T], np.abs(near), np.inf).min(axis=1)
    measures = [
        np.tanh(gaps / 0.4),
        np.tanh(gaps / 1.5),
        np.log1p(gaps.clip(0)) / 2,
        lie.overlaps[own, others],
    ]
    for end, onward in ((np.broadcast_to(own, others.shape), -steps), (others, steps)):
        in_row, on_face = scaled / table.ways[end], ways / lie.ups[end]
        measures += [
            # Whether the line through the two goes on in step beyond this end.
            np.tanh(2 * np.abs(near[end] - onward[..., None]).min(axis=2) / lengths),
            np.tanh(2 * (lengths / pitches[end] - 1)),
            *(np.tanh(1.5 * np.abs(in_row.imag)), np.tanh(np.abs(in_row.imag) / 4)),
            *(np.tanh(np.abs(in_row.real) / 4), table.has_axis[end] * (on_face**2).real),
        ]
    spans = lie.boxes[:, 2:] - lie.boxes[:, :2]
    stretch = np.log(spans[others] / spans).clip(-0.7, 0.7)
    level = ways.real**2
    return [
        *measures,
        4 * np.log(lie.sizes[others] / lie.sizes).clip(-0.6, 0.6),
        3 * (stretch[..., 0] * level + stretch[..., 1] * (1 - level)),
        3 * (stretch[..., 1] * level + stretch[..., 0] * (1 - level)),
        np.tanh((scaled * table.ahead.conjugate()).real / 2),
        ((table.ways[others] / table.ways) ** 2).real,
    ]


def _likenesses(table: _Table, others: Indices) -> list[NDArray[np.generic]]:
    turn = (table.lie.ups[others] / table.lie.ups) ** 2
    have_axes = table.has_axis & table.has_axis[others]
    is_suit = (table.suits[others] == table.suits) * table.front * table.front[others]
    apart = np.abs(table.ranks[others] - table.ranks)
    in_runs = is_suit * (table.suits < _SUITS.index("z"))
    tint = table.grounds[others] - table.grounds
    slots = np.broadcast_to(np.arange(len(others))[:, None], others.shape)
    return [
        *(have_axes * turn.real, have_axes * np.abs(turn.imag), have_axes),
        *(is_suit, is_suit * (apart == 0), in_runs * (apart == 1), in_runs * (apart == 2)),
        *(
            np.tanh(4 * tint.mean(axis=2)),
            np.tanh(6 * np.abs(tint).max(axis=2)),
            np.tanh(6 * np.ptp(tint, axis=2)),
        ),
        *(
            table.clumps[others] == table.clumps,
            slots >= 0,
            slots == 1,
            slots == 1 + NEAR,
            slots > NEAR + FAR,
        ),
    ]
