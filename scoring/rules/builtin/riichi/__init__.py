"""Japanese riichi. The defaults are those of Tenhou's ranked tables."""

from dataclasses import replace

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.game.riichi import RiichiRotation
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import MAHJONG
from tilesight.scoring.rules.builtin.common import sets_and_pair
from tilesight.scoring.rules.builtin.riichi import dora, points
from tilesight.scoring.rules.builtin.riichi.yaku import yaku_table
from tilesight.scoring.rules.options import Option, Settings, choice
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, clash, impossible

_ROUNDS = {"east_and_south": 2, "east": 1}

OPTIONS = (
    Option("red_fives", True, message("riichi.red_fives")),
    Option("open_tanyao", True, message("riichi.open_tanyao")),
    Option("ippatsu_and_ura", True, message("riichi.ippatsu_and_ura")),
    Option("round_up_to_mangan", False, message("riichi.round_up_to_mangan")),
    Option("double_yakuman", False, message("riichi.double_yakuman")),
    Option("counted_yakuman", True, message("riichi.counted_yakuman")),
    Option("yakuman_add", True, message("riichi.yakuman_add")),
    choice(
        "double_wind_fu",
        message("riichi.double_wind_fu"),
        {fu: message("riichi.so_many_fu").format(fu=fu) for fu in ("4", "2")},
    ),
    Option("starting_points", 25_000, message("riichi.starting_points")),
    choice("length", message("riichi.length"), {name: message(f"riichi.length.{name}") for name in _ROUNDS}),
)


def _refuse(situation: Situation, melds: tuple[Meld, ...]) -> TilesightError | None:
    if not situation.ready_declared:
        return None
    said = "ready_when" if situation.ready_when else "ready_declared"
    if situation.first_turn:
        return clash(said, "first_turn")
    if not all(meld.concealed for meld in melds):
        return impossible(message("riichi.open_hand"), said)
    return None


def build(settings: Settings) -> RuleSet:
    return RuleSet(
        name="riichi",
        title=message("riichi.title"),
        game="mahjong",
        unit="han",
        minimum=1,
        minimum_note=message("riichi.no_yaku"),
        patterns=(*yaku_table(settings), *dora.dora_table(settings)),
        settings=settings,
        supply=dict.fromkeys(MAHJONG, 4),
        plain_shapes=replace(sets_and_pair(4), four_alike_as_pairs=False),
        value=points.value,
        refuse=_refuse,
        extremes=dora.best_indicators,
        pay=points.pay,
        penalise=points.penalise,
        asks=(
            "round_wind",
            "last_wall_tile",
            "replacement_tile",
            "robbed_kong",
            "first_turn",
            "ready_declared",
            "ready_when",
            "dora_indicators",
            *(("ippatsu", "ura_indicators") if settings["ippatsu_and_ura"] else ()),
            "honba",
            "riichi_sticks",
            "liable",
        ),
        rotation=RiichiRotation(
            rounds=_ROUNDS[str(settings["length"])], starting_points=int(settings["starting_points"])
        ),
        has_red_fives=bool(settings["red_fives"]),
        scores_sole_wait=False,
    )
