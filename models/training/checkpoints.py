"""A training run's clock and its checkpoints, so that a killed run goes on where it stopped."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

Progress = Callable[[float, float], None]  # seconds spent, recent loss

WARM_UP_STEPS = 30
FINAL_RATE = 0.01
CHECKPOINT_SECONDS = 30


class Clock:
    """Training is budgeted in seconds, so the learning rate follows the time spent."""

    def __init__(self, budget: float, checkpoint: Path) -> None:
        self.budget = budget
        self.checkpoint = checkpoint
        self._before = 0.0
        if checkpoint.exists():
            with safe_open(checkpoint, "pt") as saved:
                self._before = float(saved.metadata()["seconds"])
        self._saved_at = self._before
        self._started: float | None = None

    def start(self) -> None:
        self._started = time.monotonic()

    @property
    def spent(self) -> float:
        return self._before + (0 if self._started is None else time.monotonic() - self._started)

    @property
    def finished(self) -> bool:
        return self.spent >= self.budget

    def rate(self, steps: int) -> float:
        """The share of the full learning rate to use after `steps` steps in this process."""
        left = max(0.0, 1 - self.spent / self.budget)
        return min(1.0, (steps + 1) / WARM_UP_STEPS) * (FINAL_RATE + math.sin(left * math.pi / 2) ** 2)

    def save_if_due(self, network: torch.nn.Module) -> None:
        if self.spent - self._saved_at >= min(CHECKPOINT_SECONDS, self.budget / 5):
            self.save(network)

    def save(self, network: torch.nn.Module) -> None:
        self._saved_at = self.spent
        unfinished = self.checkpoint.with_suffix(".part")
        tensors = {name: value.detach().cpu().contiguous() for name, value in network.state_dict().items()}
        save_file(tensors, unfinished, {"seconds": str(self.spent)})
        unfinished.replace(self.checkpoint)


def load_matching(network: torch.nn.Module, weights: Path) -> None:
    """Loads what fits. A layer that has grown for new classes keeps its learnt rows."""
    saved, tensors = load_file(weights), network.state_dict()
    for name, own in tensors.items():
        learnt = saved.get(name)
        if learnt is None or learnt.ndim != own.ndim:
            continue
        if learnt.shape == own.shape:
            own.copy_(learnt)
        elif all(old <= new for old, new in zip(learnt.shape, own.shape, strict=True)):
            own[: len(learnt)] = 0  # so that new inputs do not disturb the old outputs
            own[tuple(map(slice, learnt.shape))] = learnt


def fix_statistics(network: torch.nn.Module) -> None:
    """Keeps batch normalisation as the starting network had it: one tile set's statistics suit no other."""
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.eval()


def drift(features: torch.Tensor, remembered: torch.Tensor) -> torch.Tensor:
    """How far features have moved from the starting network's, as a share of their size."""
    return (features - remembered).square().mean() / remembered.square().mean().clamp(min=1e-6)
