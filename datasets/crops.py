"""Cuts faces out of pictures. Training and reading share this, so they see the same crops."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from tilesight.datasets.labelled import Box

Pixels = NDArray[np.uint8]  # height x width x RGB
Matrix = NDArray[np.float64]

TILE_ASPECT = 0.75
OUTSIDE = (114, 114, 114)


def crop_matrix(box: Box, size: int, margin: float, turn: float = 0.0) -> Matrix:
    """The 2x3 map from a picture to a square crop of `box`, turned `turn` degrees anticlockwise.

    The box's width and height are measured after the turn.
    """
    left, top, right, bottom = box
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    extent = np.maximum([right - left, bottom - top], 1.0) * (1 + 2 * margin)
    linear = np.array([[cos, sin], [-sin, cos]]) * (size / extent)[:, None]
    centre = np.array([(left + right) / 2, (top + bottom) / 2]) - 0.5
    return np.column_stack([linear, (size - 1) / 2 - linear @ centre])


def warp(picture: Pixels, matrix: Matrix, size: int) -> Pixels:
    """Applies `matrix`, averaging pixels where it shrinks so that thin strokes survive."""
    shrink = 1 / float(np.linalg.norm(matrix[:, :2], axis=1).min())
    factor = min(4, max(1, round(shrink + 0.1)))
    larger = matrix * factor
    larger[:, 2] += (factor - 1) / 2
    crop = cv2.warpAffine(picture, larger, (size * factor, size * factor), borderValue=OUTSIDE)
    if factor > 1:
        crop = cv2.resize(crop, (size, size), interpolation=cv2.INTER_AREA)
    return np.asarray(crop, np.uint8)


def resized(box: Box, width: float, height: float) -> Box:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def upright_box(box: Box, angle: float, is_round: bool) -> Box:
    """The box that a face at `angle` would have if it were turned upright about its centre."""
    width, height = box[2] - box[0], box[3] - box[1]
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    if is_round:
        return resized(box, math.hypot(width * cos, height * sin), math.hypot(width * sin, height * cos))
    if abs(cos - sin) > 0.55:
        determinant = cos * cos - sin * sin
        sides = (width * cos - height * sin) / determinant, (height * cos - width * sin) / determinant
        if min(sides) > 0.45 * max(sides):
            return resized(box, *sides)
    # Near 45 degrees a box says nothing about the tile's proportions.
    length = (width + height) / ((1 + TILE_ASPECT) * (cos + sin))
    return resized(box, length * TILE_ASPECT, length)


def mapped_angle(angle: float, linear: Matrix) -> float:
    """Where a direction, in degrees clockwise from up, points after the 2x2 map `linear`."""
    x, y = linear @ [math.sin(math.radians(angle)), -math.cos(math.radians(angle))]
    return math.degrees(math.atan2(x, -y)) % 360


def scaled(box: Box, scale: float) -> Box:
    return (box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale)


def overlap(first: Box, second: Box) -> tuple[float, float]:
    """The area that two boxes share, over their union and over the smaller of them."""
    width = min(first[2], second[2]) - max(first[0], second[0])
    height = min(first[3], second[3]) - max(first[1], second[1])
    if width <= 0 or height <= 0:
        return 0, 0
    areas = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    return width * height / (sum(areas) - width * height), width * height / min(areas)
