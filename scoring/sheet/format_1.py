"""Sheets from release 0.1.0, which kept the totals after each hand and none of its answers."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import read, schema
from tilesight.scoring.engine.next_hand import read_game
from tilesight.scoring.game.state import Game, Player
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.kept_rules import KeptRules
from tilesight.scoring.sheet.names import Names, shown
from tilesight.scoring.sheet.replay import Replay
from tilesight.scoring.sheet.setting import Setting
from tilesight.scoring.sheet.steps import Log, refuse_too_many

_DEAL = ("dealer", "round_wind", "dealer_repeats")


@schema()
class _OldEntry(NamedTuple):
    kind: Literal["win", "draw", "false_win"]
    game: Any
    player: Player | None = None
    total: Any = None
    unit: Any = None
    hand: Any = None


@schema()
class _OldSheet(NamedTuple):
    kind: str
    format: int
    rules: Any
    names: Names
    start: Any
    entries: list[_OldEntry]


def read_format_1(data: Mapping[str, Any], budget: Budget) -> Log:
    """Each hand keeps what it paid, so the totals stay the same whatever rule has been corrected since.

    That release let a game change its rules midway. Where the deal then went otherwise than these rules
    would take it, an entry is added that puts it right.
    """
    refuse_too_many(data.get("entries"))
    sheet = read(_OldSheet, data, "bad_sheet", "sheet")
    rules = _rules_for(sheet.rules, len(sheet.names))
    replay = Replay(Setting(rules, shown(sheet.names)), budget)
    position, entries = replay.start, []

    def add(entry: dict[str, Any]) -> None:
        nonlocal position
        entries.append(Entry.from_json(entry))
        position = replay.over(entries[-1:], position)

    def catch_up(game: Game) -> None:
        if _deal(game) != _deal(position.game) and not game.finished:
            add({"kind": "deal", "answers": {name: getattr(game, name) for name in _DEAL}})

    game = _read_game(rules, sheet.start)
    if any(amounts := game.gains_since(position.game)):
        add({"kind": "adjustment", "answers": {f"amount_{player}": n for player, n in enumerate(amounts)}})
    catch_up(game)
    for old in sheet.entries:
        before, game, is_draw = game, _read_game(rules, old.game), old.kind == "draw"
        if not is_draw and old.player not in game.order:
            raise TilesightError("bad_sheet", message("sheet.no_such_player"), ["entries.player"])
        recorded = {"amounts": game.gains_since(before), "total": old.total if old.kind == "win" else None}
        call = {} if is_draw else {"hand": _hand(old), "answers": {"winner": old.player}}
        add({"kind": old.kind, **call, "recorded": recorded})
        catch_up(game)
    refuse_too_many(entries)
    return Log(KeptRules.of(rules), sheet.names, tuple(entries), position.paid)


def _deal(game: Game) -> list[object]:
    return [getattr(game, name) for name in (*_DEAL, "finished")]


def _rules_for(given: object, players: int) -> RuleSet:
    """Its exports named whichever rules were being looked at, which may seat more players, or fewer."""
    rules = read_rules(given)
    if rules.rotation.players == players:
        return rules
    house = dict(given) if isinstance(given, Mapping) else {"extends": given}
    return read_rules({**house, "format": None, "table": {"players": players}})


def _read_game(rules: RuleSet, data: object) -> Game:
    if not isinstance(data, Mapping) or "totals" not in data:
        raise TilesightError("bad_sheet", message("sheet.unreadable"), ["game"])
    try:
        return read_game(rules.rotation, data)
    except TilesightError as error:
        raise TilesightError("bad_sheet", error.message, error.fields) from None


def _hand(old: _OldEntry) -> Hand | None:
    """The tiles were only ever shown, so a hand whose text cannot be read still counts."""
    with suppress(TilesightError):
        return Hand.from_json(old.hand or "")
    return None
