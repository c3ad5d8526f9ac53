"""A table's own set, learnt from corrected hands, with the shipped weights."""

import random
from functools import cache

import pytest

from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.arrange import in_rows
from tilesight.datasets.scenes.render import photograph
from tilesight.scoring import TilesightError, format_tiles
from tilesight.vision.tilesets.learn.rows import parse_rows
from tilesight.vision.tilesets.store import archive

PLAIN, RUNES, OTHER_RUNES = TileSet(3, Materials()), InventedTiles(1), InventedTiles(2)
HAND, MISTYPED, ANOTHER = "333m888p555s333z55z", "333m999p555s333z55z", "123456m789s11p777z"


@cache
def scene(rows, seed=0, tiles=PLAIN):
    rng = random.Random(seed)
    bodies = in_rows(parse_rows(rows), tiles, rng)
    return photograph(bodies, [], tiles, rng, tilt=15, yaw=0, fill=0.85, long_side=960)


def labels(shot, **renamed):
    """Every face, from the left. `as_8p="9p"` labels each 8p as 9p."""
    boxes = sorted(shot.boxes, key=lambda face: face.box)
    return [{"tile": renamed.get(f"as_{face.kind}", face.kind), "box": face.box} for face in boxes]


def teach(sets, name, shot, **renamed):
    return sets.improve(name, shot.jpeg, labels(shot, **renamed), create=True)


def outcome(reader, shot, name):
    """The hand's tiles, and the codes of its doubts."""
    report = reader.score(shot.jpeg, rules="mcr", tileset=name).report
    return format_tiles(sorted(report.hand.tiles)), {doubt.code for doubt in report.review}


def kinds(reader, shot, name):
    return format_tiles(sorted(face.tile for face in reader.read(shot.jpeg, tileset=name).faces))


def test_a_set_is_made_only_when_asked_and_keeps_only_what_was_misread(sets):
    shot = scene(HAND)
    with pytest.raises(TilesightError, match="no tile set called 'home'"):
        sets.improve("home", shot.jpeg, labels(shot))
    unchecked = [label | {"group": "ignored"} for label in labels(shot, as_8p="9p")]
    assert sets.improve("home", shot.jpeg, unchecked, create=True).faces == ()
    assert [(info.name, info.faces) for info in sets.list()] == [("home", 0)]
    lesson = sets.improve("home", shot.jpeg, labels(shot, as_8p="9p")[:6])
    assert [face.tile for face in lesson.faces] == ["9p"] * 3
    assert [(warning.code, warning.faces) for warning in lesson.warnings] == [("other_tiles", (0, 1, 2))]


def test_overruling_a_sure_reading_is_a_doubt_until_it_is_confirmed(reader, sets):
    teach(sets, "home", scene(HAND), as_8p="9p")
    tiles, doubts = outcome(reader, scene(HAND, 1), "home")
    assert (tiles, "learnt_tile" in doubts) == ("333m999p555s33355z", True)
    teach(sets, "home", scene(HAND, 1), as_8p="9p")
    assert outcome(reader, scene(HAND, 2), "home") == (tiles, set())


def test_a_wrong_correction_is_mended_by_the_same_photo_or_by_a_later_one(reader, sets):
    for name, seed in (("same", 0), ("later", 1)):
        teach(sets, name, scene(HAND), as_8p="9p")
        teach(sets, name, scene(HAND, seed))
        assert kinds(reader, scene(HAND, 2), name) == "333m888p555s33355z"
    assert "9p" not in [face.tile for face in sets.faces("same")]


def test_a_thing_that_is_no_tile_is_learnt(reader, sets):
    shot = scene("2f123m")
    assert kinds(reader, scene("456m2f", 1), None) == "456m2f"
    marker, *rest = labels(shot, as_2f="none")
    lesson = sets.improve("home", shot.jpeg, [marker | {"group": "ignored"}, *rest], create=True)
    assert (lesson.faces[0].tile, "none" in lesson.tileset.tiles) == ("none", False)
    assert kinds(reader, scene("456m2f", 1), "home") == "456m"


def test_each_table_gets_a_set_of_its_own_which_is_chosen_by_itself(reader, sets):
    first = teach(sets, "auto", scene("123m45p", 0, RUNES))
    second = teach(sets, "auto", scene("123m45p", 0, OTHER_RUNES))
    again = teach(sets, "auto", scene("32m4p9s", 1, RUNES))
    assert [lesson.tileset.name for lesson in (first, second, again)] == [
        "My table",
        "My table 2",
        "My table",
    ]
    for tiles in (RUNES, OTHER_RUNES):
        assert kinds(reader, scene("54p321m", 2, tiles), "auto") == "123m45p"


def test_a_set_changes_nothing_at_another_table(reader, sets):
    teach(sets, "runes", scene(HAND, 0, RUNES))
    photo = scene(HAND).jpeg
    assert reader.read(photo, tileset="runes").faces == reader.read(photo).faces


def test_a_learnt_five_is_not_taken_for_plain_where_red_ones_score(reader, sets):
    teach(sets, "runes", scene(HAND, 0, RUNES))
    photo = reader.score(scene(HAND, 1, RUNES).jpeg, rules="riichi", tileset="runes")
    (doubt,) = [each for each in photo.report.review if each.code == "red_five"]
    assert [photo.faces[face].tile.code for face in doubt.faces] == ["5s"] * 3


def test_faces_are_listed_relabelled_removed_and_forgotten(reader, sets):
    shot, later = scene("123m45p", 0, RUNES), scene("54p321m", 2, RUNES)
    ids = {face.tile: face.id for face in teach(sets, "home", shot).faces}
    assert [(face.tile, face.id) for face in sets.faces("home")] == list(ids.items())
    assert sets.relabel("home", {ids["1m"]: "７ｚ", "gone": "1z"}).tiles == ("2m", "3m", "4p", "5p", "7z")
    assert kinds(reader, later, "home") == "23m45p7z"
    assert sets.relabel("home", {ids["2m"]: None}).faces == 4
    lesson = sets.improve("home", shot.jpeg, labels(shot)[:1], forget=[ids["3m"]])
    assert lesson.tileset.tiles == ("1m", "4p", "5p")


def test_a_full_set_goes_on_learning(sets, monkeypatch):
    monkeypatch.setattr(archive, "MAX_FACES", 6)
    teach(sets, "home", scene("123m45p", 0, RUNES))
    info = teach(sets, "home", scene("32m4p9s", 1, RUNES)).tileset
    assert (info.faces, info.tiles) == (6, ("1m", "2m", "3m", "4p", "5p", "9s"))


@pytest.mark.parametrize(
    ("shown", "way"),
    [
        ([HAND], {"hands": MISTYPED}),
        ([HAND], {"rows": MISTYPED}),
        ([HAND, ANOTHER], {"hands": [ANOTHER, HAND]}),
    ],
)
def test_mistyped_tiles_are_disputed_however_they_are_taught(sets, shown, way):
    with pytest.raises(TilesightError, match="but looks like") as refused:
        sets.learn("home", [scene(hand).jpeg for hand in shown], **way)
    assert (refused.value.code, sets.list()) == ("disputed_labels", [])


def test_checked_faces_are_learnt_as_they_are_with_the_same_warning(sets):
    lesson = sets.learn("home", scene(HAND).jpeg, faces=labels(scene(HAND), as_8p="9p"))
    assert [(warning.code, warning.faces) for warning in lesson.warnings] == [("other_tiles", (3, 4, 5))]
