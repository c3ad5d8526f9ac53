"""Settling up in the fewest payments."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.payments import figure, tidy

_MOST_SEARCHED = 14
"""With more parties than this, only pairs and threes that cancel out are looked for."""
_SMALL_GROUP = 3


@schema()
class Transfer(NamedTuple):
    payer: int | None
    payee: int | None
    """A player, or null for the host or the table."""
    amount: float
    text: Text


def transfers(names: Sequence[Text], results: Sequence[float], host_money: float) -> list[Transfer]:
    """The fewest that give each player their result. What goes to no player is the host's or the table's."""
    parties = [*names, message("results.host"), message("results.table")]
    balances = [*results, host_money, tidy(-sum(results) - host_money)]

    def transfer(payer: int, payee: int, amount: float) -> Transfer:
        text = message("pays.one_to_one").format(
            payer=parties[payer], payee=parties[payee], amount=figure(amount)
        )
        return Transfer(
            payer if payer < len(names) else None, payee if payee < len(names) else None, amount, text
        )

    groups = _most_groups(balances, [party for party, balance in enumerate(balances) if balance])
    return [transfer(*each) for group in groups for each in _within(group, balances)]


def _most_groups(balances: Sequence[float], parties: list[int]) -> list[list[int]]:
    """The parties in as many groups as can each settle among themselves. Each group saves one transfer."""
    if len(parties) > _MOST_SEARCHED:
        sizes = range(2, _SMALL_GROUP + 1)
        small = (group for size in sizes for group in combinations(parties, size))
        if not (found := next((g for g in small if not tidy(sum(balances[party] for party in g))), None)):
            return [parties]
        return [list(found), *_most_groups(balances, [party for party in parties if party not in found])]
    # For each subset, the order of its members in which their running sum is zero most often.
    best: list[tuple[int, float, tuple[int, ...]]] = [(0, 0, ())]
    for subset in range(1, 1 << len(parties)):
        last = max(
            (n for n in range(len(parties)) if subset >> n & 1), key=lambda n: best[subset ^ 1 << n][0]
        )
        zeros, total, order = best[subset ^ 1 << last]
        total = tidy(total + balances[parties[last]])
        best.append((zeros + (not total), total, (*order, parties[last])))
    groups: list[list[int]] = [[]]
    for party in best[-1][2]:
        groups[-1].append(party)
        if not tidy(sum(balances[each] for each in groups[-1])):
            groups.append([])
    return groups


def _within(group: list[int], balances: Sequence[float]) -> Iterator[tuple[int, int, float]]:
    """Whoever owes most pays whoever is owed most, until all are even."""
    left = {party: balances[party] for party in group}
    while left:
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        if (amount := min(-left[payer], left[payee])) <= 0:
            return
        yield payer, payee, amount
        left[payer], left[payee] = tidy(left[payer] + amount), tidy(left[payee] - amount)
