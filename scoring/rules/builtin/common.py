"""Tiles and conditions that several mahjong rule sets share."""

from collections.abc import Callable

from tilesight.base.messages import message
from tilesight.scoring.hands.notation import parse_tiles
from tilesight.scoring.hands.tiles import BAMBOO, CHARACTERS, DOTS, FLOWERS, HONOURS, MAHJONG, PLANTS, SEASONS
from tilesight.scoring.payments import Offence, Penalty, line, tidy
from tilesight.scoring.rules.facts import (
    DRAGON_KINDS,
    OUTSIDE_KINDS,
    TERMINAL_KINDS,
    WIND_KINDS,
    HandSets,
    Win,
)
from tilesight.scoring.shapes.splits import KNITTED, SETS, Shapes, count

SUPPLY_144 = dict.fromkeys(MAHJONG, 4) | dict.fromkeys(FLOWERS, 1)


def sets_and_pair(sets: int) -> Shapes:
    return Shapes(sets, (CHARACTERS, DOTS, BAMBOO, HONOURS), frozenset(MAHJONG))


def only(tiles: str) -> Callable[[HandSets], bool]:
    allowed = frozenset(parse_tiles(tiles))
    return lambda t: t.kinds <= allowed


def full_flush(t: HandSets) -> bool:
    return t.suits == 1 and not t.has_honours


def half_flush(t: HandSets) -> bool:
    return t.suits == 1 and t.has_honours


def all_pungs(t: HandSets) -> bool:
    return t.form == SETS and not t.chows


def all_chows(t: HandSets) -> bool:
    return t.form == SETS and not t.pungs


def all_claimed(w: Win) -> bool:
    return w.claimed + 1 == len(w.tiles.groups)


def four_alike(t: HandSets) -> int:
    """Kinds held four times, not as a kong."""
    if all_pungs(t):
        return 0
    return count([tile for group in t.groups if group.kind != "kong" for tile in group.tiles]).count(4)


def all_honours(t: HandSets) -> bool:
    return not t.suits


def all_terminals(t: HandSets) -> bool:
    return t.kinds <= TERMINAL_KINDS


def terminals_and_honours(t: HandSets) -> bool:
    return t.kinds <= OUTSIDE_KINDS and t.has_honours and t.suits > 0


def big_three_dragons(t: HandSets) -> bool:
    return t.dragon_pungs >= 3 and DRAGON_KINDS.issubset(t.pungs)


def little_three_dragons(t: HandSets) -> bool:
    return t.dragon_pungs == 2 and t.pair in DRAGON_KINDS


def big_four_winds(t: HandSets) -> bool:
    return t.wind_pungs == 4 and WIND_KINDS.issubset(t.pungs)


def little_four_winds(t: HandSets) -> bool:
    return t.wind_pungs == 3 and t.pair in WIND_KINDS


def greater_knitted(t: HandSets) -> bool:
    return t.form == KNITTED and t.kinds.issuperset(HONOURS)


def seat_pungs(w: Win) -> int:
    return w.tiles.wind_pungs and w.tiles.pungs.count(w.seat)


def round_pungs(w: Win) -> int:
    return w.tiles.wind_pungs and w.tiles.pungs.count(w.round)


def flowers(w: Win) -> int:
    """Seasons and plants, without any animals that house rules add."""
    return sum([tile in FLOWERS for tile in w.bonus])


def own_flowers(w: Win) -> int:
    return (SEASONS[w.seat.rank - 1] in w.bonus) + (PLANTS[w.seat.rank - 1] in w.bonus)


def whole_series(w: Win) -> int:
    return len(w.bonus) >= 4 and sum(set(series).issubset(w.bonus) for series in (SEASONS, PLANTS))


def fine(offence: Offence, amount: float) -> Penalty:
    """A penalty that is paid to nobody."""
    seat = offence.seat
    lines = (line("false_win", message("payments.false_win"), amount, [seat], None),) if seat else None
    return Penalty(message("mcr.deducted").format(amount=tidy(amount)), lines)
