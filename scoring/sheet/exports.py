"""Games as a backup, as a spreadsheet, and as a link."""

import base64
import csv
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.schema import read
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.history import refuse_too_many_games
from tilesight.scoring.sheet.score_sheet import ScoreSheet
from tilesight.scoring.sheet.stored import MAX_SHEET_BYTES, format_of, parsed, read_stored

BACKUP_KIND = "tilesight-backup"
BACKUP_FORMAT = 1
MAX_BACKUP_BYTES = 32_000_000
LINK_FORMAT = 1

_COLUMNS = "game started rules entry time when kind text hand total player amount score place result"
_FORMULA = re.compile(r"\s*[-=+@]")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(rf"[\W\d].*|true|false|({_MONTHS})[a-z]*[-/ ]?\d+", re.IGNORECASE)
_LINK = re.compile(r"(?:^|=)(\d{1,3})\.([\w-]+)$", re.ASCII)


def backup(sheets: Iterable[ScoreSheet]) -> str:
    """The text of one file that holds these games whole."""
    text = _compact(
        {"kind": BACKUP_KIND, "format": BACKUP_FORMAT, "games": [each.to_json() for each in sheets]}
    )
    if len(text.encode()) > MAX_BACKUP_BYTES:
        raise TilesightError(
            "too_large", message("history.too_large").format(limit=MAX_BACKUP_BYTES // 10**6)
        )
    return text


def read_backup(data: Mapping[str, Any] | str | bytes) -> list[ScoreSheet]:
    """The games of a backup, or the one game of any release's sheet; parsed, or as a file holds it."""
    file = parsed(data, MAX_BACKUP_BYTES)
    if file.get("kind") != BACKUP_KIND:
        return [ScoreSheet.from_json(file)]
    format_of(file, BACKUP_KIND, BACKUP_FORMAT)
    return read_sheets(read(list[Any], file.get("games"), "bad_sheet", "games"))


def read_sheets(stored: list[Any]) -> list[ScoreSheet]:
    """All of them, or a refusal that says which one is at fault."""
    refuse_too_many_games(stored)
    sheets, budget = [], Budget()
    for number, each in enumerate(stored, 1):
        try:
            sheets.append(ScoreSheet(*read_stored(each, budget)))
        except TilesightError as error:
            reason = message("history.in_game").format(n=number, reason=error.message)
            raise TilesightError(error.code, reason, error.fields) from None
    return sheets


def as_csv(sheets: Iterable[ScoreSheet], language: str = "en") -> str:
    """A line for each player in each entry, and then for each player's result. Excel needs its BOM."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS.split(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for number, sheet in enumerate(sheets, 1):
        game = {"game": number, "started": sheet.summary.started, "rules": sheet.summary.rules}
        for line in _lines(sheet, language):
            writer.writerow({name: _as_text(name, cell) for name, cell in (game | line).items()})
    return "\ufeff" + text.getvalue()


def link_of(sheet: ScoreSheet) -> str:
    """The game without its steps, as text for an address."""
    stored = replace(sheet, undo_steps=(), redo_steps=()).to_json()
    packed = base64.urlsafe_b64encode(zlib.compress(_compact(stored).encode(), 9))
    return f"{LINK_FORMAT}.{packed.decode().rstrip('=')}"


def read_link(link: str) -> ScoreSheet:
    """From what `link_of` gave, or from a whole address that ends in it."""
    broken = TilesightError("bad_sheet", message("sheet.broken_link"), ["link"])
    if not (found := _LINK.search(link.strip())):
        raise broken
    if int(found[1]) > LINK_FORMAT:
        raise TilesightError("newer_sheet", message("sheet.newer"), ["link"])
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_SHEET_BYTES + 1)
    except (ValueError, zlib.error):
        raise broken from None
    if not unpacker.eof and len(text) <= MAX_SHEET_BYTES:
        raise broken
    return ScoreSheet.from_json(text.decode(errors="replace"))


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def _lines(sheet: ScoreSheet, language: str) -> Iterator[dict[str, object]]:
    names = [name.render(language) for name in sheet.shown_names]
    for number, row in enumerate(sheet.rows, 1):
        entry = {"entry": number, "time": row.time, "when": row.when.render(language), "kind": row.kind}
        entry |= {"text": row.text.render(language), "hand": str(row.hand or ""), "total": row.total}
        for name, amount, score in zip(names, row.amounts, row.totals, strict=True):
            yield {**entry, "player": name, "amount": amount, "score": score}
    for each in sheet.outcome.players:
        result = {"score": each.total, "place": each.place, "result": each.result}
        yield {"kind": "result", "player": names[each.player], **result}


def _as_text(column: str, cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula, or taking a name for a date."""
    if not isinstance(cell, str):
        return cell
    plain = narrow(cell)
    is_mistaken = _FORMULA.match(plain) or (column == "player" and _NOT_READ_AS_TEXT.fullmatch(plain))
    return f"'{cell}" if is_mistaken else cell
