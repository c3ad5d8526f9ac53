"""How a field of the situation is declared. Its flag, schema, question and refusals follow from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tilesight.base.inputs import Fields, keyword
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.hands.notation import parse_tile, parse_tiles
from tilesight.scoring.hands.tiles import JOKER, MAHJONG, Tile
from tilesight.scoring.situation.seats import SEATS, WIND_TILES, read_seat, read_seats, seat_name

FieldValue = bool | int | str | tuple[str, ...] | tuple[Tile, ...] | None

CHECKER = Fields("bad_situation")


@dataclass(frozen=True, kw_only=True, eq=False)
class SituationField:
    """Its label and question are in the catalogues, as `field.NAME` and `questions.NAME`."""

    name: str
    kind: str
    """`flag`, `seat`, `number`, `choice` or `tiles`."""
    description: str
    default: FieldValue
    choices: tuple[str, ...] = ()
    highest: int = 0
    """A number's bound, or the most items in a list."""
    many: bool = False
    """Whether it is a list of seats."""
    repeats: bool = False
    """Whether a list of tiles may hold one kind twice."""
    takes_joker: bool = False
    """Whether a list of tiles may hold the joker, besides `highest` others."""
    other_player: bool = False
    """Whether it names a seat that cannot be the winner's."""
    aliases: tuple[str, ...] = ()
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Command-line flags that each stand for a value."""
    implies: Mapping[str, bool] = field(default_factory=dict)
    clashes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()

    @property
    def flags(self) -> tuple[str, ...]:
        """Its spellings on the command line."""
        return (f"--{self.name.replace('_', '-')}", *self.aliases)

    @property
    def label(self) -> Text:
        return message(f"field.{self.name}")

    @property
    def question(self) -> Text:
        return message(f"questions.{self.name}")

    def choice_label(self, choice: str) -> Text:
        if self.kind != "seat":
            return message(f"field.{self.name}.{choice}")
        return WIND_TILES[choice].name if self.name == "round_wind" else seat_name(choice)

    def read(self, value: object) -> FieldValue:
        """Its value from JSON, a form or the command line."""
        if self.kind == "flag":
            return CHECKER.flag(self.name, value)
        if self.kind == "number":
            return CHECKER.whole(self.name, value, 0, self.highest)
        if self.kind == "choice":
            return CHECKER.choice(self.name, value, self.choices)
        if self.kind == "tiles":
            return self._read_tiles(value)
        if not self.many:
            return (
                value if isinstance(value, str) and value in SEATS else read_seat(CHECKER, self.name, value)
            )
        seats = read_seats(CHECKER, self.name, value)
        if len(seats) > self.highest:
            expected = message("situation.some_seats").format(n=self.highest)
            raise CHECKER.refusal(self.name, expected, " ".join(seats))
        return seats

    def _read_tiles(self, value: object) -> tuple[Tile, ...]:
        expected = message("situation.wild_kinds" if self.takes_joker else "situation.some_tiles")
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or len(items) > len(MAHJONG):
            raise CHECKER.refusal(self.name, expected.format(n=self.highest), value)
        listed = [
            tile
            for item in items
            if keyword(item) != "none"
            for tile in (parse_tiles(item) if isinstance(item, str) else [parse_tile(item)])
        ]
        tiles = listed if self.repeats else sorted(set(listed))
        counted = [tile for tile in tiles if not (self.takes_joker and tile is JOKER)]
        if len(counted) > self.highest or not set(counted) <= set(MAHJONG):
            raise CHECKER.refusal(self.name, expected.format(n=self.highest), " ".join(map(str, tiles)))
        return tuple(tiles)


def declare(kind: str, default: FieldValue, description: str, **details: Any) -> Any:
    """A field of `Situation`. `details` are those of `SituationField`."""
    if kind == "seat":
        details["choices"] = SEATS
    return field(default=default, metadata={"kind": kind, "description": description, **details})
