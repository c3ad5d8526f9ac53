"""Which face is which typed tile, with no picture: two faces are alike exactly when they are of one kind."""

import numpy as np

from tilesight.scoring import parse_tiles
from tilesight.vision.decoder.typed import Choices
from tilesight.vision.faces import Face
from tilesight.vision.tilesets.learn.assignment import assign_kinds, typed_hand
from tilesight.vision.tilesets.learn.hands import parse_hand


def likeness(kinds):
    return np.where(np.array(kinds) == np.array(kinds)[:, None], 0.75, 0.1).astype(np.float32)


def labelled(*games, known=False):
    """Each game is a table's rows from the top, and the hand as typed. Gives each label by its true kind."""
    truth, hands = {}, []
    for table, typed in games:
        faces = {}
        for row, text in enumerate(table.split("/")):
            tiles, scale = parse_tiles(text.replace("far", "")), 0.7 if "far" in text else 1
            for column, tile in enumerate(tiles):
                left, top = 400 + (column - len(tiles) / 2) * 40 * scale, 150 + 130 * row
                box = left, top, left + 40 * scale, top + 53 * scale
                faces[Face(box, {tile.code if known else "1j": 0.9}, 0)] = tile.code
        truth |= faces
        choices = Choices(list(faces), (800, 600), parse_hand(typed))
        hands.append(typed_hand(parse_hand(typed), choices, likeness([truth[f] for f in choices.faces])))
    found = assign_kinds(hands, likeness([truth[face] for hand in hands for face in hand.faces]))
    return [(truth[face], kind) for face, kind in found.items()]


def test_a_hand_typed_as_it_lies_is_labelled_whole_among_discards():
    pairs = labelled(("far 19m47z26s / 777z 3f / 432m 567p 11s 9p", "[777z] 3f 432m 567p 11s +9p"))
    assert [kind for _, kind in pairs] == [kind for kind, _ in pairs] == parse_hand("777z3f432m567p11s9p")


def test_the_order_of_typing_does_not_matter_for_a_design_that_is_read():
    pairs = labelled(("9p 432m 1z 765s", "234m9p567s1z"), known=True)
    assert [kind for _, kind in pairs] == [kind for kind, _ in pairs] == parse_hand("9p432m1z765s")


def test_counts_across_hands_settle_what_they_can_and_the_rest_is_left_out():
    pairs = labelled(("7z 1m 7z 9p 7z 1m 4z 2z", "11m9p24777z"), ("9p 5s 7z 5s 9p 1m", "1m99p55s7z"))
    assert all(truth == kind for truth, kind in pairs)
    assert {kind for kind, _ in pairs} == {"1m", "9p", "5s", "7z"}


def test_a_tile_that_was_not_found_shifts_no_label():
    pairs = labelled(("111m 4p 6p 22z 789s", "111m 456p 22z 789s"), ("22z 46p 111m", "22z 46p 111m"))
    assert all(truth == kind for truth, kind in pairs)
    assert len(pairs) == 17


def test_pungs_that_lie_apart_are_told_by_the_order_of_their_rows():
    pairs = labelled(("555z / 111z / 999p", "555z 111z 999p"))
    assert [kind for _, kind in pairs] == [kind for kind, _ in pairs] == parse_hand("555z111z999p")


def test_discards_are_told_from_a_row_of_the_hand_by_having_no_copies():
    pairs = labelled(("777z22s / 19m4z8s5p / 432m567p", "777z 22s 432m 567p"))
    assert [kind for _, kind in pairs] == [kind for kind, _ in pairs] == parse_hand("777z22s432m567p")
