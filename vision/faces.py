"""A face in a photo: as it passes from one stage of reading to the next, and as it is reported."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from tilesight.base.schema import SPARSE, DocumentedAs, Json, schema, write
from tilesight.imaging.boxes import Box, scaled, upright_box
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.scoring import Tile

SUITS_WITH_A_TOP = "mzfrk"

_SAME_LINE = 0.6  # the most that neighbours differ in height, in sizes of a face
_LEAST_CHANCE_LEFT = 0.005  # in the kinds that are on the table, for a face to be one of them
_LOST_TO_DOUBT = 0.05  # the share of the other kinds' chances that stays as doubt


@dataclass(frozen=True, eq=False)
class Face:
    box: Box
    chances: dict[str, float]  # by kind, likeliest first; `none` is the chance that it is no tile
    angle: float | None = None  # degrees clockwise from upright, where that can be seen
    form: str = "tile"
    presence: float = 1.0  # the detector's score
    red: float = 0.0  # the chance that it is red, if it is a five
    overruled: str | None = None  # the classifier's sure kind, where a learnt set put another in its place
    ground: tuple[float, float, float] | None = None  # the colour between its strokes
    contrast: float = 0.5  # between its strokes and that colour, from 0 to 1

    @cached_property
    def kind(self) -> str:
        return next(iter(self.chances))

    @property
    def confidence(self) -> float:
        return self.chances[self.kind]

    @cached_property
    def centre(self) -> complex:
        """x + yj, which makes distances and turns one-liners."""
        return complex(self.box[0] + self.box[2], self.box[1] + self.box[3]) / 2

    @cached_property
    def up(self) -> complex:
        turn = math.radians(self.angle or 0)
        return complex(math.sin(turn), -math.cos(turn))

    @cached_property
    def sides(self) -> tuple[float, float]:
        """Its width and height as it appears, measured along its own axes."""
        left, top, right, bottom = upright_box(self.box, self.angle or 0, self.form == "piece")
        return right - left, bottom - top

    @cached_property
    def short_side(self) -> float:
        return min(self.sides)

    @cached_property
    def size(self) -> float:
        return math.sqrt(self.sides[0] * self.sides[1])

    def among(self, kinds: Collection[str]) -> "Face":
        """The same face, given that only these kinds are on the table. Lost chances become doubt."""
        kept = {k: chance for k, chance in self.chances.items() if k in kinds or k in (BACK, NOT_A_TILE)}
        total = sum(kept.values())
        if total < _LEAST_CHANCE_LEFT:
            return replace(self, chances={NOT_A_TILE: 1.0})
        return replace(
            self,
            chances={kind: chance / (total + _LOST_TO_DOUBT * (1 - total)) for kind, chance in kept.items()},
        )

    def moved(self, scale: float) -> "Face":
        """The same face in a picture `scale` times as large."""
        return replace(self, box=scaled(self.box, scale))


@schema()
class Alternative(NamedTuple):
    tile: Tile
    confidence: float


@schema("Face")
@dataclass(frozen=True)
class SeenFace:
    """One face in a photo. `group` and `index` say where it is in the hand, once that is laid out."""

    tile: Tile
    confidence: float
    alternatives: tuple[Alternative, ...]
    box: Annotated[tuple[int, int, int, int], DocumentedAs(list[float])]
    """Left, top, right and bottom, in pixels."""
    angle: Annotated[int, DocumentedAs(float | None)]
    """Degrees clockwise from upright."""
    group: Annotated[str | None, DocumentedAs(str)] = None
    """`concealed`, `meld`, `winning`, `bonus`, `north` or `ignored`."""
    index: int | None = None
    """Its place in that list of the hand; for a meld, the meld's place."""
    red: Annotated[bool, SPARSE] = False
    """Present for a red five."""

    def to_json(self) -> Json:
        data: Json = write(self)
        return data if self.group else {name: data[name] for name in data if name not in ("group", "index")}


class Mark(NamedTuple):
    """What a lesson's picture shows at one face."""

    box: Box
    caption: Tile | str
    is_wrong: bool


def in_reading_order(faces: Sequence[Face]) -> list[Face]:
    """In lines from the top, each from the left."""
    lines: list[list[Face]] = []
    for face in sorted(faces, key=lambda face: face.centre.real):
        level = [
            line for line in lines if abs(line[-1].centre.imag - face.centre.imag) < face.size * _SAME_LINE
        ]
        if level:
            min(level, key=lambda line: abs(line[-1].centre - face.centre)).append(face)
        else:
            lines.append([face])
    return [face for line in sorted(lines, key=lambda line: line[0].centre.imag) for face in line]


def has_top(face: Face) -> bool:
    """Whether its design shows which way up it lies."""
    return face.angle is not None and face.form != "piece" and face.kind[1] in SUITS_WITH_A_TOP


def mean_chances(faces: Sequence[Face]) -> dict[str, float]:
    """Of several sightings of one tile, likeliest first."""
    chances: dict[str, float] = defaultdict(float)
    for face in faces:
        for kind, chance in face.chances.items():
            chances[kind] += chance / len(faces)
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))
