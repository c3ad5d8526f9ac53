"""Trains the classifier on crops that are cut afresh for each step."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

from tilesight.datasets.labelled import read_index
from tilesight.models.training.checkpoints import Clock, Progress, drift, fix_statistics, load_matching
from tilesight.models.training.classifier.network import ANGLE_BINS, FaceClassifier, normalised
from tilesight.models.training.classifier.patches import cut_patches, example
from tilesight.models.training.classifier.sampler import Sampler
from tilesight.models.training.muon import Muon
from tilesight.models.training.precision import fast_precision, has_matrix_units, suit_small_maps

BATCH = 96
SMOOTHING = 0.03
ANGLE_WEIGHT = 0.35
RED_WEIGHT = 2.0
# With normalisation fixed, small batches learn more from each crop.
TAUGHT, REHEARSED = 22, 12
DRIFT_WEIGHT = 5.0
SOFTENING = 2.0


def _angle_targets(angles: Sequence[float | None]) -> torch.Tensor:
    """A narrow bump around each known angle; nothing where it is unknown."""
    centres = torch.arange(ANGLE_BINS) * 360 / ANGLE_BINS
    known = torch.tensor([angle is not None for angle in angles])[:, None]
    apart = (torch.tensor([angle or 0.0 for angle in angles])[:, None] - centres + 180) % 360 - 180
    return torch.softmax(-((apart / 10) ** 2) / 2, dim=1) * known


def _red_losses(logits: torch.Tensor, are_red: Sequence[bool | None]) -> torch.Tensor:
    """Nothing where it is unknown, as for every face but a five."""
    wanted, known = torch.tensor([(bool(red), red is not None) for red in are_red]).to(logits).T
    return functional.binary_cross_entropy_with_logits(logits[:, 0], wanted, known, reduction="none")


class Rehearsal:
    """Holds the network to the starting network's answers on other tile sets, lest it forget them."""

    def __init__(self, index: Path, start: Path, kinds: Sequence[str], device: torch.device) -> None:
        self.teacher = FaceClassifier(len(load_file(start)["kind.bias"]))
        load_matching(self.teacher, start)
        self.teacher.to(device, memory_format=torch.channels_last).eval()  # type: ignore[call-overload]
        self.sampler = Sampler(cut_patches(read_index(index), kinds))

    def restrain(self, network: FaceClassifier) -> None:
        """Leaves the last stage free, and the rows of new kinds.

        A learnt row serves every design of its kind, so moving it is the quickest way to forget them.
        """
        network.early.requires_grad_(False)
        network.angle.requires_grad_(False)
        network.red.requires_grad_(False)
        fix_statistics(network)
        learnt = torch.arange(self.teacher.kind.out_features, device=network.kind.weight.device)
        for rows in network.kind.parameters():
            rows.register_hook(lambda slope: slope.index_fill(0, learnt, 0))  # type: ignore[no-untyped-call]

    def loss(self, outputs: Sequence[torch.Tensor]) -> torch.Tensor:
        kinds, angles, early, late, _ = outputs
        with torch.no_grad():
            old_kinds, old_angles, _, old_late, _ = self.teacher.finish(early)
        chances = torch.softmax(old_kinds / SOFTENING, dim=1)
        chances = functional.pad(chances, (0, kinds.shape[1] - chances.shape[1]))  # new kinds are not these
        naming = functional.cross_entropy(kinds / SOFTENING, chances) * SOFTENING**2
        turning = functional.cross_entropy(angles, torch.softmax(old_angles, dim=1))
        return naming + ANGLE_WEIGHT * turning + DRIFT_WEIGHT * drift(late, old_late)


def train_classifier(
    index: Path,
    checkpoint: Path,
    *,
    kinds: Sequence[str],
    start: Path | None,
    size: int,
    margin: float,
    seconds: float,
    learning_rate: float,
    device: torch.device,
    progress: Progress,
    rehearsal: Path | None = None,
) -> None:
    """Trains until `seconds` have been spent in all, and leaves the weights in `checkpoint`.

    `kinds` begins with those of `start`. `rehearsal` is an index of photos on which to keep its answers.
    """
    clock = Clock(seconds, checkpoint)
    if clock.finished:
        return
    old = Rehearsal(rehearsal, start, kinds, device) if rehearsal and start else None
    start = checkpoint if checkpoint.exists() else start
    network = FaceClassifier(len(kinds), pretrained=start is None)
    if start:
        load_matching(network, start)
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # The first filters suit any photo, and leaving them alone saves a third of each step.
    for first in (network.stem, network.early[0]):
        first.requires_grad_(False).eval()
    if has_matrix_units(device):
        suit_small_maps(network.late)
    if old:
        old.restrain(network)
    heads = [*network.kind.parameters(), *network.angle.parameters(), *network.red.parameters()]
    trunk = [*network.early[1].parameters(), *network.late.parameters()]
    decay = 0 if old else 0.05
    optimizer = Muon([{"params": trunk}, {"params": heads}], weight_decay=decay, fused=True)
    sampler, rng = Sampler(cut_patches(read_index(index), kinds)), random.Random()
    names, steps, recent = np.array(kinds), 0, 0.0
    clock.start()
    while not clock.finished:
        drawn = sampler.draw(rng, TAUGHT if old else BATCH)
        patches = [patch for _, patch in drawn]
        rehearsed = [patch for _, patch in old.sampler.draw(rng, REHEARSED)] if old else []
        crops, angles = zip(
            *(example(patch, size, margin, rng) for patch in patches + rehearsed), strict=True
        )
        allowed = torch.from_numpy(
            np.array([(names == p.face.kind) | (names == p.face.either) for p in patches])
        )
        with fast_precision(device):
            raw = network(normalised(torch.from_numpy(np.stack(crops)).to(device)))
        outputs, taught = [output.float() for output in raw], len(patches)
        kind_scores, angle_scores = outputs[0][:taught], outputs[1][:taught]
        log_chances = functional.log_softmax(kind_scores, dim=1)
        losses = -log_chances.masked_fill(~allowed.to(device), -torch.inf).logsumexp(dim=1)
        losses = losses + RED_WEIGHT * _red_losses(outputs[4][:taught], [p.face.red for p in patches])
        angle_loss = functional.cross_entropy(angle_scores, _angle_targets(angles[:taught]).to(device))
        loss = losses.mean() - SMOOTHING * log_chances.mean() + ANGLE_WEIGHT * angle_loss
        if old:
            loss = loss + old.loss([output[taught:] for output in outputs])
        for group, boost in zip(optimizer.param_groups, (1, 3), strict=True):
            group["lr"] = learning_rate * boost * clock.rate(steps)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        sampler.update(drawn, losses.tolist())
        steps += 1
        recent += (losses.mean().item() - recent) / min(steps, 50)
        progress(clock.spent, recent)
        clock.save_if_due(network)
    clock.save(network)
