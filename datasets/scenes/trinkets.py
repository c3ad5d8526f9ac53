"""Things on a table that are no tiles, though many look like them."""

import random
import string

import cv2
import numpy as np

from tilesight.datasets.faces.ink import Colour, Sheet
from tilesight.datasets.faces.lettering import write_latin
from tilesight.datasets.faces.style import between
from tilesight.datasets.faces.tile_sets import IVORIES, TileSet
from tilesight.datasets.scenes.bodies import Body
from tilesight.imaging.kinds import NOT_A_TILE

WHITE = (0.95, 0.94, 0.9)
_BLACK = (0.1, 0.1, 0.1)
_BRIGHT = ((0.85, 0.1, 0.1), (0.1, 0.3, 0.8), (0.1, 0.6, 0.3), (0.95, 0.8, 0.1), (0.95, 0.5, 0.1), _BLACK)
_PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_WINDS = "東南西北"
_LATIN_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def slab(sheet: Sheet, colour: Colour, size: tuple[float, float, float], corner: float) -> Body:
    front = (sheet.ink[..., :3] + (1 - sheet.ink[..., 3:]) * colour) * 255
    return Body(NOT_A_TILE, "tile", front.astype(np.uint8), (colour, colour), size, corner, 0, 0)


def trinket(tiles: TileSet, rng: random.Random) -> Body:
    """A die, a chip, a scoring stick or a dealer's marker."""
    sheet, what = (
        Sheet(64, 64),
        rng.choice(("die", "die", "die", "chip", "chip", "stick", "marker", "marker")),
    )
    pen, bright = sheet.pen(), between(rng, rng.choice(_BRIGHT))
    if what == "die":
        pips, side = rng.choice(_PIPS), rng.uniform(0.45, 0.75)
        for pip in pips:
            pen.circle((0.26 + pip % 3 * 0.24, 0.26 + pip // 3 * 0.24), 0.2 if len(pips) == 1 else 0.1)
        sheet.fill(pen, tiles.style.red if len(pips) in (1, 4) else tiles.style.dark)
        return slab(sheet, WHITE, (side, side, side), side * 0.2)
    if what == "stick":
        for pip in range(rng.randint(1, 5)):
            pen.oval((0.5, 0.42 + pip * 0.04), (0.2, 0.012))
        sheet.fill(pen, bright)
        return slab(sheet, WHITE, (0.35, 3, 0.12), 0.1)
    side = rng.uniform(1.1, 1.9)
    if what == "chip":
        pen.circle((0.5, 0.5), rng.uniform(0.22, 0.34), rng.choice((0, 0.02)))
        for place, turn in pen.around((0.5, 0.5), 0.45, rng.choice((4, 6, 8))):
            pen.oval(place, (0.07, 0.06), turn=turn)
        sheet.fill(pen, WHITE)
        tiles.style.write_small(sheet, rng.choice(("5", "10", "20", "50", "100")), (0.5, 0.5), 0.2, (0, 0, 0))
        return slab(sheet, bright, (side, side, rng.choice((0.1, 0.1, 0.5))), side / 2)
    colour = rng.choice((between(rng, _BRIGHT[0], _BRIGHT[4]), bright))
    tiles.style.write(
        sheet, rng.choice("莊庄東南"), (0.5, 0.5), (0.55, 0.55), rng.choice((WHITE, _BRIGHT[3]))
    )
    return slab(sheet, colour, (side, side, rng.uniform(0.3, 0.9)), side * rng.choice((0.08, 0.5)))


def wind_marker(tiles: TileSet, rng: random.Random) -> list[Body]:
    """A small cube, bare or in a holder, a disc with the four winds, or a plate that names the round."""
    sheet, what = Sheet(72, 72), rng.choice(("cube", "cube", "cube", "cube", "bare", "disc", "plate"))
    holder = rng.choice((tiles.back_colour, tiles.back_colour, between(rng, rng.choice(_BRIGHT))))
    ink = rng.choice((tiles.style.red, tiles.style.red, tiles.style.dark))
    if what in ("cube", "bare"):
        side, size = rng.uniform(0.45, 0.72), rng.uniform(0.6, 0.9)
        width, ink = side + rng.uniform(0.15, 0.5), tiles.style.red if what == "bare" else ink
        tiles.style.write(sheet, rng.choice(_WINDS * 2 + "莊"), (0.5, 0.5), (size, size), ink)
        base = slab(Sheet(8, 8), holder, (width, width * rng.uniform(1, 1.3), rng.uniform(0.2, 0.5)), 0.15)
        cube = slab(
            sheet, WHITE, (side, side * rng.uniform(1, 1.25), side * rng.uniform(0.2, 0.8)), side * 0.1
        )
        if what == "bare":
            return [cube]
        cube.lift = base.top
        return [base, cube]
    if what == "disc":
        side, is_pale = rng.uniform(1.1, 2), rng.random() < 0.6
        for wind, (place, _) in zip(_WINDS, sheet.pen().around((0.5, 0.5), 0.29, 4), strict=True):
            tiles.style.write(sheet, wind, place, (0.27, 0.27), ink if is_pale else WHITE)
        return [slab(sheet, WHITE if is_pale else holder, (side, side, 0.4), side / 2)]
    colour = between(rng, _BRIGHT[0], _BRIGHT[3], _BRIGHT[4])
    tiles.style.write(sheet, rng.choice("東南莊庄"), (0.5, 0.5), (0.4, 0.7), rng.choice((WHITE, _BLACK)))
    return [slab(sheet, colour, (rng.uniform(1.8, 2.6), rng.uniform(1.1, 1.5), 0.15), 0.1)]


def rack(length: float, rng: random.Random) -> Body:
    """A bar that a row stands against, whose end is as plain as a blank."""
    colour = between(rng, *rng.choice((IVORIES, IVORIES, _BRIGHT, ((0.75, 0.58, 0.35), (0.35, 0.2, 0.1)))))
    return slab(Sheet(8, 8), colour, (length, rng.uniform(0.4, 1.3), rng.uniform(0.1, 0.38)), 0.06)


def _key(colour: Colour, height: float, font: int, rng: random.Random) -> Sheet:
    sheet, ink = Sheet(48, 48), WHITE if sum(colour) < 1.4 else rng.choice((_BLACK,) * 4 + _BRIGHT[:2])
    text = "".join(rng.choices(string.ascii_uppercase + string.digits, k=rng.choice((1, 1, 1, 1, 2, 3))))
    write_latin(sheet, text, (0.5, 0.5) if height > 0.35 else (0.38, 0.36), height, ink, font)
    if rng.random() < 0.4:
        write_latin(sheet, rng.choice(string.digits), (0.82, 0.8), 0.16, ink, font)
    return sheet


def _domino(ink: Colour, rng: random.Random) -> Sheet:
    sheet = Sheet(40, 80)
    pen, radius = sheet.pen(), rng.uniform(0.07, 0.11)
    pen.path([(0.1, 0.5), (0.9, 0.5)], 0.04)
    for half in (0, 0.5):
        for pip in rng.choice(_PIPS):
            pen.circle((0.25 + pip % 3 * 0.25, half + 0.12 + pip // 3 * 0.13), radius)
    sheet.fill(pen, ink)
    return sheet


def look_alikes(rng: random.Random) -> list[Body]:
    """Rows of keys, lettered counters, dominoes or coloured squares, with (0, 0) at their middle."""
    what = rng.choice(("keys", "keys", "letters", "dominoes", "squares"))
    side, gap, font = rng.uniform(0.7, 1.3), rng.uniform(0.03, 0.2), rng.choice(_LATIN_FONTS)
    columns, rows = rng.randint(3, 10 if what == "keys" else 6), rng.randint(1, 3)
    length = side * (2 if what == "dominoes" else rng.uniform(1, 1.15))
    pale = between(rng, *IVORIES, (0.85, 0.7, 0.48))
    colour = rng.choice((pale, between(rng, _BLACK, (0.3, 0.3, 0.32)) if what == "keys" else pale))
    height = rng.uniform(0.18, 0.35) if what == "keys" else rng.uniform(0.42, 0.62)
    ink, bodies = rng.choice((_BLACK, _BLACK, rng.choice(_BRIGHT))), []
    for place in range(columns * rows):
        if what == "squares":
            sheet, colour = Sheet(8, 8), rng.choice(_BRIGHT[:5])
        else:
            sheet = _domino(ink, rng) if what == "dominoes" else _key(colour, height, font, rng)
        body = slab(sheet, colour, (side, length, 0.25), side * 0.1)
        row, column = divmod(place, columns)
        body.x = (column - columns / 2 + row * 0.3 * (what == "keys")) * (side + gap)
        body.y = (row - (rows - 1) / 2) * (length + gap)
        bodies.append(body)
    return bodies
