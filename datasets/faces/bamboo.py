"""The suit of bamboo, whose first tile is a bird."""

import math
import random
from functools import lru_cache
from itertools import pairwise

import numpy as np

from tilesight.datasets.faces.dots import grid
from tilesight.datasets.faces.ink import Mask, Pen, Sheet
from tilesight.datasets.faces.style import Style

_INKINGS = {
    2: ("gg", "gg", "bg"),
    3: ("ggg", "ggg", "bgg", "rgg"),
    4: ("gggg", "gggg", "bggb"),
    5: ("ggrgg", "ggrgg", "gbrbg"),
    6: ("g" * 6, "g" * 6, "gggbbb", "rrrggg"),
    7: ("rgggggg", "rgggggg", "rgbggbg"),
    8: ("g" * 8, "g" * 8, "ggggbbbb", "grrggrrg"),
    9: ("grggrggrg", "grggrggrg", "grbgrbgrb"),
}


def _cut_stick(rng: random.Random) -> Mask:
    """Two knife cuts side by side, straight or swelling at the knots."""
    pen, line, swell = Pen(40, 120), rng.uniform(0.12, 0.3), rng.choice((0, 0.06, 0.12, -0.1))
    along, joints = np.linspace(0, 1, 25), rng.choice((1, 2, 2, 2, 3))
    half = rng.uniform(0.14, 0.27) + swell * np.cos(along * joints * math.tau)
    ys = 0.04 + 0.92 * along
    edges = [*zip(0.5 - half, ys, strict=True), *zip(0.5 + half[::-1], ys[::-1], strict=True)]
    pen.path(edges, line, closed=True)
    for y in np.linspace(0.04, 0.96, joints + 1) if rng.random() < 0.5 else ():
        pen.path([(0.2, y), (0.8, y)], line)
    return pen.mask


@lru_cache(maxsize=8)
def _stick(style: Style) -> Mask:
    rng, pen = style.choices("stick"), Pen(40, 120)
    if style.is_antique and style.choices("cut").random() < 0.7:
        return _cut_stick(rng)
    shape = rng.choice(("knotted", "knotted", "knotted", "rails", "lobes", "bone"))
    body = rng.uniform(0.2, 0.36)
    knots = (0.08, 0.5, 0.92) if rng.random() < 0.85 else (0.07, 0.36, 0.64, 0.93)
    if shape == "lobes":
        line = rng.choice((0, 0.2, 0.26))
        for y in (0.27, 0.73):
            pen.oval((0.5, y), (0.36, 0.66), line)
    else:
        pen.path([(0.5 - body, 0.05), (0.5 + body, 0.05), (0.5 + body, 0.95), (0.5 - body, 0.95)])
    thickness, arch = rng.uniform(0.1, 0.24), rng.choice((0, 0, 0.03))
    for y in knots:
        if shape == "bone":
            pen.circle((0.27, y), 0.22)
            pen.circle((0.73, y), 0.22)
        else:
            pen.path([(0.1, y + arch), (0.5, y - arch), (0.9, y + arch)], thickness * 1.3)
    groove = rng.uniform(0.08, 0.24)
    if shape == "rails":
        pen.path([(0.5, 0.1), (0.5, 0.9)], groove, erase=True)
    elif rng.random() < 0.75:
        for top, bottom in pairwise(knots):
            pen.path([(0.5, top + 0.07), (0.5, bottom - 0.07)], groove, erase=True)
    if rng.random() < 0.3:
        for y in knots:
            pen.path([(0.25, y), (0.75, y)], 0.07, erase=True)
    return pen.mask


def _bird(sheet: Sheet, style: Style) -> None:
    """A sparrow on a twig, or a peacock."""
    rng = style.choices("bird")
    green, red, dark = sheet.pen(), sheet.pen(), sheet.pen()
    side, is_peacock, line = rng.choice((1, 1, -1)), rng.random() < 0.35, rng.uniform(0.015, 0.035)
    x, y = rng.uniform(0.44, 0.56), rng.uniform(0.6, 0.68) if is_peacock else rng.uniform(0.34, 0.48)
    head = (x - side * rng.uniform(0.1, 0.22), y - rng.uniform(0.15, 0.26))
    if is_peacock:
        for radius in (0.22, 0.34, 0.45):
            for place, _ in green.around((0.5, 0.45), radius, round(radius * 46)):
                if place[1] < 0.55:
                    green.circle(place, 0.05, line)
                    rng.choice((red, dark)).circle(place, 0.02)
    else:
        lean, length = rng.uniform(-0.15, 0.3) * side, rng.uniform(0.8, 0.98)
        for feather in range(-2, rng.randint(1, 4)):
            tip = (x + lean + feather * rng.uniform(0.06, 0.11), length - abs(feather) * 0.05)
            rng.choice((green, green, red, dark)).stroke((x + side * 0.08, y + 0.08), tip, 0.08 * side, 0.05)
    body = rng.choice((green, green, dark))
    body.oval((x, y), (rng.uniform(0.2, 0.28), rng.uniform(0.12, 0.17)), rng.choice((0, line)), 50 * side)
    body.stroke((x, y), head, 0.15, 0.1)
    body.circle(head, rng.uniform(0.06, 0.1), rng.choice((0, line)))
    red.circle(head, 0.025)
    red.stroke(head, (head[0] - side * 0.22, head[1] + rng.uniform(-0.05, 0.05)), 0, 0.04)
    if rng.random() < 0.6:
        red.stroke(head, (head[0] + side * 0.15, head[1] - 0.1), 0.2, 0.05)
    for wing in rng.choice(((side,), (1, -1))):
        lift = rng.uniform(-0.8, 0.5)
        for feather in range(rng.randint(3, 6)):
            turn = lift + feather * 0.2
            tip = (x + wing * 0.42 * math.cos(turn), y + 0.32 * math.sin(turn))
            rng.choice((green, green, dark)).stroke((x, y - 0.04), tip, 0.1 * wing, 0.045)
    for leg in (0.02, 0.14):
        red.path([(x - side * leg, y + 0.1), (x - side * (leg + 0.06), y + 0.26)], line)
    if rng.random() < 0.5:
        green.stroke((0.05, y + rng.uniform(0.2, 0.35)), (0.9, y + 0.26), 0.05, 0.04)
    for pen, colour in ((green, style.green), (dark, style.blue), (red, style.red)):
        sheet.fill(pen, colour)


def draw_bamboo(sheet: Sheet, rank: int, style: Style) -> None:
    if rank == 1:
        return _bird(sheet, style)
    rng = style.choices(f"bamboo {rank}")
    x, wide = rng.uniform(0.2, 0.3), rng.uniform(0.27, 0.35)
    pair, three = (0.5 - x, 0.5 + x), (0.5 - wide, 0.5, 0.5 + wide)
    halves, thirds = (0.255, 0.745), (0.17, 0.5, 0.83)
    places = {
        2: grid((0.5,), halves),
        3: [(0.5, 0.255), *grid(pair, (0.745,))],
        4: grid(pair, halves),
        5: [*grid(three[::2], halves[:1]), (0.5, 0.5), *grid(three[::2], halves[1:])],
        6: grid(three, halves),
        7: [(0.5, 0.17), *grid(three, thirds[1:])],
        8: grid((0.12, 0.36, 0.64, 0.88), halves),
        9: grid(three, thirds),
    }[rank]
    whole = style.choices("stick size")
    width = whole.uniform(0.11 if style.is_antique else 0.16, 0.27) * (0.85 if rank == 8 else 1)
    length = whole.uniform(0.88, 1.1 if style.is_antique else 1.03) * (0.32 if rank in (7, 9) else 0.46)
    lean = rng.uniform(25, 42) * (1 if rng.random() < 0.85 else -1)
    turns = (0, lean, -lean, 0, 0, -lean, lean, 0) if rank == 8 else (0,) * rank
    for place, colour, turn in zip(places, style.pip_inks(rng.choice(_INKINGS[rank])), turns, strict=True):
        sheet.stamp(_stick(style), place, (width, length * (0.85 if turn else 1)), colour, turn)
