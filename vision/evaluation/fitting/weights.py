"""Fits the weights of the score, and of the chance that the true hand is among the hypotheses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesight.scoring import load_rules
from tilesight.vision.decoder.games import rules_to_try
from tilesight.vision.decoder.hypotheses import Evidence, Hypothesis, hypotheses, of_listing, tiles_of
from tilesight.vision.decoder.ranking import Weights, ranked
from tilesight.vision.decoder.table import Table
from tilesight.vision.evaluation.fitting.tables import KnownTable
from tilesight.vision.geometry import Reals

_SHRINKAGE = 0.3  # the pull of each weight towards nothing
_STEPS = 12


class Case(NamedTuple):
    found: Sequence[Hypothesis]
    truth: tuple[str, ...]


def case_of(known: KnownTable, *, names_rules: bool) -> Case:
    game = "xiangqi" if known.rules.startswith("xiangqi") else "mahjong"
    games = rules_to_try(game, load_rules(known.rules) if names_rules or known.rules == "riichi-3" else None)
    return Case(hypotheses(Table(known.faces, known.size, games[0].set_aside), games), tiles_of(known.kinds))


def fitted(cases: Sequence[Case]) -> Weights:
    choices = [
        ([each.evidence for each in found], [each.tiles == truth for each in found]) for found, truth in cases
    ]
    score = _likeliest([(options, is_true) for options, is_true in choices if any(is_true)])
    listings = [
        (
            [of_listing(ranked(case.found, {"score": score, "listed": {}}).best), {}],
            [any(is_true), not any(is_true)],
        )
        for case, (_, is_true) in zip(cases, choices, strict=True)
    ]
    return {"score": score, "listed": _likeliest(listings)}


def _likeliest(choices: Sequence[tuple[Sequence[Evidence], Sequence[bool]]]) -> dict[str, float]:
    """The weights under which a softmax gives the true options the most chance, by Newton's method."""
    names = sorted({name for options, _ in choices for option in options for name in option})
    amounts = np.array(
        [[option.get(name, 0) for name in names] for options, _ in choices for option in options], float
    )
    is_true = np.concatenate([truths for _, truths in choices])
    lengths = [len(options) for options, _ in choices]
    starts, choice_of = np.cumsum([0, *lengths[:-1]]), np.repeat(np.arange(len(choices)), lengths)

    def softmax(scores: Reals) -> tuple[Reals, float]:
        tops = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - tops[choice_of])
        totals = np.add.reduceat(odds, starts)
        return odds / totals[choice_of], float((tops + np.log(totals)).sum())

    def loss(weights: Reals) -> float:
        scores = amounts @ weights
        return (
            softmax(scores)[1]
            - softmax(np.where(is_true, scores, -1e9))[1]
            + _SHRINKAGE * float(weights @ weights) / 2
        )

    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        scores = amounts @ weights
        chances, wanted = softmax(scores)[0], softmax(np.where(is_true, scores, -1e9))[0]
        centred = amounts - np.add.reduceat(amounts * chances[:, None], starts)[choice_of]
        curvature = centred.T @ (centred * chances[:, None]) + _SHRINKAGE * np.eye(len(names))
        step = np.linalg.solve(curvature, amounts.T @ (wanted - chances) - _SHRINKAGE * weights)
        weights = min((weights + share * step for share in (1, 0.5, 0.1, 0)), key=loss)
    return dict(zip(names, weights.round(3).tolist(), strict=True))
