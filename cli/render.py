"""`tilesight render`"""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tilesight.cli.output import Progress, printable
from tilesight.datasets.scenes.folder import render_folder
from tilesight.datasets.scenes.materials import gather_materials
from tilesight.scoring import Text, TilesightError

MAX_SCENES = 99_999
Paths = list[Path] | None


class Game(StrEnum):
    mahjong = "mahjong"
    xiangqi = "xiangqi"


def render(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder to write to.")],
    count: Annotated[int, typer.Option(min=1, max=MAX_SCENES, help="How many scenes.")] = 100,
    game: Annotated[
        Game | None, typer.Option(help="By default, two mahjong scenes to one of Xiangqi.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and inputs give the same scenes.")] = 0,
    size: Annotated[int, typer.Option(min=480, max=4096, help="The long side, in pixels.")] = 1280,
    hands_only: Annotated[bool, typer.Option("--hands-only", help="Leave out the jumbles of tiles.")] = False,
    art: Annotated[
        Paths, typer.Option(help="Faces as DESIGN/5m.png, or crops as 5m/ANY.jpg. Repeatable.")
    ] = None,
    backgrounds: Annotated[Paths, typer.Option(help="A folder of table tops. Repeatable.")] = None,
    fonts: Annotated[
        Paths, typer.Option(help="A font or folder of fonts, in place of ours. Repeatable.")
    ] = None,
) -> None:
    """Render table scenes, as a YOLO dataset with a file of the true hands."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise TilesightError("bad_option", f"{str(folder)!r} is in use. Name a new or empty folder.")
    materials = gather_materials(art or [], backgrounds or [], fonts or [])
    games: Sequence[str] = [game.value] if game else ["mahjong", "mahjong", "xiangqi"]
    progress = Progress(count, Text.plain("scenes"), "en")
    photos = render_folder(
        folder,
        count,
        materials,
        games=games,
        seed=seed,
        jumbles=not hands_only,
        long_side=size,
        progress=progress.advance,
    )
    progress.clear()
    print(
        printable(f"Wrote {count} scenes with {sum(len(photo.boxes) for photo in photos)} boxes to {folder}")
    )
