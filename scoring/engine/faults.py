"""Why a hand does not win."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.engine.arrangements import Arrangement
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.engine.report import Problem, Wait
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import BACK, Tile, names_of
from tilesight.scoring.rules.ruleset import UNITS, RuleSet
from tilesight.scoring.rules.scorecard import Tally
from tilesight.scoring.shapes.splits import count, kinds_in
from tilesight.scoring.situation import Situation


def _codes(tiles: tuple[Tile, ...] | list[Tile]) -> list[str]:
    return [tile.code for tile in tiles]


def tile_faults(hand: Hand, rules: RuleSet, situation: Situation) -> list[Problem]:
    """Tiles and melds that no winning hand can hold."""
    context = Context(rules, situation, (), ())
    found = []
    counts = count(hand.tiles)
    held = [tile for tile in kinds_in(counts) if tile is not BACK]
    for tile in held:
        if (copies := counts[tile.index]) > (limit := rules.supply.get(tile, copies)):
            text = message("faults.copies").format(held=copies, tile=tile.name, limit=limit)
            found.append(Problem("too_many_copies", text, {"tiles": [tile.code]}))
    if foreign := [tile for tile in held if tile not in rules.supply]:
        found.append(
            Problem(
                "foreign_tile",
                message("faults.foreign").format(tiles=names_of(foreign)),
                {"tiles": _codes(foreign)},
            )
        )
    if counts[BACK.index] and BACK in (*hand.concealed, hand.winning_tile):
        found.append(Problem("face_down_tile", message("faults.face_down"), {}))
    for place, meld in enumerate(hand.melds):
        if fault := _meld_fault(context, meld):
            text = fault[1].format(tiles=names_of(meld.tiles))
            found.append(Problem(fault[0], text, {"tiles": _codes(meld.tiles), "meld": place}))
    return found


def _meld_fault(context: Context, meld: Meld) -> tuple[str, Text] | None:
    if meld.kind != "concealed_kong" and not context.wild_kinds.isdisjoint(meld.tiles):
        return "misused_wild", message("faults.wild_in_meld")
    if not context.rules.allows(meld):
        return "wrong_meld", message("faults.wrong_kong") if meld.concealed else message("faults.wrong_meld")
    return None


def shape_faults(
    context: Context, given: Arrangement, winning_tile: Tile | None, waits: tuple[Wait, ...]
) -> Iterator[Problem]:
    """What is wrong with the number of tiles, or with how they fit together."""
    rules, wilds = context.rules, context.situation.wilds
    held, size = len(given.tiles) + 3 * len(given.melds), rules.hand_size
    if held == size - 1 and waits:
        yield Problem(
            "ready",
            message("faults.ready").format(tiles=names_of([wait.tile for wait in waits])),
            {"tiles_from_win": 1},
        )
    elif held != size:
        code, wording = ("long_hand", "faults.long") if held > size else ("short_hand", "faults.short")
        details: dict[str, Any] = {"count": held, "expected": size}
        if held == size - 1:
            details["tiles_from_win"] = rules.tiles_from_win(given.tiles, given.melds, wilds)
        yield Problem(code, message(wording).format(held=held, size=size), details)
    elif rules.has_too_many_suits(given.all_tiles):
        away = rules.tiles_from_win(given.tiles, given.melds, wilds)
        text = message("faults.too_many_suits").format(n=rules.most_suits)
        yield _penalised(context, Problem("false_win", text, {"tiles_from_win": away}), away and away - 1)
    elif BACK not in given.tiles and not rules.is_complete(given.tiles, len(given.melds), wilds):
        yield from _option_faults(context, given)
        if away := rules.tiles_from_win(given.tiles, given.melds, wilds):
            before = list(given.tiles)
            if winning_tile:
                before.remove(winning_tile)
            short_of_ready = (rules.tiles_from_win(before, given.melds, wilds) or away) - 1
            text = message("faults.false_win_by_one" if away == 1 else "faults.false_win").format(away=away)
            yield _penalised(context, Problem("false_win", text, {"tiles_from_win": away}), short_of_ready)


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
        text = message("faults.under").format(minimum=rules.minimum, counted=counted, unit=UNITS[rules.unit])
        details = {"minimum": rules.minimum, "counted": counted}
        found.append(Problem("under_minimum", text if counted else rules.minimum_note or text, details))
    return (_penalised(context, found[0], None), *found[1:])


def _penalised(context: Context, problem: Problem, short_of_ready: int | None) -> Problem:
    penalty = context.rules.penalty(context.situation, short_of_ready)
    if penalty is None:
        return problem._replace(details={**problem.details, "penalty": None})
    details = {**problem.details, "penalty": penalty.payments and list(penalty.payments)}
    if penalty.disqualified:
        details["disqualified"] = True
    text = message("faults.space").join((problem.message, penalty.description))
    return Problem(problem.code, text, details, penalty)
