"""What scoring a hand gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import write
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.payments import PaymentLines, Payments, Penalty
from tilesight.scoring.rules import earning
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import FuLine
from tilesight.scoring.situation import Situation

PLAIN_LIMIT = "limit"

_AS_ASSUMED = message("report.as_assumed")


class Doubt(NamedTuple):
    """A reason to look at the photo again. `faces` are places in the reply's list of faces."""

    code: str
    message: Text
    faces: tuple[int, ...] = ()

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {"code": self.code, "faces": list(self.faces), "message": self.message.render(language)}


class Assumption(NamedTuple):
    """Something that nobody said, with the totals that it could lead to."""

    code: str
    message: Text
    lowest: int | None = None
    highest: int | None = None
    decisive: bool = False
    """Whether it changes whether the hand wins."""
    condition: Text = _AS_ASSUMED
    """Finishes the verdict's "... if"."""

    def to_json(self, language: str = "en") -> dict[str, Any]:
        data = {"code": self.code, "message": self.message.render(language)}
        return {**data, "lowest": self.lowest, "highest": self.highest, "decisive": self.decisive}


class Problem(NamedTuple):
    """One reason why a hand does not win. `details` are further fields of its JSON."""

    code: str
    message: Text
    details: dict[str, Any]
    penalty: Penalty | None = None

    def __hash__(self) -> int:
        return hash((self.code, self.message))

    def to_json(self, language: str = "en") -> dict[str, Any]:
        data = {"code": self.code, "message": self.message.render(language), **self.details}
        if "penalty" in data:
            lines = self.penalty.lines if self.penalty else None
            data["penalty_lines"] = [each.to_json(language) for each in lines or ()]
        return data


class Earned(NamedTuple):
    pattern: Pattern
    times: int


class ScoredSet(NamedTuple):
    kind: str
    """`chow`, `pung`, `kong`, `concealed_kong`, `pair`, `knitted` or `single`."""
    tiles: tuple[Tile, ...]
    claimed: bool = False
    wilds: tuple[tuple[Tile, Tile], ...] = ()
    """Each wild in it, with what it became."""

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "tiles": [tile.code for tile in self.tiles],
            "claimed": self.claimed,
            "wilds": [{"tile": wild.code, "as": meant.code} for wild, meant in self.wilds],
        }


class Wait(NamedTuple):
    tile: Tile
    total: int
    wins: bool


@dataclass(frozen=True, kw_only=True)
class Report:
    """A hand's verdict and score, with every doubt and assumption behind them."""

    rules: RuleSet
    hand: Hand
    situation: Situation = field(default=Situation(), repr=False)
    win: Win | None = field(default=None, repr=False, compare=False)
    last_tile: Tile | None = field(default=None, repr=False, compare=False)
    complete: bool = False
    wins: bool = False
    total: int | None = None
    """None unless the hand is complete, or wins on its flowers alone."""
    patterns: tuple[Earned, ...] = ()
    sets: tuple[ScoredSet, ...] = field(default=(), repr=False)
    payments: Payments | None = None
    """East to north; None until the seat and the payer are known."""
    problems: tuple[Problem, ...] = ()
    waits: tuple[Wait, ...] = ()
    review: tuple[Doubt, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    payment_lines: PaymentLines = field(default=(), repr=False)
    """What makes up the payments."""
    uncapped: int | None = None
    """The total before the limit."""
    limit: str | None = None
    """The limit that it reached: `mangan` to `yakuman` in riichi, and `limit` in other games."""
    limit_name: Text | None = field(default=None, repr=False)
    limit_text: Text | None = field(default=None, repr=False)
    fu: int | None = None
    fu_lines: tuple[FuLine, ...] = field(default=(), repr=False)
    unsettled: tuple[str, ...] = ()
    """What is unsaid, and could change the verdict, total or payments, alone or together."""

    @property
    def settled(self) -> bool:
        """Whether nothing unsaid or doubted could change the verdict, total or payments."""
        return not self.review and not self.unsettled

    @property
    def scored_patterns(self) -> list[earning.ScoredPattern]:
        if not self.win:
            return []
        return earning.scored_patterns(self.rules.book, self.patterns, self.hand, self.win, self.last_tile)

    @property
    def absorbed(self) -> list[earning.Absorbed]:
        if not self.win:
            return []
        return earning.absorbed(self.rules.patterns, self.patterns, self.win, wins=self.wins)

    @property
    def penalty(self) -> Penalty | None:
        """What it costs to have called a win on this hand."""
        return next((problem.penalty for problem in self.problems if problem.penalty), None)

    @property
    def certain(self) -> bool:
        """False while there is a doubt or a decisive assumption."""
        return not self.review and not any(assumption.decisive for assumption in self.assumptions)

    @property
    def verdict(self) -> Text:
        """One sentence, which names its conditions unless the result is certain."""
        conditions = [assumption.condition for assumption in self.assumptions if assumption.decisive]
        if self.review:
            conditions.append(message("report.read_right"))
        if not conditions:
            return message("report.plain").format(verdict=self._bare_verdict())
        joined = message("report.and").join(dict.fromkeys(conditions))
        return message("report.hedged").format(verdict=self._bare_verdict(), conditions=joined)

    def _bare_verdict(self) -> Text:
        if self.total is None:
            is_ready = any(problem.code == "ready" for problem in self.problems)
            return message("report.ready" if is_ready else "report.no_win")
        values = {"total": self.total, "unit": self.rules.unit_name(self.total)}
        if not self.wins:
            return message("report.too_few").format(**values)
        if self.limit not in (None, PLAIN_LIMIT):
            return message("report.wins_limit").format(limit=self.limit_name, **values)
        return message("report.wins_fu" if self.fu else "report.wins").format(fu=self.fu, **values)

    def with_doubts(self, review: Iterable[Doubt] = (), assumptions: Iterable[Assumption] = ()) -> "Report":
        """The same report with more doubts and assumptions."""
        added = tuple(assumptions)
        telling = [a.code for a in added if a.decisive or a.lowest is None or a.lowest != a.highest]
        return replace(
            self,
            review=(*self.review, *review),
            assumptions=(*self.assumptions, *added),
            unsettled=tuple(dict.fromkeys((*self.unsettled, *telling))),
        )

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The reply of `POST /v1/score`."""
        return {
            "rules": self.rules.name,
            "hand": self.hand.to_json(),
            "situation": self.situation.to_json(),
            "review": [doubt.to_json(language) for doubt in self.review],
            "assumptions": [assumption.to_json(language) for assumption in self.assumptions],
            "result": {
                "complete": self.complete,
                "wins": self.wins,
                "certain": self.certain,
                "settled": self.settled,
                "unsettled": list(self.unsettled),
                "verdict": self.verdict.render(language),
                "total": self.total,
                "unit": self.rules.unit,
                "uncapped": self.uncapped,
                "limit": self.limit,
                "limit_name": self.limit_name and self.limit_name.render(language),
                "limit_text": self.limit_text and self.limit_text.render(language),
                "fu": self.fu,
                "fu_lines": [each.to_json(language) for each in self.fu_lines],
                "patterns": write(self.scored_patterns, language),
                "absorbed": write(self.absorbed, language),
                "sets": [part.to_json() for part in self.sets],
                "payments": None if self.payments is None else list(self.payments),
                "payment_lines": [each.to_json(language) for each in self.payment_lines],
                "problems": [problem.to_json(language) for problem in self.problems],
                "waits": [{"tile": w.tile.code, "total": w.total, "wins": w.wins} for w in self.waits],
            },
        }
