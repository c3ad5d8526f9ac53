"""A second reading may mend a hand, but never in silence, and never against a sure first one."""

from dataclasses import replace
from functools import partial

import pytest

from tilesight.scoring import load_rules, parse_tiles
from tilesight.vision import Reader
from tilesight.vision.classify.naming import name_faces
from tilesight.vision.detect.acceptance import accepted, collides
from tilesight.vision.detect.closer import look_closer
from tilesight.vision.detect.search import find_candidates
from tilesight.vision.faces import Face
from tilesight.vision.host import wait
from tilesight.vision.layout import lay_out
from tilesight.vision.rereading import STRETCHES, disagreements, is_worth_rereading, replaces
from tilesight.vision.view import open_view

WHOLE = "123m456p789s555m11z"


def row(text, changes=None):
    chances = {place: {tile.code: 1.0} for place, tile in enumerate(parse_tiles(text))} | (changes or {})
    faces = [Face((50 * i, 0, 50 * i + 50, 67), each, 0) for i, each in chances.items() if each]
    return lay_out(faces, load_rules("mcr"))


def doubted(new, first):
    return [new.kinds[face] for _, _, faces in disagreements(new, first) for face in faces]


@pytest.mark.parametrize("text", [WHOLE, WHOLE[:-2] + "z", "123m456p789s555m12z"])
def test_a_hand_that_is_plainly_read_is_read_once_whether_or_not_it_wins(text):
    assert not is_worth_rereading(row(text))


@pytest.mark.parametrize("instead", [{"9p": 0.6, "8p": 0.4}, None], ids=["unsure", "missed"])
def test_a_tile_that_only_the_second_reading_gets_goes_into_the_review(instead):
    first, new = row(WHOLE, {3: instead}), row(WHOLE)
    assert is_worth_rereading(first)
    assert replaces(new, first)
    assert doubted(new, first) == ["4p"]


def test_a_hand_that_is_far_from_whole_is_read_once_despite_a_doubt():
    assert not is_worth_rereading(row("159m159p258s1122z", {0: {"1m": 0.7}}))


def test_a_sure_tile_is_not_renamed_to_make_a_win():
    assert not replaces(row(WHOLE), row(WHOLE, {3: {"9p": 0.99}, 7: {"8s": 0.7}}))


def test_a_hand_is_not_trimmed_into_a_win_in_silence():
    assert doubted(row(WHOLE), row(WHOLE, {14: {"7z": 0.6}})) == ["1z"]


def test_one_guess_does_not_replace_another():
    first = row(WHOLE, {3: {"9p": 0.6, "4p": 0.4}})
    assert first.complete
    assert replaces(row(WHOLE), first)
    assert not replaces(row(WHOLE, {0: {"9m": 0.6, "1m": 0.4}}), first)


@pytest.mark.parametrize("stretch", STRETCHES)
def test_a_closer_look_finds_a_missed_tile_and_leaves_the_others_where_they_lie(pytestconfig, stretch):
    host, photo = Reader(threads=1).host, (pytestconfig.rootpath / "examples/mahjong.jpg").read_bytes()
    namer = partial(name_faces, host)
    found = wait(find_candidates(host, wait(open_view(host.pixels, photo)), namer))
    missed, *others = own = lay_out(accepted(found.faces), load_rules("mcr")).faces
    lacking = replace(found, faces=[face for face in found.faces if not collides(face, missed)])

    anew = accepted(wait(look_closer(host, lacking, others, namer, stretch)).faces)
    for face in (face for face in own if face.kind[1] != "f"):
        (same,) = [other for other in anew if collides(face, other)]
        assert same.kind == face.kind
        assert abs(same.centre - face.centre) < 0.1 * face.size
