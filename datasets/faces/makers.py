"""Sets that are unlike the usual Chinese one: Western and antique, black, all ivory, and mixed."""

import random

import cv2
import numpy as np

from tilesight.datasets.faces import pictures
from tilesight.datasets.faces.fonts import glyph, own_glyph
from tilesight.datasets.faces.ink import Colour, Ink, Sheet, carved, hollowed, posed, shrunk, weighted
from tilesight.datasets.faces.lettering import NUMERALS, index_of, index_place, write_latin
from tilesight.datasets.faces.style import between
from tilesight.datasets.faces.tile_sets import IVORIES, Materials, RiichiTiles, TileSet
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import BLANK, FLOWERS

_BAKELITES = ((0.98, 0.75, 0.12), (0.85, 0.62, 0.2), (0.72, 0.55, 0.1), (0.8, 0.42, 0.08), (0.93, 0.76, 0.4))
_BONES = ((0.9, 0.82, 0.68), (0.78, 0.7, 0.58), (0.72, 0.75, 0.72), (0.93, 0.95, 0.85), (0.62, 0.63, 0.56))
_PALE_INKS = ((0.95, 0.95, 0.92), (0.9, 0.75, 0.35), (0.95, 0.6, 0.15), (0.75, 0.78, 0.8))
_FLOWER_WORDS = ("SPR", "SUM", "AUT", "WIN", "PLUM", "ORCHID", "CHRYS.", "BAMBOO")
_FLOWER_NAMES = ("春夏秋冬梅蘭菊竹", "春夏秋冬梅蘭竹菊", "漁樵耕讀琴棋書畫", "福祿壽喜琴棋書畫")
_WEALTH = {"1f": "3a", "2f": "4a"}  # with a number in its corner, each is a flower


class WesternTiles(TileSet):
    """A set made for export, of bone or yellow plastic: corner indices, fine lines and pictures."""

    name = "western"

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng, style = self.style.choices("western"), self.style
        self.colour, self.is_dark = between(rng, *rng.choice((_BAKELITES, _BONES, IVORIES))), False
        self.back_colour = rng.choice((self.colour, (0.75, 0.58, 0.32), self.back_colour))
        self.thickness, self.corner = rng.uniform(0.4, 0.62), rng.uniform(0.03, 0.1)
        self.ink_share, self.relief = rng.uniform(0.6, 0.92), rng.choice((0, 0, 0.3, 0.6))
        style.is_antique, style.weight = rng.random() < 0.75, rng.choice((-1, 0, 0, 1, 2, 3))
        if rng.random() < 0.4:
            style.green = between(rng, (0.15, 0.65, 0.35), (0.1, 0.55, 0.52), (0.35, 0.6, 0.3))
            style.blue = style.dark = between(rng, (0.15, 0.3, 0.7), (0.3, 0.33, 0.55), (0.1, 0.35, 0.5))
        self._has_indices, self._index_side = rng.random() < 0.82, rng.choice((-1, -1, -1, 1))

    def _print_design(self, kind: str, is_red: bool) -> Pixels:
        rng, sheet = self.style.choices(kind), Sheet()
        ink = carved(self._picture(kind, rng), rng, rng.uniform(0, 0.025))
        if is_red:
            ink[..., :3] = ink[..., 3:] * self.style.red
        if kind[1] in "ps" and self.style.choices("outlined").random() < 0.2:
            ink = hollowed(ink, 1)
        aside = self.style.choices(f"aside {kind[1]}")
        room = aside.uniform(0, 0.2) * self._has_indices * (kind[1] != "f")
        is_picture = kind[1] == "f" or kind == "1s"
        share = rng.uniform(0.66, 0.98) if is_picture else min(self.ink_share, 0.97 - room)
        sheet.ink = shrunk(
            ink, share, room * aside.uniform(0, 0.5), -self._index_side * room * aside.random() / 2
        )
        if kind[1] == "f":
            self._mark_flower(sheet, kind)
        elif self._has_indices and kind[1] in "mpsz" and (kind[1] != "z" or aside.random() < 0.75):
            self._mark(sheet, index_of(kind, rng), kind, self._index_side)
        stain = (np.array(self.colour, np.float32) / max(self.colour)) ** aside.random()
        sheet.ink[..., :3] *= stain  # old varnish yellows the ink too
        return self.printed(sheet.ink, self.colour, rng)

    def _picture(self, kind: str, rng: random.Random) -> Ink:
        style, chance = self.style, rng.random()
        if kind == "1s" and chance < 0.7:
            if chance < 0.08:
                return pictures.shoot(style, rng)
            ink = pictures.from_font(pictures.BIRDS, style, rng) if chance < 0.33 else None
            return posed(pictures.bird(style, rng) if ink is None else ink, rng)
        if kind[1] == "f":
            return self._flower(kind, rng)
        if kind in ("5z", "6z", "7z") and chance < 0.45:
            return self._dragon(kind, rng)
        return posed(self.design(kind), rng) if kind == "1s" else self.design(kind)

    def _flower(self, kind: str, rng: random.Random) -> Ink:
        chance = rng.random()
        if chance < 0.12 and kind in _WEALTH and self._has_indices:
            return self.design(_WEALTH[kind])
        if (
            chance < 0.3
            and (ink := pictures.from_font(pictures.FLOWER_PICTURES, self.style, rng)) is not None
        ):
            return ink
        draw = rng.choices((pictures.figure, pictures.vase, pictures.fish), (5, 4, 1))[0]
        return draw(self.style, rng) if chance < 0.75 else self.design(kind)

    def _dragon(self, kind: str, rng: random.Random) -> Ink:
        """A picture, or one of the words that came before today's."""
        sheet, style = Sheet(), self.style
        colour = {"5z": style.dark, "6z": style.green, "7z": style.red}[kind]
        word = {"5z": "白", "6z": "鳳", "7z": "龍"}[kind]
        if rng.random() < 0.25 and own_glyph(style.font, word) is not None:
            style.write(sheet, word, (0.5, 0.5), (0.8, 0.7), colour)
        elif kind != BLANK:
            colour = between(rng, colour, colour, style.black) if kind == "6z" else colour
            return pictures.dragon(colour, rng.choice((colour, colour, style.red, style.dark)), rng)
        elif rng.random() < 0.2:
            write_latin(sheet, "WHITE", (0.5, rng.choice((0.08, 0.5, 0.92))), 0.16, style.red)
        return sheet.ink

    def _mark(self, sheet: Sheet, text: str, kind: str, side: int) -> None:
        """An index in a top corner, or in a gap of the design."""
        rng, style = self.style.choices("indices"), self.style
        height, weight = rng.uniform(0.1, 0.24), rng.choice((0, 1, 3, 5, 7))
        mask = weighted(glyph(style.small_font, text), weight)
        width = min(0.3, height * mask.shape[1] / mask.shape[0] * rng.uniform(1, 1.4))
        corner = (
            0.5 + side * (0.5 - width / 2 - rng.uniform(0.04, 0.12)),
            height / 2 + rng.uniform(0.03, 0.1),
        )
        place = index_place(kind, style, corner) if rng.random() < 0.25 else corner
        inks = (style.red, style.green, style.dark, style.black)
        sheet.stamp(mask, place, (width, height), style.choices(f"index ink {kind[1]}").choice(inks))

    def _mark_flower(self, sheet: Sheet, kind: str) -> None:
        rng, place = self.style.choices(f"marks {kind < '5'}"), int(kind[0]) - 1
        side, name = rng.choice((-1, -1, 1)), rng.choice(("", "", "word", *["character"] * 4))
        if self._has_indices and rng.random() < 0.85:
            self._mark(sheet, NUMERALS[place % 4] if rng.random() < 0.1 else str(place % 4 + 1), kind, side)
        colour = self.style.red if (place < 4) == (rng.random() < 0.8) else self.style.dark
        if name == "word":
            at = (0.5 - side * 0.12, 0.12) if place < 4 and rng.random() < 0.6 else (0.5, 0.9)
            write_latin(sheet, _FLOWER_WORDS[place], at, 0.13, colour)
        elif name:
            size = rng.uniform(0.2, 0.36)
            at = (0.5 - side * (0.43 - size / 2), 0.05 + size * 0.4)
            self.style.write(sheet, rng.choice(_FLOWER_NAMES)[place], at, (size, size * 0.8), colour)


class BlackTiles(RiichiTiles):
    """A black set, whose inks are white, gold or orange where others' are dark."""

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("black")
        self.colour = between(rng, (0.03, 0.03, 0.04), (0.14, 0.14, 0.16), (0.06, 0.08, 0.14))
        self.back_colour = rng.choice((self.colour, self.colour, self.back_colour))
        self.style.green = between(rng, (0.05, 0.45, 0.2), self.style.black)

    def _print_design(self, kind: str, is_red: bool) -> Pixels:
        rng, ink = self.style.choices(kind), self.design(kind)
        inks = self.style.choices(f"pale inks {kind[1]}")
        pale, red = between(inks, *_PALE_INKS), between(inks, (0.9, 0.15, 0.12), (0.95, 0.38, 0.15))
        green: Colour = inks.choice((pale, (0.2, 0.75, 0.45)))
        reds, greens, blues, cover = cv2.split(ink)
        which = np.where(
            (reds > 1.5 * np.maximum(greens, blues) + 0.1 * cover) | is_red, 2, greens > 1.5 * reds
        )
        ink[..., :3] = np.array([pale, green, red], np.float32)[which] * cover[..., None]
        return self.printed(shrunk(carved(ink, rng, 0.01), self.ink_share), self.colour, rng)


class IvoryBackedTiles(TileSet):
    """A set of one colour throughout, whose backs pass for blanks."""

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        self.back_colour = self.colour


class MixedTiles(TileSet):
    """Every kind from a set of its own, so that one scene shows many designs."""

    name = "mixed"

    def _front(self, kind: str) -> Pixels:
        rng = self.style.choices(f"maker {kind}")
        maker = rng.choices((WesternTiles, TileSet, BlackTiles), (62, 33, 5 * (kind != BLANK)))[0]
        return maker(rng.getrandbits(48), self.materials).face(kind)


class OddFlowers(TileSet):
    """No two flowers alike, so that a network must read their numbers and cannot learn their pictures."""

    name = "flowers"

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        self._rng = self.style.choices("makers")

    def face(self, kind: str) -> Pixels:
        if kind not in FLOWERS:
            return super().face(kind)
        maker = self._rng.choices((TileSet, WesternTiles, BlackTiles), (72, 25, 3))[0]
        return maker(self._rng.getrandbits(48), Materials(self.materials.fonts)).face(kind)
