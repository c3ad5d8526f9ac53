"""A hand together with all that has been said about it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tilesight.scoring.engine.answers import regrouped
from tilesight.scoring.engine.evaluate import check, judge
from tilesight.scoring.engine.report import Report
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, denying_only
from tilesight.scoring.situation.questions import passes


@dataclass(frozen=True)
class AnsweredHand:
    given: Hand
    """As it was read or typed."""
    rules: RuleSet
    said: Mapping[str, object]
    """The fields of the situation, without those that only follow from others."""
    about_tiles: Mapping[str, str]
    one_by_one: bool = False
    """Whether the answers come as questions are asked, so that leaving ippatsu out never denies it."""

    @cached_property
    def situation(self) -> Situation:
        situation = Situation.from_json(self.said)
        return denying_only(situation, self.said) if self.one_by_one else situation

    @cached_property
    def hand(self) -> Hand:
        return regrouped(self.given, self.rules, self.situation, self.about_tiles)

    @cached_property
    def report(self) -> Report:
        return judge(self.hand, self.rules, self.situation)

    @property
    def work(self) -> int:
        """What its report cost, in the unit of `MAX_WORK`."""
        return self.report.table.work

    @cached_property
    def open_fields(self) -> tuple[str, ...]:
        """The questions that must be answered before the score is settled."""
        fields = ["claimed" if name == "claims" else name for name in self.report.unsettled]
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
