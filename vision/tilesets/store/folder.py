"""The store for CPython: a folder of learnt sets, which several processes may share. Readers take no lock."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.vision.tilesets.store.archive import MAX_BYTES

T = TypeVar("T")

HOME_SETTING = "TILESIGHT_HOME"
SUFFIX = ".tileset"
LOCK_SECONDS = 30
CACHES_PER_SET = 3  # replicas may run different weights for a while

_PART = ".part"
_ABANDONED_SECONDS = 3600
_IN_USE_SECONDS = 5 if os.name == "nt" else 0
_RETRY_SECONDS = 0.02


def _when_free(action: Callable[[], T]) -> T:
    """Windows refuses to replace or remove a file that is being read, and to open one meanwhile."""
    deadline = time.monotonic() + _IN_USE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


def write_whole(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either what it held or all of `data`."""
    part = path.with_name(f".{secrets.token_hex(8)}{_PART}")
    try:
        with part.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _when_free(partial(part.replace, path))
    finally:
        part.unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _sweep(folder: Path) -> None:
    """Deletes the half-written files of writers that were killed."""
    for part in folder.glob(f".*{_PART}"):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:
                part.unlink()


class SetFolder:
    """A `Store` under `TILESIGHT_HOME`, as that is set now. It never suspends."""

    def __init__(self) -> None:
        self._home = os.environ.get(HOME_SETTING)

    @cached_property
    def folder(self) -> Path:
        try:
            home = Path(self._home or user_data_path("tilesight", appauthor=False)).expanduser()
        except RuntimeError:
            raise _unusable(message("tileset.no_such_home").format(path=quoted(self._home))) from None
        return home.absolute() / "tilesets"

    async def keys(self) -> list[str]:
        with _storage():
            files = list(self.folder.iterdir()) if self.folder.exists() else []
        return [file.stem for file in files if file.suffix == SUFFIX]

    async def read(self, key: str) -> bytes | None:
        with _storage(), suppress(FileNotFoundError), _when_free(lambda: self._path(key).open("rb")) as file:
            # The extra byte shows a file that is over the limit.
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES + 1))
        return None

    async def update(self, key: str, change: Callable[[bytes | None], bytes | None]) -> None:
        with self._locked():
            data = change(await self.read(key))
            _sweep(self.folder)
            if data is None:
                _when_free(partial(self._path(key).unlink, missing_ok=True))
                shutil.rmtree(self._caches(key), ignore_errors=True)
            else:
                write_whole(self._path(key), data)

    async def read_cache(self, key: str, variant: str) -> bytes | None:
        with suppress(OSError):
            return (self._caches(key) / f"{variant}.npz").read_bytes()
        return None

    async def write_cache(self, key: str, variant: str, data: bytes) -> None:
        folder = self._caches(key)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            write_whole(folder / f"{variant}.npz", data)
            for old in sorted(folder.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-CACHES_PER_SET]:
                old.unlink()

    def _path(self, key: str) -> Path:
        return self.folder / (key + SUFFIX)

    def _caches(self, key: str) -> Path:
        return self.folder / "cache" / key

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock  # slow to import, and reading does without it

        with _storage():
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with filelock.FileLock(self.folder / ".lock", LOCK_SECONDS):
                    yield
            except filelock.Timeout:
                raise _unusable(message("tileset.busy")) from None


@contextmanager
def _storage() -> Iterator[None]:
    """Turns the system's errors into ours."""
    try:
        yield
    except OSError as error:
        raise _unusable(str(error.strerror or error)) from None


def _unusable(reason: str | Text) -> TilesightError:
    return TilesightError("tileset_storage", message("tileset.storage").format(reason=reason))
