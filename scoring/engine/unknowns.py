"""Trying out everything that neither the photo nor the caller said."""

from collections import Counter
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tilesight.scoring.engine.arrangements import (
    Arrangement,
    hidden_kong_choices,
    possible_claims,
    refusal_of,
    turned_up,
    without_guesses,
)
from tilesight.scoring.engine.best_score import Context, Evaluator, ScoredSplit
from tilesight.scoring.engine.hidden_kongs import Kongs, distinct_kongs
from tilesight.scoring.hands.tiles import WINDS, Tile
from tilesight.scoring.rules.facts import WIND_KINDS
from tilesight.scoring.situation import WIND_TILES

Winds = tuple[Tile, Tile]
"""The seat's and the round's."""

_MOST_WINDS_TRIED_THROUGHOUT = 6


class Case(NamedTuple):
    """One answer to every open question. The fields are named as the assumptions are."""

    claims: Arrangement
    self_drawn: bool
    hidden_kong: tuple[Tile, ...]
    winning_tile: Tile | None
    seat_wind: Tile
    round_wind: Tile


class Trial(NamedTuple):
    case: Case
    scored: ScoredSplit


class Unknowns:
    """A hand's score in each case that could be true. Nothing is worked out until it is asked for.

    With a face-down kong, or several winds of use, the cases run to many thousands. Every kong and every
    wind is then tried on the hand as given, and the other questions only on those that scored least and most.
    """

    def __init__(
        self,
        context: Context,
        given: Arrangement,
        winning_tile: Tile | None,
        *,
        claims_known: bool = True,
        winning_tile_known: bool = True,
        worst_only: bool = False,
    ) -> None:
        self.context, self.given, self.claims_known = context, given, claims_known
        self.winning_tile = winning_tile if winning_tile_known else None
        self.guessed_tile = None if winning_tile_known else winning_tile
        self._worst_only = worst_only
        self.hidden = sum([meld.is_hidden for meld in given.melds])
        self._kongs: list[Kongs] = hidden_kong_choices(context, given) if self.hidden else [()]
        # Arrangements are slow to hash, and this object keeps them all, so they go by identity.
        self._evaluators: dict[tuple[int, Kongs], Evaluator] = {}
        self._trials: dict[tuple[int, bool], list[Trial]] = {}
        self._winds_kept: dict[frozenset[Tile], list[Winds]] = {}
        self._loosest = given if claims_known else without_guesses(given)
        self.loosest = self.evaluator(self._loosest, self._kongs[0])
        """With no more claimed than is known."""
        situation = context.situation
        is_situated = situation.seat_wind and situation.round_wind and situation.self_drawn is not None
        self.is_all_known = bool(is_situated and self.winning_tile and claims_known and not self.hidden)

    @property
    def is_complete(self) -> bool:
        return bool(self.loosest.splits)

    def assumed(self) -> Trial | None:
        """The case that is reported: the hand as given, no self-draw unless told, the worst of the rest."""
        drawn = bool(self.context.situation.self_drawn)
        if self.is_all_known:
            (winds,) = self._winds(self.loosest)
            scored = self.loosest.best(self.winning_tile, *winds, drawn)
            return scored and Trial(Case(self.given, drawn, (), self.winning_tile, *winds), scored)
        if self.hidden:
            self._kongs = distinct_kongs(self._kongs, self._loosest, self.loosest)
        trials = self.trials(self.given, drawn)
        if not trials and self.is_complete:
            # The situation can settle claims: riichi means none, and the last of a kind a claimed pung.
            others = (self.trials(other, drawn) for other in self.possible_arrangements())
            trials = next(filter(None, others), [])
        if not trials:
            return None
        reported = self.reported(trials)
        if self.hidden:
            kongs = reported.case.hidden_kong
            if not self._worst_only:
                every_wind = self._try(reported.case.claims, drawn, kongs, None)
                trials[:] = [trial for trial in trials if trial.case.hidden_kong != kongs] + every_wind
            self._kongs = list(dict.fromkeys([kongs, *(case.hidden_kong for case in self._extremes(trials))]))
        return reported

    def reported(self, trials: list[Trial]) -> Trial:
        """The one that scores least, with the guessed winning tile if that can be."""
        if len(trials) == 1:
            return trials[0]
        guessed = [trial for trial in trials if trial.case.winning_tile is self.guessed_tile]
        return min(guessed or trials, key=lambda trial: trial.scored.tally.rank)

    def trials(self, arrangement: Arrangement, self_drawn: bool) -> list[Trial]:
        if (found := self._trials.get((id(arrangement), self_drawn))) is None:
            found = self._trials[id(arrangement), self_drawn] = []
            for kongs in self._kongs:
                lot = WIND_KINDS.intersection(kongs)
                some = self._try(arrangement, self_drawn, kongs, self._winds_kept.get(lot))
                found += some
                if some and lot not in self._winds_kept and self._has_many_winds(some):
                    self._winds_kept[lot] = list(dict.fromkeys(case[-2:] for case in self._extremes(some)))
        return found

    def _try(
        self, arrangement: Arrangement, drawn: bool, kongs: Kongs, winds: list[Winds] | None
    ) -> list[Trial]:
        evaluator = self.evaluator(arrangement, kongs)
        tiles = self._last_tiles(arrangement) if evaluator.splits else [None]
        return [
            Trial(Case(arrangement, drawn, kongs, tile, *pair), scored)
            for tile, pair in product(tiles, winds or self._winds(evaluator))
            if (scored := evaluator.best(tile, *pair, drawn))
        ]

    def _has_many_winds(self, trials: list[Trial]) -> bool:
        return bool(self.hidden) or len({trial.case[-2:] for trial in trials}) > _MOST_WINDS_TRIED_THROUGHOUT

    def _extremes(self, trials: list[Trial]) -> list[Case]:
        """The case that scores least with each winning tile, and the one that scores most."""
        ordered = sorted(trials, key=lambda trial: (trial.scored.tally.rank, trial.scored.tally.uncapped))
        least = {trial.case.winning_tile: trial.case for trial in reversed(ordered)}
        return [*least.values(), *([] if self._worst_only else [ordered[-1].case])]

    @cached_property
    def every_trial(self) -> list[Trial]:
        said = self.context.situation.self_drawn
        draws = (False, True) if said is None else (said,)
        return [trial for pair in product(self.arrangements, draws) for trial in self.trials(*pair)]

    @cached_property
    def arrangements(self) -> list[Arrangement]:
        """Each choice of sets that may have been claimed, fewest first."""
        if self.claims_known:
            return [self.given]
        others = possible_claims(self.context, self._loosest, self.loosest.splits, self.winning_tile)
        given = Counter(self.given.melds)
        return [self.given if Counter(other.melds) == given else other for other in others]

    def possible_arrangements(self) -> list[Arrangement]:
        """Those that the situation allows. If there are none, it is refused."""
        possible = [each for each in self.arrangements if self._last_tiles(each)]
        last = self.winning_tile or self.given.tiles[-1]
        if not possible and (refusal := refusal_of(self.context, self.given, last)):
            raise refusal
        return possible

    def evaluator(self, arrangement: Arrangement, kongs: tuple[Tile, ...]) -> Evaluator:
        if (evaluator := self._evaluators.get((id(arrangement), kongs))) is None:
            evaluator = Evaluator(self.context, turned_up(arrangement.melds, kongs), arrangement.tiles)
            self._evaluators[id(arrangement), kongs] = evaluator
        return evaluator

    def _last_tiles(self, arrangement: Arrangement) -> list[Tile]:
        tiles = [self.winning_tile] if self.winning_tile else dict.fromkeys(arrangement.tiles)
        possible = [tile for tile in tiles if not refusal_of(self.context, arrangement, tile)]
        return possible if "winning_tile" in self.context.rules.reads else possible[:1]

    def _winds(self, evaluator: Evaluator) -> list[Winds]:
        """Seat and round winds to try. One wind that the hand has no use for stands for all such."""
        situation, rules = self.context.situation, self.context.rules
        seat = WIND_TILES.get(situation.seat_wind or "")
        round_wind = WIND_TILES.get(situation.round_wind or "")
        if seat and round_wind:
            return [(seat, round_wind)]
        useful = {wind for wind in WINDS if evaluator.counts[wind.index] >= (1 if evaluator.wilds else 2)}
        useful.update(meld.tiles[0] for meld in evaluator.melds)
        if not rules.reads.isdisjoint(("dealer", "own_flowers")) or rules.game != "mahjong" or rules.value:
            seat_bound = {WINDS[0], *(WINDS[(tile.rank - 1) % 4] for tile in self.context.bonus)}
        else:
            seat_bound = set()
        # Wilds alone can be a pung of any wind, so then it also matters whether the two winds are one.
        can_double = bool(evaluator.wilds) and rules.shapes.wilds_alone
        same = {round_wind} if can_double and round_wind else set()
        found = [
            (own, wind)
            for own in ([seat] if seat else _distinct(self._free_seats, useful | seat_bound | same))
            for wind in (
                [round_wind] if round_wind else _distinct(WINDS, useful | ({own} if can_double else set()))
            )
        ]
        # In a game with wilds, winds only ever add; and such hands are the slow ones.
        is_worst = useful.isdisjoint(set(found[0]) - {seat, round_wind}) and found[0][0] is not found[0][1]
        return found[:1] if self._worst_only and evaluator.wilds and is_worst else found

    @cached_property
    def _free_seats(self) -> tuple[Tile, ...]:
        others = {seat for _, seat in self.context.situation.other_players()}
        return tuple(WIND_TILES[seat] for seat in self.context.rules.seats if seat not in others) or WINDS


def _distinct(winds: tuple[Tile, ...], telling: set[Tile]) -> list[Tile]:
    return [wind for wind in winds if wind not in telling][:1] + [wind for wind in winds if wind in telling]
