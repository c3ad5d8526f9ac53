"""Finds a hand that has been typed, among faces whose design the classifier may not know."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from tilesight.imaging.kinds import FLOWERS, PLAYING, XIANGQI
from tilesight.vision.decoder.counting import Group
from tilesight.vision.decoder.proposals import worth_weighing
from tilesight.vision.decoder.search import owners
from tilesight.vision.decoder.table import Table
from tilesight.vision.faces import Face

_PICTURE = 0.25  # what its odds count for, when no name can be trusted
# In log odds.
_MISCOUNT = 4.0  # for each face more or fewer than were typed
_BROKEN_ROW = 5.0  # for each row of which several faces are left out
_MATCHED_COPY = 2.0  # for each face that has as many look-alikes as a typed tile has copies
_MOST_COST, _MOST_CHOICES = 25.0, 300
_RUNNERS_UP, _MOST_SPARE = 10.0, 14  # log odds behind the best; faces
_PLAYED, _ANY_KIND, _SURE_FLOWER = (*PLAYING, *XIANGQI), "1p", 0.9


class Choices:
    """The likeliest hands of the typed size among some face-up faces."""

    def __init__(self, faces: Sequence[Face], size: tuple[int, int], kinds: Sequence[str]) -> None:
        originals = {_as_a_tile(face): face for face in faces}
        table = Table(worth_weighing(list(originals)), size)
        clumps = dict(zip(table.faces, table.relations.clumps.tolist(), strict=True))

        def misfit(own: Group) -> float:
            left_out = Counter(clumps.values()) - Counter(clumps[face] for face in own)
            broken = sum(left_out[clump] > 1 for clump in {clumps[face] for face in own})
            return _MISCOUNT * abs(len(own) - len(kinds)) + _BROKEN_ROW * broken

        choices = [
            (_PICTURE * cost + misfit(own), [originals[face] for face in own])
            for cost, own in islice(owners(table, _MOST_COST), _MOST_CHOICES)
            if own
        ]
        self._choices = sorted(choices or [(0, list(faces))], key=itemgetter(0))
        self._copies = sorted(Counter(kinds).values(), reverse=True)
        least, best = self._choices[0]
        used = (face for cost, own in self._choices if cost < least + _RUNNERS_UP for face in own)
        self.faces = list(dict.fromkeys(used))[: len(best) + _MOST_SPARE]

    def best(self, looks: Mapping[Face, int]) -> list[Face]:
        """The one whose copies best match those typed. `faces` that look alike have one number in `looks`."""

        def cost(choice: tuple[float, list[Face]]) -> float:
            alike = sorted(Counter(map(looks.get, choice[1])).values(), reverse=True)
            return choice[0] - _MATCHED_COPY * sum(map(min, alike, self._copies))

        return min((each for each in self._choices if all(face in looks for face in each[1])), key=cost)[1]


def _as_a_tile(face: Face) -> Face:
    """The classifier takes a face that it cannot name for no tile, a back or a flower."""
    named = {k: c for k, c in face.chances.items() if k in _PLAYED or (k in FLOWERS and c > _SURE_FLOWER)}
    return replace(face, chances=named or {_ANY_KIND: 0})
