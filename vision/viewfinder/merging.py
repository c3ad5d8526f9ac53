"""Makes one set of faces from several frames of the same table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tilesight.imaging.kinds import BACK, FLOWERS, other_series
from tilesight.vision.faces import Face, mean_chances
from tilesight.vision.viewfinder.motion import aligned

_WASHED_OUT = (BACK, "5z")  # what a tile under glare looks like
_CONFIDENT = 0.6  # a frame that names another tile with this chance disagrees; below it, it could not see
_SAME_PLACE = 0.45  # between centres, in widths of a face
_CLEAR_ENOUGH = 0.75  # a frame's evidence as a share of the best frame's; less is taken for blur


@dataclass(frozen=True)
class Merged:
    """Faces in the newest frame's pixels."""

    faces: tuple[Face, ...]
    frames: int  # how many clear frames were used; 0 if the newest is not one
    disputed: frozenset[Face]  # the frames name these differently, or more than one of them lost it
    unconfirmed: frozenset[Face]  # only the newest frame has these
    dropped: tuple[Face, ...] = ()  # not among `faces`: one earlier frame alone had these


def merge(frames: Sequence[Sequence[Face]]) -> Merged:
    """`frames` has each frame's faces, the newest last. Blurred frames and other scenes are left out."""
    *earlier, newest = frames
    alike = [newest, *(moved for faces in reversed(earlier) if (moved := aligned(faces, newest)))]
    least = _CLEAR_ENOUGH * max(map(_evidence, alike))
    if _evidence(newest) < least:
        return Merged(tuple(newest), 0, frozenset(), frozenset(newest))
    clear = [faces for faces in alike if _evidence(faces) >= least]
    faces, dropped, disputed, unconfirmed = [], [], set(), set()
    for sightings in _by_place(clear):
        if len(sightings) == 1 and sightings[0] not in newest:
            dropped += sightings
            continue
        face, is_disputed = _combined(sightings, len(clear))
        faces.append(face)
        if len(sightings) == 1:
            unconfirmed.add(face)
        elif is_disputed:
            disputed.add(face)
    return Merged(tuple(faces), len(clear), frozenset(disputed), frozenset(unconfirmed), tuple(dropped))


def _evidence(faces: Sequence[Face]) -> float:
    return sum(face.presence * face.confidence for face in faces if face.kind != BACK)


def _by_place(frames: Sequence[Sequence[Face]]) -> list[list[Face]]:
    """The faces that lie at each place: at most one from each frame, in the frames' order."""
    places: list[list[Face]] = []
    for faces in frames:
        free = dict(enumerate(place[0].centre for place in places))
        for face in faces:
            distances = {i: abs(centre - face.centre) for i, centre in free.items()}
            nearest = min(distances, key=distances.__getitem__, default=None)
            if nearest is not None and distances[nearest] < _SAME_PLACE * face.short_side:
                places[nearest].append(face)
                del free[nearest]
            else:
                places.append([face])
    return places


def _name(face: Face) -> tuple[str, bool]:
    """Many sets print only a flower's number, so its two series count as one."""
    return min(face.kind, other_series(face.kind)) if face.kind in FLOWERS else face.kind, face.red > 0.5


def _combined(sightings: Sequence[Face], frames: int) -> tuple[Face, bool]:
    """One face for them all, and whether the frames dispute it."""
    votes: Counter[tuple[str, bool]] = Counter(map(_name, sightings))
    name = max(votes, key=lambda each: (votes[each], each[0] not in _WASHED_OUT))
    agreeing = [face for face in sightings if _name(face) == name]
    is_contradicted = any(
        face.confidence >= _CONFIDENT and face.kind not in _WASHED_OUT
        for face in sightings
        if face not in agreeing
    )
    is_disputed = is_contradicted or frames - len(agreeing) > 1
    used = sightings if is_disputed else agreeing
    return replace(
        agreeing[0],
        chances=mean_chances(used),
        presence=fmean(face.presence for face in used),
        red=fmean(face.red for face in used),
    ), is_disputed
