"""Where a game stands between hands. A kind of game that has more to remember extends `Game`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from tilesight.base.schema import ALWAYS, SPARSE, AtMost, Json, OneOf, Range, schema, write
from tilesight.scoring.payments import Payments, tidy
from tilesight.scoring.situation import DEALER, MAX_REPEATS, SEATS
from tilesight.scoring.situation.seats import Seat

FORMAT = 1
MAX_SUM = 10**15
MAX_HANDS = 10_000
MAX_PLAYERS = 8
"""With those who sit out."""

LAST_HAND, EARLY = "last_hand", "early"
ENDINGS = (LAST_HAND, EARLY, "bust", "dealer_stops")

Player = Annotated[int, Range(0, MAX_PLAYERS - 1)]
Players = Annotated[tuple[Player, ...], AtMost(MAX_PLAYERS)]
Sum = Annotated[float, Range(-MAX_SUM, MAX_SUM)]
ByPlayer = Annotated[tuple[Sum, ...], AtMost(MAX_PLAYERS), "By player."]


@schema("PlainGame", properties=("seats",))
@dataclass(frozen=True, kw_only=True)
class Game:
    """Players are numbered from 0, the first dealer, in the order in which they first sat."""

    format: Annotated[int, Range(1, FORMAT), ALWAYS] = FORMAT
    dealer: Annotated[Player, ALWAYS] = 0
    round_wind: Annotated[Seat, ALWAYS] = DEALER
    dealer_repeats: Annotated[int, Range(0, MAX_REPEATS), ALWAYS] = 0
    hands_played: Annotated[int, Range(0, MAX_HANDS), ALWAYS] = 0
    finished: Annotated[bool, ALWAYS] = False
    totals: ByPlayer
    barred: Annotated[Players, ALWAYS] = ()
    """Who cannot win the hand that is being played."""
    seating: Annotated[Players, SPARSE] = ()
    """Who is seated, from the round's first dealer. Left out while all sit as they are numbered."""
    first_wind: Annotated[Seat, SPARSE] = DEALER
    """The round from which the game's length is counted."""
    ending: Annotated[str, OneOf(ENDINGS), SPARSE] = LAST_HAND
    """Why a finished game ended, unless it was by its last hand."""
    host_money: Annotated[Sum, SPARSE] = 0
    """What the host has been given so far."""

    @property
    def order(self) -> tuple[int, ...]:
        """The seated players, from the round's first dealer."""
        return self.seating or tuple(range(len(self.totals)))

    @property
    def seated(self) -> tuple[int, ...]:
        """The seated players, from east."""
        order = self.order
        first = order.index(self.dealer)
        return order[first:] + order[:first]

    @property
    def seats(self) -> Annotated[list[Seat], ALWAYS]:
        """Each player's wind in the coming hand."""
        winds = dict(zip(self.seated, SEATS, strict=False))
        return [winds.get(player, "") for player in range(len(self.totals))]

    @property
    def out(self) -> tuple[int, ...]:
        """The seated players who take no more part in this hand."""
        return ()

    @property
    def busy(self) -> tuple[int, ...]:
        """The players of whom something is remembered until this hand ends."""
        return self.barred

    def seat_of(self, player: int) -> str:
        return SEATS[self.seated.index(player)]

    def seats_of(self, players: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.seat_of, players))

    def player_at(self, seat: str) -> int:
        return self.seated[SEATS.index(seat)]

    def players_at(self, seats: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(self.player_at, seats))

    def by_player(self, payments: Payments) -> tuple[float, ...]:
        gains = dict(zip(self.seated, payments, strict=False))
        return tuple(gains.get(player, 0) for player in range(len(self.totals)))

    def after_gaining(self, gains: Iterable[float]) -> Self:
        return replace(self, totals=added(self.totals, gains))

    def gains_since(self, earlier: "Game") -> tuple[float, ...]:
        return added(self.totals, (-total for total in earlier.totals))

    def to_json(self) -> Json:
        written: Json = write(self)
        return written


def added(totals: Iterable[float], amounts: Iterable[float]) -> tuple[float, ...]:
    return tuple(tidy(total + amount) for total, amount in zip(totals, amounts, strict=True))
