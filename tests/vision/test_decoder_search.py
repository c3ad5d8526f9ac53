"""The order in which the decoder lists its choices, and its search for a typed hand."""

import math
from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest
from placed_faces import WIN, discards, face, framed, row

from tilesight.scoring import parse_tiles
from tilesight.vision.decoder.search import namings, owners
from tilesight.vision.decoder.table import Table
from tilesight.vision.decoder.typed import Choices
from tilesight.vision.faces import Face
from tilesight.vision.geometry import rows_along, way_of_rows


def test_a_typed_hand_is_found_although_no_face_can_be_named():
    hand = row("123m456p789s", 0, -2.2) + row("777z22m")
    unknown = [
        replace(each, chances={"none": 0.7, "3f": 0.2}) for each in hand + discards("19m28p37s", y=-11)
    ]
    faces, size = framed(unknown)
    choices = Choices(faces[::-1], size, [tile.code for tile in parse_tiles(WIN)])
    own = choices.best(dict.fromkeys(choices.faces, 0))
    assert rows_along(way_of_rows(own), own) == [faces[:9], faces[9:14]]


def test_choices_of_faces_come_in_order_of_their_chance():
    faces, size = framed([*row("123m"), face("5p", 5), face("3f", 1, -3), face("9s", 4, -4, 40)])
    table = Table(faces, size)
    parents, odds, root = table.relations.neighbours[0], table.odds, table.relations.order[0]

    def cost(is_own):
        given = [int(is_own[parents[place]] and place != root) for place in range(6)]
        return np.logaddexp(0, odds[range(6), given] * np.where(is_own, -1, 1)).sum()

    costs = sorted(map(cost, product((False, True), repeat=6)))
    listed = list(islice(owners(table, math.inf), 100))
    assert [each for each, _ in listed] == pytest.approx(costs - costs[0], abs=1e-3)
    assert [cost([face in own for face in faces]) for _, own in listed] == pytest.approx(costs, abs=1e-3)


def test_the_search_goes_on_where_every_unlearnt_kind_is_as_likely():
    chances = dict.fromkeys(("1m", "5p", "9s", "1z"), 0.25)
    row = tuple(Face((30 * x, 200, 30 * x + 30, 240), chances, 0, presence=0.85) for x in range(14))
    found = islice(namings(Table(row, (640, 480)), row, 0), 200)
    assert [candidate.cost for candidate in found] == [0] * 200
