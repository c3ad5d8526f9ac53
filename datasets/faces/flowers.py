"""Seasons and plants: any picture at all, with a number and often a name."""

import random

from tilesight.datasets.faces.ink import Pen, Point, Sheet
from tilesight.datasets.faces.lettering import NUMERALS
from tilesight.datasets.faces.style import Style

_SEASON_NAMES = ("春夏秋冬",) * 9 + ("漁樵耕讀",)
_PLANT_NAMES = ("梅蘭菊竹",) * 5 + ("梅蘭竹菊",) * 3 + ("梅兰竹菊", "梅兰菊竹", "琴棋書畫", "福祿壽喜")


def _blossom(pen: Pen, at: Point, rng: random.Random) -> None:
    radius, petals = rng.uniform(0.05, 0.13), rng.choice((5, 5, 6, 10, 14))
    outline = rng.choice((0, 0.018, 0.025))
    for place, turn in pen.around(at, radius, petals, rng.random()):
        pen.oval(place, (radius * 0.6, radius * 2.6 / petals), outline, turn)


def _plant(pens: list[Pen], rng: random.Random) -> None:
    leaves, petals, wood = pens
    root = (rng.uniform(0.25, 0.75), rng.uniform(0.78, 0.97))
    habit, blossoms = rng.choice(("grass", "shrub", "shrub", "cane")), rng.choice((0, 0.4, 0.6, 0.9))
    for _ in range(rng.randint(5, 9) if habit == "grass" else rng.randint(2, 4)):
        tip = (rng.uniform(0.1, 0.9), rng.uniform(0.28, 0.62))
        stem = leaves if habit == "grass" else rng.choice((leaves, wood))
        stem.stroke(root, tip, 0 if habit == "cane" else rng.gauss(0, 0.14), rng.uniform(0.02, 0.05))
        for _ in range(0 if habit == "grass" else rng.randint(2, 6)):
            share = rng.uniform(0.25, 1)
            x, y = (a + (b - a) * share for a, b in zip(root, tip, strict=True))
            end = (x + rng.uniform(-0.28, 0.28), y + rng.uniform(-0.1, 0.16))
            leaves.stroke((x, y), end, 0.12, rng.uniform(0.03, 0.09), rng.choice((0, 0, 0.015)))
        if rng.random() < blossoms * (0.4 if habit == "grass" else 1):
            _blossom(petals, tip, rng)
    if rng.random() < 0.35:
        x, half = root[0], rng.uniform(0.14, 0.26)
        pot = [(x - half, 0.8), (x + half, 0.8), (x + half * 0.6, 0.97), (x - half * 0.6, 0.97)]
        rng.choice(pens).path(pot, 0.03, closed=True)


def _figure(pens: list[Pen], rng: random.Random) -> None:
    """A robed person, or a pavilion."""
    x, line = rng.uniform(0.4, 0.6), rng.uniform(0.015, 0.03)
    if rng.random() < 0.6:
        pens[2].circle((x, 0.36), 0.08, line)
        for _ in range(rng.randint(6, 12)):
            hem = (x + rng.uniform(-0.3, 0.3), rng.uniform(0.6, 0.96))
            rng.choice(pens).stroke((x + rng.uniform(-0.1, 0.1), 0.44), hem, rng.gauss(0, 0.15), line * 1.5)
        return
    for y in (0.42, 0.62):
        rng.choice(pens).path([(x - 0.3, y), (x, y - 0.1), (x + 0.3, y)], line, closed=True)
        for post in (-0.17, 0.17):
            pens[1].path([(x + post, y), (x + post, y + 0.14)], line)
    for _ in range(5):
        y = rng.uniform(0.78, 0.96)
        pens[0].stroke((rng.uniform(0, 0.4), y), (rng.uniform(0.6, 1), y), rng.gauss(0, 0.08), line)


def draw_flower(sheet: Sheet, rank: int, style: Style) -> None:
    is_season, number = rank <= 4, (rank - 1) % 4
    picture, pens = style.choices(f"flower {rank}"), [sheet.pen() for _ in range(3)]
    (_plant if picture.random() < 0.8 else _figure)(pens, picture)
    for pen, colour in zip(pens, style.inks(picture.choice(("grb", "grg", "grg", "gbr"))), strict=True):
        sheet.fill(pen, colour)

    whole_set, rng = style.choices("flowers"), style.choices(f"series {is_season}")
    marks = whole_set.choices(("both", "number", "name"), (70, 23, 7))[0]
    names = _SEASON_NAMES if is_season else _PLANT_NAMES
    name = (names[0] if marks == "name" else rng.choice(names))[number]
    digit = NUMERALS[number] if rng.random() < 0.2 else str(number + 1)
    side, y = rng.choice((0.13, 0.87)), whole_set.uniform(0.1, 0.15)
    # With no name, a red number is a season. Sets with names differ in which series is red.
    seasons_are_red = marks == "number" or style.choices("red series").random() < 0.5
    own, other = (style.red, style.dark) if is_season == seasons_are_red else (style.dark, style.red)
    if marks != "name":
        place = (side, y if rng.random() < 0.9 else 1 - y)
        colour = own if marks == "number" else rng.choice((own, other, other))
        style.write_small(sheet, digit, place, whole_set.uniform(0.13, 0.24), colour)
    if marks != "number":
        size = whole_set.uniform(0.28, 0.45)
        x = size / 2 if side > 0.5 else 1 - size / 2
        style.write(sheet, name, (x, size * 0.4), (size, size * 0.75), rng.choice((own, own, own, other)))
