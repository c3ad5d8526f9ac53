"""The classic Chinese table game, from which the official rules grew."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.hands.tiles import ANIMALS, FLOWERS, JOKER, MAHJONG, PLANTS, SEASONS, SUITED
from tilesight.scoring.payments import (
    Offence,
    Penalty,
    to_each_opponent,
)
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

# wilds.py merges readings that these cannot tell apart: a new kind of condition needs a new trait there.
_PATTERNS = (
    Pattern("thirteen_orphans", 8, "Thirteen Orphans", "十三幺 十三么",
            "Each terminal and honour, one of them twice", japanese="国士無双",
            tiles=lambda t: t.form == ORPHANS, form=ORPHANS),
    Pattern("seven_stars", 8, "Seven Stars", "七星不靠",
            "All seven honours, and seven tiles of one knitted pattern", tiles=common.greater_knitted,
            excludes="thirteen_unrelated"),
    Pattern("all_honors", 8, "All Honors", "字一色", "Only honours", tiles=common.all_honours),
    Pattern("big_three_dragons", 8, "Big Three Dragons", "大三元", "Pungs of all three dragons",
            tiles=common.big_three_dragons),
    Pattern("big_four_winds", 8, "Big Four Winds", "大四喜", "Pungs of all four winds",
            tiles=common.big_four_winds),
    Pattern("full_flush", 4, "Full Flush", "清一色", "One suit, no honours", tiles=common.full_flush),
    Pattern("seven_pairs", 4, "Seven Pairs", "七对 七對", "Seven pairs; four alike may be two of them",
            japanese="七対子", tiles=lambda t: t.form == PAIRS, form=PAIRS),
    Pattern("thirteen_unrelated", 4, "Thirteen Unrelated", "十三不靠",
            "Fourteen different tiles from the honours and one knitted pattern",
            tiles=lambda t: t.form == KNITTED, form=KNITTED),
    Pattern("all_pungs", 2, "All Pungs", "碰碰和", "Four pungs or kongs", japanese="対々和",
            tiles=common.all_pungs),
    Pattern("half_flush", 2, "Half Flush", "混一色", "One suit with honours", tiles=common.half_flush),
    Pattern("pure_straight", 2, "Pure Straight", "一条龙 一條龍", "123 456 789 in one suit",
            japanese="一気通貫", tiles=chows("pure", 3, 3)),
    Pattern("double_wind", 2, "Double Wind", "连风 連風",
            "A pung of the wind that is both the seat's and the round's", japanese="連風牌",
            play=lambda w: w.seat is w.round and common.seat_pungs(w), excludes="seat_wind round_wind"),
    Pattern("seat_wind", 1, "Seat Wind", "门风 門風", "A pung of the winner's wind", japanese="自風",
            play=common.seat_pungs),
    Pattern("seat_wind_pair", 1, "Seat Wind Pair", "门风将 門風將",
            "The winner's wind as the pair beside four sets", japanese="自風の雀頭",
            play=lambda w: w.tiles.pair is w.seat and w.tiles.form == SETS),
    Pattern("round_wind", 1, "Round Wind", "圈风 圈風", "A pung of the round's wind", japanese="場風",
            play=common.round_pungs),
    Pattern("dragon_pung", 1, "Dragon Pung", "箭刻", "Each dragon pung", japanese="役牌（三元牌）",
            tiles=lambda t: t.dragon_pungs),
    Pattern("kong", 1, "Kong", "杠 槓", "Each kong", japanese="槓子", tiles=lambda t: len(t.kongs)),
    Pattern("concealed_hand", 1, "Concealed Hand", "门前清 門前清", "No claims",
            play=lambda w: not w.claimed),
    Pattern("self_drawn", 1, "Self-Drawn", "自摸", "The winning tile came from the wall", japanese="ツモ",
            play=lambda w: w.self_drawn),
    Pattern("replacement_tile", 1, "Replacement Tile", "杠上开花 槓上開花", "A win on a replacement tile",
            japanese="嶺上開花", play=lambda w: w.situation.replacement_tile),
    Pattern("robbing_the_kong", 1, "Robbing the Kong", "抢杠 搶槓", "A win on a tile being added to a pung",
            japanese="槍槓", play=lambda w: w.situation.robbed_kong),
    Pattern("last_tile", 1, "Last Tile", "海底捞月 海底撈月",
            "A win on the wall's last tile or the last discard", japanese="海底・河底",
            play=lambda w: w.situation.last_wall_tile),
    Pattern("win", 1, "Win", "和牌", "Any win", japanese="アガリ", tiles=lambda t: True),
)
_BONUS = Pattern("bonus_tile", 1, "Bonus Tile", "花牌", "Each bonus tile", play=lambda w: len(w.bonus))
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
    asks = ("round_wind", "last_wall_tile", "replacement_tile", "robbed_kong", "declared_total")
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
        asks=(*asks, "wilds") if settings["wild_kinds"] else asks,
        rotation=Rotation(
            stays_after_draw=bool(settings["dealer_stays_after_draw"]),
            draw_payment=settings.number("drawn_game"),
        ),
        always_wild=frozenset(jokers).union(bonus if settings["bonus_tiles"] == "wild" else ()),
        most_wild_kinds=int(settings["wild_kinds"]),
        scores_finish=False,
        scores_seat_alone=False,
        script="zh-Hans",
    )
