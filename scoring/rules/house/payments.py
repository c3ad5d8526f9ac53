"""The `payments` of house rules: what a total is worth, who pays it, and what a false win costs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tilesight.base.messages import message
from tilesight.scoring.payments import PaymentLines, WinToPay, to_each_opponent
from tilesight.scoring.rules.house.checks import (
    MAX_VALUE,
    chosen_values,
    entries,
    expected,
    flag,
    number,
    refusal,
    whole,
)
from tilesight.scoring.rules.options import MAX_STAKE
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.sections import share_options
from tilesight.scoring.rules.tariff import Scale, Tariff, doubling, steps, with_dealer_double

MAX_STEPS = 200

Pay = Callable[[RuleSet, WinToPay], PaymentLines | None]

_BESIDE_THE_HAND = ("counters", "sticks")
_HAN_THAT_NEED_NO_FU = 5


def with_payments(rules: RuleSet, data: object) -> RuleSet:
    tariff = rules.pay if isinstance(rules.pay, Tariff) else Tariff(unit=1)
    sharing = share_options(tariff)
    given = entries("payments", data, {"table", *(each.name for each in (*rules.payments.options, *sharing))})
    scale = _scale(given)
    if "doubling" in given or scale:
        given["doubling"] = _doubles(given)
    chosen = chosen_values("payments", rules.payments.options, given)
    stops_doubling = tariff.doubles and chosen.get("doubling") is False
    shares: dict[str, Any] = chosen_values("payments", sharing, given)
    doubled = bool(chosen.get("dealer_double"))
    tariff = replace(tariff, **shares, scale=scale or (None if stops_doubling else tariff.scale))
    pay: Pay
    if isinstance(rules.pay, Tariff):
        pay = replace(tariff, dealer_double=doubled)
    elif shares and not scale:
        raise refusal(f"payments.{next(iter(shares))}", message("house_rules.needs").format(key="table"))
    else:
        pay = _with_sticks(tariff, rules.pay) if scale else rules.pay
        pay = _dealer_doubled(pay) if doubled else pay
    rules = replace(rules, pay=pay, payments=replace(rules.payments, chosen=chosen))
    if scale or stops_doubling:
        rules = replace(rules, rotation=rules.rotation.priced_by(tariff.price))
    if "false_win" in chosen:
        stake = float(chosen["false_win"])
        rules = replace(
            rules,
            penalise=lambda own, offence: to_each_opponent(offence, stake, own.seats) if stake else None,
        )
    return rules


def _doubles(given: Mapping[str, Any]) -> bool:
    rule = given.get("doubling", False)
    return isinstance(rule, Mapping) or flag("payments.doubling", rule)


def _scale(given: Mapping[str, Any]) -> Scale | None:
    if not _doubles(given):
        return steps(_steps(given["table"])) if "table" in given else None
    if "table" in given:
        raise refusal("payments", message("house_rules.one_key").format(keys="table, doubling"))
    rule = given["doubling"]
    start = entries("payments.doubling", rule, ("from", "pays")) if isinstance(rule, Mapping) else {}
    return doubling(
        whole("payments.doubling.from", start.get("from", 0), 0, MAX_VALUE),
        number("payments.doubling.pays", start.get("pays", 1), 0, MAX_STAKE),
    )


def _steps(table: object) -> dict[int, float]:
    """A list of sums for 0, 1, 2 and so on, or a table from totals to sums."""
    where = "payments.table"
    if not isinstance(table, Mapping | list | tuple) or not 0 < len(table) <= MAX_STEPS:
        raise expected(where, message("house_rules.steps").format(limit=MAX_STEPS), table)
    found: dict[int, float] = {}
    for key, amount in table.items() if isinstance(table, Mapping) else enumerate(table):
        if (total := whole(where, key, 0, MAX_VALUE)) in found:
            raise refusal(f"{where}.{total}", message("house_rules.twice"))
        found[total] = number(f"{where}.{total}", amount, 0, MAX_STAKE)
    return found


def _with_sticks(tariff: Tariff, usual: Pay) -> Pay:
    """The hand by the table's own tariff, and riichi's counters and sticks as usual."""

    def pay(rules: RuleSet, win: WinToPay) -> PaymentLines | None:
        hand, rest = tariff(rules, win), usual(rules, win._replace(total=_HAN_THAT_NEED_NO_FU))
        if hand is None or rest is None:
            return None
        return (*hand, *(each for each in rest if each.code in _BESIDE_THE_HAND))

    return pay


def _dealer_doubled(usual: Pay) -> Pay:
    def pay(rules: RuleSet, win: WinToPay) -> PaymentLines | None:
        lines = usual(rules, win)
        return lines and with_dealer_double(list(lines), win.seat)

    return pay
