"""Totals by player over many games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.payments import tidy
from tilesight.scoring.rules.registry import built_in, rule_name
from tilesight.scoring.sheet.names import same_name, shown
from tilesight.scoring.sheet.results import PlayerSummary, Summary, host_note
from tilesight.scoring.sheet.transfers import Transfer, transfers

MAX_GAMES = 5000
MOST_SETTLING_UP = 40
"""A table of more players than this lists no transfers."""


@schema()
class PlayerTotals(NamedTuple):
    name: Text
    games: int
    firsts: int
    result: float
    wins: int
    self_draws: int
    deal_ins: int


@schema()
class Standings(NamedTuple):
    """The games of one rule set. Money and riichi's points cannot be added up."""

    rules: str
    title: Text
    games: int
    players: list[PlayerTotals]
    """Best first. They are matched by name."""
    transfers: list[Transfer]
    """The fewest that settle up all these games. They number the players as `players` has them."""
    notes: list[Text]


def standings(summaries: Iterable[Summary], evening: str | None = None) -> list[Standings]:
    """One table for each rule set: of the games of one evening, such as `2026-03-07`, or of all.

    A game that is given twice counts once, as it stood last. One in which nothing has happened is left out.
    """
    by_rules = defaultdict(list)
    for game in {each.id: each for each in summaries}.values():
        if evening in (None, game.evening) and (
            game.hands or any(p.wins for p in game.players) or _has_moved(game)
        ):
            by_rules[rule_name(game.rules)].append(game)
    return [_table(name, games) for name, games in by_rules.items()]


def refuse_too_many_games(games: object) -> None:
    if isinstance(games, Sequence) and len(games) > MAX_GAMES:
        raise TilesightError("too_large", message("history.too_many").format(limit=MAX_GAMES))


def _has_moved(game: Summary) -> bool:
    return len({player.total for player in game.players}) > 1


def _table(rules: str, games: list[Summary]) -> Standings:
    played: dict[str | int, list[PlayerSummary]] = defaultdict(list)
    names: dict[str | int, Text] = {}
    for game in games:
        for number, player in enumerate(game.players):
            if player.place or player.result:
                played[who := same_name(player.name) or number].append(player)
                names[who] = Text.plain(player.name) if player.name else shown([""] * (number + 1))[number]
    players = sorted((_added(names[who], each) for who, each in played.items()), key=lambda it: -it.result)
    host_money, paid = tidy(sum(game.host_money for game in games)), []
    if len(players) <= MOST_SETTLING_UP:
        paid = transfers([each.name for each in players], [each.result for each in players], host_money)
    return Standings(rules, built_in(rules).title, len(games), players, paid, host_note(host_money))


def _added(name: Text, games: list[PlayerSummary]) -> PlayerTotals:
    return PlayerTotals(
        name,
        len(games),
        sum(game.place == 1 for game in games),
        tidy(sum(game.result for game in games)),
        sum(game.wins for game in games),
        sum(game.self_draws for game in games),
        sum(game.deal_ins for game in games),
    )
