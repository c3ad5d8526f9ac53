"""What scoring a hand gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import HIDDEN, SPARSE, DocumentedAs, Json, Named, WrittenBy, schema, write
from tilesight.scoring.engine.best_score import ScoredSet
from tilesight.scoring.engine.plausibility import Doubt as Doubt
from tilesight.scoring.engine.plausibility import doubts_about
from tilesight.scoring.engine.table import Assumption as Assumption
from tilesight.scoring.engine.table import Outcome, Table
from tilesight.scoring.engine.trials import Trial, pay
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.payments import PaymentLines, Payments, Penalty, payments_of
from tilesight.scoring.rules import earning
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import FuLine, Limit
from tilesight.scoring.situation import Situation

PLAIN_LIMIT = "limit"

_NOTHING_SAID = Situation()


@schema("Problem")
class ProblemJson(NamedTuple):
    """One reason why the hand does not win. Its code decides which other fields it has."""

    code: str
    message: Text
    reason: Text
    """The cause alone, with no heading and no penalty."""
    tiles_from_win: Annotated[int | None, SPARSE] = None
    penalty: Annotated[Sequence[float] | None, SPARSE] = ()
    """What each seat gains, east to north. Null if there is no penalty, or the seat is not known."""
    penalty_lines: Annotated[PaymentLines | None, SPARSE, DocumentedAs(PaymentLines)] = None
    disqualified: Annotated[bool, SPARSE] = False
    tiles: Annotated[Sequence[str], SPARSE] = ()
    rules: Annotated[str | None, SPARSE] = None
    """A rule set that is played with all the hand's tiles, where these rules are not."""
    meld: Annotated[int | None, SPARSE] = None
    """A place in the hand's `melds`."""
    count: Annotated[int | None, SPARSE] = None  # type: ignore[assignment]
    expected: Annotated[int | None, SPARSE] = None
    minimum: Annotated[int | None, SPARSE] = None
    counted: Annotated[int | None, SPARSE] = None


class Problem(NamedTuple):
    """One reason why a hand does not win. `details` are further fields of its JSON."""

    code: str
    message: Text
    details: dict[str, Any]
    penalty: Penalty | None = None
    reason: Text | None = None
    """The cause alone, if the message says more."""

    def __hash__(self) -> int:
        return hash((self.code, self.message))

    def json_form(self) -> ProblemJson:
        lines = ((self.penalty and self.penalty.lines) or ()) if "penalty" in self.details else None
        reason = self.reason or self.message
        return ProblemJson(self.code, self.message, reason, penalty_lines=lines, **self.details)


class Earned(NamedTuple):
    pattern: Pattern
    times: int


@schema(properties=("certain",))
class Wait(NamedTuple):
    """A tile that would finish the hand, with what the hand would then score."""

    tile: Tile
    total: int
    wins: bool
    assumptions: tuple[Assumption, ...] = ()
    """What nobody said, and could change this total or whether it wins."""

    @property
    def certain(self) -> bool:
        """False while an assumption decides whether it wins."""
        return not any(assumption.decisive for assumption in self.assumptions)


_OF_THE_READING = ("sets", "payments", "payment_lines", "uncapped", "fu", "fu_lines")
_OF_THE_LIMIT = ("limit", "limit_name", "limit_text")
_OF_THE_UNKNOWN = ("lowest", "highest", "certain", "settled", "unsettled")
_FOR_PEOPLE = ("verdict", "unit", "scored_patterns", "absorbed")


@schema(properties=(*_OF_THE_READING, *_OF_THE_LIMIT, *_OF_THE_UNKNOWN, *_FOR_PEOPLE))
@dataclass(frozen=True, kw_only=True, init=False)
class Result:
    """Whether a hand wins, and what it scores and pays."""

    rules: Annotated[RuleSet, HIDDEN]
    hand: Annotated[Hand, HIDDEN]
    situation: Annotated[Situation, HIDDEN] = field(default=_NOTHING_SAID, repr=False)
    complete: bool = False
    wins: bool = False
    total: int | None = None
    """Null unless the hand is complete, or wins on its flowers alone."""
    problems: tuple[Problem, ...] = ()
    waits: tuple[Wait, ...] = ()
    doubts: Annotated[tuple[Doubt, ...], HIDDEN] = ()
    """Those that were raised outside the scorer."""
    added: Annotated[tuple[Assumption, ...], HIDDEN] = ()
    """Assumptions that were made outside the scorer."""
    trial: Annotated[Trial | None, HIDDEN] = field(default=None, repr=False, compare=False)
    """The case that was scored, with its best reading. None with no total."""
    tabulate: Annotated[Callable[[], Table], HIDDEN] = field(default=Table, repr=False, compare=False)
    """Makes the table of the unknown."""

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)  # Several times quicker than what a frozen dataclass writes for itself.

    @cached_property
    def table(self) -> Table:
        """The table of the unknown, which is made when it is first needed."""
        return self.tabulate()

    @cached_property
    def review(self) -> tuple[Doubt, ...]:
        """Empty only when the tiles can be trusted without a look."""
        return (*doubts_about(self.hand, self.rules, self.situation), *self.doubts)

    @property
    def win(self) -> Win | None:
        """The reading that was scored, with all that was assumed."""
        return self.trial.scored.win if self.trial else None

    @property
    def last_tile(self) -> Tile | None:
        """The winning tile of that reading."""
        return self.trial.case.winning_tile if self.trial else None

    @property
    def patterns(self) -> tuple[Earned, ...]:
        earned = self.trial.scored.tally.earned if self.trial else ()
        return tuple([Earned(pattern, int(times)) for pattern, times in earned])

    @property
    def payments(self) -> Payments | None:
        """What each seat gains, east to north. Null until the seat and the payer are known."""
        return None if (lines := self._paid()) is None else payments_of(lines)

    @property
    def payment_lines(self) -> PaymentLines:
        """What makes up the payments."""
        return self._paid() or ()

    def _paid(self) -> PaymentLines | None:
        return pay(self.rules, self.situation, self.trial.scored.tally) if self.trial else None

    @property
    def sets(self) -> tuple[ScoredSet, ...]:
        return self.trial.sets if self.trial else ()

    @property
    def uncapped(self) -> int | None:
        """The total before any limit."""
        return self.trial.scored.tally.uncapped if self.trial else None

    @property
    def fu(self) -> int | None:
        return self.trial.scored.tally.fu if self.trial else None

    @property
    def fu_lines(self) -> tuple[FuLine, ...]:
        return self.trial.scored.tally.fu_lines if self.trial else ()

    @property
    def limit(self) -> str | None:
        """In riichi `mangan` to `yakuman`; elsewhere `limit` if one was passed."""
        return reached.code if (reached := self._limit_reached()) else None

    @property
    def limit_name(self) -> Text | None:
        return reached.name if (reached := self._limit_reached()) else None

    @property
    def limit_text(self) -> Text | None:
        """How the limit was reached."""
        return reached.text if (reached := self._limit_reached()) else None

    def _limit_reached(self) -> Limit | None:
        if not self.trial:
            return None
        tally = self.trial.scored.tally
        if tally.limit or tally.total >= tally.uncapped:
            return tally.limit
        text = message("report.capped").format(uncapped=tally.uncapped, total=tally.total)
        return Limit(PLAIN_LIMIT, message("limit.limit"), text)

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        return (*self.table.assumptions, *self.added)

    @property
    def unsettled(self) -> tuple[str, ...]:
        """What is unsaid and could change the verdict, total or payments, such as `claims` or `discarder`."""
        return tuple(dict.fromkeys((*self.table.unsettled, *(a.code for a in self.added if a.matters))))

    @property
    def lowest(self) -> int | None:
        """The least total that any answers could give. Null with no total, or too many cases to try."""
        return min(self._totals(), default=None)

    @property
    def highest(self) -> int | None:
        """The greatest."""
        return max(self._totals(), default=None)

    def _totals(self) -> list[int]:
        tried = self.table.totals
        added = [total for each in self.added for total in (each.lowest, each.highest) if total is not None]
        return [*tried, *added] if tried else []

    @property
    def settled(self) -> bool:
        """Whether nothing unsaid or doubted could change the verdict, total or payments."""
        return not self.review and not self.unsettled

    @property
    def certain(self) -> bool:
        """False while there is a doubt or a decisive assumption."""
        return not self.review and not any(assumption.decisive for assumption in self.assumptions)

    @property
    def unit(self) -> str:
        return self.rules.unit

    @property
    def penalty(self) -> Penalty | None:
        """What it costs to have called a win on this hand."""
        return next((problem.penalty for problem in self.problems if problem.penalty), None)

    @property
    def outcome(self) -> Outcome:
        """What a table would act on, as a row of the table of the unknown has it."""
        return Outcome(self.wins, self.total, self.penalty.payments if self.penalty else self.payments)

    @property
    def scored_patterns(self) -> Annotated[list[earning.EarnedPattern], Named("patterns")]:
        """The patterns that count, each with the tiles that earned it."""
        if not self.win:
            return []
        return earning.scored_patterns(self.rules.book, self.patterns, self.hand, self.win, self.last_tile)

    @property
    def absorbed(self) -> list[earning.Absorbed]:
        """The patterns that hold, but give way to one that counts."""
        if not self.win:
            return []
        return earning.absorbed(self.rules.patterns, self.patterns, self.win, wins=self.wins)

    @property
    def verdict(self) -> Text:
        """One sentence, which names its conditions unless the result is certain."""
        conditions = [assumption.condition for assumption in self.assumptions if assumption.decisive]
        if self.review:
            conditions.append(message("report.read_right"))
        if not conditions:
            return message("report.plain").format(verdict=self._bare_verdict())
        joined = message("report.and").join(dict.fromkeys(conditions))
        wording = message("report.hedged_waits" if self._is_ready() and not self.review else "report.hedged")
        return wording.format(verdict=self._bare_verdict(), conditions=joined)

    def _is_ready(self) -> bool:
        return any(problem.code == "ready" for problem in self.problems)

    def _bare_verdict(self) -> Text:
        if self.total is None:
            return message("report.ready" if self._is_ready() else "report.no_win")
        values = {"total": self.total, "unit": self.rules.unit_name(self.total)}
        if not self.wins:
            return message("report.too_few").format(**values)
        if self.limit not in (None, PLAIN_LIMIT):
            return message("report.wins_limit").format(limit=self.limit_name, **values)
        return message("report.wins_fu" if self.fu else "report.wins").format(fu=self.fu, **values)


@schema()
class Score(NamedTuple):
    """A hand that does not win is a score too, not an error."""

    rules: str
    hand: Hand
    situation: Annotated[Situation, WrittenBy(Situation.to_json)]
    """What was said, and what follows from that."""
    review: tuple[Doubt, ...]
    """Empty only when the tiles can be trusted without a look."""
    assumptions: tuple[Assumption, ...]
    result: Result


@dataclass(frozen=True, kw_only=True, init=False)
class Report(Result):
    """A hand's verdict and score, with every doubt and assumption behind them."""

    def with_doubts(self, review: Iterable[Doubt] = (), assumptions: Iterable[Assumption] = ()) -> "Report":
        """The same report with more doubts and assumptions."""
        doubts, added = (*self.doubts, *review), (*self.added, *assumptions)
        return replace(self, doubts=doubts, added=added, tabulate=lambda: self.table)

    def json_form(self) -> Score:
        review, assumptions = self.review, self.assumptions
        return Score(self.rules.name, self.hand, self.situation, review, assumptions, Result(**vars(self)))

    def to_json(self, language: str = "en") -> Json:
        """The reply of `POST /v1/score`."""
        data: Json = write(self, language)
        return data
