"""The questions about the tiles themselves, each with every answer that it can have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from tilesight.base.messages import COMMA, message
from tilesight.base.messages.text import Text
from tilesight.scoring.engine.answers import HAND_FIELDS, ready_with_kongs_laid, regrouped, with_kongs_laid
from tilesight.scoring.engine.arrangements import arrange
from tilesight.scoring.engine.hidden_kongs import hidden_kong_choices
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.trials import Trials
from tilesight.scoring.engine.waits import finished_hands
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.notation import parse_tile
from tilesight.scoring.hands.tiles import BACK
from tilesight.scoring.situation.questions import (
    NOTHING,
    Choice,
    LabelledQuestion,
    SetSwitch,
    tile_choices,
)

_Sets = tuple[Meld, ...]


def questions_about_tiles(answered: AnsweredHand) -> Iterator[LabelledQuestion]:
    """Those that are open, and those that have been answered."""
    for place, field in enumerate(HAND_FIELDS):
        if field not in answered.open_fields and field not in answered.about_tiles:
            continue
        earlier = {
            name: answer for name, answer in answered.about_tiles.items() if name in HAND_FIELDS[:place]
        }
        hand = regrouped(answered.given, answered.rules, answered.situation, earlier)
        unfilled = LabelledQuestion(
            field,
            "choice",
            message(f"questions.{field}"),
            open=field in answered.open_fields,
            answer=answered.about_tiles.get(field),
        )
        question = _FILLERS[field](unfilled, hand, answered)
        yield replace(question, choices=tuple(option.value for option in question.options if option.possible))


def _hidden_kong(question: LabelledQuestion, hand: Hand, answered: AnsweredHand) -> LabelledQuestion:
    context, given, _ = arrange(hand, answered.rules, answered.situation)
    # One kong is asked about at a time, so any other is set aside.
    others = [meld for meld in given.melds if not meld.is_hidden]
    alone = given._replace(melds=(*others, next(meld for meld in given.melds if meld.is_hidden)))
    tiles = sorted(tile for kongs in hidden_kong_choices(context, alone) for tile in kongs)
    return replace(question, options=tile_choices(tiles, partial(answered.allows, question.field)))


def _face_down_tile(question: LabelledQuestion, hand: Hand, answered: AnsweredHand) -> LabelledQuestion:
    rules, backs = answered.rules, (*hand.concealed, hand.winning_tile).count(BACK)
    tiles = [tile for tile in rules.kinds if hand.tiles.count(tile) < rules.copies(tile)]
    if backs == 1:
        return replace(question, options=tile_choices(tiles, partial(answered.allows, question.field)))
    return replace(
        question, kind="tiles", options=tile_choices(tiles), lowest=backs, highest=backs, repeats=True
    )


def _winning_tile(question: LabelledQuestion, hand: Hand, answered: AnsweredHand) -> LabelledQuestion:
    tiles = sorted(set(arrange(hand, answered.rules, answered.situation)[1].tiles))
    return replace(
        question,
        options=tile_choices(tiles, partial(answered.allows, question.field)),
        answer=question.answer and parse_tile(question.answer, hand.tiles).code,
    )


def _claimed(question: LabelledQuestion, hand: Hand, answered: AnsweredHand) -> LabelledQuestion:
    # A kong that lies among the loose tiles is named outright, so that the answer outlasts other edits.
    stated = partial(_stated, known=hand.melds)
    ways = [stated(melds) for way in _ways(hand, answered) for melds in _claims(hand, way, answered)]
    in_force = stated(answered.hand.melds)
    values = {sets: _value(sets) for sets in sorted([*ways, *[in_force] * bool(question.answer)], key=len)}
    options = tuple(
        Choice(value, _label(sets), answered.allows("claimed", value), tuple(meld.tiles for meld in sets))
        for sets, value in values.items()
    )
    return replace(
        question,
        options=options,
        answer=question.answer and values[in_force],
        sets=tuple(_switches(values, in_force)),
    )


def _ways(hand: Hand, answered: AnsweredHand) -> list[Hand]:
    """The hand with each choice of its four alike laid down as kongs, or as it is."""
    rules, situation = answered.rules, answered.situation
    told = replace(hand, claims_known=True)
    if ready := ready_with_kongs_laid(hand, rules, situation):
        return ready if ready_with_kongs_laid(told, rules, situation) else [*ready, hand]
    whole = with_kongs_laid(hand, rules, situation) or [hand]
    _, given, _ = arrange(whole[0], rules, situation)
    if hand.claims_known or rules.is_complete(given.tiles, len(given.melds), situation.wilds):
        return whole
    return [*whole, *with_kongs_laid(hand, rules, situation, short=1)]


def _claims(hand: Hand, way: Hand, answered: AnsweredHand) -> Iterable[Iterable[Meld]]:
    """The melds that there may have been. `way` is the hand with any loose kongs laid down."""
    kongs = way.melds[len(hand.melds) :]
    if kongs and hand.claims_known:
        return [(*hand.melds, *laid) for laid in product(*((kong, Meld(kong.tiles)) for kong in kongs))]
    face_up = replace(way, melds=(*hand.melds, *(Meld(kong.tiles) for kong in kongs)))
    context, given, last = arrange(face_up, answered.rules, answered.situation)
    trials = [Trials(context, given, last, claims_known=False, winning_tile_known=way.winning_tile_known)]
    if given.size < answered.rules.hand_size:
        trials += finished_hands(context, given, last, claims_known=False).values()
    return [*(held.melds for each in trials for held in each.arrangements), given.melds]


def _stated(melds: Iterable[Meld], known: _Sets) -> _Sets:
    """The sets as an answer names them: sorted, with no source, and without known concealed kongs."""
    laid = {meld.tiles for meld in known}
    named = [meld for meld in melds if not (meld.concealed and meld.tiles in laid)]
    return tuple(Meld(meld.tiles, concealed=meld.concealed) for meld in sorted(named, key=lambda m: m.tiles))


def _value(sets: _Sets) -> str:
    return " ".join(map(str, sets)) or NOTHING


def _label(sets: _Sets) -> Text:
    return COMMA.join(map(_set_label, sets)) if sets else message("answer.nothing_claimed")


def _set_label(meld: Meld) -> Text:
    names = message("answer.in_a_chow").join(tile.name for tile in dict.fromkeys(meld.tiles))
    return message(f"answer.set.{meld.kind}").format(tiles=names)


def _switches(values: dict[_Sets, str], in_force: _Sets) -> Iterator[SetSwitch]:
    """Flipping a switch gives the answer nearest to the present one, since some sets rule others out."""
    held, most = Counter(in_force), Counter[Meld]()
    for sets in values:
        most |= Counter(meld for meld in sets if not meld.concealed)

    def changes(sets: _Sets) -> int:
        return (Counter(sets) - held).total() + (held - Counter(sets)).total()

    for meld in sorted(most, key=lambda meld: meld.tiles):
        for copy in range(1, most[meld] + 1):
            chosen = held[meld] >= copy
            if flipped := [sets for sets in values if (sets.count(meld) >= copy) != chosen]:
                yield SetSwitch(meld.tiles, _set_label(meld), chosen, values[min(flipped, key=changes)])


_FILLERS = {
    "hidden_kong": _hidden_kong,
    "second_hidden_kong": _hidden_kong,
    "face_down_tile": _face_down_tile,
    "claimed": _claimed,
    "winning_tile": _winning_tile,
}
