"""The tables that the decoder is fitted on say truly whose each face is."""

from collections import Counter

import pytest

from tilesight.vision import Reader
from tilesight.vision.decoder.relations import relations_of
from tilesight.vision.evaluation.fitting.rendered import rendered_tables
from tilesight.vision.evaluation.fitting.tables import simulated_table


def test_the_winners_faces_on_a_rendered_table_are_mostly_read_as_the_hands_tiles():
    host, read, dealt = Reader().host, Counter(), Counter()
    for seed in range(6):
        (table,) = rendered_tables(host, seed)
        read.update(
            (seed, face.kind) for face, truth in zip(table.faces, table.truths, strict=True) if truth.is_own
        )
        dealt.update((seed, kind) for kind in table.kinds)
    assert read.total() <= dealt.total()
    assert (read & dealt).total() > 0.8 * dealt.total()


def test_a_mirror_image_keeps_the_gaps_between_faces():
    table = simulated_table(1)
    gaps, mirrored = (relations_of(each.faces, each.size).lie.gaps for each in (table, table.mirrored()))
    assert mirrored == pytest.approx(gaps, abs=1e-6)
    assert table.mirrored().faces[0].box != table.faces[0].box
