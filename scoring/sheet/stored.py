"""A sheet as it is stored, in this release's format and the earlier ones."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import decode_text, parse_json
from tilesight.base.messages import message
from tilesight.base.schema import FLAT, SPARSE, AtMost, Json, Range, read, schema, write
from tilesight.scoring.sheet import format_2
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.entries import Id, Time
from tilesight.scoring.sheet.format_1 import read_format_1
from tilesight.scoring.sheet.kept_rules import KeptRules
from tilesight.scoring.sheet.names import Names, read_names
from tilesight.scoring.sheet.steps import MAX_STEPS, Edit, Log, Posted, refuse_too_many

KIND = "tilesight-score-sheet"
FORMAT = 3
MAX_SHEET_BYTES = 2_000_000

_HIGHEST_FORMAT = 1000
_BROWSER_KEY = "tilesight.sheet"
_DIGITS_IN_AN_ID = 16

_Steps = Annotated[tuple[Edit, ...], AtMost(MAX_STEPS)]


@schema()
class _File(NamedTuple):
    kind: str
    format: int
    kept: Annotated[KeptRules, FLAT]
    names: Names
    entries: tuple[Posted, ...]
    undo: _Steps = ()
    redo: _Steps = ()
    id: Annotated[Id | None, SPARSE] = None
    started: Annotated[Time | None, SPARSE] = None


class Stored(NamedTuple):
    log: Log
    undo: tuple[Edit, ...] = ()
    redo: tuple[Edit, ...] = ()
    id: str | None = None
    started: str | None = None

    def to_json(self) -> Json:
        log = self.log
        data: Json = write(_File(KIND, FORMAT, log.kept, log.names, log.posted, *self[1:]))
        return data


def read_stored(data: object, budget: Budget, given_id: str | None = None) -> Stored:
    """From a sheet of any release; parsed, or as a file holds it. An older one is given an id."""
    sheet = parsed(data, MAX_SHEET_BYTES)
    if _BROWSER_KEY in sheet:
        sheet = parsed(sheet[_BROWSER_KEY], MAX_SHEET_BYTES)
    version = format_of(sheet, KIND, FORMAT)
    stored = (
        Stored(read_format_1(sheet, budget))
        if version == 1
        else _read(sheet, budget, is_old=version < FORMAT)
    )
    stored.log.rows  # noqa: B018 (what is damaged is refused now)
    return stored._replace(id=stored.id or given_id or (id_of(stored.log) if version < FORMAT else None))


def id_of(log: Log) -> str:
    """The same for every copy of a game that has no id of its own."""
    said = json.dumps(write([log.kept.rules.name, log.names, log.entries]), sort_keys=True)
    return sha256(said.encode()).hexdigest()[:_DIGITS_IN_AN_ID]


def format_of(data: Mapping[str, Any], kind: str, latest: int) -> int:
    if data.get("kind") != kind:
        raise TilesightError("bad_sheet", message("sheet.unreadable"), ["kind"])
    version: int = read(Annotated[int, Range(1, _HIGHEST_FORMAT)], data.get("format"), "bad_sheet", "format")
    if version > latest:
        raise TilesightError("newer_sheet", message("sheet.newer"), ["format"])
    return version


def parsed(data: object, most_bytes: int) -> Mapping[str, Any]:
    if isinstance(data, str | bytes):
        if len(data) > most_bytes:
            raise TilesightError("too_large", message("sheet.too_large").format(limit=most_bytes // 10**6))
        try:
            data = parse_json(decode_text(data) if isinstance(data, bytes) else data, "bad_sheet", most_bytes)
        except TilesightError as error:
            reason = message("faults.space").join((message("sheet.unreadable"), error.message))
            raise TilesightError("bad_sheet", reason, ["sheet"]) from None
    if not isinstance(data, Mapping):
        raise TilesightError("bad_sheet", message("sheet.unreadable"), ["sheet"])
    return data


def _read(sheet: Mapping[str, Any], budget: Budget, *, is_old: bool) -> Stored:
    refuse_too_many(sheet.get("entries"))
    file = read(_File, sheet, "bad_sheet", "sheet")
    kept = format_2.kept_rules(file.kept.rules) if is_old else file.kept
    players = kept.played.rotation.players
    names = read_names(file.names[:players] if is_old else file.names, players)
    log = Log.read(kept, names, file.entries, budget, is_old=is_old)
    return Stored(log, file.undo, file.redo, file.id, file.started)
