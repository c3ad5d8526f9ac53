"""What the sheet shows for an entry once it has been replayed."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import COMMA, message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.state import Game
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLines, payments_of, tidy
from tilesight.scoring.rules.ruleset import RuleSet


class Setting(NamedTuple):
    """What stays the same through a game."""

    rules: RuleSet
    names: tuple[Text, ...]


class RowProblem(NamedTuple):
    code: str
    message: Text
    fields: tuple[str, ...] = ()

    @classmethod
    def of(cls, error: TilesightError) -> "RowProblem":
        return cls(error.code, error.message, error.fields)

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {"code": self.code, "message": self.message.render(language), "fields": list(self.fields)}


@dataclass(frozen=True, kw_only=True)
class Row:
    kind: str
    text: Text
    game: Game
    """As it stood before this hand. The seats in `lines` are those of then."""
    when: Text
    amounts: tuple[float, ...]
    """What each player gained."""
    totals: tuple[float, ...] = ()
    """By player, after it."""
    lines: PaymentLines = ()
    player: int | None = None
    payer: int | None = None
    hand: Hand | None = None
    total: int | None = None
    problem: RowProblem | None = None
    """Why it needs to be opened again, since an earlier entry changed."""

    @property
    def score(self) -> tuple[object, ...]:
        """What a player would want to be told has changed."""
        return self.kind, self.total, self.amounts, self.problem and self.problem.code

    def with_lines(self, lines: PaymentLines) -> "Row":
        gains = self.game.by_player(payments_of(lines))
        return replace(self, lines=(*self.lines, *lines), amounts=added(self.amounts, gains))

    def to_json(self, language: str = "en") -> dict[str, Any]:
        player_at = self.game.player_at
        lines = [
            {
                **line.to_json(language),
                "payers": [player_at(seat) for seat in line.payers],
                "payee": line.payee and player_at(line.payee),
            }
            for line in self.lines
        ]
        return {
            "kind": self.kind,
            "player": self.player,
            "payer": self.payer,
            "hand": self.hand and str(self.hand),
            "total": self.total,
            "text": self.text.render(language),
            "when": self.when.render(language),
            "amounts": list(self.amounts),
            "totals": list(self.totals),
            "lines": lines,
            "problem": self.problem and self.problem.to_json(language),
        }


def unpaid_row(setting: Setting, game: Game, kind: str, text: Text) -> Row:
    return Row(kind=kind, text=text, game=game, when=when(setting.rules, game), amounts=(0,) * game.players)


def added(totals: tuple[float, ...], amounts: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(tidy(total + amount) for total, amount in zip(totals, amounts, strict=True))


def when(rules: RuleSet, game: Game) -> Text:
    """Such as "East 2", or "Deal 5" in a game that has no rounds."""
    if rules.rotation.rounds is None:
        return message("sheet.when.deal").format(n=game.hands_played + 1)
    named = message(f"sheet.when.{game.round_wind}").format(n=game.dealer + 1)
    if "honba" in game.extras:
        wording = message("sheet.when.counter" if game.honba == 1 else "sheet.when.counters")
        return wording.format(when=named, n=game.honba) if game.honba else named
    repeats = game.dealer_repeats
    return message("sheet.when.repeats").format(when=named, n=repeats) if repeats else named


def names_of(setting: Setting, players: tuple[int, ...]) -> Text:
    return COMMA.join(setting.names[player] for player in players)
