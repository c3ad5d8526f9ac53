"""Which of a hand's fives are red."""

from collections.abc import Mapping

from tilesight.imaging.kinds import FIVES
from tilesight.models.manifest import Manifest
from tilesight.vision.faces import Face

_SURE = 0.8  # the chance of a colour that needs no look


def is_red(face: Face, kind: str) -> bool:
    return kind in FIVES and face.red > 0.5


def unsure_fives(kinds: Mapping[Face, str], manifest: Manifest) -> list[Face]:
    """Those whose colour is in doubt, or all if the model cannot tell it."""
    can_tell = manifest.classifier is not None and manifest.classifier.red_fives
    fives = [face for face, kind in kinds.items() if kind in FIVES]
    return [face for face in fives if not can_tell or 1 - _SURE < face.red < _SURE]
