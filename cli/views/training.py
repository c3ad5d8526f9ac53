"""Measures a newly trained model beside the one before it."""

import itertools
import json
import random
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.cli.terminal.output import say
from tilesight.cli.terminal.progress import TrainingProgress
from tilesight.cli.terminal.screen import print_table
from tilesight.cli.views.confusion import draw_confusion
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.kinds import NOT_A_TILE
from tilesight.models.training.material import Material
from tilesight.vision import Reader
from tilesight.vision.evaluation.tiles import TileFigures, evaluate_tiles

FORMAT = 1
REPORT, CONFUSION = "report.json", "confusion.png"
MOST_HELD_OUT, MOST_TRAINED_ON = 300, 40

_MEASURES = ("recall", "accuracy", "precision", "f1")


class Summary(NamedTuple):
    model: Path
    figures: dict[str, TileFigures]
    """For `before` and `after`. Empty if no class names a tile."""
    is_held_out: bool

    def show(self, language: str) -> None:
        if self.figures:
            self._show_figures(language)
        else:
            say(message("train_command.no_report"), language)
        say(message("train_command.use").format(model=shlex.quote(str(self.model))), language)

    def _show_figures(self, language: str) -> None:
        after = self.figures["after"]
        on = message("train_command.on_held_out") if self.is_held_out else message("train_command.on_trained")
        say(on.format(tiles=after.labelled, photos=after.photos), language)
        rows = [
            [
                message(f"train_command.{measure}").render(language),
                *(f"{getattr(each, measure):.1%}" for each in self.figures.values()),
            ]
            for measure in _MEASURES
        ]
        print_table(
            ["", *(message(f"train_command.{when}").render(language) for when in self.figures)], rows, (1, 2)
        )
        if "before" in self.figures and after.f1 < self.figures["before"].f1:
            say(message("train_command.worse"), language)
        files = {"report": self.model / REPORT, "picture": self.model / CONFUSION}
        say(message("train_command.details").format(**files), language)


def report(before: Path | None, after: Path, material: Material, progress: TrainingProgress) -> Summary:
    """Writes the figures and the confusion picture into the model folder."""
    photos = _sample(material.held_out, MOST_HELD_OUT)
    is_held_out = bool(photos)
    photos = photos or _sample(material.training, MOST_TRAINED_ON)
    if not photos:
        return Summary(after, {}, is_held_out)
    models = {"before": before, "after": after}
    figures = {when: _measure(when, path, photos, progress) for when, path in models.items() if path}
    record = {"format": FORMAT, "held_out": is_held_out} | {k: v.to_json() for k, v in figures.items()}
    (after / REPORT).write_text(json.dumps(record, indent=1) + "\n", "utf-8")
    draw_confusion({when: each.confusion for when, each in figures.items()}, after / CONFUSION)
    return Summary(after, figures, is_held_out)


def _sample(photos: Sequence[LabelledPhoto], most: int) -> list[LabelledPhoto]:
    named = [photo for photo in photos if any(box.kind not in (None, NOT_A_TILE) for box in photo.boxes)]
    return random.Random(0).sample(named, min(most, len(named)))


def _measure(
    when: str, model: Path, photos: Sequence[LabelledPhoto], progress: TrainingProgress
) -> TileFigures:
    task = message("train_command.measuring").format(when=message(f"train_command.{when}"))
    done = itertools.count(1)

    def advance() -> None:
        progress.count(task.render(progress.language), next(done), len(photos))

    return evaluate_tiles(Reader(model), photos, progress=advance)
