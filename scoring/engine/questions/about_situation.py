"""Which questions about the situation are worth asking for one hand."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.scoring.engine.arrangements import hidden_kong_choices, turned_up
from tilesight.scoring.engine.evaluate import arrange, judge
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.hands.tiles import MAHJONG
from tilesight.scoring.situation import FIELDS_BY_NAME, SITUATION_FIELDS, Situation, SituationField, supposing
from tilesight.scoring.situation.questions import (
    Choice,
    LabelledQuestion,
    as_text,
    flag_choices,
    tile_choices,
)

_TRIED: dict[str, tuple[object, ...]] = {"flag": (False, True), "number": (0, 9)}
# A wild hand may wait on every tile. The four winds and one other show which questions matter.
_WAITS_TRIED_BESIDE_WILDS = 5
_SAY_WHERE_FROM = {
    "self_drawn",
    *(field.name for field in SITUATION_FIELDS if {"self_drawn", "replacement_tile"} & field.implies.keys()),
}


def questions_about_situation(
    answered: AnsweredHand, *, kept: Collection[str] = (), skipped: Collection[str] = ()
) -> Iterator[LabelledQuestion]:
    """Those whose answers could change the verdict, total or payments, and any of the `kept` fields."""
    hand, rules, known = answered.hand, answered.rules, answered.situation
    if any(meld.is_hidden for meld in hand.melds):
        # A face-down kong raises the most questions if it is a wind, and one guess is much quicker than all.
        context, arrangement, _ = arrange(hand, rules, known)
        hand = replace(hand, melds=turned_up(hand.melds, hidden_kong_choices(context, arrangement)[0]))
    has_wilds = not rules.always_wild.union(known.wilds).isdisjoint(hand.tiles)
    most_waits = _WAITS_TRIED_BESIDE_WILDS if has_wilds else None

    def effect(tried: Situation) -> object:
        # Nobody pays for a short hand, so its waits need not be scored again for each discarder.
        return scored(supposing(tried, discarder=None) if answered.is_short and tried.seat_wind else tried)

    @cache
    def scored(tried: Situation) -> object:
        report = judge(hand, rules, tried, with_assumptions=False, most_waits=most_waits)
        penalties = tuple(str(problem.details.get("penalty")) for problem in report.problems)
        return report.wins, report.total, report.payments, report.waits, penalties

    def matters(field: SituationField) -> bool:
        if field.kind == "tiles":
            # Tiles that are assumed while unsaid are open when they matter. Wilds may always matter.
            return getattr(known, field.name) is not None
        for others in _contexts(known, field.name, rules.seats):
            effects = set()
            for answer in _TRIED.get(field.kind) or (None, *field.choices):
                with suppress(TilesightError):
                    effects.add(effect(Situation.from_json({**others, field.name: answer})))
                if len(effects) > 1:
                    return True
        return False

    for name in rules.fields:
        field = FIELDS_BY_NAME[name]
        if name not in skipped and (name in answered.open_fields or name in kept or matters(field)):
            yield _labelled(field, answered)


def _contexts(known: Situation, name: str, seats: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    """What else is known, with the seat and the payer filled in so that payments show."""
    unsaid = {"ready_declared", name} if name == "ready_when" else {name}
    unsaid |= {field.name for field in SITUATION_FIELDS if unsaid.intersection(field.needs)}
    if name == "self_drawn":
        unsaid |= _SAY_WHERE_FROM
    given = {field: value for field, value in known.to_json().items() if field not in unsaid}
    draws = (given["self_drawn"],) if "self_drawn" in given else (False, True)
    still_in = [seat for seat in seats if seat not in known.already_won]
    free = [seat for seat in still_in if seat != known.discarder]
    for seat in (known.seat_wind,) if known.seat_wind else free[:2]:
        for drawn in draws:
            context = {"seat_wind": seat, "self_drawn": drawn, **given}
            if not drawn and name not in ("self_drawn", "seat_wind"):
                context.setdefault("discarder", next(other for other in still_in if other != seat))
            yield context


def _labelled(field: SituationField, answered: AnsweredHand) -> LabelledQuestion:
    value = getattr(answered.situation, field.name)
    is_answered = value != field.default or answered.said.get(field.name) not in (None, "")
    question = LabelledQuestion(
        field.name,
        "seats" if field.many else field.kind,
        field.question,
        choices=field.choices,
        open=field.name in answered.open_fields,
        answer=as_text(value) if is_answered else None,
        repeats=field.repeats,
    )
    rules, allows = answered.rules, partial(answered.allows, field.name)
    if field.kind == "flag":
        return replace(question, options=flag_choices(allows))
    if field.kind == "number":
        return replace(question, lowest=0, highest=field.highest)
    if field.kind == "tiles":
        most = rules.most_wild_kinds if field.takes_joker else field.highest
        return replace(question, options=tile_choices(filter(rules.copies, MAHJONG)), lowest=0, highest=most)
    names_a_player = field.kind == "seat" and field.name != "round_wind"
    values = rules.seats if names_a_player else field.choices
    question = replace(question, options=tuple(Choice(v, field.choice_label(v), allows(v)) for v in values))
    return replace(question, lowest=0, highest=len(rules.seats) - 2) if field.many else question
