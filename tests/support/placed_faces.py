"""Faces placed by hand, and what the decoder makes of them."""

import cmath
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tilesight.imaging.pixels import Picture
from tilesight.scoring import Hand, load_rules, parse_tiles
from tilesight.vision.decoder import decode
from tilesight.vision.decoder.doubts import about_learnt, doubts_about
from tilesight.vision.decoder.games import game_on_table, rules_to_try
from tilesight.vision.decoder.grouping import grouped
from tilesight.vision.faces import Face
from tilesight.vision.reporting import Said, Seen, scored_photo

WIDTH, HEIGHT = 30, 40
WIN = "123m456p789s777z22m"


def face(kind, x, y=0, angle=0, chances=None):
    """`x` and `y` are in tile widths."""
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    half = ((WIDTH * cos + HEIGHT * sin) / 2, (WIDTH * sin + HEIGHT * cos) / 2)
    box = (x * WIDTH - half[0], y * WIDTH - half[1], x * WIDTH + half[0], y * WIDTH + half[1])
    chances = chances or {kind: 0.997, "none": 0.001}
    if kind == "back":
        return Face(box, chances, None, "back", 0.8, ground=(40, 90, 160), contrast=0.05)
    return Face(box, chances, angle, presence=0.85, ground=(210, 205, 195), contrast=0.7)


def blank(x, y=0):
    return replace(face("5z", x, y, chances={"5z": 0.9, "none": 0.07, "back": 0.03}), contrast=0.04)


def row(text, x=0, y=0):
    """Words are tiles, `_` a gap of one tile, `?` a back, and `/5m` a sideways tile."""
    faces = []
    for word in text.split():
        if word == "_":
            x += 1
            continue
        width = HEIGHT / WIDTH if word[0] == "/" else 1
        for kind in ["back"] if word == "?" else [tile.code for tile in parse_tiles(word.lstrip("/"))]:
            faces.append(face(kind, x + width / 2, y, 90 if word[0] == "/" else 0))
            x += width
    return faces


def discards(text, x=3, y=-9.5):
    kinds = [tile.code for tile in parse_tiles(text)]
    return [face(kind, x + 1.7 * (i % 4), y + 1.7 * (i // 4), 47 * i % 360) for i, kind in enumerate(kinds)]


def turned(faces, degrees):
    spin = cmath.rect(1, math.radians(degrees))
    places = [(each, each.centre * spin / WIDTH) for each in faces]
    return [face(f.kind, at.real, at.imag, (f.angle or 0) + degrees, f.chances) for f, at in places]


def framed(faces):
    """The faces in a photo that just holds them, and its size."""
    boxes = np.array([each.box for each in faces])
    low, high = boxes[:, :2].min(axis=0) - 2 * WIDTH, boxes[:, 2:].max(axis=0) + 2 * WIDTH
    moved = [replace(each, box=tuple((each.box - np.tile(low, 2)).tolist())) for each in faces]
    return moved, tuple((high - low).astype(int).tolist())


class Read(NamedTuple):
    hand: Hand
    complete: bool
    findings: list  # each a code, and the places of its faces among those given
    photo: object


def read(faces, rules="mcr", said=None):
    faces, size = framed(faces)
    given = rules and load_rules(rules)
    if not (ranking := decode(faces, size, rules_to_try(game_on_table(faces, given), given))):
        return None
    findings = [*doubts_about(ranking), *about_learnt(ranking.best, faces)]
    photo = scored_photo(Seen(Picture(np.zeros((1, 1, 3)), *size), faces), ranking, findings, said or Said())
    places = [(code, [faces.index(each) for each in about]) for code, _, about in findings]
    return Read(grouped(ranking.best).hand, ranking.best.count.complete, places, photo)


def codes(layout):
    return {code for code, _ in layout.findings}


def groups(hand):
    return hand.concealed, sorted(map(str, hand.melds)), hand.winning_tile, hand.bonus
