"""`tilesight score`"""

import os
import re
from functools import partial
from typing import Annotated

import typer

from tilesight import scoring
from tilesight.cli import options
from tilesight.cli.jobs import Job, Photos, Reply, run_jobs
from tilesight.cli.output import choose_language, print_error
from tilesight.scoring import Hand, Situation, Text, TilesightError, load_rules

# The notation has no dots; it may have slashes, but not before a word.
_LIKE_A_PATH = re.compile(r"\.[A-Za-z]\w{1,4}$|\\|^[~./]|/[A-Za-z_.]{5}|^(?!back)[A-Za-z_][\w-]*/")
_NOTHING = "Give a photo, a hand in quotes, or --batch FILE."
_BATCH_ALONE = "--batch takes no photo, hand, --claimed, --winning-tile or --annotate beside it."
_UNQUOTED = Text(
    "Each word was scored as a hand of its own. To score them as one, put them in quotes.",
    "每个词都被当作一手牌。要合为一手，请加引号。",
    "每個詞都被當作一手牌。要合為一手，請加引號。",
)


def _flag(name: str, meaning: str) -> object:
    return typer.Option(name, help=meaning)


def _seat(meaning: str, *names: str) -> object:
    return typer.Option(*names, metavar="WIND", help=meaning)


def score(
    inputs: Annotated[list[str] | None, typer.Argument(metavar="PHOTO_OR_HAND...")] = None,
    rules: options.Rules = None,
    seat: Annotated[str | None, _seat("The winner's seat; east deals.", "--seat", "--seat-wind")] = None,
    round_wind: Annotated[str | None, _seat("The round's wind.", "--round", "--round-wind")] = None,
    self_drawn: Annotated[
        bool | None, typer.Option("--self-drawn/--no-self-drawn", help="Whether the tile came from the wall.")
    ] = None,
    discarder: Annotated[str | None, _seat("Who gave the winning tile.", "--discarder")] = None,
    last_wall_tile: Annotated[bool, _flag("--last-wall-tile", "The last tile or last discard.")] = False,
    last_of_kind: Annotated[bool, _flag("--last-of-kind", "Its other three copies are face up.")] = False,
    replacement_tile: Annotated[bool, _flag("--replacement-tile", "Drawn after a kong or flower.")] = False,
    consecutive_kongs: Annotated[bool, _flag("--consecutive-kongs", "After two kongs in a row.")] = False,
    robbed_kong: Annotated[bool, _flag("--robbed-kong", "Taken as it was added to a pung.")] = False,
    first_turn: Annotated[bool, _flag("--first-turn", "Won on the first turn.")] = False,
    ready_declared: Annotated[bool, _flag("--ready-declared", "Ready was declared.")] = False,
    ready_when: Annotated[
        str | None, typer.Option(metavar="WHEN", help="dealt, first_turn or later.")
    ] = None,
    dealer_repeats: Annotated[str | None, typer.Option(metavar="N", help="The dealer's repeats.")] = None,
    wilds: Annotated[list[str] | None, typer.Option(metavar="TILES", help="The wild kinds.")] = None,
    liable: Annotated[str | None, _seat("Who pays for everybody.", "--liable")] = None,
    eighth_flower_from: Annotated[str | None, _seat("Who lost that flower.", "--eighth-flower-from")] = None,
    declared_total: Annotated[str | None, typer.Option(metavar="N", help="What a false win claimed.")] = None,
    claimed: Annotated[
        str | None, typer.Option(metavar="SETS", help='The claimed sets, as "777z 123m", or "none".')
    ] = None,
    winning_tile: Annotated[str | None, typer.Option(metavar="TILE", help="The tile that came last.")] = None,
    tileset: options.Tileset = None,
    model: options.Model = None,
    annotate: options.Annotate = None,
    batch: Annotated[
        str | None, typer.Option(metavar="FILE|-", help="Score a /v1/score body from each line.")
    ] = None,
    as_json: options.Json = False,
    language: options.Language = None,
) -> None:
    """Say whether a hand wins and what it scores.

    Give a photo, or a hand in quotes: "[777z] 567m 123345p 2m +2m 15f". Brackets hold a claimed meld,
    parentheses a concealed kong, and + marks the winning tile. A hand that does not win still exits 0.
    """
    given, tongue = inputs or [], choose_language(language)
    if batch is None and not given:
        raise typer.BadParameter(_NOTHING)
    if batch is not None and (given or claimed or winning_tile or annotate):
        raise typer.BadParameter(_BATCH_ALONE)
    paths = [text for text in given if _is_photo(text)]
    try:
        rule_set = None if rules is None else load_rules(rules)
        situation = Situation.from_json(
            {
                "seat_wind": seat,
                "round_wind": round_wind,
                "self_drawn": self_drawn,
                "discarder": discarder,
                "last_wall_tile": last_wall_tile,
                "last_of_kind": last_of_kind,
                "replacement_tile": replacement_tile,
                "consecutive_kongs": consecutive_kongs,
                "robbed_kong": robbed_kong,
                "first_turn": first_turn,
                "ready_declared": ready_declared,
                "ready_when": ready_when,
                "dealer_repeats": dealer_repeats,
                "wilds": wilds,
                "liable": liable,
                "eighth_flower_from": eighth_flower_from,
                "declared_total": declared_total,
            }
        )
        photos = Photos(paths, model, annotate, tongue)
    except TilesightError as error:
        for _ in range(len(given) if as_json and given else 1):
            print_error(error, as_json=as_json, language=tongue)
        raise typer.Exit(1) from None

    show = None
    if not as_json:
        from tilesight.cli.display import show_report

        show = partial(show_report, language=tongue)
    if batch is not None:
        from tilesight.cli.batch import batch_jobs

        run_jobs(batch_jobs(batch, rule_set, situation, tongue), show, tongue)
        return

    def score_typed(text: str) -> Reply:
        hand = Hand.parse(text).corrected(claimed=claimed, winning_tile=winning_tile)
        return scoring.score(hand, rule_set, situation).to_json(tongue)

    def job_for(text: str, number: int) -> Job:
        if text not in photo_names:
            return Job(f"#{number}" if len(given) > 1 else None, partial(score_typed, text))
        return photos.job(
            text,
            lambda reader, path: reader.score(
                path,
                rules=rule_set,
                situation=situation,
                claimed=claimed,
                winning_tile=winning_tile,
                tileset=tileset,
            ),
        )

    photo_names = set(paths)
    jobs = [job_for(text, number) for number, text in enumerate(given, 1)]
    try:
        run_jobs(jobs, show, tongue, workers=photos.workers, progress=photos.progress(len(jobs)))
    finally:
        if len(given) > 1 and not paths and all(len(text) <= 10 and " " not in text for text in given):
            typer.echo(_UNQUOTED.render(tongue), err=True)


def _is_photo(text: str) -> bool:
    """A name that exists or looks like a file's; a missing photo must not be refused as a mistyped hand."""
    return os.path.exists(text) or bool(_LIKE_A_PATH.search(text))  # noqa: PTH110 (never raises)
