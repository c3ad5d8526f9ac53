"""Round a riichi table: sticks, counters, the draws, and the ways in which a game ends."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import SPARSE, DocumentedAs, Range, schema
from tilesight.scoring.game.events import Event, Played
from tilesight.scoring.game.form import Form, Rules
from tilesight.scoring.game.riichi_ending import Ending
from tilesight.scoring.game.riichi_totals import YAKUMAN_HAN, possible_fu, usual_totals
from tilesight.scoring.game.rotation import Rotation, Total, bad_game
from tilesight.scoring.game.state import Game, Players
from tilesight.scoring.payments import PaymentLine, line, payments_of
from tilesight.scoring.situation import DEALER, FIELDS_BY_NAME, MAX_REPEATS, SEATS, Situation
from tilesight.scoring.situation.seats import Seats

STICK_POINTS = 1000
MANGAN_POINTS = 2000
MAX_STICKS = FIELDS_BY_NAME["riichi_sticks"].highest
SEVERAL_WINNERS = ("all", "all_with_counters", "first_only")

_ON_THE_FIRST_TURN = ("nine_terminals", "four_winds")


@schema()
@dataclass(frozen=True, kw_only=True)
class RiichiGame(Game):
    honba: Annotated[int, Range(0, MAX_REPEATS), DocumentedAs(int | None)] = 0
    """Riichi's counters."""
    riichi_sticks: Annotated[int, Range(0, MAX_STICKS), DocumentedAs(int | None)] = 0
    declared: Annotated[Players, SPARSE] = ()
    """Who has staked a stick in the hand that is being played."""

    @property
    def busy(self) -> tuple[int, ...]:
        return (*super().busy, *self.declared)


@dataclass(frozen=True, kw_only=True)
class RiichiEvent(Event):
    riichi: Seats = ()
    """Who declared riichi in this hand."""
    ready: Seats = ()
    """Who was ready at a draw."""
    nagashi: Seats = ()
    """Who made a nagashi mangan at a draw."""
    riichi_discard: bool = False
    """The win was on the very discard that declared riichi, which therefore stakes nothing."""

    @property
    def named_seats(self) -> tuple[str | None, ...]:
        return (*super().named_seats, *self.riichi, *self.ready, *self.nagashi)

    @property
    def all_ready(self) -> list[str]:
        """A false riichi is no draw, so whoever declared is ready too."""
        return list(dict.fromkeys((*self.ready, *self.riichi)))


@dataclass(frozen=True, kw_only=True)
class RiichiRotation(Rotation[RiichiGame, RiichiEvent]):
    not_ready_points: int = 3000
    """Paid in all, by those who are not ready at a draw to those who are."""
    nagashi_mangan: bool = True
    several_winners: str = SEVERAL_WINNERS[0]
    several_yakuman: bool = True
    """Whether a hand can be worth more than one."""
    counts_fu: bool = True
    ending: Ending = field(default_factory=Ending)

    game_type: ClassVar[Any] = RiichiGame
    event_type: ClassVar[Any] = RiichiEvent
    event_fields: ClassVar[tuple[str, ...]] = ("riichi", "ready", "nagashi", "riichi_discard")
    own_entries: ClassVar[tuple[str, ...]] = ("riichi",)
    own_answers: ClassVar[tuple[str, ...]] = event_fields
    about_the_discard: ClassVar[tuple[str, ...]] = ("riichi", "riichi_discard")
    follows_from: ClassVar[Mapping[str, str]] = {"ready_declared": "riichi"}
    counts: ClassVar[tuple[str, ...]] = ("honba", "riichi_sticks")

    @property
    def most_winners(self) -> int:
        if self.several_winners == "first_only":
            return 1
        return min(self.players - 1, 2 if "three_winners" in self.abortive_draws else 3)

    @property
    def winds(self) -> tuple[str, ...]:
        return SEATS[: (self.rounds or 0) + self.ending.extra_round]

    def priced_by(self, price: Callable[[int], float]) -> "RiichiRotation":
        return replace(self, counts_fu=False)

    # Entries and questions

    def enter_riichi(self, form: Form, game: RiichiGame) -> Played | None:
        unable = self._cannot_declare(form, game) | dict.fromkeys(
            game.declared, message("sheet.has_declared")
        )
        if (player := form.player("player", message("sheet.ask.declarer"), unable)) is None:
            return None
        lines = (_staking([game.seat_of(player)]),)
        after = replace(
            game.after_gaining(game.by_player(payments_of(lines))),
            riichi_sticks=min(game.riichi_sticks + 1, MAX_STICKS),
            declared=(*game.declared, player),
        )
        return Played(after, "riichi", lines, player)

    def enter_draw(self, form: Form, game: RiichiGame) -> Played | None:
        abortive, unable = self.ask_abortive(form), form.not_playing(game)
        everybody = game.order if abortive == "four_riichi" else ()
        is_known = bool(everybody) or abortive in _ON_THE_FIRST_TURN
        riichi = self._ask_declarers(form, game, everybody, is_known=is_known)
        ready = () if abortive else form.players("ready", message("questions.ready"), unable)
        nagashi: tuple[int, ...] = ()
        if abortive and form.says("nagashi"):
            raise form.refusal(message("sheet.nagashi_needs_wall"), "abortive", "nagashi")
        if not self.nagashi_mangan:
            form.forbid("nagashi", message("sheet.not_in_these_rules"))
        elif not abortive:
            nagashi = form.players("nagashi", message("sheet.ask.nagashi"), unable, needed=False) or ()
        form.put_last("abortive")
        if riichi is None or ready is None:
            return None
        false = tuple(player for player in riichi if player not in ready)
        if false and not abortive and not form.lenient:
            return self._false_riichi(form, game, false)
        seats = game.seats_of
        event = RiichiEvent(
            kind="draw", abortive=abortive, riichi=seats(riichi), ready=seats(ready), nagashi=seats(nagashi)
        )
        after, lines = self.play(game, event)
        if abortive or nagashi:
            return Played(after, abortive or "nagashi", lines, players=nagashi)
        waiting = tuple(sorted({*ready, *riichi}))
        return Played(after, "draw_ready" if waiting else "draw", lines, players=waiting)

    def ask_win(
        self, form: Form, game: RiichiGame, event: RiichiEvent, *, follows_another: bool
    ) -> RiichiEvent:
        declared = self._ask_declarers(form, game, game.players_at(event.riichi), is_known=follows_another)
        riichi = game.seats_of(declared or ())
        if (
            event.seat
            and event.seat not in riichi
            and (form.says("ready_declared") or form.says("ready_when"))
        ):
            if declared is not None:
                reason = message("sheet.did_not_declare").format(name=form.names[game.player_at(event.seat)])
                raise form.refusal(reason, "riichi", "ready_declared", "ready_when")
            riichi = (event.seat,)
        on_it = False
        if event.discarder in riichi:
            question = message("sheet.ask.riichi_discard").format(
                name=form.names[game.player_at(event.discarder)]
            )
            on_it = bool(form.flag("riichi_discard", question, known=event.riichi_discard))
        else:
            form.forbid("riichi_discard", message("sheet.discarder_did_not_declare"))
        return replace(event, riichi=riichi, riichi_discard=on_it)

    def ask_worth(self, form: Form, total: int, *, self_drawn: bool | None) -> tuple[int, int | None]:
        total = super().ask_worth(form, total, self_drawn=self_drawn)[0]
        if not (self.several_yakuman or form.lenient or total % YAKUMAN_HAN):
            total = min(total, YAKUMAN_HAN)
        choices = possible_fu(total, self_drawn=self_drawn, any_han=form.lenient) if self.counts_fu else ()
        if not choices:
            return total, None
        fu = form.choice("fu", message("questions.fu"), {str(fu): Text.plain(str(fu)) for fu in choices})
        return total, None if fu is None else int(fu)

    def usual_totals(self, rules: Rules, *, self_drawn: bool | None) -> list[Total]:
        if not self.counts_fu:
            return super().usual_totals(rules, self_drawn=self_drawn)
        listed = usual_totals(self_drawn=self_drawn, several_yakuman=self.several_yakuman)
        return [
            each for each in listed if rules.minimum <= each.total <= (rules.limit or each.total)
        ] or listed

    def no_further_winner(self) -> Text:
        return message("sheet.first_only" if self.several_winners == "first_only" else "sheet.three_abort")

    def situation(self, game: RiichiGame, event: RiichiEvent, seat: str) -> dict[str, Any]:
        """Of several winners, the first after the discarder takes the sticks, and as a rule the counters."""
        is_first = event.winning_seats[:1] in ([seat], [])
        return super().situation(game, event, seat) | {
            "ready_declared": seat in event.riichi,
            "honba": game.honba * (is_first or self.several_winners == "all_with_counters"),
            "riichi_sticks": _sticks(game, event) * is_first,
        }

    def inherited(self, removed: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
        declarers = " ".join(each["riichi"] for each in (removed, answers) if "riichi" in each)
        return super().inherited(removed, answers) | {"riichi": declarers}

    def on_the_table(self, game: RiichiGame) -> dict[str, Any]:
        return {"honba": game.honba, "riichi_sticks": game.riichi_sticks, "declared": game.declared}

    def when(self, game: RiichiGame) -> Text:
        wording = message("sheet.when.counter" if game.honba == 1 else "sheet.when.counters")
        return wording.format(when=self.hand_name(game), n=game.honba) if game.honba else self.hand_name(game)

    def _ask_declarers(
        self, form: Form, game: RiichiGame, known: Collection[int], *, is_known: bool
    ) -> tuple[int, ...] | None:
        """A table that has staked a stick in this hand is taken to have staked them all."""
        unable, needed = self._cannot_declare(form, game), not (is_known or game.declared)
        return form.players(
            "riichi", message("questions.riichi"), unable, {*known, *game.declared}, needed=needed
        )

    def _cannot_declare(self, form: Form, game: RiichiGame) -> dict[int, Text]:
        """A table that plays on below zero has set the bust aside."""
        short = [p for p in game.order if 0 <= game.totals[p] < STICK_POINTS and p not in game.declared]
        return form.not_playing(game) | dict.fromkeys(
            short if self.ending.bust else (), message("sheet.no_stick")
        )

    def _false_riichi(self, form: Form, game: RiichiGame, players: tuple[int, ...]) -> Played:
        """Each pays as for a false win, and the hand is played again."""
        penalties = [form.rules.penalty(Situation(seat_wind=seat)) for seat in game.seats_of(players)]
        fines = tuple(each for penalty in penalties if penalty for each in penalty.lines or ())
        event = self.event_type(kind="false_win", seat=game.seat_of(players[0]), payments=payments_of(fines))
        after, lines = self.play(game, event)
        return Played(after, "false_riichi", (*fines, *lines), players[0], players=players)

    # Playing an event

    def check(self, game: RiichiGame, event: RiichiEvent) -> None:
        super().check(game, event)
        if event.nagashi and (event.abortive or not self.nagashi_mangan):
            raise bad_game(message("sheet.not_in_these_rules"), "outcome.nagashi")

    def from_the_table(self, game: RiichiGame, event: RiichiEvent, seat: str) -> float:
        return STICK_POINTS * int(self.situation(game, event, seat)["riichi_sticks"])

    def charges(self, game: RiichiGame, event: RiichiEvent) -> list[PaymentLine]:
        staked, owed = set(game.seats_of(game.declared)), _owing_a_stick(game, event)
        lines = [_staking([seat for seat in owed if seat not in staked])]
        for seat in sorted(staked.difference(owed)):
            lines.append(PaymentLine("riichi_back", message("payments.riichi_back"), STICK_POINTS, (), seat))
        if event.kind == "draw" and not event.abortive:
            lines += self._nagashi(event) or self._not_ready(event)
        return lines

    def move_on(self, before: RiichiGame, game: RiichiGame, event: RiichiEvent) -> RiichiGame:
        honba, is_draw = game.honba, event.kind == "draw"
        if event.kind != "false_win":
            honba = min(honba + 1, MAX_REPEATS) if is_draw or DEALER in event.winning_seats else 0
        sticks = 0 if event.winners else _sticks(game, event)
        after = super().move_on(before, replace(game, honba=honba, riichi_sticks=sticks, declared=()), event)
        if after.finished or event.abortive:
            return after
        if self.ending.bust and any(game.totals[p] < 0 <= before.totals[p] for p in game.order):
            return replace(after, finished=True, ending="bust")
        if event.kind != "false_win" and self.dealer_stays(event) and self._dealer_stops(game):
            return replace(after, finished=True, ending="dealer_stops")
        return after

    def dealer_stays(self, event: RiichiEvent) -> bool:
        if event.kind == "draw":
            return bool(event.abortive) or DEALER in event.all_ready
        return super().dealer_stays(event)

    def ends_as_deal_passes(self, game: RiichiGame, *, ends_round: bool) -> bool:
        left = self.rounds_left(game)
        is_reached = max(game.totals[player] for player in game.order) >= self.ending.target
        if left < 0:
            return ends_round or is_reached
        return ends_round and left == 0 and (is_reached or not self.ending.extra_round)

    def _dealer_stops(self, game: RiichiGame) -> bool:
        left = self.rounds_left(game)
        is_last_hand = left == 0 and game.dealer == game.order[-1]
        leads = self.places(game, game.order)[game.dealer] == 1
        may_stop = left < 0 or (is_last_hand and self.ending.last_dealer_stops)
        return may_stop and leads and game.totals[game.dealer] >= self.ending.target

    def _not_ready(self, event: RiichiEvent) -> list[PaymentLine]:
        ready = event.all_ready
        others = [seat for seat in self.seats if seat not in ready]
        share = self.not_ready_points / (len(ready) * len(others) or 1)
        return [line("not_ready", message("payments.not_ready"), share, others, seat) for seat in ready]

    def _nagashi(self, event: RiichiEvent) -> list[PaymentLine]:
        return [
            line("nagashi", message("payments.nagashi"), MANGAN_POINTS * times, payers, seat)
            for seat in event.nagashi
            for times, payers in self_draw_multiples(seat, self.seats).items()
        ]

    # The end

    def closed(self, game: RiichiGame) -> RiichiGame:
        if not self.ending.sticks_to_first:
            return game
        shares = self.ending.leftover_shares(game.totals, game.order, game.riichi_sticks * STICK_POINTS)
        return replace(game.after_gaining(shares), riichi_sticks=0, declared=())

    def places(self, game: RiichiGame, players: Collection[int]) -> dict[int, int]:
        return self.ending.places(game.totals, players)

    def results(self, game: RiichiGame, players: Collection[int]) -> tuple[float, ...]:
        return self.ending.results(game.totals, players, self.starting_points)


def self_draw_multiples(winner: str, payers: tuple[str, ...]) -> dict[int, tuple[str, ...]]:
    """Who pays how many times the base: twice to or from the dealer, and otherwise once."""
    if winner == DEALER:
        return {2: payers}
    return {2: tuple(p for p in payers if p == DEALER), 1: tuple(p for p in payers if p != DEALER)}


def _staking(seats: list[str]) -> PaymentLine:
    return line("riichi", message("payments.riichi"), STICK_POINTS, seats, None)


def _owing_a_stick(game: RiichiGame, event: RiichiEvent) -> list[str]:
    """The seats whose riichi stands. After a false win none does, since the hand is played again."""
    if event.kind == "false_win":
        return []
    declared = dict.fromkeys((*event.riichi, *game.seats_of(game.declared)))
    return [seat for seat in declared if not (event.riichi_discard and seat == event.discarder)]


def _sticks(game: RiichiGame, event: RiichiEvent) -> int:
    """How many lie on the table as the hand ends."""
    from_earlier_hands = max(game.riichi_sticks - len(game.declared), 0)
    return min(from_earlier_hands + len(_owing_a_stick(game, event)), MAX_STICKS)
