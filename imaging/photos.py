"""A photo before it is decoded: its bytes, its limits and its refusals."""

import os
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message

PhotoSource = str | os.PathLike[str] | bytes

MAX_BYTES = 40_000_000
MAX_JPEG_PIXELS = 210_000_000  # a baseline JPEG is decoded at reduced size
MAX_PIXELS = 52_000_000
MAX_SIDE = 65_535
PHOTO_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".jfi", ".jif", ".pjpeg", ".pjp", ".mpo"),
    *(".heic", ".heif", ".hif", ".avif", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff"),
)


def refusal(code: str, **values: str | float | None) -> TilesightError:
    return TilesightError(code, message(f"photo.{code}").format(**values))


def photo_bytes(source: PhotoSource) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        shown = repr(os.fspath(source)[-200:])
        try:
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, ValueError):
            raise refusal("photo_not_found", path=shown) from None
        except OSError as error:
            raise refusal("photo_unreadable", path=shown, reason=error.strerror) from None
    if not data:
        raise refusal("photo_empty")
    if len(data) > MAX_BYTES:
        raise refusal("photo_too_large", limit=MAX_BYTES // 10**6)
    return data


def is_jpeg(data: bytes) -> bool:
    return data.startswith(b"\xff\xd8\xff")
