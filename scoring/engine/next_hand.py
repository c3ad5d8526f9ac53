"""A game from hand to hand, as plain JSON data. One shape serves every kind of game."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, TypeVar

from tilesight.base.messages import message
from tilesight.base.schema import DocumentedAs, Json, read, schema
from tilesight.scoring.game.continuing import ContinuingEvent, ContinuingGame
from tilesight.scoring.game.events import BySeat, Event, Winner
from tilesight.scoring.game.riichi import RiichiEvent, RiichiGame
from tilesight.scoring.game.rotation import Rotation, bad_game
from tilesight.scoring.game.state import Game
from tilesight.scoring.rules.loading import RulesSpec, load_rules
from tilesight.scoring.situation.seats import Seat

_T = TypeVar("_T", bound=Game | Event)


@schema("Game")
@dataclass(frozen=True, kw_only=True)
class AnyGame(RiichiGame, ContinuingGame):
    """Players are numbered from 0, the first dealer, in the order of play."""


@schema("Outcome")
@dataclass(frozen=True, kw_only=True)
class AnyEvent(RiichiEvent, ContinuingEvent):
    """How a hand ended. Seats are the winds in that hand."""

    kind: Annotated[str, DocumentedAs(Literal["win", "draw", "false_win", "kong"])]


def new_game(rules: RulesSpec = "mcr") -> Json:
    """A game before its first hand.

    Players are numbered from 0, the first dealer, in the order of play; `seats` and `totals` are by player.
    `barred` lists the players who called a false win in the hand still being played.
    """
    game: Game = load_rules(rules).rotation.start()
    return game.to_json()


def next_hand(rules: RulesSpec, game: Mapping[str, Any], outcome: Mapping[str, Any]) -> Json:
    """The game after one outcome. Neither argument is changed.

    `outcome` is `{"kind": "win", "seat": ..., "payments": [...]}`, `{"kind": "draw"}` or
    `{"kind": "false_win", "seat": ..., "payments": [...]}`. Its seat is the caller's wind in this hand, and
    its payments run east to north, as a result's `payments` and a problem's `penalty` do. Riichi and
    Sichuan add further fields, which their pages in the docs list.
    """
    rotation = load_rules(rules).rotation
    before, event = read_game(rotation, game), _read_event(rotation, outcome)
    if refusal := rotation.refusal(event.kind, before):
        raise refusal
    after: Game = rotation.play(before, event)[0]
    shown: Game = rotation.closed(after) if after.finished else after
    return shown.to_json()


def read_game(rotation: Rotation, data: object) -> Game:
    """The rotation's own state, from a game's JSON. What is left out is as it is at the start."""
    start: Game = rotation.start()
    if isinstance(data, Mapping) and data.get("totals") is None:
        data = {**data, "totals": start.totals}
    game: Game = _narrowed(read(AnyGame, data, "bad_game", "game", dotted=True), rotation.game_type)
    if len(game.totals) != rotation.players or not rotation.fits(game):
        raise bad_game(message("game.other_table").format(n=rotation.players), "game")
    return game


def _read_event(rotation: Rotation, data: object) -> Event:
    """A single win gives its `seat` and `payments` directly."""
    if isinstance(data, Mapping) and data.get("payments") == []:  # as a generated client leaves it unset
        data = {**data, "payments": None}
    event = read(AnyEvent, data, "bad_game", "outcome", dotted=True)
    kind = read(Literal[rotation.events], event.kind, "bad_game", "outcome.kind")
    winners = event.winners if kind == "win" else ()
    seat = None if kind == "draw" or winners else read(Seat, event.seat, "bad_game", "outcome.seat")
    if kind == "win" and seat:
        winners, seat = (Winner(seat, read(BySeat, event.payments, "bad_game", "outcome.payments")),), None
    payments = event.payments if kind == "false_win" else None
    own: Event = _narrowed(event, rotation.event_type)
    return replace(own, kind=kind, winners=winners, seat=seat, payments=payments)


def _narrowed(whole: Game | Event, kind: type[_T]) -> _T:
    """A generated client sends every field that it knows, whichever rules are played."""
    return kind(**{field.name: getattr(whole, field.name) for field in fields(kind)})
