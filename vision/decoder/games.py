"""Which game is on the table, and by which rules its faces may make a hand."""

from collections.abc import Sequence
from functools import lru_cache

from tilesight.base.messages import message
from tilesight.imaging.kinds import ALL_KINDS, BACK, XIANGQI
from tilesight.scoring import RuleSet, Tile, TilesightError, load_rules
from tilesight.vision.decoder.counting import HandRules
from tilesight.vision.detect.acceptance import accepted
from tilesight.vision.detect.cards import one_end_each
from tilesight.vision.faces import Face

_GAME_KINDS = {"xiangqi": frozenset(XIANGQI), "mahjong": frozenset(ALL_KINDS) - frozenset(XIANGQI)}
_USUAL_RULES = {"xiangqi": ("xiangqi", "xiangqi-32"), "mahjong": ("mcr", "taiwan")}
_PLAINLY_ANOTHER_GAME = 0.85  # a share of the faces

_hand_rules = lru_cache(maxsize=8)(HandRules)


def game_on_table(proposals: Sequence[Face], rules: RuleSet | None) -> str:
    """The game of the rules, unless the faces are plainly of the other; with none, that of most faces."""
    fronts = [face for face in accepted(proposals) if face.kind != BACK]
    pieces = sum(face.kind in XIANGQI for face in fronts)
    game, count = ("xiangqi", pieces) if 2 * pieces > len(fronts) else ("mahjong", len(fronts) - pieces)
    if rules and rules.game != game and count > _PLAINLY_ANOTHER_GAME * len(fronts):
        raise TilesightError("wrong_game", message("photo.other_game").format(rules=rules.title))
    return rules.game if rules else game


def of_game(game: str | None, proposals: Sequence[Face]) -> list[Face]:
    """The proposals, given that only this game's kinds are on the table. One end stands for a card."""
    faces = [face.among(_GAME_KINDS[game]) if game else face for face in proposals]
    if game != "mahjong" and any(face.form == "card" for face in faces):
        kept = accepted(faces)
        return one_end_each(kept) if any(face.form == "card" for face in kept) else faces
    return faces


def rules_to_try(game: str, rules: RuleSet | None, wilds: Sequence[Tile] = ()) -> list[HandRules]:
    """With none given, the number of tiles chooses between the game's usual rules and one other set."""
    options = [rules] if rules else [load_rules(name) for name in _USUAL_RULES[game]]
    return [_hand_rules(each, tuple(wilds)) for each in options]
