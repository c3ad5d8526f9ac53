"""Trains the YOLO detector with ultralytics' trainer, on windows instead of whole photos."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils import YAML
from ultralytics.utils.loss import v8DetectionLoss

from tilesight.datasets.kinds import FORMS
from tilesight.datasets.labelled import read_index
from tilesight.models.training.checkpoints import Clock, Progress, load_matching
from tilesight.models.training.windows import CELL, WINDOW, Windows

ARCHITECTURE = Path(__file__).with_name("detector.yaml")
BATCH = 16


class KnownRegionLoss(v8DetectionLoss):
    """Does not punish a detection where a photo may show a face that nobody boxed."""

    def __call__(self, preds: Any, batch: dict[str, torch.Tensor]) -> Any:
        levels = [functional.avg_pool2d(batch["known"], int(stride) // CELL) for stride in self.stride]
        known = torch.cat([level.flatten(2) for level in levels], dim=2).transpose(1, 2)

        def masked(scores: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
            weight = torch.maximum(known, (targets > 0).float())
            return functional.binary_cross_entropy_with_logits(scores, targets, weight, reduction="none")

        self.bce = masked  # type: ignore[assignment]
        return super().__call__(preds, batch)


class FaceDetector(DetectionModel):
    def __init__(self, architecture: Path, classes: Sequence[str]) -> None:
        super().__init__(YAML.load(architecture), nc=len(classes), verbose=False)

    def init_criterion(self) -> KnownRegionLoss:
        return KnownRegionLoss(self)


class WindowTrainer(DetectionTrainer):
    """`data` names a job file, since that is all that reaches the workers on several GPUs."""

    def get_dataset(self) -> dict[str, Any]:
        self.job = json.loads(Path(self.args.data).read_text(encoding="utf-8"))
        self.clock = Clock(self.job["seconds"], Path(self.job["checkpoint"]))
        names = dict(enumerate(self.job["classes"]))
        return {"train": "", "val": "", "nc": len(names), "names": names, "channels": 3}

    def setup_model(self) -> None:
        network = FaceDetector(Path(self.job["architecture"]), self.job["classes"])
        if start := (self.clock.checkpoint if self.clock.checkpoint.exists() else self.job["start"]):
            load_matching(network, Path(start))
        self.model = network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def build_dataset(self, img_path: str, mode: str = "train", batch: int | None = None) -> Windows:
        photos = read_index(Path(self.job["index"])) if mode == "train" else []
        return Windows(photos, self.job["classes"], by_kind=tuple(self.job["classes"]) != FORMS)

    def _build_train_pipeline(self) -> None:
        BaseTrainer._build_train_pipeline(self)
        self.steps = 0
        self.clock.start()

    def optimizer_step(self) -> None:
        for group in self.optimizer.param_groups:
            group["lr"] = self.args.lr0 * self.clock.rate(self.steps)
        self.steps += 1
        super().optimizer_step()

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
) -> None:
    """Trains until `seconds` have been spent in all, and leaves the weights in `checkpoint`."""
    clock = Clock(seconds, checkpoint)
    if clock.finished:
        return
    job = checkpoint.with_suffix(".json")
    settings = {"index": index, "checkpoint": checkpoint, "architecture": architecture, "start": start}
    job.write_text(json.dumps(settings | {"classes": classes, "seconds": seconds}, default=str), "utf-8")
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
    if not trainer.ddp:
        trainer.add_callback("on_train_batch_end", lambda t: progress(t.clock.spent, float(sum(t.tloss.values()))))
    trainer.train()
