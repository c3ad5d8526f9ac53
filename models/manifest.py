"""What a model folder says about its networks, in `manifest.json`.

The defaults are the values for format 1, which did not state them.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.imaging.kinds import ALL_KINDS, FORMS

FORMAT = 2
SHIPPED = Path(__file__).with_name("weights")
MANIFEST = "manifest.json"
DETECTOR, CLASSIFIER = "detector.onnx", "classifier.onnx"
FLOWER_NUMBERS = "numbers.onnx"  # a folder may lack it
DETECTOR_WEIGHTS, CLASSIFIER_WEIGHTS = "detector.safetensors", "classifier.safetensors"
DETECTOR_ARCHITECTURE = "detector.yaml"
MAX_MANIFEST_BYTES = 1_000_000

_CHANCE, _FACE_PIXELS = {"range": (0.001, 1)}, {"range": (4, 512)}


def unusable(path: Path, reason: str) -> TilesightError:
    return TilesightError(
        "bad_model", message("model.unusable").format(path=repr(str(path)[-200:]), reason=reason)
    )


@dataclass(frozen=True)
class DetectorSpec:
    classes: tuple[str, ...]  # the forms; or kinds of tile, for a model with no classifier
    input_size: int = field(default=640, metadata={"range": (32, 4096)})  # the first look's long side
    # Scores: for a box to be considered, to give the faces' usual size, and to need no other scale.
    least_score: float = field(default=0.12, metadata=_CHANCE)
    clear_score: float = field(default=0.45, metadata=_CHANCE)
    sure_score: float = field(default=0.7, metadata=_CHANCE)
    most_overlap: float = field(default=0.45, metadata=_CHANCE)  # of two boxes, over their union
    # The sizes of a face, in pixels of the input, that it finds well.
    smallest_face: float = field(default=19, metadata=_FACE_PIXELS)
    best_face: float = field(default=38, metadata=_FACE_PIXELS)
    largest_face: float = field(default=62, metadata=_FACE_PIXELS)


@dataclass(frozen=True)
class ClassifierSpec:
    kinds: tuple[str, ...]
    input_size: int = field(metadata={"range": (16, 512)})
    margin: float = field(metadata={"range": (0, 1)})  # added on each side of a box, as a share of it
    mean: tuple[float, ...] = field(metadata={"range": (0, 1)})
    std: tuple[float, ...] = field(metadata={"range": (0.001, 10)})
    architecture: str
    temperature: float = field(default=1.0, metadata={"range": (0.01, 100)})  # divides the scores
    red_fives: bool = False  # whether it has the output `red`
    smallest_face: float = field(default=40, metadata=_FACE_PIXELS)  # in decoded pixels, to be sharp
    # The chances that need no upright look: of a face that is upright, and of one that is not.
    sure_chance: float = field(default=0.97, metadata=_CHANCE)
    sure_chance_turned: float = field(default=0.995, metadata=_CHANCE)
    # In log odds: how much rarer jokers and animals are on tables than in training.
    rarity: float = field(default=1.2, metadata={"range": (0, 20)})


@dataclass(frozen=True)
class Manifest:
    detector: DetectorSpec
    classifier: ClassifierSpec | None
    fixed_shape: tuple[int, int] | None = None  # rows and columns, if the detector's file sets them
    reads_numbers: bool = False  # whether the folder has the network for flowers' numbers

    def write(self, folder: Path) -> None:
        specs = {"detector": asdict(self.detector), "classifier": self.classifier and asdict(self.classifier)}
        text = json.dumps({"format": FORMAT, **specs}, indent=1)
        (folder / MANIFEST).write_text(text + "\n", "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            with (folder / MANIFEST).open("rb") as file:
                saved = file.read(MAX_MANIFEST_BYTES)
        except OSError as error:
            raise unusable(folder, f"{MANIFEST} cannot be read ({error.strerror})") from None
        return cls.parse(saved, folder)

    @classmethod
    def parse(cls, text: str | bytes, folder: Path = SHIPPED) -> "Manifest":
        """Checks every value. `folder` is named in refusals."""
        try:
            data = json.loads(text)
            version = data["format"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise unusable(folder, f"{MANIFEST} is damaged") from None
        if version not in range(1, FORMAT + 1):
            raise unusable(folder, f"its format is {quoted(version)}, and this version reads up to {FORMAT}")
        try:
            manifest = cls(
                _spec(DetectorSpec, "detector", data.get("detector")),
                _spec(ClassifierSpec, "classifier", data["classifier"]) if data.get("classifier") else None,
            )
        except ValueError as error:
            raise unusable(folder, f"in {MANIFEST}, {error}") from None
        if not manifest.classifier and not set(manifest.detector.classes) <= set(ALL_KINDS):
            raise unusable(folder, "it has no classifier, so detector.classes must be kinds of tile")
        return manifest


_Spec = TypeVar("_Spec", DetectorSpec, ClassifierSpec)


def _spec(spec: type[_Spec], name: str, given: object) -> _Spec:
    if not isinstance(given, dict):
        raise ValueError(f"{name} must be an object")
    declared = {each.name: each for each in fields(spec)}
    if unknown := given.keys() - declared.keys():
        raise ValueError(f"{name} has no field {quoted(min(unknown))}")
    for key, each in declared.items():
        if key in given:
            _check(f"{name}.{key}", given[key], each.type, each.metadata)
        elif each.default is MISSING:
            raise ValueError(f"{name}.{key} is missing")
    values: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in given.items()}
    return spec(**values)


def _check(where: str, value: object, declared: object, metadata: Mapping[str, Any]) -> None:
    if declared == tuple[str, ...]:
        if not isinstance(value, list) or not value:
            raise ValueError(f"{where} must be a list of names, with at least one")
        known = (*ALL_KINDS, *FORMS) if where == "detector.classes" else ALL_KINDS
        if unknown := [name for name in value if name not in known]:
            raise ValueError(f"{where} has {quoted(unknown[0])}, which is not a kind of tile")
    elif declared == tuple[float, ...]:
        if not isinstance(value, list) or len(value) != 3:
            raise ValueError(f"{where} must be three numbers, for red, green and blue")
        for number in value:
            _check(f"each of {where}", number, float, metadata)
    elif declared in (int, float):
        low, high = metadata["range"]
        if type(value) not in (int, declared) or not low <= value <= high:
            number = "a whole number" if declared is int else "a number"
            raise ValueError(f"{where} must be {number} from {low} to {high}, not {quoted(value)}")
    elif type(value) is not declared:
        raise ValueError(f"{where} must be {'text' if declared is str else 'true or false'}")
