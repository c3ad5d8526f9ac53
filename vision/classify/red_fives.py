"""Which of a hand's fives are red."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.imaging.kinds import FIVES
from tilesight.models.manifest import Manifest
from tilesight.scoring import Hand, RuleSet, Tile
from tilesight.vision.faces import Face
from tilesight.vision.layout import Finding, Layout

_SURE = 0.8  # the chance of a colour that needs no look


def is_red(face: Face, kind: str) -> bool:
    return kind in FIVES and face.red > 0.5


def with_red_fives(layout: Layout) -> Hand:
    red = [Tile(layout.kinds[face]) for face in layout.faces if is_red(face, layout.kinds[face])]
    return replace(layout.hand, red_fives=tuple(red))


def red_five_findings(layout: Layout, rules: RuleSet, manifest: Manifest) -> list[Finding]:
    """Where red fives score: those whose colour is in doubt, or all if the model cannot tell it."""
    can_tell = manifest.classifier is not None and manifest.classifier.red_fives
    fives = [face for face in layout.faces if layout.kinds[face] in FIVES]
    unsure = [face for face in fives if not can_tell or 1 - _SURE < face.red < _SURE]
    return [("red_five", message("photo.red_five"), unsure)] if unsure and rules.has_red_fives else []
