"""A deal that goes on after a win, as in Sichuan, with payments for kongs and at a draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tilesight.base.messages import message
from tilesight.scoring.game.events import Event
from tilesight.scoring.game.rotation import Rotation, bad_game
from tilesight.scoring.game.state import MAX_KONGS, Game, PaidKong
from tilesight.scoring.payments import PaymentLine, line, payments_of

_KONG_STAKES = {"claimed": 2, "concealed": 2, "added": 1, "added_late": 0}


@dataclass(frozen=True, kw_only=True)
class ContinuingRotation(Rotation):
    stake: float = 1
    base: Callable[[int], float] | None = field(default=None, compare=False)
    """What a wait of so many fan is paid at a draw, if not the stake doubled for each."""
    rounds: int | None = None
    winner_deals: bool = True
    false_win_ends_hand: bool = False

    events: ClassVar[tuple[str, ...]] = (*Rotation.events, "kong")
    event_fields: ClassVar[tuple[str, ...]] = ("ready", "ready_totals", "kong", "after_kong")
    game_fields: ClassVar[tuple[str, ...]] = ("already_won", "next_dealer", "kongs")

    def situation(self, game: Game, event: Event, seat: str) -> dict[str, Any]:
        return {"seat_wind": seat, "already_won": [game.seat_of(player) for player in game.already_won]}

    def check(self, game: Game, event: Event) -> None:
        super().check(game, event)
        if event.kind == "kong" and event.kong == "claimed" and event.discarder in (None, event.seat):
            raise bad_game(message("game.kong_needs_giver"))
        if event.kind == "kong" and len(game.kongs) >= MAX_KONGS:
            raise bad_game(message("game.too_many_kongs").format(n=MAX_KONGS))
        for player in game.already_won:
            if any(game.by_player(winner.payments)[player] for winner in event.winners):
                raise bad_game(message("game.out_pays_nothing"))

    def charges(self, game: Game, event: Event) -> list[PaymentLine]:
        if event.kind == "kong":
            return [self._kong(game, event)]
        lines = _paid_back(game, (game.kongs[place] for place in self._forfeited(game, event)))
        if event.kind == "draw":
            ready = self._ready(game, event)
            others = [seat for seat in self._still_in(game) if seat not in ready]
            for seat in ready:
                fan = event.ready_totals[self.seats.index(seat)]
                amount = self.base(fan) if self.base else self.stake * 2**fan
                lines.append(line("not_ready", message("payments.best_wait"), amount, others, seat, fan=fan))
        return lines

    def move_on(self, game: Game, event: Event) -> Game:
        forfeited = self._forfeited(game, event)
        game = replace(game, kongs=tuple(k for place, k in enumerate(game.kongs) if place not in forfeited))
        if event.kind == "kong" and event.seat:
            kong = PaidKong(
                game.player_at(event.seat), game.by_player(payments_of([self._kong(game, event)]))
            )
            return replace(game, kongs=(*game.kongs, kong))
        if event.kind == "false_win" and event.seat:
            return replace(game, barred=tuple(sorted({*game.barred, game.player_at(event.seat)})))
        if winners := event.winning_seats:
            if game.next_dealer is None:
                first = event.discarder if len(winners) > 1 and event.discarder else winners[0]
                game = replace(game, next_dealer=game.player_at(first))
            game = replace(game, already_won=(*game.already_won, *map(game.player_at, winners)))
            if len(game.already_won) < self.players - 1:
                return game
        heir = game.dealer if game.next_dealer is None else game.next_dealer
        dealer = heir if self.winner_deals else game.player_at(self.seats[1])
        return replace(self.start(), totals=game.totals, dealer=dealer, hands_played=game.hands_played + 1)

    def _still_in(self, game: Game) -> list[str]:
        return [seat for seat in self.seats if game.player_at(seat) not in game.already_won]

    def _ready(self, game: Game, event: Event) -> list[str]:
        return [seat for seat in event.ready if game.player_at(seat) not in game.barred]

    def _kong(self, game: Game, event: Event) -> PaymentLine:
        payers = [event.discarder] if event.kong == "claimed" and event.discarder else self._still_in(game)
        is_barred = event.seat is not None and game.player_at(event.seat) in game.barred
        amount = 0 if is_barred else _KONG_STAKES[str(event.kong)] * self.stake
        return line("kong", message(f"payments.kong.{event.kong}"), amount, payers, event.seat)

    def _forfeited(self, game: Game, event: Event) -> list[int]:
        """The places in `game.kongs` of those that this event makes their makers pay back."""
        makers = [game.seat_of(kong.player) for kong in game.kongs]
        if event.kind == "win":
            return [len(makers) - 1] if event.after_kong and makers[-1:] == [event.discarder] else []
        if event.kind == "draw":
            losers = set(self._still_in(game)).difference(self._ready(game, event))
            return [place for place, seat in enumerate(makers) if seat in losers]
        return [
            place for place, seat in enumerate(makers) if event.kind == "false_win" and seat == event.seat
        ]


def _paid_back(game: Game, kongs: Iterable[PaidKong]) -> list[PaymentLine]:
    return [
        line("kong_back", message("payments.kong_back"), -gain, [game.seat_of(maker)], game.seat_of(player))
        for maker, changes in kongs
        for player, gain in enumerate(changes)
        if gain < 0
    ]
