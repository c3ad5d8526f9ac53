"""Round a riichi table: sticks, counters, and payments for being ready at a draw."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tilesight.base.messages import message
from tilesight.scoring.game.events import Event
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.game.state import Game
from tilesight.scoring.payments import PaymentLine, line
from tilesight.scoring.situation import DEALER, MAX_REPEATS

STICK_POINTS = 1000
NOT_READY_POINTS = 3000
"""Paid in all, by those who are not ready at a draw to those who are."""


@dataclass(frozen=True, kw_only=True)
class RiichiRotation(Rotation):
    event_fields: ClassVar[tuple[str, ...]] = ("riichi", "ready")
    game_fields: ClassVar[tuple[str, ...]] = ("honba", "riichi_sticks")

    def situation(self, game: Game, event: Event, seat: str) -> dict[str, Any]:
        """Of several winners, the first after the discarder takes the counters and the sticks."""
        is_first = event.winning_seats[:1] in ([seat], [])
        return super().situation(game, event, seat) | {
            "honba": game.honba * is_first,
            "riichi_sticks": (game.riichi_sticks + len(event.riichi)) * is_first,
        }

    def from_the_table(self, game: Game, event: Event, seat: str) -> float:
        return STICK_POINTS * int(self.situation(game, event, seat)["riichi_sticks"])

    def charges(self, game: Game, event: Event) -> list[PaymentLine]:
        """After a false win the hand is played again, so its sticks are not staked."""
        if event.kind == "false_win":
            return []
        lines = [line("riichi", message("payments.riichi"), STICK_POINTS, event.riichi, None)]
        if event.kind == "draw":
            ready = _ready(event)
            others = [seat for seat in self.seats if seat not in ready]
            for seat in ready if others else ():
                share = NOT_READY_POINTS / len(ready) / len(others)
                lines.append(line("not_ready", message("payments.not_ready"), share, others, seat))
        return lines

    def move_on(self, game: Game, event: Event) -> Game:
        if event.kind != "false_win":
            is_draw = event.kind == "draw"
            game = replace(
                game,
                honba=min(game.honba + 1, MAX_REPEATS) if is_draw or DEALER in event.winning_seats else 0,
                riichi_sticks=game.riichi_sticks + len(event.riichi) if is_draw else 0,
            )
        return super().move_on(game, event)

    def dealer_stays(self, event: Event) -> bool:
        return DEALER in _ready(event) if event.kind == "draw" else super().dealer_stays(event)


def _ready(event: Event) -> list[str]:
    """Whoever declared riichi is ready too."""
    return list(dict.fromkeys((*event.ready, *event.riichi)))
