"""A model: a detector, and usually a classifier to name what it finds."""

import os
from pathlib import Path

from tilesight.models.classifier import Classifier
from tilesight.models.detector import Detector
from tilesight.models.manifest import CLASSIFIER, DETECTOR, SHIPPED, Manifest, unusable

MODEL_SETTING = "TILESIGHT_MODEL"


class Model:
    def __init__(self, path: str | os.PathLike[str] | None = None, threads: int | None = None) -> None:
        """`path` is a model folder or an ultralytics ONNX file; without it, the setting decides."""
        self.path = Path(path or os.environ.get(MODEL_SETTING) or SHIPPED).expanduser()
        self.classifier: Classifier | None = None
        if self.path.is_file():
            self.detector = Detector(self.path, None, threads)
            return
        if not self.path.is_dir():
            raise unusable(self.path, "there is no such file or folder")
        manifest = Manifest.read(self.path)
        self.detector = Detector(self.path / DETECTOR, manifest.detector, threads)
        if manifest.classifier:
            self.classifier = Classifier(self.path / CLASSIFIER, manifest.classifier, threads)
