"""A hand together with all that has been said about it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tilesight.scoring.engine.evaluate import arrange, check, judge
from tilesight.scoring.engine.questions.grouping import regrouped
from tilesight.scoring.engine.report import Report
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation
from tilesight.scoring.situation.questions import passes


@dataclass(frozen=True)
class AnsweredHand:
    given: Hand
    """As it was read or typed."""
    rules: RuleSet
    said: Mapping[str, object]
    """The fields of the situation, without those that only follow from others."""
    about_tiles: Mapping[str, str]

    @cached_property
    def situation(self) -> Situation:
        return Situation.from_json(self.said)

    @cached_property
    def hand(self) -> Hand:
        return regrouped(self.given, self.rules, self.situation, self.about_tiles)

    @cached_property
    def report(self) -> Report:
        return judge(self.hand, self.rules, self.situation)

    @cached_property
    def is_short(self) -> bool:
        """Whether it has too few tiles to win. All the work of scoring it then goes into its waits."""
        given = arrange(self.hand, self.rules, self.situation)[1]
        return len(given.tiles) + 3 * len(given.melds) < self.rules.hand_size

    @cached_property
    def open_fields(self) -> tuple[str, ...]:
        """The questions that must be answered before the score is settled."""
        report = judge(self.hand, self.rules, self.situation, most_waits=0) if self.is_short else self.report
        fields = ["claimed" if name == "claims" else name for name in report.unsettled]
        if "hidden_kong" in fields and "hidden_kong" in self.about_tiles:
            fields[fields.index("hidden_kong")] = "second_hidden_kong"
        return tuple(fields)

    def allows(self, field: str, answer: str) -> bool:
        """Whether this answer can hold beside the others, in place of any that the field has."""
        if field in vars(self.situation):
            return passes(replace(self, said={**self.said, field: answer})._check)
        return passes(replace(self, about_tiles={**self.about_tiles, field: answer})._check)

    def _check(self) -> None:
        check(self.hand, self.rules, self.situation)
