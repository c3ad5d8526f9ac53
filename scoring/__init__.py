"""Tiles, hands and their scores under each rule set. Uses only the standard library."""

from tilesight.scoring.errors import TilesightError
from tilesight.scoring.text import LANGUAGES, Text, match_language

__all__ = ["LANGUAGES", "Text", "TilesightError", "match_language"]
