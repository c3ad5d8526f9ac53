"""The order of the tiles on a sheet: a standard one, or as typed."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.scoring.hands.notation import MAX_TEXT_LENGTH, parse_tiles

Rows = tuple[tuple[str, ...], ...]

MAX_TILES = 160

STANDARD_SHEETS: Mapping[str, str] = MappingProxyType(
    {
        "mahjong": "123456789m / 123456789p / 123456789s / 1234567z / 12345678f",
        "no-flowers": "123456789m / 123456789p / 123456789s / 1234567z",
        "flowers": "1234f / 5678f",
        "xiangqi": "1234567r / 1234567k",
    }
)
"""The sheets that need no `rows`, by name: their rows from top to bottom, each from left to right."""

_NO_ROWS = message("tileset.no_rows")


def parse_rows(text: str) -> Rows:
    """A standard sheet's name, or rows parted by `/`, `|`, `;` or line ends."""
    too_many = TilesightError(
        "too_large", message("tileset.too_many").format(limit=MAX_TILES, length=MAX_TEXT_LENGTH)
    )
    if not isinstance(text, str):
        raise TilesightError("bad_rows", _NO_ROWS.format(text=quoted(text)))
    if len(text) > MAX_TEXT_LENGTH:
        raise too_many
    written = STANDARD_SHEETS.get(keyword(text).replace("_", "-"), narrow(text))
    parsed = (parse_tiles(row) for row in re.split(r"[/|;\r\n]", written))
    rows = tuple(tuple(tile.code for tile in row) for row in parsed if row)
    if not rows:
        raise TilesightError("bad_rows", _NO_ROWS.format(text=quoted(text)))
    if sum(map(len, rows)) > MAX_TILES:
        raise too_many
    return rows
