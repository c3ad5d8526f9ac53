import json
from pathlib import Path

import pytest
from PIL import Image

from tilesight.cli.main import main
from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.vision.tilesets.learn.rows import parse_rows

STORED_SET = Path(__file__).parents[1] / "vision/tilesets/version-1.tileset"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILESIGHT_LANGUAGE", "en")

    def command(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return command


@pytest.fixture(scope="module")
def flowers(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "flowers.jpg"
    path.write_bytes(sheet_scene(parse_rows("flowers"), InventedTiles(2), 1, 800).jpeg)
    return path


def test_the_standard_sheets_are_shown(run):
    status, out, _ = run("learn")
    assert status == 0
    assert "1234567z" in out and "East, South, West, North" in out


def test_a_standard_sheet_is_learnt_and_then_chosen(run, flowers):
    status, out, _ = run("learn", "mine", flowers, "--annotate", "seen.png")
    assert status == 0 and "Faces learnt: 8" in out and "seen.png" in out
    assert Image.open("seen.png").format == "PNG"
    faces = json.loads(run("read", flowers, "--tileset", "mine", "--json")[1])["faces"]
    assert [face["tile"] for face in faces] == [f"{number}f" for number in range(1, 9)]

    status, _, err = run("learn", "mine", flowers)
    assert status == 1 and "--force" in err
    status, out, _ = run("learn", "mine", flowers, "--force", "--json", "--annotate", "seen.jpg")
    assert status == 0 and json.loads(out)["tileset"]["faces"] == 8


def test_a_wrong_count_is_told_in_the_chosen_language(run, flowers):
    status, _, err = run(
        "learn", "mine", flowers, "--rows", "1234f/567f", "--lang", "zh-TW", "--annotate", "a.jpg"
    )
    assert status == 1 and "第 2 行有 4 張牌" in err and Path("a.jpg").exists()
    assert json.loads(run("tilesets", "--json")[1]) == {"tilesets": []}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], "no_photo"),
        (["missing.jpg"], "photo_not_found"),
        (["a.jpg", "b.jpg", "--rows", "123m"], "bad_rows"),
        (["a.jpg", "--annotate", "a.jpg"], "bad_option"),
        (["a.jpg"] * 13, "too_large"),
    ],
)
def test_bad_input_is_refused(run, arguments, code):
    status, out, _ = run("learn", "mine", *arguments, "--json")
    assert (status, json.loads(out)["error"]["code"]) == (1, code)


def test_sets_are_imported_listed_exported_and_removed(run):
    assert run("tilesets", "import", STORED_SET, "--name", "old")[0] == 0
    assert run("tilesets")[1] == "old: 12m34a (faces: 4)\n"
    assert run("tilesets", "export", "old")[0] == 0
    assert "exists" in run("tilesets", "export", "old")[2]
    assert run("tilesets", "remove", "old")[0] == 0
    assert "no tile set called 'old'" in run("tilesets", "remove", "old")[2]
    assert run("tilesets", "import", "old.tileset")[1] == "Imported 'old'.\n"
    assert "not a tile set" in run("tilesets", "import", __file__)[2]


def test_a_set_is_taught_from_a_photo_of_a_hand_with_its_tiles_typed(run):
    photo = Path(__file__).parents[2] / "examples/xiangqi.jpg"
    status, out, _ = run("learn", "mine", photo, "--hand", "123r 44456k", "--json", "--annotate", "seen.jpg")
    assert (status, json.loads(out)["tileset"]["tiles"]) == (0, ["1r", "2r", "3r", "4k", "5k", "6k"])
    assert run("learn", "mine", photo, photo, "--hand", "123r 44456k", "--add")[0] == 1


def test_a_corrected_reading_makes_a_set(run):
    photo = Path(__file__).parents[2] / "examples/xiangqi.jpg"
    reply = json.loads(run("score", photo, "--json")[1])
    next(face for face in reply["faces"] if face["tile"] == "1r")["tile"] = "7r"
    Path("hand.json").write_text(json.dumps(reply))
    improve = "tilesets", "improve", "home", photo, "hand.json", "--annotate", "seen.jpg"
    assert "no tile set called 'home'" in run(*improve)[2]
    assert run(*improve, "--create")[0] == 0
    assert "7r" in [
        face["tile"] for face in json.loads(run("read", photo, "--tileset", "auto", "--json")[1])["faces"]
    ]
