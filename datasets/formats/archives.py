"""Unpacks a dataset that came as a zip file."""

import atexit
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from tilesight.datasets.formats.found import MAX_FILES
from tilesight.datasets.label_files import bad_dataset

MAX_UNPACKED_BYTES = 50_000_000_000


def unpack(archive: Path, folder: Path | None) -> Path:
    """With no `folder`, the files last until the program ends."""
    if folder is None:
        folder = Path(tempfile.mkdtemp(prefix="tilesight-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(archive) as zipped:
            size = sum(member.file_size for member in zipped.infolist())
            if size > MAX_UNPACKED_BYTES or len(zipped.infolist()) > MAX_FILES:
                limits = f"{MAX_UNPACKED_BYTES // 10**9} GB or {MAX_FILES:,} files"
                raise bad_dataset(archive, f"it unpacks to more than the limit of {limits}")
            if size > shutil.disk_usage(folder).free:
                raise bad_dataset(archive, f"there is no room to unpack its {size // 10**6} MB")
            zipped.extractall(folder)  # drops `..` and leading slashes from names, and makes no links
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise bad_dataset(archive, "the zip file is cut short or damaged") from None
    except (RuntimeError, NotImplementedError):
        raise bad_dataset(
            archive, "the zip file has a password or a rare compression; unpack it first"
        ) from None
    except OSError as error:
        raise bad_dataset(archive, f"it cannot be unpacked ({error.strerror})") from None
    return folder
