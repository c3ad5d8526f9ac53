"""Checking the values of house rules. Every refusal names the key at fault."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from tilesight.base import schema
from tilesight.base.errors import TilesightError
from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.rules.options import Option, Value

MAX_VALUE = 1000
MAX_NAME_LENGTH = 60

_CODE = "bad_rules"


def flag(where: str, value: object) -> bool:
    return schema.read(bool, value, _CODE, where)


def whole(where: str, value: object, low: int, high: int) -> int:
    return int(schema.read(Annotated[int, schema.Range(low, high)], value, _CODE, where))


def number(where: str, value: object, low: int, high: int) -> float:
    found: float = schema.read(Annotated[float, schema.Range(low, high)], value, _CODE, where)
    return found


def one_of(where: str, value: object, choices: Collection[str]) -> str:
    return str(schema.read(Annotated[str, schema.OneOf(choices)], value, _CODE, where))


def known_name(where: str, key: object, known: Collection[str]) -> str:
    """The one of these names that the key spells. The refusal of any other gives the nearest."""
    return schema.proper_name(key, known, _CODE, where)


def expected(where: str, what: Text, value: object) -> TilesightError:
    """The refusal that says what a value should have been."""
    return schema.refusal(_CODE, where, what, value)


def refusal(where: str, reason: Text) -> TilesightError:
    return TilesightError(_CODE, message("house_rules.at").format(where=where, reason=reason), (where,))


def entries(where: str, value: object, known: Collection[str]) -> dict[str, Any]:
    """A table's entries under their proper names. One that is null is absent."""
    given = schema.entries(value, known, _CODE, where)
    return {name: entry for name, entry in given.items() if entry is not None}


def listed(where: str, value: object, most: int) -> list[Any]:
    """A list of at most so many, or one thing standing for a list of one."""
    found = list(value) if isinstance(value, list | tuple) else [value]
    if len(found) > most:
        raise refusal(where, message("house_rules.too_many").format(limit=most))
    return found


def one_line(where: str, text: object, longest: int = MAX_NAME_LENGTH) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= longest or not narrow(text).isprintable():
        raise expected(where, message("house_rules.a_name").format(n=longest), text)
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def chosen_values(section: str, options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Value]:
    """The values that a section gives to any of these options."""
    return {
        option.name: _chosen(f"{section}.{option.name}", option, given[option.name])
        for option in options
        if option.name in given
    }


def _chosen(where: str, option: Option, value: object) -> Value:
    if option.choices:
        return one_of(where, value, option.choices)
    if option.kind == "flag":
        return flag(where, value)
    return (number if option.is_stake else whole)(where, value, *option.bounds)
