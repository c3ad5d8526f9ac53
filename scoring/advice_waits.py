"""What each wait would score. One scorer serves all of a hand's discards, and limits their cost."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.engine.arrangements import arrange
from tilesight.scoring.engine.evaluate import check
from tilesight.scoring.engine.faults import tally_faults
from tilesight.scoring.engine.table import Assumption
from tilesight.scoring.engine.trials import MAX_WORK, Trial, Trials, refuse_beyond_limit
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, supposing

_WORK_FOR_ALL_DISCARDS = MAX_WORK * 3 // 4
_WORK_TO_READ_A_HAND = 1500
"""Splitting a hand into sets takes about as long as so many checks."""


@schema()
class WaitOutcome(NamedTuple):
    total: int
    wins: bool


@schema()
class Obstacle(NamedTuple):
    code: str
    """`no_yaku`, `under_minimum`, or the code of a problem that scoring the hand would list."""
    message: Text


@schema()
class ScoredWait(NamedTuple):
    """A tile that would complete the hand, with what it would score on a discard unless told otherwise."""

    tile: Tile
    left: int
    total: int
    wins: bool
    obstacle: Obstacle | None
    """Why it would not win."""
    self_drawn: WaitOutcome | None
    """What it would score if self-drawn; null if the situation says how it comes."""


Finished = Sequence[tuple[Tile, int, Hand]]
"""Each wait, how many of it are left, and the hand that it finishes."""


class WaitScorer:
    def __init__(self, rules: RuleSet, situation: Situation) -> None:
        self._rules, self._situation = rules, situation
        self._alike: dict[Hashable, tuple[Trials, ScoredWait]] = {}
        self._trials: dict[Hand, Trials] = {}
        self._checks = self._hands_read = 0

    def waits(self, finished: Finished) -> tuple[ScoredWait, ...]:
        """The score of each. After the first call, none once they have cost too much, as with many wilds."""
        is_first, found = not self._hands_read, []
        for tile, left, hand in finished:
            if (
                self._checks + self._hands_read * _WORK_TO_READ_A_HAND > _WORK_FOR_ALL_DISCARDS
                and not is_first
            ):
                return ()
            self._trials[hand], alike = self._scored(tile, hand, MAX_WORK // len(finished))
            found.append(alike._replace(tile=tile, left=left))
        return tuple(found)

    def assumptions(self, hands: Iterable[Hand]) -> tuple[Assumption, ...]:
        """Those that could change the score of these scored hands, each over all the totals it could give."""
        found: dict[str, Assumption] = {}
        for trials in dict.fromkeys(self._trials[hand] for hand in hands):
            for new in trials.table.assumptions:
                if new.matters:
                    found[new.code] = _widened(found.get(new.code, new), new)
        return tuple(found.values())

    def _scored(self, tile: Tile, hand: Hand, most_work: int) -> tuple[Trials, ScoredWait]:
        """Those of this hand, or of an earlier one that is known to score the same."""
        trials = self._read(hand, self._situation, most_work)
        is_any_tile = trials.loosest.wilds and not self._rules.reads_ranks
        if is_any_tile:  # its likeness reads it under each choice of claims
            self._hands_read += len(trials.arrangements) - 1
        key = (trials.likeness, hand.red_fives, None if is_any_tile else tile)
        if key not in self._alike:
            trial, drawn = self._assumed(hand, trials), None
            if self._situation.self_drawn is None:
                other = self._read(hand, supposing(self._situation, self_drawn=True), most_work)
                tally = self._assumed(hand, other).scored.tally
                drawn = WaitOutcome(tally.total, tally.wins)
            tally = trial.scored.tally
            self._alike[key] = trials, ScoredWait(tile, 0, tally.total, tally.wins, obstacle(trial), drawn)
        return self._alike[key]

    def _read(self, hand: Hand, situation: Situation, most_work: int) -> Trials:
        self._hands_read += 1
        context, given, last = arrange(hand, self._rules, situation)
        return Trials(context, given, last, claims_known=hand.claims_known, most_work=most_work)

    def _assumed(self, hand: Hand, trials: Trials) -> Trial:
        check(hand, self._rules, trials.context.situation)
        self._checks += trials.least_work
        refuse_beyond_limit(self._checks // 2)  # each wait is scored twice
        assert trials.assumed
        return trials.assumed


def obstacle(trial: Trial) -> Obstacle | None:
    """Why a complete hand does not win; None if it does."""
    context, tally = trial.evaluator.context, trial.scored.tally
    if tally.wins:
        return None
    rules, code = context.rules, tally_faults(context, tally)[0].code
    if code != "under_minimum":
        return Obstacle(code, message(f"advice.obstacle.{code}"))
    if rules.minimum_note and not tally.total:
        return Obstacle("no_yaku", message("advice.obstacle.no_yaku"))
    minimum = {"minimum": rules.minimum, "unit": rules.unit_name(rules.minimum)}
    return Obstacle(code, message("advice.obstacle.under_minimum").format(**minimum))


def _widened(one: Assumption, other: Assumption) -> Assumption:
    """It has no range if either had too many cases to try."""
    totals = [total for each in (one, other) for total in (each.lowest, each.highest) if total is not None]
    lowest, highest = (min(totals), max(totals)) if len(totals) == 4 else (None, None)
    return one._replace(lowest=lowest, highest=highest, decisive=one.decisive or other.decisive)
