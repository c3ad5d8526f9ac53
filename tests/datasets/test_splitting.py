from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.datasets.splitting import copies, held_out, is_marked_held_out, thumbnail
from tilesight.scoring import TilesightError


def picture(seed):
    blotches = np.random.default_rng(seed).integers(0, 255, (6, 8, 3), np.uint8)
    return Image.fromarray(blotches).resize((320, 240), Image.Resampling.BICUBIC)


def labelled(path, *kinds):
    boxes = tuple(LabelledBox((0, 0, 9, 9), kind, "tile") for kind in kinds or ["1m"])
    return LabelledPhoto(Path(path), 320, 240, boxes, "set")


def test_copies_are_found_by_name_content_and_look(tmp_path):
    pictures = {
        "a_jpg.rf.0a1b.jpg": (picture(0), "1m"),
        "a_jpg.rf.9f8e.jpg": (picture(1), "2m"),
        "b.jpg": (picture(2), "1m"),
        "b relabelled.jpg": (picture(2), "3m"),
        "c.jpg": (picture(3), "1m"),
        "c small.png": (picture(3).resize((160, 160)), "1m"),
        "c turned.jpg": (picture(3).transpose(Image.Transpose.TRANSVERSE), "1m"),
        "d_jpg.rf.0a1b.jpg": (picture(4), "1m"),
    }
    photos = [labelled(tmp_path / name, kind) for name, (_, kind) in pictures.items()]
    for name, (image, _) in pictures.items():
        image.save(tmp_path / name)
    assert copies(photos, [thumbnail(photo) for photo in photos]) == [[0, 1], [2, 3], [4, 5, 6], [7]]


def test_a_photo_cut_short_is_named(tmp_path):
    picture(0).save(path := tmp_path / "half.jpg")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(TilesightError, match=r"half\.jpg.*cut short"):
        thumbnail(labelled(path))


PHOTOS = [labelled(f"{number}.jpg") for number in range(40)]
PAIRS = [[number, number + 20] for number in range(20)]


def test_a_share_is_held_out_in_whole_groups():
    held = held_out(PHOTOS, PAIRS, set(), 0.25)
    assert len(held) == 10
    assert all((first in held) == (second in held) for first, second in PAIRS)


def test_the_datasets_own_split_is_kept_but_for_copies_of_training_photos():
    assert held_out(PHOTOS, PAIRS, {0, 20, 1}, None) == {0, 20}


def test_a_dataset_that_is_all_validation_is_split_afresh():
    assert len(held_out(PHOTOS, PAIRS, set(range(40)), None)) == 6


def test_the_only_photo_of_a_kind_is_trained_on():
    photos = [labelled("0.jpg", "1m", "3a"), *PHOTOS[1:10]]
    assert held_out(photos, [[number] for number in range(10)], set(), 0.9) == set(range(1, 10))


def test_only_folders_inside_the_dataset_mark_a_split():
    root = Path("/test/set")
    assert is_marked_held_out(labelled(root / "valid/images/a.jpg"), root)
    assert not is_marked_held_out(labelled(root / "train/images/a.jpg"), root)
