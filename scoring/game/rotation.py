"""How a game moves on: who deals next, the winds, the running totals, the end and the places."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game import table_entries
from tilesight.scoring.game.events import NO_PAYMENTS, Event, Played
from tilesight.scoring.game.form import Form, Rules
from tilesight.scoring.game.state import LAST_HAND, Game
from tilesight.scoring.payments import PaymentLine, PaymentLines, line, payments_of, tidy, worth_showing
from tilesight.scoring.situation import DEALER, MAX_REPEATS, SEATS, seat_name

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    # The defaults let a plain `Rotation` stand for that of any game.
    G = TypeVar("G", bound=Game, default=Any)
    E = TypeVar("E", bound=Event, default=Any)
else:
    from typing import TypeVar

    G, E = TypeVar("G"), TypeVar("E")

NOT_ABORTIVE = "none"

_OFFICIAL_MOVES = {"east": (1, 0, 3, 2), "south": (3, 2, 0, 1), "west": (1, 0, 3, 2), "north": (2, 3, 1, 0)}
"""After each round, the places from which the next round's east to north come."""
_AFTER_THE_END = ("adjustment", "deal", "play_on")
_TOTALS_OFFERED = {"points": 57}
_USUALLY_OFFERED = 21
"""How many totals are offered from the minimum up, by the unit and otherwise."""


class Total(NamedTuple):
    """What a win may be worth, for a table that counts it by itself."""

    total: int
    fu: int | None
    label: Text


@dataclass(frozen=True, kw_only=True)
class Rotation(Generic[G, E]):
    """The usual way round the table. A game with its own extends this, `Game` and `Event`."""

    stays_after_win: bool = True
    stays_after_draw: bool = True
    draw_payment: float = 0
    """What the dealer collects from each player after a drawn game; negative to pay."""
    abortive_draws: tuple[str, ...] = ()
    false_win_ends_hand: bool = True
    players: int = 4
    winner_deals: bool = False
    rounds: int | None = 4
    """None for a game that has no rounds, and ends when the players stop."""
    official_moves: bool = False
    """Whether the players change seats after each round, as under the Chinese Official rules."""
    starting_points: float = 0
    host_fee: float = 0
    """What the winner of a self-draw gives the host, until `host_total` is reached if there is one."""
    host_total: float = 0

    game_type: ClassVar[Any] = Game
    event_type: ClassVar[Any] = Event
    events: ClassVar[tuple[str, ...]] = ("win", "draw", "false_win")
    event_fields: ClassVar[tuple[str, ...]] = ()
    """What it reads of an event besides the callers, their payments and the discarder."""
    own_entries: ClassVar[tuple[str, ...]] = ()
    """Each is played by the method `enter_KIND`."""
    own_answers: ClassVar[tuple[str, ...]] = ()
    """The fields of the questions that it adds."""
    about_the_discard: ClassVar[tuple[str, ...]] = ()
    """Those of them that hold for every win on one discard."""
    follows_from: ClassVar[Mapping[str, str]] = {}
    """For a field of the situation that it fills in, the answer from which that follows."""
    counts: ClassVar[tuple[str, ...]] = ("dealer_repeats",)
    """The numbers in its state that a `deal` entry can put right."""

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: self.players]

    @property
    def most_winners(self) -> int:
        """On one discard."""
        return self.players - 1

    @property
    def winds(self) -> tuple[str, ...]:
        """The rounds that a game can reach."""
        return SEATS[: self.rounds or 0]

    def start(self, people: int = 0) -> G:
        """A game before its first hand. Of more `people` than there are seats, the last sit out."""
        seating = tuple(range(self.players)) if people > self.players else ()
        game: G = self.game_type(totals=(self.starting_points,) * max(people, self.players), seating=seating)
        return game

    def fits(self, game: G) -> bool:
        """Whether a game that was read from JSON is one that these rules can go on with."""
        order = set(game.order)
        is_seated = len(order) == len(game.order) == self.players and max(order) < len(game.totals)
        return is_seated and order.issuperset((game.dealer, *game.busy))

    def priced_by(self, price: Callable[[int], float]) -> "Rotation[G, E]":
        """The same at a table whose house rules say what each total is worth."""
        return self

    # The score sheet's entries and their questions

    @property
    def entry_kinds(self) -> tuple[str, ...]:
        return (*Rotation.events, *self.own_entries, *table_entries.BY_KIND)

    def refusal(self, kind: str, game: G) -> TilesightError | None:
        """Why no entry of this kind can come now, if none can."""
        if kind not in self.entry_kinds:
            return TilesightError("impossible_entry", message("sheet.not_in_these_rules"), ["kind"])
        if game.finished and kind not in _AFTER_THE_END:
            return TilesightError("game_over", message("game.over"))
        if kind == "play_on" and not game.finished:
            return TilesightError("impossible_entry", message("sheet.not_over"), ["kind"])
        if kind == "seats" and game.busy:
            return TilesightError("impossible_entry", message("sheet.mid_hand"), ["kind"])
        return None

    def enter(self, kind: str, form: Form, game: G) -> Played | None:
        """An entry in which nobody calls a win, as its answers tell it; None while a question is open."""
        if kind in table_entries.BY_KIND:
            return table_entries.BY_KIND[kind](self, form, game)
        played: Played | None = getattr(self, f"enter_{kind}")(form, game)
        return played

    def enter_draw(self, form: Form, game: G) -> Played | None:
        abortive = self.ask_abortive(form)
        form.forbid("nagashi", message("sheet.not_in_these_rules"))
        after, lines = self.play(game, self.event_type(kind="draw", abortive=abortive))
        return Played(after, abortive or "draw", lines)

    def ask_abortive(self, form: Form) -> str | None:
        if not self.abortive_draws:
            form.forbid("abortive", message("sheet.not_in_these_rules"))
            return None
        labels = {why: message(f"sheet.abortive.{why}") for why in (NOT_ABORTIVE, *self.abortive_draws)}
        why = form.choice("abortive", message("sheet.ask.abortive"), labels, needed=False)
        return None if why == NOT_ABORTIVE else why

    def ask_win(self, form: Form, game: G, event: E, *, follows_another: bool) -> E:
        """The event with this game's own questions answered. Its `seat` is the caller's, if that is known."""
        return event

    def ask_worth(self, form: Form, total: int, *, self_drawn: bool | None) -> tuple[int, int | None]:
        """The total that is paid for a win with no tiles, and its fu in a game that counts them."""
        return min(total, form.rules.limit or total), None

    def usual_totals(self, rules: Rules, *, self_drawn: bool | None) -> list[Total]:
        """The totals to offer for a win with no tiles, lowest first."""
        totals = [*range(rules.minimum, rules.minimum + _TOTALS_OFFERED.get(rules.unit, _USUALLY_OFFERED))]
        if rules.limit:
            totals = [*(total for total in totals if total < rules.limit), rules.limit]
        return [
            Total(n, None, message("sheet.total").format(total=n, unit=rules.unit_name(n))) for n in totals
        ]

    def no_further_winner(self) -> Text:
        """Why no more than `most_winners` can share a discard."""
        return message("sheet.no_discard_to_share")

    def situation(self, game: G, event: E, seat: str) -> dict[str, Any]:
        """The fields of the situation that the game knows for the caller in this seat."""
        return {"seat_wind": seat, "round_wind": game.round_wind, "dealer_repeats": game.dealer_repeats}

    def inherited(self, removed: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
        """A win's answers, with what an earlier win on its discard, now removed, said for them both."""
        return {field: removed[field] for field in self.about_the_discard if field in removed} | dict(answers)

    def on_the_table(self, game: G) -> dict[str, Any]:
        """Its own fields of a sheet's `standing`."""
        return {}

    def when(self, game: G) -> Text:
        """Such as "East 2", or "Deal 5" in a game that has no rounds."""
        if self.rounds is None:
            return message("sheet.when.deal").format(n=game.hands_played + 1)
        named, repeats = self.hand_name(game), game.dealer_repeats
        return message("sheet.when.repeats").format(when=named, n=repeats) if repeats else named

    def hand_name(self, game: G) -> Text:
        return message(f"sheet.when.{game.round_wind}").format(n=game.order.index(game.dealer) + 1)

    # Playing an event

    def play(self, game: G, event: E) -> tuple[G, PaymentLines]:
        """The game after the event, and what was paid besides the event's own payments."""
        self.check(game, event)
        lines = worth_showing(self.charges(game, event))
        paid = game
        for payments in (event.payments or NO_PAYMENTS, *(w.payments for w in event.winners)):
            paid = paid.after_gaining(game.by_player(payments))
        paid = paid.after_gaining(game.by_player(payments_of(lines)))
        paid = replace(paid, host_money=tidy(game.host_money + self._host_fee(game, event)))
        return self.move_on(game, paid, event), lines

    def check(self, game: G, event: E) -> None:
        """Refuses an event that cannot happen in this game."""
        winners = event.winning_seats
        for seat in filter(None, event.named_seats):
            if seat not in self.seats:
                raise bad_game(message("game.empty_seat").format(seat=seat_name(seat)), "outcome.seat")
            if game.player_at(seat) in game.out:
                raise bad_game(message("situation.is_out").format(seat=seat_name(seat)))
        if event.abortive and event.abortive not in self.abortive_draws:
            raise bad_game(message("sheet.not_in_these_rules"), "outcome.abortive")
        if len(winners) > 1 and not event.discarder:
            raise bad_game(message("game.needs_discarder"))
        if len({*winners, event.discarder}) <= len(winners):
            raise bad_game(message("game.named_twice"))
        if len(winners) > self.most_winners:
            raise bad_game(self.no_further_winner())
        for seat, payments in event.winners:
            if game.player_at(seat) in game.barred:
                raise bad_game(message("game.barred").format(seat=seat_name(seat)))
            due = self.from_the_table(game, event, seat)
            if tidy(sum(payments[: self.players]) - due):
                wrong = message("game.without_sticks" if due else "game.unbalanced").format(due=due)
                raise bad_game(wrong, "outcome.payments")

    def from_the_table(self, game: G, event: E, seat: str) -> float:
        """What this winner gets that no player pays with the win."""
        return 0

    def charges(self, game: G, event: E) -> list[PaymentLine]:
        """What the event costs besides its own payments."""
        if event.kind == "draw":
            return [line("drawn_game", message("payments.drawn_game"), self.draw_payment, self.seats, DEALER)]
        return [
            line("host", message("payments.host"), self._host_fee(game, event), event.winning_seats, None)
        ]

    def move_on(self, before: G, game: G, event: E) -> G:
        """The game for the next hand. `game` is as it was `before`, but with the event paid for."""
        if event.kind == "false_win" and event.seat and not self.false_win_ends_hand:
            return table_entries.with_barred(game, game.player_at(event.seat))
        game = replace(game, hands_played=game.hands_played + 1, barred=())
        if event.kind == "false_win":
            return game
        if self.dealer_stays(event):
            return replace(game, dealer_repeats=min(game.dealer_repeats + 1, MAX_REPEATS))
        heir = event.winning_seats[0] if self.winner_deals and event.winners else SEATS[1]
        # A round ends when the deal reaches or passes the first dealer.
        place = game.order.index(game.player_at(heir))
        ends_round = self.rounds is not None and place < game.order.index(game.dealer)
        if self.ends_as_deal_passes(game, ends_round=ends_round):
            return replace(game, finished=True, ending=LAST_HAND)
        game = self.next_round(game) if ends_round else game
        return replace(game, dealer=game.order[place], dealer_repeats=0)

    def dealer_stays(self, event: E) -> bool:
        if event.kind == "draw":
            return self.stays_after_draw and not event.abortive
        return (self.stays_after_win or self.winner_deals) and DEALER in event.winning_seats

    def ends_as_deal_passes(self, game: G, *, ends_round: bool) -> bool:
        return ends_round and self.rounds_left(game) <= 0

    def rounds_left(self, game: G) -> int:
        """After this one. In an extra round it is negative."""
        played = (SEATS.index(game.round_wind) - SEATS.index(game.first_wind)) % len(SEATS)
        return (self.rounds or len(SEATS)) - played - 1

    def next_round(self, game: G) -> G:
        if self.official_moves and self.players == len(SEATS):
            game = replace(game, seating=tuple(game.order[old] for old in _OFFICIAL_MOVES[game.round_wind]))
        wind = SEATS[(SEATS.index(game.round_wind) + 1) % len(SEATS)]
        return replace(game, round_wind=wind, dealer=game.order[0], dealer_repeats=0)

    def _host_fee(self, game: G, event: E) -> float:
        """An outcome need not name its discarder, so a self-draw is also known by everybody's paying."""
        if not self.host_fee or len(event.winners) != 1 or event.discarder:
            return 0
        payers = sum(gain < 0 for gain in event.winners[0].payments)
        left = max(self.host_total - game.host_money, 0) if self.host_total else self.host_fee
        is_drawn = event.self_drawn or payers == self.players - len(game.out) - 1
        return min(self.host_fee, left) if is_drawn else 0

    # The end

    def closed(self, game: G) -> G:
        """The game with whatever still lies on the table handed out, as it is when the game ends."""
        return game

    def places(self, game: G, players: Collection[int]) -> dict[int, int]:
        """The place of each of these players, from 1. Those who tie share the better one."""
        totals = game.totals
        return {one: 1 + sum(totals[other] > totals[one] for other in players) for one in players}

    def results(self, game: G, players: Collection[int]) -> tuple[float, ...]:
        """What each player wins or loses by the game, if these are the ones who took part."""
        return tuple(tidy(total - self.starting_points) for total in game.totals)


def bad_game(reason: Text, *fields: str) -> TilesightError:
    return TilesightError("bad_game", reason, fields)
