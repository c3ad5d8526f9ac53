"""The choices that house rules have under every rule set: how the table plays, and how it pays."""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.rules.options import Option, Settings, choice, stake
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.tariff import Tariff

MAX_MULTIPLE = 100
MULTIPLES = ("self_draw", "discarder", "others", "self_draw_adds")


def with_sections(rules: RuleSet) -> RuleSet:
    """The rule set with `table` and `payments`, whose defaults are what it does now."""
    own = {(option.name, option.kind) for option in rules.settings.options}
    table, payments = (
        Settings(tuple(option for option in options if (option.name, option.kind) not in own))
        for options in (_table_options(rules), _payment_options(rules))
    )
    return replace(rules, table=table, payments=payments)


def _table_options(rules: RuleSet) -> tuple[Option, ...]:
    rotation = rules.rotation
    wins = {name: message(f"table.wins.{name}") for name in ("any", "self_drawn", "self_drawn_or_robbed")}
    options = [
        Option("players", rotation.players, message("table.players"), bounds=(2, 4)),
        choice("wins", message("table.wins"), wins),
        Option("claimed_chows", rules.claims_chows, message("table.claimed_chows")),
        Option("winner_deals", rotation.winner_deals, message("table.winner_deals")),
    ]
    # A game with its own way round the table says itself when the dealer stays.
    if type(rotation) is Rotation:
        options += [
            Option("dealer_stays_after_win", rotation.stays_after_win, message("table.stays_after_win")),
            Option("dealer_stays_after_draw", rotation.stays_after_draw, message("table.stays_after_draw")),
            Option("rounds", rotation.rounds or 4, message("table.rounds"), bounds=(1, 4)),
            Option("official_moves", rotation.official_moves, message("table.official_moves")),
            stake("host_fee", rotation.host_fee, message("table.host_fee")),
            stake("host_total", rotation.host_total, message("table.host_total")),
        ]
    return tuple(options)


def _payment_options(rules: RuleSet) -> tuple[Option, ...]:
    return (
        Option(
            "doubling",
            isinstance(rules.pay, Tariff) and rules.pay.doubles,
            message("house_payments.doubling"),
        ),
        *(share_options(rules.pay) if isinstance(rules.pay, Tariff) else ()),
        Option("dealer_double", False, message("house_payments.dealer_double")),
        Option("false_win", 0, message("house_payments.false_win"), is_stake=True, is_optional=True),
    )


def share_options(tariff: Tariff) -> tuple[Option, ...]:
    """Who pays a hand how many times."""
    bounds = (0, MAX_MULTIPLE)
    return (
        *(
            Option(
                name, getattr(tariff, name), message(f"house_payments.{name}"), bounds=bounds, is_stake=True
            )
            for name in MULTIPLES
        ),
        Option("robbed_kong_pays_all", tariff.robbed_kong_pays_all, message("house_payments.robbed_kong")),
    )
