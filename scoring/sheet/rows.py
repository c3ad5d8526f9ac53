"""What the sheet shows for an entry, from what the entry paid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import COMMA, catalogue, message
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, schema, write
from tilesight.scoring.game.state import ByPlayer, Game, added
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLines
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.paid import Paid, RowProblem, game_of
from tilesight.scoring.sheet.pays import who_pays
from tilesight.scoring.sheet.setting import Setting

_MOVE_THE_DEAL = ("deal", "play_on")


@schema()
class RowLine(NamedTuple):
    """One sum that some players each pay, and why."""

    code: str
    text: Text
    amount: float
    payers: tuple[int, ...]
    """With none it comes from the table, as riichi sticks do."""
    payee: int | None


@schema("Row")
class RowJson(NamedTuple):
    """What an entry comes to."""

    kind: str
    """The entry's, but `false_win` where its tiles do not win."""
    player: int | None
    payer: int | None
    hand: str | None
    total: int | None
    text: Text
    pays: Text | None
    """Who pays whom, such as "Kit pays Dad 96"."""
    when: Annotated[Text, 'Such as "East 2".']
    time: str | None
    amounts: ByPlayer
    totals: ByPlayer
    lines: list[RowLine]
    problem: RowProblem | None
    """Why it must be opened again after an earlier change."""


@dataclass(frozen=True)
class Row:
    setting: Setting = field(repr=False)
    entry: Entry
    paid: Paid
    game: Game
    """As it stood before this hand. The seats in `lines` are those of then."""
    after: Game = field(repr=False)

    @property
    def kind(self) -> str:
        return self.paid.kind

    @property
    def player(self) -> int | None:
        return self.paid.player

    @property
    def payer(self) -> int | None:
        return self.paid.payer

    @property
    def hand(self) -> Hand | None:
        return self.paid.hand or self.entry.hand

    @property
    def total(self) -> int | None:
        return self.paid.total

    @property
    def lines(self) -> PaymentLines:
        return self.paid.lines

    @property
    def amounts(self) -> tuple[float, ...]:
        """What each player gained."""
        return _for_all(self.setting, self.paid.amounts)

    @property
    def totals(self) -> tuple[float, ...]:
        """By player, after it."""
        return self.after.totals

    @property
    def problem(self) -> RowProblem | None:
        """Why it needs to be opened again, since an earlier entry changed."""
        return self.paid.problem

    @property
    def time(self) -> str | None:
        return self.entry.time

    @property
    def when(self) -> Text:
        return self.setting.rules.rotation.when(self.after if self.kind in _MOVE_THE_DEAL else self.game)

    @property
    def text(self) -> Text:
        rules, names, _ = self.setting
        return message(f"sheet.row.{self.paid.what}").format(
            name=names[self.player or 0],
            payer=names[self.payer or 0],
            names=COMMA.join(names[player] for player in self.paid.players),
            total=self.total,
            unit=rules.unit_name(self.total or 0),
            kind=message(f"sheet.kind.{self.entry.kind}"),
            note=dict(self.entry.answers).get("note"),
        )

    @property
    def pays(self) -> Text | None:
        return who_pays(self.lines, lambda seat: self.setting.names[self.game.player_at(seat)])

    @property
    def score(self) -> tuple[object, ...]:
        """What a player would want to be told has changed."""
        gains = tuple((player, amount) for player, amount in enumerate(self.amounts) if amount)
        return self.kind, self.total, gains, self.problem and self.problem.code

    def json_form(self) -> RowJson:
        game = self.game
        lines = [
            RowLine(
                line.code,
                line.text,
                line.amount,
                game.players_at(line.payers),
                game.player_at(line.payee) if line.payee else None,
            )
            for line in self.lines
        ]
        named = RowJson._make(getattr(self, name) for name in RowJson._fields)
        return named._replace(hand=str(self.hand) if self.hand else None, lines=lines)

    def to_json(self, language: str = "en") -> Json:
        data: Json = write(self, language)
        return data


def rows_of(setting: Setting, played: Iterable[tuple[Entry, Paid]]) -> Iterator[Row]:
    """The rows of a game from its start. What was paid is only added up, never worked out again."""
    rotation = setting.rules.rotation
    start = before = after = rotation.start(len(setting.names))
    for entry, paid in played:
        before = before if paid.same_discard else after
        after = game_of(paid.state, start, added(after.totals, _for_all(setting, paid.amounts)))
        if not (rotation.fits(after) and _fits(setting, paid)):
            raise TilesightError("bad_sheet", message("sheet.unreadable"), ["paid"])
        yield Row(setting, entry, paid, before, after)


def _for_all(setting: Setting, amounts: tuple[float, ...]) -> tuple[float, ...]:
    return (*amounts, *[0] * len(setting.names))[: len(setting.names)]


def _fits(setting: Setting, paid: Paid) -> bool:
    """Whether it names only this game's players and seats."""
    seats = {seat for line in paid.lines for seat in (*line.payers, line.payee) if seat}
    last = max((paid.player or 0, paid.payer or 0, *paid.players))
    is_worded = f"sheet.row.{paid.what}" in catalogue("en")
    return is_worded and last < len(setting.names) and seats.issubset(setting.rules.seats)
