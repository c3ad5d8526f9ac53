"""The detector's examples: small windows cut afresh around boxes, at many sizes and turns."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import cv2
import numpy as np
import torch
from torch.utils.data import Dataset

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import resized
from tilesight.imaging.crops import Matrix, crop_matrix
from tilesight.imaging.kinds import BACK, BLANK, NOT_A_TILE
from tilesight.imaging.local import warp
from tilesight.models.training.data.colour import darkened, recolour
from tilesight.models.training.detector.mistakes import Mistakes, Place
from tilesight.models.training.detector.supply import Supply

WINDOW = 224
CELL = 8  # the finest stride of the network
WINDOWS_PER_EPOCH = 768
MIN_VISIBLE = 0.6
DARKENED_SHARE = 0.1
SLANTED_SHARE = 0.3  # of windows are squashed and sheared more, as by a camera held low
BLANK_SHARE = 0.35  # of windows go round a white dragon if there is one, since a blank is easily missed
_LETTERING_REACH = 2.2  # how far a tile may extend round a box on its lettering, in half sizes of the box


class Windows(Dataset[dict[str, Any]]):
    """`known` marks, per class and cell, where the lack of a box can be trusted."""

    def __init__(
        self,
        photos: Sequence[LabelledPhoto],
        classes: Sequence[str],
        by_kind: bool,
        rehearsed: Sequence[LabelledPhoto] = (),
    ) -> None:
        """Every other window comes from the `rehearsed` photos, if there are any."""
        self.rehearsed = rehearsed
        self.classes = list(classes)
        self.by_kind = by_kind
        self.supply = Supply(photos)
        self.mistakes = Mistakes()

    def __len__(self) -> int:
        return WINDOWS_PER_EPOCH

    def __getitem__(self, number: int) -> dict[str, Any]:
        rng = random.Random()
        is_rehearsed = bool(self.rehearsed) and number % 2 == 1
        if is_rehearsed:
            place = _new_place(rng.choice(self.rehearsed), rng)
        elif mistaken := self.mistakes.draw(rng):
            place = _beside(replace(mistaken, side=mistaken.side * math.exp(rng.gauss(0, 0.15))), rng)
        else:
            place = _new_place(self.supply.draw(rng), rng)
        photo, matrix = place.photo, _view(place, rng)
        zoom = float(np.linalg.norm(matrix[:, :2], axis=1).max())
        picture = self.supply.decoded(photo, zoom)
        reduced = matrix.copy()
        reduced[:, :2] *= picture.scale
        reduced[:, 2] += matrix[:, :2].sum(axis=1) * (picture.scale - 1) / 2
        pixels = warp(picture.pixels, reduced, WINDOW)
        if rng.random() < DARKENED_SHARE and not self.by_kind and not _shows_plain_face(photo, matrix):
            pixels = darkened(pixels)
        pixels = recolour(pixels, rng, colour_matters=self.by_kind)
        rows, known = self._targets(photo, matrix)
        window = {"img": torch.from_numpy(pixels), "rows": rows, "known": known, "rehearsed": is_rehearsed}
        return window | {"view": (place, matrix)}

    def note_mistake(self, view: tuple[Place, Matrix], point: tuple[float, float]) -> None:
        """`point` is in the window's pixels."""
        if max(abs(along - WINDOW / 2) for along in point) > WINDOW / 2 - CELL * 1.5:
            return  # a face that the window cuts is found or not by chance
        place, matrix = view
        x, y = np.linalg.solve(matrix[:, :2], point - matrix[:, 2]).tolist()
        self.mistakes.note(replace(place, x=x, y=y))

    def _targets(self, photo: LabelledPhoto, matrix: Matrix) -> tuple[torch.Tensor, torch.Tensor]:
        cells = WINDOW // CELL
        near, inside, unsure = (np.zeros((cells, cells), np.uint8) for _ in range(3))
        rows = []
        for labelled, centre, half, low, high, visible in _in_window(photo.boxes, matrix):
            name = self._class_of(labelled)
            if labelled.kind == NOT_A_TILE:
                _mark(inside, centre, half)
            elif labelled.lettering_only:
                _mark(unsure, centre, np.full(2, half.max() * _LETTERING_REACH))
            elif name is None or 0.3 < visible < MIN_VISIBLE:
                _mark(unsure, centre, half)
            elif visible >= MIN_VISIBLE:
                rows.append([self.classes.index(name), *(low + high) / 2 / WINDOW, *(high - low) / WINDOW])
                _mark(near, centre, half * 1.5)
                _mark(inside, centre, half)
        trusted = inside | ((near | photo.fully_boxed) & (1 - unsure))
        known = np.repeat(trusted[None], len(self.classes), axis=0)
        if BACK in self.classes and not photo.backs_boxed:
            known[self.classes.index(BACK)] = inside
        return torch.tensor(rows, dtype=torch.float32).reshape(-1, 5), torch.from_numpy(known).float()

    def _class_of(self, labelled: LabelledBox) -> str | None:
        name = labelled.kind if self.by_kind else labelled.form
        return name if name in self.classes else None

    @staticmethod
    def collate_fn(windows: list[dict[str, Any]]) -> dict[str, Any]:
        rows = torch.cat([window["rows"] for window in windows])
        owners = [torch.full((len(window["rows"]),), float(i)) for i, window in enumerate(windows)]
        return {
            "img": torch.stack([window["img"] for window in windows]).permute(0, 3, 1, 2),
            "known": torch.stack([window["known"] for window in windows]),
            "rehearsed": torch.tensor([window["rehearsed"] for window in windows]),
            "views": [window["view"] for window in windows],
            "cls": rows[:, :1],
            "bboxes": rows[:, 1:],
            "batch_idx": torch.cat(owners),
        }


def _in_window(boxes: Sequence[LabelledBox], matrix: Matrix) -> Iterator[tuple[Any, ...]]:
    """Each box near the window: its centre, half its size, its corners once cut, and the share in view."""
    corners = np.array([labelled.box for labelled in boxes]).reshape(-1, 2, 2)
    centres = (corners.mean(axis=1) - 0.5) @ matrix[:, :2].T + matrix[:, 2] + 0.5
    sides = np.abs(matrix[:, :2]) * (corners[:, 1:] - corners[:, :1])
    # A slight turn grows a box by less than its corners suggest, since faces are rounded.
    halves = (sides.sum(axis=2) + np.linalg.norm(sides, axis=2)) / 4
    lows, highs = (centres - halves).clip(0, WINDOW), (centres + halves).clip(0, WINDOW)
    visible = (highs - lows).prod(axis=1) / (2 * halves).prod(axis=1).clip(1)
    is_near = np.abs(centres - WINDOW / 2).max(axis=1) < WINDOW / 2 + halves.max(axis=1) * _LETTERING_REACH
    return compress(zip(boxes, centres, halves, lows, highs, visible, strict=True), is_near)


def _shows_plain_face(photo: LabelledPhoto, matrix: Matrix) -> bool:
    """Darkened, a blank would be a black back, and a back a blank."""
    return any(labelled.kind in (BACK, BLANK) for labelled, *_ in _in_window(photo.boxes, matrix))


def _mark(cells: Any, centre: Matrix, half: Matrix) -> None:
    first = np.ceil((centre - half) / CELL - 0.5).astype(int).tolist()
    last = np.floor((centre + half) / CELL - 0.5).astype(int).tolist()
    cv2.rectangle(cells, first, last, 1, cv2.FILLED)


def _new_place(photo: LabelledPhoto, rng: random.Random) -> Place:
    """Mostly one at which a chosen face has a size that reading will meet."""
    if not photo.boxes or (photo.fully_boxed and rng.random() < 0.12):
        side = max(photo.width, photo.height) * rng.uniform(0.2, 0.6)
        return Place(photo, rng.uniform(0, photo.width), rng.uniform(0, photo.height), side)
    # Choosing the form first keeps a wall's many backs from crowding out the faces.
    faces = [box for box in photo.boxes if box.form != BACK]
    if rng.random() < BLANK_SHARE:
        faces = [face for face in faces if face.kind == BLANK] or faces
    left, top, right, bottom = rng.choice(faces if faces and rng.random() < 0.85 else photo.boxes).box
    size = math.sqrt(max((right - left) * (bottom - top), 16))
    low, high = (16, 62) if rng.random() < 0.8 else (60, 135)
    zoom = min(2.5, low * (high / low) ** rng.random() / size)
    return _beside(Place(photo, (left + right) / 2, (top + bottom) / 2, WINDOW / zoom), rng)


def _beside(place: Place, rng: random.Random) -> Place:
    dx, dy = (rng.uniform(-0.35, 0.35) * place.side for _ in range(2))
    return replace(place, x=place.x + dx, y=place.y + dy)


def _view(place: Place, rng: random.Random) -> Matrix:
    """A map from the photo to a window."""
    x, y, side = place.x, place.y, place.side
    if rng.random() < 0.85:
        x, y = _kept_inside(x, side, place.photo.width), _kept_inside(y, side, place.photo.height)
    is_slanted = rng.random() < SLANTED_SHARE
    stretch = math.exp(rng.gauss(0, 0.17 if is_slanted else 0.09))
    turn = rng.choice((0, 0, 90, 180, 270)) + rng.choice((0, rng.uniform(-4, 4)))
    matrix = crop_matrix(resized((x, y, x, y), side * stretch, side / stretch), WINDOW, 0, turn)
    if is_slanted:
        shear = rng.uniform(-0.2, 0.2)
        matrix[0] += shear * (matrix[1] - [0, 0, WINDOW / 2])
    return matrix


def _kept_inside(centre: float, side: float, length: int) -> float:
    return length / 2 if side >= length else min(max(centre, side / 2), length - side / 2)
