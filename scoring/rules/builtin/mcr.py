"""The Chinese Official rules, as the Mahjong International League reads them."""

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.payments import Offence, Penalty, to_each_opponent
from tilesight.scoring.rules.builtin.common import SUPPLY_144, fine, sets_and_pair
from tilesight.scoring.rules.builtin.mcr_fan import fan_table
from tilesight.scoring.rules.options import UNIT_STAKE, Settings, base_stake, choice
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff

OPTIONS = (
    choice(
        "false_win",
        message("mcr.false_win"),
        {
            "national": message("mcr.false_win.national"),
            "mil": message("mcr.false_win.mil"),
            "natsuki": message("mcr.false_win.natsuki"),
        },
    ),
    base_stake(8),
    UNIT_STAKE,
)


def _penalise(rules: RuleSet, offence: Offence) -> Penalty:
    book, short = rules.settings["false_win"], offence.short_of_ready
    is_grave = short is not None if book == "natsuki" else bool(short)
    amount = (20 if is_grave else 10) * rules.settings.number("unit")
    if book == "mil":
        return fine(offence, 4 * amount)
    penalty = to_each_opponent(offence, amount, rules.seats)
    if book == "national" and short is not None and short >= 2:
        description = message("mcr.disqualified").format(penalty=penalty.description)
        return Penalty(description, penalty.lines, disqualified=True)
    return penalty


def build(settings: Settings) -> RuleSet:
    return RuleSet(
        name="mcr",
        title=message("mcr.title"),
        game="mahjong",
        unit="points",
        minimum=8,
        patterns=fan_table(settings.patterns_off, wmo=False),
        settings=settings,
        supply=SUPPLY_144,
        plain_shapes=sets_and_pair(4),
        pay=Tariff(unit=settings.number("unit"), base=settings.number("base"), all_pay_base=True),
        penalise=_penalise,
        rotation=Rotation(stays_after_win=False, stays_after_draw=False, false_win_ends_hand=False),
        script="zh-Hans",
    )
