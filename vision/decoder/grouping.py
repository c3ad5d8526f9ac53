"""Splits the winner's tiles into concealed hand, melds and winning tile, as far as the photo shows them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from tilesight.imaging.kinds import BACK, FLOWERS, other_series
from tilesight.scoring import Hand, Meld, Tile
from tilesight.vision.classify.red_fives import is_red
from tilesight.vision.decoder.counting import NORTH, Group, Kinds, code_of, spread
from tilesight.vision.decoder.hypotheses import Hypothesis
from tilesight.vision.faces import Face, has_top

# The chance of a turned tile, for it to be no assumption, and for it to be a guess.
_PLAINLY_MARKED, _PERHAPS_MARKED = 0.7, 0.25
_LEAST_CHANCE = 1e-4
_SPREAD_COST = 0.2  # log odds for each size: of two sets that share a face, the tighter is meant
_COPIES = 4  # of a North: any more were misread
_MOST_SETS = 12  # that are tried as melds
_DISCARD_VOTES, _CAMERA_VOTES = 4, 1.5  # on the winner's side of the table, against 1 for each upright tile


@dataclass(frozen=True)
class Groups:
    hand: Hand
    kinds: Kinds  # what each of the winner's faces was taken for
    melds: tuple[Group, ...]  # in the order of the hand's
    winning: Face | None
    norths: Group


def grouped(hypothesis: Hypothesis) -> Groups:
    table, count, kinds = hypothesis.table, hypothesis.count, _with_flowers_numbered(hypothesis.kinds)
    spare = max(0, _COPIES - list(kinds.values()).count(code_of(NORTH)))
    norths = tuple(face for face, kind in kinds.items() if kind == NORTH)[:spare]
    winning = max(count.loose, key=lambda face: table.role(face, "winning", "winning_marked"), default=None)
    if winning and table.role(winning, "winning", "winning_marked") < 0.5:
        winning = None
    claimed = _claimed(hypothesis, [face for face in count.loose if face is not winning])
    melds = {group: _meld(hypothesis, group) for group in (*claimed, *count.melds)}
    order = sorted(melds, key=lambda group: melds[group].tiles)
    concealed = [f for f in count.loose if f is not winning and not any(f in group for group in claimed)]
    # A turned tile that is in no meld is the winning tile.
    turned = [face for face in concealed if table.role(face, "claimed", "winning_marked") > _PERHAPS_MARKED]
    if not winning and len(turned) == 1 and count.complete:
        concealed.remove(winning := turned[0])
    claims_known = any(meld.source for meld in melds.values())
    winning_known = not winning or table.role(winning, "claimed", "winning_marked") > _PLAINLY_MARKED
    if len(concealed) == 2 and not winning and melds and kinds[concealed[0]] == kinds[concealed[1]]:
        # With every set laid out, only the pair was left to finish.
        winning, winning_known = concealed.pop(), claims_known or not claimed
    hand = Hand(
        [Tile(kinds[face]) for face in concealed],
        [melds[group] for group in order],
        Tile(kinds[winning]) if winning else None,
        [Tile(kind) for kind in kinds.values() if kind in hypothesis.game.aside and kind != NORTH],
        claims_known,
        [Tile(kind) for face, kind in kinds.items() if is_red(face, kind)],
        winning_known,
    )
    return Groups(hand, {face: code_of(kind) for face, kind in kinds.items()}, tuple(order), winning, norths)


def _with_flowers_numbered(given: Kinds) -> dict[Face, str]:
    """Two flowers with one number are a season and a plant, since many sets print no more than that."""
    kinds, free = dict(given), list(FLOWERS)
    for face in sorted((f for f in kinds if kinds[f] in FLOWERS), key=lambda face: -face.confidence):
        by_chance = sorted(free, key=lambda kind: -face.chances.get(kind, 0))
        choices = [kind for kind in (kinds[face], other_series(kinds[face]), *by_chance) if kind in free]
        if choices:
            kinds[face] = choices[0]
            free.remove(choices[0])
    return kinds


def _claimed(hypothesis: Hypothesis, loose: Sequence[Face]) -> tuple[Group, ...]:
    """The sets that lie most like melds, and that leave a complete hand complete."""
    table, game, kinds, count = hypothesis.table, hypothesis.game, hypothesis.kinds, hypothesis.count
    odds = {
        face: math.log(table.role(face, "meld", "claimed") + _LEAST_CHANCE)
        - math.log(table.role(face, "concealed") + _LEAST_CHANCE)
        for face in loose
    }
    if max(odds.values(), default=0) <= 0:
        return ()
    threes: list[Group] = [run for run in table.runs if len(run) == 3 and all(face in odds for face in run)]
    gains = {run: sum(odds[face] for face in run) - _SPREAD_COST * spread(run) for run in threes}
    sets = [run for run, gain in gains.items() if gain > 0 and game.is_set([kinds[face] for face in run])]
    room = game.rules.hand_size // 3 - len(count.melds)

    def keeps_complete(chosen: tuple[Group, ...]) -> bool:
        rest = [kinds[face] for face in count.loose if not any(face in run for run in chosen)]
        return not count.complete or game.is_complete(rest, len(count.melds) + len(chosen))

    choices = sorted(_disjoint(sets[:_MOST_SETS], room), key=lambda runs: -sum(gains[run] for run in runs))
    return next(filter(keeps_complete, choices))


def _disjoint(sets: Sequence[Group], most: int) -> Iterator[tuple[Group, ...]]:
    yield ()
    for place, first in enumerate(sets if most > 0 else ()):
        others = [each for each in sets[place + 1 :] if set(each).isdisjoint(first)]
        yield from ((first, *rest) for rest in _disjoint(others, most - 1))


def _meld(hypothesis: Hypothesis, group: Group) -> Meld:
    kinds = [hypothesis.kinds[face] for face in group]
    if len(group) == 4 and kinds.count(BACK) >= 2:
        return Meld(map(Tile, kinds), concealed=True)
    marked = [
        face
        for face, kind in zip(group, kinds, strict=True)
        if kind == BACK or hypothesis.table.role(face, "claimed") > _PLAINLY_MARKED
    ]
    others, meld = [face for face in group if face not in marked], Meld(map(Tile, kinds))
    if not marked or len(others) < 2:
        return meld
    first, last = max(combinations(others, 2), key=spread)
    rightwards = _facing(hypothesis, last.centre - first.centre) * 1j
    to_the_left = [((other.centre - marked[0].centre) / rightwards).real < 0 for other in others]
    if meld.kind == "chow" or not any(to_the_left):
        return Meld(meld.tiles, source="left")
    return Meld(meld.tiles, source="right" if all(to_the_left) else "opposite")


def _facing(hypothesis: Hypothesis, row: complex) -> complex:
    """The way that the winner looks, across a row: most tiles are upright, and the discards lie ahead."""
    own, across = hypothesis.kinds, row / abs(row) / 1j
    middle = sum(face.centre for face in own) / len(own)
    votes = sum((face.up / across).real for face in own if has_top(face)) - _CAMERA_VOTES * across.imag
    table = hypothesis.table
    if discards := [face for face in table.faces if face not in own and table.thing(face, "front") > 0.5]:
        ahead = sum(math.copysign(1, ((face.centre - middle) / across).real) for face in discards)
        votes += _DISCARD_VOTES * ahead / len(discards)
    return across if votes >= 0 else -across
