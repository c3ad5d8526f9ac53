"""What a game comes to: the places, who pays whom, each player's wins, and the totals hand by hand."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import ALWAYS, AtMost, Range, schema
from tilesight.scoring.game.state import MAX_HANDS, MAX_PLAYERS, Game
from tilesight.scoring.payments import figure
from tilesight.scoring.sheet.entries import CALLS, Id, Time
from tilesight.scoring.sheet.names import distinct
from tilesight.scoring.sheet.paid import Amount, Word
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.steps import Log
from tilesight.scoring.sheet.transfers import Transfer, transfers

SUMMARY_FORMAT = 1

_HANDS = (*CALLS, "draw")
_FIRST_HOUR_OF_A_DAY = 6

_Count = Annotated[int, Range(0, MAX_HANDS)]


@schema()
class PlayerResult(NamedTuple):
    player: int
    name: Text
    place: int | None
    """1 is first. Null for whoever has not played."""
    total: float
    result: float
    """What the game wins or loses; in riichi, thousands of points after uma and oka."""
    wins: int
    self_draws: int
    deal_ins: int


@schema()
class BestHand(NamedTuple):
    at: int
    """Its row."""
    player: int | None
    total: int | None
    hand: str | None
    text: Text


@schema()
class Chart(NamedTuple):
    labels: list[Text]
    totals: list[list[float]]
    """For each player, a total for each label."""


@schema("GameResults")
class Outcome(NamedTuple):
    """The results, as if the game ended now."""

    players: list[PlayerResult]
    """Best first."""
    transfers: list[Transfer]
    """The fewest that settle up."""
    notes: list[Text]
    best_hand: BestHand | None
    chart: Chart


@schema()
class PlayerSummary(NamedTuple):
    name: Word
    """Blank for a player who has none."""
    total: Amount
    result: Amount
    wins: _Count
    self_draws: _Count
    deal_ins: _Count
    place: Annotated[Annotated[int, Range(1, MAX_PLAYERS)] | None, ALWAYS] = None


@schema()
class Summary(NamedTuple):
    """All that a list of games needs of one, the same in every language."""

    format: Annotated[int, Range(1, SUMMARY_FORMAT)]
    id: Id
    rules: Word
    finished: bool
    hands: _Count
    host_money: Amount
    players: Annotated[list[PlayerSummary], AtMost(MAX_PLAYERS)]
    started: Annotated[Time | None, ALWAYS] = None
    evening: Annotated[Word | None, ALWAYS] = None
    """The local date. A game begun before 06:00 belongs to the day before."""


def outcome_of(log: Log, game: Game) -> Outcome:
    rotation, names, rows = log.setting.rules.rotation, log.setting.names, log.rows
    hands = [row for row in rows if row.kind in _HANDS]
    took_part = sorted({player for row in hands for player in row.game.order} or game.order)
    closed = rotation.closed(game)
    places, results = rotation.places(closed, took_part), rotation.results(closed, took_part)
    wins = {at: row for at, row in enumerate(rows) if row.kind == "win" and row.player is not None}
    drawn = [paid.player for paid in log.paid if paid.what == "self_drawn"]
    dealt_in = [paid.payer for paid in log.paid if paid.what == "discard" and not paid.same_discard]
    winners = [row.player for row in wins.values()]
    players = [
        PlayerResult(
            n, name, places.get(n), total, results[n], winners.count(n), drawn.count(n), dealt_in.count(n)
        )
        for n, (name, total) in enumerate(zip(names, game.totals, strict=True))
    ]
    return Outcome(
        sorted(players, key=lambda each: each.place or MAX_PLAYERS + 1),
        transfers(names, results, game.host_money),
        _notes(names, rows[-1].after if rows else game, closed),
        _best_hand(wins),
        _chart(log, game),
    )


def summary_of(log: Log, game: Game, outcome: Outcome, id: str, started: str | None) -> Summary:
    rules = log.kept.rules
    players = [
        PlayerSummary(name, it.total, it.result, it.wins, it.self_draws, it.deal_ins, it.place)
        for name, it in zip(distinct(log.names), sorted(outcome.players), strict=True)
    ]
    name, evening = rules.extends or rules.name, started and _evening_of(datetime.fromisoformat(started))
    return Summary(
        SUMMARY_FORMAT, id, name, game.finished, game.hands_played, game.host_money, players, started, evening
    )


def host_note(host_money: float) -> list[Text]:
    return [message("results.host_money").format(amount=figure(host_money))] if host_money else []


def _evening_of(time: datetime) -> str:
    day = time.toordinal() - (time.hour < _FIRST_HOUR_OF_A_DAY)
    return date.fromordinal(max(day, 1)).isoformat()


def _notes(names: Sequence[Text], played: Game, closed: Game) -> list[Text]:
    leftovers = [
        message("results.leftover_sticks").format(name=name, amount=figure(gain))
        for name, gain in zip(names, closed.gains_since(played), strict=True)
        if gain
    ]
    return [*host_note(played.host_money), *leftovers]


def _best_hand(wins: dict[int, Row]) -> BestHand | None:
    """The one with the highest total, and of those the one that paid most."""
    if not wins:
        return None
    at = max(wins, key=lambda at: (wins[at].total or 0, max(wins[at].amounts)))
    row = wins[at]
    return BestHand(at, row.player, row.total, str(row.hand) if row.hand else None, row.text)


def _chart(log: Log, game: Game) -> Chart:
    """A point for each hand and each adjustment. What is paid within a hand goes with the hand."""
    points = [(message("results.start"), log.setting.rules.rotation.start(len(log.names)).totals)]
    for row, paid in zip(log.rows, log.paid, strict=True):
        if paid.same_discard and points[1:]:
            points.pop()
        if row.kind in (*_HANDS, "adjustment") and paid.what != "not_counted":
            points.append((row.when, row.totals))
    if points[-1][1] != game.totals:
        points.append((message("results.end" if game.finished else "results.now"), game.totals))
    labels, totals = zip(*points, strict=True)
    return Chart(list(labels), [list(each) for each in zip(*totals, strict=True)])
