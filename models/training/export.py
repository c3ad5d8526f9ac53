"""Turns checkpoints into a model folder: 8-bit ONNX to run, and fp16 weights to train on from."""

import random
import shutil
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save
from torch.nn.utils.fusion import fuse_conv_bn_eval

from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.kinds import FORMS
from tilesight.models import manifest
from tilesight.models.manifest import ClassifierSpec, DetectorSpec
from tilesight.models.training.classifier.network import (
    BACKBONE,
    MEAN,
    OUTPUT_NAMES,
    STD,
    FaceClassifier,
    normalised,
)
from tilesight.models.training.classifier.patches import cut_patches, example
from tilesight.models.training.detector.training import FaceDetector
from tilesight.models.training.detector.windows import Windows
from tilesight.models.training.quantising import quantise
from tilesight.models.training.rounding import round_filters

OPSET = 17
TEMPERATURE = 0.8  # label smoothing leaves the classifier less sure than it is right
CALIBRATION_PHOTOS = 48
CALIBRATION_BATCHES, CALIBRATION_CROPS = 16, 16  # crops in each batch
_FIRST_LAYER_NODES = 2  # the detector's first convolution and its ReLU, which are faster in floating point


def _load_halved(network: torch.nn.Module, checkpoint: Path, copy: Path) -> None:
    """Loads the weights as they are kept, so that the ONNX file can be made again from the copy."""
    weights = {k: v.half() if v.is_floating_point() else v for k, v in load_file(checkpoint).items()}
    copy.write_bytes(save(weights))  # save_file would leave it unreadable by others
    network.load_state_dict(weights)
    network.eval()


def to_onnx(
    network: torch.nn.Module, given: torch.Tensor, path: Path, axes: dict[str, dict[int, str]]
) -> None:
    """`given` is an input. `axes` names the input and then the outputs, each with its free dimensions."""
    first, *rest = axes
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            network,
            (given,),
            path,
            input_names=[first],
            output_names=rest,
            dynamic_axes=axes,
            opset_version=OPSET,
            dynamo=False,
        )


def export_detector(
    checkpoint: Path,
    architecture: Path,
    classes: Sequence[str],
    photos: Sequence[LabelledPhoto],
    folder: Path,
) -> DetectorSpec:
    """`photos` are ones that it was trained on. They set the ranges of the 8-bit arithmetic."""
    network = FaceDetector(architecture, classes)
    _load_halved(network, checkpoint, folder / manifest.DETECTOR_WEIGHTS)
    if not (copy := folder / manifest.DETECTOR_ARCHITECTURE).exists() or not copy.samefile(architecture):
        shutil.copyfile(architecture, copy)
    network.fuse(verbose=False)
    head = network.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    spec = DetectorSpec(tuple(classes))
    to_onnx(
        network,
        torch.zeros(1, 3, 64, 64),
        folder / manifest.DETECTOR,
        {"images": {2: "height", 3: "width"}, "boxes": {2: "places"}},
    )
    windows = Windows(photos, classes, by_kind=spec.classes != FORMS)
    examples = (windows[number]["img"].permute(2, 0, 1)[None] / 255 for number in range(CALIBRATION_PHOTOS))
    quantise(
        folder / manifest.DETECTOR, (window.numpy() for window in examples), exact_nodes=_FIRST_LAYER_NODES
    )
    return spec


def _fold_statistics(network: torch.nn.Module) -> None:
    """Folds each batch normalisation into the convolution before it."""
    for parent in list(network.modules()):
        for (first, convolution), (second, statistics) in pairwise(list(parent.named_children())):
            if isinstance(convolution, torch.nn.Conv2d) and isinstance(statistics, torch.nn.BatchNorm2d):
                setattr(parent, first, fuse_conv_bn_eval(convolution, statistics))
                setattr(parent, second, torch.nn.Identity())


def _calibration_crops(
    photos: Sequence[LabelledPhoto], kinds: Sequence[str], size: int, margin: float
) -> Iterator[NDArray[np.float32]]:
    rng = random.Random(0)
    named = [
        photo for photo in photos if any(box.kind in kinds and not box.lettering_only for box in photo.boxes)
    ]
    groups = cut_patches(rng.sample(named, min(len(named), CALIBRATION_PHOTOS)), kinds)
    patches = [patch for group in groups.values() for patch in group]
    for _ in range(CALIBRATION_BATCHES):
        crops = [example(patch, size, margin, rng)[0] for patch in rng.choices(patches, k=CALIBRATION_CROPS)]
        yield normalised(torch.from_numpy(np.stack(crops))).contiguous().numpy()


def export_classifier(
    checkpoint: Path,
    kinds: Sequence[str],
    size: int,
    margin: float,
    photos: Sequence[LabelledPhoto],
    folder: Path,
) -> ClassifierSpec:
    """`photos` are as for the detector."""
    network = FaceClassifier(len(kinds))
    _load_halved(network, checkpoint, folder / manifest.CLASSIFIER_WEIGHTS)
    _fold_statistics(network)
    examples = list(_calibration_crops(photos, kinds, size, margin))
    # The last stage has most of the weights and little of the error.
    round_filters(
        torch.nn.Sequential(network.stem, network.early), torch.from_numpy(np.concatenate(examples[:4]))
    )
    axes = {name: {0: "batch"} for name in ("crops", *OUTPUT_NAMES)}
    to_onnx(network, torch.zeros(1, 3, size, size), folder / manifest.CLASSIFIER, axes)
    quantise(folder / manifest.CLASSIFIER, examples, clips=True)
    architecture = f"timm/{BACKBONE} without layer4"
    return ClassifierSpec(
        tuple(kinds), size, margin, MEAN, STD, architecture, TEMPERATURE, red_fives=network.knows_red_fives
    )
