"""Finds a hand that has been typed, among faces whose design the classifier may not know."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tilesight.imaging.kinds import FLOWERS, PLAYING, XIANGQI
from tilesight.vision.decoder.proposals import worth_weighing
from tilesight.vision.decoder.search import owners
from tilesight.vision.decoder.table import Table
from tilesight.vision.faces import Face

_MISCOUNT = 3.0  # log odds for each face more or fewer than were typed
_MOST_COST, _MOST_CHOICES = 25.0, 300
_RUNNERS_UP, _MOST_SPARE = 7.0, 14  # log odds behind the best; faces
_PLAYED, _ANY_KIND, _SURE_FLOWER = (*PLAYING, *XIANGQI), "1p", 0.9


def hand_of_size(faces: Sequence[Face], size: tuple[int, int], count: int) -> tuple[list[Face], list[Face]]:
    """The likeliest hand of so many among these face-up faces, and the faces that only runners-up use."""
    originals = {_as_a_tile(face): face for face in faces}
    table = Table(worth_weighing(list(originals)), size)
    choices = [
        (cost + _MISCOUNT * abs(len(own) - count), [originals[face] for face in own])
        for cost, own in islice(owners(table, _MOST_COST), _MOST_CHOICES)
        if own
    ]
    (least, best), *others = sorted(choices or [(0, list(faces))], key=lambda choice: choice[0])
    spare = (face for cost, own in others if cost < least + _RUNNERS_UP for face in own if face not in best)
    return best, list(dict.fromkeys(spare))[:_MOST_SPARE]


def _as_a_tile(face: Face) -> Face:
    """The classifier takes a face that it cannot name for no tile, a back or a flower."""
    named = {k: c for k, c in face.chances.items() if k in _PLAYED or (k in FLOWERS and c > _SURE_FLOWER)}
    return replace(face, chances=named or {_ANY_KIND: 0})
