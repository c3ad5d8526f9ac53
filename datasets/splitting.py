"""Holds photos out of training, with all copies of one photo on the same side."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from tilesight.base.errors import TilesightError
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.decoding import decode
from tilesight.imaging.labels.label_files import bad_dataset

Thumbnail = NDArray[np.float32]

USUAL_SHARE = 0.15
_SIDE = 24
_ALIKE = 0.985
_ROBOFLOW_COPY = re.compile(r"(.+)\.rf\.[0-9A-Za-z]+")
_HELD_OUT_FOLDER = re.compile(r"(val|valid|validation|test)\d*", re.IGNORECASE)


def thumbnail(photo: LabelledPhoto) -> Thumbnail:
    """A tiny grey picture of unit length. Making it proves that the whole file can be decoded."""
    try:
        pixels = decode(photo.path, at_least=4 * _SIDE).pixels
    except TilesightError as error:
        raise bad_dataset(photo.path, str(error).rstrip(".")) from None
    small = cv2.resize(pixels, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).mean(axis=2)
    small -= small.mean()
    return np.asarray(small / max(float(np.linalg.norm(small)), 1e-6), np.float32)


def copies(photos: Sequence[LabelledPhoto], thumbnails: Sequence[Thumbnail]) -> list[list[int]]:
    """Groups the photos' places. Copies are named alike by Roboflow, or are the same picture, or have the
    same tiles and look alike after resizing, recompressing, turning or mirroring."""
    leaders = list(range(len(photos)))

    def leader(place: int) -> int:
        while leaders[place] != place:
            leaders[place] = leaders[leaders[place]]
            place = leaders[place]
        return place

    def join(places: Iterable[int]) -> None:
        first, *rest = map(leader, places)
        for other in rest:
            leaders[other] = first

    same: dict[object, list[int]] = defaultdict(list)
    by_tiles = defaultdict(list)
    for place, photo in enumerate(photos):
        same[thumbnails[place].tobytes()].append(place)
        by_tiles[tuple(sorted(box.kind or "" for box in photo.boxes))].append(place)
        if original := _ROBOFLOW_COPY.fullmatch(photo.path.stem):
            same[original[1], photo.path.parent.name if photo.is_crop else ""].append(place)
    for places in same.values():
        join(places)
    for places in by_tiles.values():
        stack = np.stack([thumbnails[place].ravel() for place in places])
        for row, place in enumerate(places[:-1]):
            turns = [np.rot90(thumbnails[place], quarter) for quarter in range(4)]
            views = np.stack([view.ravel() for turn in turns for view in (turn, turn.T)], axis=1)
            alike = np.flatnonzero((stack[row:] @ views).max(axis=1) > _ALIKE)
            join([place, *(places[row + other] for other in alike)])
    groups = defaultdict(list)
    for place in range(len(photos)):
        groups[leader(place)].append(place)
    return list(groups.values())


def is_marked_held_out(photo: LabelledPhoto, root: Path) -> bool:
    """Whether the dataset keeps the photo in a validation or test folder."""
    folders = photo.path.relative_to(root).parts[:-1] if photo.path.is_relative_to(root) else ()
    return any(_HELD_OUT_FOLDER.fullmatch(folder) for folder in folders)


def held_out(
    photos: Sequence[LabelledPhoto], groups: Sequence[Sequence[int]], marked: set[int], share: float | None
) -> set[int]:
    """The places to hold out: with no `share`, the `marked` ones that have no copy in training, if any.

    The last photos that show a kind always stay in training.
    """
    candidates = [group for group in groups if marked.issuperset(group)] if share is None else []
    wanted = float(len(photos))
    if not 0 < len(candidates) < len(groups):
        candidates = random.Random(0).sample(groups, len(groups))
        wanted *= USUAL_SHARE if share is None else share
    left = _kinds(photos, range(len(photos)))
    chosen: set[int] = set()
    for group in candidates:
        if len(chosen) >= wanted:
            break
        kinds = _kinds(photos, group)
        if all(left[kind] > count for kind, count in kinds.items()):
            left -= kinds
            chosen.update(group)
    return chosen


def _kinds(photos: Sequence[LabelledPhoto], places: Iterable[int]) -> Counter[str | None]:
    return Counter(box.kind for place in places for box in photos[place].boxes)
