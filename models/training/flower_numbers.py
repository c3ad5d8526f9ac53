"""Trains the network that reads flowers' numbers, for a model's classifier, and writes it into that folder.

    python -m tilesight.models.training.flower_numbers MODEL SCENES...

SCENES are folders from `tilesight render`, best with `--game flowers`.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import nn

from tilesight.datasets.labelled import SCENE_INDEX, read_index
from tilesight.imaging.boxes import resized, upright_box
from tilesight.imaging.crops import Pixels
from tilesight.imaging.decoding import from_jpeg
from tilesight.imaging.kinds import FLOWERS
from tilesight.imaging.local import warp
from tilesight.models.classifier import spec_of
from tilesight.models.flower_numbers import NUMBERS, corner_maps, whole_view
from tilesight.models.manifest import FLOWER_NUMBERS
from tilesight.models.model import Model
from tilesight.models.training.classifier.patches import Patch, cut_patches
from tilesight.models.training.data.colour import recolour
from tilesight.models.training.export import to_onnx
from tilesight.models.waiting import wait

STEPS, BATCH, LEARNING_RATE = 5000, 32, 0.004
WIDTH = 96
TURNS = {0: 80, 180: 16, 90: 2, 270: 2}  # how often the classifier's angle is out by so much


class NumberReader(nn.Module):
    """Takes the maps of four corners for each flower. The number may be anywhere in them."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Dropout2d(0.05),
            nn.Conv2d(channels, WIDTH, 3, padding=1),
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
            nn.Conv2d(WIDTH, WIDTH, 1),
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
            nn.Conv2d(WIDTH, NUMBERS, 1),
        )

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        by_corner: torch.Tensor = self.layers(maps).logsumexp(dim=(2, 3))
        return by_corner.reshape(-1, 4, NUMBERS).logsumexp(dim=1)


def _view(patch: Patch, size: int, rng: random.Random) -> Pixels:
    """The flower as reading would see it, with a box and an angle that are a little out."""
    angle = patch.face.angle or 0
    left, top, right, bottom = box = upright_box(patch.face.box, angle, False)
    box = resized(box, *(side * rng.gauss(1, 0.07) for side in (right - left, bottom - top)))
    turn = angle + rng.gauss(0, 7) + rng.choices(list(TURNS), list(TURNS.values()))[0]
    matrix, side = whole_view(box, turn, size)
    matrix[:, 2] += [rng.gauss(0, 0.03 * side) for _ in range(2)]
    return recolour(warp(from_jpeg(patch.jpeg), matrix, side), rng, colour_matters=False)


def train_numbers(folder: Path, scenes: Sequence[Path], steps: int = STEPS) -> None:
    model, rng = Model(folder), random.Random(0)
    torch.manual_seed(0)
    photos = [photo for each in scenes for photo in read_index(each / SCENE_INDEX)]
    # Patches are limited by source, and these should all be kept.
    groups = cut_patches([replace(photo, source=photo.path.stem) for photo in photos], FLOWERS)
    patches, size = [patch for group in groups.values() for patch in group], spec_of(model).input_size

    def examples() -> tuple[torch.Tensor, torch.Tensor]:
        drawn = rng.choices(patches, k=BATCH)
        maps = wait(corner_maps(model, np.stack([_view(patch, size, rng) for patch in drawn])))
        numbers = [FLOWERS.index(patch.face.kind or "") % NUMBERS for patch in drawn]
        return torch.from_numpy(maps).to(memory_format=torch.channels_last), torch.tensor(numbers)

    first, _ = examples()
    network = NumberReader(first.shape[1])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        maps, numbers = examples()
        optimizer.zero_grad()
        nn.functional.cross_entropy(network(maps), numbers).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    axes = {"maps": {0: "corners"}, "numbers": {0: "flowers"}}
    to_onnx(network.eval(), first, folder / FLOWER_NUMBERS, axes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENES")
    given = parser.parse_args()
    train_numbers(given.model, given.scenes)


if __name__ == "__main__":
    main()
