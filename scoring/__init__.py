"""Tiles, hands and their scores under each rule set. Uses only the standard library."""

from tilesight.scoring.errors import TilesightError
from tilesight.scoring.hand import Hand
from tilesight.scoring.melds import Meld
from tilesight.scoring.notation import format_tiles, parse_tiles
from tilesight.scoring.situation import Situation
from tilesight.scoring.text import LANGUAGES, Text, match_language
from tilesight.scoring.tiles import ALL_TILES, Tile

__all__ = [
    "ALL_TILES",
    "LANGUAGES",
    "Hand",
    "Meld",
    "Situation",
    "Text",
    "Tile",
    "TilesightError",
    "format_tiles",
    "match_language",
    "parse_tiles",
]
