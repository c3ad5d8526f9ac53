"""The flags for what no photo shows. They follow from the fields that `Situation` declares."""

from argparse import BooleanOptionalAction, Namespace
from collections.abc import Iterator

from tilesight.cli.arguments import Flag
from tilesight.scoring import Situation
from tilesight.scoring.situation import FIELDS_BY_NAME, SITUATION_FIELDS, SituationField

_SECTION = "what no photo shows (a WIND is east, south, west or north)"
_METAVARS = {"seat": "WIND", "number": "N", "choice": "WHEN", "tiles": "TILES"}
_ANSWERED_BY = {
    "claims": "--claimed",
    "hidden_kong": "--claimed",
    "winning_tile": "--winning-tile",
    "self_drawn": "--self-drawn / --discarder",
    "ready_declared": "--riichi / --no-riichi",
    "ippatsu": "--ippatsu / --no-ippatsu",
}


def _flags_of(field: SituationField) -> Iterator[Flag]:
    about = field.description + (f" One of: {', '.join(field.choices)}." if field.kind == "choice" else "")
    if field.kind == "flag":
        # A flag that is unknown until it is said can be denied too.
        action = BooleanOptionalAction if field.default is None or field.deniable else "store_true"
        yield Flag(*field.flags, action=action, help=about, section=_SECTION)
    else:
        action = "append" if field.kind == "tiles" or field.many else "store"
        metavar = _METAVARS[field.kind] + "S" * field.many
        yield Flag(*field.flags, action=action, metavar=metavar, help=about, section=_SECTION)
    for name, value in field.shortcuts.items():
        same = f"The same as {field.flags[0]} {value}."
        yield Flag(name, dest=field.name, action="store_const", const=value, help=same, section=_SECTION)


SITUATION_FLAGS = tuple(flag for field in SITUATION_FIELDS for flag in _flags_of(field))


def situation_from(given: Namespace) -> Situation:
    said = {field.name: getattr(given, field.name) for field in SITUATION_FIELDS}
    return Situation.from_json({k: " ".join(v) if isinstance(v, list) else v for k, v in said.items()})


def flag_for(name: str) -> str | None:
    """The flag that answers an assumption, or something that a report lists as unsettled."""
    if name in FIELDS_BY_NAME and name not in _ANSWERED_BY:
        return min(FIELDS_BY_NAME[name].flags, key=len)
    return _ANSWERED_BY.get(name)
