"""Finding a rule set by name, and changing one with house rules."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeAlias

from tilesight.base.inputs import parse_json
from tilesight.base.schema import DocumentedAs, ReadBy, schema
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.house.files import is_json, read_file, refuse_too_large
from tilesight.scoring.rules.registry import RULE_NAMES, built_in, is_rule_name, rule_name
from tilesight.scoring.rules.ruleset import RuleSet

__all__ = ["RULE_NAMES", "RulesSpec", "default_rules", "load_rules", "rules_catalogue", "rules_from_json"]

RulesSpec: TypeAlias = RuleSet | str | os.PathLike[str] | Mapping[str, Any]


@schema()
class HouseRules(NamedTuple):
    """Changes to a rule set, whose name alone is taken in place of this object.

    `GET /v1/rules` lists what each rule set lets a table change.
    """

    extends: str
    format: int = 1
    name: str | None = None
    minimum: int | None = None
    limit: int | None = None
    options: Mapping[str, Any] = {}
    stakes: Mapping[str, float] = {}
    patterns: Mapping[str, Any] = {}
    """By id: a new value, false to turn it off, or an object that borrows or defines it."""
    table: Mapping[str, Any] = {}
    """Such as `players` and `winner_deals`."""
    payments: Mapping[str, Any] = {}
    """Such as `doubling` and `dealer_double`."""


def load_rules(rules: RulesSpec) -> RuleSet:
    """A rule set by its name, from a house-rules file, or from house rules as a mapping.

    Text that names no rule set may be opened as a path, so give a stranger's to `rules_from_json`.
    """
    if isinstance(rules, RuleSet):
        return rules
    if isinstance(rules, os.PathLike) or (isinstance(rules, str) and _is_path(rules)):
        return _house_rules(read_file(Path(rules)))
    return rules_from_json(rules)


def rules_from_json(rules: str | Mapping[str, Any]) -> RuleSet:
    """A rule set by its name, or from house rules as an object or as JSON text. Opens no file."""
    return read_rules(rules)


def read_rules(rules: object) -> RuleSet:
    """The same, for a value that nothing has checked yet."""
    if not isinstance(rules, str):
        return _house_rules(rules)
    refuse_too_large(rules)
    if is_json(rules):
        return _house_rules(parse_json(rules, "bad_rules"))
    return built_in(rule_name(rules))


def optional_rules(rules: object) -> RuleSet | None:
    return None if rules in (None, "") else read_rules(rules)


OptionalRules = Annotated[RuleSet | None, ReadBy(optional_rules), DocumentedAs(str | HouseRules | None)]
"""A rule set's name or house rules, as a field of a request."""


def default_rules(tiles: Iterable[Tile]) -> RuleSet:
    """`mcr` for mahjong tiles, or `taiwan` for as many as its hands have, ready or complete.

    `xiangqi-32` for up to five Xiangqi pieces, and `xiangqi` for more.
    """
    listed = list(tiles)
    games = [tile.game for tile in listed]
    pieces = games.count("xiangqi")
    if pieces > games.count("mahjong"):
        return built_in("xiangqi-32" if pieces + games.count(None) <= 5 else "xiangqi")
    copies = Counter(tile for tile in listed if not tile.is_bonus)
    held, most_kongs = copies.total(), sum(times // 4 for times in copies.values())
    return built_in("taiwan" if held >= 16 and 14 < held - most_kongs <= 17 else "mcr")


def rules_catalogue(language: str = "en") -> dict[str, Any]:
    """The reply of `GET /v1/rules`: every rule set with its patterns, options and stakes."""
    return {"rules": [built_in(name).to_json(language) for name in RULE_NAMES]}


def _house_rules(data: object) -> RuleSet:
    # Imported here, so that a hand under built-in rules starts sooner.
    from tilesight.scoring.rules.house.reading import house_rules

    return house_rules(data)


def _is_path(text: str) -> bool:
    if is_rule_name(text) or is_json(text):
        return False
    return any(mark in text for mark in "./\\") or os.path.isfile(text)  # noqa: PTH113 (never raises)
