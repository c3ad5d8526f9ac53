"""The ways in which a hand may have been held: what was claimed, and what lies face down."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import BACK, Tile
from tilesight.scoring.shapes.splits import Split
from tilesight.scoring.situation import impossible

MAX_HIDDEN_KONGS = 2
MAX_HIDDEN_KONGS_BESIDE_WILDS = 1


class Arrangement(NamedTuple):
    """Melds, and the other tiles with the winning one among them."""

    melds: tuple[Meld, ...]
    tiles: tuple[Tile, ...]

    @property
    def all_tiles(self) -> tuple[Tile, ...]:
        return (*(tile for meld in self.melds for tile in meld.tiles), *self.tiles)


def refusal_of(context: Context, arrangement: Arrangement, last: Tile | None) -> TilesightError | None:
    """Why the situation rules out these melds or this winning tile, if it does."""
    situation, refuse = context.situation, context.rules.refuse
    if last and situation.robbed_kong and arrangement.all_tiles.count(last) > 1:
        return impossible(message("situation.robbed_held"), "robbed_kong")
    if last and situation.last_of_kind and arrangement.tiles.count(last) > 1:
        return impossible(message("situation.last_held"), "last_of_kind")
    return refuse(situation, arrangement.melds) if refuse else None


def without_guesses(given: Arrangement) -> Arrangement:
    """While the claims are not known, a chow or pung with no source may have been concealed."""
    guesses = [meld for meld in given.melds if meld.kind in ("chow", "pung") and not meld.source]
    if not guesses:
        return given
    loose = [tile for meld in guesses for tile in meld.tiles]
    return Arrangement(tuple(meld for meld in given.melds if meld not in guesses), (*given.tiles, *loose))


def possible_claims(
    context: Context, loosest: Arrangement, splits: list[Split], winning_tile: Tile | None
) -> list[Arrangement]:
    """Each choice of further sets to have claimed, fewest first. A face-up kong may be concealed."""
    choices: dict[tuple[Meld, ...], None] = {(): None}
    for split in splits:
        whole = [g.tiles for g in sorted(split.groups) if g.kind in ("chow", "pung") and not g.gaps]
        melds = [Meld(tiles) for tiles in whole if context.wild_kinds.isdisjoint(tiles)]
        allowed = list(filter(context.rules.allows, melds))
        for size in range(1, len(allowed) + 1):
            choices.update(dict.fromkeys(combinations(allowed, size)))
    kongs = [
        (meld, Meld(meld.tiles, concealed=True)) if meld.kind == "kong" and not meld.source else (meld,)
        for meld in loosest.melds
    ]
    found = []
    for claimed in sorted(choices, key=len):
        rest = list(loosest.tiles)
        for tile in (tile for meld in claimed for tile in meld.tiles):
            rest.remove(tile)
        if winning_tile is None or winning_tile in rest:
            found += [Arrangement((*laid, *claimed), tuple(rest)) for laid in product(*kongs)]
    return found


def hidden_kong_choices(context: Context, arrangement: Arrangement) -> list[tuple[Tile, ...]]:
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


def turned_up(melds: tuple[Meld, ...], kongs: tuple[Tile, ...]) -> tuple[Meld, ...]:
    if not kongs:
        return melds
    faces = iter(kongs)
    return tuple([_concealed_kong(next(faces)) if meld.is_hidden else meld for meld in melds])


@cache
def _concealed_kong(tile: Tile) -> Meld:
    return Meld((tile,) * 4, concealed=True)
