"""Kongs that lie face down. Two of them can be hundreds of things, but most of those score alike."""

from collections.abc import Hashable
from itertools import combinations

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.arrangements import Arrangement, turned_up
from tilesight.scoring.engine.best_score import Context, Evaluator
from tilesight.scoring.hands.tiles import BACK, DRAGONS, TERMINALS, WINDS, Tile
from tilesight.scoring.rules.facts import Finish, HandSets, Win
from tilesight.scoring.shapes.splits import group_of

MAX_HIDDEN_KONGS = 2
MAX_HIDDEN_KONGS_BESIDE_WILDS = 1

Kongs = tuple[Tile, ...]

_SORTS = (
    {wind: wind.code for wind in WINDS}
    | dict.fromkeys(DRAGONS, "dragon")
    | dict.fromkeys(TERMINALS, "terminal")
)
"""All that a `play` condition can tell about a kong, unless it reads `ranks`."""
_TRIED_OUT = frozenset(("claims", "self_drawn", "winning_tile", "seat_wind", "round_wind", "dealer"))


def hidden_kong_choices(context: Context, arrangement: Arrangement) -> list[Kongs]:
    """What the kongs with no face showing may be, honours first."""
    rules, hidden = context.rules, sum(meld.is_hidden for meld in arrangement.melds)
    has_wilds = not context.wild_kinds.isdisjoint(arrangement.tiles)
    if hidden > (limit := MAX_HIDDEN_KONGS_BESIDE_WILDS if has_wilds else MAX_HIDDEN_KONGS):
        raise TilesightError("too_large", message("situation.too_many_hidden").format(limit=limit))
    held = set(arrangement.all_tiles) - {BACK}
    taken = held.union(context.wild_kinds, context.situation.indicators)
    free = [
        tile
        for suit in reversed(rules.shapes.suits)
        for tile in suit
        if tile not in taken and tile in rules.supply
    ]
    choices = list(combinations(free, hidden))
    fitting = [kongs for kongs in choices if not rules.has_too_many_suits((*held, *kongs))]
    return fitting or choices[:1] or [()]


def distinct_kongs(context: Context, arrangement: Arrangement) -> list[Kongs]:
    """One choice for the face-down kongs from each lot that no pattern can tell apart."""
    if not any(meld.is_hidden for meld in arrangement.melds):
        return [()]
    rules, choices = context.rules, hidden_kong_choices(context, arrangement)
    first = Evaluator(context, turned_up(arrangement.melds, choices[0]), arrangement.tiles)
    if not first.splits:
        return choices[:1]
    on_ranks = [p for p in rules.patterns if p.enabled and p.play and "ranks" in p.inputs]
    # One trial cannot show what such a condition would do in the others.
    if any(pattern.inputs & _TRIED_OUT for pattern in on_ranks) or (first.wilds and rules.reads_ranks):
        return choices
    shown = [group for group, meld in zip(first.laid, arrangement.melds, strict=True) if not meld.is_hidden]
    seen = arrangement.all_tiles

    def signs(choice: Kongs) -> Hashable:
        sorts = tuple(map(_SORTS.get, choice))
        if first.wilds:
            return sorts, choice[0].suit
        laid = (*shown, *[group_of("kong", tile) for tile in choice])
        readings = [HandSets(split.form, tuple(sorted(split.groups + laid))) for split in first.splits]
        met = [tuple(rules.scorecard.tile_hits(sets)) for sets in readings]
        for supposed in _at_extremes(context, (*seen, *choice * 4)) if on_ranks else ():
            rest = (supposed.situation, WINDS[0], WINDS[0], False, 0, 0, 0, context.bonus, first.melds)
            wins = [Win(sets, Finish(), *rest, context.red_fives) for sets in readings]
            met += [tuple(rules.scorecard.play_hits(win)) for win in wins]
        return sorts, *met

    lots: dict[Hashable, Kongs] = {}
    for choice in choices:
        lots.setdefault(signs(choice), choice)
    return list(lots.values())


def _at_extremes(context: Context, tiles: tuple[Tile, ...]) -> list[Context]:
    """The context as it is, and with the answers that add most to these tiles."""
    rules = context.rules
    extremes = rules.extremes(rules, context.situation, tiles) if rules.extremes else {}
    most = {name: value for answers in extremes.values() for said in answers for name, value in said.items()}
    return [context, context.supposing(**most)] if most else [context]
