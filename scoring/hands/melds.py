"""A group of tiles laid on the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import ALWAYS, SPARSE, Json, Named, OneOf, read, schema, write
from tilesight.scoring.hands.notation import TileCodes, format_tiles
from tilesight.scoring.hands.tiles import BACK, CHOWS, MAHJONG, XIANGQI, Tile

SOURCE_MARKS = {"left": "<", "opposite": "^", "right": ">"}
MELD_KINDS = ("chow", "pung", "kong", "concealed_kong", "invalid")

_SET_TILES = frozenset(MAHJONG + XIANGQI)


@schema("Meld")
class MeldJson(NamedTuple):
    """A claimed group or a concealed kong."""

    kind: Annotated[str, OneOf(MELD_KINDS), ALWAYS] = "invalid"
    """`chow`, `pung`, `kong`, `concealed_kong` or `invalid`. When it is sent, the tiles decide."""
    tiles: Annotated[TileCodes, ALWAYS] = ()
    source: Annotated[str | None, Named("from")] = None
    """Who gave it: `left`, `opposite` or `right`."""
    concealed: Annotated[bool, SPARSE] = False
    """Marks an `invalid` meld that lies as a concealed kong."""


@dataclass(frozen=True, init=False)
class Meld:
    """A claimed group or a concealed kong. A group that is no set can be held: its kind is `invalid`.

    The tiles are sorted, and a face-down tile is filled in where the others leave no doubt.
    """

    tiles: tuple[Tile, ...]
    concealed: bool
    source: str | None
    """Who gave the claimed tile: `left`, `opposite` or `right`."""
    kind: str = field(compare=False)

    def __init__(self, tiles: Iterable[Tile], *, concealed: bool = False, source: str | None = None) -> None:
        ordered = tuple(sorted(tiles))
        if not ordered:
            raise TilesightError("bad_hand", message("hand.empty_meld"), ["melds.tiles"])
        if source is not None:
            source = read(Annotated[str, OneOf(SOURCE_MARKS)], source, "bad_hand", "melds.from")
            if concealed:
                raise TilesightError("bad_hand", message("hand.no_source"), ["melds.from"])
        if ordered[-1] is BACK:
            ordered = _turned_up(ordered)
        vars(self).update(tiles=ordered, concealed=concealed, source=source, kind=_kind(ordered, concealed))

    @property
    def is_kong(self) -> bool:
        return self.kind in ("kong", "concealed_kong")

    @property
    def is_hidden(self) -> bool:
        """Whether it is a concealed kong with no face showing."""
        return self.kind == "concealed_kong" and self.tiles[0] is BACK

    def __str__(self) -> str:
        tiles = format_tiles(self.tiles)
        return f"({tiles})" if self.concealed else f"[{tiles}{SOURCE_MARKS.get(self.source or '', '')}]"

    def json_form(self) -> MeldJson:
        codes = [tile.code for tile in self.tiles]
        return MeldJson(self.kind, codes, self.source, self.concealed and self.kind == "invalid")

    def to_json(self) -> Json:
        data: Json = write(self)
        return data


def _turned_up(tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
    showing = [tile for tile in tiles if tile is not BACK]
    if len(set(showing)) == 1 and (len(tiles) == 4 or len(tiles) == len(showing) + 1 == 3):
        return (showing[0],) * len(tiles)
    if len(tiles) == 3 and len(showing) == 2:
        fitting = [chow for chow in CHOWS.values() if showing[0] in chow and showing[1] in chow]
        if len(fitting) == 1:
            return fitting[0]
    return tiles


def _kind(tiles: tuple[Tile, ...], concealed: bool) -> str:
    first = tiles[0]
    alike = first is tiles[-1]
    if concealed:
        is_kong = alike and len(tiles) == 4 and (first in _SET_TILES or first is BACK)
        return "concealed_kong" if is_kong else "invalid"
    if alike and first in _SET_TILES and len(tiles) in (3, 4):
        return "pung" if len(tiles) == 3 else "kong"
    return "chow" if CHOWS.get(first) == tiles else "invalid"
