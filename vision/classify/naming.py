"""Names each detection, with a second, upright look at any that is tilted or unsure."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import median
from typing import Literal

import numpy as np

from tilesight.imaging.boxes import Box, upright_box, zoomed
from tilesight.imaging.crops import Floats, Pixels, mapped_angle
from tilesight.imaging.kinds import BACK, EXTRAS, FORMS, NOT_A_TILE, usual_form
from tilesight.models.classifier import classify, crops_of, log_softmax, spec_of
from tilesight.models.detector import Detection
from tilesight.models.manifest import ClassifierSpec, DetectorSpec
from tilesight.vision.classify.colours import colours_of
from tilesight.vision.faces import Face
from tilesight.vision.host import Host

Purpose = Literal["faces", "hand", "frame"]
"""For a hand, what is in no hand is left out. A live frame also has only one upright look."""

# Upright looks.
_ZOOMS = (1.2, 1)  # shares of the box, since a tight one can cut off a stroke
_UPRIGHT_WEIGHT = 0.7  # against the first look's 0.3
_SURE_OF_NO_FACE = 0.5  # the chance of a back, or of no tile, that needs none
_NEARLY_UPRIGHT = 15  # degrees
_SMALL, _SMALL_FACE_SCORE = 0.65, 0.55  # below this share of the usual size, a face needs this score for one
# What can be in a hand.
_LONE_FACE_SCORE = 0.3
_SURE_BACK_SCORE, _SURE_BACK_RIVAL_SCORE = 0.6, 0.03
_FAINT_FACE_REACH, _BACK_REACH = 2.5, 4.5  # in faces, from a clear one
_LIKE_SIZES = 1.33  # the greatest ratio within a row

_LEAST_VOUCHING_SCORE, _VOUCHING_PER_SCORE = 0.6, 15  # a detection's score; log odds for each unit above it
_LEAST_CHANCE = 1e-4
_LEAST_ANGLE_SURENESS = 0.45
_RARE = (*EXTRAS, "3a", "4a")


async def name_faces(
    host: Host, pixels: Pixels, detections: Sequence[Detection], purpose: Purpose = "faces"
) -> list[Face]:
    """A face for each detection, in order."""
    faces = await _named(host, pixels, detections, purpose)
    colours = colours_of(pixels, [face.box for face in faces])
    return [
        replace(face, ground=ground, contrast=contrast)
        for face, (ground, contrast) in zip(faces, colours, strict=True)
    ]


async def _named(host: Host, pixels: Pixels, detections: Sequence[Detection], purpose: Purpose) -> list[Face]:
    manifest = host.networks.manifest
    if manifest.classifier is None:
        return [_named_by_detector(detection) for detection in detections]
    clear, for_hand = manifest.detector.clear_score, purpose != "faces"
    fronts = [d for d in detections if d.score > clear and not d.is_back] if for_hand else []
    worth = [not for_hand or _is_worth_naming(d, fronts) for d in detections]
    asked, usual = list(compress(detections, worth)), usual_size(fronts, manifest.detector) or 0
    zooms = _ZOOMS[:1] if purpose == "frame" else _ZOOMS
    named = iter(await _named_by_classifier(host, pixels, asked, usual, zooms) if asked else [])
    return [
        next(named) if is_asked else Face(d.box, {BACK: 1.0}, None, BACK, d.score)
        for d, is_asked in zip(detections, worth, strict=True)
        if is_asked or d.score > clear
    ]


def usual_size(detections: Sequence[Detection], spec: DetectorSpec) -> float | None:
    """Of the clear faces that are face up."""
    sizes = [d.size for d in detections if d.score > spec.clear_score and not d.is_back]
    return median(sizes) if sizes else None


def ranked(kinds: Sequence[str], chances: Floats) -> dict[str, float]:
    (likely,) = np.nonzero(chances >= _LEAST_CHANCE)
    return {kinds[i]: float(chances[i]) for i in likely[np.argsort(-chances[likely])]}


def _is_worth_naming(detection: Detection, fronts: Sequence[Detection]) -> bool:
    if not detection.is_back:
        # A faint face is most often part of a wall, unless it lies by a clear one.
        return detection.score > _LONE_FACE_SCORE or _is_in_reach(detection, fronts, _FAINT_FACE_REACH)
    best, *others = detection.scores.values()
    if best > _SURE_BACK_SCORE and max(others, default=0) < _SURE_BACK_RIVAL_SCORE:
        return False  # walls are most of a crowded table
    # Only among face-up tiles does it matter: there it may be part of a kong, or a blank dragon.
    return _is_in_reach(detection, fronts, _BACK_REACH)


def _is_in_reach(detection: Detection, fronts: Sequence[Detection], reach: float) -> bool:
    """Whether it could share a row with one of the fronts. With none to go by, it could."""
    size = detection.size
    return not fronts or any(
        math.dist(detection.box[:2], front.box[:2]) < reach * size
        and 1 / _LIKE_SIZES < size / front.size < _LIKE_SIZES
        for front in fronts
    )


async def _named_by_classifier(
    host: Host, pixels: Pixels, detections: Sequence[Detection], usual: float, zooms: Sequence[float]
) -> list[Face]:
    spec = spec_of(host.networks)
    forms = [next((name for name in detection.scores if name in FORMS), "tile") for detection in detections]
    first = await classify(
        host.networks, await crops_of(host.pixels, spec, pixels, [d.box for d in detections])
    )
    scores, sureness, red = first.log_chances.copy(), first.angle_sureness.copy(), first.red.copy()
    angles = [_in_picture(float(angle), d.box) for angle, d in zip(first.angles, detections, strict=True)]
    again = [
        i
        for i, row in enumerate(scores)
        if row.max() < math.log(_enough(spec, spec.kinds[row.argmax()], angles[i]))
        and (detections[i].score > _SMALL_FACE_SCORE or detections[i].size > _SMALL * usual)
    ]
    if again:
        boxes = [upright_box(detections[i].box, angles[i], forms[i] == "piece") for i in again]
        views = [zoomed(box, zoom) for zoom in zooms for box in boxes]
        turns = [angles[i] for i in again] * len(zooms)
        second = await classify(host.networks, await crops_of(host.pixels, spec, pixels, views, turns))
        for known, seen in ((scores, second.log_chances), (red, second.red)):
            known[again] += _UPRIGHT_WEIGHT * (np.mean(np.split(seen, len(zooms)), axis=0) - known[again])
        for i, box, angle, sure in zip(again, boxes, second.angles, second.angle_sureness, strict=False):
            if sure > sureness[i]:
                angles[i], sureness[i] = (angles[i] + _in_picture(float(angle), box)) % 360, sure
    rarity = np.array([spec.rarity * (kind in _RARE) for kind in spec.kinds], np.float32)
    # The classifier takes a design that it has never seen for no tile, and the detector knows better.
    vouched = np.outer([_vouching(d) for d in detections], [kind == NOT_A_TILE for kind in spec.kinds])
    faces = []
    for i, row in enumerate(np.exp(log_softmax(scores - rarity - vouched))):
        chances = ranked(spec.kinds, row)
        angle = angles[i] if sureness[i] > _LEAST_ANGLE_SURENESS and next(iter(chances)) != BACK else None
        faces.append(Face(detections[i].box, chances, angle, forms[i], detections[i].score, float(red[i])))
    return faces


def _vouching(detection: Detection) -> float:
    """In log odds, against its being no tile."""
    return 0 if detection.is_back else _VOUCHING_PER_SCORE * max(0, detection.score - _LEAST_VOUCHING_SCORE)


def _enough(spec: ClassifierSpec, kind: str, angle: float) -> float:
    """The confidence that needs no upright look. The classifier knows upright faces best."""
    if kind in (BACK, NOT_A_TILE):
        return _SURE_OF_NO_FACE
    return spec.sure_chance if min(angle, 360 - angle) < _NEARLY_UPRIGHT else spec.sure_chance_turned


def _in_picture(angle: float, box: Box) -> float:
    """Undoes the stretch that made the crop square."""
    return mapped_angle(angle, np.diag([box[2] - box[0], box[3] - box[1]]))


def _named_by_detector(detection: Detection) -> Face:
    total = max(1.0, sum(detection.scores.values()))
    chances = {kind: score / total for kind, score in detection.scores.items() if score >= _LEAST_CHANCE}
    return Face(detection.box, chances, None, usual_form(next(iter(chances))), detection.score)
