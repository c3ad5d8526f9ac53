"""`tilesight sheet`"""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import write
from tilesight.cli.arguments import Flag, UsageError, command, switch
from tilesight.cli.terminal.output import print_json
from tilesight.cli.views.sheet import show_game, show_standings
from tilesight.scoring.sheet import ScoreSheet, as_csv, read_backup, standings
from tilesight.scoring.sheet.exports import MAX_BACKUP_BYTES
from tilesight.scoring.sheet.view import standing_of


def _date(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ArgumentTypeError("give a date such as 2026-03-07") from None


@command(
    "FILE...",
    Flag("files", nargs="+", metavar="FILE", help="a score sheet or a backup; - for standard input"),
    Flag("--evening", type=_date, metavar="DATE", help="only the games of this evening"),
    switch("--json", "print a line of JSON for each game, and one for the totals of several"),
    switch("--csv", "print every entry for a spreadsheet"),
)
def sheet(given: Namespace) -> None:
    """Print each saved game's standings and who pays whom, and then the totals of all the games."""
    if given.json and given.csv:
        raise UsageError("give --json or --csv, not both")
    games = {game.summary.id: game for name in given.files for game in _games_in(name)}
    chosen = [game for game in games.values() if given.evening in (None, game.summary.evening)]
    if not chosen:
        raise TilesightError("no_games", message("history.no_games"))
    if given.csv:
        sys.stdout.buffer.write(as_csv(chosen, given.language).encode(errors="replace"))
        return
    tables = standings(game.summary for game in chosen) if chosen[1:] else []
    if given.json:
        for line in _as_json(chosen):
            print_json(write(line, given.language))
        if tables:
            print_json(write({"tables": tables}, given.language))
        return
    for game in chosen:
        show_game(game, given.language)
    for table in tables:
        if table.games > 1:
            show_standings(table, given.language)


def _games_in(name: str) -> list[ScoreSheet]:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        saved = file.read(MAX_BACKUP_BYTES + 1)
    try:
        return read_backup(saved)
    except TilesightError as error:
        reason = message("history.in_file").format(name=name, reason=error.message)
        raise TilesightError(error.code, reason, error.fields) from None


def _as_json(games: list[ScoreSheet]) -> Iterator[object]:
    for game in games:
        shown = {"names": game.shown_names, "standing": standing_of(game)}
        yield shown | {"outcome": game.outcome, "summary": game.summary}
