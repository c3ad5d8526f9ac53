"""The suit of dots."""

import random
from functools import lru_cache

import numpy as np

from tilesight.datasets.faces.ink import HEIGHT, WIDTH, Mask, Pen, Point, Sheet
from tilesight.datasets.faces.style import Style

_MIDDLE = (0.5, 0.5)
_INKINGS = {
    2: ("gb", "bg", "bb", "gg", "gr"),
    3: ("brg", "grb", "brb"),
    4: ("bggb", "gbbg", "bbbb", "brrb"),
    5: ("bgrgb", "gbrbg", "bbrbb"),
    6: ("ggrrrr", "bbrrrr", "ggrrrr", "ggbbbb"),
    7: ("gggrrrr", "bbbrrrr", "gggrrrr", "gggbbbb"),
    8: ("b" * 8, "b" * 8, "g" * 8, "rrrrbbbb"),
    9: ("bbbrrrggg", "gggrrrbbb", "bbbrrrbbb"),
}


def grid(columns: tuple[float, ...], rows: tuple[float, ...]) -> list[Point]:
    return [(x, y) for y in rows for x in columns]


def _ornament(pen: Pen, rng: random.Random, outer: float, inner: float) -> None:
    """Fills the band between two radii."""
    middle, half = (outer + inner) / 2, (outer - inner) / 2
    motif = rng.choice(("ring", "ring", "petals", "spokes", "beads", "pierced"))
    count = rng.randint(4, 8) if middle < 0.25 else rng.randint(8, 22)
    if motif == "ring":
        pen.circle(_MIDDLE, middle, half * rng.uniform(0.7, 1.5))
        return
    if motif == "pierced":
        pen.circle(_MIDDLE, middle, half * 1.9)
    breadth = min(half, middle * 2.6 / count) * (0.45 if motif in ("spokes", "pierced") else 1)
    length = breadth if motif == "beads" else half
    outline = 0.025 if motif == "petals" and rng.random() < 0.5 else 0
    for place, turn in pen.around(_MIDDLE, middle, count, rng.random()):
        pen.oval(place, (length, breadth), outline, turn, erase=motif == "pierced")


@lru_cache(maxsize=8)
def _dot(style: Style) -> Mask:
    rng, pen = style.choices("dot"), Pen(96, 96)
    rim = rng.uniform(0.05, 0.14)
    if style.is_antique and style.choices("drilled").random() < 0.55:  # rings, as a drill cuts them
        line = rng.uniform(0.04, 0.11)
        for radius in np.linspace(0.48 - line / 2, rng.uniform(0.04, 0.2), rng.randint(2, 3)):
            pen.circle(_MIDDLE, radius, line)
        return pen.mask
    if rng.random() < 0.06:
        pen.circle(_MIDDLE, 0.48)
        pen.circle(_MIDDLE, rng.uniform(0, 0.2), erase=True)
        return pen.mask
    pen.circle(_MIDDLE, 0.49 - rim / 2, rim)
    core = rng.uniform(0.04, 0.14)
    _ornament(pen, rng, 0.49 - rim - rng.uniform(0, 0.06), core + 0.03)
    pen.circle(_MIDDLE, core, rng.choice((0, 0, 0.04)))
    return pen.mask


def _rosette(sheet: Sheet, style: Style) -> None:
    rng = style.choices("rosette")
    size, outer = rng.uniform(0.8, 1), 0.49
    inks = style.inks(rng.choice(("gggrr", "bbgrr", "ggbrr", "bbbrr", "bgbgr", "grgrr")))
    for band, colour in enumerate(inks):
        pen, inner = Pen(160, 160), max(0.02, outer - rng.uniform(0.07, 0.16))
        if band == 0 and rng.random() < 0.75:
            inner = outer - rng.uniform(0.03, 0.06)
            pen.circle(_MIDDLE, (outer + inner) / 2, outer - inner)
        elif outer > 0.04:
            _ornament(pen, rng, outer, inner)
        sheet.stamp(pen.mask, _MIDDLE, (size, size * WIDTH / HEIGHT), colour)
        outer = inner - 0.01


def _places(rank: int, rng: random.Random) -> tuple[list[Point], float]:
    """Centres, and the diameter."""
    x, y = rng.uniform(0.2, 0.26), rng.uniform(0.2, 0.28)
    pair, three, step = (0.5 - x, 0.5 + x), (0.18, 0.5, 0.82), rng.uniform(0.07, 0.1)
    close = (0.5 - x * 0.85, 0.5 + x * 0.85)
    lean = 1 if rng.random() < 0.85 else -1
    slope = [(0.5 + 0.31 * i * lean, 0.13 + step * (i + 1)) for i in (-1, 0, 1)]
    return {
        2: (grid((0.5,), (0.5 - y, 0.5 + y)), 0.56),
        3: ([(0.5 + (x + 0.03) * i * lean, 0.5 + 0.31 * i) for i in (-1, 0, 1)], 0.44),
        4: (grid(pair, (0.5 - y, 0.5 + y)), 0.43),
        5: ([*grid((0.23, 0.77), (0.19,)), _MIDDLE, *grid((0.23, 0.77), (0.81,))], 0.41),
        6: (grid(close, (0.16, rng.uniform(0.5, 0.58), 0.85)), 0.37),
        7: ([*slope, *grid(close, (0.61, 0.87))], 0.33),
        8: (grid(close, (0.125, 0.375, 0.625, 0.875)), 0.33),
        9: (grid(three, (0.42 - y, 0.5, 0.58 + y)), 0.32),
    }[rank]


def draw_dots(sheet: Sheet, rank: int, style: Style) -> None:
    if rank == 1:
        return _rosette(sheet, style)
    rng = style.choices(f"dots {rank}")
    places, size = _places(rank, rng)
    size *= style.choices("dot size").uniform(0.62 if style.is_antique else 0.74, 1.08)
    red_core = style.choices("dot core").random() < (0.4 if style.is_antique else 0.15)
    for place, colour in zip(places, style.pip_inks(rng.choice(_INKINGS[rank])), strict=True):
        sheet.stamp(_dot(style), place, (size, size * WIDTH / HEIGHT), colour, rng.choice((0, 20)))
        if red_core:
            sheet.stamp(_dot(style), place, (size * 0.4, size * 0.3), style.red)
