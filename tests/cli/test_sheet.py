"""`tilesight sheet`"""

import csv
import io
import json
from pathlib import Path

import pytest

from tilesight.scoring.sheet import ScoreSheet, backup

FIRST_RELEASE = Path(__file__).parents[1] / "released" / "0.1.0" / "sheet.json"


def game(started, winner):
    sheet = ScoreSheet.start("hong-kong", ["Ann", "[red]Bo", "陳婆婆", "Di"], id=started, started=started)
    return sheet.add({"answers": {"winner": winner, "discarder": 0, "total": 7}})


@pytest.fixture
def saved(tmp_path):
    games = [game("2026-03-07T19:30:00+08:00", 1), game("2026-03-14T19:30:00+08:00", 2)]
    (tmp_path / "games.json").write_text(backup(games), encoding="utf-8")
    (tmp_path / "one.json").write_text(json.dumps(games[0].to_json()), encoding="utf-16")
    return tmp_path / "games.json", tmp_path / "one.json"


def test_it_prints_each_game_once_and_then_the_totals(tilesight, saved):
    run = tilesight("sheet", *saved)
    assert run.status == 0
    assert (run.out.count("Ann pays [red]Bo 96"), run.out.count("Ann pays 陳婆婆 96")) == (2, 2)
    assert "all 2 games" in run.out
    assert "-192" in run.out


def test_its_json_has_the_standings_of_the_page(tilesight, saved):
    first, _, totals = tilesight("sheet", saved[0], "--json").lines
    assert (first["standing"]["totals"], first["standing"]["places"]) == ([-96, 96, 0, 0], [4, 1, 2, 2])
    assert [each["result"] for each in totals["tables"][0]["players"]] == [96, 96, 0, -192]


def test_one_evening_as_a_spreadsheet(tilesight, saved):
    text = tilesight("sheet", saved[0], "--csv", "--evening", "2026-03-14").out
    results = [line for line in csv.DictReader(io.StringIO(text)) if line["kind"] == "result"]
    assert [(line["player"], line["result"]) for line in results[::3]] == [("陳婆婆", "96"), ("Ann", "-96")]


def test_a_sheet_of_the_first_release(tilesight):
    (line,) = tilesight("sheet", FIRST_RELEASE, "--json").lines
    assert line["standing"]["totals"] == [47, 26, 152, -225]


@pytest.mark.parametrize("content", [None, "", 'extends = "mcr"', "[]"])
def test_a_file_that_is_no_sheet_is_named(tilesight, tmp_path, content):
    if content is not None:
        (tmp_path / "other.json").write_text(content)
    run = tilesight("sheet", tmp_path / "other.json")
    assert (run.status > 0, run.out) == (True, "")
    assert "other.json" in run.err
