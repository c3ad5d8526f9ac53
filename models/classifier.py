"""Prepares crops for the network that names faces, and reads its answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.imaging.boxes import Box
from tilesight.imaging.crops import Floats, Matrix, Pixels, crop_matrix
from tilesight.imaging.pixels import PixelHost
from tilesight.models.manifest import ClassifierSpec
from tilesight.models.networks import Networks


@dataclass(frozen=True, eq=False)
class Answers:
    log_chances: Floats  # crops x kinds
    angles: Floats  # degrees clockwise from upright, within the crop
    angle_sureness: Floats  # 0 to 1: how well the line of the face's axis is known, whichever way is up
    red: Floats  # the chance that the face is red, if it is a five


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)), np.float32)


def spec_of(networks: Networks) -> ClassifierSpec:
    if networks.manifest.classifier is None:
        raise TilesightError("bad_model", message("tileset.no_classifier"))
    return networks.manifest.classifier


async def crops_of(
    host: PixelHost, spec: ClassifierSpec, pixels: Pixels, boxes: Sequence[Box], turns: Sequence[float] = ()
) -> Pixels:
    """The network's view of each box, turned by so many degrees anticlockwise."""
    matrices: list[Matrix] = [
        crop_matrix(box, spec.input_size, spec.margin, turn)
        for box, turn in zip(boxes, turns or [0] * len(boxes), strict=True)
    ]
    return await host.warp(pixels, np.array(matrices), spec.input_size)


async def classify(networks: Networks, crops: Pixels) -> Answers:
    spec = spec_of(networks)
    kinds, angles, *red = await _run(networks, crops, ["kinds", "angles", *["red"] * spec.red_fives])
    chances = np.exp(log_softmax(angles))
    bins = np.exp(2j * np.pi * np.arange(angles.shape[1]) / angles.shape[1])
    # Many faces look the same upside down, so the axis is found first and then its direction.
    axis = chances @ bins**2
    one_way = np.exp(1j * np.angle(axis) / 2)
    direction = np.where((chances @ bins * one_way.conj()).real >= 0, one_way, -one_way)
    return Answers(
        log_softmax(kinds / spec.temperature),
        (np.degrees(np.angle(direction)) % 360).astype(np.float32),
        np.abs(axis).astype(np.float32),
        np.exp(-np.logaddexp(0, -red[0][:, 0])) if red else np.zeros(len(crops), np.float32),
    )


async def inner_maps(networks: Networks, crops: Pixels) -> tuple[Floats, Floats, Floats]:
    """Log chances of the kinds, then the maps after stages 2 and 3 (crop, channel, row, column)."""
    kinds, early, late = await _run(networks, crops, ["kinds", "early", "late"])
    return log_softmax(kinds / spec_of(networks).temperature), early, late


def normalised(spec: ClassifierSpec, crops: Pixels) -> Floats:
    batch = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= np.array(spec.mean, np.float32)[:, None, None] * 255
    batch /= np.array(spec.std, np.float32)[:, None, None] * 255
    return batch


async def _run(networks: Networks, crops: Pixels, outputs: list[str]) -> list[Floats]:
    parts = [
        await networks.run(
            "classifier", normalised(spec_of(networks), crops[start : start + networks.batch]), outputs
        )
        for start in range(0, len(crops), networks.batch)
    ]
    return [np.concatenate(output) for output in zip(*parts, strict=True)]
