"""Upright boxes and their geometry."""

import math

Box = tuple[float, float, float, float]  # left, top, right, bottom

TILE_ASPECT = 0.75


def resized(box: Box, width: float, height: float) -> Box:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def zoomed(box: Box, zoom: float) -> Box:
    return resized(box, (box[2] - box[0]) * zoom, (box[3] - box[1]) * zoom)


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
