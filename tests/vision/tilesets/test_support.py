"""Which examples bear each other out, with no picture: two are alike exactly when they share a design."""

import numpy as np
import pytest

from tilesight.vision.tilesets.match.support import support_of, within_limits
from tilesight.vision.tilesets.store import archive
from tilesight.vision.tilesets.store.examples import CORRECTION, Example


def taught(text, size=1):
    """`A=1m@2` is design A, labelled 1m in photo 2. The oldest comes first."""
    words = text.split()
    examples = [Example(w[2:4], bytes(size), (0, 0, 9, 9), 0, "tile", CORRECTION, w[5:]) for w in words]
    designs = np.array([word[0] for word in words])
    return examples, np.where(designs == designs[:, None], 0.9, 0.3).astype(np.float32)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A=1m@1 A=1m@1 A=1m@1", "- - -"),
        ("A=1m@1 A=1m@2 B=1m@3", "confirmed confirmed -"),
        ("A=1m@1 A=2m@1", "- -"),
        ("A=1m@1 A=2m@2", "outdated -"),
        ("A=1m@1 A=1m@2 A=2m@3", "confirmed confirmed outvoted"),
    ],
)
def test_a_label_is_confirmed_by_another_photo_and_gives_way_to_a_later_one(text, expected):
    support = support_of(*taught(text))._asdict()
    found = [[name for name, flags in support.items() if flags[i]] for i in range(len(text.split()))]
    assert [" ".join(names) or "-" for names in found] == expected.split()


@pytest.mark.parametrize(("limit", "photos"), [(5, "13456"), (4, "1456"), (3, "146")])
def test_a_full_set_drops_the_outvoted_and_then_the_older_of_the_most_alike(monkeypatch, limit, photos):
    monkeypatch.setattr(archive, "MAX_FACES", limit)
    kept = within_limits(*taught("B=3m@1 A=2m@2 A=1m@3 C=1m@4 A=1m@5 A=1m@6"))
    assert "".join(example.photo for example in kept) == photos


def test_large_crops_are_dropped_until_the_file_fits():
    kept = within_limits(*taught("B=3m@1" + " A=1m@2" * 210, archive.MAX_CROP_BYTES))
    assert kept[0].kind == "3m"
    assert len(archive.pack(archive.LearntSet("x", tuple(kept)))) > 0.9 * archive.MAX_BYTES
