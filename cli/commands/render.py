"""`tilesight render`"""

from argparse import Namespace
from pathlib import Path

from tilesight.base.messages import message
from tilesight.cli.arguments import Flag, command, switch, whole_number
from tilesight.cli.files.folders import check_unused
from tilesight.cli.terminal.output import say
from tilesight.cli.terminal.progress import Count
from tilesight.datasets.scenes.folder import render_folder
from tilesight.datasets.scenes.materials import gather_materials

MAX_SCENES = 99_999
MAX_SEED = 2**64


def _paths(name: str, help: str) -> Flag:
    return Flag(name, type=Path, action="append", default=[], metavar="PATH", help=f"{help}; may be repeated")


@command(
    "FOLDER",
    Flag("folder", type=Path, metavar="FOLDER", help="a new or empty folder to write to"),
    Flag("--count", type=whole_number(1, MAX_SCENES), default=100, metavar="N", help="how many scenes; 100"),
    Flag(
        "--game",
        choices=("mahjong", "xiangqi", "flowers"),
        help="by default, two mahjong scenes to one of Xiangqi; flowers is heaps of them, with no hand",
    ),
    Flag(
        "--seed",
        type=whole_number(0, MAX_SEED),
        default=0,
        metavar="N",
        help="the same seed and inputs give the same scenes",
    ),
    Flag("--size", type=whole_number(480, 4096), default=1280, metavar="PIXELS", help="the long side; 1280"),
    switch("--hands-only", "only hands in the usual layouts: no jumbles, boards or look-alikes"),
    _paths("--art", "faces as DESIGN/5m.png, or crops as 5m/ANY.jpg"),
    _paths("--backgrounds", "a folder of table tops"),
    _paths("--clutter", "photos with no tile in them, to render some scenes over"),
    _paths("--fonts", "a font or folder of fonts, in place of ours"),
)
def render(given: Namespace) -> None:
    """Render table scenes, as a YOLO dataset with a file of the true hands."""
    check_unused(given.folder)
    materials = gather_materials(given.art, given.backgrounds, given.fonts, given.clutter)
    with Count(given.count, message("render_command.scenes"), given.language) as progress:
        photos = render_folder(
            given.folder,
            given.count,
            materials,
            games=[given.game] if given.game else ["mahjong", "mahjong", "xiangqi"],
            seed=given.seed,
            jumbles=not given.hands_only,
            long_side=given.size,
            progress=progress.advance,
        )
    boxes = sum(len(photo.boxes) for photo in photos)
    say(
        message("render_command.wrote").format(count=given.count, boxes=boxes, path=given.folder),
        given.language,
    )
