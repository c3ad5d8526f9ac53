"""How faces lie to one another, as arrays. Gaps are in local tile widths, so perspective cancels out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilesight.imaging.boxes import Box, resized
from tilesight.vision.faces import Face

Reals = NDArray[np.float64]
Points = NDArray[np.complex128]
Indices = NDArray[np.intp]

TOUCHING = 0.35  # the widest gap inside a row
_WIDTH = 0.9  # of a tile, as a share of its size
_LIKE_SIZES = 1.4  # the greatest ratio of two neighbours in a row
_IN_STEP = 0.3  # steps by which a face may miss its place in a row
_TAKEN = 0.6  # steps from a place, within which a face takes it up
_ON_LINE = 0.6  # sizes from a row's line
_NEXT_IN_ROW = 1.45  # sizes from centre to centre
_MOST_IN_A_HOLE = 3  # tiles


class Geometry:
    """Each square array has a row for the face that looks, and a column for the face that it looks at."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self.boxes = np.array([face.box for face in faces], float).reshape(-1, 4)
        self.centres = np.array([face.centre for face in faces], complex)
        self.ups = np.array([face.up for face in faces], complex)
        self.widths, self.heights = np.array([face.sides for face in faces], float).reshape(-1, 2).T
        self.sizes = np.sqrt(self.widths * self.heights)
        self.is_round = np.array([face.form == "piece" for face in faces], bool)
        self.steps = self.centres - self.centres[:, None]
        self.distances = np.abs(self.steps)

    @cached_property
    def gaps(self) -> Reals:
        """The clear space between two faces; infinite from a face to itself."""
        ways = self.steps * self.ups.conj()[:, None] / np.maximum(self.distances, 1e-6)
        across, along = np.abs(ways.imag) / self.widths[:, None], np.abs(ways.real) / self.heights[:, None]
        reach = np.where(self.is_round[:, None], np.hypot(across, along), np.maximum(across, along))
        chords = 1 / np.maximum(reach, 0.5 / self.sizes[:, None])
        gaps = (2 * self.distances - chords - chords.T) / (_WIDTH * (self.sizes + self.sizes[:, None]))
        np.fill_diagonal(gaps, np.inf)
        return np.asarray(gaps)

    @cached_property
    def overlaps(self) -> Reals:
        """The area that two boxes share, over the smaller of them; 0 from a face to itself."""
        left, top, right, bottom = self.boxes.T
        width = np.minimum(right, right[:, None]) - np.maximum(left, left[:, None])
        height = np.minimum(bottom, bottom[:, None]) - np.maximum(top, top[:, None])
        areas = (right - left) * (bottom - top)
        shares = np.maximum(width, 0) * np.maximum(height, 0) / np.minimum(areas, areas[:, None])
        np.fill_diagonal(shares, 0)
        return np.asarray(shares)


@dataclass(frozen=True)
class OpenPlace:
    """Where the next tile of a row would lie."""

    box: Box
    beside: Face
    inner: Face  # the face on the other side of `beside`
    across: Face | None  # where the row goes on, if this is a hole that a few tiles would just fill
    row_length: int


def open_places(faces: Sequence[Face]) -> list[OpenPlace]:
    """The free places beyond each end of a row, and on each side of its holes."""
    if len(faces) < 2:
        return []
    lie = Geometry(faces)
    are_alike = np.abs(np.log(lie.sizes / lie.sizes[:, None])) < np.log(_LIKE_SIZES)
    ends, inners = np.nonzero((np.abs(lie.gaps) < TOUCHING) & are_alike)
    # Every face's place, in steps along the row from its end.
    seen = lie.steps[ends] / lie.steps[inners, ends][:, None]
    is_free = np.abs(seen - 1).min(axis=1) > _TAKEN
    places = []
    for end, inner, others in zip(ends[is_free], inners[is_free], seen[is_free], strict=True):
        third = int(np.abs(others + 2).argmin())
        if abs(others[third] + 2) < _IN_STEP:
            step = lie.steps[third, end] / 2
        elif faces[end].kind == faces[inner].kind or (lie.gaps[inner] < TOUCHING).sum() == 1:
            step = lie.steps[inner, end]
        else:
            continue
        others = lie.steps[end] / step
        is_on_line = np.abs(others.imag * step) < _ON_LINE * lie.sizes[end]
        onward = np.where(is_on_line & (others.real > 1), others.real, np.inf)
        nearest, steps = int(onward.argmin()), float(onward.min())
        is_hole = steps < _MOST_IN_A_HOLE + 1.5 and abs(steps - round(steps)) < _IN_STEP + 0.1
        centre, boxes = lie.centres[end] + step, lie.boxes[[end, inner]]
        box = resized((centre.real, centre.imag) * 2, *(boxes[:, 2:] - boxes[:, :2]).mean(axis=0).tolist())
        across = faces[nearest] if is_hole else None
        places.append(OpenPlace(box, faces[end], faces[inner], across, int(is_on_line.sum())))
    return places


def way_of_rows(faces: Sequence[Face]) -> complex:
    """The direction, from left to right, in which most faces have their nearest neighbour."""
    if len(faces) < 2:
        return 1
    lie = Geometry(faces)
    nearest = lie.steps[np.arange(len(faces)), np.argsort(lie.distances, axis=1)[:, 1]]
    return complex(np.exp(0.5j * np.angle(np.exp(2j * np.angle(nearest)).sum())))


def rows_along(way: complex, faces: Sequence[Face]) -> list[list[Face]]:
    """The unbroken rows that run this way, from the top and each from the left."""
    rows: list[list[Face]] = []
    for face in sorted(faces, key=lambda face: (face.centre / way).real):
        steps = [(face.centre - row[-1].centre) / way / face.size for row in rows]
        onward = [n for n, step in enumerate(steps) if abs(step.imag) < _ON_LINE and step.real < _NEXT_IN_ROW]
        if onward:
            rows[min(onward, key=lambda n: abs(steps[n]))].append(face)
        else:
            rows.append([face])

    def place(row: Sequence[Face]) -> tuple[int, float]:
        origin = max(rows, key=len)[0]
        start = (row[0].centre - origin.centre) / way / origin.size
        return round(start.imag / (2 * _ON_LINE)), start.real

    return sorted(rows, key=place)
