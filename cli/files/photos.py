"""The photos that a command was given, by name or by folder."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

from tilesight.base.messages import message
from tilesight.cli.arguments import bad_option
from tilesight.cli.files.pictures import check_targets, is_own_picture, save_picture, targets_for
from tilesight.cli.jobs import Job, run_jobs, workers_for
from tilesight.scoring import TilesightError

if TYPE_CHECKING:
    from tilesight.vision import Reading

T = TypeVar("T")

MAX_FOLDER_PHOTOS = 100_000
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff")
_LEFT_BY_SYSTEMS = (".", "__MACOSX")


def photos_in(folder: str) -> list[str]:
    """In order of name, subfolders included. Hidden files and tilesight's own pictures are left out."""
    photos = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(_LEFT_BY_SYSTEMS))
        for name in sorted(names):
            if name.lower().endswith(_SUFFIXES) and not name.startswith(_LEFT_BY_SYSTEMS):
                path = Path(parent, name)
                photos += [str(path)] if path.is_file() and not is_own_picture(path) else []
        if len(photos) > MAX_FOLDER_PHOTOS:
            refusal = message("command.too_many_photos").format(path=folder, limit=MAX_FOLDER_PHOTOS)
            raise TilesightError("too_large", refusal)
    return photos


class Photos:
    """The photos of one command, with the reader that they share."""

    def __init__(self, paths: Sequence[str], given: Namespace) -> None:
        """`given` has the command's `model`, `json` and `language`, and may have `annotate`."""
        self._given = given
        self._folders = {path: photos_in(path) for path in paths if os.path.isdir(path)}  # noqa: PTH112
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
