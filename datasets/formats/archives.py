"""Unpacks a dataset that came as a zip file."""

import atexit
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import decode_text
from tilesight.datasets.formats.found import MAX_FILES
from tilesight.imaging.labels.label_files import bad_dataset

MAX_UNPACKED_BYTES = 50_000_000_000
_UTF8_FLAG = 0x800


def _restore_names(members: list[zipfile.ZipInfo]) -> None:
    """Many programs write names in the system's encoding without saying so, and some write backslashes."""
    if unmarked := [m for m in members if not m.flag_bits & _UTF8_FLAG and not m.orig_filename.isascii()]:
        try:
            names = decode_text("\n".join(member.orig_filename for member in unmarked).encode("cp437"))
            for member, name in zip(unmarked, names.split("\n"), strict=True):
                member.filename = name
        except (TilesightError, ValueError):
            raise UnicodeError from None
    for member in members:
        member.filename = member.filename.replace("\\", "/")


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
            _restore_names(zipped.infolist())
            # This drops `..` and leading slashes from names, and makes no links.
            zipped.extractall(folder, zipped.infolist())
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise bad_dataset(archive, "the zip file is cut short or damaged") from None
    except UnicodeError:
        raise bad_dataset(archive, "the names in the zip file cannot be read; unpack it first") from None
    except (RuntimeError, NotImplementedError):
        raise bad_dataset(
            archive, "the zip file has a password or a rare compression; unpack it first"
        ) from None
    except OSError as error:
        raise bad_dataset(archive, f"it cannot be unpacked ({error.strerror})") from None
    return folder
