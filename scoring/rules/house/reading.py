"""From house rules as data to the rule set that they describe."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilesight.base import schema
from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.scoring.rules.house.checks import MAX_VALUE, chosen_values, entries, one_line, refusal, whole
from tilesight.scoring.rules.house.patterns import read_entries, switched_off, with_patterns
from tilesight.scoring.rules.house.payments import with_payments
from tilesight.scoring.rules.house.table import with_table
from tilesight.scoring.rules.options import Value
from tilesight.scoring.rules.registry import RULE_NAMES, build, built_in, rule_name
from tilesight.scoring.rules.ruleset import RuleSet

FORMAT = 2

_NEW_IN_FORMAT_2 = ("table", "payments")
_ALSO_UNDER = {"players": "table", "dealer_stays_after_draw": "table", "false_win": "payments"}
_OF_A_SHEET = frozenset(("kind", "entries", "names", "games"))
_KEYS = ("format", "extends", "name", "minimum", "limit", "options", "stakes", "patterns", *_NEW_IN_FORMAT_2)


def house_rules(data: object) -> RuleSet:
    if isinstance(data, Mapping) and "extends" not in data and not _OF_A_SHEET.isdisjoint(data):
        raise TilesightError("bad_rules", message("house_rules.is_a_sheet"))
    version = _format_of(data)
    written = schema.entries(data, _KEYS, "bad_rules", "rules")
    given = {key: value for key, value in written.items() if value is not None or key == "limit"}
    if "extends" not in given:
        no_base = message("house_rules.no_base").format(names=", ".join(RULE_NAMES))
        raise TilesightError("bad_rules", no_base, ("extends",))
    base = built_in(rule_name(given["extends"]))
    patterns = read_entries(base, given.get("patterns", {}))
    if version == 1:
        _refuse_newer_keys(given)
    given = _with_own_options_moved(base, given)
    rules = build(base.name, _chosen_options(base, given), switched_off(patterns))
    rules = with_table(rules, given.get("table", {}))
    rules = with_payments(with_patterns(rules, patterns), given.get("payments", {}))
    minimum = _total("minimum", given.get("minimum", rules.minimum), 0, rules)
    return replace(
        rules,
        name=one_line("name", given.get("name", base.name)),
        title=message("house_rules.house").format(title=base.title),
        extends=base.name,
        minimum=minimum,
        limit=_limit(given.get("limit", rules.limit), minimum, rules),
        house_rules=json.dumps(_plain(given), sort_keys=True),
    )


def _format_of(data: object) -> int:
    """Read first, since a newer format's keys would be refused for the wrong reason."""
    for key, value in data.items() if isinstance(data, Mapping) else ():
        if keyword(key) == "format" and value is not None:
            if (given := whole("format", value, 1, MAX_VALUE)) > FORMAT:
                newer = message("house_rules.newer").format(given=given, known=FORMAT)
                raise TilesightError("bad_rules", newer, ("format",))
            return given
    return FORMAT


def _refuse_newer_keys(given: Mapping[str, Any]) -> None:
    tables = [
        f"patterns.{key}" for key, each in given.get("patterns", {}).items() if isinstance(each, Mapping)
    ]
    if newer := [key for key in _NEW_IN_FORMAT_2 if given.get(key)] + tables:
        raise refusal(newer[0], message("house_rules.needs").format(key="format = 2"))


def _with_own_options_moved(base: RuleSet, given: dict[str, Any]) -> dict[str, Any]:
    """A key that the rule set has among its own options may also be written under `table` or `payments`."""
    for option in base.settings.options:
        written, home = _ALSO_UNDER.get(option.name, ""), "stakes" if option.is_stake else "options"
        section, usual = given.get(written), given.get(home, {})
        if isinstance(section, Mapping) and isinstance(usual, Mapping) and not option.choices:
            moved = {key: value for key, value in section.items() if keyword(key) == option.name}
            kept = {key: value for key, value in section.items() if key not in moved}
            given = given | {written: kept, home: {**usual, **moved}} if moved else given
    return given


def _total(key: str, value: object, lowest: int, rules: RuleSet) -> int:
    """The minimum or the limit, which people mistake for a sum of money."""
    try:
        return whole(key, value, lowest, MAX_VALUE)
    except TilesightError as error:
        bounds = {
            "low": lowest,
            "high": MAX_VALUE,
            "unit": rules.unit_name(MAX_VALUE),
            "value": quoted(value),
        }
        raise TilesightError(error.code, message(f"house_rules.{key}").format(**bounds), [key]) from None


def _limit(limit: object, minimum: int, rules: RuleSet) -> int | None:
    if limit is None or limit is False or keyword(limit) == "none":
        return None
    if (whole := _total("limit", limit, 1, rules)) < minimum:
        below = message("house_rules.limit_below").format(limit=whole, minimum=minimum)
        raise TilesightError("bad_rules", below, ("limit", "minimum"))
    return whole


def _chosen_options(base: RuleSet, given: Mapping[str, Any]) -> dict[str, Value]:
    options = base.settings.options
    sections = {each.name: "stakes" if each.is_stake else "options" for each in options}
    elsewhere = {o.name: name for name in _NEW_IN_FORMAT_2 for o in getattr(base, name).options} | sections
    chosen: dict[str, Value] = {}
    for section in ("options", "stakes"):
        written = given.get(section, {})
        for name in map(keyword, written if isinstance(written, Mapping) else ()):
            if elsewhere.get(name, section) != section:
                misplaced = message("house_rules.misplaced").format(name=name, section=elsewhere[name])
                raise TilesightError("bad_rules", misplaced, (f"{section}.{name}",))
        chosen |= chosen_values(section, options, entries(section, written, sections))
    return chosen


def _plain(value: object) -> object:
    """Checked house rules as JSON's own types."""
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value
