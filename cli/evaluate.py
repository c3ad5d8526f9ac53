"""`tilesight eval`"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import typer

from tilesight.cli.output import Progress, print_json, printable
from tilesight.datasets.formats import read_dataset
from tilesight.models.sessions import usable_cores
from tilesight.scoring import Text, TilesightError
from tilesight.vision import Reader
from tilesight.vision.evaluation.hands import evaluate_hand, read_true_hands, summarise
from tilesight.vision.evaluation.tiles import evaluate_tiles

_PHOTOS = Text.plain("photos")
_MISTAKES_SHOWN = 8


def evaluate(
    data: Annotated[list[Path], typer.Argument(help="A .jsonl file of true hands, or a labelled dataset.")],
    model: Annotated[Path | None, typer.Option(help="A model folder or ONNX file.")] = None,
    tileset: Annotated[str | None, typer.Option(help="A learnt tile set.")] = None,
    turn: Annotated[int, typer.Option(help="Turn each hand's photo by so many degrees first.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each input.")] = False,
) -> None:
    """Measure recognition: whole hands against a file of them, or tiles against their boxes."""
    for path in data:
        if not path.exists():
            raise TilesightError("data_not_found", f"There is no file or folder at {str(path)!r}.")
        if turn and path.suffix != ".jsonl":
            raise TilesightError("bad_option", "--turn is for a file of hands.")
    for path in data:
        is_hands = path.suffix == ".jsonl"
        figures = _hands(path, model, tileset, turn) if is_hands else _tiles(path, model, tileset)
        if as_json:
            print_json({"data": str(path), **figures})
        else:
            print(printable(str(path)))
            (_show_hands if is_hands else _show_tiles)(figures)


def _hands(path: Path, model: Path | None, tileset: str | None, turn: int) -> dict[str, Any]:
    hands, reader, outcomes = read_true_hands(path), Reader(model, threads=1), []
    progress, pool = Progress(len(hands), _PHOTOS, "en"), ThreadPoolExecutor(min(8, usable_cores()))
    try:
        for outcome in pool.map(lambda hand: evaluate_hand(reader, hand, turn=turn, tileset=tileset), hands):
            outcomes.append(outcome)
            progress.advance()
    finally:
        pool.shutdown(cancel_futures=True)
        progress.clear()
    return summarise(outcomes)


def _tiles(path: Path, model: Path | None, tileset: str | None) -> dict[str, Any]:
    photos = read_dataset(path)
    progress = Progress(len(photos), _PHOTOS, "en")
    figures = evaluate_tiles(Reader(model), photos, tileset=tileset, progress=progress.advance)
    progress.clear()
    return figures.to_json()


def _of(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "none to count"


def _show_hands(figures: Mapping[str, Any]) -> None:
    print(f"  {'set':<28}{'exact':>18}{'detection':>11}{'naming':>8}{'layout':>8}")
    for name, row in (*figures["sets"].items(), ("all", figures)):
        misses = "{detection:>11}{naming:>8}{layout:>8}".format(**row["misses"])
        print(f"  {printable(name):<28}{_of(row['exact'], row['hands']):>18}{misses}")
    print(f"  Wrong with an empty review: {figures['wrong_without_review']}")
    print(f"  Right, but with a review: {_of(figures['right_with_review'], figures['right_and_complete'])}")
    print(f"  Incomplete hands called complete: {_of(figures['invented_wins'], figures['incomplete'])}")
    for key, label in (
        ("exposed", "Exposed melds"),
        ("winning_tile", "Winning tile"),
        ("groups", "Every group"),
    ):
        if figures[key]["of"]:
            print(f"  {label} right: {_of(figures[key]['right'], figures[key]['of'])}")
    for note in figures["photos"]:
        fault = f"{note['fault']}: read {note['read']}; true {note['truth']}" if note["fault"] else "right"
        print(
            printable(
                f"  {Path(note['photo']).name}  {fault}; review: {', '.join(note['review']) or 'empty'}"
            )
        )


def _show_tiles(figures: Mapping[str, Any]) -> None:
    print(f"  {figures['photos']} photos; tiles right: {_of(figures['right'], figures['tiles'])}")
    print("  Precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}".format(**figures))
    print(
        "  Named right where found: {accuracy:.1%}; calibration error {calibration_error:.3f}".format(
            **figures
        )
    )
    if figures["flowers"]:
        print(f"  Flowers' numbers right: {_of(figures['flowers_right'], figures['flowers'])}")
    if mistakes := figures["mistakes"][:_MISTAKES_SHOWN]:
        print(
            "  Commonest mistakes: " + ", ".join("{truth} as {read} ({count})".format(**m) for m in mistakes)
        )
