"""Paying a win by its total: what the hand is worth, and who pays it how many times."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.payments import PaymentLine, PaymentLines, WinToPay, line, tidy, worth_showing
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import DEALER

# Doubling goes no further than this, whatever the house's limit, so that sums stay exact.
MOST_DOUBLINGS = 40

Scale = Callable[[int], float]
"""How many stakes a total is worth."""


def doubling(start: int = 0, pays: float = 1) -> Scale:
    """`pays` up to a total of `start`, and twice as much for each point more."""
    return lambda total: pays * (1 << min(max(total - start, 0), MOST_DOUBLINGS))


def steps(table: dict[int, float]) -> Scale:
    """The sum beside the highest total that is reached; nothing below the lowest."""
    return lambda total: table.get(max((step for step in table if step <= total), default=-1), 0)


class Share(NamedTuple):
    """Some players, who each pay the hand so many times."""

    reason: str
    times: float
    payers: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Tariff:
    """A rule set's `pay`, as data that house rules can change."""

    unit: float
    base: float = 0
    scale: Scale | None = None
    """Without one, each point is one stake."""
    self_draw: float = 1
    discarder: float = 1
    others: float = 0
    """How many times each pays the hand: on a self-draw; for the discard; and for another's discard."""
    self_draw_adds: float = 0
    """Stakes that each payer adds to a self-draw."""
    all_pay_base: bool = False
    robbed_kong_pays_all: bool = False
    dealer_double: bool = False
    dealer_points: Callable[[RuleSet, WinToPay], dict[str, int]] | None = None
    """What a payment to or from the dealer gains, by the code of its line."""

    def price(self, total: int) -> float:
        return tidy(self.unit * (self.scale(total) if self.scale else total))

    @property
    def doubles(self) -> bool:
        """Whether each point doubles what a hand is worth."""
        return self.scale is not None and all(self.scale(n) == 1 << n for n in range(MOST_DOUBLINGS))

    def __call__(self, rules: RuleSet, win: WinToPay) -> PaymentLines | None:
        if (shares := self._shares(rules, win)) is None:
            return None
        payers = tuple([seat for share in shares if share.times for seat in share.payers])
        base_payers = rules.seats if self.all_pay_base else payers
        lines = [line("base", message("payments.base"), self.base, base_payers, win.seat)]
        lines += [self._hand_line(rules, win, share) for share in shares]
        if self.self_draw_adds and win.situation.self_drawn:
            extra = self.self_draw_adds * self.unit
            lines.append(line("self_draw", message("tariff.self_draw_adds"), extra, payers, win.seat))
        if self.dealer_points:
            lines += self._dealer_lines(rules, win, shares, self.dealer_points(rules, win))
        return with_dealer_double(lines, win.seat) if self.dealer_double else worth_showing(lines)

    def _shares(self, rules: RuleSet, win: WinToPay) -> list[Share] | None:
        """None while the payer is unknown."""
        situation, discarder = win.situation, win.situation.discarder
        out = situation.already_won if "already_won" in rules.asks else ()
        opponents = tuple([seat for seat in rules.seats if seat != win.seat and seat not in out])
        if "seven_rob_one" in win.patterns and situation.eighth_flower_from:
            return [Share("discarder", self.discarder, (situation.eighth_flower_from,))]
        all_pay = situation.self_drawn or not win.patterns.isdisjoint(rules.flower_wins)
        from_all = self.self_draw * len(opponents)
        if situation.liable and "liable" in rules.asks:
            times = from_all if all_pay else self.discarder + self.others * (len(opponents) - 1)
            return [Share("liable", times, (situation.liable,))]
        if all_pay:
            return [Share("self_draw", self.self_draw, opponents)]
        if not discarder:
            return None
        if situation.robbed_kong and self.robbed_kong_pays_all:
            return [Share("robbed_kong", from_all, (discarder,))]
        shares = [Share("discarder", self.discarder, (discarder,))]
        if self.others:
            shares.append(
                Share("others", self.others, tuple(seat for seat in opponents if seat != discarder))
            )
        return shares

    def _hand_line(self, rules: RuleSet, win: WinToPay, share: Share) -> PaymentLine:
        price = self.price(win.total)
        wording = message("tariff.scaled") if self.scale else message("tariff.staked")
        code = "liable" if share.reason == "liable" else "hand"
        words = self._words(rules, win.total, price=price, times=tidy(share.times))
        if share.times != 1:
            words |= {"first": wording, "second": message(f"tariff.share.{share.reason}")}
            wording = message("tariff.joined")
        return line(code, wording, price * share.times, share.payers, win.seat, **words)

    def _dealer_lines(
        self, rules: RuleSet, win: WinToPay, shares: list[Share], gains: dict[str, int]
    ) -> Iterator[PaymentLine]:
        total = win.total
        for code, points in gains.items():
            rise = self.price(total + points) - self.price(total)
            total += points
            for _, times, payers in shares:
                wording, words = message(f"tariff.{code}"), self._words(rules, points)
                if not self.scale and times == 1:
                    words |= {"first": wording, "second": message("tariff.at_stake")}
                    wording = message("tariff.joined")
                with_dealer = [payer for payer in payers if DEALER in (payer, win.seat)]
                yield line(code, wording, rise * times, with_dealer, win.seat, **words)

    def _words(self, rules: RuleSet, points: int, **more: float) -> dict[str, Text | float]:
        return {"points": points, "unit": rules.unit_name(points), "stake": tidy(self.unit), **more}


def with_dealer_double(lines: list[PaymentLine], winner: str) -> PaymentLines:
    """The lines, and then as much again wherever the dealer pays or collects."""
    owed: dict[str, float] = {}
    for each in lines:
        for payer in each.payers if each.code != "counters" else ():
            if DEALER in (payer, winner):
                owed[payer] = tidy(owed.get(payer, 0) + each.amount)
    wording = (
        message("tariff.dealer_collects_double") if winner == DEALER else message("tariff.dealer_pays_double")
    )
    again = [
        line("dealer_double", wording, amount, [payer for payer in owed if owed[payer] == amount], winner)
        for amount in dict.fromkeys(owed.values())
    ]
    return worth_showing([*lines, *again])


def tariff_of(rules: RuleSet) -> Tariff:
    """The tariff of a rule set that is built with one, as house rules have left it."""
    return cast(Tariff, rules.pay)
