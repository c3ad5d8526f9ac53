"""A win that the table has counted by itself: its questions, and the totals to offer."""

from dataclasses import replace
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.payments import PaymentLines, WinToPay, payments_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff
from tilesight.scoring.sheet.calls import Call
from tilesight.scoring.sheet.setting import SheetForm
from tilesight.scoring.situation import DEALER, FIELDS_BY_NAME, Situation, supposing

MAX_TOTAL = 1000
_MOST_USUAL_FU = 70


@schema()
class OfferedTotal(NamedTuple):
    answers: dict[str, str]
    """Put these among the entry's answers. A blank one takes an earlier answer back."""
    total: int
    fu: int | None
    label: Text
    amount: float | None
    """What the winner would collect, without counters and sticks. Null until the payer is known."""
    chosen: bool


def ask_total(call: Call, situation: Situation) -> tuple[int | None, PaymentLines | None]:
    """The total and what it is paid, as far as the answers tell."""
    form, rules, fu = call.form, call.form.rules, None
    total = form.whole("total", _question(rules, situation), rules.minimum, MAX_TOTAL)
    if total is not None:
        total, fu = rules.rotation.ask_worth(form, total, self_drawn=situation.self_drawn)
    _ask_payer(form, situation)
    # Only tiles can show a robbed flower. Who is liable is asked last, as the least usual.
    form.questions.pop("eighth_flower_from", None)
    for field in (*filter(FIELDS_BY_NAME.__contains__, rules.rotation.about_the_discard), "liable"):
        form.put_last(field)
    if total is None or "fu" in form.open_fields:
        return total, None
    return total, rules.price(situation, total, fu)


def offered_totals(call: Call) -> tuple[OfferedTotal, ...]:
    """One button's worth for each total that is possible here, lowest first. Rare fu come last."""
    rules, answers = call.form.rules, call.form.answers
    situation = supposing(Situation.from_json(call.situation(call.event)), honba=0, riichi_sticks=0)
    totals = rules.rotation.usual_totals(rules, self_drawn=situation.self_drawn)
    counts_fu, offered = any(each.fu for each in totals), []
    for total, fu, label in totals:
        picks = {"total": str(total)} | ({"fu": str(fu or "")} if counts_fu else {})
        lines = rules.price(situation, total, fu)
        amount = None if lines is None else max(payments_of(lines))
        chosen = all(answers.get(field) == value for field, value in picks.items() if value)
        offered.append(OfferedTotal(picks, total, fu, label, amount, chosen))
    return tuple(sorted(offered, key=lambda each: (each.fu or 0) > _MOST_USUAL_FU))


def _question(rules: RuleSet, situation: Situation) -> Text:
    """In a game that gives the dealer extra points, it says whether to count them in."""
    wording, seat = "questions.total", situation.seat_wind or DEALER
    if isinstance(rules.pay, Tariff) and rules.pay.dealer_points:
        if any(rules.pay.dealer_points(rules, WinToPay(seat, 0, frozenset(), situation)).values()):
            wording = "sheet.ask.total_without_dealer"
        elif rules.value_of("dealer"):
            wording = "sheet.ask.total_with_dealer"
    return message(wording).format(unit=rules.unit_name(2))


def _ask_payer(form: SheetForm, situation: Situation) -> None:
    """A table at which a discard cannot win offers none, unless it was robbed from a kong."""
    rules = form.rules
    if not form.lenient and (unmet := rules.unmet(situation)):
        raise form.refusal(unmet.message, "discarder", "self_drawn", "robbed_kong")
    form.flag("self_drawn", FIELDS_BY_NAME["self_drawn"].question, needed=situation.self_drawn is None)
    form.put_last("discarder")
    is_open = not situation.self_drawn and not situation.discarder
    form.questions["discarder"] = replace(form.questions["discarder"], open=is_open)
    needs_a_draw = rules.unmet(Situation(self_drawn=False))
    if needs_a_draw and not situation.robbed_kong:
        form.allow_only("self_drawn", "true")
        form.allow_only("discarder")
    robbing_pays_more = isinstance(rules.pay, Tariff) and rules.pay.robbed_kong_pays_all
    if (needs_a_draw or robbing_pays_more) and not rules.unmet(Situation(robbed_kong=True)):
        form.flag("robbed_kong", FIELDS_BY_NAME["robbed_kong"].question)
