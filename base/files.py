"""Writing a file so that a failure loses nothing."""

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PART = ".part"
"""The ending of a file that is still being written."""

_IN_USE_SECONDS = 5 if os.name == "nt" else 0
_RETRY_SECONDS = 0.02


def when_free(action: Callable[[], T]) -> T:
    """The action's result. It is retried on Windows, which locks a file that is being read."""
    deadline = time.monotonic() + _IN_USE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Whatever happens, `path` holds either what it held or all of `data`. `mode` is for a new file."""
    if path.exists():
        if not path.is_file():  # a pipe or a device, which must not be replaced
            path.write_bytes(data)
            return
        path, mode = path.resolve(), stat.S_IMODE(path.stat().st_mode)
    part = path.with_name(f".{os.urandom(8).hex()}{PART}")
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        when_free(lambda: part.replace(path))
    finally:
        part.unlink(missing_ok=True)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
