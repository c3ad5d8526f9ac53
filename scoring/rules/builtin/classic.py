"""The classic Chinese table game, from which the official rules grew."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.hands.tiles import ANIMALS, FLOWERS, JOKER, MAHJONG, PLANTS, SEASONS, SUITED
from tilesight.scoring.payments import Offence, Penalty, to_each_opponent
from tilesight.scoring.rules.builtin import common
from tilesight.scoring.rules.builtin.mcr_sets import chows
from tilesight.scoring.rules.options import MAX_STAKE, UNIT_STAKE, Option, Settings, choice
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff, tariff_of
from tilesight.scoring.shapes.splits import KNITTED, ORPHANS, PAIRS, SETS

# fmt: off
OPTIONS = (
    choice("pair", message("classic.pair"), {
        "any": message("classic.pair.any"),
        "258": message("classic.pair.258"),
        "not_258": message("classic.pair.not_258"),
    }),
    choice("bonus_tiles", message("classic.bonus_tiles"), {
        "fan": message("classic.bonus_tiles.fan"),
        "wild": message("classic.bonus_tiles.wild"),
        "unused": message("classic.bonus_tiles.unused"),
    }),
    choice("bonus_set", message("classic.bonus_set"), {
        "any": message("classic.bonus_set.any"),
        "seasons_and_plants": message("classic.bonus_set.seasons_and_plants"),
        "seasons_and_animals": message("classic.bonus_set.seasons_and_animals"),
        "plants_and_animals": message("classic.bonus_set.plants_and_animals"),
    }),
    Option("wild_kinds", 2, message("classic.wild_kinds"),
           bounds=(0, 2)),
    Option("jokers", 8, message("classic.jokers"), bounds=(0, 8)),
    Option("wilds_alone", False,
           message("classic.wilds_alone")),
    Option("false_win_doubled", False, message("classic.false_win_doubled")),
    Option("dealer_stays_after_draw", True,
           message("classic.dealer_stays_after_draw")),
    UNIT_STAKE,
    Option("drawn_game", 0,
           message("classic.drawn_game"),
           bounds=(-MAX_STAKE, MAX_STAKE), is_stake=True),
)

_PATTERNS = (
    Pattern("thirteen_orphans", 8, "Thirteen Orphans", "十三幺 十三么", japanese="国士無双",
            tiles=lambda t: t.form == ORPHANS, reads="outline", form=ORPHANS),
    Pattern("seven_stars", 8, "Seven Stars", "七星不靠", tiles=common.greater_knitted, reads="outline",
            excludes="thirteen_unrelated"),
    Pattern("all_honors", 8, "All Honors", "字一色", tiles=common.all_honours, reads="outline"),
    Pattern("big_three_dragons", 8, "Big Three Dragons", "大三元", tiles=common.big_three_dragons,
            reads="outline"),
    Pattern("big_four_winds", 8, "Big Four Winds", "大四喜", tiles=common.big_four_winds, reads="outline"),
    Pattern("full_flush", 4, "Full Flush", "清一色", tiles=common.full_flush, reads="outline"),
    Pattern("seven_pairs", 4, "Seven Pairs", "七对 七對", japanese="七対子", tiles=lambda t: t.form == PAIRS,
            reads="outline", form=PAIRS),
    Pattern("thirteen_unrelated", 4, "Thirteen Unrelated", "十三不靠", tiles=lambda t: t.form == KNITTED,
            reads="outline", form=KNITTED),
    Pattern("all_pungs", 2, "All Pungs", "碰碰和", japanese="対々和", tiles=common.all_pungs,
            reads="outline"),
    Pattern("half_flush", 2, "Half Flush", "混一色", tiles=common.half_flush, reads="outline"),
    Pattern("pure_straight", 2, "Pure Straight", "一条龙 一條龍", japanese="一気通貫",
            tiles=chows("pure", 3, 3), reads="outline"),
    Pattern("double_wind", 2, "Double Wind", "连风 連風", japanese="連風牌",
            play=lambda w: w.seat is w.round and common.seat_pungs(w), reads="seat_wind round_wind",
            excludes="seat_wind round_wind"),
    Pattern("seat_wind", 1, "Seat Wind", "门风 門風", japanese="自風", play=common.seat_pungs,
            reads="seat_wind"),
    Pattern("seat_wind_pair", 1, "Seat Wind Pair", "门风将 門風將", japanese="自風の雀頭",
            play=lambda w: w.tiles.pair is w.seat and w.tiles.form == SETS, reads="seat_wind"),
    Pattern("round_wind", 1, "Round Wind", "圈风 圈風", japanese="場風", play=common.round_pungs,
            reads="round_wind"),
    Pattern("dragon_pung", 1, "Dragon Pung", "箭刻", japanese="役牌（三元牌）",
            tiles=lambda t: t.dragon_pungs, reads="outline"),
    Pattern("kong", 1, "Kong", "杠 槓", japanese="槓子", tiles=lambda t: len(t.kongs), reads="outline"),
    Pattern("concealed_hand", 1, "Concealed Hand", "门前清 門前清", play=lambda w: not w.claimed,
            reads="claims"),
    Pattern("self_drawn", 1, "Self-Drawn", "自摸", japanese="ツモ", play=lambda w: w.self_drawn,
            reads="self_drawn"),
    Pattern("replacement_tile", 1, "Replacement Tile", "杠上开花 槓上開花", japanese="嶺上開花",
            play=lambda w: w.situation.replacement_tile, reads="replacement_tile"),
    Pattern("robbing_the_kong", 1, "Robbing the Kong", "抢杠 搶槓", japanese="槍槓",
            play=lambda w: w.situation.robbed_kong, reads="robbed_kong"),
    Pattern("last_tile", 1, "Last Tile", "海底捞月 海底撈月", japanese="海底・河底",
            play=lambda w: w.situation.last_wall_tile, reads="last_wall_tile"),
    Pattern("win", 1, "Win", "和牌", japanese="アガリ", tiles=lambda t: True, reads="outline"),
)
_BONUS = Pattern("bonus_tile", 1, "Bonus Tile", "花牌", play=lambda w: len(w.bonus))
# fmt: on

_EYES = frozenset(tile for tile in SUITED if tile.rank in (2, 5, 8))
_PAIR_KINDS = {"any": frozenset(MAHJONG), "258": _EYES, "not_258": frozenset(MAHJONG) - _EYES}
_BONUS_SETS = {
    "any": FLOWERS + ANIMALS,
    "seasons_and_plants": FLOWERS,
    "seasons_and_animals": SEASONS + ANIMALS[:4],
    "plants_and_animals": PLANTS + ANIMALS[:4],
}


def _penalise(rules: RuleSet, offence: Offence) -> Penalty:
    claimed = offence.situation.declared_total or max(rules.minimum, rules.value_of("win"), 1)
    times = 2 if rules.settings["false_win_doubled"] else 1
    price = tariff_of(rules).price(min(claimed, rules.limit or claimed))
    return to_each_opponent(offence, times * price, rules.seats)


def build(settings: Settings) -> RuleSet:
    bonus = _BONUS_SETS[str(settings["bonus_set"])]
    jokers = {JOKER: int(settings["jokers"])} if settings["jokers"] else {}
    return RuleSet(
        name="classic",
        title=message("classic.title"),
        game="mahjong",
        unit="fan",
        patterns=(*_PATTERNS, replace(_BONUS, enabled=settings["bonus_tiles"] == "fan")),
        settings=settings,
        supply=dict.fromkeys(MAHJONG, 4) | dict.fromkeys(bonus, 1) | jokers,
        plain_shapes=replace(
            common.sets_and_pair(4),
            pair_kinds=_PAIR_KINDS[str(settings["pair"])],
            wilds_alone=bool(settings["wilds_alone"]),
        ),
        pay=Tariff(unit=settings.number("unit")),
        penalise=_penalise,
        asks=("declared_total", "wilds") if settings["wild_kinds"] else ("declared_total",),
        rotation=Rotation(
            stays_after_draw=bool(settings["dealer_stays_after_draw"]),
            draw_payment=settings.number("drawn_game"),
            abortive_draws=("four_winds", "four_kongs", "three_winners"),
        ),
        always_wild=frozenset(jokers).union(bonus if settings["bonus_tiles"] == "wild" else ()),
        most_wild_kinds=int(settings["wild_kinds"]),
        script="zh-Hans",
    )
