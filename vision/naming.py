"""Names each detection, with a second, upright look at any that is tilted or unsure."""

import math
from collections.abc import Sequence

import numpy as np

from tilesight.datasets.crops import Pixels, mapped_angle, resized, upright_box
from tilesight.datasets.kinds import BACK, FORMS, NOT_A_TILE, usual_form
from tilesight.datasets.labelled import Box
from tilesight.models.classifier import Classifier, Floats, log_softmax
from tilesight.models.detector import Detection
from tilesight.vision.faces import Face

SURE = 0.93
_LEAST_CHANCE = 1e-4
_LEAST_ANGLE_SURENESS = 0.45


def name_faces(classifier: Classifier | None, pixels: Pixels, detections: Sequence[Detection]) -> list[Face]:
    if classifier is None:
        return [_named_by_detector(detection) for detection in detections]
    # Walls are most of a crowded table, and need no second opinion.
    others = [detection for detection in detections if not _is_plainly_a_back(detection)]
    named = iter(_named_by_classifier(classifier, pixels, others) if others else [])
    return [
        Face(d.box, {BACK: 1.0}, None, BACK, d.score) if _is_plainly_a_back(d) else next(named)
        for d in detections
    ]


def _is_plainly_a_back(detection: Detection) -> bool:
    (form, score), *others = detection.scores.items()
    return form == BACK and score > 0.6 and all(other < 0.03 for _, other in others)


def _named_by_classifier(
    classifier: Classifier, pixels: Pixels, detections: Sequence[Detection]
) -> list[Face]:
    forms = [next((name for name in detection.scores if name in FORMS), "tile") for detection in detections]
    first = classifier.classify([classifier.crop(pixels, detection.box) for detection in detections])
    scores, sureness = first.log_chances.copy(), first.angle_sureness.copy()
    angles = [_in_picture(float(angle), d.box) for angle, d in zip(first.angles, detections, strict=True)]
    kinds = classifier.spec.kinds
    again = [
        i
        for i, row in enumerate(scores)
        if row.max() < math.log(0.5 if kinds[row.argmax()] in (BACK, NOT_A_TILE) else SURE)
    ]
    if again:
        boxes = [upright_box(detections[i].box, angles[i], forms[i] == "piece") for i in again]
        views = [
            (i, _zoomed(box, zoom)) for i, box in zip(again, boxes, strict=True) for zoom in (1.03, 0.93)
        ]
        second = classifier.classify([classifier.crop(pixels, box, angles[i]) for i, box in views])
        for place, i in enumerate(again):
            scores[i] = log_softmax(
                (scores[i] + second.log_chances[2 * place : 2 * place + 2].sum(axis=0)) / 3
            )
            if second.angle_sureness[2 * place] > sureness[i]:
                angles[i] = (angles[i] + _in_picture(float(second.angles[2 * place]), boxes[place])) % 360
                sureness[i] = second.angle_sureness[2 * place]
    faces = []
    for detection, row, angle, sure, form in zip(detections, scores, angles, sureness, forms, strict=True):
        chances = ranked(kinds, np.exp(row))
        has_angle = sure > _LEAST_ANGLE_SURENESS and next(iter(chances)) != BACK
        faces.append(Face(detection.box, chances, angle if has_angle else None, form, detection.score))
    return faces


def ranked(kinds: Sequence[str], chances: Floats) -> dict[str, float]:
    return {kinds[i]: float(chances[i]) for i in np.argsort(-chances) if chances[i] >= _LEAST_CHANCE}


def _zoomed(box: Box, zoom: float) -> Box:
    return resized(box, (box[2] - box[0]) * zoom, (box[3] - box[1]) * zoom)


def _in_picture(angle: float, box: Box) -> float:
    """Undoes the stretch that made the crop square."""
    return mapped_angle(angle, np.diag([box[2] - box[0], box[3] - box[1]]))


def _named_by_detector(detection: Detection) -> Face:
    total = max(1.0, sum(detection.scores.values()))
    chances = {kind: score / total for kind, score in detection.scores.items() if score >= _LEAST_CHANCE}
    return Face(detection.box, chances, None, usual_form(next(iter(chances))), detection.score)
