"""The store for CPython: a folder of learnt sets, which several processes may share. Readers take no lock."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path

from platformdirs import user_data_path

from tilesight.base.errors import TilesightError
from tilesight.base.files import PART, when_free, write_whole
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.vision.tilesets.store.archive import MAX_BYTES

HOME_SETTING = "TILESIGHT_HOME"
SUFFIX = ".tileset"
LOCK_SECONDS = 30
CACHES_PER_SET = 3  # replicas may run different weights for a while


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
        if any(self._parts()):
            with suppress(TilesightError), self._locked(0):
                pass  # taking the lock clears them
        return [file.stem for file in files if file.suffix == SUFFIX]

    async def read(self, key: str) -> bytes | None:
        with _storage(), suppress(FileNotFoundError), when_free(lambda: self._path(key).open("rb")) as file:
            # The extra byte shows a file that is over the limit.
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES + 1))
        return None

    async def update(self, key: str, change: Callable[[bytes | None], bytes | None]) -> None:
        with self._locked():
            data = change(await self.read(key))
            if data is None:
                when_free(partial(self._path(key).unlink, missing_ok=True))
                shutil.rmtree(self._caches(key), ignore_errors=True)
            else:
                write_whole(self._path(key), data)

    async def read_cache(self, key: str, variant: str) -> bytes | None:
        with suppress(OSError):
            return (self._caches(key) / f"{variant}.npz").read_bytes()
        return None

    async def write_cache(self, key: str, variant: str, data: bytes) -> None:
        folder = self._caches(key)
        with suppress(TilesightError), self._locked():
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / f"{variant}.npz", data)
            for old in sorted(folder.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-CACHES_PER_SET]:
                old.unlink()

    def _path(self, key: str) -> Path:
        return self.folder / (key + SUFFIX)

    def _caches(self, key: str) -> Path:
        return self.folder / "cache" / key

    def _parts(self) -> Iterator[Path]:
        return self.folder.rglob(f".*{PART}")

    @contextmanager
    def _locked(self, seconds: float = LOCK_SECONDS) -> Iterator[None]:
        """Every writer holds this lock, so a half-written file that it finds is a dead writer's."""
        import filelock  # slow to import, and reading does without it

        with _storage():
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with filelock.FileLock(self.folder / ".lock", seconds):
                    for part in self._parts():
                        with suppress(OSError):
                            part.unlink()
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
