"""Where the things on a simulated table appear in a photo."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilesight.imaging.boxes import Box
from tilesight.imaging.kinds import BACK
from tilesight.vision.evaluation.fitting.things import Style, Thing
from tilesight.vision.geometry import Points, Reals

TOP, SIDE = "top", "side"  # the blank parts of a tile that stands, and of one that lies
_CARD_HEAD = 1.15  # the length of the end by which a card is found
_LEAST_FACING = 0.2  # the cosine between a face and the camera, for it to be seen
_LEAST_SEEN = 0.45  # of a box, inside the photo
_LONG_SIDE = 1000  # pixels
_NEAREST = 3  # from the camera


@dataclass(eq=False)
class Sight:
    thing: Thing
    kind: str  # of what faces the camera
    box: Box
    angle: float
    clarity: float  # 1 for a large face that is seen squarely

    @property
    def centre(self) -> complex:
        return complex(self.box[0] + self.box[2], self.box[1] + self.box[3]) / 2


def viewpoint(hand: Sequence[Thing], style: Style) -> tuple[float, float, float]:
    """A camera's tilt from straight down and its yaw, in degrees, and its distance against the usual one."""
    rng, stands = style.rng, any(thing.standing for thing in hand)
    tilt = rng.uniform(42, 80) if stands else rng.triangular(0, 66, 25)
    yaws = (rng.gauss(0, 7), rng.uniform(-60, 60), rng.gauss(180, 12), rng.uniform(0, 360))
    yaw = rng.choices(yaws, (70, 30, 0, 0) if stands else (64, 17, 7, 12))[0]
    if style.is_awkward and not stands and style.chance(0.5):
        # From high above and any side, so that neither size nor direction says whose a tile is.
        return tilt / 4, rng.choice((yaw, rng.uniform(0, 360))), 2
    return tilt, yaw, 1


class _Camera:
    def __init__(self, hand: Sequence[Thing], style: Style) -> None:
        rng, places = style.rng, np.array([thing.at for thing in hand])
        *angles, distance = viewpoint(hand, style)
        tilt, yaw = map(math.radians, angles)
        width, depth = np.ptp(places.real), np.ptp(places.imag)
        middle = np.array([places.real.min() + width / 2, places.imag.min() + depth / 2, 0.5])
        back = np.array([math.sin(tilt) * math.sin(yaw), math.sin(tilt) * math.cos(yaw), math.cos(tilt)])
        self.position = middle + back * max(9, width, depth) * rng.triangular(0.7, 2.6, 1) * distance
        right = np.array([math.cos(yaw), -math.sin(yaw), 0])
        down = np.array([math.cos(tilt) * math.sin(yaw), math.cos(tilt) * math.cos(yaw), -math.sin(tilt)])
        self._axes = np.array([right, down, -back]).T
        self._roll = cmath.rect(1, rng.gauss(0, 0.3 if style.chance(0.12) else 0.04))
        self._roll *= 1j ** rng.randrange(4) if style.chance(0.08) else 1
        self._stretch = rng.uniform(0.72, 1.35) if style.chance(0.12) else 1

    def project(self, points: Reals) -> Points:
        x, y, depth = ((points - self.position) @ self._axes).T
        seen = (x + 1j * y) / depth.clip(_NEAREST) * self._roll
        return np.asarray(seen.real + 1j * self._stretch * seen.imag)


def _blank_parts(things: Sequence[Thing], style: Style) -> list[Thing]:
    """Each is a thing of its own, with the part's height as its scale."""
    share, of_walls = style.rng.choice((0, 0.1, 0.3, 0.7)), style.rng.choice((0, 0, 0, 0, 0.1, 0.6))
    parts = []
    for thing in things if style.form == "tile" else ():
        shows_side = style.chance(of_walls if thing.kind == BACK and not thing.role else share / 30)
        if thing.standing and style.chance(share):
            parts.append(Thing(TOP, thing.at, thing.turn, lift=thing.lift + style.length - style.thickness))
        elif thing.scale == 1 and not thing.standing and shows_side:
            parts.append(Thing(SIDE, thing.at + 0.35j * style.length, 0, lift=thing.lift, standing=True))
    return parts


def _frames(things: Sequence[Thing], style: Style) -> tuple[Reals, Reals, Reals, Reals]:
    """Each face's centre, half its width and half its height as vectors, and the way that it faces."""
    at, turn = np.array([thing.at for thing in things]), np.array([thing.turn for thing in things])
    scale, lift, stands = np.array([(t.scale, t.lift, t.standing) for t in things], float).T[..., None]
    face_length = _CARD_HEAD if style.form == "card" else style.length
    length = np.array([[style.thickness if t.kind in (TOP, SIDE) else face_length] for t in things])
    flat, up = np.zeros(len(things)), np.array([0, 0, 1])
    across = np.column_stack([np.cos(turn), np.sin(turn), flat])
    towards = np.column_stack([-np.sin(turn), np.cos(turn), flat])
    centres = np.column_stack([at.real, at.imag, lift[:, 0]])
    lying = up * style.thickness * scale - towards * (style.length - face_length) / 2
    centres += np.where(stands, up * length / 2 + towards * style.thickness / 2, lying)
    down, out = np.where(stands, -up, towards), np.where(stands, towards, up)
    return centres, across * scale / 2, down * scale * length / 2, out


def photograph(
    hand: Sequence[Thing], others: Sequence[Thing], style: Style
) -> tuple[list[Sight], tuple[int, int]]:
    """What can be seen, and the size of the photo."""
    camera, things = _Camera(hand, style), [*hand, *others]
    things += _blank_parts(things, style)
    centres, across, down, out = _frames(things, style)
    rays = camera.position - centres
    facing = (out * rays).sum(axis=1) / np.linalg.norm(rays, axis=1)
    middles = camera.project(centres)
    right, below = camera.project(centres + across) - middles, camera.project(centres + down) - middles
    power = 2 if style.form == "piece" else style.rng.uniform(1, 1.2)  # round corners shrink a turned box
    halves = np.array(
        [np.abs(part(right)) ** power + np.abs(part(below)) ** power for part in (np.real, np.imag)]
    )
    places, halves = np.array([middles.real, middles.imag]).T, halves.T ** (1 / power)
    boxes, size = _framed(np.hstack([places - halves, places + halves]), len(hand), style)
    inside = boxes.clip(0, size * 2)
    whole, areas = ((each[:, 2:] - each[:, :2]).prod(axis=1) for each in (boxes, inside))
    clarity = np.minimum(1, np.abs(facing) / 0.45) * np.minimum(1, np.sqrt(areas) / 26) * areas / (whole + 1)
    is_seen = (np.abs(facing) > _LEAST_FACING) & (areas > _LEAST_SEEN * whole) & (areas > 12**2)
    # What lies behind a nearer thing is hidden, but the hand was photographed so as to be seen.
    is_behind = (np.abs(places - places[:, None]) < 0.8 * halves).all(axis=2) & is_seen
    depths = np.linalg.norm(rays, axis=1) - 99 * (np.arange(len(things)) < len(hand))
    is_seen[len(hand) :] &= ~(is_behind & (depths < depths[:, None])).any(axis=1)[len(hand) :]
    angles = np.degrees(np.angle(below / 1j))
    sights = [
        Sight(
            things[i],
            things[i].kind if facing[i] > 0 else BACK,
            tuple(inside[i].tolist()),
            angles[i],
            clarity[i],
        )
        for i in np.flatnonzero(is_seen)
    ]
    return [
        replace(s, thing=replace(s.thing, role=None)) if s.kind != s.thing.kind else s for s in sights
    ], size


def _framed(boxes: Reals, own: int, style: Style) -> tuple[Reals, tuple[int, int]]:
    """The boxes in a photo that holds the first so many, or all but an end of them."""
    rng = style.rng
    low, high = boxes[:own, :2].min(axis=0), boxes[:own, 2:].max(axis=0)
    extent = high - low
    shape = np.array([1, rng.choice((3 / 4, 3 / 4, 3 / 4, 9 / 16, 1))])
    shape = shape[::-1] if (extent[1] > extent[0]) != style.chance(0.2) else shape
    if style.chance(0.07):  # cropped to a strip
        shape = extent / extent.max() * [1, rng.uniform(1, 1.8)]
    fills = (rng.uniform(0.68, 0.99), rng.uniform(0.35, 0.68), rng.uniform(0.99, 1.07))
    size = np.ceil(shape * _LONG_SIDE)
    scale = rng.choices(fills, (68, 27, 5))[0] * (size / extent).min()
    shift = (size - extent * scale) * [rng.uniform(0.15, 0.85), rng.triangular(0.15, 1, 0.85)] - low * scale
    return boxes * scale + np.tile(shift, 2), (int(size[0]), int(size[1]))
