"""From a hand to its report."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, TypeAlias

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import DocumentedAs, schema
from tilesight.scoring.engine.arrangements import Arrangement, refusal_of, without_guesses
from tilesight.scoring.engine.assumptions import list_assumptions
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.engine.faults import shape_faults, tally_faults, tile_faults
from tilesight.scoring.engine.plausibility import doubts_about, refuse_impossible
from tilesight.scoring.engine.report import PLAIN_LIMIT, Earned, Report, Wait
from tilesight.scoring.engine.settled import pay, unsettled_in_complete, unsettled_in_incomplete
from tilesight.scoring.engine.unknowns import Trial, Unknowns
from tilesight.scoring.hands.hand import Hand, TypedHand
from tilesight.scoring.hands.tiles import WINDS, Tile
from tilesight.scoring.payments import payments_of
from tilesight.scoring.rules.loading import OptionalRules, RulesSpec, default_rules, load_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Limit
from tilesight.scoring.shapes.splits import changed, count
from tilesight.scoring.situation import Situation, SituationSpec

HandSpec: TypeAlias = Hand | str | Mapping[str, Any]
TileAnswer = Annotated[Any, DocumentedAs(str | None)]


def score(hand: HandSpec, rules: RulesSpec | None = None, situation: SituationSpec | None = None) -> Report:
    """Says whether a hand wins and what it scores.

    `hand` is a `Hand`, its notation or its JSON object. `rules` is whatever `load_rules` takes; without
    it the tiles choose. `situation` is a `Situation` or its JSON object. A hand that does not win is a
    result; input that cannot be read, or cannot have happened, raises `TilesightError`.
    """
    return judge(*read_arguments(hand, rules, situation))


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

    def read(self) -> tuple[Hand, RuleSet, Situation]:
        """The hand as the answers describe it, its rules and its situation."""
        from tilesight.scoring.engine.questions.grouping import hand_answers, regrouped

        if self.hand is None:
            raise TilesightError("bad_request", message("input.no_hand"), ["hand"])
        hand, rules, situation = read_arguments(self.hand, self.rules, self.situation)
        return regrouped(hand, rules, situation, hand_answers(self._asdict())), rules, situation


def read_arguments(
    hand: HandSpec, rules: RulesSpec | None, situation: SituationSpec | None
) -> tuple[Hand, RuleSet, Situation]:
    read = hand if isinstance(hand, Hand) else Hand.from_json(hand)
    return (
        read,
        default_rules(read.tiles) if rules is None else load_rules(rules),
        situation if isinstance(situation, Situation) else Situation.from_json(situation),
    )


def judge(
    hand: Hand,
    rules: RuleSet,
    situation: Situation,
    *,
    with_assumptions: bool = True,
    most_waits: int | None = None,
) -> Report:
    """Leaving parts out is much quicker.

    Without its assumptions a report says nothing of being certain or settled. With `most_waits` it stops
    after so many waits, winds first, and with none a ready hand is merely short.
    """
    if not rules.red_fives.issuperset(hand.red_fives):
        hand = replace(hand, red_fives=tuple(five for five in hand.red_fives if five in rules.red_fives))
    context, given, last = arrange(hand, rules, situation)
    refuse_impossible(context, hand, given, last)
    problems = tile_faults(hand, rules, situation)
    waits: tuple[Wait, ...] = ()
    if not problems:
        unknowns = _unknowns(context, given, last, hand)
        if assumed := unknowns.assumed():
            return _scored(hand, unknowns, assumed, with_assumptions)
        waits = _waits(context, given, last, hand, most_waits)
    problems += shape_faults(context, given, last, waits)
    return Report(
        rules=rules,
        hand=hand,
        situation=situation,
        problems=tuple(problems),
        waits=waits,
        review=doubts_about(context, hand),
        unsettled=unsettled_in_incomplete(context, hand, given, problems),
    )


def check(hand: Hand, rules: RuleSet, situation: Situation) -> None:
    """Refuses what `judge` does, and is much quicker, since it scores nothing."""
    context, given, last = arrange(hand, rules, situation)
    refuse_impossible(context, hand, given, last)
    candidates = [last] if last and hand.winning_tile_known else set(given.tiles)
    if all(refusal_of(context, given, tile) for tile in candidates) and not tile_faults(
        hand, rules, situation
    ):
        unknowns = _unknowns(context, given, last, hand)
        if unknowns.is_complete:
            unknowns.possible_arrangements()


def arrange(hand: Hand, rules: RuleSet, situation: Situation) -> tuple[Context, Arrangement, Tile | None]:
    """Bonus tiles are set aside, even one marked as the winning tile, unless they are wild."""
    tiles, bonus, last = hand.concealed, hand.bonus, hand.winning_tile
    if last and last.is_bonus and last not in rules.always_wild:
        bonus, last = (*bonus, last), None
    if bonus and rules.always_wild:
        tiles += tuple(tile for tile in bonus if tile in rules.always_wild)
        bonus = tuple(tile for tile in bonus if tile not in rules.always_wild)
    context = Context(rules, situation, bonus, hand.red_fives)
    return context, Arrangement(hand.melds, (*tiles, last) if last else tiles), last


def _unknowns(context: Context, given: Arrangement, last: Tile | None, hand: Hand) -> Unknowns:
    return Unknowns(
        context, given, last, claims_known=hand.claims_known, winning_tile_known=hand.winning_tile_known
    )


def _scored(hand: Hand, unknowns: Unknowns, assumed: Trial, with_assumptions: bool) -> Report:
    context = unknowns.context
    tally, split, win = assumed.scored
    evaluator = unknowns.evaluator(assumed.case.claims, assumed.case.hidden_kong)
    sets = evaluator.sets_of(split) if split else ()
    if unknowns.hidden and sets:
        # The tile that was tried for a face-down kong is a guess, and must not be shown as read.
        laid = assumed.case.claims.melds
        sets = (*(s._replace(tiles=m.tiles) for s, m in zip(sets, laid, strict=False)), *sets[len(laid) :])
    lines, limit = pay(context.rules, context.situation, tally), tally.limit
    if limit is None and tally.total < tally.uncapped:
        text = message("report.capped").format(uncapped=tally.uncapped, total=tally.total)
        limit = Limit(PLAIN_LIMIT, message("limit.limit"), text)
    return Report(
        rules=context.rules,
        hand=hand,
        situation=context.situation,
        win=win,
        last_tile=assumed.case.winning_tile,
        complete=bool(evaluator.splits),
        wins=tally.wins,
        total=tally.total,
        lowest=tally.total,
        highest=tally.total,
        uncapped=tally.uncapped,
        limit=limit.code if limit else None,
        limit_name=limit.name if limit else None,
        limit_text=limit.text if limit else None,
        fu=tally.fu,
        fu_lines=tally.fu_lines,
        patterns=tuple([Earned(pattern, int(times)) for pattern, times in tally.earned]),
        sets=sets,
        payments=None if lines is None else payments_of(lines),
        payment_lines=lines or (),
        problems=() if tally.wins else tally_faults(context, tally),
        review=doubts_about(context, hand),
        assumptions=list_assumptions(unknowns, assumed) if with_assumptions else (),
        unsettled=unsettled_in_complete(unknowns, assumed) if with_assumptions else (),
    )


def _waits(
    context: Context, given: Arrangement, last: Tile | None, hand: Hand, most: int | None
) -> tuple[Wait, ...]:
    """What would finish a hand that is one tile short, or would have in place of a wrong winning tile."""
    rules, tiles = context.rules, list(given.tiles)
    missing = rules.hand_size - len(tiles) - 3 * len(given.melds)
    if last and not missing:
        tiles.remove(last)
    elif missing != 1:
        return ()
    plain = context.supposing(robbed_kong=False, last_of_kind=False)
    scored: dict[Hashable, Trial | None] = {}
    waits: list[Wait] = []
    candidates = _candidates(context, Arrangement(given.melds, tuple(tiles)), hand)
    for tile in candidates if most is None else sorted(candidates, key=lambda tile: tile not in WINDS):
        if len(waits) == most:
            break
        finished = Arrangement(given.melds, (*tiles, tile))
        # A wait that cannot have come as the situation says is scored as an ordinary one.
        fitting = plain if refusal_of(context, finished, tile) else context
        # Claims that are only guessed give way where the situation rules them out.
        stands = hand.claims_known or not refusal_of(plain, finished, tile)
        unknowns = Unknowns(fitting, finished, tile, claims_known=stands, worst_only=True)
        if unknowns.is_complete:
            key = (fitting is plain, unknowns.loosest.likeness)
            if key not in scored:
                scored[key] = unknowns.assumed()
            if assumed := scored[key]:
                waits.append(Wait(tile, assumed.scored.tally.total, assumed.scored.tally.wins))
    return tuple(waits)


def _candidates(context: Context, short: Arrangement, hand: Hand) -> list[Tile]:
    """The kinds that are left, without those that plainly do not finish these tiles."""
    rules, held = context.rules, count(hand.tiles)
    left = [tile for suit in rules.shapes.suits for tile in suit if held[tile.index] < rules.copies(tile)]
    if not context.wild_kinds.isdisjoint(short.tiles):
        return left
    melds, tiles = short if hand.claims_known else without_guesses(short)
    counts = count(tiles)
    return [
        t
        for t in left
        if t in context.wild_kinds or rules.shapes.splits(changed(counts, (t,), 1), len(melds))
    ]
