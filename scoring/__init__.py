"""Tiles, hands and their scores under each rule set. Uses only the standard library.

    >>> score("[777z] 567m 123345p 2m +2m", "hong-kong", {"self_drawn": True}).total
    3

The names exported here are the public interface; the modules behind them may change. Every refusal is a
`TilesightError`, and whatever has `to_json(language)` speaks each of `LANGUAGES`.
"""

from tilesight.base.errors import TilesightError
from tilesight.base.messages.text import LANGUAGES, Text, match_language
from tilesight.scoring.advice import Advice, advise, advise_on_photo
from tilesight.scoring.engine.evaluate import HandSpec, score, score_request
from tilesight.scoring.engine.next_hand import new_game, next_hand
from tilesight.scoring.engine.questions import Question, questions
from tilesight.scoring.engine.report import Assumption, Doubt, Report
from tilesight.scoring.explanation import Explanation, explain
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.notation import format_tiles, parse_tiles
from tilesight.scoring.hands.tiles import ALL_TILES, Tile
from tilesight.scoring.rules.loading import (
    RULE_NAMES,
    RulesSpec,
    default_rules,
    load_rules,
    rules_catalogue,
    rules_from_json,
)
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, SituationSpec

__all__ = [
    "ALL_TILES",
    "LANGUAGES",
    "RULE_NAMES",
    "Advice",
    "Assumption",
    "Doubt",
    "Explanation",
    "Hand",
    "HandSpec",
    "Meld",
    "Question",
    "Report",
    "RuleSet",
    "RulesSpec",
    "Situation",
    "SituationSpec",
    "Text",
    "Tile",
    "TilesightError",
    "advise",
    "advise_on_photo",
    "default_rules",
    "explain",
    "format_tiles",
    "load_rules",
    "match_language",
    "new_game",
    "next_hand",
    "parse_tiles",
    "questions",
    "rules_catalogue",
    "rules_from_json",
    "score",
    "score_request",
]
