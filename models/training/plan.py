"""Turns settings and data into a job for each network that is to be trained."""

from dataclasses import dataclass
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.imaging.kinds import BACK, FLOWERS, FORMS, NOT_A_TILE, PLAYING, XIANGQI
from tilesight.models import manifest
from tilesight.models.manifest import Manifest, unusable
from tilesight.models.training import settings as defaults
from tilesight.models.training.material import Material
from tilesight.models.training.settings import CLASSIFIER, DETECTOR, Settings

WEIGHTS = {DETECTOR: manifest.DETECTOR_WEIGHTS, CLASSIFIER: manifest.CLASSIFIER_WEIGHTS}
DRAWN_KINDS = (
    *PLAYING,
    *FLOWERS,
    "3a",
    "4a",
    "1j",
    *XIANGQI,
    BACK,
)  # what scenes show with no outside artwork


@dataclass(frozen=True)
class Job:
    network: str
    classes: tuple[str, ...]
    start: Path | None  # weights
    seconds: float
    learning_rate: float
    architecture: Path | None  # the starting detector's
    crop_size: int  # the classifier's
    margin: float


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    kept: list[str]  # networks that are copied from the starting model as they are
    scenes: int
    rehearses: bool  # the scenes hold the networks to the starting model, instead of being more data


def refusal(message: str) -> TilesightError:
    return TilesightError("cannot_train", message)


def starting_model(folder: Path) -> Manifest:
    if not folder.is_dir():
        raise unusable(folder, "training starts from a model folder, and this is not one")
    start = Manifest.read(folder)
    needed = [
        WEIGHTS[DETECTOR],
        manifest.DETECTOR_ARCHITECTURE,
        *[WEIGHTS[CLASSIFIER]] * bool(start.classifier),
    ]
    for name in needed:
        if not (folder / name).is_file():
            raise unusable(folder, f"it has no {name} to train from")
    return start


def make_plan(settings: Settings, start: Manifest | None, material: Material) -> Plan:
    was_single = start is not None and start.classifier is None
    if settings.unlabelled and (start is None or was_single):
        raise refusal("--unlabelled needs a starting model with a classifier, to label the photos.")
    is_single = settings.single_model or was_single
    is_same_kind = start is not None and is_single == was_single
    scenes = settings.scenes if settings.scenes is not None else defaults.REHEARSAL_SCENES * bool(start)
    rehearses = is_same_kind and scenes > 0
    rates = settings.learning_rates or (defaults.FINE_TUNING_RATES if is_same_kind else defaults.FRESH_RATES)
    learnt = (start.classifier.kinds if start.classifier else start.detector.classes) if start else ()
    named = [*learnt * is_same_kind, *material.kinds]
    if scenes and not rehearses:
        named += DRAWN_KINDS
    faces = tuple(dict.fromkeys(kind for kind in named if kind != NOT_A_TILE))
    classes = {DETECTOR: faces} if is_single else {DETECTOR: FORMS, CLASSIFIER: (*named, NOT_A_TILE)}
    naming = start.classifier if start else None
    folder = settings.start
    jobs, kept = [], []
    for network in classes:
        lack = _lack(network, is_single, material) if rehearses or not scenes else None
        if lack or not settings.minutes[network]:
            if not is_same_kind:
                raise refusal(f"The {network} cannot be trained anew: {lack or 'it was given 0 minutes'}.")
            kept.append(network)
            continue
        jobs.append(
            Job(
                network,
                tuple(dict.fromkeys(classes[network])),
                folder / WEIGHTS[network] if folder else None,
                settings.minutes[network] * 60,
                rates[network],
                folder / manifest.DETECTOR_ARCHITECTURE if folder else None,
                settings.crop_size or (naming.input_size if naming else defaults.CROP_SIZE),
                naming.margin if naming else defaults.MARGIN,
            )
        )
    if not jobs:
        reasons = [_lack(network, is_single, material) or f"the {network} has 0 minutes" for network in kept]
        raise refusal(f"There is nothing to train: {', and '.join(reasons)}.")
    return Plan(jobs, kept, scenes, rehearses)


def _lack(network: str, is_single: bool, material: Material) -> str | None:
    """Why the data has nothing to teach this network."""
    photos = [photo for photo in material.training if network == CLASSIFIER or not photo.is_crop]
    if not photos:
        return "the data has only crops, and no whole photos"
    boxes = [box for photo in photos for box in photo.boxes if not box.lettering_only]
    if (network == CLASSIFIER or is_single) and all(box.kind in (None, NOT_A_TILE) for box in boxes):
        return "no class names a tile"
    return None
