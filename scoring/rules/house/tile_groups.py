"""Kinds of tile as house rules name them: in notation, by rank, or by a word."""

from collections import Counter
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, narrow
from tilesight.base.messages import message
from tilesight.scoring.hands import tiles
from tilesight.scoring.hands.notation import parse_tiles, red_fives_in
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.house.checks import expected, known_name, listed, refusal

_WORDS = {
    "characters": tiles.CHARACTERS,
    "dots": tiles.DOTS,
    "bamboo": tiles.BAMBOO,
    "terminals": tiles.TERMINALS,
    "simples": tuple(tile for tile in tiles.SUITED if tile not in tiles.TERMINALS),
    "honors": tiles.HONOURS,
    "honours": tiles.HONOURS,
    "winds": tiles.WINDS,
    "dragons": tiles.DRAGONS,
    "flowers": tiles.FLOWERS,
    "animals": tiles.ANIMALS,
    "red": tiles.RED,
    "black": tiles.BLACK,
    "seat_wind": (),
    "round_wind": (),
}


class TileGroup(NamedTuple):
    """Some tiles, among which may be red fives, the winner's wind or the round's."""

    fixed: frozenset[Tile]
    """Those of which any copy will do."""
    red: tuple[Tile, ...]
    has_seat_wind: bool
    has_round_wind: bool
    written: tuple[Tile, ...] = ()
    """Each copy that was written in the notation, red ones too."""

    def kinds(self, win: Win) -> frozenset[Tile]:
        """The kinds that it names in this hand. A red five names its kind only if the hand holds one."""
        if not (self.red or self.has_seat_wind or self.has_round_wind):
            return self.fixed
        held = [five for five in self.red if five in win.red_fives]
        return self.fixed.union(held, [win.seat] * self.has_seat_wind, [win.round] * self.has_round_wind)

    def copies(self, win: Win) -> int:
        """How many of the hand's tiles it names, bonus tiles included."""
        plain = self.kinds(win).difference(self.red) | self.fixed
        red = sum(five in self.red and five not in plain for five in win.red_fives)
        return sum(map(win.tiles.copies, plain)) + sum(tile in plain for tile in win.bonus) + red

    def is_held(self, win: Win) -> bool:
        """Whether the hand has each of its kinds, and each as often as it was written."""
        return (
            (self.kinds(win) - win.tiles.kinds).issubset(win.bonus)
            and all(self.red.count(five) <= win.red_fives.count(five) for five in self.red)
            and all(t.is_bonus or self.written.count(t) <= win.tiles.copies(t) for t in self.written)
        )

    def is_all(self, win: Win) -> bool:
        """Whether the hand has no other tiles, bonus tiles aside."""
        return win.tiles.kinds <= self.kinds(win) and all(
            five in self.fixed or win.tiles.copies(five) == win.red_fives.count(five) for five in self.red
        )


def read_tile_group(where: str, value: object) -> TileGroup:
    parts = listed(where, value, len(tiles.ALL_TILES))
    words = [keyword(part) for part in parts]
    named = [_named_kinds(where, part) for part in parts]
    texts = [part for part, kinds in zip(parts, named, strict=True) if kinds is None]
    written = tuple(tile for text in texts for tile in read_notation(where, text))
    red = tuple(five for text in texts for five in red_fives_in(text))
    fixed = frozenset(Counter(written) - Counter(red)).union(*filter(None, named))
    group = TileGroup(fixed, red, "seat_wind" in words, "round_wind" in words, written)
    if not any(group):
        raise expected(where, message("hand.some_tiles"), value)
    return group


def read_notation(where: str, text: object) -> tuple[Tile, ...]:
    if not isinstance(text, str):
        raise expected(where, message("house_rules.tiles"), text)
    try:
        return parse_tiles(text)
    except TilesightError as error:
        raise refusal(where, error.message) from None


def _named_kinds(where: str, part: object) -> tuple[Tile, ...] | None:
    """The kinds that a word or some bare ranks name. None for the notation."""
    word = keyword(str(part) if type(part) is int and 0 < part < 10**9 else part)
    if word.isascii() and word.replace("_", "").isalpha():
        return _WORDS[known_name(where, part, _WORDS)]
    if (ranks := set(narrow(word)) - set("_,")) and ranks <= set("123456789"):
        return tuple(tile for tile in tiles.SUITED if str(tile.rank) in ranks)
    return None
