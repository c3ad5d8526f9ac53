"""Glyphs as masks, from the fonts in the package and any others that the user names."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilesight.datasets.faces.ink import Mask
from tilesight.imaging import TYPEFACES

SHIPPED_FONTS = tuple(sorted(TYPEFACES.glob("*.?tf")))
SANS = TYPEFACES / "sans.otf"
SUFFIXES = (".ttf", ".otf", ".ttc")

_SIZE = 96


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _SIZE)


def _drawn(font: Path, text: str) -> Mask | None:
    page = Image.new("L", (_SIZE * (len(text) + 1), _SIZE * 2))
    ImageDraw.Draw(page).text((_SIZE // 2, _SIZE // 4), text, 255, _font(font))
    inked = page.getbbox()
    return np.asarray(page.crop(inked)) if inked else None


def own_glyph(font: Path, text: str) -> Mask | None:
    """None if the font lacks it."""
    mask, missing = _drawn(font, text), _drawn(font, "\uffff" * len(text))
    return None if mask is None or (missing is not None and np.array_equal(mask, missing)) else mask


@lru_cache(maxsize=4096)
def glyph(font: Path, text: str) -> Mask:
    """The text, cropped to its ink. A font that lacks it gives way to a shipped one."""
    for candidate in (font, *SHIPPED_FONTS):
        if (mask := own_glyph(candidate, text)) is not None:
            return mask
    raise LookupError(f"no font has {text!r}")


@cache
def picture_glyph(fonts: tuple[Path, ...], character: str) -> Mask | None:
    """Returns a symbol from the first of the fonts that has it, or None."""
    return next((mask for font in fonts if (mask := own_glyph(font, character)) is not None), None)
