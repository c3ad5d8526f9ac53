"""Sheets from release 0.1.0, which kept the totals after each hand and none of its answers."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.state import Game
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.entries import CHECKER, Entry
from tilesight.scoring.sheet.history import Log, listed_entries, read_names
from tilesight.scoring.sheet.replay import Position, replay
from tilesight.scoring.sheet.rows import Setting, added

_KINDS = ("win", "draw", "false_win")
_DEAL = ("dealer", "round_wind", "dealer_repeats")


def read_format_1(data: Mapping[str, Any]) -> tuple[RuleSet, Log]:
    """Each hand keeps what it paid, so the totals stay the same whatever rule has been corrected since.

    That release let a game change its rules midway. Where the deal then went otherwise than these rules
    would take it, an entry is added that puts it right.
    """
    given = CHECKER.table("sheet", data, ("kind", "format", "rules", "names", "start", "entries"))
    names = read_names(given.get("names"))
    rules = _rules_for(given.get("rules"), len(names))
    setting = Setting(rules, tuple(map(Text.plain, names)))
    position, entries = Position(rules.rotation.start()), []

    def add(entry: dict[str, Any]) -> None:
        nonlocal position
        entries.append(Entry.from_json(entry))
        position = replay(setting, entries[-1:], position)

    def catch_up(game: Game) -> None:
        if _deal(game) != _deal(position.game) and not game.finished:
            add({"kind": "deal", "answers": {name: getattr(game, name) for name in _DEAL}})

    game = _read_game(rules, given.get("start"))
    if any(amounts := _gains(position.game, game)):
        add({"kind": "adjustment", "answers": {f"amount_{player}": n for player, n in enumerate(amounts)}})
    catch_up(game)
    for item in listed_entries(given.get("entries")):
        old = CHECKER.table("entries", item, ("kind", "player", "total", "unit", "hand", "game"))
        kind = CHECKER.choice("entries.kind", old.get("kind"), _KINDS)
        before, game = game, _read_game(rules, old.get("game"))
        player = (
            None if kind == "draw" else CHECKER.whole("entries.player", old.get("player"), 0, len(names) - 1)
        )
        recorded = {"amounts": _gains(before, game), "total": old.get("total") if kind == "win" else None}
        add(
            {
                "kind": kind,
                "hand": None if kind == "draw" else _hand(old),
                "answers": {"winner": player},
                "recorded": recorded,
            }
        )
        catch_up(game)
    return rules, Log(names, tuple(listed_entries(entries)))


def _deal(game: Game) -> list[object]:
    return [getattr(game, name) for name in (*_DEAL, "finished")]


def _gains(before: Game, after: Game) -> tuple[float, ...]:
    return added(after.totals, tuple(-total for total in before.totals))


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
        return rules.rotation.read_game(data)
    except TilesightError as error:
        raise TilesightError("bad_sheet", error.message, error.fields) from None


def _hand(old: Mapping[str, Any]) -> Hand | None:
    """The tiles were only ever shown, so a hand whose text cannot be read still counts."""
    with suppress(TilesightError):
        return Hand.from_json(old.get("hand") or "")
    return None
