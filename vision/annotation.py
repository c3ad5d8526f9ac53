"""Draws boxes and names on photos, with Pillow. The core imports this only when it is asked for a picture."""

from collections.abc import Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilesight.imaging import TYPEFACES
from tilesight.imaging.boxes import Box, scaled
from tilesight.imaging.crops import Pixels
from tilesight.imaging.pixels import Picture
from tilesight.scoring import Tile
from tilesight.vision.faces import Mark, SeenFace

LONG_SIDE = 1600  # pixels
_MOST_ENLARGED = 2.5
_LEAST_TEXT = 11  # pixels
_TEXT_PER_FACE, _LINES_PER_FACE, _TEXT_PER_PICTURE = 3.1, 22, 70  # how many of each would span it
_DOUBT, _GOOD = "#d7191c", "#00805c"
_GROUPS = {
    "concealed": ("concealed", "#0072b2"),
    "meld": ("meld", "#b35c00"),
    "winning": ("winning tile", _GOOD),
    "bonus": ("flower", "#a03c8c"),
    "north": ("set aside", "#a03c8c"),
    "ignored": ("left out", "#777777"),
}
_SUITS = {"m": "萬", "p": "筒", "s": "條"}


def annotate(picture: Picture, faces: Sequence[SeenFace], doubted: Collection[int]) -> Image.Image:
    """A reading's groups and doubts."""
    image, scale = _enlarged(picture)
    draw = ImageDraw.Draw(image)
    for place, face in sorted(enumerate(faces), key=lambda pair: pair[1].group != "ignored"):
        box, colour = scaled(face.box, scale), _GROUPS[face.group or "concealed"][1]
        if place in doubted:
            _mark(draw, box, _label(face.tile, face.red) + "?", _DOUBT)
        elif face.group == "ignored":
            draw.rectangle(box, outline=colour)
        else:
            _mark(draw, box, _label(face.tile, face.red), colour)
    legend = [entry for group, entry in _GROUPS.items() if any(face.group == group for face in faces)]
    x, size = 4.0, max(_LEAST_TEXT, image.width / _TEXT_PER_PICTURE)
    for text, colour in legend + [("? check", _DOUBT)] * bool(doubted):
        x = _tag(draw, (x, 4), text, size, colour) + 4
    return image


def marked(picture: Picture, marks: Sequence[Mark]) -> Pixels:
    """What a lesson took each face for."""
    image, scale = _enlarged(picture)
    draw = ImageDraw.Draw(image)
    for box, caption, is_wrong in marks:
        text = _label(caption) if isinstance(caption, Tile) else caption
        _mark(draw, scaled(box, scale), text, _DOUBT if is_wrong else _GOOD)
    return np.asarray(image)


def _label(tile: Tile, is_red: bool = False) -> str:
    if tile.suit in _SUITS:
        return f"{0 if is_red else tile.rank}{_SUITS[tile.suit]}"
    if tile.suit == "f":
        return f"花{(tile.rank - 1) % 4 + 1}"
    return "東南西北白發中"[tile.rank - 1] if tile.suit == "z" else tile.name.zh_hant[-2:]


def _enlarged(picture: Picture) -> tuple[Image.Image, float]:
    scale = min(LONG_SIDE / max(picture.width, picture.height), _MOST_ENLARGED)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return Image.fromarray(picture.pixels).resize(size), scale


def _mark(draw: ImageDraw.ImageDraw, box: Box, text: str, colour: str) -> None:
    left, top, right, bottom = box
    draw.rectangle(box, outline=colour, width=max(2, round((right - left) / _LINES_PER_FACE)))
    size = max(_LEAST_TEXT, min(right - left, bottom - top) / _TEXT_PER_FACE)
    _tag(draw, (left, max(0, top - size * 1.25)), text, size, colour)


def _tag(draw: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: float, colour: str) -> float:
    """Returns its right edge."""
    font = ImageFont.truetype(TYPEFACES / "sans.otf", size)
    right = at[0] + draw.textlength(text, font) + size * 0.3
    draw.rectangle((*at, right, at[1] + size * 1.25), fill=colour)
    draw.text((at[0] + size * 0.15, at[1] + size * 0.6), text, "white", font, anchor="lm")
    return right
