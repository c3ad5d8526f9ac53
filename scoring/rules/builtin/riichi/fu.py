"""Fu, the small points that a hand earns by its sets, its wait and how it was won."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter

from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.facts import DRAGON_KINDS, OUTSIDE_KINDS, Win
from tilesight.scoring.rules.scorecard import FuLine
from tilesight.scoring.shapes.splits import PAIRS, SETS

_LEAST_WHEN_OPEN = 30
_NARROW_WAITS = ("closed", "edge", "pair")

_FU = attrgetter("fu")
_line = cache(FuLine)


def fu_lines(win: Win, *, is_pinfu: bool, double_wind_fu: int) -> tuple[FuLine, ...]:
    """Lines that add up to the hand's fu, the rounding included. Thirteen orphans has none."""
    tiles = win.tiles
    if tiles.form != SETS:
        return (_line("seven_pairs", 25),) if tiles.form == PAIRS else ()
    lines = [_line("win", 20)]
    if not (win.self_drawn or win.claimed):
        lines.append(_line("closed_discard", 10))
    if is_pinfu:
        return tuple(lines)
    if win.self_drawn:
        lines.append(_line("self_draw", 2))
    # Without pinfu, the best way to read the winning tile is a narrow wait, where there is one.
    if wait := narrow_wait(win):
        lines.append(_line(f"{wait}_wait", 2))
    pair = tiles.pair
    if pair is win.seat is win.round:
        lines.append(_line("double_wind_pair", double_wind_fu, pair))
    elif pair in DRAGON_KINDS or pair is win.seat or pair is win.round:
        lines.append(_line("value_pair", 2, pair))
    for tile in tiles.pungs:
        lines.append(_pung_line(tile, _is_open(win, tile), tile in tiles.kongs))
    total = fu_of(lines)
    if win.claimed and total == lines[0].fu:
        lines.append(_line("open_minimum", _LEAST_WHEN_OPEN - total))
    elif short := -total % 10:
        lines.append(_line("rounding", short))
    return tuple(lines)


def fu_of(lines: Iterable[FuLine]) -> int:
    return sum(map(_FU, lines))


def narrow_wait(win: Win) -> str | None:
    return next(filter(win.finish.roles.__contains__, _NARROW_WAITS), None)


def _is_open(win: Win, pung: Tile) -> bool:
    """Whether it was claimed, or finished by a discard."""
    for meld in win.melds:
        if meld.tiles[0] is meld.tiles[1] is pung:
            return not meld.concealed
    return pung is win.finish.pung and not win.self_drawn


@cache
def _pung_line(tile: Tile, is_open: bool, is_kong: bool) -> FuLine:
    fu = 2 * (1 if is_open else 2) * (2 if tile in OUTSIDE_KINDS else 1) * (4 if is_kong else 1)
    return FuLine(f"{'open' if is_open else 'concealed'}_{'kong' if is_kong else 'pung'}", fu, tile)
