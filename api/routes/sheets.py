"""Settling a hand, and the score sheet. The client keeps the sheet; nothing is stored here."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from tilesight.api.routes import route
from tilesight.api.routes.stakes import Rules
from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import FLAT, AtMost, DocumentedAs, Json, OneOf, schema
from tilesight.scoring import sheet
from tilesight.scoring.rules.loading import OptionalRules, read_rules
from tilesight.scoring.sheet import Entry, ScoreSheet, link_of, read_link
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.drafts import Draft
from tilesight.scoring.sheet.entries import ENTRY_FIELDS, Id, Time
from tilesight.scoring.sheet.stored import MAX_SHEET_BYTES, read_stored
from tilesight.scoring.sheet.view import SheetView, StoredSheet, view_of

_Names = Annotated[Any, DocumentedAs(list[str])]

_START: Json = {"rules": "mcr", "names": ["Ann", "Bo", "Cy", "Di"]}
_WIN = {"kind": "win", "hand": "[777z] 123456p 78p 55s +9p", "answers": {"winner": "2", "discarder": "0"}}


@cache
def example_sheet() -> ScoreSheet:
    return ScoreSheet.start(**_START).add({"kind": "draw"})


def _on_the_sheet(**fields: object) -> Any:
    return lambda: {"sheet": example_sheet().to_json(), **fields}


@schema()
class SettleRequest(NamedTuple):
    entry: Annotated[Entry, FLAT]
    rules: OptionalRules = None
    """Used only when there is no `sheet`."""
    latest: Annotated[tuple[Annotated[str, OneOf(ENTRY_FIELDS)], ...], AtMost(1000)] = ()
    """The fields answered last, oldest first. Newer answers stay."""
    sheet: StoredSheet | None = None
    at: int | None = None
    """The place that the entry has, or will have. By default the end."""


@schema()
class SheetStart(NamedTuple):
    rules: Rules
    names: _Names = ()
    """In the order of play, from the first dealer."""
    waiting: _Names = ()
    """Further players, who sit out at first."""
    id: Id | None = None
    """Any name of yours for the game."""
    started: Time | None = None
    """The local time, in ISO 8601."""


@schema()
class SheetOpening(NamedTuple):
    sheet: StoredSheet | None = None
    text: str | None = None
    """In its place, the text of an exported file."""
    link: str | None = None
    """Or a shared game."""
    id: Id | None = None
    started: Time | None = None
    """This and `id` are for a sheet that has none."""


@schema()
class Step(NamedTuple):
    action: Literal["add", "change", "remove", "rename", "join", "rules", "undo", "redo"]
    at: int | None = None
    """The entry's place, from 0. `add` goes at the end by default."""
    entry: Entry | None = None
    names: Annotated[Any, DocumentedAs(list[str])] = None
    name: str = ""
    """Of the player who joins."""
    rules: OptionalRules = None


@schema()
class SheetChange(NamedTuple):
    sheet: StoredSheet
    step: Step


@schema()
class SheetToShare(NamedTuple):
    sheet: StoredSheet


@schema()
class SheetLink(NamedTuple):
    link: str
    """The whole game, as text for an address. `/v1/sheet/open` takes it."""


@route(
    "POST",
    "/v1/settle",
    "hands",
    examples={
        "alone": {"hand": _WIN["hand"], "answers": {"seat_wind": "south", "self_drawn": "true"}},
        "on_a_sheet": _on_the_sheet(**_WIN),
    },
    max_json_bytes=MAX_SHEET_BYTES,
)
def settle(request: SettleRequest) -> Draft:
    """Takes a hand or another entry with its answers so far. Gives its score, and what is left to ask.

    An answer that cannot hold is dropped with its reason, and is no error.
    """
    entry = request.entry
    if request.sheet is not None:
        return ScoreSheet.from_json(request.sheet).settle(entry, request.at, request.latest)
    if entry.hand is None:
        raise TilesightError("bad_request", message("input.no_hand"), ["hand"])
    return sheet.settle(entry.hand, request.rules, dict(entry.answers), request.latest)


@route("POST", "/v1/sheet/start", "sheets", examples={"start": _START})
def start_sheet(request: SheetStart) -> SheetView:
    """Starts a score sheet."""
    return view_of(ScoreSheet.start(**request._asdict()))


@route(
    "POST", "/v1/sheet/open", "sheets", examples={"stored": _on_the_sheet()}, max_json_bytes=MAX_SHEET_BYTES
)
def open_sheet(request: SheetOpening) -> SheetView:
    """Shows a stored sheet, a file's text or a link. An earlier release's comes back in today's format."""
    if request.link:
        return view_of(read_link(request.link))
    opened = ScoreSheet(*read_stored(request.sheet or request.text or {}, Budget(), request.id))
    return view_of(replace(opened, started=opened.started or request.started))


@route(
    "POST",
    "/v1/sheet/change",
    "sheets",
    examples={
        "add": _on_the_sheet(step={"action": "add", "entry": _WIN}),
        "undo": _on_the_sheet(step={"action": "undo"}),
    },
    max_json_bytes=MAX_SHEET_BYTES,
)
def change_sheet(request: SheetChange) -> SheetView:
    """Takes one step. Nothing is saved until the client keeps the new sheet, so show `changes` first."""
    before = ScoreSheet.from_json(request.sheet)
    step: Any = request.step  # the sheet refuses whatever the action lacks
    actions = {
        "add": lambda: before.add(step.entry, step.at),
        "change": lambda: before.change(step.at, step.entry),
        "remove": lambda: before.remove(step.at),
        "rename": lambda: before.rename(step.names),
        "join": lambda: before.join(step.name),
        "rules": lambda: before.with_rules(step.rules or read_rules(None)),
        "undo": before.undo,
        "redo": before.redo,
    }
    return view_of(actions[step.action]())


@route(
    "POST", "/v1/sheet/link", "sheets", examples={"stored": _on_the_sheet()}, max_json_bytes=MAX_SHEET_BYTES
)
def share_sheet(request: SheetToShare) -> SheetLink:
    """Packs a game into text for a link, which needs no server to keep it."""
    return SheetLink(link_of(ScoreSheet.from_json(request.sheet)))
