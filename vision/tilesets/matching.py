"""Names faces by their likeness to a set's examples, weighed against what the classifier says."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesight.datasets.crops import Pixels, crop_matrix, mapped_angle, warp
from tilesight.datasets.kinds import BACK, NOT_A_TILE
from tilesight.datasets.labelled import Box
from tilesight.models.classifier import Classifier, Floats, log_softmax
from tilesight.vision.faces import Face
from tilesight.vision.naming import ranked
from tilesight.vision.tilesets.memory import TURNS, Memory, pooled
from tilesight.vision.tilesets.views import about_middle, extent, pose

EVEN = 0.42  # the likeness at which a face is as likely to be an example's kind as something unlearnt
STEEPNESS = 30  # log odds for each unit of likeness
SURPRISE = 0.03  # how often the classifier reads a face otherwise than it reads its example
SETTLED = 0.995


class Matcher:
    """A `Renamer` for one set and one classifier. It changes no state, so threads may share it."""

    def __init__(self, memory: Memory, classifier: Classifier) -> None:
        self._memory, self._classifier = memory, classifier
        own = classifier.spec.kinds
        learnt = [str(kind) for kind in memory.kinds]
        self._kinds = list(dict.fromkeys([*own, *learnt]))
        self._labels = np.array([self._kinds.index(kind) for kind in learnt])
        self._expected = memory.readings / memory.readings.max(axis=1, keepdims=True)
        self._unlearnt = np.array(
            [1.0 if kind not in learnt or kind == BACK else 0.3 for kind in own], np.float32
        )

    def __call__(self, pixels: Pixels, faces: list[Face]) -> list[Face]:
        if not faces:
            return faces
        own = np.array(
            [[face.chances.get(kind, 0) for kind in self._classifier.spec.kinds] for face in faces],
            np.float32,
        )
        by_turn = self._likeness([self._classifier.crop(pixels, face.box) for face in faces])
        likeness, turns = by_turn.max(axis=2), _peaks(by_turn)
        chances, odds = self._weighed(likeness, own)
        unsettled = np.flatnonzero(chances.max(axis=1) < SETTLED)
        if len(unsettled):
            # A turned face shares its box with its neighbours, so the two best guesses get an upright look.
            guesses = [(i, j) for i in unsettled for j in np.argsort(-odds[i])[:2]]
            crops = [self._upright(pixels, faces[i].box, j, turns[i, j]) for i, j in guesses]
            upright = self._likeness(crops).max(axis=2).reshape(len(unsettled), -1, likeness.shape[1])
            likeness[unsettled] = (likeness[unsettled] + 2 * upright.max(axis=1)) / 3
            chances, odds = self._weighed(likeness, own)
        best = odds.argmax(axis=1)
        return [
            self._renamed(face, chances[i], best[i], turns[i, best[i]], likeness[i, best[i]])
            for i, face in enumerate(faces)
        ]

    def _likeness(self, crops: Sequence[Pixels]) -> Floats:
        """Crops x examples x turns."""
        known = self._memory.likenesses
        places = self._memory.space.place(*pooled(self._classifier, crops)[1:])
        return (places @ known.reshape(-1, known.shape[2]).T).reshape(len(crops), -1, TURNS)

    def _weighed(self, likeness: Floats, own: Floats) -> tuple[Floats, Floats]:
        """The chances of the kinds, and the log odds of each example.

        The classifier votes for the examples that it reads as it reads this face, whatever their labels.
        """
        odds = STEEPNESS * (likeness - EVEN) + np.log(SURPRISE + own @ self._expected.T)
        by_kind = np.full((len(self._kinds), len(own)), -np.inf, np.float32)
        np.maximum.at(by_kind, self._labels, odds.T)
        scores = by_kind.T
        scores[:, : own.shape[1]] = np.logaddexp(
            scores[:, : own.shape[1]], np.log(own * self._unlearnt + 1e-9)
        )
        return np.exp(log_softmax(scores)), odds

    def _upright(self, pixels: Pixels, box: Box, example: int, turn: float) -> Pixels:
        size, shape = self._classifier.spec.input_size, float(self._memory.shapes[example])
        matrix = crop_matrix(box, size, self._classifier.spec.margin)
        return warp(pixels, about_middle(np.linalg.inv(pose(shape, turn)), matrix, size), size)

    def _renamed(self, face: Face, chances: Floats, example: int, turn: float, likeness: float) -> Face:
        renamed = replace(face, chances=ranked(self._kinds, chances))
        if (
            renamed.kind != self._memory.kinds[example]
            or renamed.kind in (BACK, NOT_A_TILE)
            or likeness < EVEN
        ):
            return renamed
        angle = face.angle
        if angle is None or face.chances.get(renamed.kind, 0) < 0.8:
            sides = np.subtract(face.box[2:], face.box[:2])
            angle = mapped_angle(turn, np.diag(sides / extent(float(self._memory.shapes[example]), turn)))
        return replace(renamed, angle=angle, form="tile" if face.form == BACK else face.form)


def _peaks(by_turn: Floats) -> Floats:
    """The best turn in degrees, placed between its neighbours by a parabola."""
    best = by_turn.argmax(axis=2)[..., None]
    before, at, after = (np.take_along_axis(by_turn, (best + step) % TURNS, axis=2) for step in (-1, 0, 1))
    offset = (after - before) / (2 * (2 * at - before - after) + 1e-6)
    return np.asarray((best + offset)[..., 0] * 360 / TURNS, np.float32)
