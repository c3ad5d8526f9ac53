"""The proposals of one photo, with what the network makes of each."""

import cmath
import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import combinations
from statistics import median

import numpy as np

from tilesight.imaging.crops import Floats
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, NOT_A_TILE, PLAYING, XIANGQI
from tilesight.vision.decoder.counting import NORTH, Group, code_of
from tilesight.vision.decoder.network import ROLES, THINGS, fitted_network, verdicts_on
from tilesight.vision.decoder.relations import INKED, PLAIN_CONTRAST, relations_of
from tilesight.vision.faces import Face
from tilesight.vision.geometry import Reals

_SIDE_BY_SIDE = 0.75  # the widest gap inside a set, in tile widths
_CLASHING = -0.35  # a gap
_MOST_BEND = math.radians(40)
_BLANK_IF_PLAIN = 0.01  # a chance that is added, since the classifier cannot tell a blank from a back
_HARDLY_A_BACK = 0.01  # the networks' chance
_LEAST_TRUST = 0.1  # in a lone flower: enough for counting it to be a runner-up
_FOR_A_KONG = 1.0  # log odds
_TINY = 0.55  # of the usual size of a face
_LEAST_CHANCE = 1e-6


class Table:
    def __init__(self, faces: Sequence[Face], size: tuple[int, int], set_aside: Collection[str] = ()) -> None:
        """`size` is the photo's. `set_aside` has the playing kinds that may lie apart, as flowers do."""
        self.faces, self.size, self._set_aside = faces, size, set_aside
        self.relations = relations_of(faces, size, set_aside)
        is_alone = np.bincount(self.relations.clumps)[self.relations.clumps] == 1
        usual_size = median(face.size for face in faces)
        shares = np.where(is_alone, [_trust_in_flower(face, usual_size) for face in faces], 1)
        self.verdicts = verdicts_on(self.relations, fitted_network()).discounted(shares)
        self.places = {face: place for place, face in enumerate(faces)}
        self._things, self._roles = (np.exp(v).tolist() for v in (self.verdicts.things, self.verdicts.roles))
        self._names: dict[Face, dict[str, float]] = {}

    def own(self, face: Face) -> float:
        """The chance that it is the winner's, by the picture alone."""
        return float(self.verdicts.own[self.places[face]])

    def thing(self, face: Face, name: str) -> float:
        """The chance that it is `nothing`, a `back` or a `front`."""
        return float(self._things[self.places[face]][THINGS.index(name)])

    def role(self, face: Face, *names: str) -> float:
        """The chance that it has one of these roles, if it is the winner's."""
        return float(sum(self._roles[self.places[face]][ROLES.index(name)] for name in names))

    def gaps(self, faces: Iterable[Face], others: Iterable[Face]) -> Reals:
        """In tile widths, with a row for each of the faces and a column for each of the others."""
        rows, columns = ([self.places[face] for face in each] for each in (faces, others))
        return self.relations.lie.gaps[rows][:, columns]

    def names(self, face: Face) -> dict[str, float]:
        """Its kinds, likeliest first, if it is a tile at all. The likeliest flower stands for them all."""
        if face not in self._names:
            self._names[face] = dict(sorted(self._chances(face).items(), key=lambda pair: -pair[1]))
        return self._names[face]

    def name(self, face: Face) -> str:
        return next(iter(self.names(face)))

    def kind(self, face: Face) -> str:
        """Its likeliest name, as a tile's code."""
        return code_of(self.name(face))

    @cached_property
    def odds(self) -> Floats:
        """Faces x 2: log odds of being the winner's, if its parent is not and if it is.

        Discards hardly ever lie as four alike, and the network compares faces only in twos and threes.
        """
        odds = self.verdicts.if_parent.copy()
        held = Counter(face.kind for face in self.faces if face.kind in PLAYING and self.own(face) > 0.5)
        for run in self.runs if max(held.values(), default=0) >= 4 else ():
            is_kong = len(run) == 4 and len({face.kind for face in run}) == 1 and run[0].kind in PLAYING
            if is_kong and min(map(self.own, run)) > 0.5:
                odds[[self.places[face] for face in run]] += _FOR_A_KONG
        return odds

    def _chances(self, face: Face) -> dict[str, float]:
        fronts = with_flowers_summed(face)
        if (face.contrast < PLAIN_CONTRAST and fronts.keys().isdisjoint(XIANGQI)) or not fronts:
            fronts[BLANK] = fronts.get(BLANK, 0) + _BLANK_IF_PLAIN
        back, front = (self.thing(face, name) + _LEAST_CHANCE for name in ("back", "front"))
        if face.contrast > INKED and face.chances.get(BACK, 0) < _HARDLY_A_BACK:
            back = 0  # its neighbours cannot make a back of a design
        share = front / (back + front) / sum(fronts.values())
        chances = {kind: chance * share for kind, chance in fronts.items()} | {BACK: back / (back + front)}
        for kind in chances.keys() & self._set_aside:
            chances[NORTH] = chances[kind] * self.role(face, "aside")
            chances[kind] -= chances[NORTH]
        return {kind: chance for kind, chance in chances.items() if chance > _LEAST_CHANCE}

    @cached_property
    def clashes(self) -> list[Group]:
        """Every two that lie so far into each other that they may be boxes on one tile."""
        pairs = np.argwhere(np.triu(self.relations.lie.gaps < _CLASHING)).tolist()
        return [(self.faces[first], self.faces[second]) for first, second in pairs]

    @cached_property
    def runs(self) -> list[Group]:
        """Every three, and every four, that lie side by side in a straight line."""
        threes: list[Group] = []
        for middle, gaps in zip(self.faces, self.relations.lie.gaps, strict=True):
            beside = [self.faces[place] for place in np.flatnonzero(gaps < _SIDE_BY_SIDE).tolist()]
            for first, last in combinations(beside, 2):
                turn = (last.centre - middle.centre) * (middle.centre - first.centre).conjugate()
                if abs(cmath.phase(turn)) < _MOST_BEND:
                    threes.append((first, middle, last))
        onward: dict[Group, list[Face]] = {}
        for run in (*threes, *(run[::-1] for run in threes)):
            onward.setdefault(run[:2], []).append(run[2])
        fours = [
            (*start, third, last)
            for start, thirds in onward.items()
            for third in thirds
            for last in onward.get((start[1], third), ())
            if self.places[start[0]] < self.places[last]
        ]
        return [*threes, *fours]


def _trust_in_flower(face: Face, usual_size: float) -> float:
    """From 1, for a clear flower or any other tile, down to little for one that is tiny or in a tie.

    The network takes a lone flower for the winner's because it is a flower, and is not told of its rivals.
    """
    fronts = with_flowers_summed(face)
    flower = sum(chance for kind, chance in fronts.items() if kind in FLOWERS)
    rival = max((chance for kind, chance in fronts.items() if kind in PLAYING), default=0)
    if flower <= rival:
        return 1
    return _LEAST_TRUST if face.size < _TINY * usual_size else 1 - (1 - _LEAST_TRUST) * (rival / flower) ** 2


def with_flowers_summed(face: Face) -> dict[str, float]:
    """The chances of its face-up kinds. Many flowers have no number, so their chance is spread over all."""
    fronts = {kind: chance for kind, chance in face.chances.items() if kind not in (BACK, NOT_A_TILE)}
    if flowers := [kind for kind in fronts if kind in FLOWERS]:
        fronts[flowers[0]] = sum([fronts.pop(kind) for kind in flowers])
    return fronts
