"""Xiangqi mahjong with 56 pieces."""

from tilesight.base.messages import message
from tilesight.scoring.hands.notation import parse_tiles
from tilesight.scoring.hands.tiles import BLACK, RED, XIANGQI
from tilesight.scoring.payments import Offence, Penalty, WinToPay, to_each_opponent
from tilesight.scoring.rules.options import UNIT_STAKE, Option, Settings, base_stake, choice, stake
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff
from tilesight.scoring.shapes.splits import PAIRS, Shapes
from tilesight.scoring.situation import DEALER

_SOLDIERS = frozenset(parse_tiles("7r7k"))
_HEADS_AND_TAILS = _SOLDIERS.union(parse_tiles("1r1k"))

# fmt: off
WIN_OPTION = Option("win_on_self_draw", True,
                    message("xiangqi.win_on_self_draw"))
STAKES = (
    base_stake(0),
    UNIT_STAKE,
    stake("false_win", 0,
          message("xiangqi.false_win")),
)
OPTIONS = (
    WIN_OPTION,
    choice("dealer_repeats", message("xiangqi.dealer_repeats"), {
        "one_each": message("xiangqi.dealer_repeats.one_each"),
        "two_each": message("xiangqi.dealer_repeats.two_each"),
        "double": message("xiangqi.dealer_repeats.double"),
    }),
    Option("four_alike_as_pairs", True,
           message("xiangqi.four_alike_as_pairs")),
    *STAKES,
)

ONE_COLOUR = Pattern("one_color", 1, "One Color", "清一色", tiles=lambda t: t.suits == 1)
READY = Pattern("ready_declared", 1, "Ready Declared", "听牌 聽牌", japanese="テンパイ宣言",
                play=lambda w: w.situation.ready_declared, reads="ready_declared")


def heavenly_hand(tai: int) -> Pattern:
    return Pattern("heavenly_hand", tai, "Heavenly Hand", "天胡", japanese="天和",
                   play=lambda w: w.on_first_turn and w.self_drawn and w.is_dealer,
                   reads="first_turn claims self_drawn dealer")


def last_piece(tai: int) -> Pattern:
    return Pattern("last_piece_draw", tai, "Last Piece Draw", "海底捞月 海底撈月", japanese="海底摸月",
                   play=lambda w: w.situation.last_wall_tile and w.self_drawn,
                   reads="last_wall_tile self_drawn")


def self_drawn(tai: int) -> Pattern:
    return Pattern("self_drawn", tai, "Self-Drawn", "自摸", japanese="ツモ", play=lambda w: w.self_drawn,
                   reads="self_drawn")


def any_win(settings: Settings) -> Pattern:
    always = bool(settings["win_on_self_draw"])
    return Pattern("win", 1, "Win", "胡牌", japanese="アガリ", play=lambda w: always or not w.self_drawn,
                   reads="self_drawn")


# fmt: on


def _patterns(settings: Settings) -> tuple[Pattern, ...]:
    repeats = settings["dealer_repeats"]
    # fmt: off
    return (
        heavenly_hand(8),
        Pattern("dragon", 4, "Dragon", "一条龙 一條龍", japanese="一条龍",
                tiles=lambda t: len(set(t.chows)) == 2 and t.suits == 1 and t.pair in _SOLDIERS),
        Pattern("twin_dragons", 4, "Twin Dragons", "双龙抱 雙龍抱", japanese="双龍抱",
                play=lambda w: len(w.tiles.chows) == 2 and len(set(w.tiles.chows)) == 1 and not w.claimed,
                reads="claims ranks"),
        last_piece(3),
        Pattern("concealed_self_draw", 3, "Concealed Self-Draw", "门清自摸 門清自摸", japanese="門前清自摸和",
                play=lambda w: w.self_drawn and not w.claimed, reads="self_drawn claims",
                excludes="concealed_hand self_drawn"),
        Pattern("melded_hand", 2, "Melded Hand", "全求", play=lambda w: w.claimed == 2 and not w.self_drawn,
                reads="self_drawn claims"),
        Pattern("all_pungs", 2, "All Pungs", "碰碰胡", japanese="対々和", tiles=lambda t: len(t.pungs) == 2),
        Pattern("two_kongs", 2, "Two Kongs", "二杠子 二槓子",
                tiles=lambda t: len(t.kongs) == 2 and _SOLDIERS.isdisjoint(t.kongs)),
        Pattern("replacement_piece", 2, "Replacement Piece", "杠上开花 槓上開花", japanese="嶺上開花",
                play=lambda w: w.situation.replacement_tile, reads="replacement_tile"),
        Pattern("generals_and_soldiers", 2, "Generals and Soldiers", "将帅领兵 將帥領兵", japanese="将帥領兵",
                tiles=lambda t: t.kinds <= _HEADS_AND_TAILS),
        Pattern("concealed_hand", 1, "Concealed Hand", "门清 門清", japanese="門前清",
                play=lambda w: not w.claimed, reads="claims"),
        self_drawn(1),
        READY,
        Pattern("dealer", 1, "Dealer", "庄家 莊家", japanese="親", play=lambda w: w.is_dealer,
                reads="dealer"),
        any_win(settings),
        Pattern("half_melded_hand", 1, "Half Melded Hand", "半求",
                play=lambda w: w.claimed == 2 and w.self_drawn, reads="self_drawn claims"),
        Pattern("four_pairs", 1, "Four Pairs", "四对子 四對子", japanese="四対子",
                tiles=lambda t: t.form == PAIRS, form=PAIRS),
        ONE_COLOUR,
        Pattern("no_heads_or_tails", 1, "No Heads or Tails", "断头尾 斷頭尾", japanese="断頭尾",
                tiles=lambda t: t.kinds.isdisjoint(_HEADS_AND_TAILS)),
        Pattern("last_discard", 1, "Last Discard", "河底捞鱼 河底撈魚",
                play=lambda w: w.situation.last_wall_tile and not w.self_drawn,
                reads="last_wall_tile self_drawn"),
        Pattern("dealer_repeat", 2 if repeats == "two_each" else 1, "Dealer Repeat", "连庄 連莊",
                japanese="連荘", play=lambda w: w.is_dealer and w.situation.dealer_repeats,
                reads="dealer_repeats dealer", doubles=repeats == "double"),
    )
    # fmt: on


def _tai_from_dealer(rules: RuleSet, win: WinToPay) -> dict[str, int]:
    """The dealer's own tai raise a payment from the dealer. In the dealer's win they are in the total."""
    if win.seat == DEALER:
        return {}
    tai, repeats = win.total + rules.value_of("dealer"), win.situation.dealer_repeats
    if each := rules.value_of("dealer_repeat"):
        tai += each * (tai if repeats and rules.settings["dealer_repeats"] == "double" else repeats)
    return {"dealer": min(tai, rules.limit or tai) - win.total}


def tariff(settings: Settings) -> Tariff:
    return Tariff(unit=settings.number("unit"), base=settings.number("base"), dealer_points=_tai_from_dealer)


def penalise(rules: RuleSet, offence: Offence) -> Penalty | None:
    amount = rules.settings.number("false_win")
    return to_each_opponent(offence, amount, rules.seats) if amount else None


def build(settings: Settings) -> RuleSet:
    four_alike = bool(settings["four_alike_as_pairs"])
    return RuleSet(
        name="xiangqi",
        title=message("xiangqi.title"),
        game="xiangqi",
        unit="tai",
        patterns=_patterns(settings),
        settings=settings,
        supply=dict.fromkeys(XIANGQI, 4),
        plain_shapes=Shapes(2, (RED, BLACK), frozenset(XIANGQI), four_alike_as_pairs=four_alike),
        pay=tariff(settings),
        penalise=penalise,
        asks=("dealer_repeats",),
    )
