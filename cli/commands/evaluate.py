"""`tilesight eval`"""

from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tilesight.base.messages import message
from tilesight.cli.arguments import JSON, MODEL, TILESET, Flag, bad_option, command
from tilesight.cli.jobs import workers_for
from tilesight.cli.terminal.output import print_json
from tilesight.cli.terminal.progress import Count
from tilesight.cli.terminal.screen import print_line
from tilesight.cli.views.figures import show_clutter_figures, show_hand_figures, show_tile_figures
from tilesight.cli.views.words import Json
from tilesight.datasets.formats import read_dataset
from tilesight.scoring import TilesightError
from tilesight.vision import Reader
from tilesight.vision.evaluation.clutter import clutter_photos, evaluate_clutter
from tilesight.vision.evaluation.hands import evaluate_hand, read_true_hands, summarise
from tilesight.vision.evaluation.tiles import LIST_FILE, evaluate_lists, evaluate_tiles


@command(
    "DATA...",
    Flag(
        "data",
        nargs="+",
        type=Path,
        metavar="DATA",
        help="a .jsonl file of true hands, a pieces.jsonl that lists every face, or a labelled dataset",
    ),
    Flag("--clutter", action="store_true", help="DATA are photos or folders with no tile in them"),
    Flag("--turn", type=int, default=0, metavar="DEGREES", help="turn each hand's photo first"),
    *(MODEL, TILESET, JSON),
)
def evaluate(given: Namespace) -> None:
    """Measure recognition: whole hands against a file of them, or tiles against their boxes."""
    for path in given.data:
        if not path.exists():
            raise TilesightError(
                "data_not_found", message("eval_command.not_found").format(path=repr(str(path)))
            )
        if given.turn and _measure(path, given)[0] is not _hands:
            raise bad_option(message("eval_command.turn_needs_hands"))
    for path in given.data:
        measure, show = _measure(path, given)
        figures = measure(path, given)
        if given.json:
            print_json({"data": str(path), **figures})
        else:
            print_line(str(path), "bold")
            show(figures, given.language)


def _measure(
    path: Path, given: Namespace
) -> tuple[Callable[[Path, Namespace], Json], Callable[[Json, str], None]]:
    """How this kind of data is measured, and how its figures are shown."""
    if given.clutter:
        return _clutter, show_clutter_figures
    if path.name == LIST_FILE or (path / LIST_FILE).is_file():
        return _lists, show_tile_figures
    return (_hands, show_hand_figures) if path.suffix == ".jsonl" else (_tiles, show_tile_figures)


def _clutter(path: Path, given: Namespace) -> Json:
    photos, reader = clutter_photos(path), Reader(given.model)
    with Count(len(photos), message("eval_command.photos"), given.language) as progress:
        return evaluate_clutter(reader, photos, tileset=given.tileset, progress=progress.advance)


def _lists(path: Path, given: Namespace) -> Json:
    truths, reader = read_true_hands(path / LIST_FILE if path.is_dir() else path), Reader(given.model)
    with Count(len(truths), message("eval_command.photos"), given.language) as progress:
        return evaluate_lists(reader, truths, tileset=given.tileset, progress=progress.advance)


def _hands(path: Path, given: Namespace) -> Json:
    hands, reader, results = read_true_hands(path), Reader(given.model, threads=1), []
    pool = ThreadPoolExecutor(workers_for(len(hands)))
    try:
        with Count(len(hands), message("eval_command.photos"), given.language) as progress:
            for result in pool.map(
                lambda h: evaluate_hand(reader, h, turn=given.turn, tileset=given.tileset), hands
            ):
                results.append(result)
                progress.advance()
    finally:
        pool.shutdown(cancel_futures=True)
    return summarise(results)


def _tiles(path: Path, given: Namespace) -> Json:
    photos, reader = read_dataset(path), Reader(given.model)
    with Count(len(photos), message("eval_command.photos"), given.language) as progress:
        return evaluate_tiles(reader, photos, tileset=given.tileset, progress=progress.advance).to_json()
