"""The classifier's examples: each face kept with its surroundings, and cropped afresh for every step."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import Box, resized, scaled, upright_box
from tilesight.imaging.crops import OUTSIDE, Pixels, crop_matrix, mapped_angle
from tilesight.imaging.decoding import decode, from_jpeg, to_jpeg
from tilesight.imaging.kinds import BACK, BLANK, FIVES, NOT_A_TILE, XIANGQI
from tilesight.imaging.local import warp
from tilesight.models.training.classifier.red_fives import as_red_five, looks_red
from tilesight.models.training.data.colour import darkened, recolour, yellowed

CONTEXT = 1.8  # a patch's side, in long sides of its box: room for any turn
MAX_PATCH = 168
MAX_PER_GROUP = 4000
DARKENED_SHARE = 0.03
REDDENED_SHARE = 0.4  # of real plain fives, which are also shown in red ink
ASKEW_SHARE = 0.25
MISBOXED_SHARE = 0.2  # of boxes lie twice as far from the truth as is usual, and may cut a stroke off
YELLOWED_SHARE = 0.06
_SEVERAL_DOTS = tuple(f"{number}p" for number in range(2, 10))
_CHARACTERS = tuple(f"{number}m" for number in range(1, 10))
_OF_TWO_COLUMNS = ("2p", "4p", "6p", "8p", "4s")


@dataclass(frozen=True, eq=False)
class Patch:
    jpeg: bytes
    face: LabelledBox  # in the patch's pixels
    photo: Path


def _whole_tiles(photo: LabelledPhoto) -> list[LabelledBox]:
    tiles = [face for face in photo.boxes if face.form == "tile" and face.kind != NOT_A_TILE]
    return [face for face in tiles if not face.lettering_only]


def _non_faces(photo: LabelledPhoto, rng: random.Random) -> Iterator[LabelledBox]:
    """Boxes that a detector might wrongly give: astride a face's edge, or on the table."""
    faces = [face.box for face in _whole_tiles(photo)]
    if photo.is_crop or not photo.boxes:
        return
    left, top, right, bottom = rng.choice(faces or [face.box for face in photo.boxes])
    width, height = right - left, bottom - top
    centres = []
    if faces and rng.random() < 0.4:
        dx, dy = rng.choice(((0.5, 0), (-0.5, 0), (0, 0.55), (0, -0.55)))
        centres.append(((left + right) / 2 + dx * width, (top + bottom) / 2 + dy * height))
    if photo.fully_boxed:
        centres.append((rng.uniform(0, photo.width), rng.uniform(0, photo.height)))
    for x, y in centres:
        if not any(_near_centre(face, x, y) for face in photo.boxes):
            either = None if photo.backs_boxed else BACK
            yield LabelledBox(resized((x, y, x, y), width, height), NOT_A_TILE, "tile", either=either)


def _parts_of_faces(photo: LabelledPhoto, rng: random.Random) -> Iterator[LabelledBox]:
    """A box around a dot or so of a larger tile, which must not pass for a one of dots."""
    dotted = [face for face in photo.boxes if face.kind in _SEVERAL_DOTS and not face.lettering_only]
    if dotted and rng.random() < 0.3:
        left, top, right, bottom = rng.choice(dotted).box
        width, height = right - left, bottom - top
        x, y = left + width * rng.uniform(0.28, 0.72), top + height * rng.uniform(0.25, 0.75)
        side = min(width, height) * rng.uniform(0.35, 0.55)
        yield LabelledBox(resized((x, y, x, y), side, side * rng.uniform(0.85, 1.2)), NOT_A_TILE, "tile")


def _halves_and_pairs(photo: LabelledPhoto, rng: random.Random) -> Iterator[LabelledBox]:
    """Half of a tile, as a 4 Dots passes for two 2 Dots; or two tiles' width, as the reverse does."""
    tiles = [] if photo.is_crop else _whole_tiles(photo)
    if not (tiles := [face for face in tiles if face.kind in _OF_TWO_COLUMNS] or tiles[:1]):
        return
    left, top, right, bottom = rng.choice(tiles).box
    width, height, share = right - left, bottom - top, rng.choice((0.5, 0.5, 0.5, 2))
    if min(width, height) < 0.85 * max(width, height) and rng.random() < 0.6:
        across, down = (width * share, height) if width < height else (width, height * share)
        x, y = rng.choice(((left, top), (right - across, bottom - down)))
        yield LabelledBox((x, y, x + across, y + down), NOT_A_TILE, "tile")


def _ends(photo: LabelledPhoto, rng: random.Random) -> Iterator[LabelledBox]:
    """The numeral or the 萬 of a tile of characters, each of which passes for a small tile."""
    tiles = [] if photo.is_crop else [face for face in _whole_tiles(photo) if face.kind in _CHARACTERS]
    if tiles and rng.random() < 0.5:
        left, top, right, bottom = rng.choice(tiles).box
        width, height = right - left, bottom - top
        across, down = (width / 2, height) if width > height else (width, height / 2)
        x, y = rng.choice(((left, top), (right - across, bottom - down)))
        yield LabelledBox((x, y, x + across, y + down), NOT_A_TILE, "tile")


def _near_centre(face: LabelledBox, x: float, y: float) -> bool:
    left, top, right, bottom = face.box
    reach = 2.0 if face.lettering_only else 0.42
    return (
        max(abs(2 * x - left - right) / (right - left), abs(2 * y - top - bottom) / (bottom - top))
        < 2 * reach
    )


def cut_patches(photos: Sequence[LabelledPhoto], kinds: Sequence[str]) -> dict[tuple[str, str], list[Patch]]:
    """Patches by source and kind. Red fives are groups of their own."""
    rng = random.Random(0)
    groups: dict[tuple[str, str], list[Patch]] = defaultdict(list)
    for photo in rng.sample(photos, len(photos)):
        picture = decode(photo.path, at_least=1600)
        makers = (_non_faces, _parts_of_faces, _halves_and_pairs, _ends)
        false_boxes = [box for make in makers for box in make(photo, rng)]
        for face in (*photo.boxes, *false_boxes):
            if face.kind is None or face.kind not in kinds or face.lettering_only:
                continue
            if len(groups[photo.source, face.kind]) < MAX_PER_GROUP:
                reduced = replace(face, box=scaled(face.box, 1 / picture.scale))
                for patch in _with_red_known(_patch(picture.pixels, reduced, photo.path), rng):
                    groups[photo.source, face.kind + " red" * bool(patch.face.red)].append(patch)
    return groups


def _with_red_known(patch: Patch, rng: random.Random) -> Iterator[Patch]:
    """The patch, with a five's colour judged if its source does not say; and perhaps a red copy."""
    face = patch.face
    if face.kind not in FIVES or face.red is not None:
        yield patch
        return
    pixels = from_jpeg(patch.jpeg)
    yield replace(patch, face=replace(face, red=looks_red(pixels, face.box, face.kind)))
    if rng.random() < REDDENED_SHARE and (red := as_red_five(pixels, face.box, rng)) is not None:
        yield Patch(to_jpeg(red), replace(face, red=True), patch.photo)


def _patch(pixels: Pixels, face: LabelledBox, photo: Path) -> Patch:
    left, top, right, bottom = face.box
    side = max(right - left, bottom - top, 4) * CONTEXT
    size = min(MAX_PATCH, math.ceil(side))
    patch = warp(pixels, crop_matrix(resized(face.box, side, side), size, 0), size)
    box = resized((0, 0, size, size), (right - left) * size / side, (bottom - top) * size / side)
    return Patch(to_jpeg(patch), replace(face, box=box), photo)


def _turned_box(face: LabelledBox, turn: float) -> Box:
    """The box that a detector would give after the picture is turned."""
    is_round = face.form == "piece"
    if is_round:
        return upright_box(face.box, turn, is_round)
    left, top, right, bottom = face.box if face.angle is None else upright_box(face.box, face.angle, is_round)
    tilt = math.radians((face.angle or 0) - turn)
    cos, sin, width, height = abs(math.cos(tilt)), abs(math.sin(tilt)), right - left, bottom - top
    return resized(face.box, width * cos + height * sin, width * sin + height * cos)


def example(patch: Patch, size: int, margin: float, rng: random.Random) -> tuple[Pixels, float | None]:
    """A new crop of the patch, and the face's angle in it where that is known."""
    face, chance = patch.face, rng.random()
    if face.angle is not None and chance < 0.35:
        turn = face.angle + rng.gauss(0, 6)  # as a second look sees it
    elif (chance > 0.8 and face.kind != NOT_A_TILE) or face.form == "piece":
        turn = rng.uniform(0, 360)
    else:
        turn = rng.choice((0, 0, 90, 180, 270)) + rng.gauss(0, 3)
    left, top, right, bottom = _turned_box(face, turn)
    width, height = right - left, bottom - top
    error = 2 if face.kind != NOT_A_TILE and rng.random() < MISBOXED_SHARE else 1
    zoom = rng.gauss(0, 0.05)
    box = resized(face.box, *(side * math.exp(zoom + rng.gauss(0, 0.04 * error)) for side in (width, height)))
    matrix = crop_matrix(box, size, margin, turn)
    across, down = (0.15, 0.08) if rng.random() < ASKEW_SHARE else (0.05, 0.03)
    shear = np.array([[1, rng.gauss(0, across)], [rng.gauss(0, down), 1]])
    middle = np.full(2, (size - 1) / 2)
    matrix = shear @ matrix
    matrix[:, 2] += middle - shear @ middle + [rng.gauss(0, 0.025 * error * size) for _ in range(2)]
    crop = _worn(warp(from_jpeg(patch.jpeg), matrix, size), rng)
    # A blank of another colour would be a back.
    if face.kind not in (*XIANGQI, BACK, BLANK):
        if rng.random() < DARKENED_SHARE:
            crop = darkened(crop)
        elif rng.random() < YELLOWED_SHARE:
            crop = yellowed(crop, rng)
    # A back with its colour drained would be a blank in the shade.
    crop = recolour(crop, rng, colour_matters=face.kind in (*XIANGQI, BACK) or bool(face.red))
    return crop, None if face.angle is None else mapped_angle(face.angle, matrix[:, :2])


def _worn(crop: Pixels, rng: random.Random) -> Pixels:
    """Thicker or thinner strokes, fewer pixels, or an edge of the photo through the margin."""
    size, chance = len(crop), rng.random()
    if chance < 0.12:
        change = cv2.erode if chance < 0.08 else cv2.dilate
        crop = np.asarray(change(crop, np.ones((2, 2), np.uint8)), np.uint8)
    elif chance < 0.22:
        few = rng.randint(22, 44)
        small = cv2.resize(crop, (few, few), interpolation=cv2.INTER_AREA)
        crop = np.asarray(cv2.resize(small, (size, size)), np.uint8)
    if rng.random() < 0.08:
        for quarter in rng.sample(range(4), rng.randint(1, 4)):
            np.rot90(crop, quarter)[: rng.randint(1, size // 8)] = OUTSIDE
    return crop
