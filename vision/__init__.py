"""From a photo to a hand.

    >>> score_photo("photo.jpg", situation={"self_drawn": True}).report.total

The names exported here are the public interface; the modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilesight.imaging.decoding import is_costly_to_decode
    from tilesight.imaging.photos import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS
    from tilesight.models.detector import MAX_FACES
    from tilesight.vision.faces import SeenFace
    from tilesight.vision.local.reader import Reader, read_photo, score_photo
    from tilesight.vision.local.tilesets import TileSets
    from tilesight.vision.results import OtherReading, Reading, ScoredPhoto
    from tilesight.vision.tilesets.learn.lessons import Draft, Lesson, SheetError, TileSetInfo
    from tilesight.vision.tilesets.learn.rows import STANDARD_SHEETS

__all__ = [
    "MAX_BYTES",
    "MAX_FACES",
    "MAX_JPEG_PIXELS",
    "MAX_PIXELS",
    "STANDARD_SHEETS",
    "Draft",
    "Lesson",
    "OtherReading",
    "Reader",
    "Reading",
    "ScoredPhoto",
    "SeenFace",
    "SheetError",
    "TileSetInfo",
    "TileSets",
    "is_costly_to_decode",
    "read_photo",
    "score_photo",
]

# Each is imported on first use, so that the core can be imported where Pillow and onnxruntime cannot.
_NAMES_BY_MODULE = {
    "imaging.decoding": ("is_costly_to_decode",),
    "imaging.photos": ("MAX_BYTES", "MAX_JPEG_PIXELS", "MAX_PIXELS"),
    "models.detector": ("MAX_FACES",),
    "vision.faces": ("SeenFace",),
    "vision.local.reader": ("Reader", "read_photo", "score_photo"),
    "vision.results": ("OtherReading", "Reading", "ScoredPhoto"),
    "vision.tilesets.learn.lessons": ("Draft", "Lesson", "SheetError", "TileSetInfo"),
    "vision.tilesets.learn.rows": ("STANDARD_SHEETS",),
    "vision.local.tilesets": ("TileSets",),
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"tilesight.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
