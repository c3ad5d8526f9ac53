"""Renames the faces of one photo by the learnt set that they resemble, if any does."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesight.imaging.crops import Floats, Pixels
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.models.classifier import spec_of
from tilesight.vision.classify.naming import ranked
from tilesight.vision.detect.acceptance import PLAIN
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.match.likeness import SETTLED, Likeness, likeness_to
from tilesight.vision.tilesets.match.weighing import EVEN, SURE, KnownSet
from tilesight.vision.tilesets.store.examples import CORRECTION

VOUCHED_SCORE = 0.45  # stands in for the detector's, where that barely saw a learnt face
_VOUCHES = 0.72  # the likeness that does so
_CLEAREST = 14  # faces that are compared even if the classifier is sure of them
_FIRST_FEW, _PLAINLY_UNLIKE = 8, -5.0  # faces; their resemblance to a set, in log odds
_MISREAD = 0.1  # the chance of a kind for an example of another, for faces of that kind to be compared


class Matcher:
    def __init__(self, sets: Sequence[KnownSet]) -> None:
        self._resemblance = {known: 0.0 for known in sets if known.learnt.examples}
        self._chosen: KnownSet | None = None

    @property
    def chosen(self) -> str | None:
        """The name of the set that the photo resembles. Once one does, it stays."""
        return self._chosen.learnt.name if self._chosen else None

    async def renamed(self, host: Host, pixels: Pixels, faces: list[Face]) -> list[Face]:
        sets = [self._chosen] if self._chosen else list(self._resemblance)
        compared = _worth_comparing(faces, sets) if sets else []
        if not compared:
            return faces
        found = await (likeness_to if self._chosen else self._likeness_if_near)(host, pixels, compared, sets)
        if not self._chosen:
            for known, likeness in found.items():
                self._resemblance[known] += known.resemblance(likeness.values, compared)
            best = max(found, key=self._resemblance.__getitem__, default=None)
            if best is None or self._resemblance[best] <= 0:
                return faces
            self._chosen = best
        new = dict(zip(compared, renamed_by(host, self._chosen, compared, found[self._chosen]), strict=True))
        return [new.get(face, face) for face in faces]

    async def _likeness_if_near(
        self, host: Host, pixels: Pixels, faces: Sequence[Face], sets: Sequence[KnownSet]
    ) -> dict[KnownSet, Likeness]:
        """A set that the first few faces are plainly unlike is given up, for the rest of the photo too."""
        first = await likeness_to(host, pixels, faces[:_FIRST_FEW], sets)
        for known in sets:
            if known.resemblance(first[known].values, faces[:_FIRST_FEW]) < _PLAINLY_UNLIKE:
                del self._resemblance[known]
        rest = await likeness_to(host, pixels, faces[_FIRST_FEW:], list(self._resemblance))
        return {known: Likeness(*np.concatenate([first[known], rest[known]], axis=1)) for known in rest}


def renamed_by(host: Host, known: KnownSet, faces: Sequence[Face], found: Likeness) -> list[Face]:
    """The faces as this set names them."""
    kinds = spec_of(host.networks).kinds
    own = np.array([[face.chances.get(kind, 0) for kind in kinds] for face in faces], np.float32)
    likeness, angles = found
    chances, odds = known.weighed(likeness, own)
    return [
        _renamed(known, face, chances[i], best, float(likeness[i, best]), float(angles[i, best]))
        for i, (face, best) in enumerate(zip(faces, odds.argmax(axis=1).tolist(), strict=True))
    ]


def _renamed(known: KnownSet, face: Face, chances: Floats, best: int, likeness: float, angle: float) -> Face:
    example, new = known.learnt.examples[best], replace(face, chances=ranked(known.kinds, chances))
    if new.kind != face.kind:
        # A slip of the finger is likelier in one correction than on a sheet.
        is_bold = face.confidence > SURE or example.source == CORRECTION
        is_doubted = is_bold and not (new.kind == example.kind and known.support.confirmed[best])
        # The classifier cannot tell the colour of a five that it does not know.
        new = replace(new, red=0.5, overruled=face.kind if is_doubted else None)
    if new.kind != example.kind or new.kind in (BACK, NOT_A_TILE) or likeness < EVEN:
        return new
    is_vouched = likeness > _VOUCHES and new.kind not in PLAIN
    return replace(
        new,
        angle=face.angle if face.angle is not None and face.chances.get(new.kind, 0) > SURE else angle,
        form="tile" if face.form == BACK else face.form,
        presence=max(face.presence, VOUCHED_SCORE * is_vouched),
    )


def _worth_comparing(faces: Sequence[Face], sets: Sequence[KnownSet]) -> list[Face]:
    """The clearest faces, and those that are unsure or are read as an example was misread."""
    misread_as = {
        known.kinds[place] for known in sets for place in np.flatnonzero(known.misread_as > _MISREAD)
    }
    named = [face for face in faces if face.chances != {BACK: 1.0}]
    fronts = (face for face in named if face.kind not in (BACK, NOT_A_TILE))
    clearest = sorted(fronts, key=lambda face: -face.presence * face.size)[:_CLEAREST]
    return [
        face for face in named if face in clearest or face.confidence < SETTLED or face.kind in misread_as
    ]
