"""A game's rules. It keeps every option as it was at the start, whatever the defaults become."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from tilesight.base.schema import Json, ReadBy, WrittenBy, schema
from tilesight.scoring.rules.in_force import in_force, rules_as_json, with_keys
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.rules.ruleset import RuleSet


@schema()
@dataclass(frozen=True)
class KeptRules:
    rules: Annotated[RuleSet, ReadBy(read_rules), WrittenBy(rules_as_json)]
    """As the table chose them."""
    in_force: Json = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, rules: RuleSet, **changes: object) -> "KeptRules":
        values = in_force(rules)
        return cls(rules, {key: changes.get(key.removeprefix("options."), it) for key, it in values.items()})

    def is_like(self, other: "KeptRules") -> bool:
        """Whether both put the same in force, though one may spell out what the other leaves to a default."""
        rest = [with_keys(each.rules, dict.fromkeys(each.in_force)) for each in (self, other)]
        return self.in_force == other.in_force and rest[0] == rest[1]

    @cached_property
    def played(self) -> RuleSet:
        """The rules by which its hands are scored."""
        now = in_force(self.rules)
        if all(self.in_force.get(key, value) == value for key, value in now.items()):
            return self.rules
        # All are written out, since one option can move the defaults of others.
        kept = read_rules(
            with_keys(self.rules, {key: self.in_force.get(key) for key in now if key in self.in_force})
        )
        return replace(kept, title=self.rules.title)
