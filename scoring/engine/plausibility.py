"""Whether a hand and its situation can have happened: what is refused, and what is only flagged."""

from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, schema, write
from tilesight.scoring.engine.arrangements import Arrangement, refusal_of
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.tiles import NORTH, Tile, names_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import FIELDS_BY_NAME, SEATS, Situation, impossible, seat_name


@schema()
class Doubt(NamedTuple):
    """A reason to look at the tiles again."""

    code: str
    message: Text
    faces: tuple[int, ...] = ()
    """Places in `faces`."""

    def to_json(self, language: str = "en") -> Json:
        data: Json = write(self, language)
        return data


def refuse_impossible(context: Context, hand: Hand, given: Arrangement, last: Tile | None) -> None:
    situation, rules = context.situation, context.rules
    if situation.replacement_tile:
        kongs = sum(len(meld.tiles) == 4 for meld in hand.melds)
        if situation.consecutive_kongs and kongs < 2:
            raise impossible(message("situation.one_kong"), "consecutive_kongs")
        if not (kongs or context.bonus or situation.norths):
            raise impossible(message("situation.nothing_to_replace"), "replacement_tile")
    if situation.norths and situation.norths + hand.tiles.count(NORTH) > rules.copies(NORTH):
        raise impossible(message("situation.too_many_norths"), "norths")
    if situation.eighth_flower_from and len(context.bonus) < 7:
        raise impossible(message("situation.few_flowers"), "eighth_flower_from")
    if situation.wilds:
        named = [tile for tile in situation.wilds if tile not in rules.always_wild]
        if len(named) > rules.most_wild_kinds or not all(map(rules.copies, named)):
            reason = message("situation.no_such_wilds").format(rules=rules.title, tiles=names_of(named))
            raise impossible(reason, "wilds")
    if rules.rotation.players < len(SEATS):
        _refuse_empty_seats(rules, situation)
    if hand.claims_known and (
        refusal := refusal_of(context, given, last if hand.winning_tile_known else None)
    ):
        raise refusal


def _refuse_empty_seats(rules: RuleSet, situation: Situation) -> None:
    players = len(rules.seats)
    for name, seat in [("seat_wind", situation.seat_wind), *situation.other_players()]:
        if seat and seat not in rules.seats:
            labels = {"field": FIELDS_BY_NAME[name].label, "seat": seat_name(seat)}
            raise impossible(message("situation.empty_seat").format(players=players, **labels), name)
    if len(situation.already_won) >= players - 1:
        raise impossible(message("situation.nobody_left"), "already_won")


def doubts_about(hand: Hand, rules: RuleSet, situation: Situation) -> tuple[Doubt, ...]:
    """What cannot be as it was given, but is more likely a slip than a different hand."""
    found = []
    for meld in hand.melds:
        # With two players, the one opponent is on every side.
        if meld.kind == "chow" and meld.source not in (None, "left") and rules.rotation.players > 2:
            found.append(
                Doubt("chow_source", message("faults.chow_source").format(tiles=names_of(meld.tiles)))
            )
    if (indicators := situation.indicators) and "dora_indicators" in rules.reads:
        seen = (*hand.tiles, *indicators)
        if over := sorted({tile for tile in indicators if seen.count(tile) > rules.copies(tile)}):
            found.append(
                Doubt("indicator_copies", message("faults.indicator_copies").format(tiles=names_of(over)))
            )
    return tuple(found)
