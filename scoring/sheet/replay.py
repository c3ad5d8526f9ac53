"""Playing entries, which is how they are scored and how the dealer and the winds move on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.game.events import NO_PAYMENTS, Winner
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.game.state import Game, added
from tilesight.scoring.payments import payments_of
from tilesight.scoring.sheet.budget import Budget
from tilesight.scoring.sheet.calls import Call, can_be_shared, read_call
from tilesight.scoring.sheet.entries import CALLS, Entry, Recorded
from tilesight.scoring.sheet.paid import Paid, RowProblem, state_of
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.setting import Setting, SheetForm
from tilesight.scoring.sheet.verdicts import Verdict, judge_call

_NO_IF_UNSAID = ("ippatsu", "norths", "wilds")
"""Asked of a win, but not needed to record it."""


class Position(NamedTuple):
    """Where the game stands after some entries."""

    game: Game
    paid: tuple[Paid, ...] = ()
    last_wins: tuple[Call, ...] = ()
    """The last entries, if they are wins on one discard."""

    @property
    def has_shared_discard(self) -> bool:
        return can_be_shared(self.last_wins)


@dataclass(frozen=True)
class Replay:
    setting: Setting
    budget: Budget = field(default_factory=Budget)

    @property
    def rotation(self) -> Rotation:
        return self.setting.rules.rotation

    @cached_property
    def start(self) -> Position:
        return Position(self.rotation.start(len(self.setting.names)))

    def resumed(
        self, entries: Sequence[Entry], paid: Sequence[Paid], rows: Sequence[Row], at: int
    ) -> Position:
        """The position after the first `at` entries. None is scored, unless the next shares its tile."""
        first = at
        while 0 < first < len(paid) and paid[first].same_discard:
            first -= 1
        if not first:
            return self.over(entries[:at])
        wins: tuple[Call, ...] = ()
        if paid[first - 1].what == "discard":
            earliest = max(place for place in range(first) if not (place and paid[place].same_discard))
            with suppress(TilesightError):
                for entry in entries[earliest:first]:
                    wins = (*wins, read_call(self.setting, rows[earliest].game, wins, entry))
        is_whole = all(call.player is not None and call.discarder is not None for call in wins)
        position = Position(rows[first - 1].after, tuple(paid[:first]), wins if is_whole else ())
        return self.over(entries[first:at], position)

    def over(self, entries: Iterable[Entry], start: Position | None = None) -> Position:
        """An entry that cannot be played where it now stands is kept, and counts for nothing."""
        position = start or self.start
        for entry in entries:
            try:
                position = self.play(position, entry)
            except TilesightError as error:
                if error.code == "too_large":
                    raise
                position = self._after(
                    position, position.game, entry.kind, "not_counted", problem=RowProblem.of(error)
                )
        return position

    def play(self, position: Position, entry: Entry) -> Position:
        """Raises if it cannot be counted at all. If it can but is not settled, what it paid says so."""
        self.budget.spend_on_entry()
        if entry.recorded:
            return self._play_recorded(position, entry, entry.recorded)
        if entry.kind in CALLS:
            return self._play_call(
                position, read_call(self.setting, position.game, position.last_wins, entry)
            )
        if refusal := self.rotation.refusal(entry.kind, position.game):
            raise refusal
        form = SheetForm(self.setting, dict(entry.answers))
        if not (played := self.rotation.enter(entry.kind, form, position.game)):
            raise _unsettled(form.open_fields)
        game, what, lines, player, payer, players = played
        return self._after(
            position, game, entry.kind, what, lines=lines, player=player, payer=payer, players=players
        )

    def _after(self, position: Position, game: Game, kind: str, what: str, **details: Any) -> Position:
        state, amounts = state_of(game, self.start.game), game.gains_since(position.game)
        return Position(
            game, (*position.paid, Paid(kind=kind, what=what, amounts=amounts, state=state, **details))
        )

    def _play_call(self, position: Position, call: Call) -> Position:
        """A further win on one discard is played together with the earlier ones, whose sums it may change."""
        game, calls, event = call.game, (*call.earlier, call), call.event
        if refusal := self.rotation.refusal("win", game):
            raise refusal
        verdicts = [judge_call(each, event) for each in calls]
        for verdict in verdicts:
            if verdict.answered:
                self.budget.spend_on_hand(verdict.answered)
        paid = [_paid_for(each, verdict) for each, verdict in zip(calls, verdicts, strict=True)]
        payments = [payments_of(each.lines) for each in paid]
        if all(verdict.kind == "win" for verdict in verdicts):
            seats = [winner.seat for winner in event.winners]
            winners = tuple(map(Winner._make, zip(seats, payments, strict=False)))
            event = replace(event, seat=None, winners=winners, self_drawn=call.others.keys() <= {"liable"})
        elif call.earlier:
            raise SheetForm.refusal(message("sheet.false_win_shares"), "same_discard")
        else:
            event = self.rotation.event_type(kind="false_win", seat=event.seat, payments=payments[0])
        after, lines = self.rotation.play(game, event)
        amounts = added(paid[0].amounts, game.by_player(payments_of(lines)))
        paid[0] = replace(paid[0], lines=(*paid[0].lines, *lines), amounts=amounts)
        state, kept = state_of(after, self.start.game), len(position.paid) - len(call.earlier)
        whole = (*position.paid[:kept], *(replace(each, state=state) for each in paid))
        return Position(after, whole, calls if event.discarder else ())

    def _play_recorded(self, position: Position, entry: Entry, recorded: Recorded) -> Position:
        """Its amounts always count, and it moves the deal on if it can."""
        game = moved = position.game
        if len(recorded.amounts) > len(game.totals) or entry.kind not in Rotation.events:
            raise SheetForm.refusal(message("sheet.no_such_player"), "recorded")
        event, player = self.rotation.event_type(kind=entry.kind), None
        if entry.kind in CALLS:
            form = SheetForm(self.setting, dict(entry.answers))
            if (player := form.player("winner", message("questions.winner"), form.not_playing(game))) is None:
                raise _unsettled(["winner"])
            winners = (Winner(game.seat_of(player), NO_PAYMENTS),) if entry.kind == "win" else ()
            event = replace(event, seat=game.seat_of(player), winners=winners)
        with suppress(TilesightError):
            moved = game if game.finished else self.rotation.play(game, event)[0]
        amounts = (*recorded.amounts, *[0] * len(game.totals))[: len(game.totals)]
        moved = replace(moved, totals=added(game.totals, amounts))
        return self._after(position, moved, entry.kind, entry.kind, player=player, total=recorded.total)


def _unsettled(fields: Iterable[str]) -> TilesightError:
    return TilesightError("unsettled", message("sheet.unsettled"), fields)


def _paid_for(call: Call, verdict: Verdict) -> Paid:
    """What one call pays, without the state that follows."""
    answered = verdict.answered
    unsaid = [*call.form.open_fields, *_open_in_the_hand(call, verdict)]
    if answered and verdict.kind is None and not answered.open_fields:
        raise TilesightError("not_called", message("sheet.not_called"), ["hand"])
    if verdict.kind is None or verdict.lines is None or call.player is None:
        raise _unsettled(dict.fromkeys(unsaid))
    payer = call.discarder if verdict.kind == "win" else None
    problem = RowProblem.of(_unsettled(dict.fromkeys(unsaid))) if unsaid else None
    if answered and answered.report.review and call.may_win and not problem:
        problem = RowProblem("unsettled", answered.report.review[0].message, ("hand",))
    hand = answered.report.hand if answered else None
    return Paid(
        kind=verdict.kind,
        what="false_win" if verdict.kind != "win" else "self_drawn" if payer is None else "discard",
        amounts=call.game.by_player(payments_of(verdict.lines)),
        state={},
        lines=verdict.lines,
        player=call.player,
        payer=payer,
        total=verdict.total,
        hand=None if hand == call.entry.hand else hand,
        same_discard=bool(call.earlier),
        problem=problem,
    )


def _open_in_the_hand(call: Call, verdict: Verdict) -> list[str]:
    # Format 2 asked less before a fine, and its fines stand.
    is_old_fine = call.form.lenient and verdict.kind == "false_win"
    if is_old_fine or not (verdict.answered and call.may_win):
        return []
    spared = _NO_IF_UNSAID if verdict.kind == "win" else ()
    own = ("seat_wind", *call.form.rules.rotation.follows_from)
    return [field for field in verdict.answered.open_fields if field not in (*own, *spared)]
