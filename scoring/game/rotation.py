"""How a game moves on: who deals next, the winds and the running totals."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.events import Event, read_event
from tilesight.scoring.game.state import CHECKER, Game, read_game
from tilesight.scoring.payments import PaymentLine, PaymentLines, line, payments_of, tidy, worth_showing
from tilesight.scoring.situation import DEALER, MAX_REPEATS, SEATS, seat_name


class Step(NamedTuple):
    game: Game
    changes: tuple[float, ...]
    """All that each player gained."""
    lines: PaymentLines
    """What was paid besides the event's own payments, by the seats as they were."""


@dataclass(frozen=True, kw_only=True)
class Rotation:
    """The usual way round the table. A game with its own overrides `charges` and `move_on`."""

    stays_after_win: bool = True
    stays_after_draw: bool = True
    draw_payment: float = 0
    """What the dealer collects from each player after a drawn game; negative to pay."""
    false_win_ends_hand: bool = True
    players: int = 4
    winner_deals: bool = False
    rounds: int | None = 4
    """None for a game that has no rounds, and ends when the players stop."""
    starting_points: float = 0

    events: ClassVar[tuple[str, ...]] = ("win", "draw", "false_win")
    event_fields: ClassVar[tuple[str, ...]] = ()
    """What it reads of an event besides the callers, their payments and the discarder."""
    game_fields: ClassVar[tuple[str, ...]] = ()

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: self.players]

    def start(self) -> Game:
        return Game(totals=(self.starting_points,) * self.players, extras=self.game_fields)

    def read_game(self, data: Mapping[str, Any]) -> Game:
        return read_game(data, self.start())

    def read_event(self, data: Mapping[str, Any]) -> Event:
        return read_event(data, self.events)

    def situation(self, game: Game, event: Event, seat: str) -> dict[str, Any]:
        """The fields of the situation that the game knows for the caller in this seat."""
        return {"seat_wind": seat, "round_wind": game.round_wind, "dealer_repeats": game.dealer_repeats}

    def play(self, game: Game, event: Event) -> Step:
        if game.finished:
            raise TilesightError("game_over", message("game.over"))
        self.check(game, event)
        lines = worth_showing(self.charges(game, event))
        paid = game
        for payments in (event.payments, *(w.payments for w in event.winners), payments_of(lines)):
            paid = paid.after_paying(payments)
        changes = tuple(tidy(now - before) for now, before in zip(paid.totals, game.totals, strict=True))
        return Step(self.move_on(paid, event), changes, lines)

    def check(self, game: Game, event: Event) -> None:
        """Refuses an event that cannot happen in this game."""
        CHECKER.choice("outcome.kind", event.kind, self.events)
        winners = event.winning_seats
        for seat in (*winners, event.seat, event.discarder, *event.riichi, *event.ready):
            if seat and seat not in self.seats:
                raise CHECKER.refusal("outcome.seat", message("game.seated"), seat)
            if seat and game.player_at(seat) in game.already_won:
                raise bad_game(message("situation.is_out").format(seat=seat_name(seat)))
        if len(winners) > 1 and not event.discarder:
            raise bad_game(message("game.needs_discarder"))
        if len({*winners, event.discarder}) <= len(winners):
            raise bad_game(message("game.named_twice"))
        for seat, payments in event.winners:
            if game.player_at(seat) in game.barred:
                raise bad_game(message("game.barred").format(seat=seat_name(seat)))
            due = self.from_the_table(game, event, seat)
            if tidy(sum(payments[: self.players]) - due):
                expected = message("game.with_sticks").format(due=due) if due else message("game.balanced")
                raise CHECKER.refusal("outcome.payments", expected, " ".join(map(str, payments)))

    def from_the_table(self, game: Game, event: Event, seat: str) -> float:
        """What this winner gets that no player pays with the win."""
        return 0

    def charges(self, game: Game, event: Event) -> list[PaymentLine]:
        """What the event costs besides its own payments."""
        if event.kind != "draw":
            return []
        return [line("drawn_game", message("payments.drawn_game"), self.draw_payment, self.seats, DEALER)]

    def move_on(self, game: Game, event: Event) -> Game:
        """The game after the event, which has been paid for."""
        if event.kind == "false_win" and event.seat and not self.false_win_ends_hand:
            return replace(game, barred=tuple(sorted({*game.barred, game.player_at(event.seat)})))
        game = replace(game, hands_played=game.hands_played + 1, barred=())
        if event.kind == "false_win":
            return game
        if self.dealer_stays(event):
            return replace(game, dealer_repeats=min(game.dealer_repeats + 1, MAX_REPEATS))
        heir = event.winning_seats[0] if self.winner_deals and event.winners else SEATS[1]
        return self._pass_deal(game, game.player_at(heir))

    def dealer_stays(self, event: Event) -> bool:
        if event.kind == "draw":
            return self.stays_after_draw
        return (self.stays_after_win or self.winner_deals) and DEALER in event.winning_seats

    def _pass_deal(self, game: Game, dealer: int) -> Game:
        """A round ends when the deal reaches or passes the first dealer."""
        played = SEATS.index(game.round_wind) + (self.rounds is not None and dealer < game.dealer)
        if played >= (self.rounds or len(SEATS)):
            return replace(game, finished=True)
        return replace(game, dealer=dealer, round_wind=SEATS[played], dealer_repeats=0)


def bad_game(reason: Text) -> TilesightError:
    return TilesightError("bad_game", reason)
