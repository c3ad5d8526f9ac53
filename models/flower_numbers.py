"""Reads a flower's number, which is too small in the classifier's crop, from its four corners enlarged.

The classifier's early layers look at each corner, and a small network reads their map.
"""

from collections.abc import Sequence

import numpy as np

from tilesight.imaging.boxes import Box
from tilesight.imaging.crops import Floats, Matrix, Pixels, crop_matrix
from tilesight.imaging.pixels import PixelHost
from tilesight.models.classifier import inner_maps, log_softmax, spec_of
from tilesight.models.networks import Networks

NUMBERS = 4
_ENLARGED, _MARGIN = 1.625, 0.05  # of the whole face: its side in crops' sides, and its margin


def whole_view(box: Box, turn: float, size: int) -> tuple[Matrix, int]:
    """The map to an upright, enlarged view of a face, and that view's side. `size` is a crop's."""
    side = round(size * _ENLARGED)
    return crop_matrix(box, side, _MARGIN, turn), side


async def corner_maps(networks: Networks, views: Pixels) -> Floats:
    """The classifier's early maps, four for each whole view."""
    size = spec_of(networks).input_size
    ends = slice(size), slice(-size, None)
    corners = np.array([view[rows, columns] for view in views for rows in ends for columns in ends])
    return (await inner_maps(networks, corners))[1]


async def read_numbers(
    host: PixelHost, networks: Networks, pixels: Pixels, boxes: Sequence[Box], turns: Sequence[float]
) -> Floats:
    """The chances of 1 to 4 for each flower. The boxes are upright after the turns."""
    size = spec_of(networks).input_size
    matrices, sides = zip(*map(whole_view, boxes, turns, [size] * len(boxes)), strict=True)
    views = await host.warp(pixels, np.array(matrices), sides[0])
    (scores,) = await networks.run("numbers", await corner_maps(networks, views))
    return np.asarray(np.exp(log_softmax(scores)))
