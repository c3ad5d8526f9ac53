"""Japanese riichi. The defaults are those of Tenhou's ranked tables."""

from dataclasses import replace

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.game.events import ABORTIVE_DRAWS
from tilesight.scoring.game.riichi import RiichiRotation
from tilesight.scoring.game.riichi_ending import Ending
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import MAHJONG
from tilesight.scoring.rules.builtin.common import sets_and_pair
from tilesight.scoring.rules.builtin.riichi import dora, points
from tilesight.scoring.rules.builtin.riichi.profiles import OPTIONS, PROFILES, ROUNDS
from tilesight.scoring.rules.builtin.riichi.yaku import yaku_table
from tilesight.scoring.rules.options import Settings, with_defaults
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation, clash, impossible

__all__ = ["OPTIONS", "build", "rotation_of", "rules_of"]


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
    options = with_defaults(settings.options, PROFILES[str(settings["profile"])])
    return rules_of(replace(settings, options=options), three=False)


def rules_of(settings: Settings, *, three: bool) -> RuleSet:
    """The rules for four, or what those for `three` share with them."""
    return RuleSet(
        name="riichi",
        title=message("riichi.title"),
        game="mahjong",
        unit="han",
        minimum=1,
        minimum_note=message("riichi.no_yaku"),
        patterns=(*yaku_table(settings, three=three), *dora.dora_table(settings, three=three)),
        settings=settings,
        supply=dict.fromkeys(MAHJONG, 4),
        plain_shapes=replace(sets_and_pair(4), four_alike_as_pairs=False),
        value=points.value,
        refuse=_refuse,
        extremes=dora.best_indicators,
        pay=points.pay,
        penalise=points.penalise,
        asks=(
            "winning_tile",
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
        rotation=rotation_of(settings),
        has_red_fives=bool(settings["red_fives"]),
    )


def rotation_of(settings: Settings) -> RiichiRotation:
    start = int(settings["starting_points"])
    ending = Ending(
        bust=bool(settings["bust"]) and start > 0,
        last_dealer_stops=bool(settings["last_dealer_stops"]),
        extra_round=bool(settings["extra_round"]),
        target=int(settings["target"]),
        sticks_to_first=settings["leftover_sticks"] == "first",
        ties_share=settings["ties"] == "shared",
        uma=(int(settings["uma_first"]), int(settings.get("uma_second", 0))),
        oka=bool(settings["oka"]),
    )
    return RiichiRotation(
        rounds=ROUNDS[str(settings["length"])],
        starting_points=start,
        abortive_draws=tuple(why for why in ABORTIVE_DRAWS if settings.get(why, False)),
        nagashi_mangan=bool(settings["nagashi_mangan"]),
        several_winners=str(settings["several_winners"]),
        several_yakuman=bool(settings["yakuman_add"] or settings["double_yakuman"]),
        ending=ending,
    )
