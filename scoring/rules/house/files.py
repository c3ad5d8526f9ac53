"""House rules as they are saved: TOML or JSON, in any common encoding."""

import re
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import STRAIGHT_QUOTES, decode_text, narrow, parse_json
from tilesight.base.messages import message

MAX_FILE_BYTES = 64 * 1024

_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")
"""Rules that are pasted from a chat or a web page often keep their Markdown fence."""
_BARE_FLAG = re.compile(r"(?i)(=[ \t]*)(true|false)\b")
_CHINESE_KEY = re.compile(r"(?m)^([ \t]*(?:\[\w+\.)?)([^\x00-\x7f]+)(?=[ \t]*[=.\]])")


def is_json(text: str) -> bool:
    return narrow(text).lstrip().startswith("{")


def refuse_too_large(saved: str | bytes) -> None:
    if len(saved) > MAX_FILE_BYTES:
        raise TilesightError("too_large", message("house_rules.too_large").format(limit=MAX_FILE_BYTES))


def house_rules_data(saved: bytes) -> object:
    """What a house-rules file holds, not yet checked."""
    import tomllib

    refuse_too_large(saved)
    text = _FENCE.sub("", re.sub(r"\r\n?", "\n", decode_text(saved, "bad_rules")))
    if is_json(text):
        return parse_json(text, "bad_rules")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            plain = _CHINESE_KEY.sub(r'\1"\2"', narrow(text).translate(STRAIGHT_QUOTES))
            return tomllib.loads(_BARE_FLAG.sub(lambda match: match[0].lower(), plain))
    except (ValueError, RecursionError) as error:
        raise TilesightError(
            "bad_rules", message("house_rules.not_toml").format(reason=str(error)[:200])
        ) from None


def read_file(path: Path) -> object:
    try:
        with path.expanduser().open("rb") as file:
            saved = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)[:200]
        unreadable = message("house_rules.unreadable").format(path=repr(str(path)[-200:]), reason=reason)
        raise TilesightError("bad_rules", unreadable) from None
    return house_rules_data(saved)
