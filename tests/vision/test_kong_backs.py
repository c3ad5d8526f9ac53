"""Two places in a row are plain, and the classifier is supposed to have taken them for no tile."""

import numpy as np
import pytest

from tilesight.imaging.local import LocalPixels
from tilesight.imaging.pixels import Picture
from tilesight.scoring import load_rules, parse_tiles
from tilesight.vision.detect.search import Candidates
from tilesight.vision.faces import Face
from tilesight.vision.host import wait
from tilesight.vision.kong_backs import with_kong_backs
from tilesight.vision.layout import lay_out
from tilesight.vision.view import open_view

IVORY, BLACK, RED = (235, 230, 210), (25, 25, 30), (200, 30, 30)


def read(text, colours=(BLACK, BLACK), boxed=True):
    pixels, plain, faces = np.full((240, 900, 3), (20, 90, 50), np.uint8), iter(colours), []
    for place, tile in enumerate(parse_tiles(text)):
        left, is_plain = 50 + 50 * place, tile.code == "back"
        pixels[80:147, left : left + 50] = next(plain) if is_plain else IVORY
        faces.append(Face((left, 80, left + 50, 147), {"none" if is_plain else tile.code: 1.0}, 0))
    host, rules, marked = LocalPixels(), load_rules("mcr"), [face for face in faces if face.kind != "none"]
    found = Candidates(wait(open_view(host, Picture(pixels, 900, 240))), faces if boxed else marked)
    return lay_out(wait(with_kong_backs(host, found, marked, lay_out(marked, rules))), rules)


@pytest.mark.parametrize("kong", ["?77z?", "7z??7z"])
def test_a_kong_is_closed_and_its_backs_go_into_the_review(kong):
    layout = read(f"123m456p {kong} 789s11z")
    assert layout.complete
    assert str(layout.hand) == "(7777z) 123m456p789s11z"
    assert [face.kind for _, _, faces in layout.findings for face in faces] == ["back", "back"]


@pytest.mark.parametrize(
    "changes",
    [{"colours": (BLACK, RED)}, {"colours": (IVORY, IVORY)}, {"boxed": False}],
    ids=["two colours", "the colour of a face", "nothing was found there"],
)
def test_other_things_round_a_pair_make_no_kong(changes):
    assert not read("123m456p ?77z? 789s11z", **changes).complete


def test_two_covered_tiles_round_a_pair_make_no_win():
    assert not read("123m45p ?11z? 89s555s").complete
