"""Finds the faces in a photo of a design that the classifier may not know, so the detector leads."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tilesight.imaging.boxes import overlap
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.models.detector import Detection
from tilesight.vision.classify.colours import difference
from tilesight.vision.classify.flowers import with_numbers_read
from tilesight.vision.classify.naming import name_faces
from tilesight.vision.detect.acceptance import PLAIN, strength
from tilesight.vision.detect.pitch import OTHER_COLOUR
from tilesight.vision.detect.search import find_candidates
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.grid import span
from tilesight.vision.view import open_view

_LEAST_SCORE = 0.25
_CLEAREST = 5  # how many faces show what the detector scores a clear one
# Scores, as a share of a clear face's.
_LEAST_SHARE, _LEAST_SHARE_IF_ODD, _DOUBTFUL_SHARE = 0.5, 0.75, 0.7
_DOUBTFUL_CHANCE = 0.6
_MOST_COVERED = 0.5  # of the smaller box
_NEAREST_CENTRES = 0.52  # in sizes of a face


@dataclass(frozen=True)
class Unlabelled:
    """The faces of one photo, in its own pixels."""

    size: tuple[int, int]
    faces: Sequence[Face]
    doubtful: Sequence[Face]  # those of the faces that may be none, the faintest first
    spare: Sequence[Face]  # others that may be faces after all


async def find_unlabelled(
    host: Host, photo: bytes, *, most: int = _CLEAREST, backs: bool = False
) -> Unlabelled:
    """`most` is how many faces there can be."""
    found = await find_candidates(host, await open_view(host.pixels, photo), partial(_named, host))
    candidates = _apart(found.faces)
    clear = statistics.median([face.presence for face in candidates[: min(_CLEAREST, most)]] or [1])
    clearest = [f for f in candidates if f.presence >= clear * _LEAST_SHARE_IF_ODD and f.kind != NOT_A_TILE]

    def is_face(face: Face) -> bool:
        # Lettering that is printed on the table has the table's colour.
        is_odd = face.kind in (*PLAIN, NOT_A_TILE) or not any(
            _is_coloured_as(face, each) for each in clearest
        )
        share = _LEAST_SHARE_IF_ODD if is_odd else _LEAST_SHARE
        return face.presence >= max(_LEAST_SCORE, clear * share) and (
            backs or not face.form == face.kind == BACK
        )

    def is_doubtful(face: Face) -> bool:
        is_faint = face.presence < _DOUBTFUL_SHARE * clear and face.confidence < _DOUBTFUL_CHANCE
        return is_faint or face.kind == NOT_A_TILE

    faces = [face for face in candidates if is_face(face)]
    others = [face for face in candidates if face not in faces]
    return Unlabelled(
        (found.view.picture.width, found.view.picture.height),
        faces,
        sorted(filter(is_doubtful, faces), key=strength),
        [face for face in others if face.presence >= _LEAST_SHARE * clear or face.kind != NOT_A_TILE],
    )


async def _named(host: Host, pixels: Pixels, detections: Sequence[Detection]) -> list[Face]:
    """As a reading with no set names them, so that a sheet's guesses agree with it."""
    return await with_numbers_read(host, pixels, await name_faces(host, pixels, detections))


def _is_coloured_as(face: Face, other: Face) -> bool:
    return not (face.ground and other.ground) or difference(face.ground, other.ground) < OTHER_COLOUR


def _apart(candidates: Sequence[Face]) -> list[Face]:
    """The surest first, without those that lie on a surer one."""
    kept: list[Face] = []
    for face in sorted(candidates, key=lambda face: -face.presence):
        if all(
            overlap(face.box, other.box)[1] < _MOST_COVERED
            or abs(face.centre - other.centre) > _NEAREST_CENTRES * span(other)
            for other in kept
        ):
            kept.append(face)
    return kept
