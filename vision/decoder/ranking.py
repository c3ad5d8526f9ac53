"""Ranks the hypotheses by one fitted score, and gives each reading its chance."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tilesight.vision.decoder.hypotheses import Evidence, Hypothesis, of_listing

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Weights = Mapping[str, Mapping[str, float]]  # of the `score`, and of the true hand being `listed`

# The least chance of a runner-up. Less will do if the hand is not complete, or would have other rules.
_LIKELY, _WORTH_A_LOOK = 0.03, 0.01
MOST_RUNNERS_UP = 3
_BEHIND = 0.5  # in score: where a reading that overturns the picture is put, at best


@dataclass(frozen=True)
class Ranking:
    chances: dict[Hypothesis, float]  # one hypothesis for each reading, the likeliest first
    favourite: Hypothesis  # of the picture alone

    @property
    def best(self) -> Hypothesis:
        return next(iter(self.chances))

    @property
    def chance(self) -> float:
        return self.chances[self.best]

    @property
    def runners_up(self) -> list[Hypothesis]:
        _, *others = self.chances
        return [each for each in others if each.kinds and self._is_likely(each)][:MOST_RUNNERS_UP]

    def _is_likely(self, other: Hypothesis) -> bool:
        is_routine = self.best.count.complete and other.game is self.best.game
        return self.chances[other] >= (_LIKELY if is_routine else _WORTH_A_LOOK)


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text())
    return weights


def weigh(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * amount for name, amount in evidence.items() if amount)


def ranked(found: Sequence[Hypothesis], weights: Weights) -> Ranking:
    """`found` begins with the picture's favourite."""
    scores = {each: weigh(each.evidence, weights["score"]) for each in found}
    top = max(scores.values())
    readings: dict[tuple[str, ...], list[Hypothesis]] = {}
    for each in sorted(found, key=scores.__getitem__, reverse=True):
        readings.setdefault(each.tiles, []).append(each)
    odds = {same[0]: sum(math.exp(scores[each] - top) for each in same) for same in readings.values()}
    left_open = {same[0] for same in readings.values() if any(each.is_open for each in same)}
    most = max(odds[each] for each in left_open) * math.exp(-_BEHIND)
    odds = {each: odds[each] if each in left_open else min(odds[each], most) for each in odds}
    order = sorted(odds, key=odds.__getitem__, reverse=True)
    listed = 1 / (1 + math.exp(-weigh(of_listing(order[0]), weights["listed"])))
    share = listed / sum(odds.values())
    return Ranking({each: odds[each] * share for each in order}, found[0])
