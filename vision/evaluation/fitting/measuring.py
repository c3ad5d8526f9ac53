"""How well the decoder does on tables whose truth is known."""

from collections.abc import Sequence

from tilesight.vision.decoder.doubts import doubts_about
from tilesight.vision.decoder.ranking import Weights, ranked
from tilesight.vision.evaluation.fitting.weights import Case
from tilesight.vision.evaluation.hands import calibration


def summary(cases: Sequence[Case], weights: Weights) -> str:
    exact = offered = silent = complete = reviewed = 0
    chances = []
    for found, truth in cases:
        ranking = ranked(found, weights)
        is_right, is_trusted = (
            ranking.best.tiles == truth,
            bool(ranking.best.kinds) and not doubts_about(ranking),
        )
        exact += is_right
        offered += is_right or any(other.tiles == truth for other in ranking.runners_up)
        silent += is_trusted and not is_right
        complete += is_right and ranking.best.count.complete
        reviewed += is_right and ranking.best.count.complete and not is_trusted
        chances.append((ranking.chance, is_right))
    bands = "; ".join(f"{b['chance']:.2f}: {b['right']} of {b['of']}" for b in calibration(chances))
    return (
        f"{exact} of {len(cases)} exact, {offered} with the runners-up, {silent} wrong with no doubt; "
        f"{reviewed} of {complete} right and complete ones doubted\n  right, by mean chance: {bands}"
    )
