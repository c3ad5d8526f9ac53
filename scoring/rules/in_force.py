"""What is in force under some rules, as keys of house rules such as `stakes.unit`."""

import json
from collections.abc import Mapping
from typing import Any

from tilesight.base.inputs import keyword
from tilesight.base.schema import Json
from tilesight.scoring.rules.ruleset import RuleSet

NO_LIMIT = "none"
"""Some clients leave out nulls when they send an object back, which would bring the limit back."""


def in_force(rules: RuleSet) -> Json:
    """The minimum, the limit, and the value of every option, stake and table rule."""
    values: Json = {"minimum": rules.minimum, "limit": rules.limit or NO_LIMIT}
    for option in rules.settings.options:
        values[f"{'stakes' if option.is_stake else 'options'}.{option.name}"] = rules.settings[option.name]
    return values | {f"table.{option.name}": rules.table[option.name] for option in rules.table.options}


def house_rules_of(rules: RuleSet) -> Json:
    """House rules that give these rules again, even if they change nothing."""
    house: Json = json.loads(rules.house_rules) if rules.house_rules else {"extends": rules.name}
    return house | {"limit": NO_LIMIT} if house.get("limit", "") is None else house


def rules_as_json(rules: RuleSet) -> str | Json:
    """What `rules_from_json` takes to give these rules again."""
    return house_rules_of(rules) if rules.house_rules else rules.name


def with_keys(rules: RuleSet, keys: Mapping[str, Any]) -> Json:
    """Their house rules with these keys set, or taken out where the value is None."""
    house = house_rules_of(rules)
    house.pop("format", None)
    for key, value in keys.items():
        section, _, name = key.rpartition(".")
        place = house.setdefault(section, {}) if section else house
        for spelling in [each for each in place if keyword(each) == name]:
            del place[spelling]
        if value is not None:
            place[name] = value
    return {key: value for key, value in house.items() if value != {}}
