"""The `table` of house rules: who sits at it, with which tiles, what may be claimed and who deals next."""

from dataclasses import replace
from typing import Any

from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import Tile, names_of
from tilesight.scoring.rules.house.checks import chosen_values, entries, expected, refusal
from tilesight.scoring.rules.house.tile_groups import TileGroup, read_tile_group
from tilesight.scoring.rules.patterns import SELF_DRAWN_ONLY, Requirement
from tilesight.scoring.rules.ruleset import RuleSet

_ROTATION_FIELDS = {
    "players": "players",
    "winner_deals": "winner_deals",
    "dealer_stays_after_win": "stays_after_win",
    "dealer_stays_after_draw": "stays_after_draw",
    "rounds": "rounds",
    "official_moves": "official_moves",
    "host_fee": "host_fee",
    "host_total": "host_total",
}
_DRAWN_OR_ROBBED = Requirement(
    SELF_DRAWN_ONLY.code,
    message("faults.not_drawn_or_robbed"),
    lambda win: win.self_drawn or win.situation.robbed_kong,
)
_WINS = {"any": (), "self_drawn": (SELF_DRAWN_ONLY,), "self_drawn_or_robbed": (_DRAWN_OR_ROBBED,)}


def with_table(rules: RuleSet, data: object) -> RuleSet:
    options = rules.table.options
    given = entries("table", data, (*(option.name for option in options), "add_tiles", "remove_tiles"))
    table = replace(rules.table, chosen=chosen_values("table", options, given))
    moves: dict[str, Any] = {field: table[name] for name, field in _ROTATION_FIELDS.items() if name in given}
    asks = {*rules.asks, "robbed_kong"} if table["wins"] == "self_drawn_or_robbed" else set(rules.asks)
    added, removed = (_tiles(f"table.{key}", given.get(key)) for key in ("add_tiles", "remove_tiles"))
    return replace(
        rules,
        table=table,
        rotation=replace(rules.rotation, **moves),
        requirements=(*rules.requirements, *_WINS[str(table["wins"])]),
        asks=(*rules.asks, *asks.difference(rules.asks)),
        claims_chows=bool(table["claimed_chows"]),
        supply=_supply(rules, added.fixed.union(added.red), removed.fixed),
        plain_fives=frozenset(removed.red),
    )


def _supply(rules: RuleSet, added: frozenset[Tile], removed: frozenset[Tile]) -> dict[Tile, int]:
    if wrong := sorted(tile for tile in added if not tile.is_bonus or tile.game != rules.game):
        raise refusal("table.add_tiles", message("house_rules.only_bonus").format(tiles=names_of(wrong)))
    supply = {
        tile: n for tile, n in (dict.fromkeys(added, 1) | dict(rules.supply)).items() if tile not in removed
    }
    if sum(n for tile, n in supply.items() if not tile.is_bonus) < rules.hand_size:
        raise refusal("table.remove_tiles", message("house_rules.too_few_tiles"))
    return supply


def _tiles(where: str, value: object) -> TileGroup:
    if value is None:
        return TileGroup(frozenset(), (), False, False)
    group = read_tile_group(where, value)
    if group.has_seat_wind or group.has_round_wind:
        raise expected(where, message("house_rules.tiles"), value)
    return group
