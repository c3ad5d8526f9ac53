"""Tells red fives from plain ones by their ink, since published datasets mostly label both alike."""

import random

import numpy as np

from tilesight.datasets.faces.red_fives import ground_and_ink, reddened
from tilesight.datasets.faces.style import between
from tilesight.imaging.boxes import Box, zoomed
from tilesight.imaging.crops import Pixels

# Shares of a face's ink that are red. A plain 5 Characters has its lower half in red.
SURELY_RED = 0.93
SURELY_PLAIN = {"5m": 0.75, "5p": 0.5, "5s": 0.5}
_REDNESS = 0.16  # how far red exceeds green and blue in red ink, as a share of the bare tile's level
_INNER = 0.8  # of a box: the rest may be table
_REDS = ((0.8, 0.1, 0.12), (0.55, 0.08, 0.1), (0.9, 0.28, 0.2), (0.75, 0.18, 0.28))


def _inside(pixels: Pixels, box: Box, share: float) -> Pixels:
    left, top, right, bottom = map(round, zoomed(box, share))
    return pixels[top : bottom + 1, left : right + 1]


def looks_red(pixels: Pixels, box: Box, kind: str) -> bool | None:
    """None where the ink leaves it open."""
    face = _inside(pixels, box, _INNER)
    ground, cover = ground_and_ink(face)
    if not len(ink := face[cover > 0.6] / ground):
        return None
    share = np.mean(ink[:, 0] - ink[:, 1:].max(axis=1) > _REDNESS)
    return True if share > SURELY_RED else False if share < SURELY_PLAIN[kind] else None


def as_red_five(pixels: Pixels, box: Box, rng: random.Random) -> Pixels | None:
    """A copy in which the five at `box` is inked red; None unless it is dark ink on a pale tile."""
    copy = pixels.copy()
    face = _inside(copy, box, 0.88)
    cover = ground_and_ink(face)[1]
    rim = np.concatenate([cover[0], cover[-1], cover[:, 0], cover[:, -1]])
    if rim.mean() > 0.12 or not 0.08 < cover.mean() < 0.5:
        return None
    face[:] = reddened(face, between(rng, *_REDS))
    return copy
