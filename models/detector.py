"""Prepares a picture for a YOLO detector, and reads the boxes out of its answer."""

import math
from dataclasses import dataclass

import numpy as np

from tilesight.imaging.boxes import Box
from tilesight.imaging.crops import OUTSIDE, Floats, Pixels
from tilesight.imaging.kinds import BACK
from tilesight.imaging.pixels import PixelHost
from tilesight.models.networks import Networks

STRIDE = 32
MAX_FACES = 400  # in one photo
_BORDERED_BELOW = 200  # pixels a side: a small picture gets a border, since a face is known by its edges too
_LEAST_SIDE = 3  # of a box, in pixels
_CLASSES_KEPT = 5


@dataclass(frozen=True)
class Detection:
    box: Box
    scores: dict[str, float]  # by class, best first

    @property
    def score(self) -> float:
        return next(iter(self.scores.values()))

    @property
    def is_back(self) -> bool:
        return next(iter(self.scores)) == BACK

    @property
    def size(self) -> float:
        return math.sqrt((self.box[2] - self.box[0]) * (self.box[3] - self.box[1]))


async def detect(
    host: PixelHost, networks: Networks, pixels: Pixels, scale: float, least_score: float | None = None
) -> list[Detection]:
    """Looks at `pixels` enlarged by `scale`. Boxes are in the original's pixels, the surest first."""
    spec, (height, width) = networks.manifest.detector, pixels.shape[:2]
    if fixed := networks.manifest.fixed_shape:
        scale = min(fixed[0] / height, fixed[1] / width)
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    rows, columns = fixed or (
        math.ceil(side / STRIDE + (side < _BORDERED_BELOW) / 2) * STRIDE for side in (down, across)
    )
    left, top = (columns - across) // 2, (rows - down) // 2
    batch = np.full((1, 3, rows, columns), OUTSIDE[0], np.float32)
    resized = await host.resize(pixels, across, down)
    batch[0, :, top : top + down, left : left + across] = resized.transpose(2, 0, 1)
    batch *= 1 / 255
    ((places,),) = await networks.run("detector", batch)  # a column a place: centre, size, then the scores
    found = places[:, places[4:].max(axis=0) >= (least_score or spec.least_score)].T
    boxes = np.column_stack([found[:, :2] - found[:, 2:4] / 2, found[:, :2] + found[:, 2:4] / 2])
    kept, boxes = _without_duplicates(boxes, found[:, 4:].max(axis=1), spec.most_overlap)
    boxes = ((boxes - [left, top] * 2) * ([width / across, height / down] * 2)).clip(0, [width, height] * 2)
    detections = []
    for (x0, y0, x1, y1), scores in zip(boxes.tolist(), found[kept, 4:], strict=True):
        by_class: dict[str, float] = {}
        for best in np.argsort(-scores)[:_CLASSES_KEPT]:
            by_class.setdefault(spec.classes[best], float(scores[best]))
        if min(x1 - x0, y1 - y0) >= _LEAST_SIDE:
            detections.append(Detection((x0, y0, x1, y1), by_class))
    return detections


def _without_duplicates(boxes: Floats, scores: Floats, most_overlap: float) -> tuple[list[int], Floats]:
    """Non-maximum suppression: the places of the boxes that overlap no surer one, the surest first.

    Each comes with the mean, by score, of it and its duplicates: which is surest can turn on one pixel.
    """
    order = np.argsort(-scores, kind="stable")
    boxes, weights = boxes[order], scores[order]
    left, top, right, bottom = np.ascontiguousarray(boxes.T)
    areas, is_open = (right - left) * (bottom - top), np.ones(len(order), bool)
    kept: list[int] = []
    means = []
    while len(kept) < MAX_FACES and is_open.any():
        best = int(is_open.argmax())
        kept.append(int(order[best]))
        width = np.maximum(np.minimum(right, right[best]) - np.maximum(left, left[best]), 0)
        shared = width * (np.minimum(bottom, bottom[best]) - np.maximum(top, top[best]))
        are_same = is_open & (shared > most_overlap * (areas + areas[best] - shared))
        are_same[best] = True
        votes = weights * are_same
        means.append(votes @ boxes / votes.sum())
        is_open &= ~are_same
    return kept, np.array(means, np.float32).reshape(-1, 4)
