"""The usual stakes and rule books by name, and what each total pays."""

from typing import Annotated, Any, NamedTuple

from tilesight.api.routes import route
from tilesight.base.schema import DocumentedAs, ReadBy, WrittenBy, schema
from tilesight.scoring.rules.in_force import rules_as_json
from tilesight.scoring.rules.loading import HouseRules, read_rules
from tilesight.scoring.rules.presets import PresetGroup, presets_of, with_preset
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.stakes import PayTable, pay_table

Rules = Annotated[RuleSet, ReadBy(read_rules), DocumentedAs(str | HouseRules)]
"""A rule set's name or house rules, as a field of a request."""
KeptAsJson = Annotated[RuleSet, WrittenBy(rules_as_json), DocumentedAs(Any)]


@schema()
class StakesRequest(NamedTuple):
    rules: Rules
    preset: str | None = None
    """The `name` of one of their presets, to put on top of them."""


@schema()
class Stakes(NamedTuple):
    rules: KeptAsJson
    """A name or house rules, with the preset. Keep these."""
    presets: list[PresetGroup]
    pays: PayTable


@route("POST", "/v1/stakes", "sheets", examples={"preset": {"rules": "hong-kong", "preset": "stakes_25_50"}})
def choose_stakes(request: StakesRequest) -> Stakes:
    """Lists the usual stakes and rule books by name, takes one, and shows what each total then pays."""
    rules = with_preset(request.rules, request.preset) if request.preset else request.rules
    return Stakes(rules, presets_of(rules), pay_table(rules))
