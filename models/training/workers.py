"""Trains and exports the networks side by side, a process each.

Two small networks use the cores better than one does, and ultralytics, which patches Pillow and OpenCV,
stays out of the calling process.
"""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.datasets.labelled import read_index
from tilesight.models.manifest import ClassifierSpec, DetectorSpec
from tilesight.models.training.plan import Job
from tilesight.models.training.settings import DETECTOR, Watcher

Spec = DetectorSpec | ClassifierSpec

_RESUME = "The same command tries again, from the last checkpoint if there is one."


@dataclass(frozen=True)
class Bench:
    """What every job of a run shares."""

    index: Path
    rehearsal: Path | None
    work: Path
    out: Path
    device: str

    def checkpoint(self, job: Job) -> Path:
        return self.work / f"{job.network}.safetensors"


def run_jobs(jobs: Sequence[Job], bench: Bench, watcher: Watcher) -> dict[str, Spec]:
    context = multiprocessing.get_context("spawn")
    running: dict[Any, Job] = {}
    processes = []
    latest: dict[Job, tuple[float, float, float]] = {}
    specs = {}
    try:
        for job in jobs:
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(job, bench, len(jobs), sender))
            process.start()
            sender.close()
            processes.append(process)
            running[receiver] = job
        while running:
            for ready in wait(list(running), timeout=1):
                message = _receive(ready, job := running[ready])
                if isinstance(message, tuple):
                    latest[job] = (time.monotonic(), *message)
                else:
                    specs[job.network] = message
                    watcher.train(job.network, job.seconds, job.seconds, math.nan)
                    del running[ready]
            for job, (heard, spent, loss) in latest.items():
                if job.network not in specs:
                    spent = min(job.seconds, spent + time.monotonic() - heard)
                    watcher.train(job.network, spent, job.seconds, loss)
    finally:
        for process in processes:
            process.join(0 if running else 10)
            process.kill()
            process.join()
    return specs


def _receive(connection: Any, job: Job) -> Spec | tuple[float, float]:
    try:
        message: Spec | tuple[float, float] | str = connection.recv()
    except EOFError:
        message = f"The {job.network}'s training was killed, perhaps for lack of memory. {_RESUME}"
    if isinstance(message, str):
        raise TilesightError("training_failed", message)
    return message


def _work(job: Job, bench: Bench, sharers: int, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        parent.send(_train_and_export(job, bench, sharers, parent))
    except BrokenPipeError:
        pass
    except Exception as error:  # the parent reports it in one line
        reason = str(error).strip().partition("\n")[0][:300].rstrip(".")
        parent.send(f"The {job.network}'s training failed: {reason or type(error).__name__}. {_RESUME}")


def _end_with_parent() -> None:
    """A worker that outlived a killed run would write over the checkpoints of the run that resumes it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _train_and_export(job: Job, bench: Bench, sharers: int, parent: Connection) -> Spec:
    import cv2
    import torch

    from tilesight.models.training import export
    from tilesight.models.training.classifier import training as classifier
    from tilesight.models.training.detector import training as detector

    torch.set_num_threads(max(1, torch.get_num_threads() // sharers))
    cv2.setNumThreads(1)

    def progress(spent: float, loss: float) -> None:
        parent.send((spent, loss))

    checkpoint = bench.checkpoint(job)
    photos = [photo for index in (bench.index, bench.rehearsal) if index for photo in read_index(index)]
    common: dict[str, Any] = {
        "start": job.start,
        "seconds": job.seconds,
        "learning_rate": job.learning_rate,
        "progress": progress,
        "rehearsal": bench.rehearsal,
    }
    if job.network == DETECTOR:
        architecture = job.architecture or detector.ARCHITECTURE
        detector.train_detector(
            bench.index,
            checkpoint,
            classes=job.classes,
            architecture=architecture,
            device=bench.device,
            **common,
        )
        return export.export_detector(checkpoint, architecture, job.classes, photos, bench.out)
    last = bench.device.split(",")[-1]
    device = torch.device(f"cuda:{last}" if last.isdigit() else last)
    classifier.train_classifier(
        bench.index,
        checkpoint,
        kinds=job.classes,
        size=job.crop_size,
        margin=job.margin,
        device=device,
        **common,
    )
    return export.export_classifier(checkpoint, job.classes, job.crop_size, job.margin, photos, bench.out)
