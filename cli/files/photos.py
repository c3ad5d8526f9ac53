"""The photos that a command was given, by name or by folder."""

import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.cli.arguments import bad_option
from tilesight.cli.files.pictures import check_targets, is_own_picture, save_picture, targets_for
from tilesight.cli.jobs import Job, run_jobs, workers_for
from tilesight.cli.terminal.output import remark
from tilesight.imaging.photos import PHOTO_SUFFIXES

if TYPE_CHECKING:
    from tilesight.vision import Reading

T = TypeVar("T")

MAX_FOLDER_PHOTOS = 100_000
# Pictures that cannot be read. They are named, so that nobody takes them for done.
_OTHER_PICTURES = (".arw", ".cr2", ".cr3", ".dng", ".jxl", ".nef", ".orf", ".raf", ".rw2")
_LEFT_BY_SYSTEMS = (".", "__MACOSX")
# The notation has no dots; it may have slashes, but not next to a word.
_LIKE_A_PATH = re.compile(r"\.[A-Za-z]\w{1,4}$|\\|^[~./]|/[A-Za-z_.]{5}|^(?!back)[A-Za-z][\w-]*[/_]")


def is_path(text: str) -> bool:
    """Whether it names a file, or looks so: a missing photo must not be refused as a mistyped hand."""
    return os.path.exists(text) or bool(_LIKE_A_PATH.search(text))  # noqa: PTH110 (never raises)


def photos_in(folder: str, language: str = "en") -> list[str]:
    """In order of name, subfolders included. Hidden files and tilesight's own pictures are left out."""
    photos = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(_LEFT_BY_SYSTEMS))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(_LEFT_BY_SYSTEMS)):
            if path.suffix.lower() in PHOTO_SUFFIXES and path.is_file() and not is_own_picture(path):
                photos.append(str(path))
            elif path.suffix.lower() in _OTHER_PICTURES:
                remark(message("command.passed_over").format(path=path), language)
        if len(photos) > MAX_FOLDER_PHOTOS:
            refusal = message("command.too_many_photos").format(path=folder, limit=MAX_FOLDER_PHOTOS)
            raise TilesightError("too_large", refusal)
    return photos


class Photos:
    """The photos of one command, with the reader that they share."""

    def __init__(self, paths: Sequence[str], given: Namespace) -> None:
        """`given` has the command's `model`, `json` and `language`, and may have `annotate`."""
        self._given = given
        self._folders = {path: photos_in(path, given.language) for path in paths if os.path.isdir(path)}  # noqa: PTH112
        self.paths = [photo for path in paths for photo in self._folders.get(path, [path])]
        self._workers = workers_for(len(self.paths))
        self._targets = self._check_annotate() if getattr(given, "annotate", None) else {}
        if self.paths:
            from tilesight.vision import Reader

            self.reader = Reader(given.model, threads=1 if self._workers > 1 else None)

    def jobs(self, path: str, work: Callable[[str], T]) -> Iterator[Job[T]]:
        """One for a photo, or one for each photo in a folder."""
        if path not in self._folders:
            yield Job(path, partial(work, path))
        elif not self._folders[path]:
            yield Job(path, partial(_refuse_empty, path), is_named_in_json=True)
        for photo in self._folders.get(path, ()):
            yield Job(photo, partial(work, photo), is_named_in_json=True)

    def run(self, jobs: list[Job[T]], take: Callable[[Job[T], T], None]) -> int:
        count = len(jobs) if len(self.paths) > 1 else 0
        return run_jobs(
            jobs, take, self._given.language, as_json=self._given.json, workers=self._workers, count=count
        )

    def annotate(self, photo: str, reading: "Reading") -> None:
        """Saves the marked-up copy, if one was asked for."""
        if target := self._targets.get(photo):
            save_picture(reading.annotated(), target)

    def _check_annotate(self) -> dict[str, Path]:
        if not self.paths and not self._folders:
            raise bad_option(message("command.no_photo"))
        several = len(self.paths) > 1 or bool(self._folders)
        targets = targets_for(self.paths, self._given.annotate, as_several=several)
        check_targets(targets.values(), self.paths, self._given.overwrite)
        return targets


def _refuse_empty(folder: str) -> NoReturn:
    raise TilesightError("photo_not_found", message("command.empty_folder").format(path=folder))
