"""Settling a hand, and the score sheet. The client keeps the sheet; nothing is stored here."""

from typing import Any

from tilesight.api.routes import Json
from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring import TilesightError, sheet
from tilesight.scoring.engine.requests import optional_rules
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.sheet import ScoreSheet
from tilesight.scoring.sheet.entries import ENTRY_FIELDS
from tilesight.scoring.sheet.replay import entry_kinds
from tilesight.scoring.sheet.rows import when

ACTIONS = ("add", "change", "remove", "rename", "undo", "redo")

_FIELDS = Fields("bad_request")
_STEP_KEYS = ("action", "at", "entry", "names")
_ENTRY_KEYS = ("kind", "hand", "answers")


def settle(request: object, language: str) -> Json:
    """Takes a hand or another entry with its answers so far. Gives its score, and what is left to ask.

    An answer that cannot hold is dropped with its reason, and is no error.
    """
    given = _FIELDS.table("request", request, (*_ENTRY_KEYS, "rules", "latest", "sheet", "at"))
    latest = _latest(given.get("latest") or [])
    if given.get("sheet") is not None:
        entry = {key: given.get(key) for key in _ENTRY_KEYS}
        return ScoreSheet.from_json(given["sheet"]).settle(entry, given.get("at"), latest).to_json(language)
    if given.get("hand") is None:
        raise TilesightError("bad_request", message("input.no_hand"), ["hand"])
    rules = optional_rules(given.get("rules"))
    return sheet.settle(given["hand"], rules, given.get("answers"), latest).to_json(language)


def start_sheet(request: object, language: str) -> Json:
    """Starts a score sheet. Its rules stay the same to the end of the game."""
    given = _FIELDS.table("request", request, ("rules", "names"))
    return _view(ScoreSheet.start(read_rules(given.get("rules")), given.get("names") or ()), language)


def open_sheet(request: object, language: str) -> Json:
    """Replays a stored sheet, or a file's text. One from release 0.1.0 comes back in today's format."""
    given = _FIELDS.table("request", request, ("sheet", "text"))
    return _view(ScoreSheet.from_json(given.get("sheet") or given.get("text") or {}), language)


def change_sheet(request: object, language: str) -> Json:
    """Takes one step. Nothing is saved until the client keeps the new sheet, so show `changes` first."""
    given = _FIELDS.table("request", request, ("sheet", "step"))
    step = dict.fromkeys(_STEP_KEYS) | _FIELDS.table("step", given.get("step"), _STEP_KEYS)
    action = _FIELDS.choice("step.action", step.get("action"), ACTIONS)
    return _view(_stepped(ScoreSheet.from_json(given.get("sheet") or {}), action, step), language)


def _stepped(before: ScoreSheet, action: str, step: dict[str, Any]) -> ScoreSheet:
    at, entry, names = step["at"], step["entry"], step["names"]
    steps = {
        "add": lambda: before.add(entry, at),
        "change": lambda: before.change(at, entry),
        "remove": lambda: before.remove(at),
        "rename": lambda: before.rename(names),
        "undo": before.undo,
        "redo": before.redo,
    }
    return steps[action]()


def _latest(fields: object) -> list[str]:
    if not isinstance(fields, list):
        raise _FIELDS.refusal("latest", message("sheet.list_of_fields"), fields)
    return [_FIELDS.choice("latest", field, ENTRY_FIELDS) for field in fields]


def _view(shown: ScoreSheet, language: str) -> Json:
    """All that a screen shows of a sheet."""
    rules, stored = shown.rules, shown.to_json()
    kinds = [{"value": k, "label": message(f"sheet.kind.{k}").render(language)} for k in entry_kinds(rules)]
    return {
        "sheet": stored,
        "rules": rules.extends or rules.name,
        "title": rules.title.render(language),
        "unit": rules.unit,
        "names": [name.render(language) for name in shown.shown_names],
        "entries": stored["entries"],
        "rows": [row.to_json(language) for row in shown.rows],
        "standing": _standing(shown, language),
        "entry_kinds": kinds,
        "can_undo": bool(shown.undo_steps),
        "can_redo": bool(shown.redo_steps),
        "changes": [
            {"at": at, "before": before.to_json(language), "after": after.to_json(language)}
            for at, before, after in shown.changes
        ],
    }


def _standing(shown: ScoreSheet, language: str) -> Json:
    game = shown.game
    coming = message("sheet.standing").format(
        when=when(shown.rules, game), name=shown.shown_names[game.dealer]
    )
    return {
        "dealer": game.dealer,
        "round_wind": game.round_wind if shown.rules.rotation.rounds else None,
        "dealer_repeats": game.dealer_repeats,
        "hands_played": game.hands_played,
        "finished": game.finished,
        "seats": [game.seat_of(player) for player in range(game.players)],
        "totals": list(game.totals),
        "barred": list(game.barred),
        "out": list(game.already_won),
        "honba": game.honba,
        "riichi_sticks": game.riichi_sticks,
        "text": (message("sheet.finished") if game.finished else coming).render(language),
    }
