"""Which boxes are proposed and kept: the ends of cards, the halves of tiles, and parts of large ones."""

import cmath
import math
from dataclasses import replace

import pytest
from placed_faces import WIN, codes, face, groups, read, row

from tilesight.scoring import Hand, parse_tiles
from tilesight.vision.detect.acceptance import accepted
from tilesight.vision.detect.cards import one_end_each
from tilesight.vision.detect.pitch import refitted_boxes
from tilesight.vision.faces import Face


@pytest.mark.parametrize("step", [12, 20, 26, 30])
def test_a_fan_of_cards_is_one_row_however_wide(step):
    """The top card shows both ends, and in a half circle the outermost cards point away from each other."""
    kinds, ends = [tile.code for tile in parse_tiles("123r456k77k")], []
    radius = 0.95 / math.radians(step) + 0.6

    def end(kind, reach, turn, angle):
        at = cmath.rect(reach, math.radians(turn - 90))
        return replace(face(kind, at.real, at.imag, angle % 360), form="card")

    for place, kind in enumerate(kinds):
        turn = (place - 3.5) * step
        ends.append(end(kind, radius, turn, turn))
    ends.append(end(kinds[-1], radius - 2.4, turn, turn + 180))
    assert one_end_each(ends) == ends[:-1]
    assert groups(read(ends[:-1], "xiangqi").hand) == groups(Hand.parse("123r456k77k"))


def test_the_halves_of_one_tile_give_way_to_the_whole():
    halves = [replace(face("2p", 0), box=(left, -20, left + 15, 20), presence=0.6) for left in (90, 105)]
    faces = [*row("123m"), *halves, *row("56p789s777z22m", 4)]
    (box,) = refitted_boxes(faces)
    assert box == (90, -20, 120, 20)
    assert groups(read([*faces, replace(face("4p", 0), box=box, presence=0)]).hand) == groups(Hand.parse(WIN))


def test_a_pung_whose_tiles_are_all_split_is_proposed_whole_and_never_trusted_in_halves():
    ready = row("123m789s777z22m")
    halves = [
        replace(face("2p", 0, angle=90), box=(left, top, left + 30, top + 20), presence=0.6)
        for left in (330, 360, 390)
        for top in (-20, 0)
    ]
    assert refitted_boxes(ready + halves)[:3] == [(left, -20, left + 30, 20) for left in (330, 360, 390)]
    assert codes(read(ready + halves[:4]))


def test_a_dot_of_a_large_tile_is_no_piece():
    tile, beside = face("9p", 0), Face((20, -5, 30, 5), {"6r": 1.0}, 0, "piece")
    dot = Face((4, 8, 14, 18), {"6k": 1.0}, 0, "piece", presence=0.9)
    assert set(accepted([tile, dot, beside])) == {tile, beside}


def test_a_cards_ornament_is_dropped_and_an_end_taken_for_a_tile_is_kept():
    ends = [replace(face(kind, x), form="card") for x, kind in enumerate(("1r", "2r"))]
    ornament = replace(face("6r", 0, 1.3), form="card", presence=0.3)
    kept = one_end_each([*ends, ornament, face("3r", 2)])
    assert [(each.kind, each.form) for each in kept] == [("1r", "card"), ("2r", "card"), ("3r", "card")]
