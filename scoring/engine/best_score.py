"""The best score of a hand whose melds are known."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tilesight.scoring.engine.report import ScoredSet, Wild
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import ALL_TILES, Tile
from tilesight.scoring.rules.facts import NO_SETS, WIND_KINDS, Finish, HandSets, Win, role_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Hits, Tally
from tilesight.scoring.shapes.splits import Counts, Group, Split, changed, count
from tilesight.scoring.shapes.wilds import WildHand
from tilesight.scoring.situation import FieldValue, Situation, supposing

_PLAIN_FINISH = Finish()
_NINE_GATES = bytes((3, 1, 1, 1, 1, 1, 1, 1, 3))
_MANY_READINGS = 16
# Choosing questions scores the same hand in many situations.
_wild_hand = lru_cache(64)(WildHand)


class ScoredSplit(NamedTuple):
    tally: Tally
    split: Split | None
    """None for a win on flowers alone."""
    win: Win


class Context:
    """What stays the same while the unknowns of one hand are tried out."""

    def __init__(
        self, rules: RuleSet, situation: Situation, bonus: tuple[Tile, ...], red_fives: tuple[Tile, ...]
    ) -> None:
        self.rules, self.situation, self.bonus, self.red_fives = rules, situation, bonus, red_fives
        self.wild_kinds = rules.always_wild.union(situation.wilds)
        self._read: dict[tuple[str, tuple[Group, ...]], tuple[HandSets, Hits]] = {}

    def supposing(self, **changes: FieldValue) -> "Context":
        return Context(self.rules, supposing(self.situation, **changes), self.bonus, self.red_fives)

    def read(self, form: str, groups: tuple[Group, ...]) -> tuple[HandSets, Hits]:
        key = (form, tuple(sorted(groups)))
        if (known := self._read.get(key)) is None:
            sets = HandSets(*key)
            known = self._read[key] = (sets, self.rules.scorecard.tile_hits(sets))
        return known


class Evaluator:
    """Melds, and the other tiles with the winning one among them."""

    def __init__(self, context: Context, melds: tuple[Meld, ...], tiles: tuple[Tile, ...]) -> None:
        self.context, self.melds, self.tiles = context, melds, tiles
        self.counts = count(tiles)
        self.laid = tuple([Group(m.tiles[0].index, "kong" if m.is_kong else m.kind, m.tiles) for m in melds])
        self._concealed_kongs = sum([meld.concealed for meld in melds])
        self.wilds = [tile for tile in tiles if tile in context.wild_kinds] if context.wild_kinds else []
        rules = context.rules
        self._natural_splits = rules.shapes.splits(self.counts, len(melds))
        if rules.most_suits and rules.has_too_many_suits([*tiles, *(meld.tiles[0] for meld in melds)]):
            self._natural_splits = []
        self._wild_hand: WildHand | None = None
        if self.wilds:
            naturals = changed(self.counts, self.wilds, -1)
            self._wild_hand = _wild_hand(
                rules.shapes, naturals, len(self.wilds), self.laid, rules.reads_ranks
            )
        self.splits = self._splits_for(())
        self._finishes: dict[Tile, tuple[Finish, ...]] = {}
        self._best: dict[tuple[tuple[Finish, ...], Tile, Tile, bool], ScoredSplit | None] = {}

    def _splits_for(self, winds: tuple[Tile, ...]) -> list[Split]:
        return (
            self._natural_splits + self._wild_hand.splits(winds) if self._wild_hand else self._natural_splits
        )

    @property
    def likeness(self) -> Hashable:
        """Equal for hands that are known to score the same. It spares scoring 34 waits of a wild hand."""
        return self._wild_hand.likeness if self._wild_hand and not self._natural_splits else self.counts

    def winds_held(self) -> set[Tile]:
        """The winds that some reading holds, other than those that wilds alone become to suit the seat."""
        groups = [*self.laid, *(group for split in self.splits for group in split.groups)]
        return {group.tiles[0] for group in groups if group.tiles[0] in WIND_KINDS}

    def work(self, last_tiles: Sequence[Tile | None]) -> int:
        """How many checks it takes to find the best reading with each of these winning tiles."""
        once = len(self.splits) * self.context.rules.scorecard.checks
        if len(last_tiles) == 1 or len(self.splits) > _MANY_READINGS:
            return once * len(last_tiles)
        return once * len({self._finishes_by(tile) for tile in last_tiles if tile})

    def best(self, tile: Tile | None, seat: Tile, round_wind: Tile, self_drawn: bool) -> ScoredSplit | None:
        """The best reading with this winning tile; None if there is none."""
        key = (self._finishes_by(tile) if tile else (), seat, round_wind, self_drawn)
        if key not in self._best:
            self._best[key] = self._search(*key)
        return self._best[key]

    def _search(
        self, finishes: tuple[Finish, ...], seat: Tile, wind: Tile, drawn: bool
    ) -> ScoredSplit | None:
        context, rules, kongs = self.context, self.context.rules, self._concealed_kongs
        claimed = len(self.melds) - kongs
        laid_pungs = sum([group.kind != "chow" for group in self.laid])
        before = (context.situation, seat, wind, drawn, claimed)
        after = (context.bonus, self.melds, context.red_fives)
        found = []
        for place, split in enumerate(self._splits_for((seat, wind))):
            sets, tile_hits = context.read(split.form, split.groups + self.laid)
            finish = finishes[place] if finishes else _PLAIN_FINISH
            pungs = len(sets.pungs) - laid_pungs + kongs - bool(finish.pung and not drawn)
            win = Win(sets, finish, *before, pungs, kongs, *after)
            tally = rules.scorecard.tally(tile_hits, win)
            if rules.value:
                tally = rules.value(rules, win, tally)
            if rules.requirements and (unmet := tuple(r for r in rules.requirements if not r.holds(win))):
                tally = tally._replace(wins=False, unmet=unmet)
            found.append(ScoredSplit(tally, split, win))
        if context.bonus:
            win = Win(NO_SETS, _PLAIN_FINISH, *before, 0, 0, *after)
            if instant := rules.scorecard.instant_win(win):
                found.append(ScoredSplit(instant, None, win))
        if len(found) == 1:
            return found[0]
        return max(found, key=lambda each: (each.tally.rank, each.tally.uncapped), default=None)

    def _finishes_by(self, tile: Tile) -> tuple[Finish, ...]:
        if "winning_tile" not in self.context.rules.reads:
            return ()
        if tile not in self._finishes:
            shown_thrice = sum([meld.tiles.count(tile) for meld in self.melds]) == 3
            extra = _beyond_nine_gates(self.counts, tile)
            self._finishes[tile] = tuple(
                [self._finish(split, tile, shown_thrice, extra) for split in self.splits]
            )
        return self._finishes[tile]

    def _finish(self, split: Split, tile: Tile, shown_thrice: bool, extra: Tile | None) -> Finish:
        """The tile may be taken to have finished any group that holds it."""
        near = [group for group in split.groups if 0 <= tile.index - group.start <= 6]
        roles = {role_of(group, tile) for group in near if tile in group.tiles}
        if tile in self.wilds:
            roles = {role_of(group, gap) for group in split.groups for gap in group.gaps} or roles
        rules, narrow = self.context.rules, None
        if "sole_wait" in rules.reads and not self.wilds:
            narrow = next((role for role in ("edge", "closed", "pair") if role in roles), None)
        if narrow and not rules.shapes.is_sole_wait(self.counts, len(self.melds), tile, split):
            narrow = None
        pung = tile if roles == {"pung"} else None
        return Finish(narrow, frozenset(roles), pung, shown_thrice, bool(extra), extra is tile)

    def sets_of(self, split: Split) -> tuple[ScoredSet, ...]:
        """The reading as it is reported: melds, then the other sets, then the pair."""
        groups = sorted(split.groups, key=lambda group: (group.kind == "pair", group.start))
        sets = [ScoredSet(meld.kind, meld.tiles, not meld.concealed) for meld in self.melds]
        if not self.wilds:
            return (*sets, *[ScoredSet(group.kind, group.tiles) for group in groups])
        if split in self._natural_splits:
            groups = [g._replace(gaps=tuple(t for t in g.tiles if t in self.wilds)) for g in groups]
        used = iter(_assign(self.wilds, [gap for group in groups for gap in group.gaps]))
        for group in groups:
            sets.append(
                ScoredSet(group.kind, group.tiles, False, tuple(Wild(next(used), g) for g in group.gaps))
            )
        return tuple(sets)


def _beyond_nine_gates(counts: Counts, tile: Tile) -> Tile | None:
    """The fourteenth tile, if this tile's suit holds 1112345678999."""
    start = tile.index - tile.rank + 1
    held = counts[start : start + 9]
    if 0 in held or sum(held) != 14:
        return None
    spare = [have - need for have, need in zip(held, _NINE_GATES, strict=True)]
    return ALL_TILES[start + spare.index(1)] if min(spare) == 0 else None


def _assign(wilds: list[Tile], gaps: list[Tile]) -> list[Tile]:
    """A wild for each gap; where one can stand for itself, it does."""
    spare = list(wilds)
    own = [spare.pop(spare.index(gap)) if gap in spare else None for gap in gaps]
    return [wild or spare.pop(0) for wild in own]
