"""From a hand to its report."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, TypeAlias

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import parse_json
from tilesight.base.messages import message
from tilesight.base.schema import DocumentedAs, read, schema
from tilesight.scoring.engine.answers import TileAnswer as TileAnswer
from tilesight.scoring.engine.answers import hand_answers, ready_with_kongs_laid, regrouped
from tilesight.scoring.engine.arrangements import Arrangement, arrange, refusal_of
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.engine.faults import shape_faults, table_of_faults, tally_faults, tile_faults
from tilesight.scoring.engine.plausibility import refuse_impossible
from tilesight.scoring.engine.report import Problem, Report
from tilesight.scoring.engine.table import Table, assume
from tilesight.scoring.engine.trials import Trial, Trials, only_trial
from tilesight.scoring.engine.waits import finished_hands, table_of_waits, waits_of
from tilesight.scoring.hands.hand import Hand, TypedHand
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.loading import OptionalRules, RulesSpec, default_rules, load_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, SituationSpec

HandSpec: TypeAlias = Hand | str | Mapping[str, Any]


@schema()
class ScoreRequest(NamedTuple):
    """A typed hand with what is known about it."""

    hand: TypedHand | None = None
    rules: OptionalRules = None
    """With none, the tiles decide."""
    situation: Annotated[Any, DocumentedAs(Situation | None)] = None
    claimed: TileAnswer = None
    """Every claimed set, as in `777z 123m`, or `none`."""
    winning_tile: TileAnswer = None
    hidden_kong: TileAnswer = None
    """The tile of a kong that lies face down."""
    second_hidden_kong: TileAnswer = None
    face_down_tile: TileAnswer = None
    """Any tiles that lie face down outside the melds."""

    def as_given(self) -> tuple[Hand, RuleSet, Situation]:
        """The hand before the answers about its tiles, its rules and its situation."""
        if self.hand is None:
            raise TilesightError("bad_request", message("input.no_hand"), ["hand"])
        return read_arguments(self.hand, self.rules, self.situation)

    def read(self) -> tuple[Hand, RuleSet, Situation]:
        """The same, with the hand as those answers describe it."""
        hand, rules, situation = self.as_given()
        return regrouped(hand, rules, situation, hand_answers(self._asdict())), rules, situation


def score(hand: HandSpec, rules: RulesSpec | None = None, situation: SituationSpec | None = None) -> Report:
    """A report of whether a hand wins and what it scores.

    `hand` is a `Hand`, its notation or its JSON object. `rules` is whatever `load_rules` takes; without
    it the tiles choose. `situation` is a `Situation` or its JSON object. A hand that does not win is a
    result; input that cannot be read, or cannot have happened, raises `TilesightError`.
    """
    return judge(*read_arguments(hand, rules, situation))


def score_request(
    body: str | bytes | Mapping[str, Any], *, rules: RuleSet | None = None, situation: Situation | None = None
) -> Report:
    """The report for a body of `POST /v1/score`, parsed or as JSON text. Its rules are never a path.

    `rules` and `situation` serve a body that gives none of its own.
    """
    given = read(ScoreRequest, parse_json(body, "bad_request") if isinstance(body, str | bytes) else body)
    said = situation if given.situation is None else given.situation
    return judge(*given._replace(rules=given.rules or rules, situation=said).read())


def read_arguments(
    hand: HandSpec, rules: RulesSpec | None, situation: SituationSpec | None
) -> tuple[Hand, RuleSet, Situation]:
    tiles = hand if isinstance(hand, Hand) else Hand.from_json(hand)
    return (
        tiles,
        default_rules(tiles.tiles) if rules is None else load_rules(rules),
        situation if isinstance(situation, Situation) else Situation.from_json(situation),
    )


def judge(hand: Hand, rules: RuleSet, situation: Situation) -> Report:
    """A hand's report. For a complete hand, the table behind it is made only if something looks at it."""
    if hand.red_fives and not rules.red_fives.issuperset(hand.red_fives):
        hand = replace(hand, red_fives=tuple(five for five in hand.red_fives if five in rules.red_fives))
    context, given, last = arrange(hand, rules, situation)
    refuse_impossible(context, hand, given, last)
    if problems := tile_faults(hand, rules, situation):
        return _without_a_total(hand, context, given, last, problems)
    if last and hand.claims_known and hand.winning_tile_known and (only := only_trial(context, given, last)):
        return _scored(hand, context, only, lambda: _trials(hand, context, given, last).table)
    trials = _trials(hand, context, given, last)
    if assumed := trials.assumed:
        return _scored(hand, context, assumed, lambda: trials.table)
    trials.refuse_if_ruled_out()
    if ready := ready_with_kongs_laid(hand, rules, situation):
        return _beside_loose_kongs(hand, judge(ready[0], rules, situation))
    return _without_a_total(hand, context, given, last, [])


def check(hand: Hand, rules: RuleSet, situation: Situation) -> None:
    """Refuses what `judge` refuses as impossible, and is much quicker, since it scores nothing."""
    context, given, last = arrange(hand, rules, situation)
    refuse_impossible(context, hand, given, last)
    candidates = [last] if last and hand.winning_tile_known else set(given.tiles)
    is_ruled_out = all(refusal_of(context, given, tile) for tile in candidates)
    if is_ruled_out and not tile_faults(hand, rules, situation):
        _trials(hand, context, given, last).refuse_if_ruled_out()


def _trials(hand: Hand, context: Context, given: Arrangement, last: Tile | None) -> Trials:
    return Trials(
        context, given, last, claims_known=hand.claims_known, winning_tile_known=hand.winning_tile_known
    )


def _scored(hand: Hand, context: Context, assumed: Trial, tabulate: Callable[[], Table]) -> Report:
    tally = assumed.scored.tally
    problems = () if tally.wins else tally_faults(context, tally)
    return Report(
        rules=context.rules,
        hand=hand,
        situation=context.situation,
        complete=bool(assumed.evaluator.splits),
        wins=tally.wins,
        total=tally.total,
        problems=problems,
        trial=assumed,
        tabulate=(lambda: _asking_wilds(tabulate(), context, problems)) if problems else tabulate,
    )


def _without_a_total(
    hand: Hand, context: Context, given: Arrangement, last: Tile | None, problems: list[Problem]
) -> Report:
    finished = {} if problems else finished_hands(context, given, last, claims_known=hand.claims_known)
    found = (*problems, *shape_faults(context, given, last, list(finished), problems))

    def tabulate() -> Table:
        if any(problem.code == "ready" for problem in found):
            return table_of_waits(finished)
        work = sum(trials.table.work for trials in dict.fromkeys(finished.values()))
        return _asking_wilds(replace(table_of_faults(context, hand, given, found), work=work), context, found)

    return Report(
        rules=context.rules,
        hand=hand,
        situation=context.situation,
        problems=found,
        waits=waits_of(finished),
        tabulate=tabulate,
    )


def _beside_loose_kongs(hand: Hand, ready: Report) -> Report:
    """The report of a hand that is ready if its four alike are a kong. `ready` has them laid down."""
    table = ready.table
    untried = (
        assume("claims", "loose_kong", decisive=True),
        *(a for a in table.untried if a.code != "claims"),
    )
    table = replace(table, needed=table.needed | {"claims"}, untried=untried)
    return replace(ready, hand=hand, tabulate=lambda: table)


def _asking_wilds(table: Table, context: Context, problems: tuple[Problem, ...]) -> Table:
    """Nobody is fined before it has been said which tiles are wild."""
    is_fined = any(problem.penalty for problem in problems)
    if not (is_fined and "wilds" in context.rules.reads and context.situation.is_unsaid("wilds")):
        return table
    untried = (*table.untried, assume("wilds", decisive=True))
    return replace(table, needed=table.needed | {"wilds"}, untried=untried)
