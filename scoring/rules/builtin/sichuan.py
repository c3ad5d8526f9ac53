"""Sichuan, "bloody to the end", as in the Mahjong International League's rules of 2025."""

from tilesight.base.messages import message
from tilesight.scoring.game.continuing import ContinuingRotation
from tilesight.scoring.hands.tiles import BAMBOO, CHARACTERS, DOTS, SUITED
from tilesight.scoring.payments import Offence, Penalty
from tilesight.scoring.rules.builtin import common
from tilesight.scoring.rules.options import UNIT_STAKE, Settings, choice
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff, doubling
from tilesight.scoring.shapes.splits import PAIRS, Shapes

_FALSE_WIN_STAKES = 24

OPTIONS = (
    choice(
        "self_draw",
        message("sichuan.self_draw"),
        {
            "adds_one": message("sichuan.self_draw.adds_one"),
            "adds_fan": message("sichuan.self_draw.adds_fan"),
        },
    ),
    UNIT_STAKE,
)


def _patterns(self_draw_adds_fan: bool) -> tuple[Pattern, ...]:
    # fmt: off
    return (
        Pattern("full_flush", 2, "Full Flush", "清一色", tiles=common.full_flush),
        Pattern("seven_pairs", 2, "Seven Pairs", "七对 七對", japanese="七対子",
                tiles=lambda t: t.form == PAIRS, form=PAIRS),
        Pattern("all_pungs", 1, "All Pungs", "大对子 大對子", japanese="対々和", tiles=common.all_pungs),
        Pattern("golden_wait", 1, "Golden Wait", "金钩钓 金鉤釣", japanese="裸単騎",
                play=lambda w: len(w.melds) + 1 == len(w.tiles.groups), reads="claims"),
        Pattern("kong", 1, "Kong", "杠 槓", japanese="槓子", tiles=lambda t: len(t.kongs)),
        Pattern("root", 1, "Root", "根", tiles=common.four_alike),
        Pattern("replacement_tile", 1, "Replacement Tile", "杠上花 槓上花", japanese="嶺上開花",
                play=lambda w: w.situation.replacement_tile, reads="replacement_tile"),
        Pattern("discard_after_kong", 1, "Discard after a Kong", "杠上炮 槓上炮", japanese="槓振り",
                play=lambda w: w.situation.after_kong, reads="after_kong"),
        Pattern("robbing_the_kong", 1, "Robbing the Kong", "抢杠 搶槓", japanese="槍槓",
                play=lambda w: w.situation.robbed_kong, reads="robbed_kong"),
        Pattern("last_tile", 1, "Last Tile", "海底", play=lambda w: w.situation.last_wall_tile,
                reads="last_wall_tile"),
        Pattern("self_drawn", 1, "Self-Drawn", "自摸", japanese="ツモ", play=lambda w: w.self_drawn,
                reads="self_drawn", enabled=self_draw_adds_fan),
    )
    # fmt: on


def _penalise(rules: RuleSet, offence: Offence) -> Penalty:
    return common.fine(offence, _FALSE_WIN_STAKES * rules.settings.number("unit"))


def build(settings: Settings) -> RuleSet:
    adds_fan, stake = settings["self_draw"] == "adds_fan", settings.number("unit")
    return RuleSet(
        name="sichuan",
        title=message("sichuan.title"),
        game="mahjong",
        unit="fan",
        limit=3,
        patterns=_patterns(adds_fan),
        settings=settings,
        supply=dict.fromkeys(SUITED, 4),
        plain_shapes=Shapes(4, (CHARACTERS, DOTS, BAMBOO), frozenset(SUITED)),
        pay=Tariff(unit=stake, scale=doubling(), self_draw_adds=0 if adds_fan else 1),
        penalise=_penalise,
        asks=("already_won", "after_kong"),
        rotation=ContinuingRotation(stake=stake),
        claims_chows=False,
        most_suits=2,
        script="zh-Hans",
    )
