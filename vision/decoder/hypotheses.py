"""A hypothesis about the winner's hand, and the evidence that its score weighs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice
from statistics import fmean

import numpy as np

from tilesight.imaging.kinds import BACK, BLANK, FLOWERS
from tilesight.vision.decoder.counting import Count, Group, HandRules, Kinds, counted, may_be_complete, spread
from tilesight.vision.decoder.relations import PLAIN_CONTRAST
from tilesight.vision.decoder.search import Candidate, candidates, namings
from tilesight.vision.decoder.table import Table
from tilesight.vision.detect.acceptance import PLAIN, strength
from tilesight.vision.geometry import TOUCHING, open_places

Evidence = dict[str, float]

OPEN = math.log(12)
"""The greatest cost of a reading that the picture leaves open. The rules never put a dearer one first."""

_NOT_OPEN = OPEN + 1
_KONG_REACH = 3.5  # tile widths from the rest of the hand
_SURE_BACK, _CONCEALED = 0.8, 0.4  # chances
_MOST_CANDIDATES, _MOST_UNFINISHED = 160, 24  # later than that, only a complete hand can catch up
_BEYOND_COMPLETE = 5.5  # in cost: so far past a complete hand, no other is likely
_NEAR_THE_SIZE = range(-2, 6)  # faces beyond a hand's size, for other rules than the usual ones to be tried
_TOGETHER = 4.5  # sizes from end to end of a kong
_SURE_FACE, _SURE_NAME = 0.4, 0.8  # a strength, and the chance of a name
_FEWEST_APART, _BESIDE = 4, 1.5  # so many faces are a hand although no two lie within so many tile widths
_MOST_COUNTED = 5  # tiles by which a hand is off its size


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """Which faces are the winner's, what each is, and under which rules they are counted."""

    table: Table
    game: HandRules
    kinds: Kinds
    count: Count
    evidence: Evidence
    is_open: bool  # whether the picture leaves it open

    @cached_property
    def tiles(self) -> tuple[str, ...]:
        """Two hypotheses with the same are one reading."""
        return tiles_of(self.kinds.values())

    @cached_property
    def holes(self) -> list[Group]:
        """The faces on each side of a place in its rows that a few tiles would just fill."""
        pairs = ((place.beside, place.across) for place in open_places(list(self.kinds)) if place.across)
        return list({frozenset(pair): pair for pair in pairs}.values())


def tiles_of(kinds: Iterable[str]) -> tuple[str, ...]:
    """In order, with any flower as the first."""
    return tuple(sorted(FLOWERS[0] if kind in FLOWERS else kind for kind in kinds))


def hypotheses(table: Table, games: Sequence[HandRules]) -> list[Hypothesis]:
    """The picture's favourite first. The first of the `games` is the usual one."""
    listed = candidates(table)
    favourite, found, most = next(listed), [], math.inf
    for place, candidate in enumerate(chain([favourite], islice(listed, _MOST_CANDIDATES))):
        if candidate.cost > most:
            break
        new = list(_under_each(table, games, candidate, favourite, if_complete=place >= _MOST_UNFINISHED))
        found += new
        if any(each.count.complete for each in new):
            most = min(most, candidate.cost + _BEYOND_COMPLETE)
    others = _other_hands(table, favourite.kinds, games[0].rules.hand_size)
    for candidate in chain(others, _with_four_backs(table, favourite)):
        found += _under_each(table, games, candidate, favourite, if_complete=True)
    # Faces that were surely found are answered with a hand, however poor.
    if _could_be_a_hand(table, (sure := _sure_faces(table)).kinds):
        found = [each for each in found if each.kinds]
        if not (found and found[0].is_open):
            found[:0] = _under_each(table, games, sure, sure, if_complete=False)
    return found


def _sure_faces(table: Table) -> Candidate:
    sure = (
        f
        for f in table.faces
        if strength(f) > _SURE_FACE and f.confidence > _SURE_NAME and f.kind not in PLAIN
    )
    return next(namings(table, tuple(sure), 0))


def _other_hands(table: Table, own: Kinds, size: int) -> Iterator[Candidate]:
    """Long rows by themselves. The network looks for one hand, and does not know which of two has won."""
    clumps = table.relations.clumps
    rows = [
        tuple(face for face in compress(table.faces, clumps == clump) if table.thing(face, "nothing") < 0.5)
        for clump in np.flatnonzero(np.bincount(clumps) >= size)
    ]
    taken = [row for row in rows if not own.keys().isdisjoint(row)]
    for row in rows:
        if row and (row not in taken or len(taken) > 1):
            yield next(namings(table, row, OPEN * (1 - fmean(map(table.own, row)))))


def _with_four_backs(table: Table, favourite: Candidate) -> Iterator[Candidate]:
    """Four backs near the hand look the same whether they are its kong or the last of a wall."""
    backs = {face for face in table.faces if table.thing(face, "back") > 0.5} - favourite.kinds.keys()
    for run in table.runs if len(backs) >= 4 and favourite.kinds else ():
        if len(run) == 4 and backs.issuperset(run) and table.gaps(run, favourite.kinds).min() < _KONG_REACH:
            yield Candidate(_NOT_OPEN, _NOT_OPEN, (), {**favourite.kinds, **dict.fromkeys(run, BACK)})


def _runs_with_backs(table: Table, kinds: Kinds) -> Iterator[Group]:
    """Those that may be a meld: not part of a wall, and not concealed tiles of which one is covered."""
    sure_backs = [face for face in table.faces if table.thing(face, "back") > _SURE_BACK]
    for run in table.runs:
        if all(face in kinds for face in run) and (backs := [face for face in run if kinds[face] == BACK]):
            is_covered = len(backs) == 1 and fmean(table.role(face, "concealed") for face in run) > _CONCEALED
            may_touch_a_kong = len(run) == 4 and backs == [run[0], run[3]]
            wall = [face for face in sure_backs if face not in (kinds if may_touch_a_kong else run)]
            if not is_covered and len(backs) != 3 and not (table.gaps(backs, wall) < TOUCHING).any():
                yield run


def _under_each(
    table: Table, games: Sequence[HandRules], candidate: Candidate, favourite: Candidate, *, if_complete: bool
) -> Iterator[Hypothesis]:
    for game in games:
        is_near = game is games[0] or len(candidate.kinds) - game.rules.hand_size in _NEAR_THE_SIZE
        if not is_near or (if_complete and not may_be_complete(candidate.kinds, game)):
            continue
        runs = list(_runs_with_backs(table, candidate.kinds)) if BACK in candidate.kinds.values() else []
        count = counted(candidate.kinds, runs, game)
        if if_complete and not count.complete:
            continue
        kinds = {face: kind for face, kind in candidate.kinds.items() if face not in count.strays}
        if _could_be_a_hand(table, kinds):
            evidence = {
                **_of_picture(candidate, favourite, count),
                **_of_count(count, kinds, game),
                **_of_melds(count, kinds),
                "clashes": sum(first in kinds and second in kinds for first, second in table.clashes),
                f"other_{game.rules.game}_rules": game is not games[0],
            }
        else:
            kinds, evidence = {}, {"owners": candidate.owners_cost, "no_hand": 1}
        is_open = max([candidate.owners_cost, *(each.cost for each in candidate.renamings)]) <= OPEN
        yield Hypothesis(table, game, kinds, count, evidence, is_open)


def _could_be_a_hand(table: Table, kinds: Kinds) -> bool:
    """Backs and bare blanks alone are none, and nor are a few faces that lie far apart."""
    fronts = [
        f for f, kind in kinds.items() if kind != BACK and (kind != BLANK or f.contrast > PLAIN_CONTRAST)
    ]
    return len(fronts) >= _FEWEST_APART or bool((table.gaps(fronts, fronts) < _BESIDE).any())


def _of_picture(candidate: Candidate, favourite: Candidate, count: Count) -> Evidence:
    own, first = candidate.kinds, favourite.kinds
    return {
        "owners": candidate.owners_cost,
        "names": candidate.cost - candidate.owners_cost,
        "renamed_together": sum(len(each.faces) > 1 for each in candidate.renamings),
        "complete_by_adding": count.complete and any(face not in first for face in count.loose),
        "complete_with_blanks": count.complete and any(own[face] == BLANK for face in count.loose),
    }


def _of_count(count: Count, kinds: Kinds, game: HandRules) -> Evidence:
    surplus = count.surplus
    return {
        "complete": count.complete,
        "one_short": surplus == -1,
        "two_short": surplus == -2,
        "far_short": surplus < -2,
        "over": surplus > 0,
        "tiles_over": min(max(0, surplus), _MOST_COUNTED),
        "excess_copies": count.excess.total(),
        "foreign_tiles": sum(game.supply.get(kind) == 0 for kind in kinds.values() if kind != BACK),
    }


def _of_melds(count: Count, kinds: Kinds) -> Evidence:
    backs = {meld: sum(kinds[face] == BACK for face in meld) for meld in count.melds}
    return {
        "stray_backs": len(count.strays),
        "open_kongs": sum(not number for number in backs.values()),
        "scattered_kongs": sum(not backs[meld] and spread(meld) > _TOGETHER for meld in count.melds),
        "concealed_kongs": sum(number == 2 for number in backs.values()),
        "hidden_kongs": sum(number == 4 for number in backs.values()),
        "face_down_tiles": sum(number % 2 for number in backs.values()),
    }


def of_listing(best: Hypothesis) -> Evidence:
    """What speaks for the true hand being among the hypotheses at all, given the best of them."""
    table, count = best.table, best.count
    unsure = sum(1 - table.names(face)[kind] for face, kind in best.kinds.items())
    return {
        "any": 1,
        "complete": count.complete,
        "whole_or_ready": count.surplus in (-1, 0),
        "unsure_names": min(unsure, _MOST_COUNTED),
        "unsure_if_complete": count.complete * min(unsure, _MOST_COUNTED),
        "unsure_owners": min(
            float(np.minimum(table.verdicts.own, 1 - table.verdicts.own).sum()), _MOST_COUNTED
        ),
        "holes": not count.complete and bool(best.holes),
    }
