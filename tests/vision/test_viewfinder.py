"""The viewfinder's decisions: on faces placed by hand, and on frames made from real photos."""

import cmath
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from static_site import handheld

from tilesight.imaging.decoding import decode
from tilesight.imaging.pixels import Picture
from tilesight.models.waiting import wait
from tilesight.scoring import LANGUAGES, load_rules, parse_tiles
from tilesight.vision import Reader
from tilesight.vision.faces import Face
from tilesight.vision.reporting import Seen
from tilesight.vision.viewfinder import Viewfinder

WIN = "123m456p789s777z22m"
PICTURE = Picture(np.random.default_rng(0).integers(0, 256, (600, 1000, 3), np.uint8), 1000, 600)


@pytest.fixture(scope="module")
def host():
    return Reader(threads=1).host


def row(text=WIN, left=200, top=280, **changed):
    """`at3="5z"` renames the fourth face, `at3=None` loses it, and a dict gives its chances."""
    faces = []
    for place, tile in enumerate(parse_tiles(text)):
        if read := changed.get(f"at{place}", tile.code):
            box = (left + 40 * place, top, left + 40 * place + 40, top + 54)
            faces.append(Face(box, {read: 0.99} if isinstance(read, str) else read, 0))
    return faces


def shaken(faces, step):
    """Moved by more than a tile, turned and zoomed, differently at each step."""
    factor, shift = cmath.rect(1 + 0.02 * (step % 3), 0.02 * (-1) ** step), 50 * (step % 2) + 20j * (step % 3)
    centres = [factor * (face.centre - 500 - 300j) + 500 + 300j + shift for face in faces]
    return [
        replace(face, box=(at.real - 20, at.imag - 27, at.real + 20, at.imag + 27))
        for face, at in zip(faces, centres, strict=True)
    ]


def film(host, *frames, rules="mcr"):
    """The glimpses, up to the one that takes the hand."""
    finder, glimpses = Viewfinder(host, rules=load_rules(rules)), []
    for step, faces in enumerate(frames):
        glimpses.append(wait(finder.add(Seen(PICTURE, tuple(shaken(faces, step)), False))))
        if glimpses[-1].taken:
            break
    return glimpses


def tiles_of(glimpse):
    hand = glimpse.taken.report.hand
    held = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles), hand.winning_tile]
    return sorted(tile.code for tile in [*held, *hand.bonus] if tile)


def codes(text):
    return sorted(tile.code for tile in parse_tiles(text))


def disputed(glimpse):
    doubts = [doubt for doubt in glimpse.taken.report.review if doubt.code == "frames_disagree"]
    return [glimpse.taken.faces[place].tile.code for doubt in doubts for place in doubt.faces]


def test_three_frames_that_agree_take_the_hand(host):
    glimpses = film(host, *[row()] * 6)
    assert [bool(glimpse.taken) for glimpse in glimpses] == [False, False, True]
    assert tiles_of(glimpses[-1]) == codes(WIN)
    assert not glimpses[-1].taken.report.review
    assert [glimpse.hint for glimpse in glimpses] == [None] * 3
    assert glimpses[0].progress < glimpses[1].progress < glimpses[2].progress == 1


@pytest.mark.parametrize("glare", [None, "5z", "back", {"6p": 0.4, "5p": 0.3, "none": 0.3}])
@pytest.mark.parametrize("frame", range(3))
def test_a_tile_lost_to_glare_in_one_frame_is_no_doubt(host, glare, frame):
    frames = [row()] * 3
    frames[frame] = row(at4=glare)
    last = film(host, *frames)[-1]
    assert tiles_of(last) == codes(WIN)
    assert not last.taken.report.review


def test_a_different_tile_lost_in_every_frame_still_makes_the_hand(host):
    last = film(host, row(at1=None), row(at7=None), row(at12=None))[-1]
    assert tiles_of(last) == codes(WIN)
    assert not last.taken.report.review


@pytest.mark.parametrize(
    ("text", "odd", "doubted"),
    [
        (WIN, [{}, {"at0": "4m"}, {}, {}, {}], "1m"),  # 234m would be complete too
        (WIN, [{"at4": "5z"}, {"at4": None}, {}, {}, {}], "5p"),
        (WIN + "1f", [{}, {"at14": None}, {"at14": None}, {}, {}], "1f"),
    ],
)
def test_a_tile_that_frames_disagree_on_is_a_doubt(host, text, odd, doubted):
    glimpses = film(host, *(row(text, **changed) for changed in odd * 2))
    assert tiles_of(glimpses[-1]) == codes(text)
    assert disputed(glimpses[-1]) == [doubted]
    assert not glimpses[-1].taken.report.settled
    assert "doubted" in glimpses[-1].marks.values()


@pytest.mark.parametrize("frame", range(3))
def test_a_flower_that_one_frame_imagines_is_not_counted(host, frame):
    frames = [row()] * 7
    frames[frame] = row(WIN + "1f")
    assert tiles_of(film(host, *frames)[-1]) == codes(WIN)


def test_a_blurred_frame_has_no_vote(host):
    blurred = [replace(face, presence=0.4) for face in row(at0="4m", at5="9p")]
    glimpses = film(host, row(), row(), blurred, row())
    assert [glimpse.hint for glimpse in glimpses] == [None, None, "blurred", None]
    assert not glimpses[-1].taken.report.review


def test_frames_of_another_hand_do_not_count_towards_this_one(host):
    other = "111p234s567s99m555m"
    glimpses = film(host, row(), row(), *[row(other)] * 4)
    assert len(glimpses) == 5
    assert tiles_of(glimpses[-1]) == codes(other)


def test_a_false_win_is_left_to_the_shutter(host):
    glimpses = film(host, *[row(at0="9p")] * 8)
    assert not glimpses[-1].taken
    assert glimpses[-1].hint == "incomplete_hand"


def test_one_lucky_frame_does_not_make_a_win(host):
    false = row(at0="9p")
    assert not film(host, false, false, row(), false, false, row(), false)[-1].taken


def endgame(seed):
    """Five pieces that would make a hand, and a few more, on points of a board that are not side by side."""
    rng = random.Random(seed)
    kinds = codes(rng.choice(("45677r", "12377k", "456k11r"))) + rng.sample(codes("2346r2346k"), seed % 6)
    apart = [(280 + 56 * x, 60 + 50 * y) for x in range(9) for y in range(x % 2, 10, 2)]
    points = rng.sample(apart, len(kinds))
    return [
        Face((x - 20, y - 27, x + 20, y + 27), {kind: 0.99}, rng.randrange(360), form="piece")
        for kind, (x, y) in zip(kinds, points, strict=True)
    ]


def test_scattered_pieces_that_happen_to_make_a_hand_are_left_to_the_shutter(host):
    def is_taken(faces):
        return film(host, *[faces] * 6, rules="xiangqi-32")[-1].taken is not None

    assert is_taken(row("45677r"))
    assert [seed for seed in range(60) if is_taken(endgame(seed))] == []


def test_a_hand_over_the_edge_gets_a_hint_in_each_language(host):
    last = film(host, *[row("123m456p789s77z", left=560)])[-1]
    assert (last.hint, last.taken) == ("cut_off", None)
    assert len({last.to_json(language)["hint"]["message"] for language in LANGUAGES}) == len(LANGUAGES)


def look(host, frames):
    finder = Viewfinder(host)
    for frame in frames:
        if (glimpse := wait(finder.look(Picture(frame, frame.shape[1], frame.shape[0])))).taken:
            break
    return glimpse


def test_a_real_hand_is_taken_through_shake_and_blur(host, outside_data):
    photo = decode(outside_data("photos/dev/green-mat/images/green-mat-003.jpg")).pixels
    taken = tiles_of(look(host, handheld(photo, 8, blurred=[1])))
    assert [code for code in taken if code[1] != "f"] == codes("11234m122334s7777z")
    assert len(taken) == 15 + 2


def test_a_hand_is_found_after_frames_of_far_smaller_tiles(host):
    near = decode(Path(__file__).parents[2] / "examples/mahjong.jpg").pixels
    far = np.pad(near[::2, ::2][:, : near.shape[1] // 4], ((0, 400), (0, 900), (0, 0)), mode="edge")
    glimpse = look(host, [far, far, *handheld(near, 10)])
    assert tiles_of(glimpse) == tiles_of(look(host, handheld(near, 6)))


def test_a_game_on_a_board_is_not_taken_for_a_hand(host, outside_data):
    boards = sorted(outside_data("photos/dev/xiangqi-strangers").rglob("*.jpg"))
    clips = (handheld(decode(board, at_least=1280).pixels, 10, blurred=[1]) for board in boards)
    assert [look(host, clip).taken for clip in clips] == [None] * 6


def test_a_hand_that_is_taken_with_an_end_out_of_frame_keeps_the_warning(host, outside_data):
    photo = decode(outside_data("photos/dev/hk-games/images/hk-games-004.jpg")).pixels
    frame = np.ascontiguousarray(photo[:, : round(0.945 * photo.shape[1])])
    glimpse = look(host, [frame] * 6)
    assert glimpse.hint == "cut_off"
    assert "cut_off" in [doubt.code for doubt in glimpse.taken.report.review]


@pytest.mark.parametrize(("brightness", "hint"), [(180, "no_tiles"), (20, "too_dark")])
def test_a_bare_table_gets_a_hint(host, brightness, hint):
    assert look(host, [np.full((240, 320, 3), brightness, np.uint8)]).hint == hint
