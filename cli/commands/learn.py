"""`tilesight learn`"""

import sys
from argparse import Namespace

from tilesight.base.messages import message
from tilesight.cli.arguments import JSON, MODEL, Flag, command, switch
from tilesight.cli.terminal.output import print_error, print_json, remark
from tilesight.cli.views.lessons import (
    PICTURE_FLAGS,
    check_picture_flags,
    saved_picture,
    show_lesson,
    show_sheets,
)
from tilesight.vision import STANDARD_SHEETS, Reader, SheetError, TileSets


@command(
    "[NAME PHOTO...]",
    Flag("name", nargs="?", metavar="NAME", help="what to call the set"),
    Flag("photos", nargs="*", metavar="PHOTO", help="the tiles in rows, or a hand"),
    Flag(
        "--rows",
        action="append",
        metavar="TILES",
        help='once for each photo: its rows from the top, as "123456789m / 1234567z"',
    ),
    Flag(
        "--hand",
        action="append",
        metavar="TILES",
        help='in place of --rows, once for each photo of a hand: its tiles, as "123m456p789s11122z 15f"',
    ),
    switch("--add", "add to the set of this name"),
    switch("--force", "replace a set of this name, and accept labels that the model disputes"),
    switch("--show-sheets", "show the standard sheets"),
    *(*PICTURE_FLAGS, MODEL, JSON),
)
def learn(given: Namespace) -> int:
    """Learn a tile set from photos of it laid out in rows, or of ordinary hands.

    With no NAME, show how to lay out the rows.
    """
    if given.show_sheets or given.name is None:
        if given.json:
            print_json({"sheets": dict(STANDARD_SHEETS)})
        else:
            show_sheets(given.language)
        return 0
    check_picture_flags(given, given.photos)
    if sys.stderr.isatty():
        remark(message("learn_command.working"), given.language)
    try:
        lesson = TileSets(Reader(given.model)).learn(
            given.name,
            given.photos,
            given.rows,
            hands=given.hand,
            add=given.add,
            replace=given.force,
            accept_disputed=given.force,
        )
    except SheetError as error:
        print_error(error, as_json=given.json, language=given.language)
        if path := saved_picture(error.picture, given):
            remark(message("learn_command.picture").format(path=path), given.language)
        return 1
    show_lesson(lesson, given)
    return 0
