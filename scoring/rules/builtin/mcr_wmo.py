"""The Chinese Official rules as played in Europe, after the World Mahjong Organization's book of 2006."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.scoring.rules.builtin import mcr
from tilesight.scoring.rules.builtin.mcr_fan import fan_table
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.ruleset import RuleSet

OPTIONS = mcr.OPTIONS


def build(settings: Settings) -> RuleSet:
    return replace(
        mcr.build(settings),
        name="mcr-wmo",
        title=message("mcr_wmo.title"),
        patterns=fan_table(settings.patterns_off, wmo=True),
    )
