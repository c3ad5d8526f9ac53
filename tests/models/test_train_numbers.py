import shutil

from tilesight.datasets.faces.tile_sets import Materials
from tilesight.datasets.scenes.folder import render_folder
from tilesight.imaging.boxes import upright_box
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import FLOWERS
from tilesight.imaging.local import LocalPixels
from tilesight.models.flower_numbers import read_numbers
from tilesight.models.manifest import FLOWER_NUMBERS, SHIPPED
from tilesight.models.model import Model
from tilesight.models.training.flower_numbers import train_numbers
from tilesight.models.waiting import wait


def test_a_model_with_no_network_for_numbers_gains_one_that_knows_its_lesson(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model", ignore=shutil.ignore_patterns(FLOWER_NUMBERS))
    assert not Model(folder).manifest.reads_numbers
    (photo,) = render_folder(tmp_path / "scenes", 1, Materials(), games=["flowers"], long_side=960)
    train_numbers(folder, [tmp_path / "scenes"], steps=60)

    flowers = [face for face in photo.boxes if face.kind in FLOWERS]
    boxes, turns = [upright_box(f.box, f.angle, False) for f in flowers], [f.angle for f in flowers]
    pixels = decode(tmp_path / "scenes" / photo.path).pixels
    read = wait(read_numbers(LocalPixels(), Model(folder), pixels, boxes, turns)).argmax(axis=1)
    assert (read == [FLOWERS.index(face.kind) % 4 for face in flowers]).mean() > 0.7
