"""`tilesight read`"""

from functools import partial
from typing import Annotated

import typer

from tilesight.cli import options
from tilesight.cli.jobs import Photos, run_jobs
from tilesight.cli.output import choose_language, print_error
from tilesight.scoring import TilesightError, load_rules


def read(
    paths: Annotated[list[str], typer.Argument(metavar="PHOTO...")],
    rules: options.Rules = None,
    tileset: options.Tileset = None,
    model: options.Model = None,
    annotate: options.Annotate = None,
    as_json: options.Json = False,
    language: options.Language = None,
) -> None:
    """List every tile in a picture, whether or not they make a hand.

    --rules only narrows the kinds to mahjong tiles or Xiangqi pieces.
    """
    tongue = choose_language(language)
    try:
        rule_set = None if rules is None else load_rules(rules)
        photos = Photos(paths, model, annotate, tongue)
    except TilesightError as error:
        for _ in range(len(paths) if as_json else 1):
            print_error(error, as_json=as_json, language=tongue)
        raise typer.Exit(1) from None

    show = None
    if not as_json:
        from tilesight.cli.display import show_faces

        show = partial(show_faces, language=tongue)
    jobs = [
        photos.job(path, lambda reader, photo: reader.read(photo, rules=rule_set, tileset=tileset))
        for path in paths
    ]
    run_jobs(jobs, show, tongue, workers=photos.workers, progress=photos.progress(len(jobs)))
