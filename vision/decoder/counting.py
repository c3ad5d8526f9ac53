"""Counts some faces as a hand: its kongs and face-down sets, and how near it comes to a whole one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from tilesight.imaging.kinds import BACK
from tilesight.scoring import ALL_TILES, RuleSet, Tile
from tilesight.vision.faces import Face

Group = tuple[Face, ...]
Kinds = Mapping[Face, str]

NORTH = "north"  # in place of a kind, for a North that is set aside
SET_ASIDE = ("4z",)
_TILES = {tile.code: tile for tile in (*ALL_TILES, Tile(BACK))}
_MOST_WAYS = 6  # to share the backs out among melds


@dataclass(frozen=True)
class HandRules:
    """What the decoder needs of a rule set."""

    rules: RuleSet
    wilds: tuple[Tile, ...] = ()

    @cached_property
    def aside(self) -> frozenset[str]:
        """The kinds that do not count towards the hand's size."""
        wild = set(self.rules.kinds) - self.rules.bonus_kinds
        return frozenset(tile.code for tile in ALL_TILES if tile.is_bonus and tile not in wild) | {NORTH}

    @property
    def set_aside(self) -> tuple[str, ...]:
        """The playing kinds that may be set aside, as flowers are."""
        return SET_ASIDE if "norths" in self.rules.asks else ()

    @cached_property
    def supply(self) -> dict[str, int]:
        return {tile.code: self.rules.copies(tile) for tile in ALL_TILES}

    def is_set(self, kinds: Sequence[str]) -> bool:
        if set(kinds) == {BACK}:
            return len(kinds) == 4 and self.rules.has_kongs
        return NORTH not in kinds and self.rules.meld_kind([_TILES[kind] for kind in kinds]) is not None

    def is_complete(self, kinds: Sequence[str], melds: int) -> bool:
        return self.rules.is_complete([_TILES[kind] for kind in kinds], melds, self.wilds)


class Count(NamedTuple):
    loose: Group  # the playing tiles outside `melds`
    melds: tuple[Group, ...]  # kongs, and sets with a face-down tile
    strays: Group  # backs that are in no set
    surplus: int  # tiles over a whole hand; negative when short
    complete: bool
    excess: Counter[str]  # copies that the game does not have


def code_of(kind: str) -> str:
    """The tile's code for what a face was taken for."""
    return SET_ASIDE[0] if kind == NORTH else kind


def may_be_complete(kinds: Kinds, game: HandRules) -> bool:
    """A quick test, which no complete hand fails."""
    playing = [kind for kind in kinds.values() if kind not in game.aside]
    extra = len(playing) - game.rules.hand_size
    if extra < 0 or BACK in playing:
        return extra >= 0
    return list(Counter(playing).values()).count(4) >= extra if extra else game.is_complete(playing, 0)


def counted(kinds: Kinds, runs: Sequence[Group], game: HandRules) -> Count:
    """The count that is complete, or nearest to it. `runs` are threes and fours in a line, with backs."""
    playing = [face for face, kind in kinds.items() if kind != BACK and kind not in game.aside]
    backs = [face for face, kind in kinds.items() if kind == BACK]
    held = Counter(kinds[face] for face in playing)
    excess = Counter({kind: n - game.supply[kind] for kind, n in held.items() if 0 < game.supply[kind] < n})
    tries = []
    for laid in islice(_shared_out(backs, _sets_with_backs(kinds, runs, game) if backs else []), _MOST_WAYS):
        used = {face for group in laid for face in group}
        rest, strays = (tuple(face for face in faces if face not in used) for faces in (playing, backs))
        extra = len(rest) + 3 * len(laid) - game.rules.hand_size
        fours = _fours(rest, kinds) if extra > 0 and game.rules.has_kongs else []
        for kongs in combinations(fours, max(0, min(extra, len(fours)))):
            loose = tuple(face for face in rest if not any(face in kong for kong in kongs))
            melds, surplus = (*laid, *kongs), extra - len(kongs)
            complete = not (surplus or excess) and game.is_complete([kinds[f] for f in loose], len(melds))
            tries.append(Count(loose, melds, strays, surplus, complete, excess))
    return min(tries, key=lambda count: (not count.complete, len(count.strays), abs(count.surplus)))


def _sets_with_backs(kinds: Kinds, runs: Sequence[Group], game: HandRules) -> list[Group]:
    """Those that read the same from both ends first, as a concealed kong does."""
    lines = {run: [kinds[face] for face in run] for run in runs}
    sets = [run for run, line in lines.items() if game.is_set(line)]
    return sorted(sets, key=lambda run: (len(run) < 4 or lines[run] != lines[run][::-1], -len(run)))


def _shared_out(backs: Sequence[Face], sets: Sequence[Group]) -> Iterator[tuple[Group, ...]]:
    """Each way to put the backs into sets that share no face. A back that fits none is passed over."""
    if not backs:
        yield ()
        return
    for chosen in [each for each in sets if backs[0] in each] or [()]:
        others = [each for each in sets if set(each).isdisjoint(chosen)]
        for rest in _shared_out([back for back in backs[1:] if back not in chosen], others):
            yield (chosen, *rest) if chosen else rest


def _fours(faces: Group, kinds: Kinds) -> list[Group]:
    """Every four alike, those that lie together first."""
    alike = [kind for kind, copies in Counter(kinds[face] for face in faces).items() if copies == 4]
    return sorted((tuple(face for face in faces if kinds[face] == kind) for kind in alike), key=spread)


def spread(group: Group) -> float:
    """From one end to the other, in sizes of a face."""
    return max(abs(first.centre - second.centre) for first, second in combinations(group, 2)) / group[0].size
