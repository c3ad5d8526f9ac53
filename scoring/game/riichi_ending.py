"""When a riichi game may end, and what its final scores come to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tilesight.scoring.payments import tidy

_POINTS_IN_A_RESULT = 1000
_SMALLEST_STICK = 100


@dataclass(frozen=True, kw_only=True)
class Ending:
    """The defaults are Tenhou's."""

    bust: bool = True
    last_dealer_stops: bool = True
    extra_round: bool = True
    target: int = 30_000
    sticks_to_first: bool = True
    ties_share: bool = False
    uma: tuple[int, int] = (20, 10)
    """What first and second gain, and the last two lose. With three players there is no second."""
    oka: bool = True
    """Whether results are counted from the target, with the difference from the start going to first."""

    def places(self, totals: Sequence[float], players: Collection[int]) -> dict[int, int]:
        """Unless it is shared, a tie goes to whoever sat nearer the first dealer."""
        ranks = {player: (totals[player], 0 if self.ties_share else -player) for player in players}
        return {one: 1 + sum(other > rank for other in ranks.values()) for one, rank in ranks.items()}

    def leftover_shares(self, totals: Sequence[float], players: Collection[int], points: int) -> list[float]:
        """What each player gets of the points left on the table."""
        firsts = sorted(player for player, place in self.places(totals, players).items() if place == 1)
        each = points // len(firsts) // _SMALLEST_STICK * _SMALLEST_STICK
        shares: list[float] = [each * (player in firsts) for player in range(len(totals))]
        shares[firsts[0]] += points - each * len(firsts)
        return shares

    def results(self, totals: Sequence[float], players: Collection[int], start: float) -> tuple[float, ...]:
        """Each player's score in thousands, after uma and oka, to one decimal."""
        places, (first, second) = self.places(totals, players), self.uma
        gains = [first, second] if len(players) > 3 else [first]
        bonuses: list[float] = [*gains, *[0] * (len(players) - 2 * len(gains)), *(-g for g in gains[::-1])]
        ante = max(self.target - start, 0) / _POINTS_IN_A_RESULT if self.oka else 0
        bonuses[0] += ante * len(players)
        exact = [(total - start) / _POINTS_IN_A_RESULT for total in totals]
        for player, place in places.items():
            tied = list(places.values()).count(place)
            exact[player] += sum(bonuses[place - 1 : place - 1 + tied]) / tied - ante
        rounded = [round(result, 1) for result in exact]
        # First place takes up what the rounding leaves over.
        rounded[min(places, key=places.__getitem__)] += round(sum(exact), 1) - sum(rounded)
        return tuple(map(tidy, rounded))
