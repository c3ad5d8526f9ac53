"""Dora: tiles that add a han each to a win, but are no yaku."""

from collections import Counter
from functools import cache

from tilesight.scoring.hands.tiles import BAMBOO, CHARACTERS, DOTS, DRAGONS, NORTH, WINDS, Tile
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import MAX_INDICATORS, Situation


@cache
def _dora_by_indicator(three: bool) -> dict[Tile, Tile]:
    """The next kind in each indicator's cycle. Three players have no 2m to 8m."""
    dora_of = {
        indicator: cycle[place % len(cycle)]
        for cycle in (CHARACTERS, DOTS, BAMBOO, WINDS, DRAGONS)
        for place, indicator in enumerate(cycle, 1)
    }
    return dora_of | {CHARACTERS[0]: CHARACTERS[-1]} if three else dora_of


def dora_table(settings: Settings, *, three: bool = False) -> tuple[Pattern, ...]:
    """The dora for four players, or for `three`, who set Norths aside."""
    dora_of = _dora_by_indicator(three)

    def held(w: Win, indicators: tuple[Tile, ...] | None) -> int:
        dora = [dora_of[indicator] for indicator in indicators or ()]
        return sum(map(w.tiles.copies, dora)) + three * w.situation.norths * dora.count(NORTH)

    counted = "ranks norths" if three else "ranks"
    # fmt: off
    north = Pattern("kita", 1, "North", "拔北", japanese="抜きドラ", romaji="Kita",
                    play=lambda w: w.situation.norths, reads="norths", outside_minimum=True)
    return (
        Pattern("dora", 1, "Dora", "宝牌 寶牌", japanese="ドラ", romaji="Dora",
                play=lambda w: held(w, w.situation.dora_indicators), reads=f"dora_indicators {counted}",
                outside_minimum=True),
        Pattern("aka_dora", 1, "Red Five", "赤宝牌 赤寶牌", japanese="赤ドラ", romaji="Aka dora",
                play=lambda w: len(w.red_fives), reads="red_fives", outside_minimum=True,
                enabled=bool(settings["red_fives"])),
        Pattern("ura_dora", 1, "Ura Dora", "里宝牌 裏寶牌", japanese="裏ドラ", romaji="Ura dora",
                play=lambda w: w.situation.ready_declared and held(w, w.situation.ura_indicators),
                reads=f"ready_declared ura_indicators {counted}", outside_minimum=True,
                enabled=bool(settings["ippatsu_and_ura"])),
        *[north] * three,
    )
    # fmt: on


def best_indicators(
    rules: RuleSet, situation: Situation, tiles: tuple[Tile, ...]
) -> dict[str, tuple[Tile, ...]]:
    """For the dora and the ura, if unsaid, the indicators still to be had that would give most."""
    unsaid = {}
    if situation.dora_indicators is None:
        unsaid["dora_indicators"] = len(situation.ura_indicators or ()) or MAX_INDICATORS
    if situation.ura_indicators is None and situation.ready_declared:
        unsaid["ura_indicators"] = len(situation.dora_indicators or ()) or MAX_INDICATORS
    if not unsaid:
        return {}
    dora_of = _dora_by_indicator("norths" in rules.asks)
    held, seen = Counter(tiles), Counter((*tiles, *situation.indicators))
    useful = sorted(dora_of, key=lambda indicator: -held[dora_of[indicator]])[: len(held)]
    left = [indicator for indicator in useful for _ in range(rules.copies(indicator) - seen[indicator])]
    return {name: tuple(left[:most]) for name, most in unsaid.items()}
