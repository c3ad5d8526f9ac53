"""Trains the YOLO detector with ultralytics' trainer, on windows instead of whole photos."""

import json
import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils import RANK, YAML
from ultralytics.utils.loss import v8DetectionLoss

from tilesight.datasets.labelled import read_index
from tilesight.imaging.kinds import FORMS
from tilesight.models.training.checkpoints import Clock, Progress, drift, fix_statistics, load_matching
from tilesight.models.training.detector.mistakes import worst_mistake
from tilesight.models.training.detector.windows import CELL, WINDOW, Windows
from tilesight.models.training.muon import Muon
from tilesight.models.training.precision import fast_precision

ARCHITECTURE = Path(__file__).with_name("detector.yaml")
BATCH = 16
DRIFT_WEIGHT = 10.0


class KnownRegionLoss(v8DetectionLoss):
    """Does not punish a detection where a photo may show a face that nobody boxed."""

    def __call__(self, preds: Any, batch: dict[str, Any]) -> Any:
        levels = [functional.avg_pool2d(batch["known"], int(stride) // CELL) for stride in self.stride]
        known = torch.cat([level.flatten(2) for level in levels], dim=2).transpose(1, 2)

        def masked(scores: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
            weight = torch.maximum(known, (targets > 0).float())
            return functional.binary_cross_entropy_with_logits(scores, targets, weight, reduction="none")

        self.bce = masked
        with self.assigner.register_forward_pre_hook(partial(_note_mistakes, batch, known)):
            losses, named = super().__call__(preds, batch)
        if remembered := batch.get("remembered"):
            features = [level[batch["rehearsed"]] for level in self.parse_output(preds)["feats"]]
            moved = torch.stack(list(map(drift, features, remembered))).mean()
            losses = torch.cat([losses, DRIFT_WEIGHT * len(known) * moved[None]])
        return losses, named


def _note_mistakes(batch: dict[str, Any], known: torch.Tensor, _: Any, given: tuple[Any, ...]) -> None:
    """Listens to the assigner, which is given the decoded boxes beside the true ones."""
    scores, boxes, _, _, faces, is_face = given
    for number, view in enumerate(batch["views"]):
        true = faces[number][is_face[number, :, 0].bool()]
        if batch["rehearsed"][number]:
            continue
        if point := worst_mistake(scores[number], boxes[number], known[number], true):
            batch["note_mistake"](view, point)


class FaceDetector(DetectionModel):
    def __init__(self, architecture: Path, classes: Sequence[str]) -> None:
        super().__init__(YAML.load(architecture), nc=len(classes), verbose=False)

    def init_criterion(self) -> KnownRegionLoss:
        return KnownRegionLoss(self)

    def loss(self, batch: dict[str, Any], preds: Any = None) -> Any:
        with fast_precision(batch["img"].device):
            raw = self.forward(batch["img"])
        exact = {name: raw[name].float() for name in ("boxes", "scores")}
        return super().loss(batch, exact | {"feats": [level.float() for level in raw["feats"]]})


class WindowTrainer(DetectionTrainer):
    """`data` names a job file, since that is all that reaches the workers on several GPUs."""

    progress: Progress | None = None

    def get_dataset(self) -> dict[str, Any]:
        self.job = json.loads(Path(self.args.data).read_text(encoding="utf-8"))
        self.clock = Clock(self.job["seconds"], Path(self.job["checkpoint"]))
        names = dict(enumerate(self.job["classes"]))
        return {"train": "", "val": "", "nc": len(names), "names": names, "channels": 3}

    def setup_model(self) -> None:
        network = FaceDetector(Path(self.job["architecture"]), self.job["classes"])
        if start := (self.clock.checkpoint if self.clock.checkpoint.exists() else self.job["start"]):
            load_matching(network, Path(start))
        self.model = network.to(memory_format=torch.channels_last)
        self.teacher = None
        if self.job["rehearsal"] and self.job["start"]:
            self.teacher = FaceDetector(Path(self.job["architecture"]), self.job["classes"])
            load_matching(self.teacher, Path(self.job["start"]))
            self.teacher.to(self.device, memory_format=torch.channels_last).eval()

    def build_dataset(self, img_path: str, mode: str = "train", batch: int | None = None) -> Windows:
        photos = read_index(Path(self.job["index"])) if mode == "train" else []
        rehearsed = read_index(Path(self.job["rehearsal"])) if photos and self.teacher else []
        return Windows(photos, self.job["classes"], tuple(self.job["classes"]) != FORMS, rehearsed)

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        batch = dict(super().preprocess_batch(batch))
        batch["note_mistake"] = self.train_loader.dataset.note_mistake
        if self.teacher and batch["rehearsed"].any():
            with torch.no_grad():
                batch["remembered"] = self.teacher(batch["img"][batch["rehearsed"]])[1]["feats"]
        return batch

    def build_optimizer(self, *args: Any, **options: Any) -> Muon:
        return Muon(super().build_optimizer(*args, **options).param_groups)

    def _model_train(self) -> None:
        super()._model_train()
        if self.teacher:
            fix_statistics(self.model)

    def run_callbacks(self, event: str) -> None:
        """Leaves out ultralytics' own, which report to whichever experiment trackers are installed."""
        if event == "on_train_batch_end" and self.progress:
            self.progress(self.clock.spent, float(sum(self.tloss.values())))

    def _build_train_pipeline(self) -> None:
        BaseTrainer._build_train_pipeline(self)
        self.steps = 0
        self.clock.start()

    def optimizer_step(self) -> None:
        for group in self.optimizer.param_groups:
            group["lr"] = self.args.lr0 * self.clock.rate(self.steps)
        self.steps += 1
        super().optimizer_step()
        if RANK <= 0:
            self.clock.save_if_due(self.ema.ema)

    def save_model(self) -> bool:
        self.clock.save(self.ema.ema)
        return True

    def validate(self) -> tuple[dict[str, float], None]:
        """The finished model is measured whole, with its classifier, after export."""
        return {}, None

    def final_eval(self) -> None:
        pass


def train_detector(
    index: Path,
    checkpoint: Path,
    *,
    classes: Sequence[str],
    architecture: Path,
    start: Path | None,
    seconds: float,
    learning_rate: float,
    device: str,
    progress: Progress,
    rehearsal: Path | None = None,
) -> None:
    """Trains until `seconds` have been spent in all, and leaves the weights in `checkpoint`.

    `rehearsal` is an index of photos on which to keep the features of `start`.
    """
    clock = Clock(seconds, checkpoint)
    if clock.finished:
        return
    job = checkpoint.with_suffix(".json")
    settings = {"index": index, "checkpoint": checkpoint, "architecture": architecture, "start": start}
    more = {"rehearsal": rehearsal, "classes": classes, "seconds": seconds}
    job.write_text(json.dumps(settings | more, default=str), "utf-8")
    threads = torch.get_num_threads()
    trainer = WindowTrainer(
        overrides={
            "model": str(architecture),
            "data": str(job),
            "save_dir": str(checkpoint.with_suffix("")),
            "device": device,
            "time": (seconds - clock.spent) / 3600,
            "imgsz": WINDOW,
            "batch": BATCH * len(device.split(",")),
            "nbs": BATCH,
            "optimizer": "AdamW",
            "lr0": learning_rate,
            "momentum": 0.9,
            "weight_decay": 0.02,
            "cls": 1.0,
            "freeze": 1 if start else None,  # the first filters suit any photo, and cost the most to train
            "warmup_epochs": 0,
            "close_mosaic": 0,
            "patience": 0,
            "amp": False,  # its check downloads weights
            "val": False,
            "plots": False,
            "deterministic": False,
        }
    )
    torch.set_num_threads(threads)  # ultralytics sets its own
    trainer.progress = progress
    if trainer.ddp:  # the steps happen in other processes, so there is only this one report
        progress(clock.spent, math.nan)
    trainer.train()
