"""Writes a declared value as JSON data."""

from collections.abc import Mapping
from typing import Any

from tilesight.base.messages.text import Text
from tilesight.base.schema.declaring import DECLARED, FLAT, SPARSE, Json, WrittenBy, fields_of, mark

_PLAIN = frozenset((str, int, float, bool, type(None)))


def write(value: Any, language: str = "en") -> Any:
    """The value as dicts, lists, texts and numbers, with each `Text` in this language.

    An object with a `json_form` method is written as what that returns.
    """
    kind = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, Text):
        return value.render(language)
    if hasattr(kind, "json_form"):
        return write(value.json_form(), language)
    if kind in DECLARED:
        return _object(value, language)
    if isinstance(value, Mapping):
        return {write(key, language): write(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [write(item, language) for item in value]
    if hasattr(kind, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"{kind.__name__} has no @schema and no json_form")


def _object(value: Any, language: str) -> Json:
    written: Json = {}
    kind: type = type(value)
    for field in fields_of(kind):
        item = getattr(value, field.attribute)
        if field.marks:
            if SPARSE in field.marks and item == field.default:
                continue
            if item is not None and (writer := mark(field.marks, WrittenBy)):
                item = writer.value(item)
            if FLAT in field.marks:
                written |= write(item, language)
                continue
        written[field.key] = write(item, language)
    return written
