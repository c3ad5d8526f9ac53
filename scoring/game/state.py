"""Where a game stands between hands. Players are numbered from 0, the first dealer, in the order of play."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring.payments import Payments, tidy
from tilesight.scoring.situation import DEALER, FIELDS_BY_NAME, MAX_REPEATS, SEATS, read_seat

FORMAT = 1
MAX_SUM = 10**15
MAX_HANDS = 10_000
MAX_KONGS = 16
"""Four players with four each."""

CHECKER = Fields("bad_game")

_EXTRAS = ("honba", "riichi_sticks", "already_won", "next_dealer", "kongs")


class PaidKong(NamedTuple):
    player: int
    changes: tuple[float, ...]
    """What each player gained by it."""


@dataclass(frozen=True, kw_only=True)
class Game:
    totals: tuple[float, ...]
    dealer: int = 0
    round_wind: str = DEALER
    dealer_repeats: int = 0
    hands_played: int = 0
    finished: bool = False
    barred: tuple[int, ...] = ()
    """Who called a false win in the hand still being played."""
    honba: int = 0
    riichi_sticks: int = 0
    already_won: tuple[int, ...] = ()
    next_dealer: int | None = None
    """Set by the first win of a deal that goes on."""
    kongs: tuple[PaidKong, ...] = ()
    """Those of this deal, which may yet be paid back."""
    extras: tuple[str, ...] = field(default=(), repr=False)
    """Which of the fields from `honba` on its rules use. Only those are in its JSON."""

    @property
    def players(self) -> int:
        return len(self.totals)

    def seat_of(self, player: int) -> str:
        return SEATS[(player - self.dealer) % self.players]

    def player_at(self, seat: str) -> int:
        return (self.dealer + SEATS.index(seat)) % self.players

    def by_player(self, payments: Payments) -> tuple[float, ...]:
        return tuple(payments[(player - self.dealer) % self.players] for player in range(self.players))

    def after_paying(self, payments: Payments) -> "Game":
        gains = self.by_player(payments)
        return replace(self, totals=tuple(tidy(a + b) for a, b in zip(self.totals, gains, strict=True)))

    def to_json(self) -> dict[str, Any]:
        extras = {
            "honba": self.honba,
            "riichi_sticks": self.riichi_sticks,
            "already_won": list(self.already_won),
            "next_dealer": self.next_dealer,
            "kongs": [{"player": player, "changes": list(changes)} for player, changes in self.kongs],
        }
        return {
            "format": FORMAT,
            "dealer": self.dealer,
            "round_wind": self.round_wind,
            "dealer_repeats": self.dealer_repeats,
            "hands_played": self.hands_played,
            "finished": self.finished,
            "seats": [self.seat_of(player) for player in range(self.players)],
            "totals": list(self.totals),
            "barred": list(self.barred),
            **{name: extras[name] for name in self.extras},
        }


def read_game(data: Mapping[str, Any], fresh: Game) -> Game:
    """A game from its JSON. `fresh` supplies what is left out, and says which fields the rules use."""
    usual = fresh.to_json()
    given = replace(fresh, extras=_EXTRAS).to_json()
    # A generated client sends every field that it knows, whichever rules are played.
    said = CHECKER.table("game", data, given)
    given |= {name: value for name, value in said.items() if name in usual and value is not None}
    last = fresh.players - 1

    def whole(name: str, highest: int) -> int:
        return CHECKER.whole(f"game.{name}", given[name], 0, highest)

    def players(name: str) -> tuple[int, ...]:
        listed = read_list(f"game.{name}", given[name], fresh.players)
        return tuple(CHECKER.whole(f"game.{name}", player, 0, last) for player in listed)

    def kong(entry: object) -> PaidKong:
        parts = CHECKER.table("game.kongs", entry, PaidKong._fields)
        return PaidKong(
            CHECKER.whole("game.kongs.player", parts.get("player"), 0, last),
            read_sums("game.kongs.changes", parts.get("changes"), fresh.players),
        )

    CHECKER.whole("game.format", given["format"], 1, FORMAT)
    return replace(
        fresh,
        totals=read_sums("game.totals", given["totals"], fresh.players),
        dealer=whole("dealer", last),
        round_wind=read_seat(CHECKER, "game.round_wind", given["round_wind"]),
        dealer_repeats=whole("dealer_repeats", MAX_REPEATS),
        hands_played=whole("hands_played", MAX_HANDS),
        finished=CHECKER.flag("game.finished", given["finished"]),
        barred=players("barred"),
        honba=whole("honba", MAX_REPEATS),
        riichi_sticks=whole("riichi_sticks", FIELDS_BY_NAME["riichi_sticks"].highest),
        already_won=players("already_won"),
        next_dealer=None if given["next_dealer"] is None else whole("next_dealer", last),
        kongs=tuple(map(kong, read_list("game.kongs", given["kongs"], MAX_KONGS))),
    )


def read_list(where: str, value: object, longest: int) -> Iterable[object]:
    if not isinstance(value, list | tuple) or len(value) > longest:
        raise CHECKER.refusal(where, message("game.short_list").format(n=longest), value)
    return value


def read_sums(where: str, value: object, length: int) -> tuple[float, ...]:
    if not isinstance(value, list | tuple) or len(value) != length:
        raise CHECKER.refusal(where, message("game.sums").format(n=length), value)
    return tuple(CHECKER.number(where, amount, -MAX_SUM, MAX_SUM) for amount in value)
