"""Finds where the detector goes wrong while it trains, so that it is shown those places again.

A trained detector is right about nearly every face, and a window drawn by chance seldom teaches it anything.
"""

import random
from collections import deque
from dataclasses import dataclass, replace

import torch
from torchvision.ops import box_iou  # type: ignore[import-untyped]

from tilesight.datasets.labelled import LabelledPhoto

SAME_FACE = 0.5  # the overlap at which a box counts as a face's own
CLEARLY_FOUND = 0.4
CLEARLY_FALSE = 0.4
REMEMBERED = 600  # few enough that their photos are still decoded
REPLAYED_SHARE = 0.45
MAX_REPLAYS = 5  # some mistakes are the label's, and never go away


@dataclass(frozen=True)
class Place:
    """The middle of a window, and its side, in a photo's pixels."""

    photo: LabelledPhoto
    x: float
    y: float
    side: float
    replays: int = 0


def worst_mistake(
    scores: torch.Tensor, boxes: torch.Tensor, known: torch.Tensor, faces: torch.Tensor
) -> tuple[float, float] | None:
    """The middle of the faintest face or of the surest false box in a window, if either is a mistake.

    `scores` and `known` are places x classes. `boxes` has a row of corners for each place.
    """
    is_own = box_iou(faces, boxes) > SAME_FACE
    faint = CLEARLY_FOUND - (is_own * scores.amax(dim=1)).amax(dim=1)
    false = (scores * known).amax(dim=1) * ~is_own.any(dim=0) - CLEARLY_FALSE
    badness, worst = torch.cat([faint, false]).max(dim=0)
    left, top, right, bottom = torch.cat([faces, boxes])[worst].tolist()
    return ((left + right) / 2, (top + bottom) / 2) if badness > 0 else None


class Mistakes:
    def __init__(self) -> None:
        self._places: deque[Place] = deque(maxlen=REMEMBERED)

    def note(self, place: Place) -> None:
        if place.replays < MAX_REPLAYS:
            self._places.append(place)

    def draw(self, rng: random.Random) -> Place | None:
        """A place to show again, or None when it is a new window's turn."""
        if not self._places or rng.random() >= REPLAYED_SHARE:
            return None
        self._places.rotate(rng.randrange(len(self._places)))
        place = self._places.pop()
        return replace(place, replays=place.replays + 1)
