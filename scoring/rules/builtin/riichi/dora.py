"""Dora: tiles that add a han each to a win, but are no yaku."""

from collections import Counter
from functools import cache

from tilesight.scoring.hands.tiles import BAMBOO, CHARACTERS, DOTS, DRAGONS, NORTH, WINDS, Tile
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import Extremes, RuleSet
from tilesight.scoring.situation import MAX_INDICATORS, FieldValue, Situation

_ALWAYS_ASKED = ("ready_declared", "ippatsu", "dora_indicators", "ura_indicators", "norths")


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
        copies = 0
        for indicator in indicators or ():
            dora = dora_of[indicator]
            copies += w.tiles.copies(dora) + (w.situation.norths if three and dora is NORTH else 0)
        return copies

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


def best_indicators(rules: RuleSet, situation: Situation, tiles: tuple[Tile, ...]) -> Extremes:
    """For each of riichi, ippatsu, the dora, the ura and the Norths that is unsaid, what would add most.

    Ippatsu and the ura follow from riichi, so until that is said they are only its better answer.
    """
    unsaid = {name for name in _ALWAYS_ASKED if name in rules.reads and situation.is_unsaid(name)}
    if not unsaid:
        return {}
    held, seen = Counter(tiles), Counter((*tiles, *situation.indicators))
    norths = rules.copies(NORTH) - seen[NORTH] if "norths" in unsaid else situation.norths
    held[NORTH] += norths
    dora_of = _dora_by_indicator("norths" in rules.reads)
    useful = sorted(rules.supply, key=lambda indicator: -held[dora_of[indicator]])[: len(held)]
    left = tuple(tile for tile in useful for _ in range(rules.copies(tile) - seen[tile]))
    most: dict[str, FieldValue] = {
        "ippatsu": True,
        "dora_indicators": left[: len(situation.ura_indicators or ()) or MAX_INDICATORS],
        "ura_indicators": left[: len(situation.dora_indicators or ()) or MAX_INDICATORS],
        "norths": norths,
    }
    if situation.replacement_tile:
        unsaid.discard("ippatsu")
    found = {name: [{name: answer}] for name, answer in most.items() if name in unsaid}
    if situation.ready_declared:
        return found
    after = {name: found.pop(name)[0][name] for name in ("ippatsu", "ura_indicators") if name in found}
    riichi: dict[str, FieldValue] = {"ready_declared": True}
    return {"ready_declared": [riichi, riichi | after], **found} if "ready_declared" in unsaid else found
