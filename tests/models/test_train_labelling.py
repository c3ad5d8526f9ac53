"""What the starting model adds to photos whose faces are not all boxed."""

from dataclasses import replace

import pytest

from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.imaging.boxes import overlap
from tilesight.models.manifest import SHIPPED
from tilesight.models.training.data.clutter import read_unlabelled
from tilesight.models.training.data.completing import completed

ROWS = [["1m", "2m", "3m", "4p", "5p"], ["6p", "7s", "8s", "1z", "7z"]]


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    scene = sheet_scene(ROWS, TileSet(1, Materials()), 1, 640)
    (path := tmp_path_factory.mktemp("table") / "rows.jpg").write_bytes(scene.jpeg)
    return LabelledPhoto(path, scene.width, scene.height, scene.boxes, "table", fully_boxed=False)


def added(given, truth):
    """Returns the kind that each new box was given, beside the kind that lies there."""
    (done,) = completed([given], SHIPPED, lambda *_: None)
    assert done.boxes[: len(given.boxes)] == given.boxes
    return [
        (new.kind, max(truth.boxes, key=lambda face: overlap(face.box, new.box)[0]).kind)
        for new in done.boxes[len(given.boxes) :]
    ]


def test_a_photo_with_no_labels_gets_those_that_the_model_is_sure_of(photo):
    (unlabelled,) = read_unlabelled(photo.path)
    found = added(unlabelled, photo)
    assert sum(kind == true for kind, true in found) >= 8
    assert all(kind in (true, None) for kind, true in found)


def test_only_faces_without_a_box_get_one(photo):
    found = added(replace(photo, boxes=photo.boxes[:5]), photo)
    assert sorted(true for _, true in found) == sorted(face.kind for face in photo.boxes[5:])


def test_a_model_that_misreads_the_labelled_faces_boxes_the_others_and_names_none(photo):
    foreign = tuple(replace(face, kind="9s") for face in photo.boxes[:5])
    assert [kind for kind, _ in added(replace(photo, boxes=foreign), photo)] == [None] * 5


def test_a_fully_boxed_photo_is_left_as_it_is(photo):
    assert added(replace(photo, boxes=photo.boxes[:5], fully_boxed=True), photo) == []
