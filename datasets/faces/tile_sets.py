"""Whole sets of tiles, pieces or cards: their proportions, colours and finished faces."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tilesight.datasets.faces import art
from tilesight.datasets.faces.bamboo import draw_bamboo
from tilesight.datasets.faces.dots import draw_dots
from tilesight.datasets.faces.flowers import draw_flower
from tilesight.datasets.faces.fonts import SHIPPED_FONTS
from tilesight.datasets.faces.ink import HEIGHT, WIDTH, Colour, Ink, Sheet, carved, hollowed, posed, shrunk
from tilesight.datasets.faces.lettering import draw_characters, draw_honour, draw_index, draw_joker
from tilesight.datasets.faces.red_fives import reddened
from tilesight.datasets.faces.style import Style, between
from tilesight.datasets.faces.wealth import draw_wealth
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import BACK, EXTRAS

IVORIES = ((0.97, 0.97, 0.96), (0.95, 0.92, 0.82), (0.9, 0.92, 0.94), (0.93, 0.9, 0.86), (0.96, 0.95, 0.9))
_AGED = ((0.9, 0.78, 0.45), (0.88, 0.8, 0.62), (0.95, 0.82, 0.84), (0.78, 0.9, 0.82), (0.8, 0.86, 0.95))
_BACKS = (
    *((0.05, 0.5, 0.28), (0.1, 0.62, 0.4), (0.03, 0.35, 0.2), (0.1, 0.35, 0.75), (0.2, 0.6, 0.82)),
    *((0.92, 0.66, 0.12), (0.8, 0.62, 0.35), (0.88, 0.42, 0.58), (0.7, 0.1, 0.14), (0.42, 0.22, 0.6)),
    *((0.1, 0.1, 0.11), (0.9, 0.45, 0.12)),
)
_DARK_BACKS = ((0.2, 0.2, 0.22), (0.04, 0.24, 0.15), (0.08, 0.12, 0.35), (0.32, 0.07, 0.1))
_DRAWERS = {
    "m": draw_characters,
    "p": draw_dots,
    "s": draw_bamboo,
    "z": draw_honour,
    "f": draw_flower,
    "a": draw_wealth,
}
_ARTWORK_SHARES = {"3a": 0.3, "4a": 0.3, "a": 1, "1s": 0.7, "1j": 0.7, "f": 0.3}  # by kind or suit
_PALE_LEVEL = 150  # of 255: ink cannot be told from a darker ground
_DRAWN_EXTRAS = ("3a", "4a", "1j")


@dataclass(frozen=True)
class Materials:
    """What sets and tables are made from. The defaults need no outside file."""

    fonts: Sequence[Path] = SHIPPED_FONTS
    artwork: Sequence[art.Artwork] = ()
    backgrounds: Sequence[Path] = ()
    clutter: Sequence[Path] = ()  # photos with no tile in them


class TileSet:
    """A mahjong set, the same for the same seed. Lengths are in tile widths."""

    form = "tile"
    name = "mahjong"  # training weighs the scenes of each name as a source of their own

    def __init__(self, seed: int, materials: Materials) -> None:
        self.style, self.materials = Style(seed, materials.fonts), materials
        rng = self.style.choices("body")
        self.length, self.thickness = rng.uniform(1.24, 1.44), rng.uniform(0.5, 0.8)
        self.corner = rng.uniform(0.05, 0.16)
        self.colour = between(rng, *(IVORIES if rng.random() < 0.85 else _AGED))
        self.back_colour = between(rng, rng.choice(_BACKS), *[rng.choice(_BACKS)] * (rng.random() < 0.2))
        self.back_share = rng.uniform(0.2, 0.5)
        self.ink_share = rng.uniform(0.66, 0.92)
        self.relief = rng.choice((0, 0.3, 0.6, 1))
        self.is_dark = rng.random() < 0.04
        if self.is_dark:
            self.colour = between(rng, (0.06, 0.06, 0.07), (0.15, 0.15, 0.17))
        self._faces: dict[str, Pixels] = {}

    @property
    def extras(self) -> list[str]:
        """Those that can be drawn, and the animals that there is artwork for."""
        animals = [kind for kind in EXTRAS if any(kind in design for design in self.materials.artwork)]
        return list(dict.fromkeys([*animals, *_DRAWN_EXTRAS]))

    def face(self, kind: str) -> Pixels:
        if kind not in self._faces:
            self._faces[kind] = self._back() if kind == BACK else self._front(kind)
        return self._faces[kind]

    def red_five(self, kind: str) -> Pixels:
        return self._print_design(kind, is_red=True)

    def body_colour(self, kind: str) -> Colour:
        return self.colour

    def artwork_for(self, kind: str) -> Path | None:
        """Each suit comes from one design, or is drawn; mixing suits multiplies the sets there can be."""
        rng = self.style.choices(f"source {kind[1]}")
        designs = [design for design in self.materials.artwork if kind in design]
        share = _ARTWORK_SHARES.get(kind) or _ARTWORK_SHARES.get(kind[1], 0.45)
        if not designs or rng.random() >= share:
            return None
        weights = [len(design[kind]) ** 0.7 for design in designs]
        return rng.choice(rng.choices(designs, weights)[0][kind])

    def design(self, kind: str) -> Ink:
        """Returns a face's ink alone, lifted off its tile if the artwork is a picture of a whole one."""
        path = self.artwork_for(kind)
        if path and not art.is_opaque(path):
            return art.inked(path, kind, self.style, self.style.choices(kind))
        if path and (kind[1] == "a" or np.median(art.picture(path)[..., :3]) * 255 > _PALE_LEVEL):
            return art.lifted(path)
        return self._drawn(kind)

    def _drawn(self, kind: str) -> Ink:
        sheet = Sheet()
        if kind == "1j":
            draw_joker(sheet, self.style)
        else:
            _DRAWERS[kind[1]](sheet, int(kind[0]), self.style)
        return sheet.ink

    def _front(self, kind: str) -> Pixels:
        return self._print_design(kind, is_red=False)

    def _print_design(self, kind: str, is_red: bool) -> Pixels:
        rng, sheet, path = self.style.choices(kind), Sheet(), self.artwork_for(kind)
        if path and art.is_opaque(path):
            face = _matched(art.picture(path)[..., :3], self.colour)
            if not is_red:
                return face
            if np.median(face) > _PALE_LEVEL:
                return reddened(face, self.style.red)
            path = None
        sheet.ink = art.inked(path, kind, self.style, rng) if path else self._drawn(kind)
        if is_red:
            sheet.ink[..., :3] = sheet.ink[..., 3:] * self.style.red
        if kind == "1s" and rng.random() < 0.5:
            sheet.ink = posed(sheet.ink, rng)
        if (kind == "1s" or kind[1] in "fa") and self.style.choices("line drawings").random() < 0.4:
            sheet.ink = hollowed(sheet.ink, 1)
        if kind[1] in "mpsz" and self.style.choices("indexed").random() < (0.2 if path else 0.4):
            if kind[1] in "ps":
                sheet.ink = shrunk(sheet.ink, 0.88, down=0.04)
            draw_index(sheet, kind, self.style)
        roughness = rng.uniform(0, 0.03 if kind[1] in "mz" else 0.018)
        ink = shrunk(carved(sheet.ink, rng, roughness), self.ink_share)
        if self.is_dark:
            ink[..., :3] += (ink[..., 3:] - ink[..., :3].max(axis=2, keepdims=True)) * 0.85
        return self.printed(ink, self.colour, rng)

    def _back(self) -> Pixels:
        rng, sheet = self.style.choices("back"), Sheet()
        if rng.random() < 0.2:
            pen = sheet.pen()
            for _ in range(rng.randint(4, 30)):
                x = rng.random()
                pen.stroke((x, 0), (x + rng.gauss(0, 0.05), 1), rng.gauss(0, 0.02), rng.uniform(0.005, 0.03))
            sheet.fill(pen, between(rng, (0, 0, 0), (1, 1, 1)))
        ink, sheen = sheet.ink * 0.2, self.style.choices("sheen")
        if sheen.random() < 0.6:  # a glossy back mirrors the lamp unevenly
            corners = np.array([sheen.uniform(0, 0.35) for _ in range(4)], np.float32).reshape(2, 2)
            ink += (1 - ink) * cv2.resize(corners, (WIDTH, HEIGHT))[..., None]
        return self.printed(ink, self.back_colour, rng)

    def printed(self, ink: Ink, ground: Colour, rng: random.Random) -> Pixels:
        """The ink on its ground, a little worn, with the light and shade of an engraving."""
        if (grooves := self.style.choices("grooves")).random() < 0.15:
            ink = hollowed(ink, grooves.uniform(0.3, 0.9))
        wear = np.random.default_rng(rng.getrandbits(32)).uniform(rng.uniform(0.7, 1), 1.05, (6, 5))
        ink = ink * cv2.resize(wear.clip(0, 1).astype(np.float32), ink.shape[1::-1])[..., None]
        over_ground = np.column_stack([np.eye(3), np.negative(ground), ground])
        face = cv2.transform(ink, over_ground * 255)
        if self.relief:
            light = self.style.choices("light")
            depth = cv2.blur(ink[..., 3], (3, 3))
            slope = depth - np.roll(depth, (light.choice((-2, 1, 2)), light.choice((-2, -1, 1, 2))), (0, 1))
            face = face + cv2.merge([slope * (75 * self.relief)] * 3)
        return face.clip(0, 255).astype(np.uint8)


class RiichiTiles(TileSet):
    """A Japanese set: thick tiles, dark inks, a design that fills the face, and a blank white dragon."""

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("riichi")
        self.thickness, self.ink_share = rng.uniform(0.72, 0.86), rng.uniform(0.82, 0.96)
        self.colour, self.is_dark = between(rng, *IVORIES), False
        self.style.blue = self.style.dark = self.style.black
        self.style.green = between(rng, self.style.black, (0.04, 0.25, 0.15))

    def _front(self, kind: str) -> Pixels:
        if kind == "5z":
            return self.printed(Sheet().ink, self.colour, self.style.choices(kind))
        return super()._front(kind)


class DarkBackedTiles(TileSet):
    """A set whose backs are nearly black, and so pass for gaps and shadows."""

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("dark backs")
        self.back_colour = between(rng, (0.06, 0.06, 0.07), rng.choice(_DARK_BACKS))


def _matched(face: Ink, ground: Colour) -> Pixels:
    """A picture of a whole face, tinted to match the rest of its set."""
    paper = np.percentile(face[HEIGHT // 8 : -HEIGHT // 8 : 4, WIDTH // 8 : -WIDTH // 8 : 4], 75, axis=(0, 1))
    if paper.min() > 0.45 and min(ground) > 0.4:
        face = face * (np.array(ground) / paper)
    return (face * 255).clip(0, 255).astype(np.uint8)
