"""What no photo shows: who won, from whom, and when.

A field is declared once. Its flag, its schema, its question and its refusals follow from that.
"""

# ruff: noqa: RUF009 (`declare` gives a dataclass field)

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from inspect import Parameter, Signature
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.base.schema import HIDDEN, DocumentedAs, OneOf, Range, entries, read, schema
from tilesight.scoring.hands.notation import parse_tile, parse_tiles
from tilesight.scoring.hands.tiles import JOKER, MAHJONG, Tile
from tilesight.scoring.situation.seats import DEALER, SEATS, WIND_TILES, Seat, SeatName, Seats, seat_name

__all__ = [
    "DEALER",
    "FIELDS_BY_NAME",
    "MAX_INDICATORS",
    "MAX_REPEATS",
    "SEATS",
    "SITUATION_FIELDS",
    "WIND_TILES",
    "FieldValue",
    "Situation",
    "SituationField",
    "SituationSpec",
    "clash",
    "denying_only",
    "impossible",
    "seat_name",
    "supposing",
]

MAX_REPEATS = 99
MAX_INDICATORS = 5

_ON_A_DISCARD = {"self_drawn": False}

_When = Annotated[str | None, DocumentedAs(Literal["dealt", "first_turn", "later"] | None)]
_Seat = Annotated[str | None, DocumentedAs(SeatName | None)]
_Seats = Annotated[tuple[str, ...], DocumentedAs(list[SeatName] | None)]
_Flag = Annotated[bool, DocumentedAs(bool | None)]
_Number = Annotated[int, DocumentedAs(int | None)]
_Wilds = Annotated[tuple[Tile, ...], DocumentedAs(list[str] | None)]
# Dart sends an empty list for one that was not set, which here would say that there are none.
_Indicators = Annotated[tuple[Tile, ...] | None, DocumentedAs(str | list[str] | None)]

FieldValue = bool | int | str | tuple[str, ...] | tuple[Tile, ...] | None

_CODE = "bad_situation"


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
    deniable: bool = False
    """Whether giving its default, such as no riichi, says more than leaving it out."""
    aliases: tuple[str, ...] = ()
    shortcuts: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Command-line flags that each stand for a value."""
    implies: Mapping[str, bool] = dataclasses.field(default_factory=dict)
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
        if self.kind == "tiles":
            return self._read_tiles(value)
        try:
            found: FieldValue = read(self._type, value, _CODE, self.name)
        except TilesightError:
            if self.kind != "number":
                raise
            raise self._refusal(message("input.whole").format(low=0, high=self.highest), value) from None
        if isinstance(found, tuple) and len(found) > self.highest:
            expected = message("situation.some_seats").format(n=self.highest)
            raise self._refusal(expected, " ".join(map(str, found)))
        return found

    def _refusal(self, expected: Text, value: object) -> TilesightError:
        """The error for an answer that a player can give, which calls the field by its label."""
        words = message("situation.expected").format(field=self.label, expected=expected, value=quoted(value))
        return TilesightError(_CODE, words, [self.name])

    @cached_property
    def _type(self) -> object:
        if self.kind == "number":
            return Annotated[int, Range(0, self.highest)]
        if self.kind == "choice":
            return Annotated[str, OneOf(self.choices)]
        return bool if self.kind == "flag" else Seats if self.many else Seat

    def _read_tiles(self, value: object) -> tuple[Tile, ...]:
        expected = message("situation.wild_kinds" if self.takes_joker else "situation.some_tiles")
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or len(items) > len(MAHJONG):
            raise self._refusal(expected.format(n=self.highest), value)
        listed = [
            tile
            for item in items
            if keyword(item) != "none"
            for tile in (parse_tiles(item) if isinstance(item, str) else [parse_tile(item)])
        ]
        tiles = listed if self.repeats else sorted(set(listed))
        counted = [tile for tile in tiles if not (self.takes_joker and tile is JOKER)]
        if len(counted) > self.highest or not set(counted) <= set(MAHJONG):
            raise self._refusal(expected.format(n=self.highest), " ".join(map(str, tiles)))
        return tuple(tiles)


def declare(kind: str, default: FieldValue, description: str, **details: Any) -> Any:
    """A field of `Situation`. `details` are those of `SituationField`."""
    if kind == "seat":
        details["choices"] = SEATS
    return dataclasses.field(default=default, metadata={"kind": kind, "description": description, **details})


@schema()
@dataclass(frozen=True, kw_only=True, init=False)
class Situation:
    """The circumstances of a win. Seats are `east` (the dealer), `south`, `west` and `north`.

    None means not known, and an absent flag is false. What follows from the rest is filled in: a discarder
    means no self-draw.
    """

    __signature__: ClassVar[Signature]

    # In the order in which they are asked.
    # fmt: off
    wilds: _Wilds = declare(
        "tiles", (), "The kinds that are wild in this hand, or `none`.",
        highest=2, takes_joker=True, deniable=True)
    seat_wind: _Seat = declare(
        "seat", None, "The winner's seat. East is the dealer.", aliases=("--seat",))
    round_wind: _Seat = declare(
        "seat", None, "The round's wind.", aliases=("--round",))
    self_drawn: bool | None = declare(
        "flag", None, "The winning tile came from the wall.")
    discarder: _Seat = declare(
        "seat", None, "Who gave the winning tile. Also the player whose kong was robbed.",
        other_player=True, implies=_ON_A_DISCARD)
    already_won: _Seats = declare(
        "seat", (), "The seats that have won earlier in this deal, and pay nothing.",
        many=True, highest=2, other_player=True)
    last_wall_tile: _Flag = declare(
        "flag", False, "Won on the last tile or the last discard.", clashes=("robbed_kong", "first_turn"))
    last_of_kind: _Flag = declare(
        "flag", False, "The other three copies were face up.")
    replacement_tile: _Flag = declare(
        "flag", False, "Won on the tile drawn after a kong or a flower.", implies={"self_drawn": True})
    consecutive_kongs: _Flag = declare(
        "flag", False, "Won after two kongs in a row.", implies={"replacement_tile": True})
    robbed_kong: _Flag = declare(
        "flag", False, "Won on a tile as it was added to a pung.", implies=_ON_A_DISCARD)
    after_kong: _Flag = declare(
        "flag", False, "Won on the discard that followed another player's kong.",
        implies=_ON_A_DISCARD, clashes=("robbed_kong",))
    first_turn: _Flag = declare(
        "flag", False, "Won on the first turn.")
    ready_declared: _Flag = declare(
        "flag", False, "Ready, or riichi, was declared.", aliases=("--riichi",), deniable=True)
    ready_when: _When = declare(
        "choice", None, "When ready was declared. On the first turn it is double riichi.",
        choices=("dealt", "first_turn", "later"), shortcuts={"--double-riichi": "first_turn"},
        implies={"ready_declared": True})
    ippatsu: _Flag = declare(
        "flag", False, "Won within one uninterrupted turn of riichi.",
        needs=("ready_declared",), clashes=("replacement_tile",), deniable=True)
    dora_indicators: _Indicators = declare(
        "tiles", None, "The face-up indicators, which point to the dora, such as `3m 7z` or `none`.",
        highest=MAX_INDICATORS, repeats=True, aliases=("--dora",))
    ura_indicators: _Indicators = declare(
        "tiles", None, "The indicators under those, which count only with riichi.",
        highest=MAX_INDICATORS, repeats=True, aliases=("--ura",))
    norths: _Number = declare(
        "number", 0, "The Norths that were set aside, in three-player riichi.", highest=4, deniable=True)
    dealer_repeats: _Number = declare(
        "number", 0, "The dealer's consecutive repeats so far.", highest=MAX_REPEATS)
    honba: _Number = declare(
        "number", 0, "The counters on the table.", highest=MAX_REPEATS, aliases=("--counters",))
    riichi_sticks: _Number = declare(
        "number", 0, "The riichi sticks on the table, the winner's own among them.",
        highest=999, aliases=("--sticks",))
    liable: _Seat = declare(
        "seat", None, "Who fed the decisive meld, and pays for everybody.", other_player=True)
    eighth_flower_from: _Seat = declare(
        "seat", None, "Who lost the eighth flower to the holder of seven.", other_player=True)
    declared_total: int | None = declare(
        "number", None, "What a false win claimed to be worth.", highest=10_000)
    # fmt: on
    denied: Annotated[frozenset[str], HIDDEN] = dataclasses.field(default=frozenset(), init=False)
    """The deniable fields that were given their defaults."""

    def __init__(self, **given: Any) -> None:
        if unknown := given.keys() - FIELDS_BY_NAME.keys():
            raise TypeError(f"Situation has no field {min(unknown)!r}")
        said = [each for each in SITUATION_FIELDS if given.get(each.name) is not None]
        values = vars(self)
        values.update(_DEFAULTS, **{each.name: each.read(given[each.name]) for each in said})
        causes = self._fill_in([each for each in said if values[each.name]])
        denied = [each.name for each in said if each.deniable and not values[each.name]]
        # Whoever has turned up the ura has told the whole of the riichi.
        if values["ready_declared"] and values["ura_indicators"] is not None and not values["ippatsu"]:
            denied.append("ippatsu")
        values["denied"] = frozenset(denied)
        for name, cause in causes.items():
            field = FIELDS_BY_NAME[name]
            for other in field.clashes:
                if values[other]:
                    raise clash(cause, causes[other])
            for other in field.needs:
                if not values[other]:
                    labels = {"first": field.label, "second": FIELDS_BY_NAME[other].label}
                    raise impossible(message("situation.needs").format(**labels), name, other)
        self._refuse_shared_seats()

    def _fill_in(self, holding: list[SituationField]) -> dict[str, str]:
        """Sets what these fields imply. Gives, for each field that is now set, the one that was said."""
        values = vars(self)
        causes = {field.name: field.name for field in holding}
        for field in holding:
            for name, value in field.implies.items():
                implied = FIELDS_BY_NAME[name]
                if values[name] not in (value, implied.default):
                    raise clash(causes[field.name], causes.get(name, name))
                if values[name] != value:
                    values[name], causes[name] = value, causes[field.name]
                    holding.append(implied)
        return causes

    def _refuse_shared_seats(self) -> None:
        for name, seat in self.other_players():
            if seat == self.seat_wind:
                text = message("situation.own_seat").format(
                    field=FIELDS_BY_NAME[name].label, seat=seat_name(seat)
                )
                raise impossible(text, name, "seat_wind")
            if seat in self.already_won and name != "already_won":
                raise impossible(
                    message("situation.is_out").format(seat=seat_name(seat)), name, "already_won"
                )

    def is_unsaid(self, name: str) -> bool:
        """Whether this field has its default only because nobody gave it."""
        return vars(self)[name] == _DEFAULTS[name] and name not in self.denied

    @property
    def indicators(self) -> tuple[Tile, ...]:
        """The tiles that are known to lie in the wall."""
        return (*(self.dora_indicators or ()), *(self.ura_indicators or ()))

    def other_players(self) -> Iterator[tuple[str, str]]:
        """Each seat that it names besides the winner's, after the field that names it."""
        for field in _OTHER_PLAYERS:
            if value := vars(self)[field.name]:
                yield from ((field.name, seat) for seat in (value if field.many else (value,)))

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None) -> "Situation":
        """Reads JSON values, or the strings of a form. A field that is null or blank is absent."""
        given = entries({} if data is None else data, FIELDS_BY_NAME, _CODE, "situation")
        return cls(**{name: value for name, value in given.items() if value != ""})

    def to_json(self) -> dict[str, Any]:
        """The fields that were said, or that follow from those."""
        return {
            name: list(map(str, value)) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if name in _DEFAULTS and not self.is_unsaid(name)
        }


SituationSpec: TypeAlias = Situation | Mapping[str, Any]

SITUATION_FIELDS = tuple(
    SituationField(name=field.name, default=getattr(Situation, field.name), **field.metadata)
    for field in fields(Situation)
    if field.init
)
FIELDS_BY_NAME = {field.name: field for field in SITUATION_FIELDS}

Situation.__signature__ = Signature(
    [Parameter(field.name, Parameter.KEYWORD_ONLY, default=field.default) for field in SITUATION_FIELDS]
)

_DEFAULTS = {field.name: field.default for field in SITUATION_FIELDS}
_DENIABLE = frozenset(field.name for field in SITUATION_FIELDS if field.deniable)
_OTHER_PLAYERS = [field for field in SITUATION_FIELDS if field.other_player]


def impossible(reason: Text, *fields: str) -> TilesightError:
    """The refusal of what cannot have happened. `fields` are the answers that cannot all hold."""
    return TilesightError("impossible_situation", reason, fields)


def clash(first: str, second: str) -> TilesightError:
    """The refusal of two fields that rule each other out."""
    labels = [FIELDS_BY_NAME[name].label for name in (first, second)]
    # Only "not self-drawn" can clash with a field that implies a self-draw.
    if second == "self_drawn" and FIELDS_BY_NAME[first].implies != _ON_A_DISCARD:
        labels[1] = message("situation.on_a_discard")
    return impossible(message("situation.clash").format(first=labels[0], second=labels[1]), first, second)


def supposing(situation: Situation, **changes: FieldValue) -> Situation:
    """A copy with some fields changed and no checks made, for trying out many possibilities."""
    copy = object.__new__(Situation)
    denied = situation.denied.union([name for name in _DENIABLE.intersection(changes) if not changes[name]])
    vars(copy).update(vars(situation), denied=denied, **changes)
    return copy


def denying_only(situation: Situation, said: Collection[str]) -> Situation:
    """A copy in which no field counts as denied unless it is one of these."""
    copy = supposing(situation)
    vars(copy)["denied"] = situation.denied.intersection(said)
    return copy
