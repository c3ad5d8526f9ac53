"""Boxes as no tile what the starting detector wrongly finds, so that both networks learn from it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import Box, overlap, scaled
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import NOT_A_TILE
from tilesight.imaging.local import LocalPixels
from tilesight.models.detector import detect
from tilesight.models.model import Model
from tilesight.models.waiting import wait

CLUTTER_SIDES, SCENE_SIDES = (416, 832), (640,)  # pixels: the long side of each look
FAINTEST_FIND = 0.05
FINDS_PER_LOOK = 24
MOST_SCENES = 1000  # more show nothing new
MOST_OVERLAP = 0.2  # with a true face, as a share of their union
_EDGE_PIXELS = 3


def with_false_finds(
    photos: Sequence[LabelledPhoto], start: Path, progress: Callable[[int, int], None]
) -> list[LabelledPhoto]:
    """Only for photos in which no face can lack a box: clutter, and rendered scenes."""
    scenes = [photo for photo in photos if photo.boxes]
    chosen = [photo for photo in photos if not photo.boxes] + scenes[:: len(scenes) // MOST_SCENES + 1]
    model, searched = Model(start), {}
    for photo in chosen:
        searched[photo.path] = replace(photo, boxes=(*photo.boxes, *_false_finds(photo, model)))
        progress(len(searched), len(chosen))
    return [searched.get(photo.path, photo) for photo in photos]


def _false_finds(photo: LabelledPhoto, model: Model) -> Iterator[LabelledBox]:
    sides = SCENE_SIDES if photo.boxes else CLUTTER_SIDES
    picture = decode(photo.path, at_least=max(sides))
    for side in sides:
        scale = side / max(picture.pixels.shape)
        finds = wait(detect(LocalPixels(), model, picture.pixels, scale, FAINTEST_FIND))
        boxes = [(scaled(find.box, picture.scale), next(iter(find.scores))) for find in finds]
        for box, form in [find for find in boxes if _is_no_face(find[0], photo)][:FINDS_PER_LOOK]:
            yield LabelledBox(box, NOT_A_TILE, "piece" if form == "piece" else "tile")


def _is_no_face(box: Box, photo: LabelledPhoto) -> bool:
    """A face that the edge of a scene cuts may have no box, so nothing there is judged."""
    left, top, right, bottom = box
    if photo.boxes and min(left, top, photo.width - right, photo.height - bottom) < _EDGE_PIXELS:
        return False
    return all(overlap(box, face.box)[0] < MOST_OVERLAP for face in photo.boxes if face.kind != NOT_A_TILE)
