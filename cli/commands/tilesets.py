"""`tilesight tilesets` and its subcommands."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tilesight.base.files import write_whole
from tilesight.base.inputs import decode_text
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.cli.arguments import JSON, MODEL, Flag, command, switch
from tilesight.cli.terminal.output import print_json, say, standard_input
from tilesight.cli.views.lessons import PICTURE_FLAGS, check_picture_flags, show_lesson
from tilesight.scoring import Text, Tile, TilesightError, format_tiles
from tilesight.vision import Reader, TileSets
from tilesight.vision.tilesets.store.archive import MAX_BYTES
from tilesight.vision.tilesets.store.folder import SUFFIX
from tilesight.vision.tilesets.store.names import checked

MAX_FACES_BYTES = 1_000_000

_NAME = Flag("name", metavar="NAME", help="a learnt set")


@command("[COMMAND]", JSON)
def list_sets(given: Namespace) -> None:
    """Manage learnt tile sets. With no command, list them.

    Commands:
      list     List the sets and the tiles that each knows.
      improve  Learn from a photo that was misread.
      remove   Delete a set.
      restore  Bring back the set that one replaced.
      export   Save a set as one file, to keep or to pass on.
      import   Store a set that was exported.
    """
    found = TileSets().list()
    if given.json:
        print_json({"tilesets": [info.to_json(given.language) for info in found]})
        return
    for info in found:
        line = message("tilesets_command.damaged") if info.damaged else message("tilesets_command.entry")
        tiles = format_tiles(map(Tile, info.tiles))
        say(line.format(name=info.name, tiles=tiles, faces=info.faces), given.language)
    if not found:
        say(message("tilesets_command.none"), given.language)


@command("NAME", _NAME, JSON)
def remove(given: Namespace) -> None:
    """Delete a set."""
    TileSets().remove(given.name)
    _confirm(given, message("tilesets_command.removed").format(name=quoted(given.name)), {"name": given.name})


@command("NAME", _NAME, JSON)
def restore(given: Namespace) -> None:
    """Bring back the set that this one replaced."""
    info = TileSets().restore(given.name)
    restored = message("tilesets_command.restored").format(name=quoted(info.name))
    _confirm(given, restored, info.to_json(given.language))


@command(
    "NAME [FILE]",
    _NAME,
    Flag("file", nargs="?", type=Path, default=Path(), metavar="FILE", help=f"by default NAME{SUFFIX}"),
    switch("--force", "replace the file if it exists"),
    JSON,
)
def export(given: Namespace) -> None:
    """Save a set as one file, to keep or to pass on."""
    data = TileSets().export(given.name)
    path = given.file / f"{checked(given.name)}{SUFFIX}" if given.file.is_dir() else given.file
    with _using(path):
        if path.exists() and not (given.force and path.is_file()):
            raise TilesightError("file_exists", message("tilesets_command.in_the_way").format(path=path))
        write_whole(path, data)
    _confirm(given, message("tilesets_command.exported").format(path=path), {"file": str(path)})


@command(
    "FILE",
    Flag("file", type=Path, metavar="FILE", help="an exported set, or - for standard input"),
    Flag("--name", metavar="NAME", help="store it under another name"),
    switch("--force", "replace a set of that name"),
    JSON,
)
def import_set(given: Namespace) -> None:
    """Store a set that was exported."""
    info = TileSets().import_(_start_of(given.file, MAX_BYTES + 1), given.name, replace=given.force)
    imported = message("tilesets_command.imported").format(name=quoted(info.name))
    _confirm(given, imported, info.to_json(given.language))


@command(
    "NAME PHOTO FACES",
    _NAME,
    Flag("photo", metavar="PHOTO", help="the photo that was misread"),
    Flag(
        "faces",
        type=Path,
        metavar="FACES",
        help="what score --json printed, each wrong `tile` put right; or -",
    ),
    switch("--create", "make the set if it is not there"),
    *(*PICTURE_FLAGS, MODEL, JSON),
)
def improve(given: Namespace) -> None:
    """Learn from a photo that was misread."""
    check_picture_flags(given, [given.photo])
    corrected = _faces_in(_start_of(given.faces, MAX_FACES_BYTES + 1))
    sets = TileSets(Reader(given.model))
    show_lesson(sets.improve(given.name, given.photo, corrected, create=given.create), given)


def _confirm(given: Namespace, line: Text, data: dict[str, Any]) -> None:
    if given.json:
        print_json(data)
    else:
        say(line, given.language)


def _faces_in(saved: bytes) -> Any:
    try:
        if len(saved) <= MAX_FACES_BYTES:
            reply = json.loads(decode_text(saved, "bad_faces"))
            return reply if isinstance(reply, list) else reply["faces"]
    except (ValueError, RecursionError, KeyError, TypeError):
        pass
    refusal = message("tilesets_command.not_faces").format(limit=MAX_FACES_BYTES // 10**6)
    raise TilesightError("bad_faces", refusal)


def _start_of(path: Path, length: int) -> bytes:
    with _using(path), standard_input() if str(path) == "-" else path.open("rb") as file:
        return file.read(length)


@contextmanager
def _using(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refusal = message("tilesets_command.unusable").format(path=path, reason=error.strerror)
        raise TilesightError("bad_file", refusal) from None
