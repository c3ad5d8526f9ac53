"""A bound on the scoring that one step, or the opening of one file, can ask for."""

from dataclasses import dataclass, field

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.trials import MAX_WORK

MAX_SHEET_WORK = 10 * MAX_WORK
"""In the checks that a hand's own limit counts."""

CHECKS_TO_AN_ENTRY = 2000
"""About what playing one costs, besides scoring its tiles."""


@dataclass
class Budget:
    spent: int = 0
    scored: dict[int, AnsweredHand] = field(default_factory=dict)

    def spend_on_entry(self) -> None:
        self._spend(CHECKS_TO_AN_ENTRY)

    def spend_on_hand(self, answered: AnsweredHand) -> None:
        """One that comes again is remembered, and costs nothing more."""
        if id(answered) not in self.scored:
            self.scored[id(answered)] = answered
            self._spend(answered.work)

    def _spend(self, checks: int) -> None:
        self.spent += checks
        if self.spent > MAX_SHEET_WORK:
            raise TilesightError("too_large", message("sheet.too_much_work"))
