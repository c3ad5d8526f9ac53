"""Playing the log again from the start, which is the only way that the dealer, winds and totals are found."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.game.events import Event, Winner
from tilesight.scoring.game.state import Game
from tilesight.scoring.payments import payments_of
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet import table_entries
from tilesight.scoring.sheet.calls import Call, Verdict, event_of, judge_call, read_call, situation_of
from tilesight.scoring.sheet.entries import Entry, Recorded
from tilesight.scoring.sheet.form import Form, impossible_entry
from tilesight.scoring.sheet.rows import Row, RowProblem, Setting, added, unpaid_row
from tilesight.scoring.situation import Situation


class Position(NamedTuple):
    """Where the game stands after some entries."""

    game: Game
    rows: tuple[Row, ...] = ()
    last_wins: tuple[Call, ...] = ()
    """The last entries, if they are wins on a discard that another may share."""


def entry_kinds(rules: RuleSet) -> tuple[str, ...]:
    return (*rules.rotation.events, "adjustment", "deal")


def replay(setting: Setting, entries: Iterable[Entry], start: Position | None = None) -> Position:
    """An entry that cannot be played where it now stands is kept, in a row that counts for nothing."""
    position = start or Position(setting.rules.rotation.start())
    for entry in entries:
        try:
            position = play(setting, position, entry)
        except TilesightError as error:
            text = message("sheet.row.not_counted").format(kind=message(f"sheet.kind.{entry.kind}"))
            row = unpaid_row(setting, position.game, entry.kind, text)
            position = _after(
                position, position.game, replace(row, hand=entry.hand, problem=RowProblem.of(error))
            )
    return position


def play(setting: Setting, position: Position, entry: Entry) -> Position:
    """Raises if it cannot be counted at all. If it can but is not settled, its row says so."""
    if entry.recorded:
        return _play_recorded(setting, position, entry, entry.recorded)
    if entry.kind not in entry_kinds(setting.rules):
        raise impossible_entry(message("sheet.not_in_these_rules"), "kind")
    if entry.kind not in table_entries.BY_KIND:
        return _play_call(setting, position, read_call(setting, position.game, position.last_wins, entry))
    form = Form(setting.names, dict(entry.answers))
    if not (played := table_entries.BY_KIND[entry.kind](setting, position.game, form)):
        raise _unsettled(form.open_fields)
    return _after(position, *played)


def _after(position: Position, game: Game, row: Row) -> Position:
    return Position(game, (*position.rows, replace(row, totals=game.totals)))


def _unsettled(fields: Iterable[str]) -> TilesightError:
    return TilesightError("unsettled", message("sheet.unsettled"), fields)


def _play_call(setting: Setting, position: Position, call: Call) -> Position:
    """A further win on one discard is played together with the earlier ones, whose rows it may change."""
    rules, game, calls = setting.rules, call.game, (*call.earlier, call)
    event = event_of(calls)
    verdicts = [judge_call(rules, each, event) for each in calls]
    rows = [_call_row(setting, each, verdict) for each, verdict in zip(calls, verdicts, strict=True)]
    seats = [winner.seat for winner in event.winners]
    paid = [payments_of(verdict.lines or ()) for verdict in verdicts]
    if verdicts[-1].kind == "win":
        after_kong = any(Situation.from_json(situation_of(rules, each, event)).after_kong for each in calls)
        event = replace(event, winners=tuple(map(Winner, seats, paid)), after_kong=after_kong)
    elif call.earlier:
        raise impossible_entry(message("sheet.false_win_shares"), "same_discard")
    else:
        event = Event("false_win", seat=seats[0], payments=paid[0])
    step = rules.rotation.play(game, event)
    rows[0] = rows[0].with_lines(step.lines)
    kept, totals = position.rows[: len(position.rows) - len(call.earlier)], game.totals
    for place, row in enumerate(rows):
        totals = added(totals, row.amounts)
        rows[place] = replace(row, totals=totals)
    return Position(step.game, (*kept, *rows), calls if event.discarder else ())


def _call_row(setting: Setting, call: Call, verdict: Verdict) -> Row:
    answered = verdict.answered
    unsaid = [*call.form.open_fields, *(answered.open_fields if answered else ())]
    unsaid = [field for field in unsaid if field != "seat_wind"]
    if answered and verdict.kind is None and not answered.open_fields:
        raise TilesightError("not_called", message("sheet.not_called"), ["hand"])
    if verdict.kind is None or verdict.lines is None or call.player is None:
        raise _unsettled(unsaid)
    payer = call.discarder if verdict.kind == "win" else None
    wording = "false_win" if verdict.kind != "win" else "self_drawn" if payer is None else "discard"
    text = message(f"sheet.row.{wording}").format(
        name=setting.names[call.player],
        payer=setting.names[payer or 0],
        total=verdict.total,
        unit=setting.rules.unit_name(verdict.total or 0),
    )
    problem = RowProblem.of(_unsettled(unsaid)) if unsaid else None
    if answered and answered.report.review and not problem:
        problem = RowProblem("unsettled", answered.report.review[0].message, ("hand",))
    row = unpaid_row(setting, call.game, verdict.kind, text).with_lines(verdict.lines)
    hand = answered.report.hand if answered else None
    return replace(row, player=call.player, payer=payer, hand=hand, total=verdict.total, problem=problem)


def _play_recorded(setting: Setting, position: Position, entry: Entry, recorded: Recorded) -> Position:
    """Its amounts always count, and it moves the deal on if it can."""
    game, moved, player = position.game, position.game, None
    if len(recorded.amounts) != game.players:
        raise impossible_entry(message("sheet.no_such_player"), "recorded")
    event, text = Event("draw"), message("sheet.row.draw")
    if entry.kind != "draw":
        player = Form(setting.names, dict(entry.answers)).player("winner", message("questions.winner"), {})
        if player is None:
            raise _unsettled(["winner"])
        seat, is_win = game.seat_of(player), entry.kind == "win"
        event = Event("win", winners=(Winner(seat),)) if is_win else Event("false_win", seat=seat)
        text = message("sheet.row.win" if is_win else "sheet.row.false_win").format(
            name=setting.names[player],
            total=recorded.total,
            unit=setting.rules.unit_name(recorded.total or 0),
        )
    with suppress(TilesightError):
        moved = setting.rules.rotation.play(game, event).game
    row = unpaid_row(setting, game, entry.kind, text)
    row = replace(row, player=player, hand=entry.hand, total=recorded.total, amounts=recorded.amounts)
    return _after(position, replace(moved, totals=added(game.totals, recorded.amounts)), row)
