"""From han and fu to base points, and from those to who pays what."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.riichi import MANGAN_POINTS, STICK_POINTS, self_draw_multiples
from tilesight.scoring.payments import (
    Offence,
    PaymentLine,
    PaymentLines,
    Penalty,
    WinToPay,
    line,
    payers_of,
    worth_showing,
)
from tilesight.scoring.rules.builtin.riichi.fu import fu_lines, fu_of, narrow_wait
from tilesight.scoring.rules.builtin.riichi.yaku import YAKUMAN_HAN
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.options import Value
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.rules.scorecard import Limit, Tally
from tilesight.scoring.situation import DEALER

_YAKUMAN_POINTS = 8000
_NEARLY_MANGAN_POINTS = 1920
"""4 han 30 fu, or 3 han 60 fu."""
_LIMITS = (
    (YAKUMAN_HAN, "yakuman", _YAKUMAN_POINTS),
    (11, "sanbaiman", 6000),
    (8, "baiman", 4000),
    (6, "haneman", 3000),
    (5, "mangan", MANGAN_POINTS),
)
"""From how many han each limit holds, and its base points."""
_COUNTER_POINTS = 100
"""For each opponent."""
_LIABLE_FOR = frozenset(("daisangen", "daisuushii"))
_POSSIBLE_FU = (25, *range(20, 171, 10))
_PRICES_KEPT = 4096

_Won = tuple[str, int, int]
"""The winner's seat, the han and the fu."""


class Base(NamedTuple):
    """What every payment is a multiple of."""

    points: int
    limit: str | None


def _base(rules: RuleSet, han: int, fu: int | None, *, is_yakuman: bool) -> Base:
    settings = rules.settings
    return _base_under(han, fu, is_yakuman, settings["counted_yakuman"], settings["round_up_to_mangan"])


@lru_cache(_PRICES_KEPT)
def _base_under(han: int, fu: int | None, is_yakuman: bool, counts_yakuman: Value, rounds_up: Value) -> Base:
    if is_yakuman and han >= YAKUMAN_HAN:
        return Base(_YAKUMAN_POINTS * (han // YAKUMAN_HAN), "yakuman")
    for least, limit, points in _LIMITS:
        if han >= least and (limit != "yakuman" or counts_yakuman):
            return Base(points, limit)
    points = (fu or 0) << (han + 2)
    if points >= (_NEARLY_MANGAN_POINTS if rounds_up else MANGAN_POINTS):
        return Base(MANGAN_POINTS, "mangan")
    return Base(points, None)


def value(rules: RuleSet, win: Win, tally: Tally) -> Tally:
    """Adds the fu. The best reading pays most, then is a yakuman, then has most han, then most fu."""
    if not tally.wins:
        yaku = [(pattern, times) for pattern, times in tally.earned if not pattern.outside_minimum]
        return Tally(False, tally.towards_minimum, tally.towards_minimum, tally.towards_minimum, yaku)
    yakuman, is_pinfu = [], False
    for pattern, times in tally.earned:
        if pattern.value >= YAKUMAN_HAN:
            yakuman.append((pattern, times))
        is_pinfu |= pattern.id == "pinfu"
    # Pinfu adds no han to a yakuman, so a narrow wait is then the better reading.
    is_pinfu = is_pinfu and not (yakuman and narrow_wait(win))
    lines = fu_lines(win, is_pinfu=is_pinfu, double_wind_fu=int(rules.settings["double_wind_fu"]))
    fu = fu_of(lines) or None
    earned, han, uncapped = tally.earned, tally.total, tally.uncapped
    if yakuman:
        earned = yakuman if rules.settings["yakuman_add"] else [max(yakuman, key=lambda each: each[0].value)]
        uncapped = sum(pattern.value * times for pattern, times in earned)
        han = min(uncapped, rules.limit or uncapped)
    base = _base(rules, han, fu, is_yakuman=bool(yakuman))
    worth, limit = (base.points, bool(yakuman), han, fu or 0), _limit(base, han, fu, bool(yakuman))
    return Tally(True, han, uncapped, tally.towards_minimum, earned, worth, fu, lines, limit)


@lru_cache(256)
def _limit(base: Base, han: int, fu: int | None, is_yakuman: bool) -> Limit | None:
    if base.limit is None:
        return None
    reason = "yakuman" if is_yakuman else "han" if han >= _LIMITS[-1][0] else "fu"
    values = {"han": han, "fu": fu, "base": base.points, "limit": _limit_name(base)}
    return Limit(base.limit, _limit_name(base), message(f"limit.by_{reason}").format(**values))


def _limit_name(base: Base) -> Text:
    if (times := base.points // _YAKUMAN_POINTS) > 1:
        return message("limit.several_yakuman").format(times=times)
    return message(f"limit.{base.limit}")


def pay(rules: RuleSet, win: WinToPay) -> PaymentLines | None:
    if not win.patterns:
        _check_bare_total(rules, win)
    if (payers := payers_of(win, rules.seats)) is None:
        return None
    situation, opponents = win.situation, len(rules.seats) - 1
    base = _base(rules, win.total, win.fu, is_yakuman=_is_yakuman(rules, win))
    lines: PaymentLines = ()
    hand, shared, counter_payers = (win.seat, win.total, win.fu or 0), base.points, payers
    if situation.liable and (owed := _liable_points(rules, win, base)):
        borne = owed if situation.self_drawn else owed // 2
        wording = message("payments.liable_alone" if situation.self_drawn else "payments.liable_half")
        lines = worth_showing(
            [_share("liable", wording, hand, borne, _times_in_all(rules, win), (situation.liable,))]
        )
        shared -= borne
        if not shared or rules.settings["liable_pays_counters"]:
            counter_payers = (situation.liable,)
    lines += _hand_lines(hand, base, shared, payers, bool(situation.self_drawn))
    return lines + _table_lines(win.seat, situation.honba, counter_payers, opponents, situation.riichi_sticks)


@lru_cache(_PRICES_KEPT)
def _hand_lines(hand: _Won, base: Base, shared: int, payers: tuple[str, ...], is_drawn: bool) -> PaymentLines:
    """What is paid for the part of the base that is `shared`, for which nobody is liable."""
    wording, named = _hand_wording(base)
    multiples = _multiples(hand[0], payers, is_drawn=is_drawn).items()
    return worth_showing(
        _share("hand", wording, hand, shared, times, who, **named) for times, who in multiples
    )


@lru_cache(_PRICES_KEPT)
def _table_lines(
    winner: str, counters: int, payers: tuple[str, ...], opponents: int, sticks: int
) -> PaymentLines:
    """What is paid for the counters and the sticks."""
    each = _COUNTER_POINTS * opponents // len(payers)
    values = (("n", sticks), ("each", STICK_POINTS))
    return worth_showing(
        [
            line(
                "counters",
                message("payments.counters"),
                counters * each,
                payers,
                winner,
                n=counters,
                each=each,
            ),
            PaymentLine("sticks", message("payments.sticks"), sticks * STICK_POINTS, (), winner, values),
        ]
    )


def penalise(rules: RuleSet, offence: Offence) -> Penalty:
    """A self-drawn mangan in reverse."""
    description, seat = message("riichi.penalty"), offence.seat
    if seat is None:
        return Penalty(description)
    lines = [
        line("false_win", message("payments.reverse_mangan"), MANGAN_POINTS * times, [seat], other)
        for times, others in _multiples(seat, rules.seats, is_drawn=True).items()
        for other in others
    ]
    return Penalty(description, worth_showing(lines))


def _check_bare_total(rules: RuleSet, win: WinToPay) -> None:
    if win.total < min(rules.minimum, 1):
        raise TilesightError("bad_request", message("riichi.no_yaku"), ["total"])
    if win.fu not in _POSSIBLE_FU and (win.fu is not None or win.total < _LIMITS[-1][0]):
        raise TilesightError("bad_request", message("riichi.needs_fu"), ["fu"])


def _is_yakuman(rules: RuleSet, win: WinToPay) -> bool:
    """A bare total is taken for yakuman if it has no fu and is a multiple of one."""
    if win.total < YAKUMAN_HAN:
        return False
    if not win.patterns:
        return win.fu is None and not win.total % YAKUMAN_HAN
    return any(rules.value_of(name) >= YAKUMAN_HAN for name in win.patterns)


def _liable_points(rules: RuleSet, win: WinToPay, base: Base) -> int:
    """How much of the base a liable player answers for."""
    fed = _LIABLE_FOR | {"suukantsu"} if rules.settings["liable_for_four_kongs"] else _LIABLE_FOR
    yakuman = sum(rules.value_of(name) // YAKUMAN_HAN for name in win.patterns & fed)
    if not win.patterns:
        yakuman = _is_yakuman(rules, win)
    if yakuman and rules.settings["liability"] == "whole_hand":
        return base.points
    return min(_YAKUMAN_POINTS * yakuman, base.points)


def _hand_wording(base: Base) -> tuple[Text, dict[str, Text | float]]:
    if base.limit is None:
        return message("payments.han_and_fu"), {}
    if (yakuman := base.points // _YAKUMAN_POINTS) > 1:
        return message("payments.several_yakuman"), {"n": yakuman}
    return message("payments.limit_hand"), {"limit": _limit_name(base)}


def _multiples(winner: str, payers: tuple[str, ...], *, is_drawn: bool) -> dict[int, tuple[str, ...]]:
    """Who pays how many times the base."""
    return self_draw_multiples(winner, payers) if is_drawn else {6 if winner == DEALER else 4: payers}


def _times_in_all(rules: RuleSet, win: WinToPay) -> int:
    payers = payers_of(win, rules.seats) or ()
    multiples = _multiples(win.seat, payers, is_drawn=bool(win.situation.self_drawn))
    return sum(times * len(who) for times, who in multiples.items())


def _share(
    code: str,
    wording: Text,
    hand: _Won,
    base: int,
    times: int,
    payers: tuple[str, ...],
    **values: Text | float,
) -> PaymentLine:
    winner, han, fu = hand
    amount = ceil(base * times / 100) * 100
    return line(code, wording, amount, payers, winner, han=han, fu=fu, base=base, times=times, **values)
