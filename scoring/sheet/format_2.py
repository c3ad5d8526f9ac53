"""Sheets from release 0.2.0, which kept answers and no sums. They are scored once, as that release did."""

import re
from collections.abc import Mapping
from typing import Any

from tilesight.base.inputs import keyword
from tilesight.scoring.engine.answers import regrouped, with_kongs_laid
from tilesight.scoring.engine.arrangements import arrange
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.rules.house.tile_groups import read_tile_group
from tilesight.scoring.rules.in_force import house_rules_of
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.kept_rules import KeptRules
from tilesight.scoring.sheet.setting import Setting
from tilesight.scoring.situation import Situation

_RIICHI = {
    "bust": False,
    "last_dealer_stops": False,
    "extra_round": False,
    "leftover_sticks": "lost",
    "three_winners": False,
    "liability": "yakuman",
    "liable_pays_counters": False,
}
"""How riichi was played before these were options."""
_TILE_GROUPS = frozenset(("only", "contains", "without", "pair", "not_pair", "every_set_has", "tiles"))
_RED_FIVE = re.compile(r"[0０](?=\d*\s*[mps])")


def kept_rules(rules: RuleSet) -> KeptRules:
    """The game goes on by the rules that it began with."""
    return KeptRules.of(rules, **_RIICHI)


def setting_of(setting: Setting) -> Setting:
    """House rules then took a red five for any five, and `doubling = false` changed nothing."""
    house = house_rules_of(setting.rules)
    as_then = house | {
        key: _as_read_then(key, house[key]) for key in ("patterns", "table", "payments") if key in house
    }
    return Setting(setting.rules if as_then == house else read_rules(as_then), setting.names, lenient=True)


def hand_of(hand: Hand, rules: RuleSet, situation: Situation, answers: Mapping[str, str]) -> Hand:
    """The hand as its answers grouped it. Four alike were then a kong only in a hand that was too long."""
    for field, answer in answers.items():
        if field == "claimed":
            hand = hand.corrected(claimed=answer)
            hand = next(iter(with_kongs_laid(hand, rules, situation)), hand)
        else:
            hand = regrouped(hand, rules, situation, {field: answer})
    return hand


def short_of_ready(hand: Hand, rules: RuleSet, situation: Situation) -> int | None:
    """How far from ready a hand was that is fined, or None if it is not.

    Any of full size that was not complete was then fined, even with a foreign tile or a loose kong.
    """
    _, given, last = arrange(hand, rules, situation)
    tiles = list(given.tiles)
    if given.size != rules.hand_size or rules.is_complete(tiles, len(given.melds), situation.wilds):
        return None
    if last:
        tiles.remove(last)
    return (rules.tiles_from_win(tiles, given.melds, situation.wilds) or 1) - 1


def _as_read_then(key: str, value: Any) -> Any:
    if isinstance(value, Mapping):
        kept = {
            name: it
            for name, it in value.items()
            if (key, keyword(name), it) != ("payments", "doubling", False)
        }
        return {name: _as_read_then(key if key == "each" else keyword(name), it) for name, it in kept.items()}
    if key in ("when", "sets") and isinstance(value, list):
        return [_as_read_then(key, each) for each in value]
    if key == "sets":
        return _RED_FIVE.sub("5", value)
    if key not in (*_TILE_GROUPS, "each", "remove_tiles") or value is None or isinstance(value, bool):
        return value
    group = read_tile_group(key, value)
    kinds = sorted(group.fixed.union(group.red))
    return [*map(str, kinds), *["seat_wind"] * group.has_seat_wind, *["round_wind"] * group.has_round_wind]
