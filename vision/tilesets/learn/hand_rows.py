"""Finds a hand among tiles whose names are not known yet, by their places and by which look alike."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, permutations, zip_longest

import numpy as np

from tilesight.vision.faces import Face
from tilesight.vision.layout.rows import Row, find_rows
from tilesight.vision.tilesets.learn.assignment import TypedHand

_BEAM, _MOST_ROWS = 24, 9
_BESIDE = 1.5  # tiles
_SAME_LINE, _NEXT_LINE = 0.6, 1.5  # tiles by which one row is lower than another
_NEXT_IN_LINE = 4  # tiles along a line
_MOST_NEARBY = 14  # faces beyond a hand's rows
_MOST_IN_QUESTION = 48  # faces of one photo
_AT_THE_EDGE = 0.1  # tiles


@dataclass(frozen=True)
class _Costs:
    """What counts against some rows being the hand. The weights were chosen on rendered scenes."""

    miscount: float = 2.0  # for each tile more or fewer than were typed
    row: float = 1.5  # for each row
    single: float = 0.5  # and more if it is one tile
    gap: float = 1.0  # for each tile's width from a row to the nearest other
    tilt: float = 2.0  # for each row, by the sine of its angle to the longest
    off_centre: float = 30  # for each long side of the photo from its middle to the hand's
    smallness: float = 20  # for each unit of log size, since the hand is nearest to the camera
    at_edge: float = 1.0  # for each face at the photo's edge
    copies: float = 2.0  # for each face that would have to change, to give as many of a kind as were typed


_COSTS = _Costs()


def in_question(faces: Sequence[Face], kinds: Sequence[str], size: tuple[int, int]) -> list[Face]:
    """The faces that their places allow to be the hand's, which are worth comparing."""
    rows = find_rows(faces)
    likely = [rows[i] for i in dict.fromkeys(i for chosen in _ranked(rows, kinds, size, {}) for i in chosen)]
    before = accumulate((len(row.faces) for row in likely), initial=0)
    kept = (row for row, count in zip(likely, before, strict=False) if count < _MOST_IN_QUESTION)
    return [face for row in kept for face in (*row.faces, *row.stacked)]


def hand_among(
    faces: Sequence[Face], kinds: Sequence[str], size: tuple[int, int], groups: Mapping[Face, int]
) -> tuple[TypedHand, complex]:
    """The hand of these kinds in a photo of this size, and the way that its rows run.

    Faces that look alike have the same number in `groups`.
    """
    rows = find_rows(faces)
    best, *rivals = _ranked(rows, kinds, size, groups)
    chosen = [rows[i] for i in best]
    way = max(chosen, key=lambda row: len(row.faces)).way
    lone = [row for row in chosen if _is_lone(row, chosen)]
    chosen = [row for row in chosen if row not in lone] or chosen[:1]
    beside = [row for row in rows if row not in chosen and _belongs(row, chosen, rows)]
    if sum(len(row.faces) + len(row.stacked) for row in (*chosen, *beside)) <= len(kinds):
        chosen += beside
    way = way if way.real >= 0 else -way
    left_out = dict.fromkeys(i for rival in rivals for i in rival if i not in best)
    stacked = [Row((face,)) for row in chosen for face in row.stacked]
    others = [row for row in (*stacked, *lone, *(rows[i] for i in left_out)) if row not in chosen]
    held = accumulate(len(row.faces) for row in others)
    nearby = [row for row, count in zip(others, held, strict=True) if count <= _MOST_NEARBY]
    lines, other_lines = _in_order(chosen, way), _in_order(nearby, way) if nearby else []

    def step(last: Face, first: Face) -> complex:
        return (first.centre - last.centre) / way / last.size

    later = [pair for pair in _ends(permutations(lines, 2)) if _is_plainly_onward(step(*pair))]
    in_turn = [pair for pair in _ends(pairwise(lines)) if pair in later]
    in_line = [pair for pair in _ends(permutations([*lines, *other_lines], 2)) if _is_next(step(*pair))]
    return TypedHand(kinds, lines, other_lines, later, list(dict.fromkeys([*in_turn, *in_line]))), way


def _ends(pairs: Iterable[Sequence[Sequence[Face]]]) -> list[tuple[Face, Face]]:
    return [(before[-1], after[0]) for before, after in pairs]


def _is_plainly_onward(step: complex) -> bool:
    return step.imag > _NEXT_LINE or (abs(step.imag) < _SAME_LINE and step.real > 0)


def _is_next(step: complex) -> bool:
    return abs(step.imag) < _SAME_LINE and 0 < step.real < _NEXT_IN_LINE


def _is_lone(row: Row, chosen: Sequence[Row]) -> bool:
    """A tile by itself may as well be a discard."""
    return len(row.faces) == 1 and all(row.distance(other) > _BESIDE for other in chosen if other is not row)


def _belongs(row: Row, chosen: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Whether it lies by the hand, and by nothing else."""
    others = (row.distance(other) for other in rows if other is not row and other not in chosen)
    return min(map(row.distance, chosen)) < _BESIDE < min(others, default=math.inf)


def _is_at_edge(face: Face, size: tuple[int, int]) -> bool:
    left, top, right, bottom = face.box
    return min(left, top, size[0] - right, size[1] - bottom) < _AT_THE_EDGE * face.size


def _ranked(
    rows: Sequence[Row], kinds: Sequence[str], size: tuple[int, int], groups: Mapping[Face, int]
) -> list[tuple[int, ...]]:
    """Choices of rows, the likeliest first, by a beam search that adds a row at a time."""
    count, typed_copies = len(kinds), sorted(Counter(kinds).values(), reverse=True)
    at_edge = [sum(_is_at_edge(face, size) for face in row.faces) for row in rows]
    apart = [[max(0, row.distance(other)) for other in rows] for row in rows]
    centres = [np.array([face.centre for face in row.faces]) for row in rows]
    sizes = [float(np.log([face.size for face in row.faces]).sum()) for row in rows]
    lengths = [len(row.faces) + len(row.stacked) for row in rows]

    def misfits(chosen: tuple[int, ...]) -> int:
        alike = Counter(groups[face] for i in chosen for face in (*rows[i].faces, *rows[i].stacked))
        copies = zip_longest(sorted(alike.values(), reverse=True), typed_copies, fillvalue=0)
        return min(alike.total(), count) - sum(map(min, copies))

    def cost(chosen: tuple[int, ...], links: float) -> float:
        held = np.concatenate([centres[i] for i in chosen])
        middle = complex(held.real.min() + held.real.max(), held.imag.min() + held.imag.max()) / 2
        way = rows[max(chosen, key=lengths.__getitem__)].way
        return (
            _COSTS.miscount * abs(sum(lengths[i] for i in chosen) - count)
            + sum(
                _COSTS.row
                + (_COSTS.single if lengths[i] == 1 else _COSTS.tilt * abs((rows[i].way / way).imag))
                for i in chosen
            )
            + _COSTS.gap * links
            + _COSTS.at_edge * sum(at_edge[i] for i in chosen)
            + (_COSTS.copies * misfits(chosen) if groups else 0)
            + _COSTS.off_centre * abs(middle - complex(*size) / 2) / max(size)
            - _COSTS.smallness * sum(sizes[i] for i in chosen) / len(held)
        )

    costs: dict[tuple[int, ...], float] = {}
    front: dict[tuple[int, ...], float] = {(i,): 0 for i in range(len(rows))}  # with the sum of their gaps
    for _ in range(_MOST_ROWS):
        costs |= {chosen: cost(chosen, links) for chosen, links in front.items()}
        short = sorted((c for c in front if sum(lengths[i] for i in c) < count), key=costs.__getitem__)
        grown: dict[tuple[int, ...], float] = {}
        for chosen in short[:_BEAM]:
            for new in set(range(len(rows))).difference(chosen):
                key, links = tuple(sorted((*chosen, new))), front[chosen] + min(apart[i][new] for i in chosen)
                grown[key] = min(links, grown.get(key, links))
        front = grown
    return sorted(costs, key=costs.__getitem__)


def _in_order(rows: Sequence[Row], way: complex) -> list[list[Face]]:
    lines = [list(row.faces if (row.way / way).real >= 0 else row.faces[::-1]) for row in rows]
    origin, size = lines[0][0].centre, lines[0][0].size

    def place(line: Sequence[Face]) -> tuple[int, float]:
        start = (line[0].centre - origin) / way / size
        return round(start.imag), start.real

    return sorted(lines, key=place)
