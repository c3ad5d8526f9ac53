"""Asking PyMahjongGB, a separate implementation of the Chinese Official rules."""

import random

from MahjongGB import MahjongFanCalculator

from tilesight.scoring import score

from .dealing import SEATS, deal_hand, deal_situation

_HONOURS = ("F1", "F2", "F3", "F4", "J3", "J2", "J1")
_PACKS = {"chow": "CHI", "pung": "PENG", "kong": "GANG", "concealed_kong": "GANG"}


def oracle_code(tile):
    return _HONOURS[tile.rank - 1] if tile.suit == "z" else f"{'WBT'['mps'.index(tile.suit)]}{tile.rank}"


def oracle_arguments(hand, situation):
    return (
        tuple(
            (_PACKS[meld.kind], oracle_code(meld.tiles[1]), int(not meld.concealed)) for meld in hand.melds
        ),
        tuple(map(oracle_code, hand.concealed)),
        oracle_code(hand.winning_tile),
        len(hand.bonus),
        situation.self_drawn,
        situation.last_of_kind,
        situation.replacement_tile or situation.robbed_kong,
        situation.last_wall_tile,
        SEATS.index(situation.seat_wind),
        SEATS.index(situation.round_wind),
    )


def deal_cases(seed, hands):
    rng = random.Random(seed)
    for _ in range(hands):
        hand = deal_hand(rng)
        yield hand, deal_situation(rng, hand)


def compare(seed, hands):
    """The hands whose totals differ, and the ids of all the fan that came up."""
    differing, seen = [], set()
    for hand, situation in deal_cases(seed, hands):
        theirs = MahjongFanCalculator(*oracle_arguments(hand, situation), True)
        ours = score(hand, "mcr", situation)
        seen.update(earned.pattern.id for earned in ours.patterns)
        if ours.total != sum(value * times for value, times, _, _ in theirs):
            differing.append(
                (str(hand), situation.to_json(), ours.total, [fan[:2] + fan[3:] for fan in theirs])
            )
    return differing, seen
