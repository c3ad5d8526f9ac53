"""Decides which set a corrected reading belongs to, and which of its faces that set has to learn."""

from collections.abc import Mapping, Sequence
from itertools import count

from tilesight.base.messages import message
from tilesight.imaging.kinds import NOT_A_TILE
from tilesight.models.classifier import spec_of
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.disputes import Slot, disputes
from tilesight.vision.tilesets.learn.labels import Labelled
from tilesight.vision.tilesets.learn.lessons import Draft
from tilesight.vision.tilesets.match.likeness import Likeness
from tilesight.vision.tilesets.match.matching import VOUCHED_SCORE, renamed_by
from tilesight.vision.tilesets.match.weighing import KnownSet

KNOWN_WELL = 0.95  # the chance of its label at which a face has nothing to teach
MOST_TABLES = 8  # sets, beyond which no new one is made unasked
_ANOTHER_TABLE = -2.5  # a photo's resemblance to a set, in log odds


def table_among(found: Mapping[KnownSet, Likeness], labelled: Labelled) -> KnownSet | None:
    """The set that the faces resemble most. None if they are plainly unlike every one."""
    sets, labels = list(found), [told.tile for told in labelled.told]
    resemblance = {known: known.resemblance(found[known].values, labelled.faces, labels) for known in sets}
    best = max(sets, key=resemblance.__getitem__, default=None)
    return best if best and (resemblance[best] > _ANOTHER_TABLE or len(sets) >= MOST_TABLES) else None


def new_name(taken: Sequence[str], language: str) -> str:
    """For a table's own set. `taken` are in lower case."""
    first = message("tileset.table").render(language)
    names = (f"{first} {number}" if number > 1 else first for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def draft_corrections(host: Host, known: KnownSet, labelled: Labelled, likeness: Likeness) -> Draft:
    """The labelled faces that a reading with this set would miss, misname or doubt."""
    read = labelled.faces
    if known.resemblance(likeness.values, read) > 0:
        read = renamed_by(host, known, read, likeness)
    new = [i for i, told in enumerate(labelled.told) if not _is_known(read[i], told.tile)]
    slots = [
        Slot(labelled.faces[i], told.tile, 0, None, i, new.index(i) if i in new else None)
        for i, told in enumerate(labelled.told)
    ]
    warnings = tuple(each for each in disputes(slots, spec_of(host.networks).kinds) if each.faces)
    size = labelled.picture.width, labelled.picture.height
    return Draft((size,), tuple(labelled.told[i] for i in new), warnings)


def _is_known(face: Face, label: str) -> bool:
    is_found = label == NOT_A_TILE or face.presence >= VOUCHED_SCORE
    return is_found and face.chances.get(label, 0) >= KNOWN_WELL and not face.overruled
