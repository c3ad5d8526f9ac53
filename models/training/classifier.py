"""The network that names a face and gives its angle, and its training."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import timm
import torch
from torch import nn
from torch.nn import functional

from tilesight.datasets.kinds import BACK, NOT_A_TILE
from tilesight.datasets.labelled import read_index
from tilesight.models.training.checkpoints import Clock, Progress, load_matching
from tilesight.models.training.patches import Patch, cut_patches, example

BACKBONE = "resnet18.a1_in1k"
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
ANGLE_BINS = 24
BATCH = 48
SMOOTHING = 0.03
ANGLE_WEIGHT = 0.35
CHECKPOINT_STEPS = 60


class FaceClassifier(nn.Module):
    """ResNet-18 without its last stage. Takes normalised RGB crops."""

    def __init__(self, kinds: int, pretrained: bool = False) -> None:
        super().__init__()
        parts = dict(timm.create_model(BACKBONE, pretrained=pretrained).named_children())
        self.stem = nn.Sequential(parts["conv1"], parts["bn1"], parts["act1"], parts["maxpool"])
        self.early = nn.Sequential(parts["layer1"], parts["layer2"])
        self.late = parts["layer3"]
        self.kind = nn.Linear(256, kinds)
        self.angle = nn.Linear(256, ANGLE_BINS)

    def forward(self, crops: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
        early = self.early(self.stem(crops))
        late = self.late(early)
        pooled = late.mean(dim=(2, 3))
        return self.kind(pooled), self.angle(pooled), early, late


def normalised(crops: torch.Tensor) -> torch.Tensor:
    """From a batch of height x width x RGB bytes to what the network takes."""
    mean, std = (torch.tensor(values, device=crops.device) * 255 for values in (MEAN, STD))
    return ((crops.float() - mean) / std).permute(0, 3, 1, 2)


class Sampler:
    """Draws more often from the sources and kinds that the network still gets wrong."""

    def __init__(self, groups: dict[tuple[str, str], list[Patch]]) -> None:
        self.groups = [patches for patches in groups.values() if patches]
        boosts = [1.5 if patches[0].face.kind in (BACK, NOT_A_TILE) else 1 for patches in self.groups]
        self.sizes = np.array([len(patches) ** 0.65 for patches in self.groups]) * boosts
        self.losses = np.ones(len(self.groups))

    def draw(self, rng: random.Random) -> tuple[list[int], list[Patch]]:
        weights = self.sizes * (0.06 + self.losses) ** 0.6
        chosen = rng.choices(range(len(self.groups)), weights.tolist(), k=BATCH)
        return chosen, [rng.choice(self.groups[group]) for group in chosen]

    def update(self, chosen: list[int], losses: list[float]) -> None:
        for group, loss in zip(chosen, losses, strict=True):
            self.losses[group] += 0.06 * (min(loss, 2.0) - self.losses[group])


def _angle_targets(angles: Sequence[float | None]) -> torch.Tensor:
    """A narrow bump around each known angle; nothing where it is unknown."""
    centres = torch.arange(ANGLE_BINS) * 360 / ANGLE_BINS
    known = torch.tensor([angle is not None for angle in angles])[:, None]
    apart = (torch.tensor([angle or 0.0 for angle in angles])[:, None] - centres + 180) % 360 - 180
    return torch.softmax(-((apart / 10) ** 2) / 2, dim=1) * known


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
) -> None:
    """Trains until `seconds` have been spent in all, and leaves the weights in `checkpoint`."""
    clock = Clock(seconds, checkpoint)
    if clock.finished:
        return
    start = checkpoint if checkpoint.exists() else start
    network = FaceClassifier(len(kinds), pretrained=start is None)
    if start:
        load_matching(network, start)
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # The first filters suit any photo, and leaving them alone saves a third of each step.
    for first in (network.stem, network.early[0]):
        first.requires_grad_(False).eval()
    heads = [*network.kind.parameters(), *network.angle.parameters()]
    trunk = [*network.early[1].parameters(), *network.late.parameters()]
    optimizer = torch.optim.AdamW([{"params": trunk}, {"params": heads}], weight_decay=0.05, fused=True)
    sampler, rng = Sampler(cut_patches(read_index(index), kinds)), random.Random()
    steps, recent = 0, 0.0
    clock.start()
    while not clock.finished:
        chosen, patches = sampler.draw(rng)
        crops, angles = zip(*(example(patch, size, margin, rng) for patch in patches), strict=True)
        allowed = torch.tensor([[kind in (p.face.kind, p.face.either) for kind in kinds] for p in patches])
        kind_scores, angle_scores, *_ = network(normalised(torch.from_numpy(np.stack(crops)).to(device)))
        log_chances = functional.log_softmax(kind_scores, dim=1)
        losses = -log_chances.masked_fill(~allowed.to(device), -torch.inf).logsumexp(dim=1)
        angle_loss = functional.cross_entropy(angle_scores, _angle_targets(angles).to(device))
        loss = losses.mean() - SMOOTHING * log_chances.mean() + ANGLE_WEIGHT * angle_loss
        for group, boost in zip(optimizer.param_groups, (1, 3), strict=True):
            group["lr"] = learning_rate * boost * clock.rate(steps)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        sampler.update(chosen, losses.tolist())
        steps += 1
        recent += (losses.mean().item() - recent) / min(steps, 50)
        progress(clock.spent, recent)
        if steps % CHECKPOINT_STEPS == 0:
            clock.save(network)
    clock.save(network)
