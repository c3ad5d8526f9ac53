"""What users stored with a release opens whole. Its house rules and sheets are in `test_replies.py`."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import release_model
from release import RECORDS, RELEASES, differences, recorded

from tilesight.scoring import TilesightError, next_hand
from tilesight.vision import Reader, TileSets, read_photo

NAME, LEARNT = "我家 set", ["1m", "2m", "3p", "4s", "1z"]


@pytest.fixture(params=RELEASES)
def record(request):
    return RECORDS / request.param


@pytest.fixture
def home(record):
    return shutil.copytree(record / "home", Path(os.environ["TILESIGHT_HOME"]))


@pytest.fixture
def squares():
    picture = io.BytesIO()
    release_model.squares().save(picture, "PNG")
    return picture.getvalue()


def test_a_learnt_set_still_reads_its_tiles(home, record):
    (info,) = TileSets().list()
    assert (info.name, list(info.tiles), info.faces, info.damaged) == (NAME, LEARNT, 5, False)
    reading = read_photo(record / "learnt-sheet.jpg", tileset=NAME)
    assert [face.tile.code for face in reading.faces] == LEARNT


def test_an_exported_set_is_imported(record):
    (file,) = (record / "home/tilesets").glob("*.tileset")
    assert list(TileSets().import_(file.read_bytes()).tiles) == LEARNT


def test_a_model_folder_still_runs(record, squares, monkeypatch):
    monkeypatch.setenv("TILESIGHT_MODEL", str(record / "model"))
    faces = Reader().read(squares).faces
    assert [face.tile.code for face in faces] == list(release_model.SQUARES)
    for face, box in zip(faces, release_model.SQUARES.values(), strict=True):
        assert face.box == pytest.approx(box, abs=3)


def test_a_game_goes_on(record):
    stored = recorded(record.name, "game.json")
    assert not list(differences(stored["after_a_draw"], next_hand("mcr", stored["game"], {"kind": "draw"})))
    with pytest.raises(TilesightError) as barred:
        next_hand("mcr", stored["game"], {"kind": "win", "seat": "west", "payments": [-8, -8, 24, -8]})
    assert barred.value.code == "bad_game"


def test_a_paired_phone_keeps_its_key(home, record):
    command = [sys.executable, "-m", "tilesight.cli", "serve", "--lan"]
    settings = os.environ | {"TILESIGHT_HOST": "127.0.0.1", "TILESIGHT_PORT": "0", "PYTHONUTF8": "1"}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(line for line in server.stdout if "#key=" in line).strip()
        finally:
            server.kill()
    assert link.startswith("http://127.0.0.1:")
    assert ":8000/" not in link
    assert link.endswith("#key=" + recorded(record.name, "home/lan-key.json")["key"])
