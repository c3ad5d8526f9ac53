"""Hong Kong old style."""

from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import PLANTS, SEASONS, Tile
from tilesight.scoring.payments import Offence, Penalty, to_each_opponent
from tilesight.scoring.rules.builtin import common
from tilesight.scoring.rules.facts import FLOWERS_ONLY, Win
from tilesight.scoring.rules.options import UNIT_STAKE, Option, Settings, choice
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import MOST_DOUBLINGS, Scale, Tariff, doubling, steps, tariff_of
from tilesight.scoring.shapes.splits import ORPHANS, PAIRS

_LIMIT = 13

OPTIONS = (
    choice(
        "scale",
        message("hong_kong.scale"),
        {
            "half_spicy": message("hong_kong.scale.half_spicy"),
            "full_spicy": message("hong_kong.scale.full_spicy"),
            "steps": message("hong_kong.scale.steps"),
        },
    ),
    choice(
        "discard",
        message("hong_kong.discard"),
        {
            "alone": message("hong_kong.discard.alone"),
            "shared": message("hong_kong.discard.shared"),
        },
    ),
    Option("little_hands_add_pungs", False, message("hong_kong.little_hands_add_pungs")),
    Option("little_four_winds_adds_half_flush", True, message("hong_kong.little_four_winds_adds_half_flush")),
    Option("series_adds_own_flower", False, message("hong_kong.series_adds_own_flower")),
    UNIT_STAKE,
)


def _wins_on_flowers(w: Win, flowers: int) -> bool:
    return w.tiles.form == FLOWERS_ONLY and common.flowers(w) >= flowers


def _patterns(settings: Settings) -> tuple[Pattern, ...]:
    adds_pungs = settings["little_hands_add_pungs"]
    little_winds = "" if adds_pungs else "seat_wind round_wind"
    little_winds += "" if settings["little_four_winds_adds_half_flush"] else " half_flush"
    series_holds_own = not settings["series_adds_own_flower"] and "flower_series" not in settings.patterns_off

    def own(w: Win, series: tuple[Tile, ...]) -> bool:
        return series[w.seat.rank - 1] in w.bonus and not (series_holds_own and set(series) <= set(w.bonus))

    # fmt: off
    return (
        Pattern("big_four_winds", 13, "Big Four Winds", "大四喜", tiles=common.big_four_winds,
                excludes="seat_wind round_wind"),
        Pattern("thirteen_orphans", 13, "Thirteen Orphans", "十三幺 十三么", japanese="国士無双",
                tiles=lambda t: t.form == ORPHANS, form=ORPHANS),
        Pattern("nine_gates", 13, "Nine Gates", "九子连环 九子連環", japanese="九蓮宝燈",
                play=lambda w: w.finish.nine_gates, reads="winning_tile",
                excludes="full_flush concealed_hand"),
        Pattern("all_terminals", 13, "All Terminals", "清幺九 清么九", japanese="清老頭",
                tiles=common.all_terminals, excludes="all_pungs"),
        Pattern("four_kongs", 13, "Four Kongs", "十八罗汉 十八羅漢", japanese="四槓子",
                tiles=lambda t: len(t.kongs) >= 4, excludes="all_pungs"),
        Pattern("heavenly_hand", 13, "Heavenly Hand", "天糊", japanese="天和",
                play=lambda w: w.on_first_turn and w.self_drawn and w.is_dealer,
                reads="first_turn claims self_drawn dealer", excludes="concealed_hand self_drawn"),
        Pattern("earthly_hand", 13, "Earthly Hand", "地糊", japanese="地和",
                play=lambda w: w.on_first_turn and not w.self_drawn, reads="first_turn claims self_drawn",
                excludes="concealed_hand"),
        Pattern("human_hand", 13, "Human Hand", "人糊", japanese="人和",
                play=lambda w: w.on_first_turn and w.self_drawn and not w.is_dealer,
                reads="first_turn claims self_drawn dealer", excludes="concealed_hand self_drawn"),
        Pattern("all_honors", 10, "All Honors", "字一色", tiles=common.all_honours,
                excludes="all_pungs seat_wind round_wind"),
        Pattern("big_three_dragons", 8, "Big Three Dragons", "大三元", tiles=common.big_three_dragons,
                excludes="dragon_pung"),
        Pattern("four_concealed_pungs", 8, "Four Concealed Pungs", "坎坎糊", japanese="四暗刻",
                play=lambda w: w.concealed_pungs >= 4, reads="claims winning_tile self_drawn",
                excludes="all_pungs concealed_hand"),
        Pattern("consecutive_kongs", 8, "Consecutive Kongs", "连杠开花 連槓開花",
                play=lambda w: w.situation.consecutive_kongs, reads="consecutive_kongs",
                excludes="replacement_tile"),
        Pattern("eight_flowers", 8, "Eight Flowers", "大花糊", japanese="花牌8枚",
                play=lambda w: _wins_on_flowers(w, 8), wins_alone=True, excludes="seven_flowers"),
        Pattern("full_flush", 7, "Full Flush", "清一色", tiles=common.full_flush),
        Pattern("little_four_winds", 6, "Little Four Winds", "小四喜", tiles=common.little_four_winds,
                excludes=little_winds),
        Pattern("little_three_dragons", 5, "Little Three Dragons", "小三元",
                tiles=common.little_three_dragons, excludes="" if adds_pungs else "dragon_pung"),
        Pattern("terminals_and_honors", 4, "Terminals and Honors", "花幺九 花么九", japanese="混老頭",
                tiles=lambda t: t.form != ORPHANS and common.terminals_and_honours(t), excludes="all_pungs"),
        Pattern("seven_pairs", 4, "Seven Pairs", "七对 七對", japanese="七対子",
                tiles=lambda t: t.form == PAIRS, form=PAIRS, enabled=False, excludes="concealed_hand"),
        Pattern("all_pungs", 3, "All Pungs", "对对糊 對對糊", japanese="対々和", tiles=common.all_pungs),
        Pattern("half_flush", 3, "Half Flush", "混一色", tiles=common.half_flush),
        Pattern("seven_flowers", 3, "Seven Flowers", "花糊", japanese="花牌7枚",
                play=lambda w: _wins_on_flowers(w, 7), wins_alone=True),
        Pattern("flower_series", 2, "Flower Series", "一台花", japanese="花牌4枚揃い",
                play=common.whole_series),
        Pattern("all_chows", 1, "All Chows", "平糊", japanese="平和", tiles=common.all_chows),
        Pattern("concealed_hand", 1, "Concealed Hand", "门前清 門前清", play=lambda w: not w.claimed,
                reads="claims"),
        Pattern("self_drawn", 1, "Self-Drawn", "自摸", japanese="ツモ", play=lambda w: w.self_drawn,
                reads="self_drawn"),
        Pattern("dragon_pung", 1, "Dragon Pung", "三元牌", japanese="役牌（三元牌）",
                tiles=lambda t: t.dragon_pungs),
        Pattern("seat_wind", 1, "Seat Wind", "门风 門風", japanese="自風", play=common.seat_pungs,
                reads="seat_wind"),
        Pattern("round_wind", 1, "Round Wind", "圈风 圈風", japanese="場風", play=common.round_pungs,
                reads="round_wind"),
        Pattern("robbing_the_kong", 1, "Robbing the Kong", "抢杠 搶槓", japanese="槍槓",
                play=lambda w: w.situation.robbed_kong, reads="robbed_kong"),
        Pattern("replacement_tile", 1, "Replacement Tile", "杠上开花 槓上開花", japanese="嶺上開花",
                play=lambda w: w.situation.replacement_tile, reads="replacement_tile"),
        Pattern("last_tile", 1, "Last Tile", "海底捞月 海底撈月", japanese="海底・河底",
                play=lambda w: w.situation.last_wall_tile, reads="last_wall_tile"),
        Pattern("no_flowers", 1, "No Flowers", "无花 無花", japanese="花牌なし", play=lambda w: not w.bonus),
        Pattern("own_flower", 1, "Own Flower", "正花", japanese="自分の花牌", play=lambda w: own(w, PLANTS),
                reads="own_flowers"),
        Pattern("own_season", 1, "Own Season", "正季", japanese="自分の季節牌",
                play=lambda w: own(w, SEASONS), reads="own_flowers"),
    )
    # fmt: on


def _half_spicy(faan: int) -> float:
    faan = min(faan, MOST_DOUBLINGS)
    return 1 << faan if faan <= 4 else (6 if faan % 2 else 4) << faan // 2


_SCALES: dict[str, Scale] = {
    "half_spicy": _half_spicy,
    "full_spicy": doubling(),
    "steps": steps({0: 1, 1: 2, 2: 4, 3: 8, 4: 16, 7: 32, 10: 64}),
}


def _tariff(settings: Settings) -> Tariff:
    discarder, others = (2, 0) if settings["discard"] == "alone" else (1, 0.5)
    scale = _SCALES[str(settings["scale"])]
    return Tariff(unit=settings.number("unit"), scale=scale, discarder=discarder, others=others)


def _penalise(rules: RuleSet, offence: Offence) -> Penalty:
    return to_each_opponent(offence, 3 * tariff_of(rules).price(rules.limit or _LIMIT), rules.seats)


def build(settings: Settings) -> RuleSet:
    return RuleSet(
        name="hong-kong",
        title=message("hong_kong.title"),
        game="mahjong",
        unit="faan",
        minimum=3,
        limit=_LIMIT,
        patterns=_patterns(settings),
        settings=settings,
        supply=common.SUPPLY_144,
        plain_shapes=common.sets_and_pair(4),
        pay=_tariff(settings),
        penalise=_penalise,
        asks=("liable",),
    )
