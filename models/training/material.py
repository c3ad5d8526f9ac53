"""Reads and checks everything that a run is to learn from, before any training starts."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tilesight.datasets import splitting
from tilesight.datasets.formats import Dataset, open_dataset
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.kinds import ALL_KINDS, NOT_A_TILE
from tilesight.imaging.labels.label_files import bad_dataset, shown
from tilesight.models.training.data.clutter import read_clutter, read_unlabelled
from tilesight.models.training.settings import Settings, Watcher

FEW_EXAMPLES = 3


@dataclass(frozen=True)
class Material:
    training: list[LabelledPhoto]
    held_out: list[LabelledPhoto]
    clutter: Sequence[LabelledPhoto] = ()

    @property
    def kinds(self) -> list[str]:
        named = {kind for photo in self.training for box in photo.boxes for kind in (box.kind, box.either)}
        return [kind for kind in ALL_KINDS if kind in named]

    @property
    def digest(self) -> str:
        """Changes when a label or the split does, but not when the data is moved."""
        photos = [
            (photo.path.name, photo.boxes, photo.fully_boxed) for photo in (*self.training, *self.clutter)
        ]
        return hashlib.sha256(repr(photos).encode()).hexdigest()


def gather(settings: Settings, unpack_to: Path, watcher: Watcher) -> Material:
    partly = {path.resolve() for path in settings.partly_boxed}
    paths = {path.resolve(): path for path in (*settings.data, *settings.partly_boxed)}
    photos: list[LabelledPhoto] = []
    marked = set()
    for number, (real, path) in enumerate(paths.items()):
        dataset = open_dataset(path, settings.class_map, unpack_to / str(number))
        for photo in _usable(dataset, path, watcher):
            if splitting.is_marked_held_out(photo, dataset.root):
                marked.add(len(photos))
            photos.append(replace(photo, fully_boxed=False) if real in partly else photo)
    thumbnails = []
    for photo in photos:
        thumbnails.append(splitting.thumbnail(photo))
        watcher.count("Checking photos", len(thumbnails), len(photos))
    held = set()
    if settings.hold_out != 0:
        groups = splitting.copies(photos, thumbnails)
        held = splitting.held_out(photos, groups, marked, settings.hold_out)
        if len(groups) < len(photos):
            watcher.note(
                f"Copies of other photos: {len(photos) - len(groups)}. Each stays with its original."
            )
    training = [photo for place, photo in enumerate(photos) if place not in held]
    watcher.note(f"Photos to train on: {len(training)}. Held out for the report: {len(held)}.")
    counts = Counter(box.kind for photo in training for box in photo.boxes)
    if rare := [kind for kind in ALL_KINDS if 0 < counts[kind] < FEW_EXAMPLES and kind != NOT_A_TILE]:
        watcher.note(f"Fewer than {FEW_EXAMPLES} examples of: {' '.join(rare)}. More would help.")
    if clutter := [photo for place in settings.clutter for photo in read_clutter(place)]:
        watcher.note(f"Photos with no tile: {len(clutter)}.")
    if unlabelled := [photo for place in settings.unlabelled for photo in read_unlabelled(place)]:
        watcher.note(f"Photos for the starting model to label: {len(unlabelled)}.")
    return Material(training + unlabelled, [photos[place] for place in sorted(held)], clutter)


def _usable(dataset: Dataset, path: Path, watcher: Watcher) -> list[LabelledPhoto]:
    photos = [photo for photo in dataset.photos if photo.boxes]
    faces = sum(box.kind != NOT_A_TILE for photo in photos for box in photo.boxes)
    if not photos:
        raise bad_dataset(path, "none of its photos has a box")
    watcher.note(f"{shown(path)} ({dataset.format}): {len(photos)} photos, {faces} faces.")
    if renamed := [f"{name}={meaning}" for name, meaning in dataset.classes.items() if name != str(meaning)]:
        watcher.note(f"  Classes: {', '.join(sorted(renamed))}")
    if len(photos) < len(dataset.photos):
        # An empty label file may mean a bare table, or a photo that nobody got round to.
        watcher.note(f"  Left out for having no boxes: {len(dataset.photos) - len(photos)}.")
    return photos
