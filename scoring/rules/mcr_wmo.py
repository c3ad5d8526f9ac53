"""The Chinese Official rules as played in Europe, after the World Mahjong Organization's book of 2006."""

from dataclasses import replace

from tilesight.scoring.options import Settings
from tilesight.scoring.rules import mcr
from tilesight.scoring.rules.mcr_fan import fan_table
from tilesight.scoring.ruleset import RuleSet
from tilesight.scoring.text import Text

OPTIONS = mcr.OPTIONS


def build(settings: Settings) -> RuleSet:
    return replace(
        mcr.build(settings),
        name="mcr-wmo",
        title=Text("Chinese Official (WMO)", "国标麻将（WMO）", "國標麻將（WMO）"),
        patterns=fan_table(settings.patterns_off, wmo=True),
    )
