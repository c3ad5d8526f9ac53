"""A training run from the user's data to a model folder."""

import hashlib
import importlib.util
import itertools
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.datasets.faces.tile_sets import Materials
from tilesight.datasets.labelled import SCENE_INDEX, LabelledPhoto, read_index, write_index
from tilesight.datasets.scenes.folder import render_folder
from tilesight.models import manifest
from tilesight.models.manifest import ClassifierSpec, DetectorSpec, Manifest
from tilesight.models.training.data.completing import completed
from tilesight.models.training.data.false_finds import with_false_finds
from tilesight.models.training.material import Material, gather
from tilesight.models.training.plan import Plan, make_plan, refusal, starting_model
from tilesight.models.training.settings import CLASSIFIER, DETECTOR, Settings, Watcher
from tilesight.models.training.workers import Bench, Spec, run_jobs
from tilesight.models.training.workspace import has_checkpoints, record_run, workspace

_EXTRA = ("torch", "torchvision", "ultralytics", "timm", "onnx", "safetensors", "matplotlib")
_FILES = {
    DETECTOR: (manifest.DETECTOR, manifest.DETECTOR_WEIGHTS, manifest.DETECTOR_ARCHITECTURE),
    CLASSIFIER: (manifest.CLASSIFIER, manifest.CLASSIFIER_WEIGHTS),
}
_SCENE_SEED = 7919  # far from the seeds that people type, so that no scene here is also a test scene
_SCENE_SIDE = 960


@contextmanager
def trained(settings: Settings, watcher: Watcher) -> Iterator[Material]:
    """Leaves a model in `settings.out`. Until the block ends, the run is unfinished and its photos last."""
    _check_installed(settings.device)
    start = starting_model(settings.start) if settings.start else None
    inputs = [
        *settings.data,
        *settings.partly_boxed,
        *settings.clutter,
        *settings.unlabelled,
        *([settings.start] if settings.start else []),
    ]
    with workspace(settings.out, inputs) as work:
        material = gather(settings, work / "unpacked", watcher)
        plan = make_plan(settings, start, material)
        record_run(work, _identity(plan, material))
        _announce(plan, has_checkpoints(work), watcher)
        scenes = _render(work, plan.scenes, watcher) if plan.scenes else None
        index = work / "photos.jsonl"
        photos = _prepared(material, settings.start, watcher)
        write_index(index, photos + (read_index(scenes) if scenes and not plan.rehearses else []))
        bench = Bench(index, scenes if plan.rehearses else None, work, work.parent, settings.device)
        specs = run_jobs(plan.jobs, bench, watcher)
        _complete(settings, start, plan, specs).write(settings.out)
        yield material


def _prepared(material: Material, start: Path | None, watcher: Watcher) -> list[LabelledPhoto]:
    """The photos to train on, with the boxes that the starting model can add."""
    exact = [*material.clutter, *(photo for photo in material.training if photo.is_rendered)]
    others = [photo for photo in material.training if not photo.is_rendered]
    if start:
        others = completed(others, start, partial(watcher.count, "Labelling what has no box"))
        exact = with_false_finds(exact, start, partial(watcher.count, "Looking for false finds"))
    return others + exact


def _check_installed(device: str) -> None:
    if missing := [name for name in _EXTRA if importlib.util.find_spec(name) is None]:
        raise TilesightError(
            "train_extra_missing",
            f"Training needs the train extra ({missing[0]} is not installed). "
            "Install tilesight again with it: in a checkout, pip install '.[train]'.",
        )
    if device != "cpu":
        import torch

        if device == "mps" and not torch.backends.mps.is_available():
            raise refusal("PyTorch finds no Apple GPU here. Use --device cpu.")
        if device != "mps" and max(map(int, device.split(","))) >= (count := torch.cuda.device_count()):
            raise refusal(f"--device {device} asks for a GPU that is not there: PyTorch finds {count}.")


def _identity(plan: Plan, material: Material) -> dict[str, object]:
    """What a resumed run must share with the first. Minutes and the device may change."""
    starts = [hashlib.sha256(job.start.read_bytes()).hexdigest() if job.start else None for job in plan.jobs]
    return {
        "data": material.digest,
        "starting model": starts,
        "classes": [job.classes for job in plan.jobs],
        "learning rate": [job.learning_rate for job in plan.jobs],
        "crop size": [job.crop_size for job in plan.jobs],
        "scenes": plan.scenes,
    }


def _announce(plan: Plan, is_resumed: bool, watcher: Watcher) -> None:
    if is_resumed:
        watcher.note("Resuming the unfinished run.")
    for network in plan.kept:
        watcher.note(f"The {network} is kept as it is.")
    if any(job.network == CLASSIFIER and job.start is None for job in plan.jobs):
        watcher.note(
            "The classifier starts from an ImageNet ResNet-18. Unless it is cached, "
            "it is now downloaded from huggingface.co (47 MB)."
        )


def _render(work: Path, count: int, watcher: Watcher) -> Path:
    folder = work / f"scenes-{count}"
    if not (finished := folder / "finished").exists():
        done = itertools.count(1)
        render_folder(
            folder,
            count,
            Materials(),
            games=("mahjong", "xiangqi", "mahjong", "mahjong"),
            seed=_SCENE_SEED,
            long_side=_SCENE_SIDE,
            progress=lambda: watcher.count("Rendering other tile sets", next(done), count),
        )
        finished.touch()
    return folder / SCENE_INDEX


def _complete(settings: Settings, start: Manifest | None, plan: Plan, specs: dict[str, Spec]) -> Manifest:
    """Copies in the networks that were kept, and describes the whole."""
    detector, classifier = specs.get(DETECTOR), specs.get(CLASSIFIER)
    if start and settings.start:
        for network in plan.kept:
            for name in _FILES[network]:
                shutil.copyfile(settings.start / name, settings.out / name)
        detector = (
            replace(start.detector, classes=detector.classes)
            if isinstance(detector, DetectorSpec)
            else start.detector
        )
        if CLASSIFIER in plan.kept:
            classifier = start.classifier
        elif plan.rehearses and start.classifier and isinstance(classifier, ClassifierSpec):
            # Its answers were held to the starting network's, so that network's calibration still applies.
            classifier = replace(classifier, temperature=start.classifier.temperature)
        if (numbers := settings.start / manifest.FLOWER_NUMBERS).exists() and _keeps_early_map(start, plan):
            shutil.copyfile(numbers, settings.out / numbers.name)
    assert isinstance(detector, DetectorSpec) and not isinstance(classifier, DetectorSpec)
    return Manifest(detector, classifier)


def _keeps_early_map(start: Manifest, plan: Plan) -> bool:
    """Whether the classifier's early layers still give what the network for flowers' numbers reads."""
    sizes = [job.crop_size for job in plan.jobs if job.network == CLASSIFIER]
    is_held = plan.rehearses and start.classifier is not None and sizes == [start.classifier.input_size]
    return is_held or CLASSIFIER in plan.kept
