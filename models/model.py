"""The networks for CPython: a model folder, or any ultralytics detection model, run by onnxruntime."""

import ast
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tilesight.imaging.crops import Floats
from tilesight.imaging.labels.class_names import kinds_for_model
from tilesight.models.detector import STRIDE
from tilesight.models.manifest import (
    CLASSIFIER,
    DETECTOR,
    FLOWER_NUMBERS,
    SHIPPED,
    ClassifierSpec,
    DetectorSpec,
    Manifest,
    unusable,
)
from tilesight.models.networks import Network
from tilesight.models.sessions import open_session

MODEL_SETTING = "TILESIGHT_MODEL"
_PICKLE_SUFFIXES = (".pt", ".pth")


def model_path(given: str | os.PathLike[str] | None = None) -> Path:
    """Where the model is: as given, or as the setting says, or the shipped one."""
    path = Path(given or os.environ.get(MODEL_SETTING) or SHIPPED)
    try:
        path = path.expanduser()
        exists = path.exists()
    except RuntimeError:
        raise unusable(path, "there is no such user's home folder") from None
    except OSError as error:
        raise unusable(path, str(error.strerror).lower()) from None
    if not exists:
        raise unusable(path, "there is no such file or folder")
    if path.suffix.lower() in _PICKLE_SUFFIXES and path.is_file():
        raise unusable(
            path,
            "a PyTorch file can run any code as it loads, so it is never opened. If you trust it, export it "
            "with 'yolo export model=FILE.pt format=onnx', and give the .onnx file",
        )
    return path


class Model:
    """`Networks` that never suspend. Threads may share them."""

    batch = 24  # bounds memory; larger batches are no faster on a CPU

    def __init__(self, path: str | os.PathLike[str] | None = None, threads: int | None = None) -> None:
        self.path = model_path(path)
        manifest = Manifest.read(self.path) if self.path.is_dir() else None
        file = self.path / DETECTOR if manifest else self.path
        self._sessions = {"detector": open_session(file, threads)}
        metadata = self._sessions["detector"].get_modelmeta().custom_metadata_map
        self._picks_boxes = metadata.get("end2end") == "True" or "'nms': True" in metadata.get("args", "")
        self.manifest = replace(
            manifest or Manifest(_exported_spec(file, metadata), None),
            fixed_shape=_fixed_shape(file, self._sessions["detector"]),
        )
        self._check_detector(file)
        if self.manifest.classifier:
            self._sessions["classifier"] = open_session(self.path / CLASSIFIER, threads)
            self._check_classifier(self.path / CLASSIFIER, self.manifest.classifier)
            if (numbers := self.path / FLOWER_NUMBERS).exists():
                self._sessions["numbers"] = open_session(numbers, threads)
                self._check_numbers(numbers, self.manifest.classifier)
                self.manifest = replace(self.manifest, reads_numbers=True)

    async def run(self, network: Network, batch: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        answers = self._run(network, batch, outputs)
        if network == "detector" and self._picks_boxes:
            return [_as_places(answers[0][0], len(self.manifest.detector.classes))]
        return answers

    def _run(self, network: Network, batch: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        session = self._sessions[network]
        taken = session.get_inputs()[0]
        given = batch.astype(np.float16) if taken.type == "tensor(float16)" else batch
        answers = session.run(list(outputs) or [session.get_outputs()[0].name], {taken.name: given})
        return [answer.astype(np.float32, copy=False) for answer in answers]

    def _tried(self, file: Path, network: Network, shape: Sequence[int], outputs: Sequence[str]) -> Floats:
        """The first output for a blank picture, so that a misfit is refused now and not at a photo."""
        try:
            return self._run(network, np.zeros((1, 3, *shape), np.float32), outputs)[0]
        except Exception as error:  # onnxruntime's errors share no narrower base
            wanted = f" and give {', '.join(outputs)}" if outputs else ""
            raise unusable(file, f"it does not take pictures of {shape[1]} x {shape[0]}{wanted}") from error

    def _check_detector(self, file: Path) -> None:
        answer = self._tried(file, "detector", self.manifest.fixed_shape or (STRIDE * 2,) * 2, ())
        classes = len(self.manifest.detector.classes)
        if answer.ndim != 3 or not (self._picks_boxes or answer.shape[1] == 4 + classes):
            raise unusable(file, f"its answers are not boxes of the {classes} classes that are listed")

    def _check_classifier(self, file: Path, spec: ClassifierSpec) -> None:
        outputs = ["kinds", "angles", *["red"] * spec.red_fives]
        count = self._tried(file, "classifier", (spec.input_size,) * 2, outputs).shape[-1]
        if count != len(spec.kinds):
            raise unusable(file, f"it tells {count} kinds apart, and the manifest lists {len(spec.kinds)}")

    def _check_numbers(self, file: Path, spec: ClassifierSpec) -> None:
        early = self._tried(self.path / CLASSIFIER, "classifier", (spec.input_size,) * 2, ["early"])
        if self._sessions["numbers"].get_inputs()[0].shape[1:] != list(early.shape[1:]):
            raise unusable(file, "it was not made for this folder's classifier")


def _fixed_shape(file: Path, session: Any) -> tuple[int, int] | None:
    batch, channels, height, width = [*session.get_inputs()[0].shape, 0, 0, 0, 0][:4]
    if channels != 3 or (isinstance(batch, int) and batch != 1):
        raise unusable(file, "it must take one colour picture at a time; export it with batch=1")
    return (height, width) if isinstance(height, int) else None


def _exported_spec(file: Path, metadata: dict[str, str]) -> DetectorSpec:
    if metadata.get("task") != "detect":
        raise unusable(file, "it is not an ultralytics detection model")
    try:
        names = [str(name) for name in ast.literal_eval(metadata["names"]).values()]
        size = max(ast.literal_eval(metadata["imgsz"]))
    except (KeyError, ValueError, SyntaxError, AttributeError, TypeError):
        raise unusable(file, "its class names or input size are missing") from None
    return DetectorSpec(tuple(kinds_for_model(names, file)), size)


def _as_places(picked: Floats, classes: int) -> Floats:
    """Rows of corners, score and class, put as a detector gives them that does not pick its own boxes."""
    starts, ends = picked[:, :2], picked[:, 2:4]
    scores = np.eye(classes, dtype=np.float32)[picked[:, 5].astype(int)] * picked[:, 4:5]
    return np.column_stack([(starts + ends) / 2, ends - starts, scores]).T[None]
