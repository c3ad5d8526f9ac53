"""Turns a face upright and undoes the camera's slant, so that any two views of it can be compared."""

import math
from collections.abc import Sequence

import numpy as np

from tilesight.imaging.boxes import Box
from tilesight.imaging.crops import Matrix, Pixels, crop_matrix, mapped_angle
from tilesight.models.classifier import spec_of
from tilesight.vision.host import Host

_LENGTH = 1.33  # of a face, in its widths: tiles differ less than photos of them do
_CORNER = 0.2  # the radius of its corners, as the detector's boxes on turned faces imply it
_STEPS = 3  # that find how far it is turned on the table


async def upright_crops(host: Host, pixels: Pixels, faces: Sequence[tuple[Box, float, str]]) -> Pixels:
    """The classifier's view of each face, which is given by its box, angle and form."""
    spec = spec_of(host.networks)
    middle, matrices = np.full(2, (spec.input_size - 1) / 2), []
    for box, angle, form in faces:
        unturned = np.linalg.inv(_pose(box, angle, is_round=form == "piece"))
        matrix = unturned @ crop_matrix(box, spec.input_size, spec.margin)
        matrix[:, 2] += middle - unturned @ middle
        matrices.append(matrix)
    return await host.pixels.warp(pixels, np.array(matrices), spec.input_size)


def _pose(box: Box, angle: float, *, is_round: bool) -> Matrix:
    """The 2x2 map from a face to its box, both as unit squares. A slant squashes both alike."""
    sides, turn = np.subtract(box[2:], box[:2]), angle
    for _ in range(_STEPS):
        turn = mapped_angle(angle, np.diag(_extent(turn, is_round) / sides))
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    turned = np.array([[cos, -sin], [sin, cos]]) * [1, 1 if is_round else _LENGTH]
    return np.asarray(turned / _extent(turn, is_round)[:, None])


def _extent(turn: float, is_round: bool) -> Matrix:
    """The width and height of the box round a face of width 1, seen from above."""
    if is_round:
        return np.ones(2)
    cos, sin = abs(math.cos(math.radians(turn))), abs(math.sin(math.radians(turn)))
    rounded_off = 2 * _CORNER * (cos + sin - 1)
    return np.array([cos + _LENGTH * sin - rounded_off, sin + _LENGTH * cos - rounded_off])
