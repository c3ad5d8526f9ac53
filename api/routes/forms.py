"""The fields beside a photo. Over HTTP each is text; called directly, each may be any JSON value."""

import base64
from collections.abc import Collection
from typing import Any

from tilesight.base.inputs import Fields, parse_json
from tilesight.base.messages import message
from tilesight.scoring.situation import SITUATION_FIELDS

LISTS = ("rows", "hands", *(field.name for field in SITUATION_FIELDS if field.kind == "tiles" or field.many))
"""The fields that a form may give more than once."""

_FIELDS = Fields("bad_request")


class Form:
    """A field that is null or blank is absent."""

    def __init__(self, request: object, known: Collection[str]) -> None:
        given = _FIELDS.table("request", request, known)
        self.values: dict[str, Any] = {name: v for name, v in given.items() if v not in (None, "")}

    def flag(self, name: str) -> bool:
        return _FIELDS.flag(name, self.values.get(name, False))

    def text(self, name: str) -> str | None:
        value = self.values.get(name)
        if not isinstance(value, str | None):
            raise _FIELDS.refusal(name, message("input.text"), value)
        return value

    def texts(self, name: str) -> list[str] | None:
        value = self.values.get(name, [])
        listed = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in listed):
            raise _FIELDS.refusal(name, message("input.text"), value)
        return listed or None

    def json(self, name: str) -> Any:
        value = self.values.get(name)
        return parse_json(value, "bad_request") if isinstance(value, str) else value


def data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
