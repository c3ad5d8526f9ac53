"""From proposals to the winner's hand and its runners-up, with no picture. docs/reading.md explains it."""

from collections.abc import Sequence
from statistics import median

from tilesight.imaging.kinds import BACK
from tilesight.vision.decoder.counting import HandRules
from tilesight.vision.decoder.hypotheses import hypotheses
from tilesight.vision.decoder.proposals import worth_weighing
from tilesight.vision.decoder.ranking import Ranking, fitted_weights, ranked
from tilesight.vision.decoder.table import Table
from tilesight.vision.detect.acceptance import SMALLEST_PLAIN, accepted, collides
from tilesight.vision.faces import Face


def decode(proposals: Sequence[Face], size: tuple[int, int], games: Sequence[HandRules]) -> Ranking | None:
    """The readings of a photo of this size, or None if it shows no hand."""
    if not (faces := worth_weighing(proposals)):
        return None
    found = hypotheses(Table(faces, size, games[0].set_aside), games)
    ranking = ranked(found, fitted_weights())
    return ranking if ranking.best.kinds else None


def faces_among(proposals: Sequence[Face], table: Table | None) -> dict[Face, str]:
    """The proposals that are faces, whoever's, with their kinds. Its neighbours may vouch for a faint one."""
    faces = accepted(proposals)
    if table is None:
        return {face: face.kind for face in faces}
    others = sorted(set(table.faces).difference(faces), key=lambda face: table.thing(face, "nothing"))
    least_size = SMALLEST_PLAIN * median([face.size for face in faces] or [0])
    for face in others:
        # Any bare place passes for a back, so both networks must have seen that.
        is_back = bool(face.presence) and face.kind == BACK and face.size >= least_size
        chance = table.thing(face, "front") + table.thing(face, "back") * is_back
        if chance > 0.5 and not any(collides(face, kept) for kept in faces):
            faces.append(face)
    return {face: table.kind(face) if face in table.places else face.kind for face in faces}


def weighed(proposals: Sequence[Face], size: tuple[int, int]) -> Table | None:
    return Table(faces, size) if (faces := worth_weighing(proposals)) else None
