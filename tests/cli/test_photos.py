import re
import shutil
from pathlib import Path

import pillow_heif
import pytest
from offline import Offline
from PIL import Image
from placed_faces import WIN, face, read, row

from tilesight.cli.views.faces import show_faces
from tilesight.cli.views.report import show_report
from tilesight.vision import MAX_FACES, Reader

EXAMPLES = Path(__file__).parents[2] / "examples"
MAHJONG, XIANGQI = EXAMPLES / "mahjong.jpg", EXAMPLES / "xiangqi.jpg"


def test_photos_and_hands_keep_their_order_and_show_progress(tilesight, tmp_path):
    run = tilesight("score", MAHJONG, tmp_path / "absent.jpg", "123r 77k", XIANGQI, "--json")
    assert run.status == 1
    assert [line.get("rules") for line in run.lines] == ["mcr", None, "xiangqi-32", "xiangqi"]
    assert ["faces" in line for line in run.lines] == [True, False, False, True]
    assert run.err.endswith("4/4 done\n")


def test_json_is_what_the_library_gives(tilesight):
    expected = Reader().score(MAHJONG, rules="classic", situation={"self_drawn": True}).to_json("zh-Hans")
    assert tilesight(
        "score", MAHJONG, "--rules", "classic", "--self-drawn", "--lang", "zh", "--json"
    ).lines == [expected]


def test_read_lists_the_faces(tilesight):
    (reply,) = tilesight("read", XIANGQI, "--rules", "xiangqi", "--json").lines
    out = tilesight("read", XIANGQI, "--rules", "xiangqi").out
    assert reply.keys() == {"image", "faces"}
    assert "Black Chariot" in out
    assert out.endswith(f"Tiles found: {len(reply['faces'])}\n")


@pytest.mark.parametrize("name", ["absent.jpg", "photos/absent", "IMG_0042", "123m.png"])
def test_a_missing_photo_is_not_called_a_mistyped_hand(tilesight, name):
    assert tilesight("score", name) == (1, "", f"Error: There is no file at '{name}'.\n")


def test_annotate_saves_a_picture_or_a_folder_of_them(tilesight, tmp_path):
    assert tilesight("score", MAHJONG, "--annotate", tmp_path / "one.png").status == 0
    assert tilesight("read", MAHJONG, XIANGQI, "--annotate", tmp_path / "all").status == 0
    with Image.open(tmp_path / "one.png") as picture:
        assert picture.format == "PNG"
    assert {path.name for path in (tmp_path / "all").iterdir()} == {
        "mahjong-annotated.jpg",
        "xiangqi-annotated.jpg",
    }


@pytest.mark.parametrize(("target", "words"), [("photo.jpg", "would overwrite"), ("out.xyz", "Cannot save")])
def test_annotate_never_harms_the_photo(tilesight, tmp_path, target, words):
    photo = Path(shutil.copy(MAHJONG, tmp_path / "photo.jpg"))
    status, _, err = tilesight("score", photo, "--annotate", tmp_path / target)
    assert (status, err.count("\n"), photo.read_bytes()) == (1, 1, MAHJONG.read_bytes())
    assert words in err


def test_reading_opens_no_connection(tmp_path):
    offline = Offline(tmp_path)
    assert "Wins" in offline.run("score", MAHJONG, XIANGQI, "--annotate", "marked", "--lang", "en").out
    assert offline.log.read_text() == "watching\n"


def test_a_terminal_gets_a_bar_and_the_results_still_go_to_stdout(tilesight, tmp_path, monkeypatch):
    for name in ("a.jpg", "b.jpg"):
        shutil.copy(XIANGQI, tmp_path / name)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run = tilesight("score", tmp_path, "--json")
    assert [Path(line["photo"]).name for line in run.lines] == ["a.jpg", "b.jpg"]
    assert "━" in run.err
    assert "1/2 done" in run.err


def test_a_heic_photo_as_wide_as_a_phones_is_read(tilesight, tmp_path):
    """It is shrunk straight from the decoder's memory, which pillow-heif freed too early before 1.6."""
    wide = Image.open(XIANGQI).resize((4032, 3024))
    pillow_heif.from_pillow(wide).save(tmp_path / "wide.heic", enc_params={"preset": "ultrafast"})
    heic, jpeg = tilesight("score", tmp_path / "wide.heic", XIANGQI, "--json").lines
    assert heic["hand"]["text"] == jpeg["hand"]["text"]


def test_a_region_picks_one_of_two_hands(tilesight, tmp_path):
    left, right = Image.open(MAHJONG), Image.open(XIANGQI)
    both = Image.new("RGB", (left.width + right.width, max(left.height, right.height)))
    both.paste(left)
    both.paste(right, (left.width, 0))
    both.save(tmp_path / "both.jpg", quality=95)
    region = f"{left.width},0,{both.width},{right.height}"
    (reply,) = tilesight("score", tmp_path / "both.jpg", "--region", region, "--json").lines
    assert (reply["rules"], reply["result"]["complete"]) == ("xiangqi", True)
    assert min(face["box"][0] for face in reply["faces"]) >= left.width
    (refused,) = tilesight("read", XIANGQI, "--region", "9,9,1", "--json").lines
    assert refused["error"]["code"] == "bad_region"
    assert "needs a photo" in tilesight("score", "123r77k", "--region", region).err


def test_the_limit_on_faces_is_stated_when_it_is_reached(capsys):
    show_faces({"image": {"width": 9, "height": 9}, "faces": [], "truncated": True}, "many.jpg", "en")
    assert str(MAX_FACES) in capsys.readouterr().out


def test_a_runner_up_is_shown_as_a_hand_to_type(tilesight, capsys):
    faces = row(WIN)
    faces[2] = face("2m", 2.5, chances={"2m": 0.93, "3m": 0.07})
    photo = read(faces).photo
    show_report(photo.to_json(), photo.report.rules, None, "en")
    shown = " ".join(capsys.readouterr().out.split())
    (hand,) = re.findall(r'It may instead be "(.*)" \(\d+%\)\. Is it 3 Characters\?', shown)
    assert tilesight("score", hand, "--json").lines[0]["result"]["complete"]
