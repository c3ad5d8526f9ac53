"""A face's own colour, which tells a blank white dragon from a back, a finger or the table."""

from collections.abc import Sequence

import numpy as np

from tilesight.imaging.boxes import Box
from tilesight.imaging.crops import Pixels

Colour = tuple[float, float, float]

_GRID = np.linspace(0.17, 0.83, 8)  # shares of a box at which it is sampled
_INK, _GROUND, _LIGHTEST = 4, 44, 59  # places among the 64 samples, from the darkest
_BLACK = 30  # of 255: differences among darker colours are noise


def colours_of(pixels: Pixels, boxes: Sequence[Box]) -> list[tuple[Colour, float]]:
    """For each box, the colour between its strokes and their contrast, from 0 to 1."""
    left, top, right, bottom = np.array(boxes, float).reshape(-1, 4).T[..., None]
    columns = (left + (right - left) * _GRID).clip(0, pixels.shape[1] - 1).astype(int)
    rows = (top + (bottom - top) * _GRID).clip(0, pixels.shape[0] - 1).astype(int)
    samples = pixels[rows[:, :, None], columns[:, None, :]].reshape(len(boxes), _GRID.size**2, 3)
    ink, ground, lightest = (
        np.sort(samples, axis=1)[:, [_INK, _GROUND, _LIGHTEST]].astype(float).swapaxes(0, 1)
    )
    contrasts = (lightest - ink).max(axis=1) / np.maximum(lightest.max(axis=1), _BLACK)
    return list(zip(map(tuple, ground.tolist()), contrasts.tolist(), strict=True))


def difference(first: Colour, second: Colour) -> float:
    """The most that any channel differs, as a share of the brighter colour."""
    return max(abs(a - b) for a, b in zip(first, second, strict=True)) / max(*first, *second, _BLACK)
