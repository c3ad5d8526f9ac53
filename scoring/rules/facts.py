"""What a pattern's condition may look at: the tiles as read, and how the hand was won."""

from operator import attrgetter
from typing import NamedTuple

from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import DRAGONS, HONOURS, TERMINALS, WINDS, Tile
from tilesight.scoring.shapes.splits import Group
from tilesight.scoring.situation import Situation

HONOUR_KINDS = frozenset(HONOURS)
TERMINAL_KINDS = frozenset(TERMINALS)
OUTSIDE_KINDS = HONOUR_KINDS | TERMINAL_KINDS
WIND_KINDS, DRAGON_KINDS = frozenset(WINDS), frozenset(DRAGONS)

_SUIT = attrgetter("suit")

FLOWERS_ONLY = "flowers"
"""The form of a hand that wins on its flowers, whatever the other tiles are."""


class HandSets:
    """A whole hand as sets, whoever supplied them. A kong is also a pung, and a wild is what it became."""

    __slots__ = (
        "_held",
        "chows",
        "dragon_pungs",
        "form",
        "groups",
        "has_honours",
        "kinds",
        "kongs",
        "pair",
        "pungs",
        "suits",
        "wind_pungs",
    )

    def __init__(self, form: str, groups: tuple[Group, ...]) -> None:
        chows, pungs, kongs, pairs = [], [], [], []
        held: list[Tile] = []
        dragon_pungs = wind_pungs = 0
        for _, kind, tiles, _ in groups:
            held += tiles
            first = tiles[0]
            if kind == "chow":
                chows.append(first)
            elif kind == "pair":
                pairs.append(first)
            elif kind in ("pung", "kong"):
                pungs.append(first)
                dragon_pungs += first in DRAGON_KINDS
                wind_pungs += first in WIND_KINDS
                if kind == "kong":
                    kongs.append(first)
        self.form, self.groups, self.kinds, self._held = form, groups, set(held), held
        self.chows, self.pungs, self.kongs = tuple(chows), tuple(pungs), tuple(kongs)
        """Each set's lowest tile, in order."""
        self.pair = pairs[0] if len(pairs) == 1 else None
        self.dragon_pungs, self.wind_pungs = dragon_pungs, wind_pungs
        self.has_honours = not self.kinds.isdisjoint(HONOUR_KINDS)
        self.suits = len(set(map(_SUIT, self.kinds))) - self.has_honours
        """How many suits or colours there are, honours aside."""

    def copies(self, tile: Tile) -> int:
        """How many of this kind the hand holds, with all four of a kong."""
        return self._held.count(tile) if tile in self.kinds else 0

    def in_every_group(self, kinds: frozenset[Tile]) -> bool:
        """Whether it is sets and a pair, each with one of these tiles."""
        if self.pair not in kinds or len(self.chows) + len(self.pungs) + 1 != len(self.groups):
            return False
        return not any(kinds.isdisjoint(group.tiles) for group in self.groups)


NO_SETS = HandSets(FLOWERS_ONLY, ())


class Finish(NamedTuple):
    """What the winning tile did."""

    sole_wait: str | None = None
    """`edge`, `closed` or `pair`, if no other tile would have won."""
    roles: frozenset[str] = frozenset()
    """Every way to read it: `two_sided`, `edge`, `closed`, `pair`, `pung`, `knitted` or `single`."""
    pung: Tile | None = None
    """The pung that it finished, if it cannot be read in another way."""
    shown_thrice: bool = False
    """The winner's own melds hold the other three."""
    nine_gates: bool = False
    """The hand is 1112345678999 of one suit and one more of it, with no melds."""
    nine_sided: bool = False
    """And the winning tile is that one more."""

    @property
    def two_sided(self) -> bool:
        return "two_sided" in self.roles


def role_of(group: Group, tile: Tile) -> str:
    """The wait that this tile fills in the group, as `Finish.roles` names it."""
    if group.kind != "chow":
        return group.kind
    low, middle, high = group.tiles
    if tile is middle:
        return "closed"
    return "edge" if (tile is high and low.rank == 1) or (tile is low and high.rank == 9) else "two_sided"


class Win(NamedTuple):
    """One reading of a hand, with nothing left unknown."""

    tiles: HandSets
    finish: Finish
    situation: Situation
    seat: Tile
    round: Tile
    self_drawn: bool
    claimed: int
    """How many sets were claimed."""
    concealed_pungs: int
    concealed_kongs: int
    bonus: tuple[Tile, ...]
    melds: tuple[Meld, ...]
    red_fives: tuple[Tile, ...]

    @property
    def is_dealer(self) -> bool:
        return self.seat is WINDS[0]

    @property
    def on_first_turn(self) -> bool:
        return self.situation.first_turn and not self.claimed
