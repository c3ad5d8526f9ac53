"""Why a hand does not win."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.engine.answers import with_kongs_laid
from tilesight.scoring.engine.arrangements import Arrangement, without_guesses
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.engine.report import Problem
from tilesight.scoring.engine.table import Outcome, Row, Table
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import BACK, Tile, names_of
from tilesight.scoring.rules.loading import default_rules
from tilesight.scoring.rules.registry import RULE_NAMES, built_in
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Tally
from tilesight.scoring.shapes.splits import count, kinds_in
from tilesight.scoring.situation import Situation


def _codes(tiles: tuple[Tile, ...] | list[Tile]) -> list[str]:
    return [tile.code for tile in tiles]


def tile_faults(hand: Hand, rules: RuleSet, situation: Situation) -> list[Problem]:
    """Tiles and melds that no winning hand can hold."""
    found = [] if rules.has_enough(hand.tiles) else list(_supply_faults(hand, rules))
    for place, meld in enumerate(hand.melds):
        if fault := _meld_fault(meld, rules, situation):
            text = fault[1].format(tiles=names_of(meld.tiles))
            found.append(Problem(fault[0], text, {"tiles": _codes(meld.tiles), "meld": place}))
    return found


def _supply_faults(hand: Hand, rules: RuleSet) -> Iterator[Problem]:
    counts = count(hand.tiles)
    held = [tile for tile in kinds_in(counts) if tile is not BACK]
    for tile in held:
        if (copies := counts[tile.index]) > (limit := rules.supply.get(tile, copies)):
            text = message("faults.copies").format(held=copies, tile=tile.name, limit=limit)
            yield Problem("too_many_copies", text, {"tiles": [tile.code]})
    if foreign := [tile for tile in held if tile not in rules.supply]:
        yield _foreign(hand, rules, foreign)
    if BACK in (*hand.concealed, hand.winning_tile):
        yield Problem("face_down_tile", message("faults.face_down"), {})


def _foreign(hand: Hand, rules: RuleSet, tiles: list[Tile]) -> Problem:
    """It names a rule set that has all the hand's tiles, if there is one."""
    reason = message("faults.foreign").format(rules=rules.title, tiles=names_of(tiles))
    others = chain([default_rules(hand.tiles)], map(built_in, RULE_NAMES))
    details: dict[str, Any] = {"tiles": _codes(tiles)}
    way_on = message("faults.check_tiles")
    if other := next((each for each in others if set(hand.tiles) <= {BACK, *each.supply}), None):
        details["rules"], way_on = other.name, message("faults.other_rules").format(rules=other.title)
    return Problem("foreign_tile", message("faults.space").join((reason, way_on)), details, reason=reason)


def _meld_fault(meld: Meld, rules: RuleSet, situation: Situation) -> tuple[str, Text] | None:
    wilds = rules.always_wild.union(situation.wilds)
    if wilds and meld.kind != "concealed_kong" and not wilds.isdisjoint(meld.tiles):
        return "misused_wild", message("faults.wild_in_meld")
    if not rules.allows(meld):
        return "wrong_meld", message("faults.wrong_kong") if meld.concealed else message("faults.wrong_meld")
    return None


def shape_faults(
    context: Context, given: Arrangement, last: Tile | None, waits: list[Tile], found: Sequence[Problem]
) -> Iterator[Problem]:
    """What is wrong with the number of tiles, or with how they fit together. `found` are the tile faults."""
    rules, wilds = context.rules, context.situation.wilds
    held, size = given.size, rules.hand_size
    if held == size - 1 and waits:
        yield Problem("ready", message("faults.ready").format(tiles=names_of(waits)), {"tiles_from_win": 1})
    elif held != size:
        details: dict[str, Any] = {"count": held, "expected": size}
        if held == size - 1:
            details["tiles_from_win"] = rules.tiles_from_win(given.tiles, given.melds, wilds)
        yield _worded("long_hand" if held > size else "short_hand", "", details, held=held, size=size)
    elif any(problem.code == "foreign_tile" for problem in found):
        # Such a tile is a slip or the wrong rules, and no offence.
        return
    elif rules.has_too_many_suits(given.all_tiles):
        away = rules.tiles_from_win(given.tiles, given.melds, wilds)
        problem = _worded("false_win", "too_many_suits", {"tiles_from_win": away}, n=rules.most_suits)
        yield _penalised(context, problem, away and away - 1)
    elif BACK not in given.tiles and not rules.is_complete(given.tiles, len(given.melds), wilds):
        yield from _option_faults(context, given)
        if away := rules.tiles_from_win(given.tiles, given.melds, wilds):
            wording = "false_win_by_one" if away == 1 else ""
            problem = _worded("false_win", wording, {"tiles_from_win": away}, away=away)
            yield _penalised(context, problem, _short_of_ready(context, given, last))


def table_of_faults(context: Context, hand: Hand, given: Arrangement, problems: Sequence[Problem]) -> Table:
    """The table of a hand with no total, in which a penalty, a face-down tile or a kong can be open."""
    rules, situation, codes = context.rules, context.situation, {problem.code for problem in problems}
    is_fined = any(problem.penalty for problem in problems)
    needed = codes & {"face_down_tile"}
    is_long = "long_hand" in codes and with_kongs_laid(hand, rules, situation)
    if is_long or (is_fined and not hand.claims_known and with_kongs_laid(hand, rules, situation, short=1)):
        needed.add("claims")
    if is_fined and not situation.seat_wind:
        needed.add("seat_wind")
    if not is_fined or rules.penalty(situation, 0) == rules.penalty(situation, rules.hand_size):
        return Table(needed=frozenset(needed))
    # The penalty depends on how near to ready the hand was.
    arrangements = dict.fromkeys([given] if hand.claims_known else [given, without_guesses(given)])
    known = [hand.winning_tile] if hand.winning_tile in given.tiles and hand.winning_tile_known else []
    rows = [
        Row(
            (held, tile), Outcome(False, None, rules.penalty(situation, _short_of_ready(context, held, tile)))
        )
        for held in arrangements
        for tile in known or dict.fromkeys(held.tiles)
    ]
    return Table(("claims", "winning_tile"), tuple(rows), frozenset(needed))


def _short_of_ready(context: Context, given: Arrangement, last: Tile | None) -> int:
    """How far from ready the hand was before its last tile. If that is not known, as near as it can be."""
    tiles = list(given.tiles)
    if last:
        tiles.remove(last)
    return (context.rules.tiles_from_win(tiles, given.melds, context.situation.wilds) or 1) - 1


def _worded(code: str, wording: str, details: dict[str, Any], **values: object) -> Problem:
    """A problem whose message and reason are the catalogue's for its code, or for this `wording` of it."""
    text, reason = (message(f"{topic}.{wording or code}").format(**values) for topic in ("faults", "reasons"))
    return Problem(code, text, details, reason=reason)


def _option_faults(context: Context, given: Arrangement) -> Iterator[Problem]:
    """Which of the table's options stand between these tiles and a win."""
    shapes = context.rules.plain_shapes

    def completes(**lifted: Any) -> bool:
        rules = replace(context.rules, plain_shapes=replace(shapes, **lifted))
        return rules.is_complete(given.tiles, len(given.melds), context.situation.wilds)

    any_pair = frozenset(tile for suit in shapes.suits for tile in suit)
    if not completes(pair_kinds=any_pair, four_alike_as_pairs=True, wilds_alone=True):
        return
    pair_is_enough = completes(pair_kinds=any_pair, four_alike_as_pairs=True)
    if pair_is_enough or not completes(wilds_alone=True):
        yield Problem("wrong_pair", message("faults.wrong_pair"), {})
    if not pair_is_enough:
        yield Problem("misused_wild", message("faults.wilds_alone"), {})


def tally_faults(context: Context, tally: Tally) -> tuple[Problem, ...]:
    """Why a complete hand does not win. The first reason carries the penalty."""
    rules, counted = context.rules, tally.towards_minimum
    found = [Problem(unmet.code, unmet.message, {}) for unmet in tally.unmet]
    if counted < rules.minimum:
        details = {"minimum": rules.minimum, "counted": counted}
        under = _worded("under_minimum", "", details, unit=rules.unit_name(rules.minimum), **details)
        note = None if counted else rules.minimum_note
        found.append(under._replace(message=note, reason=None) if note else under)
    return (_penalised(context, found[0], None), *found[1:])


def _penalised(context: Context, problem: Problem, short_of_ready: int | None) -> Problem:
    penalty = context.rules.penalty(context.situation, short_of_ready)
    if penalty is None:
        return problem._replace(details={**problem.details, "penalty": None})
    details = {**problem.details, "penalty": penalty.payments and list(penalty.payments)}
    if penalty.disqualified:
        details["disqualified"] = True
    text = message("faults.space").join((problem.message, penalty.description))
    return Problem(problem.code, text, details, penalty, problem.reason or problem.message)
