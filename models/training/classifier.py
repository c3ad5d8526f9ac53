"""The network that names a face and gives its angle, and its training."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional

from tilesight.datasets.labelled import read_index
from tilesight.models.training.checkpoints import Clock, Progress, drift, fix_statistics, load_matching
from tilesight.models.training.muon import Muon
from tilesight.models.training.patches import cut_patches, example
from tilesight.models.training.sampler import Sampler
from tilesight.models.training.winograd import speed_up

Outputs = tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]  # kinds, angles, early, late

BACKBONE = "resnet18.a1_in1k"
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
ANGLE_BINS = 24
BATCH = 96
SMOOTHING = 0.03
ANGLE_WEIGHT = 0.35
# With normalisation fixed, small batches learn more from each crop.
TAUGHT, REHEARSED = 22, 12
DRIFT_WEIGHT = 5.0
SOFTENING = 2.0


def _backbone(pretrained: bool) -> nn.Module:
    try:
        return timm.create_model(BACKBONE, pretrained=pretrained)
    except Exception as error:  # the hub's client has no common base for its errors
        if not pretrained:
            raise
        raise ConnectionError(f"timm/{BACKBONE} could not be downloaded ({type(error).__name__})") from error


class FaceClassifier(nn.Module):
    """ResNet-18 without its last stage. Takes normalised RGB crops."""

    def __init__(self, kinds: int, pretrained: bool = False) -> None:
        super().__init__()
        parts = dict(_backbone(pretrained).named_children())
        self.stem = nn.Sequential(parts["conv1"], parts["bn1"], parts["act1"], parts["maxpool"])
        self.early = nn.Sequential(parts["layer1"], parts["layer2"])
        self.late = parts["layer3"]
        self.kind = nn.Linear(256, kinds)
        self.angle = nn.Linear(256, ANGLE_BINS)

    def forward(self, crops: torch.Tensor) -> Outputs:
        return self.finish(self.early(self.stem(crops)))

    def finish(self, early: torch.Tensor) -> Outputs:
        late = self.late(early)
        pooled = late.mean(dim=(2, 3))
        return self.kind(pooled), self.angle(pooled), early, late


def normalised(crops: torch.Tensor) -> torch.Tensor:
    """From a batch of height x width x RGB bytes to what the network takes."""
    mean, std = (torch.tensor(values, device=crops.device) * 255 for values in (MEAN, STD))
    return ((crops.float() - mean) / std).permute(0, 3, 1, 2)


def _angle_targets(angles: Sequence[float | None]) -> torch.Tensor:
    """A narrow bump around each known angle; nothing where it is unknown."""
    centres = torch.arange(ANGLE_BINS) * 360 / ANGLE_BINS
    known = torch.tensor([angle is not None for angle in angles])[:, None]
    apart = (torch.tensor([angle or 0.0 for angle in angles])[:, None] - centres + 180) % 360 - 180
    return torch.softmax(-((apart / 10) ** 2) / 2, dim=1) * known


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
        fix_statistics(network)
        learnt = torch.arange(self.teacher.kind.out_features, device=network.kind.weight.device)
        for rows in network.kind.parameters():
            rows.register_hook(lambda slope: slope.index_fill(0, learnt, 0))  # type: ignore[no-untyped-call]

    def loss(self, outputs: Sequence[torch.Tensor]) -> torch.Tensor:
        kinds, angles, early, late = outputs
        with torch.no_grad():
            old_kinds, old_angles, _, old_late = self.teacher.finish(early)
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
    if old:
        old.restrain(network)
    if device.type == "cpu":
        speed_up(network)
    heads = [*network.kind.parameters(), *network.angle.parameters()]
    trunk = [*network.early[1].parameters(), *network.late.parameters()]
    decay = 0 if old else 0.05
    optimizer = Muon([{"params": trunk}, {"params": heads}], weight_decay=decay, fused=True)
    sampler, rng = Sampler(cut_patches(read_index(index), kinds)), random.Random()
    steps, recent = 0, 0.0
    clock.start()
    while not clock.finished:
        drawn = sampler.draw(rng, TAUGHT if old else BATCH)
        patches = [patch for _, patch in drawn]
        rehearsed = [patch for _, patch in old.sampler.draw(rng, REHEARSED)] if old else []
        crops, angles = zip(
            *(example(patch, size, margin, rng) for patch in patches + rehearsed), strict=True
        )
        allowed = torch.tensor([[kind in (p.face.kind, p.face.either) for kind in kinds] for p in patches])
        outputs, taught = network(normalised(torch.from_numpy(np.stack(crops)).to(device))), len(patches)
        kind_scores, angle_scores = outputs[0][:taught], outputs[1][:taught]
        log_chances = functional.log_softmax(kind_scores, dim=1)
        losses = -log_chances.masked_fill(~allowed.to(device), -torch.inf).logsumexp(dim=1)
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
