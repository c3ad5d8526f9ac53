"""Who pays what. Payments are only ever the sum of their lines, so the lines always explain them."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import HIDDEN, schema, write
from tilesight.scoring.situation import SEATS, Situation

Payments = tuple[float, ...]
"""What each seat gains, east to north."""

_DECIMALS = 6


Values = tuple[tuple[str, Text | float], ...]


@schema(properties=("text",))
class PaymentLine(NamedTuple):
    """One sum that some players each pay, and why. The payments are the sum of their lines."""

    code: str
    wording: Annotated[Text, HIDDEN]
    """A message as the catalogue has it, so that a score sheet can store its key."""
    amount: float
    payers: tuple[str, ...]
    """Seats. With none it comes from the table, as riichi sticks do."""
    payee: str | None
    """A seat, or null if nobody gets it."""
    values: Annotated[Values, HIDDEN] = ()
    """What fills the wording's placeholders. Most lines are never shown, so it is done on demand."""

    @property
    def text(self) -> Text:
        return worded(self.wording, self.values)

    def to_json(self, language: str = "en") -> Any:
        return write(self, language)


def worded(wording: Text, values: Values) -> Text:
    """The wording filled in. A value may itself be a message with placeholders."""
    given = dict(values)
    filled = {name: each.format(**given) if isinstance(each, Text) else each for name, each in values}
    return wording.format(**filled)


PaymentLines = tuple[PaymentLine, ...]


class WinToPay(NamedTuple):
    seat: str
    total: int
    patterns: frozenset[str]
    """Their ids. There are none when a win is entered by its total alone."""
    situation: Situation
    fu: int | None = None


class Offence(NamedTuple):
    """A win called on a hand that does not win."""

    seat: str | None
    short_of_ready: int | None
    """How far from ready the hand was before the tile it called; None if it is complete."""
    situation: Situation


class Penalty(NamedTuple):
    description: Text
    lines: PaymentLines | None = None
    """None while the offender's seat is unknown."""
    disqualified: bool = False

    @property
    def payments(self) -> Payments | None:
        return None if self.lines is None else payments_of(self.lines)


def tidy(amount: float) -> float:
    """A sum without binary noise, and whole if it can be."""
    if amount % 1:
        amount = round(amount, _DECIMALS)
    return amount if amount % 1 else int(amount)


def figure(amount: float) -> str:
    """A sum as people read it, such as 7,700 or 0.25."""
    return f"{tidy(amount):,}"


def line(
    code: str, wording: Text, amount: float, payers: Iterable[str], payee: str | None, **values: Text | float
) -> PaymentLine:
    """A line whose payers leave out the payee. If that leaves nobody, nothing is paid."""
    others = tuple([seat for seat in payers if seat != payee])
    return PaymentLine(code, wording, tidy(amount) if others else 0, others, payee, tuple(values.items()))


def worth_showing(lines: Iterable[PaymentLine]) -> PaymentLines:
    return tuple([each for each in lines if each.amount])


def payments_of(lines: Iterable[PaymentLine]) -> Payments:
    gains: dict[str, float] = dict.fromkeys(SEATS, 0)
    for _, _, amount, payers, payee, _ in lines:
        for payer in payers:
            gains[payer] -= amount
        if payee:
            gains[payee] += amount * (len(payers) or 1)
    return tuple(map(tidy, gains.values()))


def payers_of(win: WinToPay, seats: tuple[str, ...]) -> tuple[str, ...] | None:
    """All who still play on a self-draw, or else the discarder. None while that is unknown."""
    situation = win.situation
    if situation.self_drawn:
        return tuple([seat for seat in seats if seat != win.seat and seat not in situation.already_won])
    return (situation.discarder,) if situation.discarder else None


def to_each_opponent(offence: Offence, amount: float, seats: tuple[str, ...]) -> Penalty:
    description = message("payments.to_each").format(amount=tidy(amount))
    if not offence.seat:
        return Penalty(description)
    lines = [line("false_win", message("payments.false_win"), amount, [offence.seat], seat) for seat in seats]
    return Penalty(description, worth_showing(lines))
