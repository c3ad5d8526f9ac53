import cmath
import math
import random

import pytest

from tilesight.vision.faces import Face
from tilesight.vision.tilesets.learn.disputes import Slot, disputes
from tilesight.vision.tilesets.learn.grid import best_grid
from tilesight.vision.tilesets.learn.rows import parse_rows

FRAME = (2000, 2000)
UNEVEN = parse_rows("123456789s / 123456789p / 123456789m / 1234f1234z / 5678f765z")
UNKNOWN = {"1p": 0.2, "2p": 0.2}


def face_at(place, kind=None, turn=0, length=1.33, form="tile", slope=0):
    """A face at `place`, in tile widths. With no `kind`, the model makes nothing of it."""
    nearness = 1 / (1 - slope * place.imag)
    centre = (place - 4 - 2j) * nearness * cmath.rect(70, math.radians(turn)) + 1000 + 1000j
    cos, sin = abs(math.cos(math.radians(turn))), abs(math.sin(math.radians(turn)))
    half = complex(cos + length * sin, sin + length * cos) * 35 * nearness if form != "piece" else 35 + 35j
    box = ((centre - half).real, (centre - half).imag, (centre + half).real, (centre + half).imag)
    return Face(box, {kind: 0.99} if kind else UNKNOWN, turn if kind else None, form)


def laid(rows, known=True, step=1.36, **how):
    rng = random.Random(0)
    return [
        [
            face_at(
                complex(x + (x > 3 and len(row) < 9), y * step + rng.gauss(0, 0.04)), known and kind, **how
            )
            for x, kind in enumerate(row)
        ]
        for y, row in enumerate(rows)
    ]


def found(lines, rows, others=()):
    faces = [*others, *(face for line in lines for face in line)]
    random.Random(0).shuffle(faces)
    return best_grid(faces, rows, FRAME)


@pytest.mark.parametrize("turn", [0, 12, -25, 45, 90, 180, 262])
@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("slope", [0, 0.04])
def test_uneven_rows_with_gaps_are_found_however_the_camera_is_held(turn, known, slope):
    lines = laid(UNEVEN, known, turn=turn, slope=slope)
    assert found(lines, UNEVEN).lines == lines


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_faces_tell_which_way_up_an_even_sheet_is(turn):
    rows = parse_rows("xiangqi")
    lines = laid(rows, step=1.05, turn=turn, form="piece")
    assert found(lines, rows).lines == lines


def test_an_even_sheet_of_an_unknown_design_is_taken_as_photographed():
    rows = parse_rows("flowers")
    lines = laid(rows, known=False)
    assert found(lines, rows).lines == lines


def test_upright_faces_are_not_read_backwards_to_suit_the_labels():
    lines = laid(parse_rows("123456789m"))
    assert found(lines, parse_rows("987654321m")).lines == lines


def test_stray_tiles_and_the_rest_of_the_set_are_left_out():
    strays = [face_at(13 + 0j), face_at(-2 + 7.5j), *(face_at(x - 5j) for x in range(9))]
    lines = laid(UNEVEN)
    assert found(lines, UNEVEN, strays).lines == lines


@pytest.mark.parametrize(
    "given",
    [
        "123456789s / 12345678p / 123456789m",
        "123456789s / 1234567899p / 123456789m",
        "123456789s / 123456789p",
    ],
)
def test_a_tile_or_row_too_many_or_few_is_never_explained_away(given):
    lines = laid(UNEVEN[:3])
    grid = found(lines, parse_rows(given))
    assert not grid.fits(parse_rows(given))
    assert grid.lines == lines


def test_a_card_is_one_place_with_two_ends():
    rows = parse_rows("xiangqi")
    ends = laid([rows[0], rows[0], rows[1], rows[1]], step=2.2, length=1.15, form="card")
    grid = found([*ends[:3], ends[3][1:]], rows)
    assert grid.lines == [ends[0], ends[2]]
    assert grid.far_ends == [ends[1], []]


def test_a_gap_is_filled_by_a_faint_face_in_line_and_not_by_bare_table():
    rows = parse_rows("1234z")
    (line,) = laid(rows)
    spare = [face_at(2 + 1j), face_at(4 + 0j, "5z"), line[2]]
    assert best_grid([*line[:2], line[3]], rows, FRAME, spare=spare).lines == [line]


def codes(labels, readings):
    labels, readings = parse_rows(labels)[0], parse_rows(readings)[0]
    slots = [Slot(face_at(complex(x), kind), labels[x], 0, 0, x, x) for x, kind in enumerate(readings)]
    return [
        (doubt.code, sorted(doubt.faces)) for doubt in disputes(slots, [*readings, *UNEVEN[1], "1f", "5f"])
    ]


@pytest.mark.parametrize(
    ("labels", "readings", "expected"),
    [
        ("123456789p", "123456789p", []),
        ("123456789p", "123546789p", [("swapped_tiles", [3, 4])]),
        ("123456789p", "231456789p", [("swapped_tiles", [0, 1, 2])]),
        ("12p", "21p", [("swapped_tiles", [0, 1])]),
        ("123456789p", "123456789s", [("other_tiles", list(range(9)))]),
        ("123456789p", "123456689p", [("unlike_label", [6])]),
        ("111999p55z", "111888p55z", [("other_tiles", [3, 4, 5])]),
        ("123456789p", "11m123456s7z", [("other_tiles", list(range(9)))]),
        ("111999p55z", "111p333f55z", [("unlike_label", [3, 4, 5])]),
        ("15f", "51f", []),
        ("34a", "12f", []),
    ],
)
def test_disputes(labels, readings, expected):
    assert codes(labels, readings) == expected
