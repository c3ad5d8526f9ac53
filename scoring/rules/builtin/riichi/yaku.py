"""The yaku. Their ids are the names by which players know them."""

from tilesight.scoring.hands.tiles import BAMBOO, CHARACTERS, DOTS, DRAGONS, Tile
from tilesight.scoring.rules.builtin import common
from tilesight.scoring.rules.facts import DRAGON_KINDS, OUTSIDE_KINDS, TERMINAL_KINDS, HandSets, Win
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.shapes.splits import ORPHANS, PAIRS

YAKUMAN_HAN = 13

_WHITE, _GREEN, _RED = DRAGONS
_ALIKE_IN_RANK = [frozenset(tiles) for tiles in zip(CHARACTERS, DOTS, BAMBOO, strict=True)]
_STRAIGHTS = [frozenset(suit[::3]) for suit in (CHARACTERS, DOTS, BAMBOO)]


def _is_pinfu(w: Win) -> bool:
    if not common.all_chows(w.tiles):
        return False
    pair = w.tiles.pair
    return pair not in DRAGON_KINDS and pair is not w.seat and pair is not w.round and w.finish.two_sided


def _twin_chows(t: HandSets) -> int:
    distinct = set(t.chows)
    return len(distinct) < len(t.chows) and sum([t.chows.count(chow) // 2 for chow in distinct])


def _in_three_suits(sets: tuple[Tile, ...]) -> bool:
    return any(map(set(sets).issuperset, _ALIKE_IN_RANK))


def _is_straight(t: HandSets) -> bool:
    return any(map(set(t.chows).issuperset, _STRAIGHTS))


def _on_first_draw(w: Win) -> bool:
    return w.situation.first_turn and w.self_drawn and not w.melds


def yaku_table(settings: Settings, *, three: bool = False) -> tuple[Pattern, ...]:
    doubles = bool(settings["double_yakuman"])
    one, two = YAKUMAN_HAN, 2 * YAKUMAN_HAN
    # fmt: off
    return (
        Pattern("kokushi_juusanmen", two, "Thirteen-Sided Thirteen Orphans", "国士无双十三面 國士無雙十三面",
                japanese="国士無双十三面待ち", romaji="Kokushi juusanmen",
                play=lambda w: w.tiles.form == ORPHANS and "pair" in w.finish.roles, reads="winning_tile",
                excludes="kokushi", enabled=doubles),
        Pattern("suuankou_tanki", two, "Four Concealed Pungs on the Pair", "四暗刻单骑 四暗刻單騎",
                japanese="四暗刻単騎", romaji="Suuankou tanki",
                play=lambda w: w.concealed_pungs == 4 and "pair" in w.finish.roles,
                reads="claims winning_tile self_drawn", excludes="suuankou", enabled=doubles, pungs=4),
        Pattern("junsei_chuuren", two, "Pure Nine Gates", "纯正九莲宝灯 純正九蓮寶燈",
                japanese="純正九蓮宝燈", romaji="Junsei chuuren", play=lambda w: w.finish.nine_sided,
                reads="winning_tile", excludes="chuuren", enabled=doubles),
        Pattern("daisuushii", two if doubles else one, "Big Four Winds", "大四喜", romaji="Daisuushii",
                tiles=common.big_four_winds, pungs=4),
        Pattern("daisangen", one, "Big Three Dragons", "大三元", romaji="Daisangen",
                tiles=common.big_three_dragons, pungs=3),
        Pattern("kokushi", one, "Thirteen Orphans", "国士无双 國士無雙", japanese="国士無双",
                romaji="Kokushi", tiles=lambda t: t.form == ORPHANS, form=ORPHANS),
        Pattern("suuankou", one, "Four Concealed Pungs", "四暗刻", romaji="Suuankou",
                play=lambda w: w.concealed_pungs >= 4, reads="claims winning_tile self_drawn", pungs=4),
        Pattern("shousuushii", one, "Little Four Winds", "小四喜", romaji="Shousuushii",
                tiles=common.little_four_winds, pungs=3),
        Pattern("tsuuiisou", one, "All Honors", "字一色", romaji="Tsuuiisou", tiles=common.all_honours),
        Pattern("ryuuiisou", one, "All Green", "绿一色 綠一色", japanese="緑一色", romaji="Ryuuiisou",
                tiles=common.only("23468s6z")),
        Pattern("chinroutou", one, "All Terminals", "清老头 清老頭", romaji="Chinroutou",
                tiles=common.all_terminals),
        Pattern("chuuren", one, "Nine Gates", "九莲宝灯 九蓮寶燈", japanese="九蓮宝燈", romaji="Chuuren",
                play=lambda w: w.finish.nine_gates, reads="winning_tile"),
        Pattern("suukantsu", one, "Four Kongs", "四杠子 四槓子", romaji="Suukantsu",
                tiles=lambda t: len(t.kongs) == 4, pungs=4),
        Pattern("tenhou", one, "Heavenly Hand", "天和", romaji="Tenhou",
                play=lambda w: _on_first_draw(w) and w.is_dealer,
                reads="first_turn claims self_drawn dealer"),
        Pattern("chiihou", one, "Earthly Hand", "地和", romaji="Chiihou",
                play=lambda w: _on_first_draw(w) and not w.is_dealer,
                reads="first_turn claims self_drawn dealer"),

        Pattern("chinitsu", 6, "Full Flush", "清一色", romaji="Chinitsu", tiles=common.full_flush,
                open_loses=1),
        Pattern("honitsu", 3, "Half Flush", "混一色", romaji="Honitsu", tiles=common.half_flush,
                open_loses=1),
        Pattern("junchan", 3, "Terminal in Each Set", "纯全带幺九 純全帶么九", japanese="純全帯么九",
                romaji="Junchan", tiles=lambda t: bool(t.chows) and t.in_every_group(TERMINAL_KINDS),
                excludes="chanta", open_loses=1, chows=1),
        Pattern("ryanpeikou", 3, "Two Double Chows", "二杯口 二盃口", romaji="Ryanpeikou",
                tiles=lambda t: _twin_chows(t) == 2, excludes="iipeikou", closed_only=True, chows=4),
        Pattern("double_riichi", 2, "Double Riichi", "两立直 兩立直", japanese="ダブル立直",
                romaji="Double riichi", play=lambda w: w.situation.ready_when in ("dealt", "first_turn"),
                reads="ready_when", excludes="riichi", closed_only=True),
        Pattern("chiitoitsu", 2, "Seven Pairs", "七对子 七對子", japanese="七対子", romaji="Chiitoitsu",
                tiles=lambda t: t.form == PAIRS, form=PAIRS, closed_only=True),
        Pattern("sanshoku_doujun", 2, "Mixed Triple Chow", "三色同顺 三色同順", romaji="Sanshoku doujun",
                tiles=lambda t: t.suits == 3 and _in_three_suits(t.chows), open_loses=1, enabled=not three,
                chows=3),
        Pattern("ittsu", 2, "Pure Straight", "一气通贯 一氣通貫", japanese="一気通貫", romaji="Ittsu",
                tiles=_is_straight, open_loses=1, chows=3),
        Pattern("chanta", 2, "Outside Hand", "混全带幺九 混全帶么九", japanese="混全帯么九", romaji="Chanta",
                tiles=lambda t: bool(t.chows) and t.in_every_group(OUTSIDE_KINDS), open_loses=1, chows=1),
        Pattern("toitoi", 2, "All Pungs", "对对和 對對和", japanese="対々和", romaji="Toitoi",
                tiles=common.all_pungs, pungs=4),
        Pattern("sanankou", 2, "Three Concealed Pungs", "三暗刻", romaji="Sanankou",
                play=lambda w: w.concealed_pungs >= 3, reads="claims winning_tile self_drawn", pungs=3),
        Pattern("sankantsu", 2, "Three Kongs", "三杠子 三槓子", romaji="Sankantsu",
                tiles=lambda t: len(t.kongs) >= 3, pungs=3),
        Pattern("sanshoku_doukou", 2, "Triple Pung", "三色同刻", romaji="Sanshoku doukou",
                tiles=lambda t: t.suits == 3 and _in_three_suits(t.pungs), pungs=3),
        Pattern("honroutou", 2, "Terminals and Honors", "混老头 混老頭", romaji="Honroutou",
                tiles=common.terminals_and_honours),
        Pattern("shousangen", 2, "Little Three Dragons", "小三元", romaji="Shousangen",
                tiles=common.little_three_dragons, pungs=2),
        Pattern("riichi", 1, "Riichi", "立直", romaji="Riichi", play=lambda w: w.situation.ready_declared,
                reads="ready_declared", closed_only=True),
        Pattern("ippatsu", 1, "One Shot", "一发 一發", japanese="一発", romaji="Ippatsu",
                play=lambda w: w.situation.ippatsu, reads="ippatsu", closed_only=True,
                enabled=bool(settings["ippatsu_and_ura"])),
        Pattern("menzen_tsumo", 1, "Concealed Self-Draw", "门前清自摸和 門前清自摸和", romaji="Menzen tsumo",
                play=lambda w: w.self_drawn, reads="self_drawn", closed_only=True),
        Pattern("pinfu", 1, "All Chows", "平和", romaji="Pinfu", play=_is_pinfu,
                reads="seat_wind round_wind winning_tile", closed_only=True, chows=4),
        Pattern("iipeikou", 1, "Pure Double Chow", "一杯口 一盃口", romaji="Iipeikou",
                tiles=lambda t: _twin_chows(t) > 0, closed_only=True, chows=2),
        Pattern("tanyao", 1, "All Simples", "断幺九 斷么九", japanese="断么九", romaji="Tanyao",
                tiles=lambda t: t.kinds.isdisjoint(OUTSIDE_KINDS), closed_only=not settings["open_tanyao"]),
        Pattern("haku", 1, "White Dragon", "役牌白", japanese="役牌 白", romaji="Haku",
                tiles=lambda t: t.dragon_pungs and _WHITE in t.pungs, pungs=1),
        Pattern("hatsu", 1, "Green Dragon", "役牌发 役牌發", japanese="役牌 發", romaji="Hatsu",
                tiles=lambda t: t.dragon_pungs and _GREEN in t.pungs, pungs=1),
        Pattern("chun", 1, "Red Dragon", "役牌中", japanese="役牌 中", romaji="Chun",
                tiles=lambda t: t.dragon_pungs and _RED in t.pungs, pungs=1),
        Pattern("seat_wind", 1, "Seat Wind", "自风 自風", romaji="Jikaze", play=common.seat_pungs,
                reads="seat_wind", pungs=1),
        Pattern("round_wind", 1, "Round Wind", "场风 場風", romaji="Bakaze", play=common.round_pungs,
                reads="round_wind", pungs=1),
        Pattern("rinshan", 1, "Replacement Tile", "岭上开花 嶺上開花", romaji="Rinshan",
                play=lambda w: w.situation.replacement_tile, reads="replacement_tile", excludes="haitei"),
        Pattern("chankan", 1, "Robbing the Kong", "抢杠 搶槓", japanese="槍槓", romaji="Chankan",
                play=lambda w: w.situation.robbed_kong, reads="robbed_kong"),
        Pattern("haitei", 1, "Last Tile Draw", "海底摸月", romaji="Haitei",
                play=lambda w: w.situation.last_wall_tile and w.self_drawn,
                reads="last_wall_tile self_drawn"),
        Pattern("houtei", 1, "Last Discard", "河底捞鱼 河底撈魚", romaji="Houtei",
                play=lambda w: w.situation.last_wall_tile and not w.self_drawn,
                reads="last_wall_tile self_drawn"),
    )
    # fmt: on
