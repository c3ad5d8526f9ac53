"""Anything plain passes for a blank white dragon, so a blank must have the colour of the tiles beside it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tilesight.imaging.crops import crop_matrix
from tilesight.imaging.kinds import BACK, BLANK, NOT_A_TILE
from tilesight.imaging.pixels import Picture, PixelHost
from tilesight.vision.faces import Face

_SWATCH_SIDE, _INSET = 16, -0.12  # pixels; a share of the box, left out on each side
_INK, _GROUND = 8, 75  # percentiles of a face's levels
_NEIGHBOURS, _REACH = 3, 5  # faces; face sizes
# Differences in any channel, as shares of the brighter colour.
_UNMARKED = 0.12  # between ink and ground
SAME_COLOUR, OTHER_COLOUR = 0.12, 0.35  # between two grounds
# The most chance that a blank keeps: enough for a complete hand to vouch for, and not enough even for that.
_IF_MATCHING, _IF_NOT = 0.84, 0.55


async def _levels(pixels: PixelHost, picture: Picture, faces: Sequence[Face]) -> NDArray[np.float64]:
    """For each face, the colours of its ink and its ground."""
    crops = [crop_matrix(face.moved(1 / picture.scale).box, _SWATCH_SIDE, _INSET) for face in faces]
    swatches = await pixels.warp(picture.pixels, np.array(crops), _SWATCH_SIDE)
    return np.asarray(np.percentile(swatches, (_INK, _GROUND), axis=(1, 2))).transpose(1, 0, 2)


def _difference(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    return float(np.abs(first - second).max() / max(first.max(), second.max(), 1))


async def ground_difference(pixels: PixelHost, picture: Picture, first: Face, second: Face) -> float:
    return _difference(*(await _levels(pixels, picture, (first, second)))[:, 1])


async def with_blanks_checked(pixels: PixelHost, picture: Picture, faces: Sequence[Face]) -> list[Face]:
    """Drops a blank of quite another colour, such as a finger over a tile, and is less sure of the rest."""
    marked, checked = [face for face in faces if face.kind not in (BACK, BLANK)], []
    for face in faces:
        if face.kind == BLANK and (beside := _beside(face, marked)):
            (ink, ground), *others = await _levels(pixels, picture, [face, *beside])
            if _difference(ink, ground) < _UNMARKED:
                difference = min(_difference(ground, theirs) for _, theirs in others)
                if difference > OTHER_COLOUR:
                    continue
                face = _at_most(face, _IF_MATCHING if difference < SAME_COLOUR else _IF_NOT)
        checked.append(face)
    return checked


def _beside(face: Face, others: Sequence[Face]) -> list[Face]:
    near = [other for other in others if abs(other.centre - face.centre) < _REACH * face.size]
    return sorted(near, key=lambda other: abs(other.centre - face.centre))[:_NEIGHBOURS]


def _at_most(blank: Face, chance: float) -> Face:
    return (
        blank
        if blank.confidence <= chance
        else replace(blank, chances={BLANK: chance, NOT_A_TILE: 1 - chance})
    )
