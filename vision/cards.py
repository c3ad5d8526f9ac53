"""A paper card is found by its ends, each with the glyph. One end stands for the card."""

import cmath
from collections.abc import Sequence
from itertools import combinations

from tilesight.vision.faces import Face


def _mismatch(first: Face, second: Face) -> float:
    """How unlike the two ends of one card these are: they point away from each other, along one line."""
    step = first.centre - second.centre
    if not 1.1 < abs(step) / max(first.size, second.size) < 4.6:
        return 9
    aim = max(abs(cmath.phase(first.up / step)), abs(cmath.phase(second.up / -step)))
    return aim + (0 if first.kind == second.kind else 0.22)


def _is_between(face: Face, first: Face, second: Face) -> bool:
    step = second.centre - first.centre
    place = (face.centre - first.centre) / step
    return 0.2 < place.real < 0.8 and abs(place.imag * step) < 0.5 * face.size


def _unlikeness(end: Face, other: Face) -> float:
    """How far an end is from lying beside another and pointing its way."""
    return abs(end.centre - other.centre) / other.size + abs(end.up - other.up)


def one_end_each(faces: Sequence[Face]) -> list[Face]:
    """The faces without the second end of any card."""
    ends = [face for face in faces if face.form == "card" and face.angle is not None]
    single, pairs = set(ends), []
    for first, second in sorted(combinations(ends, 2), key=lambda pair: _mismatch(*pair)):
        if {first, second} <= single and _mismatch(first, second) < 0.36:
            # The outermost cards of a wide fan also point away from each other.
            if any(_is_between(end, first, second) and end.presence > 0.5 for end in ends):
                continue
            single -= {first, second}
            pairs.append((first, second))
    # Neighbours keep the same end, so that a row stays a row. In a fan it is the end that the others show.
    kept = [face for face in ends if face in single]
    dropped = set()
    while pairs:
        pair = min(
            pairs, key=lambda p: min((abs(end.centre - k.centre) for end in p for k in kept), default=0)
        )
        pairs.remove(pair)
        near = [k for k in kept if min(abs(end.centre - k.centre) for end in pair) < 3.2 * k.size]
        if near:
            keep, drop = sorted(pair, key=lambda end: min(_unlikeness(end, k) for k in near))
        else:
            keep, drop = sorted(pair, key=lambda end: _company(end, ends), reverse=True)
        kept.append(keep)
        dropped.add(drop)
    return [face for face in faces if face not in dropped]


def _company(end: Face, ends: Sequence[Face]) -> tuple[int, float]:
    return sum(abs(end.centre - other.centre) < 1.6 * end.size for other in ends), -end.centre.imag
