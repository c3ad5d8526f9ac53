"""A table of what each total pays."""

from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.payments import PaymentLines, figure, payments_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import DEALER, Situation

_MOST_ROWS = 14
_LISTED_FU = (None, 30, 40)
_FOR_THE_DEALER = ("dealer", "repeats", "dealer_double")


@schema()
class PayTable(NamedTuple):
    """What a player who is not the dealer is paid for each total."""

    columns: list[Text]
    rows: list[list[Text]]
    note: Text | None


def pay_table(rules: RuleSet) -> PayTable:
    winner, discarder = rules.seats[1], rules.seats[2 % len(rules.seats)]
    ways = {
        "discard": Situation(seat_wind=winner, discarder=discarder),
        "self_drawn": Situation(seat_wind=winner, self_drawn=True),
    }
    ways = {name: situation for name, situation in ways.items() if not rules.unmet(situation)}
    rows, codes = [], set[str]()
    for total, fu, label in rules.rotation.usual_totals(rules, self_drawn=None):
        paid = [rules.price(situation, total, fu) or () for situation in ways.values()]
        codes.update(line.code for lines in paid for line in lines)
        if fu in _LISTED_FU and any(paid):
            rows.append([label, *map(_who_pays_what, paid, ways.values())])
    if rules.limit:
        del rows[_MOST_ROWS - 1 : -1]
    at_the_deal = Situation(seat_wind=DEALER, self_drawn=True)
    note = None
    if codes.intersection(_FOR_THE_DEALER):
        note = message("stakes.dealer_adds")
    elif _won(rules, at_the_deal) != _won(rules, ways["self_drawn"]):
        note = message("stakes.dealer_wins_more")
    return PayTable([message(f"stakes.column.{name}") for name in ("total", *ways)], rows[:_MOST_ROWS], note)


def _won(rules: RuleSet, situation: Situation) -> float:
    total, fu, _ = rules.rotation.usual_totals(rules, self_drawn=True)[-1]
    return max(payments_of(rules.price(situation, total, fu) or ()))


def _who_pays_what(lines: PaymentLines, situation: Situation) -> Text:
    """Such as "16", "8 each" or "8, others 4"."""
    gains = payments_of(line for line in lines if line.code not in _FOR_THE_DEALER)
    owed = [-gain for gain in gains if gain < 0] or [0]
    most, least = figure(max(owed)), figure(min(owed))
    if most == least:
        return message("stakes.each").format(amount=most) if owed[1:] else Text.plain(most)
    wording = message("stakes.dealer_and_others" if situation.self_drawn else "stakes.discarder_and_others")
    return wording.format(most=most, least=least)
