"""A known table as the arrays that the decoder's network is trained on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesight.vision.decoder import network
from tilesight.vision.decoder.counting import SET_ASIDE
from tilesight.vision.decoder.relations import relations_of
from tilesight.vision.evaluation.fitting.tables import KnownTable, simulated_table

UNKNOWN = -1


class Example(NamedTuple):
    alone: NDArray[np.float16]
    pairs: NDArray[np.float16]
    neighbours: NDArray[np.int16]
    clumps: NDArray[np.int16]
    truths: NDArray[np.int8]  # own, the parent's own, indicator, thing and role, each for every face


def example_of(table: KnownTable) -> Example:
    relations = relations_of(table.faces, table.size, SET_ASIDE if table.rules == "riichi-3" else ())
    truths = [
        (
            truth.is_own,
            parent != place and table.truths[parent].is_own,
            truth.is_indicator,
            network.THINGS.index(truth.thing) if truth.thing else UNKNOWN,
            network.ROLES.index(truth.role) if truth.role else UNKNOWN,
        )
        for place, (truth, parent) in enumerate(zip(table.truths, relations.neighbours[0], strict=True))
    ]
    return Example(
        relations.alone.astype(np.float16, order="C"),
        relations.pairs.astype(np.float16, order="C"),
        relations.neighbours.astype(np.int16),
        relations.clumps.astype(np.int16),
        np.array(truths, np.int8).T,
    )


def simulated_example(seed: int) -> Example:
    return example_of(simulated_table(seed))
