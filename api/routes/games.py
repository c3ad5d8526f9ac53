"""A game from hand to hand. The client keeps it; nothing is stored here."""

from typing import Annotated, Any, NamedTuple

from tilesight.api.routes import route
from tilesight.api.routes.stakes import Rules
from tilesight.base.schema import DocumentedAs, Json, schema
from tilesight.scoring import new_game, next_hand
from tilesight.scoring.engine.next_hand import AnyEvent, AnyGame

_WIN = {"kind": "win", "seat": "east", "payments": [35, -8, -8, -19]}


@schema()
class GameRequest(NamedTuple):
    rules: Rules
    game: Annotated[Any, DocumentedAs(AnyGame | None)] = None
    """Leave it out to start a game."""
    outcome: Annotated[Any, DocumentedAs(AnyEvent | None)] = None
    """How the hand ended. Leave it out to start a game."""


@route(
    "POST",
    "/v1/game",
    "hands",
    examples={
        "start": {"rules": "mcr"},
        "win": lambda: {"rules": "mcr", "game": new_game(), "outcome": _WIN},
    },
)
def advance_game(request: GameRequest) -> Annotated[Json, DocumentedAs(AnyGame)]:
    """Starts a game, or moves one on after a win, a drawn game or a false win. Nothing is stored."""
    rules, game, outcome = request
    if game is None and outcome is None:
        return new_game(rules)
    return next_hand(rules, new_game(rules) if game is None else game, outcome)
