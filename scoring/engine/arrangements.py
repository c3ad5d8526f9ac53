"""The ways in which a hand may have been held: what was claimed, and what lies face down."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.shapes.splits import Split
from tilesight.scoring.situation import Situation, impossible


class Arrangement(NamedTuple):
    """Melds, and the other tiles with the winning one among them."""

    melds: tuple[Meld, ...]
    tiles: tuple[Tile, ...]

    @property
    def all_tiles(self) -> tuple[Tile, ...]:
        return (*(tile for meld in self.melds for tile in meld.tiles), *self.tiles)

    @property
    def size(self) -> int:
        """How many tiles it has, counting each meld as three."""
        return len(self.tiles) + 3 * len(self.melds)


def arrange(hand: Hand, rules: RuleSet, situation: Situation) -> tuple[Context, Arrangement, Tile | None]:
    """A hand's context, arrangement and winning tile. Bonus tiles are set aside, unless they are wild."""
    tiles, bonus, last = hand.concealed, hand.bonus, hand.winning_tile
    if last and last.is_bonus and last not in rules.always_wild:
        bonus, last = (*bonus, last), None
    if bonus and rules.always_wild:
        tiles += tuple(tile for tile in bonus if tile in rules.always_wild)
        bonus = tuple(tile for tile in bonus if tile not in rules.always_wild)
    context = Context(rules, situation, bonus, hand.red_fives)
    return context, Arrangement(hand.melds, (*tiles, last) if last else tiles), last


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


def turned_up(melds: tuple[Meld, ...], kongs: tuple[Tile, ...]) -> tuple[Meld, ...]:
    if not kongs:
        return melds
    faces = iter(kongs)
    return tuple([_concealed_kong(next(faces)) if meld.is_hidden else meld for meld in melds])


@cache
def _concealed_kong(tile: Tile) -> Meld:
    return Meld((tile,) * 4, concealed=True)
