"""Measures how like each face of a photo is to each example of some sets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tilesight.imaging.boxes import zoomed
from tilesight.imaging.crops import Floats, Pixels
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.match.features import seen
from tilesight.vision.tilesets.match.posing import upright_crops
from tilesight.vision.tilesets.match.weighing import KnownSet

SETTLED = 0.95  # the classifier's chance of a kind, for a face to need no closer look
# In degrees, further looks: at a face that is fairly like an example, and at one that does not show its axis.
# The classifier may take a strange face's width for its length, which distorts it, so a quarter turn is one.
_NEAR_TURNS, _ANY_TURNS = (-14, -7, 0, 7, 14, 90), (-36, -18, 18, 36)
_TIGHTER = 0.93  # of its box, in those looks, since a turned face's box takes in some of the tile's sides
_FAIRLY_ALIKE = (0.45, 0.76)
_LEAST_CLOSER, _SHARE_CLOSER = 4, 1 / 3  # of the faces, which bounds the time that those looks take


class Likeness(NamedTuple):
    """Faces x examples."""

    values: Floats
    angles: Floats  # of the face, if it is that example's like


async def likeness_to(
    host: Host, pixels: Pixels, faces: Sequence[Face], sets: Sequence[KnownSet]
) -> dict[KnownSet, Likeness]:
    found = {known: Likeness(*np.full((2, len(faces), len(known.labels)), -1, np.float32)) for known in sets}
    if not faces or not any(len(known.labels) for known in sets):
        return found
    await _look(host, pixels, faces, [(i, 0) for i in range(len(faces))], 1, found)
    best = np.max([each.values.max(axis=1, initial=-1) for each in found.values()], axis=0)
    unsure = [
        i
        for i in np.argsort(-best).tolist()
        if faces[i].confidence < SETTLED
        and best[i] < _FAIRLY_ALIKE[1]
        and (best[i] > _FAIRLY_ALIKE[0] or _hides_axis(faces[i]))
    ]
    closer = unsure[: max(_LEAST_CLOSER, round(_SHARE_CLOSER * len(faces)))]
    if looks := [
        (i, turn) for i in closer for turn in (_ANY_TURNS if _hides_axis(faces[i]) else _NEAR_TURNS)
    ]:
        await _look(host, pixels, faces, looks, _TIGHTER, found)
    return found


def _hides_axis(face: Face) -> bool:
    return (face.form == "piece" or face.angle is None) and face.kind not in (BACK, NOT_A_TILE)


async def _look(
    host: Host,
    pixels: Pixels,
    faces: Sequence[Face],
    looks: Sequence[tuple[int, int]],
    zoom: float,
    found: Mapping[KnownSet, Likeness],
) -> None:
    """Looks at faces, each given by its place and a turn, and keeps in `found` whatever is more alike."""
    views = [(zoomed(faces[i].box, zoom), (faces[i].angle or 0) + turn, faces[i].form) for i, turn in looks]
    _, maps = await seen(host.networks, await upright_crops(host, pixels, views))
    for known, (values, angles) in found.items():
        by_quarter = known.features.likeness(known.features.space.vectors(maps))
        for (i, _), (_, angle, _), own in zip(looks, views, by_quarter, strict=True):
            is_better = own.max(axis=1) > values[i]
            values[i, is_better] = own.max(axis=1)[is_better]
            angles[i, is_better] = (angle - 90 * own.argmax(axis=1)[is_better]) % 360
