"""Which questions about the situation are worth asking for one hand.

The open ones are those of its table. A rare event is offered too, if supposing it changes the outcome.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.arrangements import arrange, turned_up
from tilesight.scoring.engine.evaluate import check, judge
from tilesight.scoring.engine.faults import tile_faults
from tilesight.scoring.engine.hidden_kongs import hidden_kong_choices
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.trials import MAX_WORK, Trials
from tilesight.scoring.engine.waits import finished_hands
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.tiles import MAHJONG
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import FIELDS_BY_NAME, SITUATION_FIELDS, Situation, SituationField
from tilesight.scoring.situation.questions import (
    Choice,
    LabelledQuestion,
    as_text,
    flag_choices,
    tile_choices,
)

_TRIED: dict[str, tuple[object, ...]] = {"flag": (False, True), "number": (0, 9)}
_TRIES_TO_A_HAND = 30
"""About how often a hand is scored to choose its questions. One that is too costly for that gets them all."""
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
    is_costly = _work_of(hand, rules, known) * _TRIES_TO_A_HAND > MAX_WORK
    effect = cache(partial(_effect, hand, rules))

    def matters(field: SituationField) -> bool:
        if field.kind == "tiles":
            # Tiles that are assumed while unsaid are open when they matter. Wilds may always matter.
            return getattr(known, field.name) is not None
        if field.name == "ready_when" and _is_riichi(rules) and not known.ready_declared:
            return False
        if is_costly:
            return True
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


def _effect(hand: Hand, rules: RuleSet, situation: Situation) -> object:
    """The hand's outcome in this situation, with those of its waits."""
    context, given, last = arrange(hand, rules, situation)
    if given.size < rules.hand_size and not tile_faults(hand, rules, situation):
        check(hand, rules, situation)
        finished = finished_hands(context, given, last, claims_known=hand.claims_known)
        if scores := [each.assumed.scored.tally[:2] for each in finished.values() if each.assumed]:
            return tuple(scores)
    report = judge(hand, rules, situation)
    return report.outcome, tuple((wait.tile, wait.total, wait.wins) for wait in report.waits)


def _work_of(hand: Hand, rules: RuleSet, situation: Situation) -> int:
    """About what one call of `_effect` takes."""
    context, given, last = arrange(hand, rules, situation)
    if tile_faults(hand, rules, situation):
        return 0
    trials = Trials(context, given, last, winning_tile_known=hand.winning_tile_known)
    if trials.is_complete:
        return trials.least_work
    if not context.wild_kinds.isdisjoint(given.tiles):
        return MAX_WORK
    return sum(each.least_work for each in finished_hands(context, given, last, claims_known=True).values())


def _is_riichi(rules: RuleSet) -> bool:
    return rules.unit == "han"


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
    if _is_riichi(rules) and field.name in ("ready_declared", "ready_when"):
        question = replace(question, text=message(f"questions.{field.name}.riichi"))
    if _is_riichi(rules) and field.name == "ready_when":
        labels = {"first_turn": message("answer.yes"), "later": message("answer.no")}
        options = tuple(Choice(value, label, allows(value)) for value, label in labels.items())
        return replace(question, choices=tuple(labels), options=options)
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
