"""The small network that weighs each proposal by its neighbours. Fitting runs the same code on PyTorch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tilesight.imaging.crops import Floats
from tilesight.models.classifier import log_softmax
from tilesight.vision.decoder.relations import FAR, NEAR, Relations
from tilesight.vision.geometry import Reals

NETWORK_FILE = Path(__file__).with_name("network.npz")

THINGS = ("nothing", "back", "front")
ROLES = ("concealed", "meld", "claimed", "winning", "winning_marked", "aside", "raised")
"""`claimed` is the tile that marks a meld, and `raised` lies on top of a pung's middle tile."""
# The outputs: log odds that a face is the winner's, if its parent is not, if it is, and whichever; and so on.
IF_PARENT, EITHER_WAY, INDICATOR = slice(0, 2), 2, 3
THING, ROLE = slice(4, 4 + len(THINGS)), slice(4 + len(THINGS), 4 + len(THINGS) + len(ROLES))
OUTPUTS = ROLE.stop

# What the parent, the near neighbours and the far ones say is kept apart.
GATHERING = np.repeat(np.diag([1, 0.4, 0.4]), (1, NEAR, FAR + 1), axis=1).astype(np.float32)

Array = Any  # of NumPy or of PyTorch


class Operations(NamedTuple):
    """What the two libraries do differently. Each takes a row for each face."""

    of_neighbours: Callable[[Array], Array]
    clump_means: Callable[[Array], Array]
    relu: Callable[[Array], Array]


def forward(weights: Mapping[str, Array], alone: Array, pairs: Array, operations: Operations) -> Array:
    """Faces x outputs. Each round, a face hears from its neighbours and its clump, and changes its state."""
    of_neighbours, clump_means, relu = operations
    state = relu(alone @ weights["alone"] + weights["alone_bias"])
    for turn in range(sum(name.startswith("pair") for name in weights)):
        theirs = of_neighbours(state @ weights[f"theirs{turn}"])
        said = relu(pairs @ weights[f"pair{turn}"] + theirs + state @ weights[f"own{turn}"])
        heard = (weights["gathering"] @ said.reshape(len(said), -1)).reshape(-1, *said.shape[1:])
        hidden = (
            heard.swapaxes(0, 1).reshape(len(state), -1) @ weights[f"heard{turn}"] + weights[f"bias{turn}"]
        )
        hidden = hidden + state @ weights[f"kept{turn}"] + clump_means(state) @ weights[f"clump{turn}"]
        state = state + relu(hidden) @ weights[f"change{turn}"]
    return state @ weights["out"] + weights["out_bias"]


@dataclass(frozen=True)
class Verdicts:
    """What the network makes of each face, before the rules have a say."""

    if_parent: Floats  # faces x 2: log odds of being the winner's, if its parent is not and if it is
    own: Floats  # the chance of being the winner's
    indicator: Floats  # the chance of being a dora indicator
    things: Floats  # log chances, by `THINGS`
    roles: Floats  # log chances by `ROLES`, if it is the winner's

    def discounted(self, shares: Reals) -> "Verdicts":
        """With each face's chances of being the winner's cut to its share of them."""
        with np.errstate(divide="ignore"):
            kept, lost = np.log([shares, 1 - shares], dtype=np.float32)[..., None]
        if_parent = kept - np.logaddexp(-self.if_parent, lost)
        return replace(self, if_parent=if_parent, own=self.own * shares.astype(np.float32))


@cache
def fitted_network() -> Mapping[str, Floats]:
    with np.load(NETWORK_FILE) as stored:
        return {"gathering": GATHERING, **{name: stored[name].astype(np.float32) for name in stored.files}}


def verdicts_on(relations: Relations, weights: Mapping[str, Floats]) -> Verdicts:
    members = (relations.clumps == np.arange(relations.clumps.max() + 1)[:, None]).astype(np.float32)
    members /= members.sum(axis=1, keepdims=True)
    operations = Operations(
        lambda state: state[relations.neighbours],
        lambda state: (members @ state)[relations.clumps],
        lambda values: np.maximum(values, 0),
    )
    out = forward(weights, relations.alone, np.ascontiguousarray(relations.pairs), operations)
    own, indicator = np.exp(-np.logaddexp(0, -out[:, [EITHER_WAY, INDICATOR]])).T
    return Verdicts(out[:, IF_PARENT], own, indicator, log_softmax(out[:, THING]), log_softmax(out[:, ROLE]))
