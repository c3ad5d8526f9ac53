"""From a rendered sheet to named faces, with the shipped weights."""

import io
import json
import random
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import onnx
import pytest
from PIL import Image

from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiCards
from tilesight.datasets.scenes.arrange import in_rows
from tilesight.datasets.scenes.render import photograph, sheet_scene
from tilesight.models.manifest import CLASSIFIER, MANIFEST, SHIPPED
from tilesight.scoring import TilesightError
from tilesight.vision import Reader, SheetError, TileSets
from tilesight.vision.tilesets.learn.rows import parse_rows
from tilesight.vision.tilesets.store import archive

STRANGE, PLAIN = InventedTiles(1), TileSet(3, Materials())
ROWS, SHEET_SEED = "12m1j / 34a", 0
KINDS = ["1j", "1m", "2m", "3a", "4a"]


@cache
def sheet(rows=ROWS, tiles=STRANGE):
    return sheet_scene(parse_rows(rows), tiles, SHEET_SEED, 800).jpeg


@cache
def scene(rows, tiles=STRANGE, yaw=200):
    """Another photo: from a lower camera, from across the table and in other light."""
    rng = random.Random(4)
    return photograph(in_rows(parse_rows(rows), tiles, rng), [], tiles, rng, tilt=30, yaw=yaw, fill=0.6)


def table(*arguments, **options):
    return scene(*arguments, **options).jpeg


def true_faces(rows):
    """From left to right, as a reply would list them once corrected."""
    boxes = sorted(scene(rows, yaw=0).boxes, key=lambda face: face.box)
    return [{"tile": face.kind, "box": [round(edge) for edge in face.box]} for face in boxes]


def kinds(reader, photo, tileset=None):
    """What is read face up. Squares of a checked tablecloth may pass for backs, with or without a set."""
    return sorted(
        face.tile.code for face in reader.read(photo, tileset=tileset).faces if face.tile.code != "back"
    )


def refusal(action, *arguments, **options):
    with pytest.raises(TilesightError) as caught:
        action(*arguments, **options)
    return caught.value


@pytest.fixture(scope="module")
def taught(reader, tmp_path_factory):
    home = tmp_path_factory.mktemp("taught")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILESIGHT_HOME", str(home))
        return home, TileSets(reader).learn("runes", sheet(), ROWS)


@pytest.fixture
def home(taught, tmp_path):
    """A home of the test's own, in which `runes` has been learnt."""
    return shutil.copytree(taught[0], tmp_path / "home")


def test_one_sheet_teaches_a_strange_design_and_new_kinds(reader, home):
    photo = table("4a2m / 1j1m3a")
    assert len(set(kinds(reader, photo)) & set(KINDS)) < 3
    faces = reader.read(photo, tileset="RUNES").faces
    assert sorted(face.tile.code for face in faces) == KINDS
    assert all(face.confidence > 0.9 and abs(face.angle - 200) < 30 for face in faces)


def test_the_lesson_says_what_was_taken_for_what(taught):
    lesson = taught[1].to_json()
    assert lesson["tileset"] == {
        "name": "runes",
        "tiles": ["1m", "2m", "3a", "4a", "1j"],
        "faces": 5,
        "damaged": False,
    }
    truth = {box.kind: box.box for box in sheet_scene(parse_rows(ROWS), STRANGE, SHEET_SEED, 800).boxes}
    assert [face["tile"] for face in lesson["faces"]] == ["1m", "2m", "1j", "3a", "4a"]
    assert all(face["box"] == pytest.approx(truth[face["tile"]], abs=40) for face in lesson["faces"])
    assert Image.open(io.BytesIO(taught[1].picture)).format == "JPEG"


def test_crops_are_kept_with_their_margin(sets, home):
    example = archive.unpack(sets.export("runes")).examples[1]
    width, height = Image.open(io.BytesIO(example.jpeg)).size
    left, _, right, _ = example.box
    assert max(height, width) <= 256
    assert (left, width - right) == pytest.approx([0.3 * (right - left)] * 2, abs=2)


def test_part_of_a_set_leaves_the_other_kinds_alone(reader, home):
    photo = table("3456m159p / 258s167z", PLAIN, yaw=10)
    assert len(kinds(reader, photo)) == 13
    assert kinds(reader, photo, "runes") == kinds(reader, photo)


def test_a_face_that_was_not_learnt_is_not_taken_for_one_that_was(reader, home):
    faces = reader.read(table("123456p"), tileset="runes").faces
    assert faces
    assert not [face for face in faces if face.tile.code in KINDS and face.confidence > 0.9]


def test_a_wrong_count_names_the_row_and_stores_nothing(sets):
    error = refusal(sets.learn, "mine", sheet(), "12m1j / 345a")
    assert isinstance(error, SheetError) and error.picture
    assert (error.code, str(error)) == (
        "sheet_mismatch",
        "Row 2 shows 2 tiles but should have 3. Nothing was stored.",
    )
    assert "Photo 2" in str(refusal(sets.learn, "mine", [sheet(), sheet()], [ROWS, "12m / 34a"]))
    assert sets.list() == []


def test_swapped_tiles_are_disputed_and_then_override_the_model(reader, sets):
    photo = sheet("159p7z", PLAIN)
    error = refusal(sets.learn, "mine", photo, "195p7z")
    assert error.code == "disputed_labels"
    assert "row 1, tile 2 should be 9 Dots but looks like 5 Dots" in str(error)
    assert sets.list() == []
    lesson = sets.learn("mine", photo, "195p7z", accept_disputed=True)
    assert [(warning.code, warning.faces) for warning in lesson.warnings] == [("swapped_tiles", (1, 2))]
    assert kinds(reader, table("455p7z", PLAIN, yaw=0), "mine") == ["4p", "7z", "9p", "9p"]


def test_cards_on_a_sheet_photographed_sideways(reader, sets):
    deck, turned = XiangqiCards(0, Materials()), io.BytesIO()
    Image.open(io.BytesIO(sheet("17r / 457k", deck))).rotate(90, expand=True).save(turned, "PNG")
    assert sets.learn("deck", turned.getvalue(), "17r / 457k").tileset.tiles == ("1r", "7r", "4k", "5k", "7k")
    assert {*kinds(reader, table("7k7r4k", deck, yaw=0), "deck")} & {"1r", "7r", "4k", "5k", "7k"} == {
        "4k",
        "7k",
        "7r",
    }


def test_a_corrected_photo_improves_the_set(reader, sets, home):
    first, later = table("1m5p", yaw=0), table("5p2m1m", yaw=100)
    assert "5p" not in kinds(reader, later, "runes")
    faces = true_faces("1m5p")
    lesson = sets.improve("runes", first, faces)
    assert [face.tile for face in lesson.faces] == ["5p"]
    assert kinds(reader, later, "runes") == ["1m", "2m", "5p"]
    faces[1]["tile"] = "6p"
    assert sets.improve("runes", first, faces).tileset.faces == 6
    assert kinds(reader, later, "runes") == ["1m", "2m", "6p"]


@pytest.mark.parametrize(
    "faces",
    [
        [],
        "1m",
        [3],
        [{"tile": "1m"}],
        [{"tile": "1m", "box": [0, 0, 9e9, 50]}],
        [{"tile": "1m", "box": [9, 9, 5, 5]}],
    ],
)
def test_bad_corrections_are_refused(sets, home, faces):
    assert refusal(sets.improve, "runes", sheet(), faces).code == "bad_faces"


def test_corrections_sent_at_once_are_all_kept(reader, home):
    photo = sheet_scene(parse_rows("1234s"), STRANGE, 2, 640)

    def correct(face):
        TileSets(reader).improve("runes", photo.jpeg, [{"tile": face.kind, "box": face.box}])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(correct, photo.boxes))
    assert kinds(reader, table("1234s"), "runes") == ["1s", "2s", "3s", "4s"]


def test_a_set_outlives_its_weights(home, tmp_path):
    """The new classifier has its channels in another order, so nothing computed before can serve."""
    folder = shutil.copytree(SHIPPED, tmp_path / "model", ignore=shutil.ignore_patterns("*.safetensors"))
    network = onnx.load(folder / CLASSIFIER)
    graph = network.graph
    for name, channels in (("early", 128), ("late", 256)):
        for node in graph.node:
            for ends in (node.input, node.output):
                ends[:] = [f"{name} before" if end == name else end for end in ends]
        graph.initializer.append(
            onnx.numpy_helper.from_array(np.arange(channels)[::-1].copy(), f"{name} order")
        )
        graph.node.append(
            onnx.helper.make_node("Gather", [f"{name} before", f"{name} order"], [name], axis=1)
        )
    onnx.save(network, folder / CLASSIFIER)
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest["classifier"]["margin"] += 0.03
    (folder / MANIFEST).write_text(json.dumps(manifest))
    assert kinds(Reader(folder), table("4a2m / 1j1m3a"), "runes") == KINDS


def test_a_set_of_the_first_format_still_reads_even_with_a_damaged_cache(reader, sets, home, version_1):
    sets.import_(version_1)
    assert kinds(reader, table("4a2m / 1m3a"), "version 1") == ["1m", "2m", "3a", "4a"]
    (cached,) = (home / "tilesets/cache").glob("version*/*.npz")
    cached.write_bytes(cached.read_bytes()[:1000])
    assert kinds(Reader(), table("4a2m / 1m3a"), "version 1") == ["1m", "2m", "3a", "4a"]


def test_what_another_process_changes_is_seen(reader, sets, home, tmp_path):
    def elsewhere(*arguments):
        subprocess.run([sys.executable, "-m", "tilesight.cli", "tilesets", *arguments], check=True)

    photo = table("1m5p", yaw=0)
    before = kinds(reader, photo, "runes")
    faces = true_faces("1m5p")
    (tmp_path / "faces.json").write_text(json.dumps({"faces": [faces[1] | {"tile": "6a"}]}), "utf-16")
    (tmp_path / "hand.jpg").write_bytes(photo)
    elsewhere(
        "improve",
        "runes",
        tmp_path / "hand.jpg",
        tmp_path / "faces.json",
        "--annotate",
        tmp_path / "seen.jpg",
    )
    assert before != kinds(reader, photo, "runes") == ["1m", "6a"]
    elsewhere("remove", "runes")
    assert refusal(reader.read, photo, tileset="runes").code == "unknown_tileset"
    assert not list(home.rglob("*.npz"))


# A limit on the size of files stops a write part-way: with an error, as a full disk does, or with a signal.
INTERRUPTED_LEARN = """
import resource, signal, sys
from tilesight.cli.main import main
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
main(["learn", "runes", *sys.argv[2:], "--force"])
"""


@pytest.mark.parametrize(("handling", "status"), [("SIG_IGN", 1), ("SIG_DFL", -signal.SIGXFSZ)])
def test_a_full_disk_or_a_kill_while_writing_leaves_the_old_set(
    sets, home, tmp_path, version_1, handling, status
):
    sets.import_(version_1, "runes", replace=True)
    old = sets.export("runes")
    (tmp_path / "sheet.jpg").write_bytes(sheet())
    command = [
        sys.executable,
        "-B",
        "-c",
        INTERRUPTED_LEARN,
        handling,
        tmp_path / "sheet.jpg",
        "--rows",
        ROWS,
    ]
    run = subprocess.run(command, capture_output=True, text=True)
    parts = list((home / "tilesets").glob(".*.part"))
    assert run.returncode == status
    assert [part.stat().st_size for part in parts] == ([] if status == 1 else [9000])
    assert ("Nothing was changed" in run.stderr) == (status == 1)
    assert sets.export("runes") == old
    assert sets.learn("runes", sheet(), ROWS, replace=True).tileset.faces == 5
    assert not any(part.exists() for part in parts)


def test_a_taken_name_is_added_to_only_when_asked(sets, home):
    assert refusal(sets.learn, "Runes", sheet("12s"), "12s").code == "tileset_exists"
    assert sets.learn("Runes", sheet("12s"), "12s", add=True).tileset.tiles == (
        "1m",
        "2m",
        "1s",
        "2s",
        "3a",
        "4a",
        "1j",
    )


def test_typed_hands_teach_a_strange_design(reader, sets):
    hands = ["112m 4a", "[3a 2m 1j] +4a"]
    lesson = sets.learn("played", [table("112m4a", yaw=0), table("3a2m1j4a", yaw=5)], hands=hands)
    assert [(face.photo, face.tile) for face in lesson.faces] == [
        *((0, kind) for kind in ("1m", "1m", "2m", "4a")),
        *((1, kind) for kind in ("3a", "2m", "1j", "4a")),
    ]
    assert kinds(reader, table("4a2m / 1j1m3a"), "played") == KINDS


@pytest.mark.parametrize(
    ("labels", "code"),
    [
        ({"hands": "123456789m12345p"}, "hand_mismatch"),
        ({"hands": ["1m", "2m"]}, "bad_rows"),
        ({"hands": "????"}, "bad_hand"),
        ({"hands": "12m", "rows": "12m"}, "bad_rows"),
        ({"faces": []}, "bad_faces"),
        ({"faces": [{"tile": "1m", "box": [9, 9, 90, 90], "photo": 1}]}, "bad_faces"),
    ],
)
def test_labels_that_cannot_be_used_store_nothing(sets, labels, code):
    assert refusal(sets.learn, "mine", sheet(), **labels).code == code
    assert sets.list() == []


def test_a_lesson_in_any_layout_is_checked_and_corrected_before_it_is_saved(reader, sets):
    photo = sheet("9p1z / 4s", PLAIN)
    draft = sets.check(photo).to_json()
    assert [face["tile"] for face in draft["faces"]] == ["9p", "1z", "4s"]
    assert [(each["code"], each["faces"]) for each in draft["warnings"]] == [("sheet_mismatch", [0, 1, 2])]
    assert (draft["photos"][0]["width"], sets.list()) == (800, [])
    faces = [draft["faces"][0], draft["faces"][1] | {"tile": "3a"}]
    assert sets.learn("mine", photo, faces=faces).tileset.tiles == ("9p", "3a")
    assert kinds(reader, table("1z4s9p", PLAIN, yaw=0), "mine") == ["3a", "4s", "9p"]


def test_a_check_marks_swapped_tiles_and_follows_their_look_unless_rows_were_given(sets):
    photo = sheet("123456789m / 123456789p / 123456789s / 2134567z", PLAIN)
    for rows, labels in ((None, ["2z", "1z"]), ("no-flowers", ["1z", "2z"])):
        draft = sets.check(photo, rows)
        assert [face.tile for face in draft.faces[27:29]] == labels
        assert ("swapped_tiles", (27, 28)) in [(each.code, each.faces) for each in draft.warnings]
