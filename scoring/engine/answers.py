"""Answers about the tiles themselves: what lies face down, what was claimed, and which tile won."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Annotated, Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import DocumentedAs, refusal
from tilesight.scoring.engine.arrangements import arrange
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.notation import parse_tile, parse_tiles
from tilesight.scoring.hands.tiles import BACK, Tile
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation

HIDDEN_KONG_FIELDS = ("hidden_kong", "second_hidden_kong")
HAND_FIELDS = (*HIDDEN_KONG_FIELDS, "face_down_tile", "claimed", "winning_tile")
"""In the order in which they are asked and applied."""

TileAnswer = Annotated[Any, DocumentedAs(str | None)]
"""One of those as a field of a request, which `hand_answers` checks."""


def hand_answers(given: Mapping[str, object]) -> dict[str, str]:
    """Those among a request's fields. A blank one is absent, and a list of sets or tiles is joined."""
    answers = {}
    for field in HAND_FIELDS:
        value = given.get(field)
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            value = " ".join(value) or ("none" if field == "claimed" else None)
        if not isinstance(value, str | None):
            raise refusal("bad_request", field, message("answer.tiles_as_text"), value)
        if value and value.strip():
            answers[field] = value
    return answers


def regrouped(hand: Hand, rules: RuleSet, situation: Situation, answers: Mapping[str, str]) -> Hand:
    """The hand as the answers describe it. A refusal names the answer that does not fit."""
    for field in filter(answers.__contains__, HAND_FIELDS):
        try:
            hand = _with_answer(hand, rules, situation, field, answers[field])
        except TilesightError as error:
            raise TilesightError(error.code, error.message, [field]) from None
    return hand


def with_kongs_laid(hand: Hand, rules: RuleSet, situation: Situation, *, short: int = 0) -> list[Hand]:
    """Each way to take four alike as concealed kongs that leaves the hand so many tiles `short` of a win's.

    If any way completes a hand of full size, only those that do are listed.
    """
    _, given, _ = arrange(hand, rules, situation)
    if (surplus := given.size - rules.hand_size + short) <= 0:
        return []
    fours = [Meld([tile] * 4, concealed=True) for tile, n in Counter(given.tiles).items() if n == 4]
    allowed = [kong for kong in fours if rules.allows(kong) and not kong.is_hidden]
    if len(allowed) > rules.shapes.sets + 1:
        return []
    ways = [_laying(hand, kongs) for kongs in combinations(allowed, surplus)]
    return [way for way in ways if _tiles_from_win(way, rules, situation) == 0] or ways


def ready_with_kongs_laid(hand: Hand, rules: RuleSet, situation: Situation) -> list[Hand]:
    """Each way to make a ready hand by taking four alike as kongs, if the tiles make no complete one.

    There is none if the hand says both what was claimed and which tile won, since it was then called.
    """
    if hand.claims_known and hand.winning_tile and hand.winning_tile_known:
        return []
    ways = with_kongs_laid(hand, rules, situation, short=1)
    whole = (with_kongs_laid(hand, rules, situation) or [hand]) if ways else []
    if any(_tiles_from_win(way, rules, situation) == 0 for way in whole):
        return []
    return [way for way in ways if _tiles_from_win(way, rules, situation) == 1]


def _tiles_from_win(hand: Hand, rules: RuleSet, situation: Situation) -> int | None:
    return rules.tiles_from_win(arrange(hand, rules, situation)[1].tiles, hand.melds, situation.wilds)


def _laying(hand: Hand, kongs: tuple[Meld, ...]) -> Hand:
    kinds = {kong.tiles[0] for kong in kongs}
    return replace(
        hand,
        concealed=tuple(tile for tile in hand.concealed if tile not in kinds),
        melds=(*hand.melds, *kongs),
        winning_tile=None if hand.winning_tile in kinds else hand.winning_tile,
    )


def _with_answer(hand: Hand, rules: RuleSet, situation: Situation, field: str, answer: str) -> Hand:
    if field == "claimed":
        hand = hand.corrected(claimed=answer)
        ways = ready_with_kongs_laid(hand, rules, situation) or with_kongs_laid(hand, rules, situation)
        return ways[0] if ways else hand
    if field == "winning_tile":
        return hand.corrected(winning_tile=answer)
    if field == "face_down_tile":
        return _with_faces(hand, parse_tiles(answer))
    return _with_kong_named(hand, parse_tile(answer))


def _with_faces(hand: Hand, faces: tuple[Tile, ...]) -> Hand:
    loose = [*hand.concealed, hand.winning_tile]
    if not 0 < len(faces) <= loose.count(BACK):
        raise _nothing_face_down()
    for face in faces:
        loose[loose.index(BACK)] = face
    return replace(hand, concealed=tuple(filter(None, loose[:-1])), winning_tile=loose[-1])


def _with_kong_named(hand: Hand, tile: Tile) -> Hand:
    melds = list(hand.melds)
    place = next((place for place, meld in enumerate(melds) if meld.is_hidden), None)
    if place is None:
        raise _nothing_face_down()
    melds[place] = Meld([tile] * 4, concealed=True)
    return replace(hand, melds=tuple(melds))


def _nothing_face_down() -> TilesightError:
    return TilesightError("tile_not_in_hand", message("answer.nothing_face_down"))
