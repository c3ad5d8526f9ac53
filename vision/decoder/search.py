"""Lists what the picture allows, likeliest first: which faces are the winner's, and what each of them is.

A cost is in log odds, against the picture's own favourite.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tilesight.vision.decoder.counting import Group, Kinds
from tilesight.vision.decoder.table import Table

MOST_COST = 11.0
_MOST_OWNERS = 48  # choices of faces
_RIVALS, _MOST_RENAMING_COST = 3, 7.0  # for one face
_FURTHER_COPY = 0.3  # of the first one's cost: copies of a tile are misread together


class Renaming(NamedTuple):
    cost: float
    kind: str
    faces: Group


class Candidate(NamedTuple):
    cost: float
    owners_cost: float
    renamings: tuple[Renaming, ...]
    kinds: Kinds


def candidates(table: Table) -> Iterator[Candidate]:
    each = [namings(table, faces, cost) for cost, faces in islice(owners(table), _MOST_OWNERS)]
    return heapq.merge(*each, key=attrgetter("cost"))


def owners(table: Table, most_cost: float = MOST_COST) -> Iterator[tuple[float, Group]]:
    """Each choice of the winner's faces, with its cost. The network gives a face's odds by its parent's."""
    order, parents = table.relations.order.tolist(), table.relations.neighbours[0].tolist()
    # By face, by whether its parent is the winner's, and by whether it is. The best of its subtree is added.
    costs = np.logaddexp(0, table.odds[..., None] * [1, -1]).tolist()
    for face in order[:0:-1]:
        for row in costs[parents[face]]:
            row[0] += min(costs[face][0])
            row[1] += min(costs[face][1])
    # A choice is known by the steps at which it departs from the best.
    waiting: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    while waiting:
        cost, departures = heapq.heappop(waiting)
        is_own, last = [False] * len(order), max(departures, default=-1)
        for step, face in enumerate(order):
            if_not, if_own = costs[face][is_own[parents[face]]]
            is_own[face] = (if_own < if_not) != (step in departures)
            if step > last and (further := cost + abs(if_own - if_not)) < most_cost:
                heapq.heappush(waiting, (further, (*departures, step)))
        yield cost, tuple(face for face, is_kept in zip(table.faces, is_own, strict=True) if is_kept)


def namings(table: Table, faces: Group, owners_cost: float) -> Iterator[Candidate]:
    """Each way to name these faces, cheapest first."""
    likeliest = {face: table.name(face) for face in faces}
    yield Candidate(owners_cost, owners_cost, (), likeliest)
    renamings = sorted(_renamings(table, faces), key=attrgetter("cost"))
    for cost, chosen in _subsets(renamings, MOST_COST - owners_cost):
        renamed = {face: each.kind for each in chosen for face in each.faces}
        yield Candidate(owners_cost + cost, owners_cost, chosen, likeliest | renamed)


def _renamings(table: Table, faces: Group) -> Iterator[Renaming]:
    """Of each face by itself, and of all the copies of a kind."""
    copies = defaultdict(list)
    for face in faces:
        (first, most), *rivals = islice(table.names(face).items(), 1 + _RIVALS)
        for kind, chance in rivals:
            if (cost := math.log(most / chance)) < _MOST_RENAMING_COST:
                yield (renaming := Renaming(cost, kind, (face,)))
                copies[first, kind].append(renaming)
    for (_, kind), alike in copies.items():
        if len(alike) > 1:
            cost = fmean(each.cost for each in alike) * (1 + _FURTHER_COPY * (len(alike) - 1))
            yield Renaming(cost, kind, tuple(each.faces[0] for each in alike))


def _subsets(renamings: Sequence[Renaming], most: float) -> Iterator[tuple[float, tuple[Renaming, ...]]]:
    """Some of these ever dearer renamings, no two of one face, with their cost, from the least up."""
    costs = [each.cost for each in renamings]
    waiting: list[tuple[float, tuple[int, ...]]] = [(costs[0], (0,))] if costs else []
    while waiting and waiting[0][0] < most:
        total, places = heapq.heappop(waiting)
        chosen = tuple(renamings[place] for place in places)
        faces = [face for each in chosen for face in each.faces]
        if is_possible := len(set(faces)) == len(faces):
            yield total, chosen
        if (following := places[-1] + 1) < len(costs):
            if is_possible:
                heapq.heappush(waiting, (total + costs[following], (*places, following)))
            heapq.heappush(waiting, (total + costs[following] - costs[places[-1]], (*places[:-1], following)))
