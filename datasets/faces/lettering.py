"""Faces that are mostly writing: characters, winds, dragons, jokers and corner indices."""

import random

import cv2
import numpy as np

from tilesight.datasets.faces.ink import Colour, Point, Sheet
from tilesight.datasets.faces.style import Style

NUMERALS = "一二三四五六七八九"

# Where a face has no free corner, makers put its index in a gap of the design.
_ROOM_FOR_AN_INDEX = {
    "4p": ((0.5, 0.5), (0.5, 0.1)),
    "5p": ((0.5, 0.12), (0.88, 0.5)),
    "6p": ((0.5, 0.36), (0.92, 0.36)),
    "8p": ((0.93, 0.5), (0.5, 0.07)),
    "4s": ((0.5, 0.15), (0.5, 0.5)),
    "5s": ((0.5, 0.12),),
    "8s": ((0.5, 0.5),),
}


def draw_characters(sheet: Sheet, rank: int, style: Style) -> None:
    rng = style.choices("characters")
    five, myriad = rng.choice("伍伍五"), rng.choice("萬萬萬萬萬万")
    if style.is_antique and style.choices("myriad").random() < 0.25:
        myriad = "万"
    split, width = rng.uniform(0.38, 0.47), rng.uniform(0.62, 0.88)
    numeral = five if rank == 5 else NUMERALS[rank - 1]
    style.write(sheet, numeral, (0.5, split / 2), (width, split * rng.uniform(0.72, 0.92)), style.dark)
    size = (rng.uniform(0.66, 0.92), (1 - split) * rng.uniform(0.85, 0.98))
    style.write(sheet, myriad, (0.5, (1 + split) / 2), size, style.red)


def draw_honour(sheet: Sheet, rank: int, style: Style) -> None:
    if rank == 5:
        return _white_dragon(sheet, style)
    rng = style.choices("honours")
    text = (rng.choice("東東東東东"), "南", "西", "北", "", rng.choice("發發發發発发"), "中")[rank - 1]
    width, height = rng.uniform(0.78, 0.98), rng.uniform(0.62, 0.9)
    if rank == 7:
        width, height = width * rng.uniform(0.72, 1), min(0.97, height * 1.12)
    colour = style.red if rank == 7 else style.green if rank == 6 else style.dark
    style.write(sheet, text, (0.5, 0.5), (width, height * (0.85 if rank in (3, 4) else 1)), colour)


def _white_dragon(sheet: Sheet, style: Style) -> None:
    rng, pen = style.choices("white dragon"), sheet.pen()
    if rng.random() < 0.2:
        return
    x, y, line = rng.uniform(0.06, 0.2), rng.uniform(0.05, 0.16), rng.uniform(0.02, 0.07)
    for frame in range(rng.choice((1, 2, 2, 2, 3))):
        cut = rng.choice((0, 0.07, 0.12)) if frame else rng.choice((0, 0, 0.06))
        corner = [(x, y + cut * 0.75), *([(x + cut, y + cut * 0.75)] * rng.randint(0, 1)), (x + cut, y)]
        top = [*corner, *((1 - a, b) for a, b in reversed(corner))]
        pen.path([*top, *((a, 1 - b) for a, b in reversed(top))], line, closed=True)
        gap = line + rng.uniform(0.02, 0.06)
        if frame == 0 and rng.random() < 0.45:
            teeth, slant = rng.randint(2, 8), rng.choice((0, 0.05))
            for along in (i / teeth for i in range(teeth + 1)):
                a, b = x + (1 - 2 * x) * along, y + (1 - 2 * y) * along
                for edge, inward in ((0, 1), (1, -1)):
                    pen.path([(edge + inward * x, b), (edge + inward * (x + gap), b + slant)], line * 0.7)
                    pen.path(
                        [(a, edge + inward * y), (a + slant, edge + inward * (y + gap * 0.75))], line * 0.7
                    )
        x, y, line = x + gap, y + gap * 0.75, line * rng.uniform(0.5, 1)
    sheet.fill(pen, rng.choice((style.blue, style.blue, style.black, style.green)))


def draw_joker(sheet: Sheet, style: Style) -> None:
    rng = style.choices("joker")
    text, colour = rng.choice(("百搭", "百搭", "聽用", "飛", "JOKER")), rng.choice(style.inks("rrgb"))
    if text == "JOKER":
        style.write_small(sheet, text, (0.5, 0.14), 0.14, colour)
        style.write(sheet, "飛", (0.5, 0.6), (0.7, 0.55), style.green)
        return
    for place, character in enumerate(text):
        style.write(sheet, character, (0.5, (place + 0.5) / len(text)), (0.74, 0.8 / len(text)), colour)


def index_of(kind: str, rng: random.Random) -> str:
    """Returns the digit or letter that sets made for export carry in a corner."""
    honours = "ESWN" + rng.choice("PB") + "FC"
    return honours[int(kind[0]) - 1] if kind[1] == "z" else kind[0]


def index_place(kind: str, style: Style, corner: Point) -> Point:
    """Returns a gap in the face's design, or `corner` if it has none."""
    return style.choices(f"index {kind}").choice(_ROOM_FOR_AN_INDEX.get(kind, (corner,)))


def draw_index(sheet: Sheet, kind: str, style: Style) -> None:
    rng = style.choices("index")
    text = index_of(kind, rng)
    height, colour = rng.uniform(0.09, 0.2), rng.choice((style.red, style.red, style.dark))
    corner = (rng.choice((0.08, 0.92)), 0.02 + height / 2)
    place = index_place(kind, style, corner) if rng.random() < 0.5 else corner
    style.write_small(sheet, text, place, height, colour)


def write_latin(
    sheet: Sheet, text: str, at: Point, height: float, colour: Colour, font: int = cv2.FONT_HERSHEY_SIMPLEX
) -> None:
    page = np.zeros((64, 48 * len(text) + 16), np.uint8)
    cv2.putText(page, text, (4, 46), font, 1.5, 255, 3, cv2.LINE_AA)
    left, top, width, tall = cv2.boundingRect(page)
    mask = page[top : top + tall, left : left + width]
    sheet.stamp(mask, at, (min(0.85, height * width / tall), height), colour)
