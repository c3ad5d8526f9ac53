"""How far a set's examples bear each other out, and which of them add least."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesight.imaging.crops import Floats
from tilesight.vision.tilesets.store import archive
from tilesight.vision.tilesets.store.examples import Example

TWINS = 0.72  # the likeness at which two examples are taken to show one design
_MOST_CROP_BYTES = archive.MAX_BYTES - 2 * archive.MAX_INDEX_BYTES


class Support(NamedTuple):
    """A flag for each example."""

    confirmed: NDArray[np.bool_]  # its label was given twice, and more often than any other
    outdated: NDArray[np.bool_]  # another label was given as often, and later
    outvoted: NDArray[np.bool_]  # another label was given more often


def support_of(examples: Sequence[Example], pairs: Floats) -> Support:
    """Each photo has one vote for each label that it gave to a design. The latest example comes last."""
    kinds = np.array([example.kind for example in examples])
    are_twins, agree = pairs > TWINS, kinds[:, None] == kinds
    votes = np.array(
        [
            len({examples[twin].photo for twin in np.flatnonzero(twins).tolist()}) + example.confirmed
            for example, twins in zip(examples, are_twins & agree, strict=True)
        ]
    )
    rivals = np.where(are_twins & ~agree, votes, 0)
    photos = np.array([example.photo for example in examples])
    later = np.triu(rivals * (photos[:, None] != photos)).max(axis=1, initial=0)
    most = rivals.max(axis=1, initial=0)
    is_borne_out = votes > 1
    # Two designs that are each borne out are merely alike.
    return Support(
        is_borne_out & ((votes > most) | (most > 1)), ~is_borne_out & (later == 1), ~is_borne_out & (most > 1)
    )


def within_limits(examples: Sequence[Example], pairs: Floats) -> list[Example]:
    """As many as a set can hold. Outvoted examples go first, then the older of the most alike."""
    size, count = sum(len(example.jpeg) for example in examples), len(examples)
    if count <= archive.MAX_FACES and size <= _MOST_CROP_BYTES:
        return list(examples)
    kinds = np.array([example.kind for example in examples])
    stand_ins = np.where(np.triu(kinds[:, None] == kinds, 1), pairs, -1)
    outvoted, kept = support_of(examples, pairs).outvoted, np.ones(count, bool)
    while kept.sum() > archive.MAX_FACES or size > _MOST_CROP_BYTES:
        needless = np.where(outvoted, 2, stand_ins.max(axis=1))
        dropped = int(np.where(kept, needless, -2).argmax())
        kept[dropped], stand_ins[:, dropped] = False, -1
        size -= len(examples[dropped].jpeg)
    return [example for example, is_kept in zip(examples, kept, strict=True) if is_kept]
