"""A sheet to stamp coloured shapes on. Places are shares of its width and height."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint8]
Ink = NDArray[np.float32]  # height x width x RGBA from 0 to 1, the colours multiplied by alpha
Colour = tuple[float, float, float]
Point = tuple[float, float]

WIDTH, HEIGHT = 108, 144


class Sheet:
    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width, self.height = width, height
        self.ink: Ink = np.zeros((height, width, 4), np.float32)

    def stamp(self, mask: Mask, at: Point, size: Point, colour: Colour, turn: float = 0) -> None:
        """Prints `mask` centred on `at`, stretched to `size`, then turned clockwise."""
        pixels = (max(1, round(size[0] * self.width)), max(1, round(size[1] * self.height)))
        shape = cv2.resize(mask, pixels, interpolation=cv2.INTER_AREA)
        if turn:
            side = math.ceil(math.hypot(*pixels))
            matrix = cv2.getRotationMatrix2D((pixels[0] / 2, pixels[1] / 2), -turn, 1)
            matrix[:, 2] += (side - np.array(pixels)) / 2
            shape = cv2.warpAffine(shape, matrix, (side, side))
        left = round(at[0] * self.width - shape.shape[1] / 2)
        top = round(at[1] * self.height - shape.shape[0] / 2)
        under = self.ink[max(top, 0) : top + shape.shape[0], max(left, 0) : left + shape.shape[1]]
        cover = shape[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1], None]
        under += (np.array([*colour, 1], np.float32) - under) * (cover * np.float32(1 / 255))

    def fill(self, pen: "Pen", colour: Colour) -> None:
        self.stamp(pen.mask, (0.5, 0.5), (1, 1), colour)

    def pen(self) -> "Pen":
        return Pen(self.width * 2, self.height * 2)


class Pen:
    """Draws a mask. Radii and line widths are shares of its width; a line width of 0 fills."""

    def __init__(self, width: int, height: int) -> None:
        self.mask: Mask = np.zeros((height, width), np.uint8)
        self.size = np.array([width, height])

    def _thickness(self, line: float) -> int:
        return max(1, round(line * self.size[0])) if line else cv2.FILLED

    def oval(self, at: Point, radii: Point, line: float = 0, turn: float = 0, erase: bool = False) -> None:
        centre = (self.size * at).astype(int).tolist()
        axes = [max(1, round(radius * self.size[0])) for radius in radii]
        level = 0 if erase else 255
        cv2.ellipse(self.mask, centre, axes, turn, 0, 360, level, self._thickness(line), cv2.LINE_AA)

    def circle(self, at: Point, radius: float, line: float = 0, erase: bool = False) -> None:
        self.oval(at, (radius, radius), line, erase=erase)

    def path(
        self, points: Sequence[Point], line: float = 0, closed: bool = False, erase: bool = False
    ) -> None:
        corners, level = [(np.array(points) * self.size).astype(np.int32)], 0 if erase else 255
        if line:
            cv2.polylines(self.mask, corners, closed, level, self._thickness(line), cv2.LINE_AA)
        else:
            cv2.fillPoly(self.mask, corners, level, cv2.LINE_AA)

    def stroke(self, start: Point, end: Point, bend: float, width: float, line: float = 0) -> None:
        """A curved brush stroke or leaf, widest in the middle."""
        along = np.linspace(0, 1, 9)[:, None]
        step = np.subtract(end, start)
        across = np.array([-step[1], step[0]])
        spine = start + along * step + across * bend * np.sin(along * math.pi)
        half = across / (np.hypot(*across) + 1e-6) * width / 2 * (0.15 + np.sin(along * math.pi))
        self.path([*(spine + half).tolist(), *(spine - half)[::-1].tolist()], line, closed=True)

    def around(self, at: Point, radius: float, count: int, start: float = 0) -> list[tuple[Point, float]]:
        """Evenly spaced places on a circle, each with its direction in degrees."""
        squash = self.size[0] / self.size[1]
        turns = [start + 2 * math.pi * i / count for i in range(count)]
        return [
            ((at[0] + radius * math.cos(t), at[1] + radius * math.sin(t) * squash), math.degrees(t))
            for t in turns
        ]


def weighted(mask: Mask, weight: int, nib: tuple[int, int] = (0, 0)) -> Mask:
    """The shape with strokes `weight` pixels thicker, or thinner if that is negative.

    A `nib` adds to the uprights, as in print, or to the level strokes, as in clerical script.
    """
    size = [abs(weight) + extra + 1 for extra in nib]
    change = cv2.dilate if weight >= 0 else cv2.erode
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, size) if min(size) > 2 else np.ones(size[::-1])
    return np.asarray(change(np.pad(mask, max(size) // 2), brush), np.uint8)


def carved(ink: Ink, rng: random.Random, roughness: float) -> Ink:
    """Bent a little, as by a carver's hand."""
    height, width = ink.shape[:2]
    knots = np.random.default_rng(rng.getrandbits(32)).normal(0, roughness * width, (5, 4, 2))
    field = cv2.resize(knots.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    field[..., 0] += np.arange(width)
    field[..., 1] += np.arange(height)[:, None]
    return np.asarray(cv2.remap(ink, field[..., 0], field[..., 1], cv2.INTER_LINEAR), np.float32)


def hollowed(ink: Ink, share: float) -> Ink:
    """Broad strokes reduced to their outlines, as where paint has left a groove's floor."""
    inside = cv2.erode(ink[..., 3], np.ones((4, 4), np.uint8))
    return np.asarray(ink * (1 - share * inside[..., None]), np.float32)


def posed(ink: Ink, rng: random.Random) -> Ink:
    """A picture mirrored and tipped, for faces such as the bird whose pose is up to the maker."""
    height, width = ink.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.gauss(0, 22), rng.uniform(0.85, 1.05))
    return np.asarray(cv2.warpAffine(ink[:, :: rng.choice((1, -1))], matrix, (width, height)), np.float32)


def shrunk(ink: Ink, share: float, down: float = 0, right: float = 0) -> Ink:
    height, width = ink.shape[:2]
    margin = (1 - share) / 2
    matrix = np.array([[share, 0, width * (margin + right)], [0, share, height * (margin + down)]])
    return np.asarray(cv2.warpAffine(ink, matrix, (width, height)), np.float32)
