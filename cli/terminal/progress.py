"""How far some work has come, on stderr: bars on a terminal, and an occasional line in a log."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rich import progress
from rich.console import Console

from tilesight.base.messages import message
from tilesight.cli.terminal.output import printable
from tilesight.scoring import Text


class Progress:
    """One bar for each task, for as long as it is entered."""

    def __init__(self, language: str, seconds_between_logged_lines: float = 2) -> None:
        self.language, self._log_seconds = language, seconds_between_logged_lines
        self._on_terminal = sys.stderr.isatty()
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.fields[state]}", markup=False),
            console=self._console,
            refresh_per_second=2,
            transient=True,
            redirect_stdout=False,  # results may be going to a file
        )
        self._tasks: dict[str, progress.TaskID] = {}
        self._logged_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        if self._on_terminal:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._on_terminal:
            self._bars.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Takes the bars off the screen while a result is printed."""
        self.__exit__()
        yield
        self.__enter__()

    def note(self, message: str) -> None:
        self._console.print(printable(message))

    def show(self, task: str, done: float, total: float, state: str) -> None:
        if self._on_terminal:
            if task not in self._tasks:
                self._tasks[task] = self._bars.add_task(task, total=total, state=state)
            self._bars.update(self._tasks[task], completed=done, state=state)
            return
        logged_at, now = self._logged_at.get(task, -math.inf), time.monotonic()
        if now - logged_at > self._log_seconds or (done >= total and logged_at < math.inf):
            self._logged_at[task] = now if done < total else math.inf
            self.note(f"{task}: {state}" if task else state)


class Count(Progress):
    """The progress through a number of like things."""

    def __init__(self, total: int, noun: Text, language: str) -> None:
        super().__init__(language)
        self._total, self._noun, self._done = total, noun.render(language), 0
        if self._on_terminal:
            self._show_count()

    def advance(self) -> None:
        self._done += 1
        self._show_count()

    def _show_count(self) -> None:
        self.show("", self._done, self._total, f"{self._done}/{self._total} {self._noun}")


class TrainingProgress(Progress):
    """Watches a training run."""

    def __init__(self, language: str) -> None:
        super().__init__(language, seconds_between_logged_lines=30)

    def count(self, task: str, done: int, total: int) -> None:
        self.show(task, done, total, f"{done}/{total}")

    def train(self, network: str, spent: float, budget: float, loss: float) -> None:
        minutes, seconds = divmod(math.ceil(budget - spent), 60)
        state = message("train_command.left").format(time=f"{minutes}:{seconds:02}")
        if spent >= budget:
            state = message("command.done")
        elif not math.isnan(loss):
            state = message("train_command.loss").format(left=state, loss=f"{loss:.3f}")
        task = message(f"train_command.training_{network}")
        self.show(task.render(self.language), spent, budget, state.render(self.language))
