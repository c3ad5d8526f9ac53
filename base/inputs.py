"""Reads what people type and save: any case, width or line ending, with clear refusals."""

import json
import re
import unicodedata
import warnings
from collections.abc import Collection
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted

MAX_WORD_LENGTH = 100
MAX_JSON_LENGTH = 64 * 1024

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = {"gb18030": "GB18030", "big5hkscs": "Big5", "cp932": "Shift JIS", "cp1252": "Windows-1252"}
_ASCII_RUN = re.compile(rb"(?<=[\t-~])(?:[\t-~]{2})+(?=[\t-~])")  # in pairs, which keeps UTF-16 in step
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f"
_PLAIN_MARKS = str.maketrans("【】〔〕、", "[][],", _INVISIBLE)
STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_BARE_WORD = re.compile(r"(?i)\b(true|false|null)\b")

_REPEATED = message("input.repeated")


def narrow(text: str) -> str:
    """The text with full-width characters made plain and invisible ones dropped."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)


def keyword(value: object) -> str:
    """A name in its one spelling: `Self-Drawn` is `self_drawn`. Empty for what cannot be a name."""
    if not isinstance(value, str) or len(value) > MAX_WORD_LENGTH:
        return ""
    return narrow(value).strip().lower().replace("-", "_").replace(" ", "_")


class SavedText(NamedTuple):
    text: str
    encoding: str | None
    """What it was taken to be, if it was not Unicode."""

    @property
    def note(self) -> Text | None:
        """A sentence that says so."""
        return message("input.read_as").format(encoding=self.encoding) if self.encoding else None


def decode(saved: bytes, code: str = "bad_text") -> SavedText:
    """A file's text, and its encoding unless that is Unicode. Refuses with this code what is no text."""
    import chardet

    sample = _ASCII_RUN.sub(b"", saved)  # or a file's English keys would outvote its few other words
    found = chardet.detect(sample, include_encodings=[*_UNICODE, *_LEGACY], compat_names=False)
    codec = found["encoding"] or "utf-8"
    try:
        return SavedText(saved.decode(codec), _LEGACY.get(codec))
    except UnicodeError:
        raise TilesightError(code, message("input.not_text")) from None


def decode_text(saved: bytes, code: str = "bad_text") -> str:
    """A file's text. If it was not Unicode, a `UnicodeWarning` says what it was read as."""
    decoded = decode(saved, code)
    if decoded.note:
        warnings.warn(UnicodeWarning(decoded.note), stacklevel=1)
    return decoded.text


def parse_json(text: str | bytes, code: str, limit: int = MAX_JSON_LENGTH) -> object:
    """JSON as it is typed, too: with full-width marks, curly quotes or `True`. Refuses with this code."""
    if len(text) > limit:
        raise TilesightError("too_large", message("input.json_too_long").format(limit=limit))

    def entries(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs) and (twice := [key for key, value in pairs if found[key] != value]):
            raise TilesightError(code, _REPEATED.format(where="JSON", key=quoted(twice[0])))
        return found

    try:
        try:
            return json.loads(text, object_pairs_hook=entries)
        except ValueError:
            typed = decode_text(text, code) if isinstance(text, bytes) else text
            plain = narrow(typed).translate(STRAIGHT_QUOTES)
            return json.loads(
                _BARE_WORD.sub(lambda match: match[0].lower(), plain), object_pairs_hook=entries
            )
    except (ValueError, RecursionError) as error:
        raise TilesightError(code, message("input.not_json").format(reason=str(error)[:100])) from None


def nearest(word: str, known: Collection[str]) -> str:
    from difflib import SequenceMatcher

    return max(known, key=lambda name: SequenceMatcher(None, word, keyword(name)).ratio())
