"""Trains the decoder's network, with PyTorch."""

import math
import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from tilesight.imaging.crops import Floats
from tilesight.models.training.muon import orthogonalised
from tilesight.vision.decoder import network
from tilesight.vision.evaluation.fitting.examples import UNKNOWN, Example

_STATE, _SAID, _HIDDEN, _ROUNDS = 56, 32, 80, 4
_BATCH = 48  # tables
_RATE, _DECAY, _MOMENTUM = 0.008, 0.03, 0.9


def _untrained(example: Example) -> dict[str, Floats]:
    rng = np.random.default_rng(0)
    shapes = {"alone": (example.alone.shape[1], _STATE), "out": (_STATE, network.OUTPUTS)}
    biases = {"alone_bias": _STATE, "out_bias": network.OUTPUTS}
    for turn in range(_ROUNDS):
        biases[f"bias{turn}"] = _HIDDEN
        shapes |= {f"pair{turn}": (example.pairs.shape[2], _SAID), f"change{turn}": (_HIDDEN, _STATE)}
        shapes |= {f"{name}{turn}": (_STATE, _SAID) for name in ("own", "theirs")}
        shapes |= {f"{name}{turn}": (_STATE, _HIDDEN) for name in ("kept", "clump")}
        shapes[f"heard{turn}"] = (len(network.GATHERING) * _SAID, _HIDDEN)
    weights = {name: rng.normal(0, 0.7 / math.sqrt(shape[0]), shape) for name, shape in shapes.items()}
    weights |= {name: np.zeros(size) for name, size in biases.items()}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _losses(weights: dict[str, torch.Tensor], batch: Sequence[Example]) -> torch.Tensor:
    """For each table: of whose each face is, of the same by itself, of indicators, things and roles."""
    starts = np.cumsum([0, *(len(each.alone) for each in batch[:-1])])
    alone = torch.from_numpy(np.concatenate([each.alone for each in batch])).float()
    pairs = torch.from_numpy(np.concatenate([each.pairs for each in batch], axis=1)).float()
    neighbours = torch.from_numpy(np.hstack([e.neighbours + s for e, s in zip(batch, starts, strict=True)]))
    clumps = torch.from_numpy(np.hstack([e.clumps + s for e, s in zip(batch, starts, strict=True)]))
    own, parent, indicator, thing, role = torch.from_numpy(np.hstack([each.truths for each in batch])).long()
    counts = torch.bincount(clumps)[clumps, None]

    def clump_means(state: torch.Tensor) -> torch.Tensor:
        return torch.zeros_like(state).index_add(0, clumps, state).index_select(0, clumps) / counts

    def of_neighbours(state: torch.Tensor) -> torch.Tensor:
        return state.index_select(0, neighbours.flatten()).view(*neighbours.shape, -1)

    out = network.forward(weights, alone, pairs, network.Operations(of_neighbours, clump_means, torch.relu))
    odds = out.gather(1, parent[:, None])[:, 0], out[:, network.EITHER_WAY], out[:, network.INDICATOR]
    yes_or_no = [
        binary_cross_entropy_with_logits(each, truth.float(), reduction="sum")
        for each, truth in zip(odds, (own, own, indicator), strict=True)
    ]
    choices = [
        cross_entropy(out[:, part], truth, ignore_index=UNKNOWN, reduction="sum")
        for part, truth in ((network.THING, thing), (network.ROLE, role))
    ]
    return torch.stack([*yes_or_no, *choices]) / len(batch)


def trained(examples: Sequence[Example], passes: float, report: Callable[[str], object]) -> dict[str, Floats]:
    """Muon for the inner matrices and Adam for the rest, at a rate that falls to nothing."""
    weights = {
        name: torch.tensor(values, requires_grad=True) for name, values in _untrained(examples[0]).items()
    }
    inner = {name: each for name, each in weights.items() if each.ndim == 2 and name != "out"}
    speeds = {name: torch.zeros_like(each) for name, each in inner.items()}
    adam = torch.optim.Adam([each for name, each in weights.items() if name not in inner], betas=(0.9, 0.98))
    fixed, shares = {"gathering": torch.from_numpy(network.GATHERING)}, torch.tensor([1, 0.25, 0.2, 0.4, 0.7])
    rng, steps, waiting, recent = random.Random(0), int(passes * len(examples) / _BATCH), list[Example](), []
    for step in range(steps):
        if len(waiting) < _BATCH:
            waiting = rng.sample(examples, len(examples))
        losses = _losses(weights | fixed, [waiting.pop() for _ in range(_BATCH)])
        (losses @ shares).backward()  # type: ignore[no-untyped-call]
        adam.param_groups[0]["lr"] = now = _RATE * min((step + 1) / 30, 1, 1.25 * (1 - step / steps))
        with torch.no_grad():
            for name, each in inner.items():
                assert each.grad is not None
                speed = speeds[name].lerp_(each.grad, 1 - _MOMENTUM)
                change = orthogonalised(each.grad.lerp(speed, _MOMENTUM)) * 0.2 * math.sqrt(max(each.shape))
                each.mul_(1 - now * _DECAY).sub_(change, alpha=now)
                each.grad = None
        adam.step()
        adam.zero_grad()
        recent.append(losses.detach())
        if len(recent) >= steps / 10:
            report(f"step {step + 1} of {steps}: {torch.stack(recent).mean(dim=0).numpy().round(3)}")
            recent.clear()
    return {name: each.detach().numpy() for name, each in weights.items()}
