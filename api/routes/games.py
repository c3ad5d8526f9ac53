"""A game from hand to hand. The client keeps it; nothing is stored here."""

from typing import Any

from tilesight.api.routes import Json
from tilesight.base.inputs import Fields
from tilesight.scoring import new_game, next_hand
from tilesight.scoring.rules.loading import read_rules

_FIELDS = Fields("bad_request")


def advance_game(request: object, language: str) -> Json:
    """Starts a game, or moves one on after a win, a drawn game or a false win. Nothing is stored."""
    given = _FIELDS.table("request", request, ("rules", "game", "outcome"))
    rules = read_rules(given.get("rules"))
    game = given.get("game")
    outcome: Any = given.get("outcome")
    if game is None and outcome is None:
        return new_game(rules)
    return next_hand(rules, new_game(rules) if game is None else game, outcome)
