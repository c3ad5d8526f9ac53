"""Chooses the classifier's examples, favouring what it still gets wrong."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE
from tilesight.models.training.classifier.patches import Patch

CANDIDATES = 12
USUAL_LOSS = 0.06  # added to every group's loss, so that a learnt group is still met
MAX_LOSS = 2.0
# How much oftener to draw a kind: blanks have no design to go by, and pictures differ from maker to maker.
BOOSTS = dict.fromkeys((BACK, "5z", "6z", "7z"), 1.4)
# A flower with no number keeps its loss however long it is studied, and would crowd out the rest.
BOOSTS |= dict.fromkeys((*FLOWERS, NOT_A_TILE), 0.7)

Drawn = tuple[int, Patch]  # with the number of its group


class Sampler:
    """Picks a source and kind by its loss, then a face by its own loss and its photo's.

    The faces of a photo share a design and a light, so one mistake points to the others.
    """

    def __init__(self, groups: dict[tuple[str, str], list[Patch]]) -> None:
        self.groups = [patches for patches in groups.values() if patches]
        boosts = [BOOSTS.get(patches[0].face.kind or "", 1) for patches in self.groups]
        self.sizes = np.array([len(patches) ** 0.65 for patches in self.groups]) * boosts
        self.losses = np.ones(len(self.groups))
        # Hardness is a loss as a multiple of its group's.
        self.photo_hardness: dict[Path, float] = defaultdict(lambda: 1.0)
        self.face_hardness: dict[Patch, float] = {}
        self.visits: Counter[Patch] = Counter()

    def draw(self, rng: random.Random, count: int) -> list[Drawn]:
        weights = self.sizes * (USUAL_LOSS + self.losses) ** 0.6
        drawn = []
        for group in rng.choices(range(len(self.groups)), weights.tolist(), k=count):
            candidates = rng.choices(self.groups[group], k=CANDIDATES)
            drawn.append((group, rng.choices(candidates, list(map(self._weight, candidates)))[0]))
        return drawn

    def _weight(self, patch: Patch) -> float:
        """Falls with each visit, since a face that stays hard is unreadable or mislabelled."""
        of_photo = self.photo_hardness[patch.photo]
        hardness = (of_photo + self.face_hardness.get(patch, of_photo)) / 2
        return (0.1 + hardness) / math.sqrt(1 + self.visits[patch])

    def update(self, drawn: Sequence[Drawn], losses: Sequence[float]) -> None:
        for (group, patch), loss in zip(drawn, np.minimum(losses, MAX_LOSS).tolist(), strict=True):
            hardness = loss / (USUAL_LOSS + self.losses[group])
            self.losses[group] += 0.06 * (loss - self.losses[group])
            self.photo_hardness[patch.photo] += 0.15 * (hardness - self.photo_hardness[patch.photo])
            self.face_hardness[patch] = (hardness + self.face_hardness.get(patch, hardness)) / 2
            self.visits[patch] += 1
