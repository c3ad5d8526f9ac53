"""Help with a hand that is not finished: how far it is from ready, what to discard, and what to wait for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Protocol, TypeAlias

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import DocumentedAs, WrittenBy, schema, write
from tilesight.scoring.advice_waits import Obstacle, ScoredWait, WaitScorer, obstacle
from tilesight.scoring.engine.answers import with_kongs_laid
from tilesight.scoring.engine.evaluate import HandSpec, judge, read_arguments
from tilesight.scoring.engine.faults import tile_faults
from tilesight.scoring.engine.report import Assumption, Doubt, Report
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.notation import MAX_TILES, parse_tiles, too_many_tiles
from tilesight.scoring.hands.tiles import BACK, JOKER, NORTH, SUITED, Tile, names_of
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.shapes.distance import COMPLETE
from tilesight.scoring.situation import Situation, SituationSpec, supposing

TilesSpec: TypeAlias = str | Iterable[Tile | str]

_MOST_NAMED = 4
"""The summary names so many tiles, and counts any more."""


@schema()
class UsefulTile(NamedTuple):
    tile: Tile
    left: int
    """How many may still be drawn or claimed: those that are not in the hand, discarded or gone."""


@schema()
class Discard(NamedTuple):
    """A tile to give up, and the hand that is left."""

    tile: Tile
    shanten: int
    useful: tuple[UsefulTile, ...]
    left: int
    """How many useful tiles are left in all."""
    waits: tuple[ScoredWait, ...]
    """Empty unless it leaves the hand ready. With many wilds, only the best discards have them."""


@schema(properties=("summary", "warnings"))
@dataclass(frozen=True, kw_only=True)
class Advice:
    """With a tile to spare, `shanten`, `useful` and `waits` are those after the best discard."""

    rules: Annotated[RuleSet, WrittenBy(lambda rules: rules.name), DocumentedAs(str)]
    hand: Hand
    gone: tuple[Tile, ...]
    """The tiles outside the hand that were counted as gone."""
    shanten: int
    """How many useful tiles it needs to be ready: 0 is ready, and -1 is complete."""
    useful: tuple[UsefulTile, ...] = ()
    """The tiles that bring it closer."""
    waits: tuple[ScoredWait, ...] = ()
    discards: tuple[Discard, ...] = ()
    """Best first. Empty unless the hand has a tile to spare."""
    obstacle: Obstacle | None = None
    """Why a hand that is already complete does not win."""
    assumptions: tuple[Assumption, ...] = ()
    """What nobody said that could change the score of `waits`, with the totals that it could lead to."""
    review: tuple[Doubt, ...] = ()

    @property
    def summary(self) -> Text:
        """The advice in one line."""
        if self.obstacle:
            warning = message("advice.complete_no_win").format(why=self.obstacle.message)
            return message("advice.as_assumed").format(warning=warning) if self.assumptions else warning
        if self.shanten < 0:
            return message("advice.complete")
        key = "advice." + ("discard_" if self.discards else "") + _stage(self.shanten)
        discard = self.discards[0].tile.name if self.discards else None
        return message(key).format(discard=discard, shanten=self.shanten, tiles=_either(self.useful))

    @property
    def warnings(self) -> list[Text]:
        """What stands between that advice and a win."""
        return list(self._warnings())

    def _warnings(self) -> Iterable[Text]:
        if self.useful and not any(each.left for each in self.useful):
            yield message("advice.none_left")
        if not (failing := [wait for wait in self.waits if wait.obstacle]):
            return
        unsaid = {each.code for each in self.assumptions if each.decisive}
        needs_riichi = (
            "ready_declared" in unsaid
            and self.rules.value_of("riichi") >= max(1, self.rules.minimum)
            and all(wait.obstacle and wait.obstacle.code == "no_yaku" for wait in failing)
        )
        if needs_riichi:
            key = "advice.declare_riichi"
            unsaid.remove("ready_declared")
        elif all(wait.self_drawn and wait.self_drawn.wins for wait in failing):
            key = "advice.must_draw"
        else:
            key = "advice.would_not_win"
        obstacles = dict.fromkeys(wait.obstacle.message for wait in failing if wait.obstacle)
        warning = message(key).format(tiles=_either(failing), why=message("list.comma").join(obstacles))
        yield message("advice.as_assumed").format(warning=warning) if unsaid - {"self_drawn"} else warning
        better = (each for each in self.discards if _winning_left(each.waits))
        if not (needs_riichi or _winning_left(self.waits)) and (other := next(better, None)):
            winning = _either([wait for wait in other.waits if wait.wins])
            yield message("advice.instead").format(discard=other.tile.name, tiles=winning)

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The reply of `POST /v1/advice`."""
        data: dict[str, Any] = write(self, language)
        return data


class Photo(Protocol):
    """What `score_photo` returns."""

    @property
    def report(self) -> Report: ...
    @property
    def other_tiles(self) -> Sequence[Tile]: ...


def advise(
    hand: HandSpec,
    rules: RulesSpec | None = None,
    situation: SituationSpec | None = None,
    *,
    gone: TilesSpec = (),
    other_tiles: TilesSpec = (),
) -> Advice:
    """How far the hand is from ready, the tiles that bring it closer, and its discards, best first.

        >>> print(advise("123m456p789s11225z", "classic").summary)
        Discard White Dragon, and wait on East or South.

    The first three arguments are those of `score`. `gone` are tiles that can no longer be drawn, and
    `other_tiles` those that a photo showed beside the hand. A hand of the wrong size, or with tiles that no
    win can hold, raises `TilesightError`.
    """
    held, rule_set, known = read_arguments(hand, rules, situation)
    held = next(iter(with_kongs_laid(held, rule_set, known)), held)
    if faults := tile_faults(held, rule_set, known):
        raise TilesightError("bad_hand", faults[0].message, ["hand"])
    # A photo's other tiles may include the indicators and the Norths that the situation names.
    seen = Counter(filter(rule_set.copies, _tiles(other_tiles)))
    seen |= Counter((*known.indicators, *[NORTH] * known.norths))
    return _Adviser(held, rule_set, known, seen + Counter(_tiles(gone))).advice()


def advise_on_photo(photo: Photo, *, gone: TilesSpec = ()) -> Advice:
    """Advice for the hand of a scored photo, whose other face-up tiles count as gone."""
    hand, rules, situation = photo.report.hand, photo.report.rules, photo.report.situation
    try:
        advice = advise(hand, rules, situation, gone=gone, other_tiles=photo.other_tiles)
    except TilesightError as error:
        if error.code != "bad_hand":
            raise
        text = message("advice.as_read").format(reason=error.message, hand=hand)
        raise TilesightError(error.code, text, error.fields) from None
    # To be unfinished is no fault here, but it does leave nothing to vouch for the tiles.
    doubts = [
        Doubt(doubt.code, message("advice.check_tiles") if doubt.code == "incomplete_hand" else doubt.message)
        for doubt in photo.report.review
    ]
    return replace(advice, review=(*doubts, *advice.review))


class _Adviser:
    def __init__(self, hand: Hand, rules: RuleSet, situation: Situation, gone: Counter[Tile]) -> None:
        self._hand, self._rules, self._gone = hand, rules, gone
        # These two depend on which tile comes, and the waits are all scored alike.
        self._situation = supposing(situation, robbed_kong=False, last_of_kind=False)
        self._scorer = WaitScorer(rules, self._situation)
        self._goal = rules.goal(hand.melds, situation.wilds)
        self._out_of_reach = Counter(hand.tiles) + gone
        # Most tables that allow jokers have none, so they are hoped for only once something shows one.
        if not (JOKER in (*self._out_of_reach, *situation.wilds) or "jokers" in rules.settings.chosen):
            self._goal = replace(self._goal, wild_kinds=self._goal.wild_kinds - {JOKER})
        loose = [*hand.concealed, *hand.bonus, *filter(None, [hand.winning_tile])]
        self._bonus = [tile for tile in loose if tile in rules.bonus_kinds]
        self._tiles = [tile for tile in loose if tile not in rules.bonus_kinds]

    def advice(self) -> Advice:
        size, held = self._rules.hand_size, len(self._tiles) + 3 * len(self._hand.melds)
        if held not in (size - 1, size):
            text = message("advice.wrong_size").format(held=held, short=size - 1, size=size)
            raise TilesightError("bad_hand", text, ["hand"])
        advice = Advice(
            rules=self._rules,
            hand=self._hand,
            gone=tuple(sorted(self._gone.elements())),
            shanten=-1,
            review=self._doubts(),
        )
        if held < size:
            kept = self._tiles
            shanten, useful = self._prospects(kept)
            waits = self._waits(kept, shanten, useful)
        else:
            discards = self._discards()
            advice = replace(advice, discards=discards)
            if self._goal.distance(self._tiles) == COMPLETE:
                report = judge(self._hand, self._rules, self._situation)
                decisive = tuple(each for each in report.assumptions if each.decisive)
                return replace(advice, obstacle=report.trial and obstacle(report.trial), assumptions=decisive)
            tile, shanten, useful, _, waits = discards[0]
            kept = self._without(tile)
        assumptions = self._scorer.assumptions(self._finished(kept, wait.tile) for wait in waits)
        return replace(advice, shanten=shanten, useful=useful, waits=waits, assumptions=assumptions)

    def _discards(self) -> tuple[Discard, ...]:
        """Best first. The waits are scored in that order too, since there may be too many to score."""
        unscored = []
        for tile in set(self._tiles):
            shanten, useful = self._prospects(self._without(tile))
            unscored.append(Discard(tile, shanten, useful, sum(each.left for each in useful), ()))
        scored = [
            each._replace(waits=self._waits(self._without(each.tile), each.shanten, each.useful))
            for each in sorted(unscored, key=_order)
        ]
        return tuple(sorted(scored, key=_order))

    def _without(self, tile: Tile) -> list[Tile]:
        kept = list(self._tiles)
        kept.remove(tile)
        return kept

    def _prospects(self, kept: list[Tile]) -> tuple[int, tuple[UsefulTile, ...]]:
        """The shanten and useful tiles of a hand that is one tile short."""
        if (distance := self._goal.distance(kept)) is None:
            raise TilesightError("bad_hand", message("advice.no_way"), ["hand"])
        useful = tuple(
            UsefulTile(tile, max(0, self._rules.copies(tile) - self._out_of_reach[tile]))
            for tile in distance.useful
        )
        return distance.away - 1, useful

    def _waits(self, kept: list[Tile], shanten: int, useful: Iterable[UsefulTile]) -> tuple[ScoredWait, ...]:
        finished = [] if shanten else [(tile, left, self._finished(kept, tile)) for tile, left in useful]
        return self._scorer.waits(finished)

    def _finished(self, kept: list[Tile], last: Tile) -> Hand:
        """Of two like fives, the plain one is discarded."""
        hand = self._hand
        melded = [tile for meld in hand.melds for tile in meld.tiles]
        red_fives = Counter(hand.red_fives) & Counter(kept + melded)
        counted = [five for five in red_fives.elements() if five in self._rules.red_fives]
        return Hand(kept, hand.melds, last, self._bonus, hand.claims_known, counted)

    def _doubts(self) -> tuple[Doubt, ...]:
        over = sorted(tile for tile in self._gone if self._out_of_reach[tile] > self._rules.copies(tile))
        text = message("advice.too_many_gone").format(tiles=names_of(over))
        return (Doubt("gone_copies", text),) if over else ()


def _tiles(given: TilesSpec) -> list[Tile]:
    parts = [given] if isinstance(given, str) else given
    tiles = [tile for part in parts for tile in ([part] if isinstance(part, Tile) else parse_tiles(part))]
    if len(tiles) > MAX_TILES:
        raise too_many_tiles()
    return [tile for tile in tiles if tile is not BACK]


def _order(discard: Discard) -> tuple[int, ...]:
    """Nearest to ready, then most useful tiles, then best waits; and honours go before middle tiles."""
    tile = discard.tile
    worth = sum(wait.left * wait.total for wait in discard.waits)
    centrality = min(tile.rank, 10 - tile.rank) if tile in SUITED else 0
    return discard.shanten, -discard.left, -_winning_left(discard.waits), -worth, centrality, tile.index


def _winning_left(waits: Iterable[ScoredWait]) -> int:
    return sum(wait.left for wait in waits if wait.wins)


def _stage(shanten: int) -> str:
    return ("ready", "one_away", "away")[min(shanten, 2)]


def _either(tiles: Sequence[UsefulTile | ScoredWait]) -> Text:
    """The tiles as in "1 Dots, 4 Dots or East", or their number if they are many."""
    if len(tiles) > _MOST_NAMED:
        return message("advice.many_kinds").format(kinds=len(tiles))
    *others, last = [each.tile for each in tiles]
    return message("advice.either").format(others=names_of(others), last=last.name) if others else last.name
