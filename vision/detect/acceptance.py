"""Decides which candidates are faces."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

from tilesight.imaging.kinds import BACK, BLANK, NOT_A_TILE
from tilesight.vision.faces import Face

PLAIN = (BACK, BLANK)  # faces that any bare rectangle resembles
UNMISTAKABLE = 0.93  # the chance of a name that makes up for a faint detection
_SURE_IF_PLAIN = 0.85  # the same for a plain face, which must also have the usual size

# Strengths, from 0 to 1.
_LEAST_STRENGTH, _LEAST_IF_PLAIN, _LEAST_IF_UNMISTAKABLE = 0.22, 0.4, 0.1
STRONG = 0.5
# Sizes, as a share of another face's.
_SMALLEST_FAINT = 0.65  # of the usual face
_LIKE_SIZES = 1.25  # of the usual face, either way
SMALLEST_PLAIN = 0.6  # of the usual face; the squares of a checked cloth pass for backs
_LARGEST_PLAIN = 1.7  # of the largest face with a design
_LARGEST_PART = 0.55  # of the face that it lies on
_NEAREST_CENTRES = 0.52  # of the wider face's short side


def strength(face: Face) -> float:
    """How sure both networks are of a face, from 0 to 1."""
    return face.presence * (1 - face.chances.get(NOT_A_TILE, 0)) * (1 + face.confidence) / 2


def clearly_marked(faces: Sequence[Face]) -> list[Face]:
    """Those with a design that both networks are sure of."""
    return [face for face in faces if strength(face) > STRONG and face.kind not in PLAIN]


def accepted(candidates: Sequence[Face]) -> list[Face]:
    """The candidates that are faces: both networks vote, and two faces cannot lie in one place."""
    strengths = {face: strength(face) for face in candidates}
    marked = clearly_marked(candidates)
    sizes = [face.size for face in marked]
    largest, usual = max(sizes, default=math.inf), statistics.median(sizes or [0])
    likely = [
        face
        for face in sorted(candidates, key=strengths.__getitem__, reverse=True)
        if face.kind != NOT_A_TILE
        and strengths[face] >= _least_strength(face, usual)
        and (face.kind not in PLAIN or SMALLEST_PLAIN * usual <= face.size <= _LARGEST_PLAIN * largest)
    ]
    kept = _without_collisions(likely)
    wholes = set(marked).intersection(kept)
    # One dot of a large tile can pass for a piece.
    small = [face for face in kept if face.size <= _LARGEST_PART * largest]
    parts = {face for face in small if any(_is_part_of(face, whole) for whole in wholes)}
    return [face for face in kept if face not in parts]


def _without_collisions(faces: Sequence[Face]) -> list[Face]:
    """Each that collides with none that was kept before it."""
    centres, sides = np.array([f.centre for f in faces], complex), np.array([f.short_side for f in faces])
    are_near = np.abs(centres - centres[:, None]) < _NEAREST_CENTRES * np.maximum(sides, sides[:, None])
    lost = set()
    for first, second in np.argwhere(np.triu(are_near, 1)).tolist():
        if first not in lost:
            lost.add(second)
    return [face for place, face in enumerate(faces) if place not in lost]


def collides(face: Face, other: Face) -> bool:
    return abs(face.centre - other.centre) < _NEAREST_CENTRES * max(face.short_side, other.short_side)


def _least_strength(face: Face, usual_size: float) -> float:
    if face.kind in PLAIN:
        is_like_the_rest = 1 / _LIKE_SIZES < face.size / (usual_size or math.inf) < _LIKE_SIZES
        is_sure = is_like_the_rest and face.confidence > _SURE_IF_PLAIN
        return _LEAST_STRENGTH if is_sure else _LEAST_IF_PLAIN
    is_unmistakable = face.confidence > UNMISTAKABLE and face.size > _SMALLEST_FAINT * usual_size
    return _LEAST_IF_UNMISTAKABLE if is_unmistakable else _LEAST_STRENGTH


def _is_part_of(face: Face, whole: Face) -> bool:
    place = (face.centre - whole.centre) / whole.up
    lies_on = abs(place.imag) < whole.sides[0] / 2 and abs(place.real) < whole.sides[1] / 2
    return lies_on and face.size <= _LARGEST_PART * whole.size
