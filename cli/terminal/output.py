"""The standard streams: their language, and the JSON, messages and errors that go to them."""

import io
import json
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.scoring import LANGUAGES, Text, TilesightError, match_language

_LANGUAGE_SETTINGS = ("TILESIGHT_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def choose_language(tag: str | None = None) -> str:
    """The language asked for; otherwise the environment's, or English."""
    if tag is None:
        return match_language(next(filter(None, map(os.environ.get, _LANGUAGE_SETTINGS)), "")) or "en"
    if language := match_language(tag):
        return language
    reason = message("command.bad_language").format(known=", ".join(LANGUAGES), tag=quoted(tag))
    raise TilesightError("bad_language", reason)


def prepare_streams() -> None:
    """A terminal that cannot show Chinese gets question marks, not a crash. A closed stream is None."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise TilesightError("system_error", message("command.output_closed"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise TilesightError("system_error", message("command.input_closed"))
    return sys.stdin.buffer


def discard_output() -> None:
    """Once writing has failed. Python flushes once more on its way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def system_error(error: OSError) -> TilesightError:
    """What the system refused. If that was standard output, nothing more is sent there."""
    try:
        sys.stdout.flush()
    except OSError:
        discard_output()
    where = f"{error.filename}: " if error.filename else ""
    return TilesightError("system_error", f"{where}{error.strerror or error}")


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " if letter.isspace() else "?" for letter in text)


def say(text: Text, language: str) -> None:
    print(printable(text.render(language)))


def remark(text: Text, language: str) -> None:
    """A line that is no part of the result."""
    print(printable(text.render(language)), file=sys.stderr, flush=True)


@contextmanager
def warnings_as_remarks(language: str) -> Iterator[None]:
    """Shows each warning of ours once, as one line in this language."""
    usual, shown = warnings.showwarning, set()

    def show(warning: Any, *place: Any) -> None:
        if not (warning.args and isinstance(text := warning.args[0], Text)):
            usual(warning, *place)
        elif text not in shown:
            shown.add(text)
            remark(text, language)

    with warnings.catch_warnings(action="always", category=UnicodeWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def print_json(data: Any) -> None:
    is_unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    print(json.dumps(data, ensure_ascii=not is_unicode), flush=True)


def print_error(
    error: TilesightError, *, source: str | None = None, as_json: bool = False, language: str | None = None
) -> None:
    """One line on stderr, after the input's name if given; or the error object on stdout."""
    language = language or choose_language()
    if as_json:
        print_json(error.to_json(language))
        return
    reason = error.message.render(language)
    where = f"{source}: " if source and source not in reason else ""
    remark(Text.plain(f"{message('command.error').render(language)}{where}{reason}"), language)
