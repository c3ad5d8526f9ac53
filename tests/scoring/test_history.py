"""Many games: their totals, and their backups, spreadsheets and links."""

import csv
import io
import json
from dataclasses import replace

import pytest

from tilesight.scoring import TilesightError
from tilesight.scoring.sheet import ScoreSheet, as_csv, backup, link_of, read_backup, read_link, standings

from .test_sheet import NAMES, STRAIGHT, played, refusal, win

FAMILY = {"extends": "hong-kong", "name": "Family", "stakes": {"unit": 0.5}}


def game(started, names=NAMES, rules=FAMILY):
    sheet = ScoreSheet.start(rules, names, id=started, started=started)
    return sheet.add(win(winner=1, discarder=0, total=8))


@pytest.fixture(scope="module")
def games():
    return [
        game("2026-03-07T19:30:00+08:00"),
        game("2026-03-08T01:00:00+08:00", ["bo", "Eve", "Cy", "Di"]),
        game("2026-03-14T19:30:00+08:00"),
        game("2026-03-14T21:30:00+08:00", rules="mcr"),
    ]


def test_an_evening_runs_past_midnight_and_players_are_matched_by_name(games):
    (table,) = standings([each.summary for each in games], "2026-03-07")
    results = {str(each.name).title(): (each.games, each.result) for each in table.players}
    assert results == {"Eve": (1, 64), "Bo": (2, 0), "Cy": (2, 0), "Di": (2, 0), "Ann": (1, -64)}
    assert [str(each.text) for each in table.transfers] == ["Ann pays Eve 64"]


def test_all_time_has_a_table_for_each_rule_set_and_counts_a_game_once(games):
    tables = standings(each.summary for each in [*games, games[0]])
    assert [(table.rules, table.games) for table in tables] == [("hong-kong", 3), ("mcr", 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_imports_whole(games, encoding):
    imported = read_backup(backup(games).encode(encoding))
    assert imported == games
    assert imported[0].undo().totals == (0,) * 4


def test_a_damaged_backup_names_the_game_at_fault(games):
    damaged = json.loads(backup(games))
    damaged["games"][2]["entries"] = "lunch"
    with pytest.raises(TilesightError, match=r"^Game 3: "):
        read_backup(damaged)
    with pytest.raises(TilesightError, match="line 1 column"):
        read_backup(backup(games)[:-9])
    assert refusal(read_backup, damaged | {"format": 2})[0] == "newer_sheet"


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-x", "@me", "＝1", "007", "1/2", "Mar 3", "TRUE"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    text = as_csv([game("2026-03-07T19:30:00", ['陳, "婆婆"', name, "Cy", "Di"])])
    lines = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [(line["player"], line["amount"]) for line in lines[:2]] == [
        ('陳, "婆婆"', "-64"),
        (f"'{name}", "64"),
    ]
    assert lines[0]["text"][0] not in "=+-@＝"


def test_a_link_holds_the_game_without_its_steps():
    sheet = played(FAMILY, win(STRAIGHT, winner=1, discarder=0))
    link = link_of(sheet)
    assert read_link(f"https://example.org/#game={link}") == replace(sheet, undo_steps=())
    assert refusal(read_link, link[:-9]) == ("bad_sheet", ("link",))
    assert refusal(read_link, f"2{link[1:]}")[0] == "newer_sheet"
