"""Solid things on the table. Lengths are in tile widths; x runs right, y towards the player, z up."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from tilesight.datasets.faces.ink import Colour
from tilesight.datasets.faces.tile_sets import TileSet
from tilesight.imaging.crops import Matrix, Pixels
from tilesight.imaging.kinds import BACK


@dataclass(eq=False)
class Body:
    """A slab with rounded corners, a picture on its front and a second colour towards its back."""

    kind: str
    form: str
    front: Pixels
    colours: tuple[Colour, Colour]
    size: tuple[float, float, float]  # width, length, thickness
    corner: float
    x: float
    y: float
    turn: float = 0  # degrees clockwise, seen from above
    lift: float = 0  # the height of what it rests on
    standing: bool = False
    upside_down: bool = False  # when standing
    front_share: float = 1
    back: Pixels | None = None
    is_red: bool = False  # a red five

    @property
    def top(self) -> float:
        return self.lift + self.size[1 if self.standing else 2]

    def frame(self) -> tuple[Matrix, Matrix]:
        """Its centre, and as rows the directions across its front, down it and out of it."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        centre = np.array([self.x, self.y, (self.lift + self.top) / 2])
        if not self.standing:
            return centre, np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
        flip = -1 if self.upside_down else 1
        return centre, np.array([[cos * flip, sin * flip, 0], [0, 0, -flip], [-sin, cos, 0]])

    def touches(self, other: "Body", clearance: float = 0) -> bool:
        apart = math.hypot(self.x - other.x, self.y - other.y) - clearance
        if apart > (math.hypot(*self.size[:2]) + math.hypot(*other.size[:2])) / 2:
            return False
        if self.form == other.form == "piece":
            return apart < (self.size[0] + other.size[0]) / 2
        return (
            cv2.rotatedRectangleIntersection(self._footprint(clearance), other._footprint(clearance))[0] > 0
        )

    def _footprint(self, clearance: float) -> cv2.typing.RotatedRect:
        depth = self.size[2 if self.standing else 1]
        return (self.x, self.y), (self.size[0] + clearance, depth + clearance), self.turn


def tile(tiles: TileSet, kind: str, x: float, y: float, turn: float = 0) -> Body:
    colours, share = (tiles.body_colour(kind), tiles.back_colour), 1 - tiles.back_share
    if kind == BACK:
        colours, share = (tiles.back_colour, tiles.colour), tiles.back_share
    size = (1.0, tiles.length, tiles.thickness)
    front, back = tiles.face(kind), tiles.face(BACK)
    return Body(
        kind, tiles.form, front, colours, size, tiles.corner, x, y, turn, front_share=share, back=back
    )


@lru_cache(maxsize=64)
def outline(width: float, length: float, corner: float) -> Matrix:
    """Points round a rounded rectangle, clockwise."""
    steps = 7 if corner > 0.3 * width else 3
    points = []
    for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        turns = (quarter + np.linspace(0, 1, steps)) * math.pi / 2
        arc = np.column_stack([np.cos(turns), np.sin(turns)]) * corner
        points.append(arc + np.array([x * (width / 2 - corner), y * (length / 2 - corner)]))
    return np.concatenate(points)
