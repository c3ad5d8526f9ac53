"""Weighs the likeness of faces to a set's examples against what the classifier says. It sees no picture."""

from collections.abc import Sequence

import numpy as np

from tilesight.imaging.crops import Floats
from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE, PLAYING, XIANGQI
from tilesight.models.classifier import log_softmax
from tilesight.vision.faces import Face
from tilesight.vision.tilesets.match.features import Features
from tilesight.vision.tilesets.match.support import support_of
from tilesight.vision.tilesets.store.archive import LearntSet

# The numbers were chosen on rendered tiles and on training photos. Weights are in log odds.
EVEN = 0.62  # the likeness at which a face is as likely to be an example's kind as something unlearnt
STEEPNESS = 28  # for each unit of likeness
# At least how often the classifier reads a face otherwise than it reads its example; more if it wavers.
SURPRISE, WAVERING_SURPRISE = 0.06, 1.0
# At most, for a kind that was not learnt: if the classifier is sure, and if it tells the example apart.
SURE_VOTE, SURE_VOTE_IF_CONFIRMED, KNOWN_RIVAL = 3.5, 2.0, 4.0
LEAST_TRUST = 0.05  # the worth of the classifier's vote for a kind that it misreads in a strange design
OUTDATED, OUTVOTED = 3.0, 7.0  # against an example
STRANGE = 10  # kinds that the classifier misreads, for its word on the rest of a design to be worth nothing
UNLEARNT = 0.1  # the odds, then, of each kind that was not learnt
COPIES = 4  # of a playing tile, for each one of a flower
DOUBT = 0.002  # the odds of a learnt face that is too poorly seen to name
# The likeness that speaks for a photo's showing this set. A face that the classifier knows is fairly like
# that of any set, so it needs more.
SAME_SET_IF_STRANGE, SAME_SET_IF_KNOWN = 0.64, 0.76
PER_LIKENESS, MOST_AGAINST = 20, 1.5
SURE = 0.8  # the classifier's chance of a kind, for it to be believed


class KnownSet:
    """A set that is ready for one classifier. It changes no state, so threads may share it."""

    def __init__(self, learnt: LearntSet, features: Features, own_kinds: Sequence[str]) -> None:
        self.learnt, self.features = learnt, features
        labels, readings = [example.kind for example in learnt.examples], features.readings
        self.kinds = list(dict.fromkeys([*own_kinds, *labels]))
        self.labels = np.array([self.kinds.index(kind) for kind in labels], np.intp)
        self.support = support_of(learnt.examples, features.pairs)
        self._standing = -np.maximum(OUTDATED * self.support.outdated, OUTVOTED * self.support.outvoted)

        steadiness = readings.max(axis=1, keepdims=True)
        self._expected = readings / steadiness
        self._surprise = SURPRISE + WAVERING_SURPRISE * (1 - steadiness[:, 0]) ** 3
        # A wavering reading tells nothing apart.
        self._read_otherwise = (steadiness - readings) * steadiness**2
        is_label = self.labels[:, None] == np.arange(len(own_kinds))
        read_right, self.misread_as = (
            (readings * mask).max(axis=0, initial=0) for mask in (is_label, ~is_label)
        )

        is_plain = np.isin(own_kinds, (BACK, NOT_A_TILE))
        self._is_plain, self._is_unlearnt = is_plain, ~is_label.any(axis=0) & ~is_plain
        is_learnt = is_label.any(axis=0) & ~is_plain
        misread = is_learnt & (read_right < 0.5) & ~np.isin(own_kinds, FLOWERS)
        self._credit = 1 - min(1, misread.sum() / STRANGE) ** 3
        trust = np.where(is_learnt, read_right.clip(max(LEAST_TRUST, self._credit)), self._credit)
        self._trust = np.where(is_plain, 1, trust)
        if set(labels) & set(XIANGQI):
            plenty = np.isin(own_kinds, XIANGQI).astype(float)
        else:
            plenty = np.isin(own_kinds, PLAYING) + np.isin(own_kinds, FLOWERS) / COPIES
        self._is_rival = self._is_unlearnt & (plenty > 0)  # a sure vote for the other game is a misreading
        self._unread = (1 - self._credit) * UNLEARNT * self._is_unlearnt * plenty
        self._doubt = np.isin(self.kinds, labels) * DOUBT / max(1, len(set(labels))) + 1e-12

    def weighed(self, likeness: Floats, own: Floats) -> tuple[Floats, Floats]:
        """For each face, the chances of `kinds` and the log odds of each example.

        The classifier's `own` chances vote for the examples that it reads alike, whatever their labels.
        """
        odds = (
            STEEPNESS * (likeness - EVEN) + self._standing + np.log(self._surprise + own @ self._expected.T)
        )
        by_kind = np.full((len(own), len(self.kinds)), -np.inf)
        for label in set(self.labels.tolist()):
            by_kind[:, label] = odds[:, self.labels == label].max(axis=1)

        # An unlearnt 4 Dots is much like a learnt 5 Dots, so a vote for it is hard to overturn.
        best = odds.argmax(axis=1)
        sure_vote = np.where(self.support.confirmed[best], SURE_VOTE_IF_CONFIRMED, SURE_VOTE)[:, None]
        conviction = self._credit * (sure_vote * own**2 + KNOWN_RIVAL * self._read_otherwise[best])
        of_a_design = (own * ~self._is_plain).sum(axis=1, keepdims=True)
        votes = own * self._trust + self._unread * of_a_design
        added = (own * self._trust * self._is_rival * np.expm1(conviction)).sum(axis=1, keepdims=True)
        # All the votes gain alike, so a face that is like no example keeps the classifier's proportions.
        votes *= 1 + added / votes.sum(axis=1, keepdims=True).clip(1e-9)
        unmatched = np.pad(votes, ((0, 0), (0, len(self.kinds) - own.shape[1]))) + self._doubt
        return np.exp(log_softmax(np.logaddexp(by_kind, np.log(unmatched)))), odds

    def resemblance(self, likeness: Floats, faces: Sequence[Face], labels: Sequence[str] = ()) -> float:
        """The log odds that these faces are of this set. `labels` are those that a person gave the first.

        A learnt kind speaks for the set if a face is very like it, and against if a face of that kind is not.
        """
        if not likeness.size:
            return 0
        shown = {*labels, *(face.kind for face in faces[len(labels) :] if face.confidence > SURE)}
        known = np.array([face.confidence for face in faces])[:, None] ** 2
        excess = likeness - SAME_SET_IF_STRANGE - (SAME_SET_IF_KNOWN - SAME_SET_IF_STRANGE) * known
        nearest, total = self.labels[likeness.argmax(axis=1)], 0.0  # each face speaks for one kind only
        for label in set(self.labels.tolist()):
            is_due = self.kinds[label] in shown - {BACK, NOT_A_TILE}
            best = float(excess[np.ix_(nearest == label, self.labels == label)].max(initial=-1))
            total += max(-MOST_AGAINST * is_due, PER_LIKENESS * best)
        return total
