"""The han and fu that a riichi hand can have, for a win that is entered without its tiles."""

from tilesight.base.messages import message
from tilesight.scoring.game.rotation import Total

YAKUMAN_HAN = 13

_LIMITS = {5: "mangan", 6: "haneman", 8: "baiman", 11: "sanbaiman", YAKUMAN_HAN: "yakuman"}
_FU = (20, 25, *range(30, 171, 10))
_LEAST_HAN = {
    False: {20: YAKUMAN_HAN, 25: 2},
    True: {20: 2, 25: 3, 110: 2},
}
"""On a discard and on a self-draw. 20 fu is a self-drawn pinfu, and 25 is seven pairs."""
_MOST_FU_AT_LOW_HAN = 110
"""More need three kongs or three concealed pungs, and so at least 3 han."""
_MOST_FU_OFFERED = {1: 110, 2: 110, 3: 70, 4: 40}
"""More would be a mangan all the same."""


def possible_fu(han: int, *, self_drawn: bool | None, any_han: bool = False) -> list[int]:
    """The fu that can go with so many han, or with `any_han`. None are needed from a mangan up."""
    if han >= min(_LIMITS):
        return []
    ways = (False, True) if self_drawn is None else (self_drawn,)

    def least_han(fu: int) -> int:
        return 3 if fu > _MOST_FU_AT_LOW_HAN else min(_LEAST_HAN[way].get(fu, 0) for way in ways)

    return [fu for fu in _FU if any_han or least_han(fu) <= han]


def usual_totals(*, self_drawn: bool | None, several_yakuman: bool) -> list[Total]:
    totals = [
        Total(han, fu, message("sheet.han_and_fu").format(han=han, fu=fu))
        for han, most in _MOST_FU_OFFERED.items()
        for fu in possible_fu(han, self_drawn=self_drawn)
        if fu <= most
    ]
    totals += [Total(han, None, message(f"limit.{name}")) for han, name in _LIMITS.items()]
    for times in (2, 3) if several_yakuman else ():
        totals.append(Total(YAKUMAN_HAN * times, None, message("limit.several_yakuman").format(times=times)))
    return totals
