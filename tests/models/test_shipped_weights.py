import gzip
import shutil
from collections import Counter

import pytest

from tilesight.datasets.faces.tile_sets import Materials, RiichiTiles, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiPieces
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.datasets.scenes.awkward import board_scene
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.imaging.boxes import overlap
from tilesight.imaging.kinds import FLOWERS, other_series
from tilesight.models.manifest import CLASSIFIER, DETECTOR, FLOWER_NUMBERS, SHIPPED
from tilesight.vision import Reader
from tilesight.vision.evaluation.tiles import evaluate_tiles

READER = Reader(threads=1)


def from_the_left(scene):
    return sorted(READER.read(scene.jpeg).faces, key=lambda face: face.box)


class WithRedFives(RiichiTiles):
    def face(self, kind):
        return self.red_five(kind) if kind in ("5m", "5s") else super().face(kind)


def test_the_networks_are_light_enough_for_a_phone():
    files = (SHIPPED / name for name in (DETECTOR, CLASSIFIER, FLOWER_NUMBERS))
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 5e6


def misnumbered(reader):
    """Of 96 flowers in twelve designs."""
    wrong = 0
    for seed in range(12):
        scene = sheet_scene([FLOWERS], TileSet(seed, Materials()), seed, 800)
        faces = reader.read(scene.jpeg).faces
        for true in (box for box in scene.boxes if box.kind in FLOWERS):
            read = max(faces, key=lambda face: overlap(face.box, true.box)[0])
            wrong += read.tile.code not in (true.kind, other_series(true.kind))
    return wrong


def test_flowers_numbers_are_read_far_better_than_by_the_classifier_alone(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "alone", ignore=shutil.ignore_patterns(FLOWER_NUMBERS))
    assert misnumbered(READER) <= min(8, misnumbered(Reader(tmp_path / "alone", threads=1)) / 2)


@pytest.mark.parametrize("seed", range(3))
def test_red_fives_and_blank_dragons_are_read(seed):
    row = ["5z", "4m", "5m", "4p", "5p", "5s", "5z", "7z"]
    faces = from_the_left(sheet_scene([row], WithRedFives(seed, Materials()), seed, 800))
    assert [(face.tile.code, face.red) for face in faces] == [(kind, kind in ("5m", "5s")) for kind in row]


def test_the_god_of_wealth_the_ingot_and_jokers_are_mostly_named():
    """Their pictures are as free as a flower's, and now and then pass for one."""
    row, named = ["1m", "3a", "4a", "1j", "9p"], Counter()
    for seed in range(6):
        scene = sheet_scene([row], TileSet(seed, Materials()), seed, 800)
        named.update({face.tile.code for face in from_the_left(scene)})
    assert min(named[kind] for kind in row) >= 5


def test_pieces_are_read_on_ruled_boards(tmp_path):
    photos = []
    for seed in range(3):
        scene = board_scene(XiangqiPieces(seed, Materials()), seed, 960)
        (path := tmp_path / f"{seed}.jpg").write_bytes(scene.jpeg)
        photos.append(LabelledPhoto(path, scene.width, scene.height, scene.boxes, "boards", backs_boxed=True))
    assert evaluate_tiles(READER, photos).f1 > 0.95
