"""Xiangqi sets: round pieces, tiles and paper cards. A kind is a role and a colour, whatever the glyph."""

import numpy as np

from tilesight.datasets.faces import art
from tilesight.datasets.faces.fonts import glyph
from tilesight.datasets.faces.ink import Colour, Mask, Sheet, carved, shrunk, weighted
from tilesight.datasets.faces.style import between
from tilesight.datasets.faces.tile_sets import IVORIES, Materials, TileSet
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import BACK

CARD_HEAD = 1.15  # the length of the end that carries the glyph, in card widths

_SCRIPTS = (
    *[("帥仕相俥傌炮兵", "將士象車馬包卒")] * 4,
    ("帥仕相俥傌炮兵", "將士象車馬砲卒"),
    ("帥仕相車馬炮兵", "將士象車馬砲卒"),
    ("帥士相車馬炮兵", "將士象車馬炮卒"),
    ("帅仕相车马炮兵", "将士象车马炮卒"),
    ("帅士相車馬砲兵", "将仕象車馬炮卒"),
    ("將士象車馬砲卒", "帥仕相車馬炮兵"),
)
_WOODS = ((0.87, 0.72, 0.48), (0.72, 0.52, 0.3), (0.93, 0.84, 0.64), (0.72, 0.86, 0.72), (0.92, 0.8, 0.4))


class XiangqiTiles(TileSet):
    name = "xiangqi"

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("xiangqi")
        if self.is_dark:
            self.colour = IVORIES[0]
        self.script = rng.choice(_SCRIPTS)
        self.sides = {
            "r": self.style.red,
            "k": rng.choice((self.style.black,) * 2 + tuple(self.style.inks("gb"))),
        }
        self.is_reversed = False  # pale glyphs on the side's colour
        self.ring = rng.random() < 0.3

    def body_colour(self, kind: str) -> Colour:
        return self.sides[kind[1]] if self.is_reversed and kind != BACK else self.colour

    def glyph_of(self, kind: str) -> Mask:
        rng = self.style.choices("glyphs")
        discs = [d[kind][0] for d in self.materials.artwork if kind in d and not art.is_card(d[kind][0])]
        if discs and rng.random() < 0.35:
            return weighted(art.disc_glyph(rng.choice(discs)), rng.choice((-1, 0, 0, 1, 2)))
        text = self.script[kind[1] == "k"][int(kind[0]) - 1]
        return weighted(glyph(self.style.font, text), self.style.weight, self.style.nib)

    def _front(self, kind: str) -> Pixels:
        rng, whole_set = self.style.choices(kind), self.style.choices("lettering")
        sheet = Sheet(120, round(120 * self.length))
        colour = self.colour if self.is_reversed else self.sides[kind[1]]
        size = whole_set.uniform(0.48, 0.64) if self.ring else whole_set.uniform(0.55, 0.74)
        height = size * whole_set.uniform(0.7, 1.1) / self.length**0.5
        sheet.stamp(self.glyph_of(kind), (0.5, 0.5), (size, height), colour, self.style.slant)
        sheet.ink = carved(sheet.ink, rng, rng.uniform(0, 0.022))
        if self.ring:
            pen, radius = sheet.pen(), whole_set.uniform(0.39, 0.46)
            for ring in range(whole_set.choice((1, 1, 1, 2))):
                pen.circle((0.5, 0.5), radius - 0.04 * ring, whole_set.uniform(0.012, 0.06))
            sheet.fill(pen, colour if whole_set.random() < 0.85 else (0.6, 0.5, 0.3))
        share = whole_set.choice((1, whole_set.uniform(0.78, 1)))  # a domed piece has a small flat top
        return self.printed(shrunk(sheet.ink, share), self.body_colour(kind), rng)


class XiangqiPieces(XiangqiTiles):
    form = "piece"

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("pieces")
        self.length, self.thickness, self.corner = 1, rng.uniform(0.25, 0.5), 0.5
        self.colour = between(rng, *rng.choice((IVORIES, _WOODS)))
        self.ring, self.is_reversed = rng.random() < 0.8, rng.random() < 0.15
        if rng.random() < 0.45:
            self.back_colour = self.colour

    def _front(self, kind: str) -> Pixels:
        path = self.artwork_for(kind)
        if path and not art.is_card(path) and self.style.choices("whole discs").random() < 0.35:
            return self.printed(art.picture(path, (120, 120)), self.colour, self.style.choices(kind))
        return super()._front(kind)


class XiangqiCards(XiangqiTiles):
    form = "card"

    def __init__(self, seed: int, materials: Materials) -> None:
        super().__init__(seed, materials)
        rng = self.style.choices("cards")
        self.length, self.thickness, self.corner, self.relief = rng.uniform(3, 4.2), 0.01, 0.06, 0
        self.colour = between(rng, *IVORIES)
        self.papers = {"r": self.colour, "k": self.colour}
        if rng.random() < 0.5:  # four-colour cards: the paper gives the side
            self.sides = dict.fromkeys("rk", self.style.black)
            self.papers["r"] = between(
                rng, rng.choice(((0.88, 0.22, 0.16), (0.95, 0.8, 0.15), (0.95, 0.45, 0.2)))
            )
            self.papers["k"] = rng.choice((self.colour, between(rng, (0.15, 0.6, 0.35), (0.4, 0.72, 0.4))))

    def body_colour(self, kind: str) -> Colour:
        return self.back_colour if kind == BACK else self.papers[kind[1]]

    def _front(self, kind: str) -> Pixels:
        rng, size = self.style.choices("card"), (72, round(72 * self.length))
        decks = [d[kind][0] for d in self.materials.artwork if kind in d and art.is_card(d[kind][0])]
        if decks and rng.random() < 0.25:
            return self.printed(art.picture(rng.choice(decks), size), self.colour, rng)
        sheet, head, width = Sheet(*size), CARD_HEAD / self.length, rng.uniform(0.58, 0.78)
        colour, pen = self.sides[kind[1]], sheet.pen()
        sheet.stamp(
            self.glyph_of(kind), (0.5, head * 0.52), (width, head * width * rng.uniform(0.85, 1.1)), colour
        )
        if rng.random() < 0.7:
            pen.path([(0.06, 0.5), (0.06, 0.015), (0.94, 0.015), (0.94, 0.5)], 0.025)
        pen.path([(0.1, head * 1.05), (0.9, head * 1.05)], 0.03)
        for _ in range(rng.randint(0, 14)):
            start, end = ((rng.uniform(0.15, 0.85), rng.uniform(head * 1.1, 0.5)) for _ in range(2))
            pen.stroke(start, end, rng.gauss(0, 0.05), 0.015)
        sheet.fill(pen, colour)
        return self.printed(np.maximum(sheet.ink, sheet.ink[::-1, ::-1]), self.body_colour(kind), rng)
