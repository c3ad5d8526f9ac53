"""Kinds of tile as house rules name them: in notation, by rank, or by a word."""

from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, narrow
from tilesight.base.messages import message
from tilesight.scoring.hands import tiles
from tilesight.scoring.hands.notation import parse_tiles
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.house.checks import FIELDS, listed, refusal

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
    """Some kinds, among which may be the winner's wind or the round's."""

    fixed: frozenset[Tile]
    has_seat_wind: bool
    has_round_wind: bool

    def kinds(self, win: Win) -> frozenset[Tile]:
        return self.fixed.union([win.seat] * self.has_seat_wind, [win.round] * self.has_round_wind)


def read_tile_group(where: str, value: object) -> TileGroup:
    parts = listed(where, value, len(tiles.ALL_TILES))
    words = [keyword(part) for part in parts]
    fixed = frozenset(tile for part in parts for tile in _kinds(where, part))
    group = TileGroup(fixed, "seat_wind" in words, "round_wind" in words)
    if not any(group):
        raise FIELDS.refusal(where, message("hand.some_tiles"), value)
    return group


def read_notation(where: str, text: object) -> tuple[Tile, ...]:
    if not isinstance(text, str):
        raise FIELDS.refusal(where, message("house_rules.tiles"), text)
    try:
        return parse_tiles(text)
    except TilesightError as error:
        raise refusal(where, error.message) from None


def _kinds(where: str, part: object) -> tuple[Tile, ...]:
    word = keyword(str(part) if type(part) is int and 0 < part < 10**9 else part)
    if word in _WORDS:
        return _WORDS[word]
    if (ranks := set(narrow(word)) - set("_,")) and ranks <= set("123456789"):
        return tuple(tile for tile in tiles.SUITED if str(tile.rank) in ranks)
    if word.isascii() and word.replace("_", "").isalpha():
        raise FIELDS.unknown(where, part, _WORDS)
    return read_notation(where, part)
