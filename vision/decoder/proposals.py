"""Leaves out the proposals that no hand could hold, since each one costs time."""

from collections.abc import Sequence

import numpy as np

from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.vision.decoder.relations import INKED
from tilesight.vision.faces import Face

MOST_WEIGHED = 96  # proposals
_CERTAINLY_NOTHING, _SURELY_NOTHING = 0.995, 0.9
_BESIDE, _BACK_REACH = 1.8, 7  # sizes from a face-up tile


def worth_weighing(proposals: Sequence[Face]) -> list[Face]:
    """The face-up ones, the largest and clearest first if there are too many, and what lies by those."""
    fronts = np.array([face.kind not in (BACK, NOT_A_TILE) for face in proposals], bool)
    if not fronts.any():
        return []
    centres, sizes = np.array([f.centre for f in proposals]), np.array([f.size for f in proposals])
    apart = (np.abs(centres[:, None] - centres[fronts]) / sizes[fronts]).min(axis=1)

    def is_in_reach(face: Face, distance: float) -> bool:
        nothing = face.chances.get(NOT_A_TILE, 0)
        if face.overruled and face.kind == NOT_A_TILE:
            return False  # a player taught that, so its neighbours have no say
        if nothing > _CERTAINLY_NOTHING and face.contrast > INKED:  # a plain face is easily taken for nothing
            return False
        return distance < (_BESIDE if nothing > _SURELY_NOTHING else _BACK_REACH)

    kept = [place for place, face in enumerate(proposals) if is_in_reach(face, apart[place])]
    worth = sizes / (1 + apart / _BACK_REACH)
    return [
        proposals[place] for place in sorted(sorted(kept, key=lambda place: -worth[place])[:MOST_WEIGHED])
    ]
