"""Who pays whom, in one sentence."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

from tilesight.base.messages import COMMA, message
from tilesight.base.messages.text import Text
from tilesight.scoring.payments import PaymentLines, figure, tidy
from tilesight.scoring.situation import SEATS

_Seats = tuple[str, ...]


def who_pays(lines: PaymentLines, name_at: Callable[[str], Text]) -> Text | None:
    """Such as "Kit pays Dad 96", or None if nobody pays. Sticks are told only where nothing else is paid."""
    between = _between_players(lines)
    clauses = [(payers, payees, amount) for (payees, amount), payers in between.items()]
    clauses = clauses or [(each.payers, (each.payee,) if each.payee else (), each.amount) for each in lines]

    def sentence(payers: _Seats, payees: _Seats, amount: float) -> Text:
        wording = message(f"pays.{_how_many(payers)}_to_{_how_many(payees)}")
        payer, payee = (COMMA.join(map(name_at, seats)) for seats in (payers, payees))
        return wording.format(payer=payer, payee=payee, amount=figure(amount))

    said = [sentence(*clause) for clause in clauses if clause[0] or clause[1]]
    return message("pays.and").join(said) if said else None


def _between_players(lines: PaymentLines) -> dict[tuple[_Seats, float], _Seats]:
    """Who pays each sum, and to whom, once what two players owe each other is set off."""
    owed: dict[tuple[str, str | None], float] = defaultdict(float)
    for line in lines:
        for payer in line.payers:
            owed[payer, line.payee] += line.amount
    payees: dict[tuple[str, float], _Seats] = defaultdict(tuple)
    for payer, payee in product(SEATS, SEATS):
        if (amount := tidy(owed[payer, payee] - owed[payee, payer])) > 0:
            payees[payer, amount] += (payee,)
    payers: dict[tuple[_Seats, float], _Seats] = defaultdict(tuple)
    for (payer, amount), paid in sorted(payees.items(), key=lambda each: -each[0][1]):
        payers[paid, amount] += (payer,)
    return payers


def _how_many(seats: _Seats) -> str:
    return ("none", "one", "several")[min(len(seats), 2)]
