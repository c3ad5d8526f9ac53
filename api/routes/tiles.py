"""The kinds of tile."""

from typing import NamedTuple

from tilesight.api.routes import route
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring import ALL_TILES


@schema()
class TileKind(NamedTuple):
    tile: str
    """Its code in the notation, such as `5m`."""
    name: Text


@schema()
class TileKinds(NamedTuple):
    tiles: list[TileKind]


@route("GET", "/v1/tiles", "hands")
def list_tiles() -> TileKinds:
    """Every kind of tile, in order, with the name to show people."""
    return TileKinds([TileKind(tile.code, tile.name) for tile in ALL_TILES])
