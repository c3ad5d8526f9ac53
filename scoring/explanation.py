"""Why a finished hand scores what it does."""

from dataclasses import dataclass
from typing import Any

from tilesight.base.schema import schema, write
from tilesight.scoring.engine.evaluate import HandSpec, judge, read_arguments
from tilesight.scoring.engine.report import Report
from tilesight.scoring.near_misses import NearMiss, near_misses
from tilesight.scoring.rules.earning import Absorbed, EarnedPattern
from tilesight.scoring.rules.loading import RulesSpec
from tilesight.scoring.situation import SituationSpec


@schema()
@dataclass(frozen=True)
class Explanation:
    """All three are empty for a hand that is not complete."""

    patterns: list[EarnedPattern]
    absorbed: list[Absorbed]
    near_misses: list[NearMiss]

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The reply of `POST /v1/explain`."""
        data: dict[str, Any] = write(self, language)
        return data


def explain(
    hand: HandSpec | Report, rules: RulesSpec | None = None, situation: SituationSpec | None = None
) -> Explanation:
    """Each scored pattern with its tiles, the patterns that were absorbed, and the near misses.

    It takes the arguments of `score`, or a report alone.
    """
    report = hand if isinstance(hand, Report) else judge(*read_arguments(hand, rules, situation))
    return Explanation(report.scored_patterns, report.absorbed, near_misses(report))
