"""The kinds of tile and piece, with their codes, names and pictures."""

from functools import total_ordering

from tilesight.base.errors import TilesightError
from tilesight.base.messages import COMMA, message
from tilesight.base.messages.text import Text, quoted

_BY_CODE: dict[str, "Tile"] = {}


@total_ordering
class Tile:
    """One kind of tile, such as `Tile("5m")`. There is one immutable object per kind.

    `index` is its place in `ALL_TILES`, which is also the order in which tiles sort.
    """

    __slots__ = ("code", "game", "index", "is_bonus", "name", "picture", "rank", "suit")
    code: str
    suit: str
    rank: int
    index: int
    name: Text
    picture: str
    game: str | None
    """`mahjong` or `xiangqi`; None for a back, which both games have."""
    is_bonus: bool

    def __new__(cls, code: str) -> "Tile":
        if not isinstance(code, str) or code not in _BY_CODE:
            raise TilesightError("bad_notation", message("notation.unknown").format(code=quoted(code)))
        return _BY_CODE[code]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Tile cannot be changed")

    def __reduce__(self) -> tuple[type["Tile"], tuple[str]]:
        return Tile, (self.code,)

    def __lt__(self, other: "Tile") -> bool:
        return self.index < other.index

    def __str__(self) -> str:
        return self.code

    def json_form(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Tile({self.code!r})"


def _define(suit: str, pictures: str) -> tuple[Tile, ...]:
    for rank, picture in enumerate(pictures, 1):
        code = f"{rank}{suit}" if suit else "back"
        tile = object.__new__(Tile)
        fields = {
            "code": code,
            "suit": suit,
            "rank": rank if suit else 0,
            "index": len(_BY_CODE),
            "name": message(f"tile.{code}"),
            "picture": picture,
            "game": None if not suit else "xiangqi" if suit in "rk" else "mahjong",
            "is_bonus": suit in ("f", "a"),
        }
        for field, value in fields.items():
            object.__setattr__(tile, field, value)
        _BY_CODE[tile.code] = tile
    return tuple(tile for tile in _BY_CODE.values() if tile.suit == suit)


CHARACTERS = _define("m", "🀇🀈🀉🀊🀋🀌🀍🀎🀏")
DOTS = _define("p", "🀙🀚🀛🀜🀝🀞🀟🀠🀡")
BAMBOO = _define("s", "🀐🀑🀒🀓🀔🀕🀖🀗🀘")
HONOURS = _define("z", "🀀🀁🀂🀃🀆🀅🀄")
# Makers disagree on whether bamboo or chrysanthemum is the third plant, so plants go by number.
FLOWERS = _define("f", "🀦🀧🀨🀩🀢🀣🀤🀥")
ANIMALS = _define("a", "貓鼠財寶雞蜈")
(JOKER,) = _define("j", "🀪")
RED = _define("r", "帥仕相俥傌炮兵")
BLACK = _define("k", "將士象車馬包卒")
(BACK,) = _define("", "🀫")

ALL_TILES = tuple(_BY_CODE.values())
SUITED = CHARACTERS + DOTS + BAMBOO
MAHJONG = SUITED + HONOURS
XIANGQI = RED + BLACK
WINDS, DRAGONS = HONOURS[:4], HONOURS[4:]
NORTH = WINDS[-1]
SEASONS, PLANTS = FLOWERS[:4], FLOWERS[4:]
TERMINALS = tuple(tile for tile in SUITED if tile.rank in (1, 9))
FIVES = tuple(tile for tile in SUITED if tile.rank == 5)

CHOWS = {
    tile: ALL_TILES[tile.index : tile.index + 3]
    for tile in SUITED + XIANGQI
    if (tile.rank <= 7 if tile.game == "mahjong" else tile.rank in (1, 4))
}
"""Every chow of either game, by its lowest tile."""


def names_of(tiles: tuple[Tile, ...] | list[Tile]) -> Text:
    return COMMA.join(tile.name for tile in tiles)
