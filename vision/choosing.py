"""Which game is on the table, which faces belong to it, and by which rules they make a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.imaging.kinds import ALL_KINDS, BACK, XIANGQI
from tilesight.scoring import RuleSet, Tile, TilesightError, load_rules
from tilesight.vision.detect.acceptance import accepted
from tilesight.vision.detect.cards import one_end_each
from tilesight.vision.faces import Face
from tilesight.vision.layout import Layout, best_layout, lay_out

_GAME_KINDS = {"xiangqi": frozenset(XIANGQI), "mahjong": frozenset(ALL_KINDS) - frozenset(XIANGQI)}
_USUAL_RULES = {"xiangqi": ("xiangqi", "xiangqi-32"), "mahjong": ("mcr",)}
_PLAINLY_ANOTHER_GAME = 0.85  # a share of the faces
_NEARLY_AS_LIKELY = 1.5  # log odds; a fifth set has more tiles to be unsure of
_MOST_HIDDEN = 3  # tiles by which a hand shows fewer than its size: a kong that lies face down


class ChosenHand(NamedTuple):
    layout: Layout
    rules: RuleSet


def game_on_table(faces: Sequence[Face], rules: RuleSet | None) -> str:
    """The game of the rules, unless the faces are plainly of the other; with none, that of most faces."""
    fronts = [face for face in faces if face.kind != BACK]
    pieces = sum(face.kind in XIANGQI for face in fronts)
    game, count = ("xiangqi", pieces) if 2 * pieces > len(fronts) else ("mahjong", len(fronts) - pieces)
    if rules and rules.game != game and count > _PLAINLY_ANOTHER_GAME * len(fronts):
        raise TilesightError("wrong_game", message("photo.other_game").format(rules=rules.name))
    return rules.game if rules else game


def faces_of(game: str | None, candidates: Sequence[Face]) -> list[Face]:
    """The candidates that are faces, given that only this game's kinds are on the table."""
    return one_end_each(accepted([face.among(_GAME_KINDS[game]) if game else face for face in candidates]))


def narrowed(game: str, face: Face) -> Face:
    return face.among(_GAME_KINDS[game])


def choose_hand(
    faces: Sequence[Face], rules: RuleSet | None, wilds: Sequence[Tile] = ()
) -> ChosenHand | None:
    """The winner's hand. With no rules, its number of tiles chooses among the usual ones of its game."""
    options = [rules] if rules else [load_rules(name) for name in _USUAL_RULES[game_on_table(faces, None)]]
    found = best_layout(faces, options, wilds)
    if found and rules is None and found[1].game == "mahjong":
        return _as_sixteen_tiles(faces, found[0], wilds) or ChosenHand(*found)
    return found and ChosenHand(*found)


def _as_sixteen_tiles(faces: Sequence[Face], usual: Layout, wilds: Sequence[Tile]) -> ChosenHand | None:
    """The Taiwanese hand, if the faces make one that is about as likely as the usual one, or likelier."""
    rules = load_rules("taiwan")
    if sum(face.kind != BACK for face in faces) < rules.hand_size - _MOST_HIDDEN:
        return None
    if (layout := lay_out(faces, rules, wilds)) is None:
        return None
    if usual.complete:
        added = [face for face in layout.faces if face not in usual.kinds]
        # Any piece of wall would make a fifth set.
        adds_a_set = set(usual.faces) <= set(layout.faces) and any(face.kind != BACK for face in added)
        fits = layout.complete and adds_a_set
    else:
        is_ready = usual.surplus > 1 and layout.surplus in (-1, 0)
        fits = is_ready or layout.complete
    return ChosenHand(layout, rules) if fits and layout.merit > usual.merit - _NEARLY_AS_LIKELY else None
