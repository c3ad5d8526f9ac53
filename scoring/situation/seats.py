"""The four seats, and the ways in which people write them."""

from typing import Annotated, Literal

from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import DocumentedAs, Expected, ReadBy
from tilesight.scoring.hands.tiles import WINDS

SEATS = ("east", "south", "west", "north")
DEALER = SEATS[0]
WIND_TILES = dict(zip(SEATS, WINDS, strict=True))

_SPELLINGS = {
    spelling: seat
    for seat, tile in WIND_TILES.items()
    for name in (tile.name.zh_hans, tile.name.zh_hant)
    for spelling in (seat, seat[0], tile.code, tile.picture, name, name[0], f"{name[0]}家")
}


def seat_name(seat: str) -> Text:
    """What a table calls the player in this seat."""
    return message(f"player_in.{seat}")


def _seat(value: object) -> str:
    if keyword(value) not in _SPELLINGS:
        raise Expected(message("input.one_of").format(choices=", ".join(SEATS)))
    return _SPELLINGS[keyword(value)]


def _seats(value: object) -> tuple[str, ...]:
    """Seats in the order of play, from a list, or from text such as `south, west` or `none`."""
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or len(words) > len(SEATS):
        raise Expected(message("situation.seat_list"))
    named = set()
    for word in words:
        parts = keyword(word).replace(",", "_").split("_") if keyword(word) else [word]
        named |= {_seat(part) for part in parts if part not in ("", "none")}
    return tuple(seat for seat in SEATS if seat in named)


SeatName = Literal["east", "south", "west", "north"]
Seat = Annotated[str, ReadBy(_seat), DocumentedAs(SeatName)]
Seats = Annotated[tuple[str, ...], ReadBy(_seats), DocumentedAs(list[SeatName])]
