"""The base of every error that tilesight raises on purpose."""

from collections.abc import Iterable
from typing import Any

from tilesight.base.messages.text import Text


class TilesightError(Exception):
    """A refusal with a permanent `code` for programs and a one-line message for people.

    `fields` names the parts of the input that are at fault, where they are known.
    """

    def __init__(self, code: str, message: str | Text, fields: Iterable[str] = ()) -> None:
        super().__init__(code, message)
        self.code = code
        self.fields = tuple(fields)
        self.message = message if isinstance(message, Text) else Text.plain(message)

    def __str__(self) -> str:
        return self.message.en

    def to_json(self, language: str = "en") -> dict[str, Any]:
        error = {"code": self.code, "message": self.message.render(language)}
        return {"error": {**error, "fields": list(self.fields)} if self.fields else error}
