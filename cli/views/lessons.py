"""What was learnt of a tile set, and the sheets to learn one from."""

import os
import tempfile
from argparse import Namespace
from io import BytesIO
from pathlib import Path

from PIL import Image

from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.cli.arguments import OVERWRITE, Flag, bad_option
from tilesight.cli.files.pictures import check_targets, save_picture
from tilesight.cli.terminal.output import print_json, remark, say
from tilesight.cli.views.words import pictures
from tilesight.scoring import TilesightError, parse_tiles
from tilesight.scoring.hands.tiles import names_of
from tilesight.vision import STANDARD_SHEETS, Lesson

PICTURE_FLAGS = (
    Flag("--annotate", type=Path, metavar="PATH", help="save the picture here, not in a temporary file"),
    OVERWRITE,
)


def check_picture_flags(given: Namespace, photos: list[str]) -> None:
    if not (target := given.annotate):
        return
    check_targets([target], photos, given.overwrite)
    if target.suffix.lower() not in (".jpg", ".jpeg", ".png", ".webp") or not target.parent.is_dir():
        raise bad_option(message("learn_command.bad_target"))


def show_lesson(lesson: Lesson, given: Namespace) -> None:
    path, info, language = saved_picture(lesson.picture, given), lesson.tileset, given.language
    if given.json:
        print_json(lesson.to_json(language) | {"picture": path})
        return
    learnt = {"count": len(lesson.faces), "name": quoted(info.name), "kinds": len(info.tiles)}
    say(message("learn_command.learnt").format(**learnt), language)
    for warning in lesson.warnings:
        say(message("learn_command.warning").format(message=warning.message), language)
    if path:
        say(message("learn_command.picture").format(path=path), language)


def saved_picture(jpeg: bytes, given: Namespace) -> str | None:
    """Where the picture went. Failing to save it does not undo the lesson."""
    if not jpeg:
        return None
    try:
        if not (path := given.annotate):
            descriptor, path = tempfile.mkstemp(".jpg", "tilesight-")
            os.close(descriptor)
        save_picture(Image.open(BytesIO(jpeg)), Path(path))
        return str(path)
    except OSError as error:
        remark(message("learn_command.no_picture").format(reason=error.strerror or error), given.language)
    except TilesightError as error:
        remark(error.message, given.language)
    return None


def show_sheets(language: str) -> None:
    print(message("learn_command.lay_out").render(language))
    for name, rows in STANDARD_SHEETS.items():
        print(f"\n{name}")
        for row in rows.split(" / "):
            tiles = parse_tiles(row)
            print(f"  {row:<12}{pictures(tile.code for tile in tiles)}   {names_of(tiles).render(language)}")
