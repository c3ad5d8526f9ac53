"""What no photo shows: who won, from whom, and when."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.situation.declaration import CHECKER, FieldValue, SituationField, declare
from tilesight.scoring.situation.seats import DEALER, SEATS, WIND_TILES, read_seat, read_seats, seat_name

__all__ = [
    "DEALER",
    "FIELDS_BY_NAME",
    "MAX_INDICATORS",
    "MAX_REPEATS",
    "SEATS",
    "SITUATION_FIELDS",
    "WIND_TILES",
    "Situation",
    "SituationField",
    "SituationSpec",
    "clash",
    "impossible",
    "read_seat",
    "read_seats",
    "seat_name",
    "supposing",
]

MAX_REPEATS = 99
MAX_INDICATORS = 5

_ON_A_DISCARD = {"self_drawn": False}


@dataclass(frozen=True, kw_only=True)
class Situation:
    """The circumstances of a win. Seats are `east` (the dealer), `south`, `west` and `north`.

    None means not known. What follows from the rest is filled in: a discarder means no self-draw.
    """

    # In the order in which they are asked.
    # fmt: off
    wilds: tuple[Tile, ...] = declare(
        "tiles", (), "The kinds that are wild in this hand.", highest=2, takes_joker=True)
    seat_wind: str | None = declare(
        "seat", None, "The winner's seat. East is the dealer.", aliases=("--seat",))
    round_wind: str | None = declare(
        "seat", None, "The round's wind.", aliases=("--round",))
    self_drawn: bool | None = declare(
        "flag", None, "The winning tile came from the wall.")
    discarder: str | None = declare(
        "seat", None, "Who gave the winning tile. Also the player whose kong was robbed.",
        other_player=True, implies=_ON_A_DISCARD)
    already_won: tuple[str, ...] = declare(
        "seat", (), "The seats that have won earlier in this deal, and pay nothing.",
        many=True, highest=2, other_player=True)
    last_wall_tile: bool = declare(
        "flag", False, "Won on the last tile or the last discard.", clashes=("robbed_kong", "first_turn"))
    last_of_kind: bool = declare(
        "flag", False, "The other three copies were face up.")
    replacement_tile: bool = declare(
        "flag", False, "Won on the tile drawn after a kong or a flower.", implies={"self_drawn": True})
    consecutive_kongs: bool = declare(
        "flag", False, "Won after two kongs in a row.", implies={"replacement_tile": True})
    robbed_kong: bool = declare(
        "flag", False, "Won on a tile as it was added to a pung.", implies=_ON_A_DISCARD)
    after_kong: bool = declare(
        "flag", False, "Won on the discard that followed another player's kong.",
        implies=_ON_A_DISCARD, clashes=("robbed_kong",))
    first_turn: bool = declare(
        "flag", False, "Won on the first turn.")
    ready_declared: bool = declare(
        "flag", False, "Ready, or riichi, was declared.", aliases=("--riichi",))
    ready_when: str | None = declare(
        "choice", None, "When ready was declared. On the first turn it is double riichi.",
        choices=("dealt", "first_turn", "later"), shortcuts={"--double-riichi": "first_turn"},
        implies={"ready_declared": True})
    ippatsu: bool = declare(
        "flag", False, "Won within one uninterrupted turn of riichi.",
        needs=("ready_declared",), clashes=("replacement_tile",))
    dora_indicators: tuple[Tile, ...] | None = declare(
        "tiles", None, "The face-up indicators, which point to the dora.",
        highest=MAX_INDICATORS, repeats=True, aliases=("--dora",))
    ura_indicators: tuple[Tile, ...] | None = declare(
        "tiles", None, "The indicators under those, which count only with riichi.",
        highest=MAX_INDICATORS, repeats=True, aliases=("--ura",))
    dealer_repeats: int = declare(
        "number", 0, "The dealer's consecutive repeats so far.", highest=MAX_REPEATS)
    honba: int = declare(
        "number", 0, "The counters on the table.", highest=MAX_REPEATS, aliases=("--counters",))
    riichi_sticks: int = declare(
        "number", 0, "The riichi sticks on the table, the winner's own among them.",
        highest=999, aliases=("--sticks",))
    liable: str | None = declare(
        "seat", None, "Who fed the decisive meld, and pays for everybody.", other_player=True)
    eighth_flower_from: str | None = declare(
        "seat", None, "Who lost the eighth flower to the holder of seven.", other_player=True)
    declared_total: int | None = declare(
        "number", None, "What a false win claimed to be worth.", highest=10_000)
    # fmt: on

    def __post_init__(self) -> None:
        values = vars(self)
        said = [field for field in SITUATION_FIELDS if values[field.name] is not field.default]
        for field in said:
            values[field.name] = (
                field.default if values[field.name] is None else field.read(values[field.name])
            )
        causes = self._fill_in([field for field in said if values[field.name]])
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
        given = CHECKER.table("situation", {} if data is None else data, FIELDS_BY_NAME)
        return cls(**{name: value for name, value in given.items() if value != ""})

    def to_json(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        return {
            name: list(map(str, value)) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value != FIELDS_BY_NAME[name].default
        }


SituationSpec: TypeAlias = Situation | Mapping[str, Any]

SITUATION_FIELDS = tuple(
    SituationField(name=field.name, default=getattr(Situation, field.name), **field.metadata)
    for field in fields(Situation)
)
FIELDS_BY_NAME = {field.name: field for field in SITUATION_FIELDS}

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
    vars(copy).update(vars(situation), **changes)
    return copy
