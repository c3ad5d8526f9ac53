"""What a set may be called, and the file name that stands for it."""

from urllib.parse import quote, unquote_to_bytes

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted

MAX_LENGTH = 40
AUTO = "auto"  # stands for whichever set a photo resembles, unless a set has this name


def checked(name: object) -> str:
    """The name with plain characters and single spaces."""
    plain = " ".join(narrow(name).split()) if isinstance(name, str) and len(name) <= 4 * MAX_LENGTH else ""
    fits = 0 < len(plain.casefold()) <= MAX_LENGTH
    if not fits or not plain.isprintable() or plain.startswith(".") or {"/", "\\"} & set(plain):
        raise TilesightError(
            "bad_tileset_name", message("tileset.bad_name").format(name=quoted(name), limit=MAX_LENGTH)
        )
    return plain


def file_stem(name: str) -> str:
    """Short, safe on any file system, and the same in any letter case."""
    return quote(checked(name).casefold().encode("punycode"), safe="").replace(".", "%2E")


def replaced_stem(name: str) -> str:
    """Where the set that this one replaced is kept. No name has this stem."""
    return f"{file_stem(name)}.replaced"


def name_of(stem: str) -> str | None:
    """Undoes `file_stem`, but for the letter case. None for a file that is not ours."""
    try:
        name = unquote_to_bytes(stem).decode("punycode")
        return name if file_stem(name) == stem else None
    except (UnicodeError, TilesightError):
        return None
