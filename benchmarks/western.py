"""Measures how well Western and antique designs are read, on crops pasted in rows of twelve.

    python benchmarks/western.py CROPS [--model FOLDER]

CROPS has a folder of faces for each kind. Any flower counts as a flower, since many have no number.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from tilesight.imaging.boxes import Box, overlap
from tilesight.imaging.decoding import decode, to_jpeg
from tilesight.imaging.kinds import FLOWERS, other_series
from tilesight.vision import Reader

ROW = 12
WIDTH, HEIGHT, GAP = 54, 72, 2
SIZE = (960, 720)
TABLES = ((38, 100, 62), (45, 80, 130), (120, 85, 55), (95, 95, 100))
SAME_FACE = 0.4  # the overlap of two boxes, over their union


def pasted(crops: Sequence[Path], rng: random.Random) -> tuple[bytes, list[Box]]:
    """Returns a picture of the crops in a row on a plain table, and their boxes."""
    table = np.full((SIZE[1], SIZE[0], 3), rng.choice(TABLES), np.uint8)
    start, top = rng.randint(40, SIZE[0] - 40 - ROW * (WIDTH + GAP)), rng.randint(250, 550)
    boxes: list[Box] = []
    for place, crop in enumerate(crops):
        left = start + place * (WIDTH + GAP)
        face = cv2.resize(decode(crop).pixels, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        table[top : top + HEIGHT, left : left + WIDTH] = face
        boxes.append((left, top, left + WIDTH, top + HEIGHT))
    return to_jpeg(table), boxes


def counted_as(kind: str) -> str:
    return "flower" if kind in FLOWERS else kind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crops", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    reader, rng, crops = Reader(given.model), random.Random(given.seed), sorted(given.crops.glob("*/*"))
    rng.shuffle(crops)
    errors: Counter[str] = Counter()
    numbers = []
    for first in range(0, len(crops), ROW):
        row = crops[first : first + ROW]
        picture, boxes = pasted(row, rng)
        faces = reader.read(picture).faces
        for crop, box in zip(row, boxes, strict=True):
            read = [face.tile.code for face in faces if overlap(face.box, box)[0] > SAME_FACE]
            there = list(map(counted_as, read))
            if there != [truth := counted_as(crop.parent.name)]:
                errors[f"{truth} as {' and '.join(there) or 'nothing'}"] += 1
            elif truth == "flower":
                numbers.append(crop.parent.name in (read[0], other_series(read[0])))
    right = len(crops) - errors.total()
    print(f"Found and named right: {right} of {len(crops)} faces ({right / len(crops):.1%})")
    print(f"Flowers among those with the number of their folder: {sum(numbers)} of {len(numbers)}")
    print("Errors:", ", ".join(f"{error} ({count})" for error, count in errors.most_common()))


if __name__ == "__main__":
    main()
