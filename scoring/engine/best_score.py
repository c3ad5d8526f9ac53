"""The best score of a hand whose melds are known."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from tilesight.base.schema import Named, schema
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import ALL_TILES, Tile
from tilesight.scoring.rules.facts import NO_SETS, WIND_KINDS, Finish, HandSets, Win, role_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Hits, Tally
from tilesight.scoring.shapes.splits import Counts, Group, Split, changed, count
from tilesight.scoring.shapes.wilds import WildHand
from tilesight.scoring.situation import FieldValue, Situation, supposing

_PLAIN_FINISH = Finish()
_finish_of = lru_cache(1024)(Finish)
_NINE_GATES = bytes((3, 1, 1, 1, 1, 1, 1, 1, 3))
_MANY_READINGS = 16
# Choosing questions scores the same hand in many situations.
_wild_hand = lru_cache(64)(WildHand)


@schema()
class Wild(NamedTuple):
    """A wild tile, with what it became."""

    tile: Tile
    meant: Annotated[Tile, Named("as")]


@schema()
class ScoredSet(NamedTuple):
    kind: str
    """`chow`, `pung`, `kong`, `concealed_kong`, `pair`, `knitted` or `single`."""
    tiles: tuple[Tile, ...]
    claimed: bool = False
    wilds: tuple[Wild, ...] = ()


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
        self.wild_kinds = rules.always_wild.union(situation.wilds) if situation.wilds else rules.always_wild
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
        self.laid: tuple[Group, ...] = ()
        self._concealed_kongs = self._laid_pungs = 0
        for meld in melds:
            self.laid += (_as_group(meld.kind, meld.tiles),)
            self._concealed_kongs += meld.concealed
            self._laid_pungs += meld.kind != "chow"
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
        return once * len({self.finishes_by(tile) for tile in last_tiles if tile})

    def best(self, tile: Tile | None, seat: Tile, round_wind: Tile, self_drawn: bool) -> ScoredSplit | None:
        """The best reading with this winning tile; None if there is none."""
        key = (self.finishes_by(tile) if tile else (), seat, round_wind, self_drawn)
        if (found := self._best.get(key)) is None:
            found = self._best[key] = self.search(*key)
        return found

    def search(self, finishes: tuple[Finish, ...], seat: Tile, wind: Tile, drawn: bool) -> ScoredSplit | None:
        """The best reading with these finishes, worked out afresh."""
        context, rules, kongs = self.context, self.context.rules, self._concealed_kongs
        before = (context.situation, seat, wind, drawn, len(self.melds) - kongs)
        after = (context.bonus, self.melds, context.red_fives)
        found = []
        for place, split in enumerate(self._splits_for((seat, wind)) if self.wilds else self.splits):
            sets, tile_hits = context.read(split.form, split.groups + self.laid)
            finish = finishes[place] if finishes else _PLAIN_FINISH
            pungs = len(sets.pungs) - self._laid_pungs + kongs - bool(finish.pung and not drawn)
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

    def finishes_by(self, tile: Tile) -> tuple[Finish, ...]:
        """What this winning tile did in each split. Nothing, under rules that do not ask."""
        if "winning_tile" not in self.context.rules.reads:
            return ()
        if tile not in self._finishes:
            self._finishes[tile] = tuple([self._finish(split, tile) for split in self.splits])
        return self._finishes[tile]

    def _finish(self, split: Split, tile: Tile) -> Finish:
        """What the tile did. It may be taken to have finished any group that holds it."""
        roles, index = set(), tile.index
        for group in split.groups:
            # Comparing indexes is far quicker than comparing tiles.
            if group.start <= index <= group.tiles[-1].index and tile in group.tiles:
                roles.add(role_of(group, tile))
        if tile in self.wilds:
            roles = {role_of(group, gap) for group in split.groups for gap in group.gaps} or roles
        rules, narrow = self.context.rules, None
        if "sole_wait" in rules.reads and not self.wilds:
            narrow = next((role for role in ("edge", "closed", "pair") if role in roles), None)
        if narrow and not rules.shapes.is_sole_wait(self.counts, len(self.melds), tile, split):
            narrow = None
        pung = tile if len(roles) == 1 and "pung" in roles else None
        extra = None if self.melds else _beyond_nine_gates(self.counts, tile)
        shown = 0
        for group in self.laid:
            shown += group.tiles.count(tile) if group.start <= index <= group.start + 2 else 0
        return _finish_of(narrow, frozenset(roles), pung, shown == 3, bool(extra), extra is tile)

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


@lru_cache(256)
def _as_group(kind: str, tiles: tuple[Tile, ...]) -> Group:
    return Group(tiles[0].index, kind.removeprefix("concealed_"), tiles)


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
