"""Scoring a hand in each case that could be true, which gives the rows of its table."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import prod
from operator import attrgetter
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.arrangements import (
    Arrangement,
    possible_claims,
    refusal_of,
    turned_up,
    without_guesses,
)
from tilesight.scoring.engine.best_score import Context, Evaluator, ScoredSet, ScoredSplit
from tilesight.scoring.engine.hidden_kongs import Kongs, distinct_kongs
from tilesight.scoring.engine.table import Outcome, Row, Table, assume
from tilesight.scoring.hands.tiles import WINDS, Tile
from tilesight.scoring.payments import PaymentLines, WinToPay, payments_of
from tilesight.scoring.rules.ruleset import Extremes, RuleSet
from tilesight.scoring.rules.scorecard import Tally
from tilesight.scoring.situation import SEATS, WIND_TILES, Situation, supposing

MAX_WORK = 1_000_000
"""The most checks that scoring one hand may take. A pattern's condition is one check, or several."""

_CHECKS_TO_A_ROW = 60
_CHECKS_TO_A_VARIANT = 600
_IS_HIDDEN = attrgetter("is_hidden")

Winds = tuple[Tile, Tile]
"""The seat's and the round's."""


class Case(NamedTuple):
    """One answer to each question that every game asks. The fields are named as the assumptions are."""

    claims: Arrangement
    self_drawn: bool
    hidden_kong: Kongs
    winning_tile: Tile | None
    seat_wind: Tile
    round_wind: Tile


class Trial(NamedTuple):
    case: Case
    scored: ScoredSplit
    evaluator: Evaluator

    @property
    def sets(self) -> tuple[ScoredSet, ...]:
        """Its reading as it is reported. The tile that was tried for a face-down kong is not shown."""
        if not self.scored.split:
            return ()
        sets, laid = self.evaluator.sets_of(self.scored.split), self.case.claims.melds
        return (*(s._replace(tiles=m.tiles) for s, m in zip(sets, laid, strict=False)), *sets[len(laid) :])


class _Holding(NamedTuple):
    """One way in which the tiles were held, with the winning tiles and winds that are worth trying."""

    arrangement: Arrangement
    kongs: Kongs
    evaluator: Evaluator
    last_tiles: Sequence[Tile | None]
    winds: list[Winds]

    @property
    def work(self) -> int:
        """Of its trials, with the tile drawn or not."""
        rows = len(self.last_tiles) * _CHECKS_TO_A_ROW
        return len(self.winds) * (rows + self.evaluator.work(self.last_tiles))

    def trials(self, drawn: bool) -> list[Trial]:
        return [
            Trial(Case(self.arrangement, drawn, self.kongs, tile, *winds), scored, self.evaluator)
            for tile, winds in product(self.last_tiles, self.winds)
            if (scored := self.evaluator.best(tile, *winds, drawn))
        ]


class Trials:
    """A hand's trials. Each property is worked out when first asked for, from the arguments alone.

    If trying every case would take more than `most_work`, the table has no rows, and every unknown is open.
    """

    def __init__(
        self,
        context: Context,
        given: Arrangement,
        winning_tile: Tile | None,
        *,
        claims_known: bool = True,
        winning_tile_known: bool = True,
        most_work: int = MAX_WORK,
    ) -> None:
        self.context, self.given, self._most_work = context, given, most_work
        self._claims_known = claims_known
        self._known_tile = winning_tile if winning_tile_known else None
        self._guessed_tile = None if winning_tile_known else winning_tile
        self._loosest = given if claims_known else without_guesses(given)
        self._kongs = distinct_kongs(context, self._loosest)
        self.loosest = Evaluator(context, turned_up(self._loosest.melds, self._kongs[0]), self._loosest.tiles)
        """With no more claimed than is known."""

    @property
    def is_complete(self) -> bool:
        return bool(self.loosest.splits)

    @property
    def least_work(self) -> int:
        """What it takes to find the case that is reported."""
        return sum([holding.work for holding in self._as_given])

    @cached_property
    def assumed(self) -> Trial | None:
        """The case that is reported: the hand as given, no self-draw unless told, the worst of the rest.

        None if the hand is not complete, or the situation rules out every way to hold it.
        """
        drawn = bool(self.context.situation.self_drawn)
        refuse_beyond_limit(self.least_work)
        trials = [trial for holding in self._as_given for trial in holding.trials(drawn)]
        # The situation can settle claims: riichi means none, and the last of a kind a claimed pung.
        for other in self.arrangements if self.is_complete and not trials else ():
            holdings = list(self._holdings(other))
            refuse_beyond_limit(sum(holding.work for holding in holdings))
            if trials := [trial for holding in holdings for trial in holding.trials(drawn)]:
                break
        guessed = [trial for trial in trials if trial.case.winning_tile is self._guessed_tile]
        return min(guessed or trials, key=lambda trial: trial.scored.tally.rank, default=None)

    @cached_property
    def _as_given(self) -> list[_Holding]:
        return list(self._holdings(self.given))

    @cached_property
    def arrangements(self) -> list[Arrangement]:
        """Each choice of sets that may have been claimed, fewest first."""
        if self._claims_known:
            return [self.given]
        others = possible_claims(self.context, self._loosest, self.loosest.splits, self._known_tile)
        given = Counter(self.given.melds)
        return [self.given if Counter(other.melds) == given else other for other in others]

    def refuse_if_ruled_out(self) -> None:
        """Refuses a complete hand that cannot have been held as the situation says."""
        if self.is_complete and not any(map(self._last_tiles, self.arrangements)):
            last = self._known_tile or self.given.tiles[-1]
            if refusal := refusal_of(self.context, self.given, last):
                raise refusal

    @property
    def likeness(self) -> Hashable:
        """Equal for hands that are known to have the same table, as many waits of a wild hand do."""
        if not self.loosest.wilds or self.context.rules.reads_ranks:
            return self.given
        holdings = self._as_given if self._every_holding is None else self._every_holding
        return tuple([(each.evaluator.melds, each.evaluator.likeness, *each.winds) for each in holdings])

    @cached_property
    def table(self) -> Table:
        if (assumed := self.assumed) is None:
            return Table()
        if (holdings := self._every_holding) is None:
            return self._untried_table(assumed)
        trials = [trial for each, drawn in product(holdings, self._draws) for trial in each.trials(drawn)]
        extremes = self._extremes(assumed)
        # What only this game asks adds the same to cases that score alike, so one of each lot stands for it.
        varied = _one_of_each([assumed, *trials]) if extremes else []
        variants = prod(1 + len(answers) for answers in extremes.values()) - 1
        work = len(self._draws) * sum(holding.work for holding in holdings)
        work += variants * sum(_CHECKS_TO_A_VARIANT + trial.evaluator.work([None]) for trial in varied)
        if varied and work > self._most_work:
            return self._untried_table(assumed)
        maker = _RowMaker(self._unknowns, list(extremes))
        rows = [maker.row(trial) for trial in (assumed, *trials)]
        for trial in varied:
            rows += maker.variants(trial, self._extremes(trial))
        needed = self._payers_needed(any(row.outcome.wins for row in rows), assumed)
        return Table(maker.columns, tuple(rows), needed, wordings=self._wordings(assumed), work=work)

    def _untried_table(self, assumed: Trial) -> Table:
        rules, wordings = self.context.rules, self._wordings(assumed)
        unknowns = (*self._unknowns, *self._extremes(assumed))
        may_lose = bool(rules.minimum or rules.requirements)
        untried = tuple(assume(name, wordings.get(name, ""), decisive=may_lose) for name in unknowns)
        needed = self._payers_needed(True, assumed).union(unknowns)
        return Table(needed=needed, untried=untried, work=self.least_work)

    @cached_property
    def _every_holding(self) -> list[_Holding] | None:
        """None if they are too many to try."""
        found, work = [], 0
        for arrangement in self.arrangements:
            for holding in self._as_given if arrangement is self.given else self._holdings(arrangement):
                found.append(holding)
                work += len(self._draws) * holding.work
                if work > max(self._most_work, self.least_work):
                    return None
        return found

    def _holdings(self, arrangement: Arrangement) -> Iterator[_Holding]:
        if not (last_tiles := self._last_tiles(arrangement)) and self.is_complete:
            return
        for kongs in self._kongs:
            if arrangement is self._loosest and kongs is self._kongs[0]:
                evaluator = self.loosest
            else:
                evaluator = Evaluator(self.context, turned_up(arrangement.melds, kongs), arrangement.tiles)
            tiles: Sequence[Tile | None] = last_tiles if evaluator.splits else [None]
            yield _Holding(arrangement, kongs, evaluator, tiles, _winds_to_try(evaluator))

    def _last_tiles(self, arrangement: Arrangement) -> list[Tile]:
        tiles = [self._known_tile] if self._known_tile else dict.fromkeys(arrangement.tiles)
        possible = [tile for tile in tiles if not refusal_of(self.context, arrangement, tile)]
        return possible if "winning_tile" in self.context.rules.reads else possible[:1]

    @property
    def _draws(self) -> tuple[bool, ...]:
        said = self.context.situation.self_drawn
        return (False, True) if said is None else (said,)

    @property
    def _unknowns(self) -> list[str]:
        """The fields of a case that nobody gave. None counts in a win on flowers alone."""
        situation = self.context.situation
        is_unknown = {
            "claims": not self._claims_known,
            "self_drawn": situation.self_drawn is None,
            "hidden_kong": bool(self._kongs[0]),
            "winning_tile": not self._known_tile and "winning_tile" in self.context.rules.reads,
            "seat_wind": not situation.seat_wind,
            "round_wind": not situation.round_wind and "round_wind" in self.context.rules.reads,
        }
        return [name for name in is_unknown if is_unknown[name] and self.is_complete]

    def _extremes(self, trial: Trial) -> Extremes:
        rules, evaluator = self.context.rules, trial.evaluator
        if not (rules.extremes and self.is_complete):
            return {}
        tiles = Arrangement(evaluator.melds, evaluator.tiles).all_tiles
        return rules.extremes(rules, self.context.situation, tiles)

    def _wordings(self, assumed: Trial) -> dict[str, str]:
        wordings = {}
        if any(not meld.concealed for meld in assumed.case.claims.melds):
            wordings["claims"] = "claims_beside_melds"
        if assumed.case.winning_tile is self._guessed_tile:
            wordings["winning_tile"] = "guessed_winning_tile"
        return wordings

    def _payers_needed(self, may_win: bool, assumed: Trial) -> frozenset[str]:
        """Who must still be named before anything can be paid."""
        rules, situation, needed = self.context.rules, self.context.situation, set()
        if not situation.seat_wind and (may_win or rules.penalty(situation)):
            needed.add("seat_wind")
        if may_win and not (situation.self_drawn or situation.discarder):
            seated = supposing(situation, seat_wind=situation.seat_wind or SEATS[0])
            if pay(rules, seated, assumed.scored.tally) is None:
                needed.update(["discarder"] if situation.self_drawn is False else ["self_drawn", "discarder"])
        return frozenset(needed)


def only_trial(context: Context, given: Arrangement, winning_tile: Tile) -> Trial | None:
    """The one trial of a hand whose claims and winning tile are known, as `Trials.assumed` would find it.

    None if the hand is not complete, or a wind or a face-down kong leaves several cases to try.
    """
    situation = context.situation
    if not (situation.seat_wind and situation.round_wind) or any(map(_IS_HIDDEN, given.melds)):
        return None
    evaluator = Evaluator(context, given.melds, given.tiles)
    if not evaluator.splits:
        return None
    refuse_beyond_limit(len(evaluator.splits) * context.rules.scorecard.checks)
    seat, wind = WIND_TILES[situation.seat_wind], WIND_TILES[situation.round_wind]
    drawn = bool(situation.self_drawn)
    scored = evaluator.search(evaluator.finishes_by(winning_tile), seat, wind, drawn)
    return scored and Trial(Case(given, drawn, (), winning_tile, seat, wind), scored, evaluator)


class _RowMaker:
    """Turns trials into rows. `unknowns` are fields of a case, and `extras` what only this game asks."""

    def __init__(self, unknowns: list[str], extras: list[str]) -> None:
        self.columns, self._extras = (*unknowns, *extras), extras
        self._places = [Case._fields.index(name) for name in unknowns]
        self._outcomes: dict[Hashable, Outcome] = {}

    def row(self, trial: Trial, picks: tuple[int, ...] = ()) -> Row:
        """`picks` has, for each extra, 0 if it is left unsaid, or else which of its answers was taken."""
        case, tally = trial.case, trial.scored.tally
        # Arrangements are slow to hash, and each is one object.
        answers = (id(case.claims), *case[1:])
        if (outcome := self._outcomes.get(key := (case.seat_wind, _lot_of(trial)))) is None:
            outcome = self._outcomes[key] = _outcome(trial)
        picks = picks or (0,) * len(self._extras)
        return Row((*[answers[place] for place in self._places], *picks), outcome, tally.rank)

    def variants(self, trial: Trial, extremes: Extremes) -> Iterator[Row]:
        """The rows of this case with each choice of the extras' answers."""
        case, evaluator = trial.case, trial.evaluator
        choices = [list(enumerate([{}, *extremes[name]])) for name in self._extras]
        for choice in list(product(*choices))[1:]:
            context = evaluator.context.supposing(**{k: v for _, said in choice for k, v in said.items()})
            if not refusal_of(context, case.claims, None):
                supposed = Evaluator(context, evaluator.melds, evaluator.tiles)
                if scored := supposed.best(case.winning_tile, *case[-2:], case.self_drawn):
                    yield self.row(Trial(case, scored, supposed), tuple([pick for pick, _ in choice]))


def refuse_beyond_limit(work: int) -> None:
    if work > MAX_WORK:
        raise TilesightError("too_large", message("situation.too_much_work").format(limit=f"{MAX_WORK:,}"))


def pay(rules: RuleSet, situation: Situation, tally: Tally) -> PaymentLines | None:
    """The payments of a win. None for no win, and until the seat and the payer are known."""
    if not (tally.wins and situation.seat_wind):
        return None
    ids = frozenset([pattern.id for pattern, _ in tally.earned])
    return rules.pay(rules, WinToPay(situation.seat_wind, tally.total, ids, situation, tally.fu))


def _outcome(trial: Trial) -> Outcome:
    """A payer who is not named is made up, so that the payments show."""
    case, tally, context = trial.case, trial.scored.tally, trial.evaluator.context
    seat = SEATS[case.seat_wind.rank - 1]
    out = (seat, *context.situation.already_won)
    payer = context.situation.discarder or next((s for s in context.rules.seats if s not in out), None)
    discarder = None if case.self_drawn else payer
    situation = supposing(context.situation, seat_wind=seat, self_drawn=case.self_drawn, discarder=discarder)
    lines = pay(context.rules, situation, tally)
    return Outcome(tally.wins, tally.total, lines and payments_of(lines))


def _lot_of(trial: Trial) -> Hashable:
    """Equal for trials that are paid alike from the same seat."""
    tally = trial.scored.tally
    return trial.case.self_drawn, tally.rank, *[pattern.id for pattern, _ in tally.earned]


def _one_of_each(trials: list[Trial]) -> list[Trial]:
    """The first of each lot that scores alike with the same kongs, open or closed."""
    lots: dict[Hashable, Trial] = {}
    for trial in trials:
        lots.setdefault((trial.case.hidden_kong, bool(trial.scored.win.claimed), _lot_of(trial)), trial)
    return list(lots.values())


def _winds_to_try(evaluator: Evaluator) -> list[Winds]:
    """One pair of seat and round winds for each way in which the rules can tell them apart in this hand."""
    context, reads = evaluator.context, evaluator.context.rules.reads
    seat, round_wind = context.situation.seat_wind, context.situation.round_wind
    if seat and round_wind:
        return [(WIND_TILES[seat], WIND_TILES[round_wind])]
    taken = {other for _, other in context.situation.other_players()}
    free = [seat] if seat else [other for other in context.rules.seats if other not in taken] or SEATS
    rounds = [WIND_TILES[round_wind]] if round_wind else WINDS if "round_wind" in reads else WINDS[:1]
    held = evaluator.winds_held()
    flowers = {WINDS[(tile.rank - 1) % 4] for tile in context.bonus if "own_flowers" in reads}
    by_seat = held | flowers | ({WINDS[0]} if "dealer" in reads else set())
    # Wilds alone can be a pung of any wind, so then it also matters whether the two winds are one.
    can_double = bool(evaluator.wilds) and context.rules.shapes.wilds_alone
    lots: dict[Hashable, Winds] = {}
    for own in sorted(map(WIND_TILES.__getitem__, free), key=by_seat.__contains__):
        for wind in sorted(rounds, key=held.__contains__):
            key = (own in by_seat and own, wind in held and wind, can_double and own is wind)
            lots.setdefault(key, (own, wind))
    return list(lots.values())
