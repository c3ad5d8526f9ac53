"""One line of the log: what happened, as the players told it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring.engine.questions.settling import HAND_ANSWERS, read_answers
from tilesight.scoring.game.state import MAX_SUM
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.situation import SEATS

KINDS = ("win", "draw", "false_win", "kong", "adjustment", "deal")
MAX_ID_LENGTH = 64
MAX_TOTAL = 1000

_BY_PLAYER = [f"{name}_{player}" for name in ("wait", "amount") for player in range(len(SEATS))]
ENTRY_FIELDS = (
    *("winner", "player", "kong", "total", "fu", "same_discard", "riichi", "ready"),
    *HAND_ANSWERS,
    *("fault", "dealer", *_BY_PLAYER, "note"),
)
"""Every field that an entry may be asked. Of two answers that clash, the earlier stays."""

CHECKER = Fields("bad_sheet")


class Recorded(NamedTuple):
    """The result of a hand from a format 1 sheet, which kept no answers. It is never worked out again."""

    amounts: tuple[float, ...]
    total: int | None = None


@dataclass(frozen=True)
class Entry:
    kind: str
    """One of `KINDS`. Where there are tiles, they decide between `win` and `false_win`."""
    hand: Hand | None = None
    answers: tuple[tuple[str, str], ...] = ()
    id: str | None = None
    """The client's own name for it, by which a sheet refuses to take it twice."""
    recorded: Recorded | None = None

    @property
    def may_win(self) -> bool:
        return self.kind == "win" or self.hand is not None

    @classmethod
    def from_json(cls, data: object) -> "Entry":
        if isinstance(data, Entry):
            return data
        given = CHECKER.table("entry", data, ("kind", "hand", "answers", "id", "recorded"))
        kind = CHECKER.choice("kind", given.get("kind") or "win", KINDS)
        hand, name, recorded = (given.get(key) for key in ("hand", "id", "recorded"))
        if hand is not None and not isinstance(hand, Hand):
            hand = Hand.from_json(hand)
        if hand and kind not in ("win", "false_win"):
            raise CHECKER.refusal("hand", message("sheet.no_tiles_here"), str(hand))
        if name is not None and not (isinstance(name, str) and len(name) <= MAX_ID_LENGTH):
            raise CHECKER.refusal("id", message("answer.short_text").format(n=MAX_ID_LENGTH), name)
        answers = tuple(read_answers(given.get("answers"), ENTRY_FIELDS).items())
        return cls(kind, hand, answers, name or None, None if recorded is None else _read_recorded(recorded))

    def to_json(self) -> dict[str, Any]:
        data = {
            "kind": self.kind,
            "hand": self.hand and self.hand.to_json(),
            "answers": dict(self.answers),
            "id": self.id,
            "recorded": self.recorded
            and {"amounts": list(self.recorded.amounts), "total": self.recorded.total},
        }
        return {name: value for name, value in data.items() if value is not None}


EntrySpec: TypeAlias = Entry | Mapping[str, Any]


def read_list(where: str, value: object, longest: int) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > longest:
        raise CHECKER.refusal(where, message("game.short_list").format(n=longest), value)
    return list(value)


def _read_recorded(data: object) -> Recorded:
    given = CHECKER.table("recorded", data, Recorded._fields)
    listed, total = read_list("recorded.amounts", given.get("amounts"), len(SEATS)), given.get("total")
    return Recorded(
        tuple(CHECKER.number("recorded.amounts", amount, -MAX_SUM, MAX_SUM) for amount in listed),
        None if total is None else CHECKER.whole("recorded.total", total, 0, MAX_SUM),
    )
