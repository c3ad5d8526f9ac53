"""What can happen at the table. Seats are winds in the hand being played, and payments run east to north."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from tilesight.base.schema import AtMost, DocumentedAs, OneOf, schema
from tilesight.scoring.game.state import Game, Sum
from tilesight.scoring.payments import PaymentLines
from tilesight.scoring.situation import SEATS
from tilesight.scoring.situation.seats import Seat

ABORTIVE_DRAWS = ("nine_terminals", "four_winds", "four_riichi", "four_kongs", "three_winners")
NO_PAYMENTS = (0, 0, 0, 0)

BySeat = Annotated[
    tuple[Sum, Sum, Sum, Sum], DocumentedAs(list[float]), "What each seat gains, east to north."
]


@schema()
class Winner(NamedTuple):
    seat: Seat
    payments: BySeat


@dataclass(frozen=True, kw_only=True)
class Event:
    """A kind of game in which more can be said of an event extends this."""

    kind: str
    winners: Annotated[tuple[Winner, ...], AtMost(len(SEATS) - 1)] = ()
    """Several on one discard, in place of `seat` and `payments`."""
    seat: Seat | None = None
    """Who called the win, or made the kong."""
    payments: BySeat | None = None
    """A result's `payments`, or a problem's `penalty`."""
    discarder: Seat | None = None
    self_drawn: Annotated[bool, DocumentedAs(bool | None)] = False
    """Needed only where one player is liable for a self-draw, and the host takes a share of those."""
    abortive: Annotated[str, OneOf(ABORTIVE_DRAWS)] | None = None
    """Why a draw came before the wall ran out."""

    @property
    def winning_seats(self) -> list[str]:
        """In the order of play from the discarder."""
        start = SEATS.index(self.discarder) if self.discarder else 0
        return sorted(
            (w.seat for w in self.winners), key=lambda seat: (SEATS.index(seat) - start) % len(SEATS)
        )

    @property
    def named_seats(self) -> tuple[str | None, ...]:
        return (*self.winning_seats, self.seat, self.discarder)


class Played(NamedTuple):
    """An entry of the score sheet, once it has been played."""

    game: Game
    """As it stands afterwards, with everything paid."""
    what: str
    """Names the row's sentence, which has places for the three fields after `lines`."""
    lines: PaymentLines = ()
    player: int | None = None
    payer: int | None = None
    players: tuple[int, ...] = ()
