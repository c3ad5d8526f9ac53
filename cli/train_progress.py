"""Shows how far a training run has come: bars on a terminal, an occasional line in a log."""

import math
import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn

from tilesight.cli.output import printable

_SECONDS_BETWEEN_LOGGED_LINES = 30


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[state]}")
        self._bars = Progress(
            *columns, console=self._console, refresh_per_second=2, disable=not self._console.is_terminal
        )
        self._tasks: dict[str, TaskID] = {}
        self._logged_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bars.stop()

    def note(self, message: str) -> None:
        self._console.print(printable(message))

    def count(self, task: str, done: int, total: int) -> None:
        self._show(task, done, total, f"{done}/{total}")

    def train(self, network: str, spent: float, budget: float, loss: float) -> None:
        minutes, seconds = divmod(math.ceil(budget - spent), 60)
        state = f"{minutes}:{seconds:02} left" + ("" if math.isnan(loss) else f", loss {loss:.3f}")
        self._show(f"Training the {network}", spent, budget, state if spent < budget else "done")

    def _show(self, task: str, done: float, total: float, state: str) -> None:
        if self._console.is_terminal:
            if task not in self._tasks:
                self._tasks[task] = self._bars.add_task(task, total=total, state=state)
            self._bars.update(self._tasks[task], completed=done, state=state)
            return
        logged_at, now = self._logged_at.get(task, -math.inf), time.monotonic()
        if now - logged_at > _SECONDS_BETWEEN_LOGGED_LINES or (done >= total and logged_at < math.inf):
            self._logged_at[task] = now if done < total else math.inf
            self.note(f"{task}: {state}")
