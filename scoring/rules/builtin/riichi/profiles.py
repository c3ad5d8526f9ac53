"""Riichi's options, and the rule books that set them otherwise than Tenhou does."""

from tilesight.base.messages import message
from tilesight.scoring.game.events import ABORTIVE_DRAWS
from tilesight.scoring.game.riichi import SEVERAL_WINNERS
from tilesight.scoring.rules.options import Option, Value, choice

ROUNDS = {"east_and_south": 2, "east": 1}
_MOST_UMA = 1000

_TOURNAMENT: dict[str, Value] = {
    **dict.fromkeys(("bust", "last_dealer_stops", "extra_round", "nagashi_mangan", *ABORTIVE_DRAWS), False),
    "ties": "shared",
}
_UMA_15_5: dict[str, Value] = {"uma_first": 15, "uma_second": 5}

PROFILES: dict[str, dict[str, Value]] = {
    "tenhou": {},
    "wrc": {
        **_TOURNAMENT,
        **_UMA_15_5,
        "red_fives": False,
        "round_up_to_mangan": True,
        "starting_points": 30_000,
        "leftover_sticks": "lost",
        "several_winners": "first_only",
        "liable_for_four_kongs": True,
    },
    "ema": {
        **_TOURNAMENT,
        **_UMA_15_5,
        "red_fives": False,
        "counted_yakuman": False,
        "yakuman_add": False,
        "starting_points": 30_000,
        "several_winners": "all_with_counters",
        "liable_pays_counters": False,
    },
    "m_league": {
        **_TOURNAMENT,
        "round_up_to_mangan": True,
        "counted_yakuman": False,
        "double_wind_fu": "2",
        "uma_first": 30,
        "several_winners": "first_only",
        "liable_for_four_kongs": True,
    },
    "mahjong_soul": {
        **_UMA_15_5,
        "double_yakuman": True,
        "oka": False,
        "three_winners": False,
        "liability": "yakuman",
    },
}
"""The defaults that each one changes. All are known at second hand."""


def _flag(name: str, default: bool) -> Option:
    return Option(name, default, message(f"riichi.{name}"))


def _choice(name: str, *values: str) -> Option:
    labels = {value: message(f"riichi.{name}.{value}") for value in values}
    return choice(name, message(f"riichi.{name}"), labels)


OPTIONS = (
    _choice("profile", *PROFILES),
    _choice("length", *ROUNDS),
    _flag("red_fives", True),
    _flag("open_tanyao", True),
    _flag("ippatsu_and_ura", True),
    _flag("round_up_to_mangan", False),
    _flag("double_yakuman", False),
    _flag("counted_yakuman", True),
    _flag("yakuman_add", True),
    choice(
        "double_wind_fu",
        message("riichi.double_wind_fu"),
        {fu: message("riichi.so_many_fu").format(fu=fu) for fu in ("4", "2")},
    ),
    _choice("liability", "whole_hand", "yakuman"),
    _flag("liable_pays_counters", True),
    _flag("liable_for_four_kongs", False),
    _choice("several_winners", *SEVERAL_WINNERS),
    *(_flag(why, True) for why in ABORTIVE_DRAWS),
    _flag("nagashi_mangan", True),
    Option("starting_points", 25_000, message("riichi.starting_points")),
    Option("target", 30_000, message("riichi.target")),
    _flag("bust", True),
    _flag("last_dealer_stops", True),
    _flag("extra_round", True),
    _choice("leftover_sticks", "first", "lost"),
    _choice("ties", "first_seats", "shared"),
    Option("uma_first", 20, message("riichi.uma_first"), bounds=(0, _MOST_UMA)),
    Option("uma_second", 10, message("riichi.uma_second"), bounds=(0, _MOST_UMA)),
    _flag("oka", True),
)
