"""Finds the two backs of a concealed kong by their places, since a plain back is easily taken for nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.imaging.pixels import PixelHost
from tilesight.vision.classify.blanks import OTHER_COLOUR, SAME_COLOUR, ground_difference
from tilesight.vision.detect.acceptance import PLAIN, collides
from tilesight.vision.detect.search import Candidates
from tilesight.vision.faces import Face
from tilesight.vision.layout import Layout, gap
from tilesight.vision.layout.rows import TOUCHING

_OFF_PLACE = 0.3  # of the way from one tile to the next
_TWO_BETWEEN = (1.4, 2.8)  # a gap, in tile widths
_CHANCE = 0.55  # so low that a back which is found this way goes into the review


async def with_kong_backs(
    pixels: PixelHost, found: Candidates, faces: Sequence[Face], layout: Layout
) -> list[Face]:
    """Takes two plain finds for backs if they are of one colour, and lie round or between two like tiles."""
    result, picture = list(faces), found.view.picture
    if layout.complete and all(code != "face_down_tile" for code, _, _ in layout.findings):
        return result
    marked = [face for face in faces if face.kind not in PLAIN]
    plain = [
        face
        for face in (*faces, *found.faces)
        if face.kind in (*PLAIN, NOT_A_TILE) and not any(collides(face, other) for other in marked)
    ]
    for tile, backs in _kongs(layout, plain):
        if all(back.kind == BACK and back in result for back in backs):
            continue
        differences = [await ground_difference(pixels, picture, back, tile) for back in backs]
        if min(differences) > SAME_COLOUR and await ground_difference(pixels, picture, *backs) < OTHER_COLOUR:
            result = [face for face in result if not any(collides(face, back) for back in backs)]
            result += [
                replace(b, chances={BACK: _CHANCE, NOT_A_TILE: 1 - _CHANCE}, angle=None) for b in backs
            ]
    return result


def _kongs(layout: Layout, plain: Sequence[Face]) -> Iterator[tuple[Face, list[Face]]]:
    """One of two like tiles, and the finds in the places where their kong's backs would be."""
    for first, second in combinations((f for f in layout.faces if f.form == "tile" and f.kind != BACK), 2):
        if first.kind != second.kind:
            continue
        step, space = second.centre - first.centre, gap(first, second)
        if space < TOUCHING:
            places = [first.centre - step, second.centre + step]
        elif _TWO_BETWEEN[0] < space < _TWO_BETWEEN[1]:
            step /= 3
            places = [first.centre + step, second.centre - step]
        else:
            continue
        near = [
            [face for face in plain if abs(face.centre - place) < _OFF_PLACE * abs(step)] for place in places
        ]
        if all(near):
            yield first, [finds[0] for finds in near]
