import subprocess
import sys
from pathlib import Path

import pytest

from tilesight.scoring import TilesightError
from tilesight.vision import TileSets

# Adds ten faces of its own to one set, a write at a time, once its input closes.
WRITER = """
import sys
from dataclasses import replace
from tilesight.vision.host import wait
from tilesight.vision.tilesets.store.archive import pack, unpack
from tilesight.vision.tilesets.store.folder import SetFolder
from tilesight.vision.tilesets.store.names import file_stem
def one_more(file):
    learnt = unpack(file)
    return pack(replace(learnt, examples=(*learnt.examples, replace(learnt.examples[0], kind=sys.argv[1]))))
print(flush=True)
sys.stdin.read()
for _ in range(10):
    wait(SetFolder().update(file_stem("shared"), one_more))
"""


def code_of(action, *arguments):
    with pytest.raises(TilesightError) as caught:
        action(*arguments)
    return caught.value.code


def test_writers_in_several_processes_lose_nothing_and_readers_see_whole_sets(version_1):
    sets = TileSets()
    sets.import_(version_1, "shared")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, kind], **pipes) for kind in ("1z", "2z", "3z")]
    for writer in writers:
        with writer.stdout:
            writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    while any(writer.poll() is None for writer in writers):
        assert [info.damaged for info in sets.list()] == [False]
    assert sets.list()[0].faces == 4 + 30


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../up", "/tmp/x", "a\\b", "．．／x", "a\0b", "\x1b[2J", "x" * 41, 7]
)
def test_a_name_is_never_a_path(version_1, tmp_path, name):
    sets = TileSets()
    assert code_of(sets.import_, version_1, name) == "bad_tileset_name"
    assert code_of(sets.remove, name) == "bad_tileset_name"
    assert not list(tmp_path.rglob("*.tileset"))


@pytest.mark.parametrize(
    ("name", "typed"), [("奶奶的牌", " 奶奶的牌 "), ("Gran's <b>", "ＧＲＡＮ'S  <b>"), ("CON.1", "con.1")]
)
def test_a_name_is_kept_as_given_and_found_as_typed(version_1, name, typed):
    sets = TileSets()
    sets.import_(version_1, name)
    assert [info.name for info in sets.list()] == [name]
    assert code_of(sets.import_, version_1, typed) == "tileset_exists"
    sets.remove(typed)
    assert sets.list() == []


def test_a_damaged_set_is_listed_and_can_be_removed(version_1, tmp_path):
    sets = TileSets()
    sets.import_(version_1, "bad")
    (path,) = tmp_path.rglob("*.tileset")
    path.write_bytes(version_1[:-100])
    path.with_name(".DS_Store").touch()
    sets.import_(version_1, "good")
    assert [(info.name, info.damaged) for info in sets.list()] == [("bad", True), ("good", False)]
    assert code_of(sets.export, "bad") == "bad_tileset"
    sets.remove("bad")
    assert code_of(sets.remove, "bad") == "unknown_tileset"


def test_a_home_that_is_a_file_is_reported(version_1, tmp_path):
    (tmp_path / "home").touch()
    assert code_of(TileSets().import_, version_1) == "tileset_storage"


def test_a_home_of_no_user_is_reported(monkeypatch):
    monkeypatch.setenv("TILESIGHT_HOME", "~no-such-user/sets")
    with pytest.raises(TilesightError, match="user who does not exist"):
        TileSets().list()


@pytest.mark.parametrize("method", ["replace", "unlink", "open"])
def test_a_file_in_use_is_waited_for_as_on_windows(version_1, monkeypatch, method):
    sets, refusals, action = TileSets(), [], getattr(Path, method)
    sets.import_(version_1, "busy")

    def refused_twice(*arguments, **options):
        if len(refusals) < 2 and any(str(argument).endswith(".tileset") for argument in arguments):
            refusals.append(method)
            raise PermissionError(13, "The file is being used by another process")
        return action(*arguments, **options)

    monkeypatch.setattr("tilesight.base.files._IN_USE_SECONDS", 5)
    monkeypatch.setattr(Path, method, refused_twice)
    sets.import_(version_1, "busy", replace=True)
    sets.remove("busy")
    assert (sets.list(), len(refusals)) == ([], 2)


def test_a_set_is_imported_from_a_path(tmp_path):
    path, sets = Path(__file__).with_name("version-1.tileset"), TileSets()
    assert sets.import_(path).faces == sets.import_(str(path), "again").faces == 4
    assert code_of(sets.import_, str(tmp_path / "missing.tileset")) == "bad_file"
    assert code_of(sets.import_, tmp_path) == "bad_file"


def test_what_a_killed_writer_left_is_cleared_by_the_next_listing(version_1, tmp_path):
    sets = TileSets()
    sets.import_(version_1)
    (folder,) = tmp_path.rglob("tilesets")
    (folder / "cache/old").mkdir(parents=True)
    for place in (folder, folder / "cache/old"):
        (place / ".0123.part").touch()
    assert len(sets.list()) == 1
    assert not list(tmp_path.rglob("*.part"))


def test_a_replaced_set_can_be_brought_back_until_it_is_removed(version_1, tmp_path):
    sets = TileSets()
    assert not sets.import_(version_1, "home").can_restore
    assert code_of(sets.restore, "home") == "unknown_tileset"
    sets.relabel("home", {sets.faces("home")[0].id: None})
    assert sets.import_(version_1, "home", replace=True).can_restore
    assert [info.faces for info in sets.list()] == [4]
    assert [sets.restore("HOME").faces for _ in range(2)] == [3, 4]
    sets.remove("home")
    assert not list(tmp_path.rglob("*.tileset"))
