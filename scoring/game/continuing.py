"""A deal that goes on after a win, as in Sichuan, with payments for kongs and at a draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, NamedTuple

from tilesight.base.messages import message
from tilesight.base.schema import AtMost, DocumentedAs, OneOf, Range, schema
from tilesight.scoring.game.events import Event, Played
from tilesight.scoring.game.form import Form
from tilesight.scoring.game.rotation import Rotation, bad_game
from tilesight.scoring.game.state import MAX_PLAYERS, ByPlayer, Game, Player, Players
from tilesight.scoring.game.table_entries import with_barred
from tilesight.scoring.payments import PaymentLine, line, payments_of
from tilesight.scoring.situation import FIELDS_BY_NAME, SEATS
from tilesight.scoring.situation.seats import Seats

MAX_KONGS = 16
"""Four players with four each."""
MAX_READY_TOTAL = 20

_KONG_STAKES = {"claimed": 2, "concealed": 2, "added": 1, "added_late": 0}


@schema()
class PaidKong(NamedTuple):
    player: Player
    changes: ByPlayer
    """What each player gained by it."""


@schema()
@dataclass(frozen=True, kw_only=True)
class ContinuingGame(Game):
    already_won: Players = ()
    """Who is out of a deal that goes on, as in Sichuan."""
    next_dealer: Player | None = None
    """Set by the deal's first win."""
    kongs: Annotated[tuple[PaidKong, ...], AtMost(MAX_KONGS)] = ()
    """Those of this deal, which may yet be paid back."""

    @property
    def out(self) -> tuple[int, ...]:
        return self.already_won

    @property
    def busy(self) -> tuple[int, ...]:
        payers = [player for kong in self.kongs for player, gain in enumerate(kong.changes) if gain]
        heir = () if self.next_dealer is None else (self.next_dealer,)
        return (*super().busy, *self.already_won, *heir, *(kong.player for kong in self.kongs), *payers)


@dataclass(frozen=True, kw_only=True)
class ContinuingEvent(Event):
    ready: Seats = ()
    """Who was ready at a draw."""
    ready_totals: Annotated[tuple[Annotated[int, Range(0, MAX_READY_TOTAL)], ...], AtMost(len(SEATS))] = ()
    """East to north, the fan of each one's best wait."""
    kong: Annotated[str, OneOf(tuple(_KONG_STAKES))] | None = None
    """`claimed`, `concealed`, `added` or `added_late`."""
    after_kong: Annotated[bool, DocumentedAs(bool | None)] = False

    @property
    def named_seats(self) -> tuple[str | None, ...]:
        return (*super().named_seats, *self.ready)


@dataclass(frozen=True, kw_only=True)
class ContinuingRotation(Rotation[ContinuingGame, ContinuingEvent]):
    stake: float = 1
    price: Callable[[int], float] | None = field(default=None, compare=False)
    """What a wait of so many fan is paid at a draw, if not the stake doubled for each."""
    rounds: int | None = None
    winner_deals: bool = True
    false_win_ends_hand: bool = False

    game_type: ClassVar[Any] = ContinuingGame
    event_type: ClassVar[Any] = ContinuingEvent
    events: ClassVar[tuple[str, ...]] = (*Rotation.events, "kong")
    event_fields: ClassVar[tuple[str, ...]] = ("ready", "ready_totals", "kong", "after_kong")
    own_entries: ClassVar[tuple[str, ...]] = ("kong",)
    own_answers: ClassVar[tuple[str, ...]] = ("kong", "ready", *(f"wait_{n}" for n in range(MAX_PLAYERS)))
    about_the_discard: ClassVar[tuple[str, ...]] = ("after_kong",)
    counts: ClassVar[tuple[str, ...]] = ()

    def priced_by(self, price: Callable[[int], float]) -> "ContinuingRotation":
        return replace(self, price=price)

    def enter_draw(self, form: Form, game: ContinuingGame) -> Played | None:
        rules = form.rules
        self.ask_abortive(form)
        form.forbid("nagashi", message("sheet.not_in_these_rules"))
        ready = form.players("ready", message("questions.ready"), form.not_playing(game))
        waits, highest = dict.fromkeys(SEATS, 0), min(rules.limit or MAX_READY_TOTAL, MAX_READY_TOTAL)
        for player in ready or ():
            text = message("questions.best_wait").format(name=form.names[player], unit=rules.unit_name(2))
            waits[game.seat_of(player)] = form.whole(f"wait_{player}", text, 0, highest) or 0
        if ready is None or form.open_fields:
            return None
        event = ContinuingEvent(kind="draw", ready=game.seats_of(ready), ready_totals=tuple(waits.values()))
        after, lines = self.play(game, event)
        return Played(after, "draw_ready" if ready else "draw", lines, players=ready)

    def enter_kong(self, form: Form, game: ContinuingGame) -> Played | None:
        unable, giver = form.not_playing(game), None
        player = form.player("player", message("questions.kong_maker"), unable)
        labels = {kind: message(f"sheet.kong.{kind}") for kind in _KONG_STAKES}
        kind = form.choice("kong", message("questions.kong_kind"), labels)
        if kind == "claimed":
            unable |= {} if player is None else {player: message("sheet.made_the_kong")}
            giver = form.player("discarder", message("questions.kong_giver"), unable)
        if player is None or form.open_fields:
            return None
        discarder = None if giver is None else game.seat_of(giver)
        event = ContinuingEvent(kind="kong", seat=game.seat_of(player), kong=kind, discarder=discarder)
        after, lines = self.play(game, event)
        return Played(after, f"kong_{kind}", lines, player, giver)

    def ask_win(
        self, form: Form, game: ContinuingGame, event: ContinuingEvent, *, follows_another: bool
    ) -> ContinuingEvent:
        said = form.flag("after_kong", FIELDS_BY_NAME["after_kong"].question, known=event.after_kong)
        return replace(event, after_kong=bool(said))

    def situation(self, game: ContinuingGame, event: ContinuingEvent, seat: str) -> dict[str, Any]:
        known = {"seat_wind": seat, "already_won": game.seats_of(game.already_won)}
        return known | {"after_kong": True} if event.after_kong else known

    def check(self, game: ContinuingGame, event: ContinuingEvent) -> None:
        super().check(game, event)
        if event.kind == "kong" and not event.kong:
            raise bad_game(message("game.kong_needs_kind"), "outcome.kong")
        if event.kind == "kong" and event.kong == "claimed" and event.discarder in (None, event.seat):
            raise bad_game(message("game.kong_needs_giver"))
        if event.kind == "kong" and len(game.kongs) >= MAX_KONGS:
            raise bad_game(message("game.too_many_kongs").format(n=MAX_KONGS))
        for player in game.already_won:
            if any(game.by_player(winner.payments)[player] for winner in event.winners):
                raise bad_game(message("game.out_pays_nothing"))

    def charges(self, game: ContinuingGame, event: ContinuingEvent) -> list[PaymentLine]:
        if event.kind == "kong":
            return [self._kong(game, event)]
        lines = _paid_back(game, (game.kongs[place] for place in self._forfeited(game, event)))
        if event.kind == "draw":
            ready, waits = self._ready(game, event), dict(zip(SEATS, event.ready_totals, strict=False))
            others = [seat for seat in self._still_in(game) if seat not in ready]
            for seat in ready:
                fan = waits.get(seat, 0)
                amount = self.price(fan) if self.price else self.stake * 2**fan
                lines.append(line("not_ready", message("payments.best_wait"), amount, others, seat, fan=fan))
        return [*lines, *super().charges(game, event)]

    def move_on(self, before: ContinuingGame, game: ContinuingGame, event: ContinuingEvent) -> ContinuingGame:
        forfeited = self._forfeited(game, event)
        game = replace(game, kongs=tuple(k for place, k in enumerate(game.kongs) if place not in forfeited))
        if event.kind == "kong" and event.seat:
            gains = game.by_player(payments_of([self._kong(game, event)]))
            return replace(game, kongs=(*game.kongs, PaidKong(game.player_at(event.seat), gains)))
        if event.kind == "false_win" and event.seat:
            return with_barred(game, game.player_at(event.seat))
        if winners := event.winning_seats:
            if game.next_dealer is None:
                first = event.discarder if len(winners) > 1 and event.discarder else winners[0]
                game = replace(game, next_dealer=game.player_at(first))
            game = replace(game, already_won=(*game.already_won, *game.players_at(winners)))
            if len(game.already_won) < self.players - 1:
                return game
        heir = game.dealer if game.next_dealer is None else game.next_dealer
        return replace(
            game,
            dealer=heir if self.winner_deals else game.player_at(self.seats[1]),
            hands_played=game.hands_played + 1,
            barred=(),
            already_won=(),
            next_dealer=None,
            kongs=(),
        )

    def _still_in(self, game: ContinuingGame) -> list[str]:
        return [seat for seat in self.seats if game.player_at(seat) not in game.already_won]

    def _ready(self, game: ContinuingGame, event: ContinuingEvent) -> list[str]:
        return [seat for seat in event.ready if game.player_at(seat) not in game.barred]

    def _kong(self, game: ContinuingGame, event: ContinuingEvent) -> PaymentLine:
        payers = [event.discarder] if event.kong == "claimed" and event.discarder else self._still_in(game)
        is_barred = event.seat is not None and game.player_at(event.seat) in game.barred
        amount = 0 if is_barred else _KONG_STAKES[str(event.kong)] * self.stake
        return line("kong", message(f"payments.kong.{event.kong}"), amount, payers, event.seat)

    def _forfeited(self, game: ContinuingGame, event: ContinuingEvent) -> list[int]:
        """The places in `game.kongs` of those that this event makes their makers pay back."""
        makers = [game.seat_of(kong.player) for kong in game.kongs]
        if event.kind == "win":
            return [len(makers) - 1] if event.after_kong and makers[-1:] == [event.discarder] else []
        if event.kind == "draw":
            losers = set(self._still_in(game)).difference(self._ready(game, event))
            return [place for place, seat in enumerate(makers) if seat in losers]
        return [
            place for place, seat in enumerate(makers) if event.kind == "false_win" and seat == event.seat
        ]


def _paid_back(game: Game, kongs: Iterable[PaidKong]) -> list[PaymentLine]:
    return [
        line("kong_back", message("payments.kong_back"), -gain, [game.seat_of(maker)], game.seat_of(player))
        for maker, changes in kongs
        for player, gain in enumerate(changes)
        if gain < 0
    ]
