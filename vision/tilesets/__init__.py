"""Learnt tile sets: a photo of someone's own tiles teaches the reader to name them."""

from tilesight.vision.tilesets.lessons import Lesson, SheetError, TileSetInfo
from tilesight.vision.tilesets.library import TileSets
from tilesight.vision.tilesets.recall import renamer_for
from tilesight.vision.tilesets.rows import STANDARD_SHEETS

__all__ = ["STANDARD_SHEETS", "Lesson", "SheetError", "TileSetInfo", "TileSets", "renamer_for"]
