"""What the format readers share: the files of a dataset, and boxes under the dataset's own class names."""

import math
import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePosixPath

from tilesight.base.messages.text import quoted
from tilesight.imaging.boxes import Box
from tilesight.imaging.labels.label_files import bad_dataset
from tilesight.imaging.photos import PHOTO_SUFFIXES

MAX_FILES = 1_000_000


@dataclass(frozen=True)
class FoundPhoto:
    path: Path
    boxes: Sequence[tuple[str, Box]]
    frame: tuple[float, float] | None  # the width and height that the boxes are measured in; None for pixels
    fully_boxed: bool = True
    is_crop: bool = False


@dataclass(frozen=True)
class Found:
    names: Sequence[str]
    photos: Sequence[FoundPhoto]


class Files:
    """Everything under a folder, without what systems and editors leave behind."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.all: list[Path] = []
        seen = set()
        for folder, folders, names in os.walk(root, followlinks=True):
            if (real := os.path.realpath(folder)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
            self.all += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
            if len(self.all) > MAX_FILES:
                raise bad_dataset(root, f"it holds more than the limit of {MAX_FILES:,} files")
        self.pictures = self.ending(*PHOTO_SUFFIXES)
        self._by_stem = defaultdict(list)
        for picture in self.pictures:
            self._by_stem[_folded(picture.stem)].append(picture)

    def ending(self, *suffixes: str) -> list[Path]:
        return [path for path in self.all if path.suffix.lower() in suffixes]

    def picture_for(self, labels: Path, *names: str) -> Path:
        """The picture that a label file names. Its folders are often those of another computer."""
        for name in names:
            written = PurePosixPath(name.replace("\\", "/"))
            if pictures := self._by_stem.get(_folded(written.stem)):
                return max(pictures, key=lambda picture: _likeness(picture, written, labels))
        raise bad_dataset(labels, f"it labels {quoted(names[0])}, and there is no such picture")


def _folded(name: str) -> str:
    """A Mac stores accents apart from their letters."""
    return unicodedata.normalize("NFC", name).lower()


def _likeness(picture: Path, written: PurePosixPath, labels: Path) -> tuple[int, int, bool]:
    same_ending = _shared_start(picture.parts[::-1], written.parts[::-1])
    return same_ending, _shared_start(picture.parts, labels.parts), picture.parent.name in labels.stem


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def around(coordinates: Sequence[float | str]) -> Box:
    """The upright box around x, y, x, y... Raises ValueError unless they are all numbers."""
    numbers = [float(value) for value in coordinates]
    if len(numbers) < 4 or len(numbers) % 2 or not all(map(math.isfinite, numbers)):
        raise ValueError("not a list of points")
    return min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])
