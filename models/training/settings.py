"""What a training run is asked to do, and whom it tells how far it has come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

DETECTOR, CLASSIFIER = "detector", "classifier"

MINUTES = 8.0
REHEARSAL_SCENES = 160
FINE_TUNING_RATES = {DETECTOR: 0.0008, CLASSIFIER: 0.006}
FRESH_RATES = {DETECTOR: 0.003, CLASSIFIER: 0.0015}
CROP_SIZE, MARGIN = 64, 0.1


@dataclass(frozen=True)
class Settings:
    """None stands for a default that depends on the data or on the starting model."""

    data: Sequence[Path]
    out: Path
    start: Path | None  # a model folder; None to train from scratch
    partly_boxed: Sequence[Path] = ()
    class_map: Mapping[str, str] = field(default_factory=dict)
    single_model: bool = False
    minutes: Mapping[str, float] = field(default_factory=lambda: {DETECTOR: MINUTES, CLASSIFIER: MINUTES})
    learning_rates: Mapping[str, float] | None = None
    scenes: int | None = None
    hold_out: float | None = None
    crop_size: int | None = None
    device: str = "cpu"
    clutter: Sequence[Path] = ()  # photos with no tile in them, or folders of them
    unlabelled: Sequence[Path] = ()  # the same for photos whose tiles the starting model is to label


class Watcher(Protocol):
    def note(self, message: str) -> None: ...

    def count(self, task: str, done: int, total: int) -> None: ...

    def train(self, network: str, spent: float, budget: float, loss: float) -> None:
        """`spent` and `budget` are in seconds."""
