"""Xiangqi mahjong with one ordinary chess set."""

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.hands.tiles import BLACK, RED, XIANGQI
from tilesight.scoring.rules.builtin import xiangqi
from tilesight.scoring.rules.options import Option, Settings
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.shapes.splits import Shapes

OPTIONS = (
    Option("players", 4, message("xiangqi_32.players"), bounds=(2, 4)),
    xiangqi.WIN_OPTION,
    *xiangqi.STAKES,
)

_GENERALS = (RED[0], BLACK[0])
_COPIES = (1, 2, 2, 2, 2, 2, 5)


def _patterns(settings: Settings) -> tuple[Pattern, ...]:
    # fmt: off
    return (
        xiangqi.heavenly_hand(6),
        Pattern("five_red_soldiers", 5, "Five Red Soldiers", "五兵合纵 五兵合縱", japanese="五兵合縦",
                tiles=lambda t: t.kinds == {RED[-1]}),
        Pattern("five_black_soldiers", 5, "Five Black Soldiers", "五卒连横 五卒連橫", japanese="五卒連横",
                tiles=lambda t: t.kinds == {BLACK[-1]}),
        Pattern("both_generals", 2, "Both Generals", "将帅听令 將帥聽令", japanese="将帥聴令",
                tiles=lambda t: t.pair in _GENERALS),
        xiangqi.self_drawn(2),
        xiangqi.ONE_COLOUR,
        xiangqi.last_piece(1),
        xiangqi.READY,
        xiangqi.any_win(settings),
    )
    # fmt: on


def build(settings: Settings) -> RuleSet:
    return RuleSet(
        name="xiangqi-32",
        title=message("xiangqi_32.title"),
        game="xiangqi",
        unit="tai",
        patterns=_patterns(settings),
        settings=settings,
        supply=dict(zip(XIANGQI, _COPIES * 2, strict=True)),
        plain_shapes=Shapes(1, (RED, BLACK), frozenset(XIANGQI), odd_pair=_GENERALS),
        pay=xiangqi.tariff(settings),
        penalise=xiangqi.penalise,
        rotation=Rotation(players=int(settings["players"])),
        has_kongs=False,
    )
