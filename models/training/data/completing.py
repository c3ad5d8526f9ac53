"""Lets the starting model label what a dataset left out, so that those faces are learnt from too."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import Box, overlap, scaled, upright_box
from tilesight.imaging.crops import Pixels, mapped_angle
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, NOT_A_TILE, other_series
from tilesight.imaging.local import LocalPixels
from tilesight.imaging.pixels import Picture
from tilesight.models.classifier import Answers, classify, crops_of, spec_of
from tilesight.models.detector import Detection, detect
from tilesight.models.model import Model
from tilesight.models.waiting import wait

SURE_DETECTION = 0.5
SURE_FACE = 0.85  # the chance of being some face, or of being a back
SURE_NAME = 0.85  # in each of two looks
SURE_ANGLE = 0.8
CHECKED_FACES, KNOWN_DESIGN = 8, 0.75  # so many labelled faces are read, and this share must be read right
SMALL_FACE = 26  # pixels of the detector's input: such faces get a look at twice the size


def _has_gaps(photo: LabelledPhoto) -> bool:
    return not photo.is_crop and (not photo.fully_boxed or any(box.lettering_only for box in photo.boxes))


def completed(
    photos: Sequence[LabelledPhoto], start: Path, progress: Callable[[int, int], None]
) -> list[LabelledPhoto]:
    """Returns the photos with each box on a flower's lettering grown to its tile, and unboxed faces boxed.

    A face is also named if the model is sure of it, unless the model misreads the photo's labelled faces.
    """
    wanting, done = [photo for photo in photos if _has_gaps(photo)], {}
    if not wanting or not (model := Model(start)).manifest.classifier:
        return list(photos)
    for photo in wanting:
        done[photo] = _completed(photo, model)
        progress(len(done), len(wanting))
    return [done.get(photo, photo) for photo in photos]


def _completed(photo: LabelledPhoto, model: Model) -> LabelledPhoto:
    picture = decode(photo.path, at_least=2 * model.manifest.detector.input_size)
    boxes, unboxed = list(photo.boxes), []
    for detection in _found(picture.pixels, model, looks_again=not photo.fully_boxed):
        box = scaled(detection.box, picture.scale)
        shared = [(overlap(box, known.box)[1], place) for place, known in enumerate(boxes)]
        share, place = max(shared, default=(0, 0))
        if share > 0.7 and boxes[place].lettering_only and not detection.is_back:
            boxes[place] = replace(boxes[place], box=box, lettering_only=False)
        elif share < 0.4:
            unboxed.append(detection)
    if unboxed:
        is_known = _knows_design(photo, picture, model)
        for face in _read(unboxed, picture.pixels, model):
            kind = face.kind if is_known or face.kind == BACK else None
            boxes.append(replace(face, box=scaled(face.box, picture.scale), kind=kind))
    return replace(photo, boxes=tuple(boxes))


def _found(pixels: Pixels, model: Model, looks_again: bool) -> list[Detection]:
    spec = model.manifest.detector
    scale = spec.input_size / max(pixels.shape)
    found = wait(detect(LocalPixels(), model, pixels, scale, SURE_DETECTION))
    size = statistics.median([face.size for face in found] or [0])
    if looks_again and not SMALL_FACE <= size * scale <= spec.largest_face:
        scale = 2 * scale if size * scale < SMALL_FACE else spec.best_face / size
        return wait(detect(LocalPixels(), model, pixels, scale, SURE_DETECTION))
    return found


def _answers(model: Model, pixels: Pixels, boxes: Sequence[Box], turns: Sequence[float] = ()) -> Answers:
    return wait(classify(model, wait(crops_of(LocalPixels(), spec_of(model), pixels, boxes, turns))))


def _knows_design(photo: LabelledPhoto, picture: Picture, model: Model) -> bool:
    """A model can be sure and wrong about a design that it has never seen."""
    named = [face for face in photo.boxes if face.kind not in (None, NOT_A_TILE) and not face.lettering_only]
    if not (named := named[:CHECKED_FACES]):
        return True
    answers = _answers(model, picture.pixels, [scaled(face.box, 1 / picture.scale) for face in named])
    read = [spec_of(model).kinds[best] for best in answers.log_chances.argmax(axis=1)]
    right = sum(kind in (face.kind, face.either) for kind, face in zip(read, named, strict=True))
    return right >= KNOWN_DESIGN * len(named)


def _read(found: Sequence[Detection], pixels: Pixels, model: Model) -> Iterator[LabelledBox]:
    """Yields what both networks agree on, from a look at each face as it lies and another upright."""
    kinds, forms = spec_of(model).kinds, [next(iter(detection.scores)) for detection in found]
    boxes = [detection.box for detection in found]
    first = _answers(model, pixels, boxes)
    angles = [
        mapped_angle(float(angle), np.diag([right - left, bottom - top]))
        for angle, (left, top, right, bottom) in zip(first.angles, boxes, strict=True)
    ]
    upright = list(map(upright_box, boxes, angles, [form == "piece" for form in forms]))
    looks = np.exp([first.log_chances, _answers(model, pixels, upright, angles).log_chances])
    # A blank may as well be an ivory back or the side of a tile.
    is_marked = [kind not in (NOT_A_TILE, BACK, BLANK) for kind in kinds]
    for place, (box, form) in enumerate(zip(boxes, forms, strict=True)):
        chances = looks[:, place].min(axis=0)
        kind = kinds[chances.argmax()]
        if form == BACK:
            if kind == BACK and chances.max() > SURE_FACE:
                yield LabelledBox(box, BACK, BACK)
        elif looks[:, place, is_marked].sum(axis=1).min() > SURE_FACE:
            angle = angles[place] if first.angle_sureness[place] > SURE_ANGLE else None
            either = other_series(kind) if kind in FLOWERS else None
            yield LabelledBox(box, kind if chances.max() > SURE_NAME else None, form, angle, either=either)
