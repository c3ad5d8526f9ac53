"""The pictures on Western and antique tiles: birds, shoots, dragons, figures, fish and vases."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np

from tilesight.datasets.faces.fonts import picture_glyph
from tilesight.datasets.faces.ink import HEIGHT, WIDTH, Colour, Ink, Pen, Point, Sheet, shrunk, weighted
from tilesight.datasets.faces.style import Style


def _characters(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


# Fonts of symbols and of hieroglyphs hold many line drawings, each by another hand than ours.
BIRDS = _characters(0x13158, 0x13171) + "\U0001313f\U00013142\U00013143\U00013150" + "🐦🕊🦆🦃🦚🦜" * 2
FLOWER_PICTURES = (
    _characters(0x13000, 0x13018)  # people
    + _characters(0x131B0, 0x131CF)  # plants
    + "🌷🌸🌹🌺🌻🌼🌾🌿💐🎋🎍🏺⛵🏯🎎👘💃🎻⚘🥀🌲🌳🎣⚱" * 3
)


def _place(point: complex) -> Point:
    """Pictures are planned on a square, as complex numbers, and the sheet is taller than that."""
    return point.real, 0.5 + (point.imag - 0.5) * 0.85


def _towards(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _stroke(pen: Pen, start: complex, end: complex, bend: float, width: float, line: float = 0) -> None:
    pen.stroke(_place(start), _place(end), bend, width, line)


def _pattern(rng: random.Random) -> Pen:
    """Hatching, scales or solid paint, to fill a shape with."""
    pen, step, what = (
        Sheet().pen(),
        rng.uniform(0.07, 0.16),
        rng.choice(("lines", "lines", "scales", "solid")),
    )
    if what == "solid":
        pen.mask[:] = 255
    elif what == "lines":
        slope = rng.uniform(-1, 1)
        for y in np.arange(-1, 2, step * 0.8):
            pen.path([(0, y), (1, y + slope)], step * rng.uniform(0.15, 0.35))
    else:
        for row, y in enumerate(np.arange(0, 1, step * 0.8)):
            for x in np.arange(row % 2 * step / 2, 1, step * 1.2):
                pen.circle((x, y), step * 0.55, 0.012)
    return pen


def _carve(pen: Pen, shape: Pen, line: float, rng: random.Random) -> None:
    """Adds the outline of a solid shape, with a pattern inside it."""
    inside = cv2.erode(shape.mask, np.ones((2 * round(line * pen.size[0] / 1.5) + 1,) * 2, np.uint8))
    inside = np.asarray(inside, np.uint8)
    pen.mask |= (shape.mask & ~inside) | (inside & _pattern(rng).mask)


def _inked(pens: Sequence[Pen], colours: Sequence[Colour]) -> Ink:
    """The pens' drawing, fitted to the sheet."""
    sheet = Sheet()
    left, top, width, height = cv2.boundingRect(np.maximum.reduce([pen.mask for pen in pens]))
    scale = min(pens[0].size / (width, height))
    size = np.minimum(1, np.array([width, height]) * scale * 1.15 / pens[0].size).tolist()
    for pen, colour in zip(pens, colours, strict=True):
        sheet.stamp(pen.mask[top : top + height, left : left + width], (0.5, 0.5), size, colour)
    return sheet.ink


def _pens(count: int) -> list[Pen]:
    return [Sheet().pen() for _ in range(count)]


def _some_inks(style: Style, rng: random.Random) -> list[Colour]:
    return style.inks(rng.choice(("grb", "grb", "gbr", "brg", "rgb", "grg", "bgr", "rrg", "bbr", "ggg")))


def from_font(characters: str, style: Style, rng: random.Random) -> Ink | None:
    """Returns one of the characters as a picture in several inks, or None if no font has it."""
    if (mask := picture_glyph(tuple(style.fonts), rng.choice(characters))) is None:
        return None
    lines = np.asarray(cv2.resize(weighted(mask, rng.randint(0, 2)), (WIDTH * 2, HEIGHT * 2)), np.uint8)
    pens, shape = _pens(3), Sheet().pen()
    if rng.random() < 0.6:
        outlines = cv2.findContours((lines > 100).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        cv2.fillPoly(shape.mask, outlines[0], 255)
        lines |= shape.mask & _pattern(rng).mask & _pattern(rng).mask
    noise = np.random.default_rng(rng.getrandbits(32)).random((4, 3, 3), np.float32)
    noise[..., 0] += 0.2
    zones = cv2.resize(noise, lines.shape[::-1]).argmax(axis=2)
    for zone, pen in enumerate(pens):
        pen.mask = np.where(zones == zone, lines, 0).astype(np.uint8)
    sheet, shape_ratio = Sheet(), (mask.shape[1] / mask.shape[0] * HEIGHT / WIDTH) ** 0.6
    for pen, colour in zip(pens, _some_inks(style, rng), strict=True):
        sheet.stamp(pen.mask, (0.5, 0.5), (min(1, shape_ratio), min(1, 1 / shape_ratio)), colour)
    return sheet.ink


def bird(style: Style, rng: random.Random) -> Ink:
    """Returns a perching bird, a crane, a swooping swallow or a peacock."""
    pens, shape, line = _pens(3), Sheet().pen(), rng.uniform(0.012, 0.028)
    what = rng.choice(("perching", "perching", "crane", "swooping", "peacock"))
    heading = rng.uniform(100, 250) if what == "swooping" else rng.uniform(205, 262)
    middle = 0.48 + (0.62j if what == "peacock" else 0.45j)
    forward, half = _towards(heading), rng.uniform(0.13, 0.21)
    shape.oval(_place(middle), (half, half * rng.uniform(0.45, 0.7)), turn=heading)
    chest, rump = middle + forward * half * 0.7, middle - forward * half * 0.8
    neck = rng.uniform(0.16, 0.28) if what in ("crane", "peacock") else rng.uniform(0.07, 0.13)
    head = chest + neck * _towards(heading + rng.uniform(0, 45))
    _stroke(shape, middle, head, rng.gauss(0, 0.15), 0.06 if neck > 0.15 else 0.12)
    _carve(pens[0], shape, line, rng)
    radius, gaze = rng.uniform(0.035, 0.07), _towards(rng.choice((180, 180, 180, 0)) + rng.gauss(0, 25))
    gaze = forward if what == "swooping" else gaze
    rng.choice(pens).circle(_place(head), radius, rng.choice((0, line, line)))
    pens[1].circle(_place(head), 0.015)
    _stroke(rng.choice(pens), head + gaze * radius / 2, head + gaze * rng.uniform(0.12, 0.22), 0, 0.03)
    for _ in range(rng.choice((0, 1, 3))):
        _stroke(pens[1], head, head - gaze * 0.1 - 1j * rng.uniform(0.03, 0.14), 0.2, 0.025)
    if what == "peacock":
        _fan(pens, middle, line, rng)
    else:
        length, curl = (
            rng.uniform(0.15, 0.25) if what == "crane" else rng.uniform(0.3, 0.5),
            rng.gauss(0, 0.12),
        )
        droop, spread = rng.uniform(0, 25), rng.uniform(4, 13)
        for feather in range(-1, rng.randint(1, 5)):
            tip = rump - forward * _towards(droop + feather * spread) * length * rng.uniform(0.8, 1)
            _stroke(rng.choice(pens), rump, tip, curl, rng.uniform(0.025, 0.06), rng.choice((0, 0, line)))
    sweeps = (rng.uniform(70, 120), -rng.uniform(70, 120)) if what == "swooping" else (rng.uniform(110, 175),)
    for sweep in sweeps:
        pen, span = rng.choice(pens), rng.uniform(0.25, 0.45)
        for feather in range(rng.randint(4, 8)):
            turn = heading + sweep + math.copysign(feather * 8, sweep)
            _stroke(pen, chest, chest + _towards(turn) * span * (1 - feather * 0.07), 0.08, 0.035)
    if what != "swooping":
        _legs(pens, middle, rng.uniform(0.35, 0.5) if what == "crane" else 0.24, line, rng)
    return _inked(pens, _some_inks(style, rng))


def _fan(pens: Sequence[Pen], middle: complex, line: float, rng: random.Random) -> None:
    spread, eye, pen = rng.uniform(28, 75), rng.uniform(0.03, 0.05), rng.choice(pens)
    for reach in (0.36, 0.46, 0.56):
        for turn in np.linspace(-spread, spread, round(spread * reach / 4.5) + 1):
            place = _place(middle + reach * _towards(turn - 90) * (1 - abs(turn) / 300))
            pen.circle(place, eye, line * 1.3)
            pens[1].circle(place, eye * 0.3)


def _legs(pens: Sequence[Pen], middle: complex, length: float, line: float, rng: random.Random) -> None:
    for apart in (-0.07, 0.04):
        foot = middle + apart + rng.gauss(0, 0.03) + length * 1j
        pens[1].path([_place(middle + apart / 2 + 0.08j), _place(foot)], line)
        for toe in (-0.06, 0, 0.06):
            pens[1].path([_place(foot), _place(foot + toe + 0.04j)], line)
    if rng.random() < 0.5:  # a twig of bamboo
        perch, slope = middle + (length + 0.03) * 1j, _towards(rng.gauss(0, 25)) * 0.4
        _stroke(pens[0], perch - slope, perch + slope, 0.04, 0.035)
        for _ in range(rng.randint(0, 5)):
            start = perch + slope * rng.uniform(-1, 1)
            _stroke(pens[0], start, start + 0.15 * _towards(rng.uniform(0, 360)), 0.1, 0.04)


def shoot(style: Style, rng: random.Random) -> Ink:
    """Returns a bamboo shoot: leaves nested in a cone, with a bent tip."""
    pens, line, lean = _pens(2), rng.uniform(0.018, 0.035), rng.gauss(0, 0.12)
    foot, tip, half = 0.5 + 1j, complex(0.5 + lean, 0), rng.uniform(0.16, 0.3)
    is_scaled = rng.random() < 0.5
    for layer in range(1, count := rng.randint(4, 7)):
        share = layer / (count - 1)
        for side in (-1, 1):
            if is_scaled:
                start = foot + (tip - foot) * (share * 0.85 - 0.1)
                _stroke(pens[0], start, start + side * half * (1.2 - share) - 0.22j, -side * 0.2, 0.09, line)
            else:
                along = np.linspace(0, 1, 14)
                curve = tip + (foot - tip) * along + side * half * share * np.sin(along**2 * math.pi) * 1.2
                pens[layer == 1].path([_place(point) for point in curve], line)
    _stroke(pens[1], tip + 0.15j, tip + rng.gauss(0, 0.15), 0.3, 0.04)
    return _inked(pens, style.inks(rng.choice(("gr", "gg"))))


def dragon(colour: Colour, trim: Colour, rng: random.Random) -> Ink:
    """Returns a coiling dragon, head uppermost."""
    (body, flames), shape, line = _pens(2), Sheet().pen(), rng.uniform(0.012, 0.026)
    along, waves = np.linspace(0, 1, 48), rng.uniform(1.1, 1.9)
    phase = along * waves * math.tau + rng.uniform(-0.6, 0.6)
    loops = rng.uniform(0, 0.13) * np.sin(phase * rng.choice((1, 2)) + rng.uniform(0, math.tau))
    spine = 0.5 + rng.uniform(0.2, 0.3) * np.sin(phase) + 1j * (0.15 + 0.78 * along + loops)
    girths = rng.uniform(0.04, 0.075) * (1.1 - along**3)
    outwards = np.gradient(spine) * 1j / np.abs(np.gradient(spine))
    for start, end, girth in zip(spine, spine[1:], girths, strict=False):
        shape.path([_place(start), _place(end)], 2 * girth)
    head, gaze = spine[0], _towards(180 + rng.gauss(0, 25))
    for jaw in (-14, 18):
        _stroke(shape, head - gaze * 0.05, head + gaze * _towards(jaw) * 0.25, 0.1, 0.08)
    _carve(body, shape, line, rng)
    for _ in range(rng.randint(3, 7)):  # horns, mane and whiskers
        _stroke(body, head, head + _towards(rng.uniform(190, 380)) * rng.uniform(0.12, 0.26), 0.2, 0.022)
    if rng.random() < 0.75:
        for point, outward, girth in zip(spine[::2], outwards[::2], girths[::2], strict=True):
            body.path([_place(point + outward * girth), _place(point + outward * (girth + 0.04))], line)
    for place in rng.sample(range(6, 40), rng.randint(2, 4)):
        outward = outwards[place] * rng.choice((-1, 1))
        paw = spine[place] + outward * 0.17
        _stroke(body, spine[place], paw, 0.25, 0.045)
        for claw in (-55, 0, 55):
            _stroke(body, paw, paw + outward * _towards(claw) * 0.08, 0.2, 0.022)
    for _ in range(rng.choice((0, 0, 3, 6))):
        start = complex(rng.uniform(0.1, 0.9), rng.random())
        _stroke(flames, start, start + 0.14 * _towards(rng.uniform(0, 360)), 0.4, 0.022)
    return _inked((body, flames), (colour, trim))[:, :: rng.choice((1, 1, -1))].copy()


def figure(style: Style, rng: random.Random) -> Ink:
    """Returns a robed person who stands or sits, often with something in hand and scenery behind."""
    pens, line = _pens(3), rng.uniform(0.012, 0.024)
    sits, lean = rng.random() < 0.35, rng.gauss(0, 0.06)
    neck, half = complex(0.5 + lean, 0.42 if sits else 0.2), rng.uniform(0.1, 0.2) + 0.1 * sits
    waist = (neck + 0.5 + 0.9j) / 2
    for top, bottom, width in ((neck, waist, half * 0.85), (waist, 0.5 + 0.95j, half)):
        robe = Sheet().pen()
        corners = (top - width / 2, top + width / 2, bottom + width, bottom - width)
        robe.path([_place(corner + rng.gauss(0, 0.02)) for corner in corners])
        _carve(rng.choice(pens), robe, line, rng)
    for _ in range(rng.choice((0, 4, 9))):  # sashes and folds
        start = neck + complex(rng.gauss(0, half / 2), rng.uniform(0.05, 0.95 - neck.imag))
        _stroke(
            rng.choice(pens), start, start + rng.uniform(0.1, 0.3) * _towards(rng.gauss(90, 50)), 0.1, 0.06
        )
    pens[2].circle(_place(neck - 0.08j), 0.06, line)
    pens[2].oval(_place(neck - 0.14j), (rng.uniform(0.04, 0.15), 0.035), rng.choice((0, line)))
    for side in (-1, 1):
        hand = neck + complex(side * rng.uniform(0.1, 0.34), rng.uniform(0, 0.3))
        _stroke(rng.choice(pens), neck + 0.04j, hand, side * 0.25, 0.1, rng.choice((0, line)))
        if rng.random() < 0.4:
            rod = _towards(rng.gauss(90, 35)) * rng.uniform(0.15, 0.5)
            _stroke(rng.choice(pens), hand - rod, hand + rod, rng.gauss(0, 0.1), 0.025)
    for _ in range(rng.choice((0, 0, 2, 5))):
        start = complex(rng.choice((0.1, 0.85, rng.random())), rng.choice((0.95, rng.random())))
        way = _towards(rng.uniform(0, 360)) * rng.uniform(0.1, 0.3)
        for stripe in range(rng.randint(2, 5)):
            _stroke(pens[0], start + stripe * 0.04j, start + way + stripe * 0.05j, 0.15, line)
    return _inked(pens, _some_inks(style, rng))


def fish(style: Style, rng: random.Random) -> Ink:
    """Returns a fish, which goes with the fisherman, often biting a bait."""
    pens, shape, line = _pens(3), Sheet().pen(), rng.uniform(0.012, 0.026)
    heading, half = rng.choice((0, 180)) + rng.gauss(0, 25), rng.uniform(0.24, 0.32)
    middle, forward = 0.5 + 0.5j, _towards(heading)
    shape.oval(_place(middle), (half, half * rng.uniform(0.3, 0.5)), turn=heading)
    _carve(pens[0], shape, line, rng)
    tail, mouth, curl = middle - forward * half * 0.9, middle + forward * half, rng.gauss(0, 35)
    for side in (-1, 1):
        _stroke(pens[0], tail, tail - forward * _towards(curl + side * 30) * 0.2, side * 0.15, 0.06)
        root = middle + forward * half * rng.uniform(-0.3, 0.4)
        _stroke(rng.choice(pens), root, root - forward * _towards(side * 60) * 0.22, 0.1, 0.05)
    pens[2].circle(_place(middle + forward * half * 0.65), 0.025, line)
    for _ in range(rng.choice((0, 2, 3))):
        _stroke(pens[1], mouth, mouth + 0.15 * _towards(heading + rng.gauss(0, 60)), 0.3, 0.03)
    return shrunk(_inked(pens, _some_inks(style, rng)), rng.uniform(0.75, 1))


def vase(style: Style, rng: random.Random) -> Ink:
    """Returns blossoms in a vase, a basket or a pot on a stand."""
    pens, shape, line = _pens(3), Sheet().pen(), rng.uniform(0.012, 0.026)
    rim, foot = rng.uniform(0.45, 0.72), rng.uniform(0.85, 1)
    sides = [complex(rng.uniform(0.06, 0.28), y) for y in np.linspace(rim, foot, rng.randint(2, 5))]
    shape.path([_place(0.5 + side) for side in (*sides, *(-side.conjugate() for side in reversed(sides)))])
    _carve(rng.choice(pens), shape, line, rng)
    for x in rng.choice(((), (0.3, 0.5, 0.7))):
        _stroke(pens[2], complex(0.5, foot), complex(x, 1.07), 0.2, 0.035)
    for _ in range(rng.randint(3, 8)):
        mouth, tip = complex(0.5, rim), complex(rng.uniform(0.12, 0.88), rng.uniform(0.05, rim - 0.1))
        _stroke(pens[0], mouth, tip, rng.gauss(0, 0.15), rng.uniform(0.015, 0.04))
        size, pen = rng.uniform(0.04, 0.14), rng.choice(pens[:2])
        for turn in np.arange(rng.uniform(0, 60), 360, rng.choice((30, 60, 72, 130))):
            _stroke(pen, tip, tip + size * _towards(turn), 0.1, size * 0.5, rng.choice((0, line)))
    return _inked(pens, _some_inks(style, rng))
