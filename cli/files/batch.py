"""Reading a file with one request on each line."""

import io
import json
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import IO, cast

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import MAX_JSON_LENGTH, narrow
from tilesight.base.messages import message
from tilesight.cli.terminal.output import standard_input

_COMMENT_MARKS = ("#", "//", "```")
_LIST_START = re.compile(r"\[\s*(\{|$)")


def batch_lines(path: str) -> Iterator[tuple[int, str | bytes]]:
    """Each line that is neither blank nor a comment, with its number. `-` is standard input."""
    try:
        with standard_input() if path == "-" else Path(path).open("rb") as file:
            yield from _lines(file)
    except OSError as error:
        refusal = message("batch.unreadable").format(path=path, reason=error.strerror)
        raise TilesightError("bad_batch", refusal) from None


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str | bytes]]:
    """Holds one line at a time, and of an overlong one only enough for it to be refused."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, file))
    # Only UTF-16 and UTF-32 end their lines otherwise. Latin-1 keeps other bytes for the parser to decode.
    encoding = json.detect_encoding(buffered.peek(4))
    is_narrow = encoding.startswith("utf-8")
    with io.TextIOWrapper(buffered, "latin-1" if is_narrow else encoding, errors="replace") as text:
        for number in count(1):
            line = piece = text.readline(MAX_JSON_LENGTH + 1)
            if not line:
                return
            content = line.encode("latin-1") if is_narrow else line
            plain = narrow(
                content.decode(errors="replace") if isinstance(content, bytes) else content
            ).strip()
            if number == 1 and _LIST_START.match(plain):
                raise TilesightError("bad_batch", message("batch.is_list"))
            if plain and not plain.startswith(_COMMENT_MARKS):
                yield number, content
            while piece and not piece.endswith("\n"):
                piece = text.readline(MAX_JSON_LENGTH)
