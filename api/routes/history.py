"""Many games: totals by player, backups and spreadsheets. The client keeps the games."""

from typing import Annotated, Literal, NamedTuple

from tilesight.api.routes import route
from tilesight.api.routes.sheets import example_sheet
from tilesight.base.schema import AtMost, schema, write
from tilesight.scoring.sheet import as_csv, backup, read_backup, read_link, standings
from tilesight.scoring.sheet.exports import MAX_BACKUP_BYTES, read_sheets
from tilesight.scoring.sheet.history import MAX_GAMES, Standings
from tilesight.scoring.sheet.results import Summary
from tilesight.scoring.sheet.view import StoredSheet

_MAX_SUMMARY_BYTES = 8_000_000
_MAX_REQUEST_BYTES = MAX_BACKUP_BYTES * 5 // 4
"""A backup's quotes are escaped when it is sent as text."""


@schema()
class HistoryRequest(NamedTuple):
    summaries: Annotated[list[Summary], AtMost(MAX_GAMES)]
    """The `summary` of each game."""
    evening: str | None = None
    """A date such as `2026-03-07`. Leave it out for all time."""


@schema()
class History(NamedTuple):
    tables: list[Standings]


@schema()
class ExportRequest(NamedTuple):
    sheets: Annotated[list[StoredSheet], AtMost(MAX_GAMES)]
    format: Literal["backup", "csv"] = "backup"


@schema()
class ExportedGames(NamedTuple):
    name: str
    """For the file."""
    media_type: str
    text: str
    """Save it as UTF-8."""


@schema()
class ImportRequest(NamedTuple):
    text: str | None = None
    """Of a backup, or of any release's sheet."""
    link: str | None = None
    """In its place, a shared game."""


@schema()
class ImportedGame(NamedTuple):
    sheet: StoredSheet
    summary: Summary


@schema()
class ImportedGames(NamedTuple):
    games: list[ImportedGame]


@route(
    "POST",
    "/v1/history",
    "sheets",
    examples={"all_time": lambda: {"summaries": [write(example_sheet().summary)]}},
    max_json_bytes=_MAX_SUMMARY_BYTES,
)
def add_up_games(request: HistoryRequest) -> History:
    """Adds up games by player, for one evening or for all time, and says who pays whom."""
    return History(standings(request.summaries, request.evening))


@route(
    "POST",
    "/v1/history/export",
    "sheets",
    examples={"spreadsheet": lambda: {"sheets": [example_sheet().to_json()], "format": "csv"}},
    max_json_bytes=_MAX_REQUEST_BYTES,
)
def export_games(request: ExportRequest, language: str) -> ExportedGames:
    """Gives one game or many as a backup, or as CSV for a spreadsheet."""
    sheets = read_sheets(request.sheets)
    if request.format == "csv":
        return ExportedGames("tilesight-games.csv", "text/csv", as_csv(sheets, language))
    return ExportedGames("tilesight-games.json", "application/json", backup(sheets))


@route(
    "POST",
    "/v1/history/import",
    "sheets",
    examples={"backup": lambda: {"text": backup([example_sheet()])}},
    max_json_bytes=_MAX_REQUEST_BYTES,
)
def import_games(request: ImportRequest) -> ImportedGames:
    """Reads the games in a backup, a single sheet or a link. If one is damaged, none is given."""
    sheets = [read_link(request.link)] if request.link else read_backup(request.text or "")
    return ImportedGames([ImportedGame(sheet.to_json(), sheet.summary) for sheet in sheets])
