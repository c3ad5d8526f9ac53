"""Which unsaid things could still change a hand's verdict, total or payments."""

from collections.abc import Callable, Hashable, Iterable, Iterator

from tilesight.scoring.engine.arrangements import Arrangement, turned_up, without_guesses
from tilesight.scoring.engine.best_score import Context, Evaluator
from tilesight.scoring.engine.report import Problem
from tilesight.scoring.engine.unknowns import Case, Trial, Unknowns
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLines, Penalty, WinToPay, payments_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Tally
from tilesight.scoring.shapes.splits import count
from tilesight.scoring.situation import FIELDS_BY_NAME, SEATS, Situation, supposing

_ORDER = (*Case._fields, *FIELDS_BY_NAME)


def pay(rules: RuleSet, situation: Situation, tally: Tally) -> PaymentLines | None:
    """None unless it wins, and the seat and the payer are known."""
    if not (tally.wins and situation.seat_wind):
        return None
    ids = frozenset([pattern.id for pattern, _ in tally.earned])
    return rules.pay(rules, WinToPay(situation.seat_wind, tally.total, ids, situation, tally.fu))


def at_extremes(unknowns: Unknowns, case: Case) -> dict[str, Tally]:
    """For each unsaid field that is scored as empty, such as the dora, the most that this case can score."""
    context, found = unknowns.context, {}
    if not context.rules.extremes:
        return {}
    melds, tiles = turned_up(case.claims.melds, case.hidden_kong), case.claims.tiles
    held = Arrangement(melds, tiles).all_tiles
    for name, answer in context.rules.extremes(context.rules, context.situation, held).items():
        evaluator = Evaluator(context.supposing(**{name: answer}), melds, tiles)
        if scored := evaluator.best(case.winning_tile, case.seat_wind, case.round_wind, case.self_drawn):
            found[name] = scored.tally
    return found


def telling_answers(trials: Iterable[Trial], aspect: Callable[[Trial], Hashable]) -> list[str]:
    """The questions for which two cases that differ only in the answer differ in this aspect."""
    # Arrangements are slow to hash, and each is one object.
    results = {(id(trial.case.claims), *trial.case[1:]): aspect(trial) for trial in trials}
    if len(set(results.values())) < 2:
        return []

    def tells(place: int) -> bool:
        seen: dict[tuple[object, ...], Hashable] = {}
        return any(seen.setdefault(k[:place] + k[place + 1 :], v) != v for k, v in results.items())

    alone = [name for place, name in enumerate(Case._fields) if tells(place)]
    return alone or [name for place, name in enumerate(Case._fields) if len({k[place] for k in results}) > 1]


def unsettled_in_complete(unknowns: Unknowns, assumed: Trial) -> tuple[str, ...]:
    """For a hand that has a total."""
    context, situation = unknowns.context, unknowns.context.situation
    if unknowns.is_all_known and not context.rules.extremes and (situation.self_drawn or situation.discarder):
        return ()
    trials = [assumed] if unknowns.is_all_known or not unknowns.is_complete else unknowns.every_trial
    found = set()
    samples = [assumed]
    if len(trials) > 1:
        result = _Results(context)
        found.update(telling_answers(trials, result))
        samples = list({result(trial): trial for trial in trials}.values())
    for case, (tally, _, _) in samples:
        found.update(name for name, most in at_extremes(unknowns, case).items() if most.rank != tally.rank)
    wins = [trial.scored.tally for trial in samples if trial.scored.tally.wins]
    if not situation.seat_wind and (wins or context.rules.penalty(situation)):
        found.add("seat_wind")
    if not (situation.self_drawn or situation.discarder):
        seated = supposing(situation, seat_wind=situation.seat_wind or SEATS[0])
        if any(pay(context.rules, seated, tally) is None for tally in wins):
            found.update(["discarder"] if situation.self_drawn is False else ["self_drawn", "discarder"])
    return tuple(sorted(found, key=_ORDER.index))


def unsettled_in_incomplete(
    context: Context, hand: Hand, given: Arrangement, problems: Iterable[Problem]
) -> tuple[str, ...]:
    """For a hand that has no total, where a penalty, a face-down tile or an undeclared kong can be open."""
    rules, found = context.rules, []
    for problem in problems:
        if problem.code == "face_down_tile":
            found.append(problem.code)
        elif problem.code == "long_hand":
            fours = count(given.tiles).count(4) if rules.has_kongs else 0
            if problem.details["count"] - rules.hand_size <= fours:
                found.append("claims")
        elif problem.code == "false_win" and problem.penalty:
            found += _open_in_false_win(context, hand, given, problem.details["tiles_from_win"] or 1)
    return tuple(found)


def _open_in_false_win(context: Context, hand: Hand, given: Arrangement, away: int) -> Iterator[str]:
    """A penalty may depend on how near to ready the hand was."""

    def penalty(short_of_ready: int) -> Penalty | None:
        return context.rules.penalty(context.situation, short_of_ready)

    if not hand.claims_known and without_guesses(given) is not given and penalty(0) != penalty(away):
        yield "claims"
    # Without its winning tile the hand was as far from a win as it is now, or one tile further.
    if not (hand.winning_tile and hand.winning_tile_known) and penalty(away - 1) != penalty(away):
        yield "winning_tile"
    if not context.situation.seat_wind:
        yield "seat_wind"


class _Results:
    """A trial's verdict, total and payments. A payer who is not named is made up, so that payments show."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._known: dict[Hashable, Hashable] = {}

    def __call__(self, trial: Trial) -> Hashable:
        case, (tally, _, _) = trial
        key = (case.seat_wind, case.self_drawn, tally.rank, *[pattern.id for pattern, _ in tally.earned])
        if key not in self._known:
            lines = pay(self._context.rules, self._situation_of(case), tally)
            self._known[key] = (tally.wins, tally.total, lines and payments_of(lines))
        return self._known[key]

    def _situation_of(self, case: Case) -> Situation:
        situation, seat = self._context.situation, SEATS[case.seat_wind.rank - 1]
        payer = situation.discarder or next(other for other in self._context.rules.seats if other != seat)
        discarder = None if case.self_drawn else payer
        return supposing(situation, seat_wind=seat, self_drawn=case.self_drawn, discarder=discarder)
