"""No command overwrites a picture that it did not make, unless told to."""

import shutil
from pathlib import Path

import pillow_heif
import pytest
from PIL import Image

from tilesight.cli.files.pictures import check_targets, save_picture
from tilesight.scoring import TilesightError

XIANGQI = Path(__file__).parents[2] / "examples/xiangqi.jpg"


@pytest.fixture(autouse=True)
def two_photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jpg", "b.jpg"):
        shutil.copy(XIANGQI, name)


@pytest.mark.parametrize(
    "line",
    [
        "score --annotate a.jpg b.jpg",
        "read --annotate a.jpg b.jpg",
        "learn mine --annotate a.jpg b.jpg",
        "learn mine --force --annotate a.jpg b.jpg",
        "tilesets improve mine --annotate a.jpg b.jpg faces.json",
    ],
)
def test_a_photo_that_the_shell_put_after_annotate_is_kept(tilesight, line):
    status, _, error = tilesight(*line.split())
    assert (status, error.count("\n"), Path("a.jpg").read_bytes()) == (1, 1, XIANGQI.read_bytes())
    assert "a.jpg, which tilesight did not make" in error


def test_a_numbered_name_is_kept_too(tilesight):
    Path("a.jpg").rename("out-2.jpg")
    assert "out-2.jpg, which" in tilesight("read", "b.jpg", XIANGQI, "--annotate", "out.jpg").err


def test_overwrite_replaces_another_picture_but_never_the_photo_itself(tilesight):
    Path("link.jpg").hardlink_to("b.jpg")
    assert tilesight("read", "b.jpg", "--annotate", "link.jpg", "--overwrite").status == 1
    assert tilesight("read", "b.jpg", "--annotate", "a.jpg", "--overwrite").status == 0
    assert Path("a.jpg").read_bytes() != Path("b.jpg").read_bytes() == XIANGQI.read_bytes()
    assert tilesight("score", "b.jpg", "--annotate", "a.jpg").status == 0


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "bmp", "gif", "tiff"])
def test_a_picture_is_tilesights_until_someone_edits_it(suffix):
    path = Path(f"marked.{suffix}")
    save_picture(Image.new("RGB", (32, 32), "red"), path)
    check_targets([path], [], overwrite=False)
    with Image.open(path) as picture:
        edited = picture.rotate(90)
    edited.save(path)
    with pytest.raises(TilesightError):
        check_targets([path], [], overwrite=False)


def test_a_folder_can_be_annotated_into_itself_twice(tilesight):
    Path("._a.jpg").write_bytes(b"left by a Mac")
    Path("notes.txt").write_text("no photo")
    for _ in range(2):
        run = tilesight("read", ".", "--annotate", ".", "--json")
        assert (run.status, [line["photo"] for line in run.lines]) == (0, ["a.jpg", "b.jpg"])
    assert sorted(path.name for path in Path().glob("*-*")) == ["a-annotated.jpg", "b-annotated.jpg"]


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("score a.jpg --annotate 2026.12.30/", ["a"]),
        ("read a.jpg b.jpg --annotate 2026.12.30/", ["a", "b"]),
        ("read a.jpg b.jpg --annotate 2026.12.30", ["a", "b"]),
    ],
)
def test_a_new_folder_may_have_dots_in_its_name(tilesight, line, made):
    assert tilesight(*line.split()).status == 0
    assert sorted(path.name for path in Path("2026.12.30").iterdir()) == [f"{x}-annotated.jpg" for x in made]


def test_a_failed_write_leaves_the_picture_that_was_there():
    resource = pytest.importorskip("resource")
    path, usual = Path("a.jpg"), resource.getrlimit(resource.RLIMIT_FSIZE)
    picture = Image.open(XIANGQI)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        with pytest.raises(TilesightError, match="Cannot save"):
            save_picture(picture, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert path.read_bytes() == XIANGQI.read_bytes()
    assert sorted(each.name for each in Path().iterdir()) == ["a.jpg", "b.jpg"]


def test_a_link_stays_a_link_and_a_private_picture_stays_private():
    Path("a.jpg").chmod(0o600)
    Path("link.jpg").symlink_to("a.jpg")
    save_picture(Image.new("RGB", (32, 32)), Path("link.jpg"))
    assert Path("link.jpg").is_symlink()
    assert (Image.open("a.jpg").size, Path("a.jpg").stat().st_mode & 0o777) == ((32, 32), 0o600)


def test_a_folder_gives_photos_under_rarer_endings_and_names_what_it_cannot_read(tilesight):
    Path("a.jpg").rename("a.jfif")
    pillow_heif.from_pillow(Image.open(XIANGQI)).save("c.HIF", enc_params={"preset": "ultrafast"})
    Path("d.CR3").write_bytes(b"raw")
    run = tilesight("read", ".", "--json")
    assert (run.status, [line["photo"] for line in run.lines]) == (0, ["a.jfif", "b.jpg", "c.HIF"])
    assert run.err.startswith("d.CR3 is passed over")
