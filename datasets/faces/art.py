"""Faces from picture files: `<design>/<tile>.png`, or a folder of crops for each tile."""

import random
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tilesight.datasets.faces.ink import HEIGHT, WIDTH, Ink, Mask
from tilesight.datasets.faces.red_fives import ground_and_ink
from tilesight.datasets.faces.style import Style
from tilesight.imaging.kinds import ALL_KINDS

Artwork = dict[str, list[Path]]  # one design's pictures, by kind

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_RIM = 7  # pixels


def find_artwork(folder: Path) -> list[Artwork]:
    designs: dict[Path, Artwork] = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() not in SUFFIXES:
            continue
        if path.parent.name in ALL_KINDS:
            designs[path.parent.parent][path.parent.name].append(path)
        elif (kind := path.stem.split("-")[0]) in ALL_KINDS:
            designs[path.parent][kind].append(path)
    return [dict(design) for design in designs.values()]


@lru_cache(maxsize=4096)
def _pixels(path: Path) -> Mask:
    with Image.open(path) as image:
        picture = image.convert("RGBA").convert("RGBa")
    picture.thumbnail((192, 192))
    return np.asarray(picture)


def is_opaque(path: Path) -> bool:
    return bool(_pixels(path)[..., 3].mean() > 225)


def is_card(path: Path) -> bool:
    height, width = _pixels(path).shape[:2]
    return bool(height > 2 * width)


def picture(path: Path, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Ink:
    return np.asarray(cv2.resize(_pixels(path), size, interpolation=cv2.INTER_AREA), np.float32) / np.float32(
        255
    )


def inked(path: Path, kind: str, style: Style, rng: random.Random) -> Ink:
    """A drawing on transparency, with its margin evened out and, often, in this set's own inks."""
    pixels = _pixels(path)
    left, top, width, height = cv2.boundingRect(pixels[..., 3])
    cut = min(left / pixels.shape[1], 1 - (left + width) / pixels.shape[1], 0.12)
    cut = min(cut, top / len(pixels), 1 - (top + height) / len(pixels))
    x, y = round(cut * pixels.shape[1]), round(cut * len(pixels))
    trimmed = pixels[y : len(pixels) - y, x : pixels.shape[1] - x]
    ink = np.asarray(cv2.resize(trimmed, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), np.float32) / 255
    red, green, blue, alpha = np.moveaxis(ink, 2, 0)
    is_black = ink[..., :3].max() < 0.2
    if not is_black and style.choices("repaint").random() < 0.5:
        return ink.astype(np.float32)
    is_red = (red > green * 1.6 + 0.1) & (red > blue * 1.3)
    is_green = (green > red * 1.3 + 0.04) & (green > blue)
    if is_black and kind[1] in "mzs":
        is_red[round(HEIGHT * 0.44) if kind[1] == "m" else 0 :] = kind[1] == "m" or kind == "7z"
        is_green[:] = kind[1] == "s" or kind == "6z"
    elif is_black:
        is_green[:] = rng.random() < 0.5
    colours = np.array([style.dark, style.green, style.red], np.float32)[np.where(is_red, 2, is_green)]
    cover = (alpha - ink[..., :3].min(axis=2)).clip(0, 1)  # white paint is bare tile
    cover = (cover * 1.25).clip(0, 1)[..., None]
    return np.dstack([colours * cover, cover]).astype(np.float32)


def lifted(path: Path) -> Ink:
    """Returns the ink on a picture of a pale face, without the tile and its rim."""
    face = picture(path)[_RIM:-_RIM, _RIM:-_RIM, :3]
    ground, cover = ground_and_ink((face * 255).astype(np.uint8))
    colours = (face * 255 / ground).clip(0, 1)
    ink = np.dstack([colours * cover[..., None], cover]).astype(np.float32)
    return np.asarray(cv2.resize(ink, (WIDTH, HEIGHT)), np.float32)


def _is_stroke(radii: Ink) -> bool:
    """Whether pixels at these distances from the middle belong to the glyph, and not to a ring."""
    return bool(radii.min() < (0.55 if len(radii) < 350 else 0.42))


@lru_cache(maxsize=512)
def disc_glyph(path: Path) -> Mask:
    """The character on a drawn Xiangqi piece, without its disc, so that it can be inked anew."""
    pixels = cv2.resize(_pixels(path), (128, 128), interpolation=cv2.INTER_AREA)
    radius = np.hypot(*(np.indices((128, 128)) - 63.5)) / 64
    grey = pixels[..., :3].min(axis=2)
    level = cv2.threshold(grey[radius < 0.62][None], 0, 255, cv2.THRESH_OTSU)[0]
    dark = grey <= level
    strokes = (dark if dark[(radius > 0.55) & (radius < 0.7)].mean() < 0.5 else ~dark).astype(np.uint8)
    count, parts = cv2.connectedComponents(strokes)
    central = [part for part in range(1, count) if _is_stroke(radius[parts == part])]
    mask = (np.isin(parts, central) & (radius < 0.74)).astype(np.uint8) * 255
    left, top, width, height = cv2.boundingRect(mask)
    return np.asarray(mask[top : top + height, left : left + width] if width else mask, np.uint8)
