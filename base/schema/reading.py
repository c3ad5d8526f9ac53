"""Reads JSON data as a declared type, taking what people type: any case or width, `yes`, or `"3"` for 3."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, overload

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import MAX_WORD_LENGTH, keyword, narrow, nearest, parse_json
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.base.schema.declaring import (
    DECLARED,
    FLAT,
    JSON_TEXT,
    NO_DEFAULT,
    AtMost,
    Field,
    OneOf,
    Range,
    ReadBy,
    fields_of,
    flat_fields,
    form_of,
    mark,
    marks_of,
)

T = TypeVar("T")

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class Expected(Exception):
    """Raised with what a value should have been. `read` adds the error code and the field's name."""

    def __init__(self, what: Text) -> None:
        self.what = what


class _Place(NamedTuple):
    code: str
    name: str
    prefix: str
    """What the names of its fields start with."""

    def inside(self, key: str) -> "_Place":
        return _Place(self.code, self.prefix + key, f"{self.prefix}{key}.")

    def refusal(self, wording: str, **values: Any) -> TilesightError:
        return TilesightError(self.code, message(wording).format(where=self.name, **values), (self.name,))


@overload
def read(kind: type[T], data: object, code: str = ..., called: str = ..., *, dotted: bool = ...) -> T: ...
@overload
def read(kind: Any, data: object, code: str = ..., called: str = ..., *, dotted: bool = ...) -> Any: ...
def read(
    kind: Any, data: object, code: str = "bad_request", called: str = "request", *, dotted: bool = False
) -> Any:
    """The data as a value of this type. A refusal has this `code`, and names the field at fault.

    `called` names the whole. Its fields go by their own names or, if `dotted`, as in `outcome.seat`. A null
    field counts as left out. An object inside, whose class has a `from_json`, is read by that.
    """
    place = _Place(code, called, f"{called}." if dotted else "")
    return (
        _object(kind, data, place) if isinstance(kind, type) and kind in DECLARED else _at(kind, data, place)
    )


def _at(kind: Any, value: object, place: _Place) -> Any:
    try:
        return _value(kind, value, place)
    except Expected as expected:
        raise refusal(place.code, place.name, expected.what, value) from None


def _value(kind: Any, value: object, place: _Place, marks: tuple[Any, ...] = ()) -> Any:
    if own := marks_of(kind):
        kind, marks = kind.__origin__, (*own, *marks)
    if isinstance(value, str) and JSON_TEXT in marks:
        value = parse_json(value, place.code)
    origin, arguments = get_origin(kind), get_args(kind)
    if value is None and NoneType in arguments:
        return None
    if reader := mark(marks, ReadBy):
        return reader.value(value)
    if origin in (Union, UnionType):
        return _value(_fitting(arguments, value), value, place, marks)
    if origin is Literal:
        return _choice(value, arguments)
    if origin in (list, tuple, Sequence):
        return _items(origin, arguments, value, place, mark(marks, AtMost))
    if origin in (dict, Mapping):
        table = _table(value, mark(marks, AtMost))
        return {_at(arguments[0], k, place): _at(arguments[1], v, place.inside(k)) for k, v in table.items()}
    if kind in _SCALARS:
        return _SCALARS[kind](value, marks)
    if hasattr(kind, "from_json"):
        return kind.from_json(value)
    return _object(kind, value, place) if kind in DECLARED else kind(_value(form_of(kind), value, place))


def _fitting(options: Sequence[Any], value: object) -> Any:
    """The option of a union that has the value's JSON type, or else the first."""

    def fits(option: Any) -> bool:
        bare = option.__origin__ if marks_of(option) else option
        bare = get_origin(bare) or bare
        if isinstance(value, Mapping):
            return bare in (dict, Mapping) or bare in DECLARED
        if isinstance(value, list | tuple):
            return bare in (list, tuple, Sequence)
        return bare is type(value) or (bare is float and type(value) is int)

    return next(filter(fits, options), options[0])


def _object(cls: type, value: object, place: _Place) -> Any:
    if isinstance(value, cls):
        return value
    given = entries(value, _keys(cls), place.code, place.name)
    arguments = {}
    for field, kind in _taken(cls):
        if FLAT in field.marks:
            part = {key: given[key] for key in _keys(kind) if key in given}
            arguments[field.attribute] = _at(kind, part, place)
        elif (item := given.get(field.key)) is not None or field.default is NO_DEFAULT:
            arguments[field.attribute] = _at(kind, item, place.inside(field.key))
    return cls(**arguments)


@cache
def _keys(cls: Any) -> dict[str, None]:
    return dict.fromkeys(field.key for field in flat_fields(cls))


@cache
def _taken(cls: type) -> list[tuple[Field, Any]]:
    return [(field, field.type) for field in fields_of(cls) if not field.is_computed]


def proper_name(
    key: object, known: Collection[str], code: str = "bad_request", called: str = "request"
) -> str:
    """The known name that a key spells. Passing over a mistyped one would give a wrong score unseen."""
    name = key if isinstance(key, str) and key in known else keyword(key)
    if name not in known:
        near = nearest(name, known or ("",))
        raise _Place(code, called, "").refusal("input.unknown", key=quoted(key), nearest=near)
    return name


def entries(
    value: object, known: Collection[str], code: str = "bad_request", called: str = "request"
) -> dict[str, Any]:
    """A table's entries under their proper names, for a table whose keys are known only at run time."""
    if not isinstance(value, Mapping):
        raise refusal(code, called, message("input.object"), value)
    found = {}
    for key, entry in value.items():
        if (name := proper_name(key, known, code, called)) in found:
            raise _Place(code, called, "").refusal("input.repeated", key=quoted(key))
        found[name] = entry
    return found


def refusal(code: str, called: str, expected: Text, value: object) -> TilesightError:
    """The error that says what a value should have been."""
    return _Place(code, called, "").refusal("input.expected", expected=expected, value=quoted(value))


def _table(value: object, most: AtMost | None) -> Mapping[str, object]:
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise Expected(message("input.object"))
    if most and len(value) > most.value:
        raise Expected(message("input.short_object").format(limit=most.value))
    return value


def _items(origin: Any, kinds: Sequence[Any], value: object, place: _Place, most: AtMost | None) -> Any:
    is_listed = isinstance(value, list | tuple)
    items: Any = value
    if origin is tuple and kinds[-1] is not ...:
        if not is_listed or len(items) != len(kinds):
            raise Expected(message("input.list_of").format(count=len(kinds)))
        return tuple(_at(kind, item, place) for kind, item in zip(kinds, items, strict=True))
    if not is_listed:
        raise Expected(message("input.list"))
    if most and len(items) > most.value:
        raise Expected(message("input.short_list").format(limit=most.value))
    checked = [_at(kinds[0], item, place) for item in items]
    return checked if origin is list else tuple(checked)


def _choice(value: object, choices: Collection[Any]) -> Any:
    word = keyword(quoted(value) if type(value) is int else value)
    for choice in choices:
        if word == keyword(str(choice)):
            return choice
    raise Expected(message("input.one_of").format(choices=", ".join(map(str, choices))))


def _text(value: object, marks: Collection[Any]) -> Any:
    if choices := mark(marks, OneOf):
        return _choice(value, choices.value)
    if not isinstance(value, str):
        raise Expected(message("input.text"))
    if (most := mark(marks, AtMost)) and len(value) > most.value:
        raise Expected(message("input.short_text").format(limit=most.value))
    return value


def _flag(value: object, marks: Collection[Any]) -> bool:
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    if (word := keyword(value)) in _FLAGS:
        return _FLAGS[word]
    raise Expected(message("input.flag"))


def _number(value: object, marks: Collection[Any], is_whole: bool = False) -> float:
    number, bounds = _as_number(value), mark(marks, Range)
    if number is not None and (not bounds or bounds.low <= number <= bounds.high):
        if number == int(number):
            return int(number)
        if not is_whole:
            return number
    key = "whole" if is_whole else "number"
    if not bounds:
        raise Expected(message(f"input.any_{key}"))
    raise Expected(message(f"input.{key}").format(low=bounds.low, high=bounds.high))


def _as_number(value: object) -> float | None:
    if isinstance(value, str) and len(value) <= MAX_WORD_LENGTH:
        try:
            value = float(narrow(value))
        except ValueError:
            return None
    if isinstance(value, float):
        return value if isfinite(value) else None
    return value if type(value) is int else None


_SCALARS: dict[Any, Callable[[object, Collection[Any]], Any]] = {
    str: _text,
    bool: _flag,
    float: _number,
    int: lambda value, marks: _number(value, marks, is_whole=True),
    Any: lambda value, marks: value,
    object: lambda value, marks: value,
}
