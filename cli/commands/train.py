"""`tilesight train`"""

import math
import re
from argparse import Namespace
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.cli.arguments import Flag, bad_option, command, switch, whole_number
from tilesight.cli.terminal.output import remark
from tilesight.models.training.settings import CLASSIFIER, DETECTOR, MINUTES, REHEARSAL_SCENES, Settings

MAX_MINUTES = 100_000
MAX_SCENES = 100_000
MAX_HOLD_OUT = 0.9
CROP_SIZES = (32, 256)
LEARNING_RATES = (1e-7, 0.1)


@command(
    "DATA...",
    Flag("data", nargs="*", type=Path, metavar="DATA", help="labelled photos"),
    Flag(
        "--out",
        type=Path,
        default="trained-model",
        metavar="FOLDER",
        help="the new model folder; trained-model",
    ),
    Flag("--model", type=Path, metavar="FOLDER", help="the model to start from, in place of the shipped one"),
    switch("--from-scratch", "start from no model"),
    switch("--single-model", "train one YOLO model with all the classes"),
    Flag(
        "--minutes",
        default=f"{MINUTES:g}",
        metavar="N[,N]",
        help=f"how long to train both networks, or the detector and the classifier; {MINUTES:g}. 0 keeps one",
    ),
    Flag("--learning-rate", metavar="R[,R]", help="the peak rate: for both networks, or for each"),
    Flag(
        "--scenes",
        type=whole_number(0, MAX_SCENES),
        metavar="N",
        help=f"rendered scenes that keep other tile sets from being forgotten: {REHEARSAL_SCENES}, "
        "or 0 from scratch",
    ),
    Flag(
        "--hold-out",
        type=float,
        metavar="SHARE",
        help="the share of photos kept for the report; by default the data's own split, or 0.15",
    ),
    Flag("--class-map", type=Path, metavar="FILE", help="what class names mean, in lines like '1S: 1f'"),
    Flag(
        "--partly-boxed",
        type=Path,
        action="append",
        default=[],
        metavar="DATA",
        help="data in which some tiles have no box; may be repeated",
    ),
    Flag(
        "--clutter",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a photo or folder of photos with no tile in them; may be repeated",
    ),
    Flag(
        "--unlabelled",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a photo or folder of photos for the starting model to label; may be repeated",
    ),
    Flag("--crop-size", type=whole_number(*CROP_SIZES), metavar="PIXELS", help="the classifier's input"),
    Flag("--device", default="cpu", metavar="NAME", help="cpu (the default), mps, or GPUs: 0 or 0,1"),
)
def train(given: Namespace) -> None:
    """Train a model on labelled photos, starting from the shipped one, and report on it.

    DATA is a folder or zip file with YOLO, COCO or Pascal VOC labels, a folder of
    crops for each class, or a folder from `tilesight label` or `tilesight render`.
    If a run is stopped, the same command resumes it.
    """
    from tilesight.cli.terminal.progress import TrainingProgress
    from tilesight.cli.views.training import report
    from tilesight.models.model import model_path
    from tilesight.models.training.run import trained

    try:
        current = model_path(given.model).absolute()
    except TilesightError:
        if not given.from_scratch:
            raise
        current = None  # the shipped weights are being made anew, so there are none to compare with
    settings = _settings(given, current)
    try:
        with TrainingProgress(given.language) as progress, trained(settings, progress) as material:
            summary = report(current, given.out, material, progress)
    except KeyboardInterrupt:
        remark(message("train_command.stopped"), given.language)
        raise
    summary.show(given.language)


def _settings(given: Namespace, current: Path | None) -> Settings:
    from tilesight.imaging.labels.class_names import read_class_map

    if not given.data and not given.partly_boxed:
        raise bad_option(message("train_command.no_data"))
    if given.from_scratch and given.model:
        raise bad_option(message("train_command.scratch_and_model"))
    if given.hold_out is not None and not 0 <= given.hold_out <= MAX_HOLD_OUT:
        raise bad_option(message("train_command.bad_hold_out").format(most=MAX_HOLD_OUT))
    rates = given.learning_rate
    return Settings(
        data=given.data,
        out=given.out,
        start=None if given.from_scratch else current,
        partly_boxed=given.partly_boxed,
        clutter=given.clutter,
        unlabelled=given.unlabelled,
        class_map=read_class_map(given.class_map) if given.class_map else {},
        single_model=given.single_model,
        minutes=_for_each("--minutes", given.minutes, 0, MAX_MINUTES),
        learning_rates=None if rates is None else _for_each("--learning-rate", rates, *LEARNING_RATES),
        scenes=given.scenes,
        hold_out=given.hold_out,
        crop_size=given.crop_size,
        device=_device(given.device),
    )


def _for_each(flag: str, text: str, least: float, most: float) -> dict[str, float]:
    try:
        values = [float(part) for part in narrow(text).split(",")]
    except ValueError:
        values = [math.nan]
    if len(values) > 2 or not all(least <= value <= most for value in values):
        bounds = {"least": f"{least:g}", "most": f"{most:g}"}
        raise bad_option(message("train_command.bad_pair").format(flag=flag, value=quoted(text), **bounds))
    return {DETECTOR: values[0], CLASSIFIER: values[-1]}


def _device(text: str) -> str:
    """As ultralytics writes it."""
    name = re.sub(r"cuda:|\s", "", text.lower())
    name = "0" if name in ("cuda", "gpu") else name
    if not re.fullmatch(r"cpu|mps|[0-9]{1,3}(,[0-9]{1,3})*", name):
        raise bad_option(message("train_command.bad_device").format(value=quoted(text)))
    return name
