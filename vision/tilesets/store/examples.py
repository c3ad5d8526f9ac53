"""A labelled face as a set keeps it: a small picture that any later weights can learn from again."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tilesight.imaging.boxes import Box, overlap
from tilesight.imaging.crops import Pixels
from tilesight.imaging.pixels import Picture, PixelHost

MARGIN = 0.3  # on each side of a face, as a share of it
SIDE = 160  # the long side of a new crop, in pixels
LARGEST_DECODE = 2400  # the most that is asked of the decoder, in pixels of the long side
SHEET, CORRECTION = "sheet", "correction"
_QUALITY = 90
_SAME_PLACE = 0.5  # the overlap of two boxes, over their union


@dataclass(frozen=True)
class Example:
    kind: str
    jpeg: bytes
    box: Box  # of the face, in the crop's pixels
    angle: float  # degrees clockwise from upright
    form: str
    source: str  # SHEET or CORRECTION
    photo: str = ""  # the `checksum` of the photo that it was cut from
    place: Box | None = None  # of the face, in that photo
    confirmed: bool = False  # it was given this label twice

    @cached_property
    def id(self) -> str:
        """The same under any label."""
        return checksum(repr((self.box, self.angle, self.form)).encode() + self.jpeg)

    def lies_at(self, photo: str, place: Box | None) -> bool:
        """Whether it is the face at this place in this photo."""
        if self.photo != photo or not self.place or not place:
            return False
        return overlap(self.place, place)[0] > _SAME_PLACE


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


async def sharp_picture(
    host: PixelHost, photo: bytes, size: tuple[int, int], boxes: Sequence[Box]
) -> Picture:
    """A photo of this size, with enough of its pixels for the smallest of these faces to fill a crop."""
    smallest = min((max(box[2] - box[0], box[3] - box[1]) for box in boxes), default=SIDE)
    wanted = max(size) * SIDE / (smallest * (1 + 2 * MARGIN))
    return await host.decode(photo, min(LARGEST_DECODE, math.ceil(wanted)))


async def cut(
    host: PixelHost, pixels: Pixels, box: Box, kind: str, angle: float, form: str, source: str
) -> Example:
    """The face in `box`, with as much of its margin as the photo has."""
    across, down = (box[2] - box[0]) * MARGIN, (box[3] - box[1]) * MARGIN
    left, top = max(0, math.floor(box[0] - across)), max(0, math.floor(box[1] - down))
    crop = pixels[top : math.ceil(box[3] + down), left : math.ceil(box[2] + across)]
    own_size = np.array(crop.shape[1::-1])
    size = np.maximum(1, np.round(own_size * min(1, SIDE / own_size.max()))).astype(int)
    jpeg = await host.encode(await host.resize(crop, *size.tolist()), _QUALITY)
    corners = ((np.reshape(box, (2, 2)) - (left, top)) * size / own_size).clip(0, size)
    x0, y0, x1, y1 = corners.round(1).ravel().tolist()
    return Example(kind, jpeg, (x0, y0, x1, y1), float(round(angle % 360, 1)), form, source)
