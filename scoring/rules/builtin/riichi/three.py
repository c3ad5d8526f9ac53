"""Riichi for three players: no 2m to 8m, no chow and no North seat. Norths are set aside as dora."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import CHARACTERS
from tilesight.scoring.rules.builtin import riichi
from tilesight.scoring.rules.options import Settings, with_defaults
from tilesight.scoring.rules.ruleset import RuleSet

_NEED_FOUR = ("profile", "four_winds", "four_riichi", "three_winners", "uma_second")
_NOT_READY_POINTS = 2000

OPTIONS = with_defaults(
    (option for option in riichi.OPTIONS if option.name not in _NEED_FOUR),
    {"starting_points": 35_000, "target": 40_000},
)


def build(settings: Settings) -> RuleSet:
    rules = riichi.rules_of(settings, three=True)
    return replace(
        rules,
        name="riichi-3",
        title=message("riichi.title_for_three"),
        supply={tile: n for tile, n in rules.supply.items() if tile not in CHARACTERS[1:-1]},
        claims_chows=False,
        asks=(*rules.asks, "norths"),
        rotation=replace(riichi.rotation_of(settings), players=3, not_ready_points=_NOT_READY_POINTS),
    )
