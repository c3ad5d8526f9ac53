"""Works out which face is which tile, from hands whose tiles are known only as typed. It sees no picture.

Faces that look alike form a group and share a kind. The best labelling gives each hand its typed tiles,
follows the typed order along the rows, and agrees with the classifier as far as that knows the design.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, permutations

import numpy as np

from tilesight.imaging.crops import Floats, Matrix
from tilesight.scoring import Tile
from tilesight.vision.decoder.typed import Choices
from tilesight.vision.faces import Face
from tilesight.vision.geometry import Indices, rows_along, way_of_rows

_SAME_LINE, _NEXT_LINE, _NEXT_IN_LINE = 0.6, 1.5, 4  # sizes down, down and along from the end of a row
# Likenesses, from -1 to 1.
_SURELY_ALIKE, _EVEN = 0.72, 0.58
# Scores, in log odds.
_PER_LIKENESS = 22  # for two groups that share a kind
_MISSING = 4  # for each typed tile that gets no face
_FROM_OUTSIDE = 1.5  # for each face that is taken from beyond the hand's rows
_UNTYPED = 2  # for each face in those rows that is none of the typed tiles
_READ = 5  # for the classifier's own name, where it reads the whole design
_AS_TYPED = 2.5  # for two neighbours that were typed one after the other
_OUT_OF_ORDER = 2  # for two rows that were typed the other way round
_IN_A_SET = {0: 0.8, 1: 0.8, -1: 0.3, 2: 0.3}  # for two of one suit, by how far the rank goes up
_BACKWARDS = 0.75  # what those count for if the photo is upside down
_LEAST_MARGIN = 2  # over the best labelling that names a face otherwise
_FOLLOWS_TYPING = 0.7  # the share of neighbours as typed, for a hand's order to be believed
# The search cools from one temperature to the other.
_RESTARTS, _SWEEPS, _HOT, _COLD = 3, 8, 2.5, 0.4


class TypedHand:
    """The kinds that were typed, in their order, and the faces that seem to be the hand's or may be."""

    def __init__(self, kinds: Sequence[str], own: Sequence[Face], nearby: Sequence[Face]) -> None:
        self.kinds, self.way = kinds, way_of_rows(own)
        self.rows, self.other_rows = rows_along(self.way, own), rows_along(self.way, nearby)
        self.nearby = [face for row in self.other_rows for face in row]
        self.faces = [*(face for row in self.rows for face in row), *self.nearby]
        # The last face of a row, with the first of any row that is plainly after it, or next after it.
        self.later = [pair for pair in _ends(permutations(self.rows, 2)) if self._is_plainly_onward(*pair)]
        in_turn = [pair for pair in _ends(pairwise(self.rows)) if pair in self.later]
        any_two = _ends(permutations([*self.rows, *self.other_rows], 2))
        self.next = list(dict.fromkeys([*in_turn, *(pair for pair in any_two if self._is_next(*pair))]))

    def _is_plainly_onward(self, last: Face, first: Face) -> bool:
        step = (first.centre - last.centre) / self.way / last.size
        return step.imag > _NEXT_LINE or (abs(step.imag) < _SAME_LINE and step.real > 0)

    def _is_next(self, last: Face, first: Face) -> bool:
        step = (first.centre - last.centre) / self.way / last.size
        return abs(step.imag) < _SAME_LINE and 0 < step.real < _NEXT_IN_LINE


def typed_hand(kinds: Sequence[str], choices: Choices, likeness: Floats) -> TypedHand:
    """The likeliest of the choices. `likeness` is between their faces."""
    looks = {choices.faces[i]: number for number, members in enumerate(grouped(likeness)) for i in members}
    own = choices.best(looks)
    return TypedHand(kinds, own, [face for face in choices.faces if face not in own])


def _ends(pairs: Iterable[Sequence[Sequence[Face]]]) -> list[tuple[Face, Face]]:
    return [(before[-1], after[0]) for before, after in pairs]


def assign_kinds(hands: Sequence[TypedHand], likeness: Floats) -> dict[Face, str]:
    """The kind of each face that is not in doubt. `likeness` is between all the hands' faces, in order."""
    problem, rng = _Problem(hands, likeness), random.Random(0)
    tries = np.array([problem.annealed(rng) for _ in range(_RESTARTS)])
    labels = tries[problem.score(tries).argmax()]
    problem.doubt_order(labels)
    (best,) = problem.score(labels[None])
    kinds: dict[Face, str] = {}
    for group, members in enumerate(problem.groups):
        rivals = np.concatenate([problem.moves(labels, group), tries])
        margin = best - problem.score(rivals[rivals[:, group] != labels[group]]).max()
        if labels[group] < len(problem.kinds) and margin >= _LEAST_MARGIN:
            kinds |= {problem.faces[i]: problem.kinds[labels[group]] for i in members}
    return {face: kinds[face] for hand in hands for face in _within_counts(hand, kinds)}


def _within_counts(hand: TypedHand, kinds: dict[Face, str]) -> list[Face]:
    """Leaves out a kind that has more faces in the hand's rows than were typed, since one is wrong."""
    wanted, kept = Counter(hand.kinds), []
    wanted.subtract(kinds[face] for face in hand.faces if face in kinds and face not in hand.nearby)
    for face in hand.faces:
        if face in kinds and wanted[kinds[face]] >= (face in hand.nearby):
            kept.append(face)
            wanted[kinds[face]] -= face in hand.nearby
    return kept


def grouped(likeness: Floats) -> list[list[int]]:
    """Joins the two groups that are most alike on average, for as long as they surely are."""
    groups, means = [[i] for i in range(len(likeness))], likeness.astype(np.float64)
    np.fill_diagonal(means, -np.inf)
    while means.max() > _SURELY_ALIKE:
        kept, joined = divmod(int(means.argmax()), len(means))
        weights = len(groups[kept]), len(groups[joined])
        means[kept] = means[:, kept] = np.average(means[[kept, joined]], axis=0, weights=weights)
        means[joined] = means[:, joined] = -np.inf
        groups[kept], groups[joined] = groups[kept] + groups[joined], []
    return [group for group in groups if group]


def _is_sorted(hand: TypedHand) -> bool:
    """People sort what they type, so a sorted hand says less about how it lies."""
    return [*hand.kinds] == sorted(hand.kinds, key=Tile)


def _as_groups(pairs: Sequence[tuple[Face, Face]], group_of: Mapping[Face, int]) -> Indices:
    return np.array([(group_of[a], group_of[b]) for a, b in pairs], np.intp).reshape(-1, 2).T


def _set_scores(kinds: Sequence[str]) -> Matrix:
    scores = np.zeros((len(kinds) + 1,) * 2)
    for (i, first), (j, second) in ((a, b) for a in enumerate(kinds) for b in enumerate(kinds)):
        if first == second or (first[1] == second[1] and first[1] not in "zfa"):
            scores[i, j] = _IN_A_SET.get(int(second[0]) - int(first[0]), 0)
    return scores


class _Problem:
    """A labelling gives each group an index into `kinds`, or the next index for none."""

    def __init__(self, hands: Sequence[TypedHand], likeness: Floats) -> None:
        self.kinds = sorted({kind for hand in hands for kind in hand.kinds})
        self.faces = [face for hand in hands for face in hand.faces]
        self.groups = grouped(likeness)
        group_of = {self.faces[i]: group for group, members in enumerate(self.groups) for i in members}
        choices = len(self.kinds) + 1
        self._typed = np.array([[hand.kinds.count(kind) for kind in self.kinds] for hand in hands])
        places = np.array(
            [(n, group_of[f], f in hand.nearby) for n, hand in enumerate(hands) for f in hand.faces]
        )
        self._inside, self._outside = (places[places[:, 2] == is_nearby, :2].T for is_nearby in (0, 1))
        self._alone = np.zeros((len(self.groups), choices))
        self._as_typed = np.zeros((len(hands), choices, choices))
        self._out_of_order = np.zeros_like(self._as_typed)
        self._in_a_set = _set_scores(self.kinds)
        self._start = np.full(len(self.groups), choices - 1)
        self._neighbours, self._later, self._next = [], [], []
        self._to_follow = [
            (
                1 if _is_sorted(h) else _FOLLOWS_TYPING,
                sum(len(row) - 1 for row in h.rows),
            )
            for h in hands
        ]
        for number, hand in enumerate(hands):
            order = [self.kinds.index(kind) for kind in hand.kinds]
            self._as_typed[number, order[:-1], order[1:]] = _AS_TYPED
            in_rows = [pair for row in (*hand.rows, *hand.other_rows) for pair in pairwise(row)]
            self._neighbours.append(_as_groups(in_rows, group_of))
            self._later.append(_as_groups(hand.later, group_of))
            self._next.append(_as_groups(() if _is_sorted(hand) else hand.next, group_of))
            if not _is_sorted(hand):
                self._out_of_order[number][np.ix_(order, order)] = _OUT_OF_ORDER
                for before, after in combinations(order, 2):
                    self._out_of_order[number, before, after] = 0
            read_right = (Counter(face.kind for face in hand.faces) & Counter(hand.kinds)).total() / len(
                order
            )
            for place, face in enumerate(face for row in hand.rows for face in row):
                chances = np.array([face.chances.get(kind, 0) for kind in self.kinds])
                self._alone[group_of[face]] += [*(_READ * read_right**3 * chances), -_UNTYPED]
                self._start[group_of[face]] = order[min(place, len(order) - 1)]
        members = np.array([[i in group for i in range(len(self.faces))] for group in self.groups], float)
        sizes = members.sum(axis=1)
        alike = members @ likeness @ members.T / np.outer(sizes, sizes)
        self._together = np.triu(_PER_LIKENESS * (alike - _EVEN), 1).astype(np.float32)

    def score(self, labellings: Indices) -> Matrix:
        inside, outside = (self._counts(labellings, *faces) for faces in (self._inside, self._outside))
        lacking = self._typed - inside
        borrowed = np.minimum(np.maximum(lacking, 0), outside)
        total = self._alone[np.arange(len(self.groups)), labellings].sum(axis=1)
        # No two groups without a kind count as sharing one.
        named = np.where(labellings < len(self.kinds), labellings, -1 - np.arange(len(self.groups))).astype(
            np.int16
        )
        total += (named[:, :, None] == named[:, None]).reshape(len(named), -1) @ self._together.ravel()
        short, over = np.maximum(lacking - borrowed, 0), np.maximum(-lacking, 0)
        total -= (_MISSING * short + _FROM_OUTSIDE * borrowed + _UNTYPED * over).sum(axis=(1, 2))
        for number, as_typed in enumerate(self._as_typed):
            forwards, backwards = np.zeros((2, len(labellings)))
            for scores, pairs in (
                (as_typed + self._in_a_set, self._neighbours[number]),
                (as_typed, self._next[number]),
                (-self._out_of_order[number], self._later[number]),
            ):
                first, second = labellings[:, pairs[0]], labellings[:, pairs[1]]
                forwards += scores[first, second].sum(axis=1)
                backwards += scores[second, first].sum(axis=1)
            total += np.maximum(forwards, _BACKWARDS * backwards)
        return np.asarray(total)

    def _counts(self, labellings: Indices, hands: Indices, groups: Indices) -> Indices:
        """Of these faces: labellings x hands x kinds."""
        shape = len(labellings), len(self._typed), len(self.kinds) + 1
        cells = (np.arange(shape[0])[:, None] * shape[1] + hands) * shape[2] + labellings[:, groups]
        return np.bincount(cells.ravel(), minlength=math.prod(shape)).reshape(shape)[..., :-1]

    def moves(self, labels: Indices, group: int) -> Indices:
        """The labellings in which this group takes another kind, or trades with a group or a whole kind."""
        own, others, choices = labels[group], np.arange(len(labels)), np.arange(len(self.kinds) + 1)[:, None]
        taken = np.where(others == group, choices, labels)
        traded = np.tile(labels, (len(labels), 1))
        traded[others, others], traded[:, group] = own, labels
        renamed = np.where(labels == own, choices, np.where(labels == choices, own, labels))
        return np.concatenate([taken, traded, renamed])

    def annealed(self, rng: random.Random) -> Indices:
        best = labels = self._start
        (best_score,) = self.score(best[None])
        for temperature in (*np.geomspace(_HOT, _COLD, _SWEEPS), _COLD / 100):
            for group in rng.sample(range(len(labels)), len(labels)):
                moves = self.moves(labels, group)
                scores = self.score(moves)
                if scores.max() > best_score:
                    best, best_score = moves[scores.argmax()], scores.max()
                (labels,) = rng.choices(moves, np.exp((scores - scores.max()) / temperature).tolist())
        return best

    def doubt_order(self, labels: Indices) -> None:
        """Stops counting the typed order of any hand that plainly does not lie in it."""
        for as_typed, out_of_order, (lefts, rights), (share, pairs) in zip(
            self._as_typed, self._out_of_order, self._neighbours, self._to_follow, strict=True
        ):
            followed = max(
                np.count_nonzero(way[labels[lefts], labels[rights]]) for way in (as_typed, as_typed.T)
            )
            if followed < share * pairs:
                as_typed[:] = out_of_order[:] = 0
