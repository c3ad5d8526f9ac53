"""A table's score sheet, which is a log of hands with what each paid, and a history of such sheets.

>>> sheet = ScoreSheet.start("mcr", ["Ann", "Bo", "Cy", "Di"])
>>> sheet.add({"kind": "win", "answers": {"winner": 1, "discarder": 0, "total": 10}}).totals
(-18, 34, -8, -8)
"""

from tilesight.scoring.sheet.drafts import settle
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.exports import as_csv, backup, link_of, read_backup, read_link
from tilesight.scoring.sheet.history import standings
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.score_sheet import ScoreSheet

__all__ = [
    "Entry",
    "Row",
    "ScoreSheet",
    "as_csv",
    "backup",
    "link_of",
    "read_backup",
    "read_link",
    "settle",
    "standings",
]
