"""Taiwanese 16-tile mahjong."""

from tilesight.base.messages import message
from tilesight.scoring.payments import (
    Offence,
    Penalty,
    WinToPay,
    line,
    tidy,
    to_each_opponent,
    worth_showing,
)
from tilesight.scoring.rules.builtin import common
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.options import UNIT_STAKE, Option, Settings, base_stake
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff, tariff_of
from tilesight.scoring.shapes.splits import PAIRS_AND_PUNG
from tilesight.scoring.situation import DEALER

_FALSE_WIN_TAI = 8

OPTIONS = (
    Option("all_chows_concealed", False, message("taiwan.all_chows_concealed")),
    Option("all_chows_self_drawn", False, message("taiwan.all_chows_self_drawn")),
    Option("all_chows_any_wait", False, message("taiwan.all_chows_any_wait")),
    Option("all_chows_honors", True, message("taiwan.all_chows_honors")),
    Option("all_chows_flowers", True, message("taiwan.all_chows_flowers")),
    Option("every_flower_and_honor", False, message("taiwan.every_flower_and_honor")),
    base_stake(5),
    UNIT_STAKE,
)


def _patterns(settings: Settings) -> tuple[Pattern, ...]:
    concealed, self_drawn, any_wait, honours, flowers = (
        bool(settings[f"all_chows_{name}"])
        for name in ("concealed", "self_drawn", "any_wait", "honors", "flowers")
    )
    every = bool(settings["every_flower_and_honor"])

    def all_chows(w: Win) -> bool:
        return (
            common.all_chows(w.tiles)
            and (concealed or w.claimed > 0)
            and (self_drawn or not w.self_drawn)
            and (any_wait or w.finish.two_sided)
            and (honours or not w.tiles.has_honours)
            and (flowers or not w.bonus)
        )

    winds, single_flowers = "wind_pung seat_wind round_wind", "flower_series flower own_flower"
    early = "heavenly_ready earthly_ready ready_declared concealed_self_draw concealed_hand"
    # fmt: off
    return (
        Pattern("heavenly_hand", 24, "Heavenly Hand", "天胡", japanese="天和",
                play=lambda w: w.on_first_turn and w.self_drawn and w.is_dealer,
                reads="first_turn claims self_drawn dealer", excludes=f"{early} sole_wait replacement_tile"),
        Pattern("earthly_hand", 16, "Earthly Hand", "地胡", japanese="地和",
                play=lambda w: w.on_first_turn and w.self_drawn and not w.is_dealer,
                reads="first_turn claims self_drawn dealer", excludes=early),
        Pattern("human_hand", 16, "Human Hand", "人胡", japanese="人和",
                play=lambda w: w.on_first_turn and not w.self_drawn, reads="first_turn claims self_drawn",
                excludes=early),
        Pattern("heavenly_ready", 16, "Heavenly Ready", "天听 天聽", japanese="天聴",
                play=lambda w: w.situation.ready_when == "dealt", reads="ready_when",
                excludes="ready_declared"),
        Pattern("big_four_winds", 16, "Big Four Winds", "大四喜", tiles=common.big_four_winds,
                excludes=winds),
        Pattern("all_honors", 16, "All Honors", "字一色", tiles=common.all_honours),
        Pattern("full_flush", 8, "Full Flush", "清一色", tiles=common.full_flush),
        Pattern("five_concealed_pungs", 8, "Five Concealed Pungs", "五暗刻",
                play=lambda w: w.concealed_pungs == 5, reads="claims winning_tile self_drawn",
                excludes="four_concealed_pungs three_concealed_pungs"),
        Pattern("big_three_dragons", 8, "Big Three Dragons", "大三元", tiles=common.big_three_dragons,
                excludes="dragon_pung"),
        Pattern("little_four_winds", 8, "Little Four Winds", "小四喜", tiles=common.little_four_winds,
                excludes=winds),
        Pattern("seven_rob_one", 8, "Seven Rob One", "七抢一 七搶一",
                play=lambda w: bool(w.situation.eighth_flower_from), reads="eighth_flower_from",
                wins_alone=True, excludes=f"eight_flowers {single_flowers}"),
        Pattern("eight_flowers", 8, "Eight Flowers", "八仙过海 八仙過海",
                play=lambda w: common.flowers(w) == 8, wins_alone=True, excludes=single_flowers),
        Pattern("earthly_ready", 8, "Earthly Ready", "地听 地聽", japanese="地聴",
                play=lambda w: w.situation.ready_when == "first_turn", reads="ready_when",
                excludes="ready_declared"),
        Pattern("seven_pairs_and_a_pung", 8, "Seven Pairs and a Pung", "呖咕呖咕 嚦咕嚦咕",
                japanese="七対子と刻子", tiles=lambda t: t.form == PAIRS_AND_PUNG, form=PAIRS_AND_PUNG,
                enabled=False),
        Pattern("four_concealed_pungs", 5, "Four Concealed Pungs", "四暗刻",
                play=lambda w: w.concealed_pungs >= 4, reads="claims winning_tile self_drawn",
                excludes="three_concealed_pungs"),
        Pattern("all_pungs", 4, "All Pungs", "碰碰胡", japanese="対々和", tiles=common.all_pungs),
        Pattern("half_flush", 4, "Half Flush", "混一色", tiles=common.half_flush),
        Pattern("little_three_dragons", 4, "Little Three Dragons", "小三元",
                tiles=common.little_three_dragons, excludes="dragon_pung"),
        Pattern("concealed_self_draw", 3, "Concealed Self-Draw", "门清自摸 門清自摸", japanese="門前清自摸和",
                play=lambda w: w.self_drawn and not w.claimed, reads="self_drawn claims",
                excludes="concealed_hand self_drawn"),
        Pattern("all_chows", 2, "All Chows", "平胡", japanese="平和", play=all_chows,
                reads="claims self_drawn winning_tile"),
        Pattern("melded_hand", 2, "Melded Hand", "全求人",
                play=lambda w: common.all_claimed(w) and not w.self_drawn, reads="self_drawn claims",
                excludes="sole_wait"),
        Pattern("three_concealed_pungs", 2, "Three Concealed Pungs", "三暗刻",
                play=lambda w: w.concealed_pungs >= 3, reads="claims winning_tile self_drawn"),
        Pattern("self_drawn", 1, "Self-Drawn", "自摸", japanese="ツモ", play=lambda w: w.self_drawn,
                reads="self_drawn"),
        Pattern("concealed_hand", 1, "Concealed Hand", "门清 門清", japanese="門前清",
                play=lambda w: not w.claimed, reads="claims"),
        Pattern("dragon_pung", 1, "Dragon Pung", "三元牌", japanese="役牌（三元牌）",
                tiles=lambda t: t.dragon_pungs),
        Pattern("wind_pung", 1, "Wind Pung", "见字 見字", japanese="風牌の刻子", tiles=lambda t: t.wind_pungs,
                excludes="seat_wind round_wind", enabled=every),
        Pattern("seat_wind", 1, "Seat Wind", "正字", japanese="自風", play=common.seat_pungs,
                reads="seat_wind"),
        Pattern("round_wind", 1, "Round Wind", "场风 場風", play=common.round_pungs, reads="round_wind"),
        Pattern("half_melded_hand", 1, "Half Melded Hand", "半求人",
                play=lambda w: common.all_claimed(w) and w.self_drawn, reads="self_drawn claims",
                enabled=False, excludes="sole_wait"),
        Pattern("sole_wait", 1, "Sole Wait", "独听 獨聽", japanese="独聴",
                play=lambda w: bool(w.finish.sole_wait), reads="winning_tile sole_wait"),
        Pattern("robbing_the_kong", 1, "Robbing the Kong", "抢杠 搶槓", japanese="槍槓",
                play=lambda w: w.situation.robbed_kong, reads="robbed_kong"),
        Pattern("replacement_tile", 1, "Replacement Tile", "杠上自摸 槓上自摸", japanese="嶺上開花",
                play=lambda w: w.situation.replacement_tile, reads="replacement_tile"),
        Pattern("last_tile_draw", 1, "Last Tile Draw", "海底捞月 海底撈月", japanese="海底摸月",
                play=lambda w: w.situation.last_wall_tile and w.self_drawn,
                reads="last_wall_tile self_drawn"),
        Pattern("flower_series", 1, "Flower Series", "花杠 花槓", japanese="花牌4枚揃い",
                play=common.whole_series),
        Pattern("flower", 1, "Flower", "见花 見花", japanese="花牌", play=lambda w: len(w.bonus),
                excludes="own_flower", enabled=every),
        Pattern("own_flower", 1, "Own Flower", "正花", japanese="自分の花牌", play=common.own_flowers,
                reads="own_flowers"),
        Pattern("last_discard", 1, "Last Discard", "河底捞鱼 河底撈魚",
                play=lambda w: w.situation.last_wall_tile and not w.self_drawn,
                reads="last_wall_tile self_drawn", enabled=False),
        Pattern("ready_declared", 1, "Ready Declared", "听牌 聽牌", japanese="テンパイ宣言",
                play=lambda w: w.situation.ready_declared, reads="ready_declared", enabled=False),
    )
    # fmt: on


def _dealer_tai(rules: RuleSet, win: WinToPay) -> dict[str, int]:
    return {"dealer": 1, "repeats": 2 * win.situation.dealer_repeats}


def _penalise(rules: RuleSet, offence: Offence) -> Penalty:
    """Each opponent is paid as if the offender had dealt into their hand of 8 tai."""
    tariff, seat = tariff_of(rules), offence.seat
    amount = tariff.base + tariff.price(_FALSE_WIN_TAI)
    description = message("taiwan.penalty").format(amount=tidy(amount))
    if seat is None:
        return Penalty(description)
    tai = 2 * offence.situation.dealer_repeats + 1
    rise = tariff.price(_FALSE_WIN_TAI + tai) - tariff.price(_FALSE_WIN_TAI)
    dealers = [
        line("dealer", message("tariff.dealer"), rise, [seat], other, points=tai, unit=rules.unit_name(tai))
        for other in rules.seats
        if DEALER in (seat, other)
    ]
    plain = to_each_opponent(offence, amount, rules.seats).lines or ()
    return Penalty(description, worth_showing([*plain, *dealers]))


def build(settings: Settings) -> RuleSet:
    return RuleSet(
        name="taiwan",
        title=message("taiwan.title"),
        game="mahjong",
        unit="tai",
        patterns=_patterns(settings),
        settings=settings,
        supply=common.SUPPLY_144,
        plain_shapes=common.sets_and_pair(5),
        pay=Tariff(unit=settings.number("unit"), base=settings.number("base"), dealer_points=_dealer_tai),
        penalise=_penalise,
        asks=("dealer_repeats",),
    )
