"""A game from hand to hand. The client keeps it; the server stores nothing."""

from typing import Literal

from pydantic import BaseModel, Field

from tilesight.api.schemas.hands import BySeat, Seat
from tilesight.api.schemas.rules import HouseRules


class Game(BaseModel):
    """Players are numbered from 0, the first dealer, in the order of play."""

    format: int
    dealer: int
    round_wind: Seat
    dealer_repeats: int
    hands_played: int
    finished: bool
    seats: list[Seat] = Field(description="Each player's wind in the coming hand.")
    totals: list[float] = Field(description="By player.")
    barred: list[int] = Field(description="Who has called a false win in the hand still being played.")


class Outcome(BaseModel):
    kind: Literal["win", "draw", "false_win"]
    seat: Seat | None = Field(None, description="Who called the win.")
    payments: BySeat | None = Field(None, description="A result's `payments`, or a problem's `penalty`.")


class GameRequest(BaseModel):
    rules: str | HouseRules
    game: Game | None = Field(None, description="Leave it out to start a game.")
    outcome: Outcome | None = Field(None, description="How the hand ended. Leave it out to start a game.")
