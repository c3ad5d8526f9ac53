"""Looks at one part of a photo again: closer, and stretched to undo some of a low camera's foreshortening."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from tilesight.imaging.boxes import overlap
from tilesight.imaging.crops import mapped_angle
from tilesight.models.detector import detect
from tilesight.vision.detect.acceptance import strength
from tilesight.vision.detect.search import LARGEST_LOOK, Candidates, Namer, around
from tilesight.vision.faces import Face, mean_chances
from tilesight.vision.host import Host
from tilesight.vision.view import sharpened

_CLOSER = 1.2  # times the size of face that the detector finds best
_REACH = 6  # faces round those that were asked about
_STRETCH = 1.3  # of the picture's height
_SAME_TILE = 0.5  # the area that two boxes share, over their union


async def look_closer(host: Host, found: Candidates, at: Sequence[Face], namer: Namer) -> Candidates:
    """The candidates, with what a second look finds on and round these faces."""
    size, wanted = median(face.size for face in at), _CLOSER * host.networks.manifest.detector.best_face
    view = await sharpened(host.pixels, found.view, size, wanted)
    area = around(view, [face.box for face in at], _REACH * size)
    left, top, right, bottom = (max(0, int(edge)) for edge in view.in_upright(area))
    part = view.upright[top : bottom + 1, left : right + 1]
    pixels = await host.pixels.resize(part, part.shape[1], round(part.shape[0] * _STRETCH))
    scale = min(wanted * view.picture.scale / size / math.sqrt(_STRETCH), LARGEST_LOOK / max(pixels.shape))
    squeeze = part.shape[0] / pixels.shape[0]

    def in_photo(face: Face) -> Face:
        x0, y0, x1, y1 = face.box
        box = (x0 + left, y0 * squeeze + top, x1 + left, y1 * squeeze + top)
        angle = None if face.angle is None else mapped_angle(face.angle, np.diag([1, squeeze]))
        return view.in_photo(replace(face, box=box, angle=angle))

    named = await namer(pixels, await detect(host.pixels, host.networks, pixels, scale))
    new = [face for face in map(in_photo, named) if view.holds(face.box)]
    return replace(found, view=view, faces=_together(found.faces, new))


def _together(old: Sequence[Face], new: Sequence[Face]) -> list[Face]:
    """Where both looks have a box on one tile, they make one proposal."""
    faces, unmatched = [], list(old)
    for face in new:
        twin = max(unmatched, key=lambda other: overlap(face.box, other.box)[0], default=None)
        if twin and overlap(face.box, twin.box)[0] > _SAME_TILE:
            unmatched.remove(twin)
            surer = max(twin, face, key=strength)
            faces.append(replace(surer, chances=mean_chances([twin, face, surer])))
        else:
            faces.append(face)
    return [*faces, *unmatched]
