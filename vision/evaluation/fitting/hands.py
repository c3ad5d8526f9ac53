"""Simulated hands, finished or not, in the ways that players lay them out."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass

from tilesight.datasets.scenes.deals import deal
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, HONOURS
from tilesight.scoring import Tile
from tilesight.vision.evaluation.fitting.things import QUARTER, Row, Style, Thing, add_meld, row_of

_ORPHANS = ("1m", "9m", "1p", "9p", "1s", "9s", *HONOURS)
_WITH_BLANKS = 0.25  # a share of hands
_ANIMALS = ("1a", "2a", "5a", "6a", "3a", "4a", "1j")


@dataclass
class Holding:
    melds: list[list[str]]  # kongs, and the sets that were claimed
    kept: list[list[str]]  # the other groups, perhaps spoilt
    winning: str | None  # a tile that lies apart from those
    aside: list[str]  # flowers, or the Norths of three-player riichi
    rest: list[str]  # the tiles that are not the winner's; any that would mend the hand come first


def random_holding(rules: str, style: Style, claims: float) -> Holding:
    """`claims` is the chance that a set was claimed."""
    rng, is_riichi = style.rng, rules.startswith("riichi")
    dealt = deal("mcr" if is_riichi else rules, rng)
    groups, rest = [*dealt.sets, dealt.pair], dealt.rest
    if len(groups) == 5 and style.chance(0.07):
        kinds = rng.sample(sorted(set(rest)), 7)
        groups = [[kind] * 2 for kind in kinds] if style.chance(0.7) else [[*_ORPHANS, rng.choice(_ORPHANS)]]
    if rules[0] != "x" and style.chance(_WITH_BLANKS):
        groups, rest = _with_blanks(groups, rest, style)
    for group in groups if style.is_awkward and rules[0] != "x" else ():
        if group == [group[0]] * 3 and group[0] in rest and style.chance(0.3):
            group.append(rest.pop(rest.index(group[0])))
    melds = [
        g for g in groups if (len(g) == 4 and style.chance(0.7)) or (len(g) == 3 and style.chance(claims))
    ]
    kept = [group[:3] if len(group) == 4 else group for group in groups if all(group is not m for m in melds)]
    spoilt = rng.choices((0, 1, 2, 5, 12), (70, 7, 5, 10, 8))[0]
    for group in rng.choices(kept, k=spoilt):
        place = rng.randrange(len(group))
        rest.insert(0, group[place])
        group[place] = rest.pop()
    winning = None
    is_short = style.chance(0.5 if spoilt > 1 else 0.13)
    if is_short or style.chance(0.42):
        group = rng.choice(kept)
        winning = group.pop(rng.randrange(len(group)))
    if is_short and winning:
        rest.insert(0, winning)
        winning = None
    elif style.chance(0.015):
        kept.append([rest.pop()])
    aside = [] if style.chance(0.97 if is_riichi else 0.25) else dealt.bonus
    if aside and style.chance(0.03):
        aside[0] = rng.choice(_ANIMALS)
    if rules == "riichi-3":
        aside = ["4z"] * rng.randint(0, max(0, min(3, 4 - sum(g.count("4z") for g in groups))))
    return Holding(melds, kept, winning, aside, rest)


def _with_blanks(groups: list[list[str]], rest: list[str], style: Style) -> tuple[list[list[str]], list[str]]:
    """White dragons in place of another honour, and as the next tile to be drawn. They are the hardest."""
    other = style.rng.choice([group[0] for group in groups if group[0] in HONOURS] or [BLANK])
    swap = {other: BLANK, BLANK: other}
    *groups, rest = ([swap.get(kind, kind) for kind in each] for each in (*groups, rest))
    if BLANK in rest:
        rest.append(rest.pop(rest.index(BLANK)))
    return groups, rest


def _in_order(holding: Holding, style: Style) -> list[str]:
    kinds = [kind for group in style.rng.sample(holding.kept, len(holding.kept)) for kind in group]
    if style.chance(0.08):
        return style.rng.sample(kinds, len(kinds))
    if style.chance(0.1):
        return sorted(kinds, key=lambda kind: (kind == BLANK, Tile(kind)))
    return sorted(kinds, key=Tile) if style.chance(0.5) else kinds


def _melds_in_a_row(holding: Holding, style: Style, *, is_marked: bool) -> Row:
    row, gap = Row(style), style.rng.choice((0, 0, style.rng.uniform(0.1, 0.75)))
    aside, is_first = (holding.aside if style.chance(0.7) else []), style.chance(0.5)
    holding.aside = [] if aside else holding.aside
    row.add(aside if is_first else [], "aside")
    for meld in holding.melds:
        add_meld(row, meld, gap, "meld", is_marked=is_marked)
    row.add([] if is_first else aside, "aside", gap)
    return row


def _concealed_row(holding: Holding, style: Style) -> Row:
    row, rng = Row(style), style.rng
    if style.chance(0.12):
        gap = rng.uniform(0.15, 0.7)
        for group in holding.kept:
            row.add(group, "concealed", gap)
    else:
        row.add(_in_order(holding, style), "concealed")
    _end_with_winning_tile(row, holding)
    return row


def _end_with_winning_tile(row: Row, holding: Holding) -> None:
    """Most winning tiles that lie apart are in line with their row. The others are put down later."""
    style, rng = row.style, row.style.rng
    if not holding.winning or style.chance(0.3):
        return
    is_turned = style.form == "tile" and style.chance(0.4)
    gap = rng.uniform(0.02 if is_turned else 0.4 + style.spacing, 1.2)
    gap = rng.uniform(1.2, 6) if style.chance(0.16) else gap
    (tile,) = row.add([holding.winning], "winning_marked" if is_turned else "winning", gap + 0.2 * is_turned)
    tile.turn += is_turned * style.sign() * rng.choice((QUARTER, rng.uniform(0.35, 1.25)))
    tile.at += 1j * rng.gauss(0, 0.25 * is_turned + 0.12 * gap * style.chance(0.5))
    row.end, holding.winning = row.end + 0.2 * is_turned, None
    if style.chance(0.3):
        for thing in row.things:
            thing.at = complex(row.end - thing.at.real, thing.at.imag)


def one_row(holding: Holding, style: Style) -> list[Thing]:
    """Pushed together, or spaced into its sets for show."""
    row, rng = Row(style), style.rng
    gap = rng.choices((0, rng.uniform(0.15, 0.8), rng.uniform(1, 2.2)), (80, 16, 4))[0]
    is_marked, aside = style.chance(0.25), holding.aside if style.chance(0.65) else []
    kept = [_in_order(holding, style)] if not gap and style.chance(0.5) else holding.kept
    groups = rng.sample([*kept, *holding.melds], len(kept) + len(holding.melds))
    groups.insert(rng.choice((0, len(groups), rng.randrange(len(groups)))), aside)
    for group in groups:
        if any(group is meld for meld in holding.melds):
            add_meld(row, group, gap, "concealed", is_marked=is_marked)
        else:
            row.add(group, "aside" if group is aside else "concealed", gap)
    holding.aside = [] if aside else holding.aside
    _end_with_winning_tile(row, holding)
    return row.put(0)


def melds_in_line(holding: Holding, style: Style) -> list[Thing]:
    rng, is_marked = style.rng, style.chance(0.45)
    held, melds = _concealed_row(holding, style), _melds_in_a_row(holding, style, is_marked=is_marked)
    gap = rng.uniform(2.5, 8) if style.chance(0.15) else rng.uniform(0.3 if is_marked else 1, 2.6)
    middle = complex(style.sign() * ((held.end + melds.end) / 2 + gap), rng.gauss(0, rng.choice((0.15, 0.7))))
    return [*held.put(0), *melds.put(middle, rng.gauss(0, 0.03))]


def melds_in_their_own_row(holding: Holding, style: Style) -> list[Thing]:
    rng = style.rng
    held, melds = (
        _concealed_row(holding, style),
        _melds_in_a_row(holding, style, is_marked=style.chance(0.35)),
    )
    gap = rng.choices((rng.uniform(0.1, 0.9), rng.uniform(0.9, 2), rng.uniform(2, 4.5)), (3, 6, 1.5))[0]
    middle = complex(rng.gauss(0, rng.choice((1.5, 4))), rng.choice((-1, -1, -1, 1)) * (style.length + gap))
    return [*held.put(0), *melds.put(middle, rng.gauss(0, rng.choice((0.025, 0.1))) * min(1, gap))]


def melds_in_corner(holding: Holding, style: Style) -> list[Thing]:
    """As at a riichi table: far to the right, one above another."""
    rng, held, is_marked = style.rng, _concealed_row(holding, style), style.chance(0.88)
    side = -1 if style.chance(0.1) else 1
    things, edge, y = held.put(0), held.end / 2 + rng.uniform(5, 14 - held.end / 2), rng.uniform(-0.5, 2)
    for meld in holding.melds:
        row = Row(style)
        add_meld(row, meld, 0, "meld", is_marked=is_marked)
        things = [*things, *row.put(complex(side * (edge - row.end / 2), y))]
        y = min(thing.at.imag for thing in row.things) - style.length - rng.uniform(0.02, 0.3)
    return things


def loose_groups(holding: Holding, style: Style) -> list[Thing]:
    """Each set by itself, in a grid or anywhere."""
    rng, things, is_marked = style.rng, list[Thing](), style.chance(0.15)
    if holding.winning and style.chance(0.9):
        min(holding.kept, key=len).append(holding.winning)
        holding.winning = None
    groups = [*holding.kept, *holding.melds, *[holding.aside] * bool(holding.aside)]
    rng.shuffle(groups)
    columns, jitter, askew = rng.choice((2, 2, 3)), rng.choice((0, 0.4, 0.9)), rng.choice((0.05, 0.1, 0.25))
    across, down = rng.uniform(4.6, 7.5), style.length + rng.uniform(0.8, 2.6)
    cells = sorted(rng.sample(range(len(groups) + rng.choice((0, 0, 1, 2))), len(groups)))
    for cell, group in zip(cells, groups, strict=True):
        row = Row(style)
        if any(group is meld for meld in holding.melds):
            add_meld(row, group, 0, "concealed", is_marked=is_marked)
        else:
            row.add(group, "aside" if group is holding.aside else "concealed")
        middle = complex(cell % columns * across + rng.gauss(0, jitter), cell // columns * down)
        things += row.put(middle + 1j * rng.uniform(-1, 1) * jitter * (down - 1.8) / 2, rng.gauss(0, askew))
    holding.aside = []
    return things


def two_rows(holding: Holding, style: Style) -> list[Thing]:
    """One above the other, often touching, and broken anywhere but between sets."""
    rng, kinds = style.rng, _in_order(holding, style) + [kind for meld in holding.melds for kind in meld]
    cut = len(kinds) // 2 + rng.choice((0, 0, 1, -1, 2))
    cut += cut % 3 == 0 or (len(kinds) - cut) % 3 == 0
    above = complex(rng.gauss(0, 1.2), -style.length - rng.choice((0.08, rng.uniform(0.1, 1.8))))
    return [
        *row_of(kinds[:cut], style, "concealed").put(above),
        *row_of(kinds[cut:], style, "concealed").put(0),
    ]


def standing(holding: Holding, style: Style) -> list[Thing]:
    rng, held = style.rng, row_of(_in_order(holding, style), style, "concealed")
    if holding.aside and style.chance(0.2):
        held.add(holding.aside, "aside")
        holding.aside = []
    if holding.winning and style.chance(0.4):
        held.add([holding.winning], "winning", rng.uniform(0.4, 1.5))
        holding.winning = None
    things = held.put(0)
    for thing in things:
        thing.standing = True
    if holding.winning and style.chance(0.7):
        stands = style.chance(0.4)
        top = Thing(holding.winning, rng.choice(things).at + rng.uniform(-0.5, 0.5), 0 if stands else QUARTER)
        top.role, top.lift, top.standing, holding.winning = "winning_marked", style.length, stands, None
        things = [*things, top]
    melds = _melds_in_a_row(holding, style, is_marked=style.chance(0.4))
    beside = style.sign() * ((held.end + melds.end) / 2 + rng.uniform(0.3, 3))
    return [*things, *melds.put(rng.choice((beside, complex(rng.gauss(0, 3), -rng.uniform(2.8, 5.5)))))]


def fanned(holding: Holding, style: Style) -> list[Thing]:
    kinds = _in_order(holding, style) + [kind for meld in holding.melds for kind in meld]
    kinds, holding.winning = kinds + [holding.winning] * bool(holding.winning), None  # type: ignore[list-item]
    reach = style.length * style.rng.uniform(0.1, 0.9)
    step = style.rng.uniform(0.85, 1.1) / (reach + style.length / 2 - 0.9)
    turns = [(place - (len(kinds) - 1) / 2) * step for place in range(len(kinds))]
    return [
        Thing(kind, cmath.rect(reach, turn - QUARTER), turn, "concealed")
        for kind, turn in zip(kinds, turns, strict=True)
    ]


_Way = Callable[[Holding, Style], list[Thing]]
# How common each way is, and the chance that a set was claimed.
_ANY_FORM: dict[_Way, tuple[float, float]] = {
    one_row: (30, 0.15),
    melds_in_line: (11, 0.45),
    melds_in_their_own_row: (18, 0.45),
    loose_groups: (11, 0.3),
    two_rows: (3, 0),
}
_WAYS = {
    "tile": _ANY_FORM | {melds_in_corner: (8, 0.55), standing: (15, 0.1)},
    "piece": _ANY_FORM,
    "card": _ANY_FORM | {fanned: (40, 0)},
}


def random_hand(rules: str, style: Style) -> tuple[list[Thing], list[str]]:
    """The winner's tiles as they lie, and the kinds that are left for the rest of the table."""
    rng, ways = style.rng, _WAYS[style.form]
    way = rng.choices(list(ways), [share for share, _ in ways.values()])[0]
    holding = random_holding(rules, style, ways[way][1])
    things = way(holding, style)
    if holding.winning:
        things += _put_near(row_of([holding.winning], style, "winning"), things, style, turns=0.7)
    while holding.aside:
        count = len(holding.aside) if style.chance(0.9) else 1
        things += _put_near(row_of(holding.aside[:count], style, "aside"), things, style, turns=0.06)
        del holding.aside[:count]
    fronts = [thing for thing in things if thing.kind not in (BACK, *FLOWERS)]
    if style.chance(0.015):  # a few tiles, photographed to try the reader out
        things = fronts[: rng.randint(2, 9)]
    return things, holding.rest


def _put_near(row: Row, hand: list[Thing], style: Style, turns: float) -> list[Thing]:
    """Mostly beyond the hand, and sometimes against it or behind it."""
    rng, anchor = style.rng, style.rng.choice(hand)
    way = 1j if style.chance(0.12) else -1j
    middle = anchor.at + rng.gauss(0, 0.8)
    while any(
        abs((t.at - middle).real) < row.end / 2 + 0.5 and abs((t.at - middle).imag) < style.length
        for t in hand
    ):
        middle += 0.15 * way
    gaps = (rng.uniform(0, 0.5), rng.uniform(0.3, 2), rng.triangular(0.3, 5, 1.2), rng.uniform(3, 7))
    gap = rng.choices(gaps, (3, 3, 3, row.things[0].role == "winning"))[0] + anchor.standing
    turn = (
        rng.choice((rng.gauss(0, 0.5), rng.uniform(0, math.pi)))
        if style.chance(turns)
        else rng.gauss(0, 0.05)
    )
    if len(row.things) == 1 and row.things[0].role == "winning" and gap < 0.6 and style.form == "tile":
        row.things[0].role = "winning_marked"
    return row.put(middle + way * (gap + abs(math.sin(turn)) * (row.end - 1) / 2), turn)
