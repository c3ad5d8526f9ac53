"""Proposes the faces that a row's pitch suggests: in its holes, beyond its ends, and where a box misfits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesight.imaging.boxes import Box, overlap, scaled
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.models.detector import MAX_FACES, Detection
from tilesight.vision.classify.colours import colours_of, difference
from tilesight.vision.detect.search import Candidates, Namer, named
from tilesight.vision.faces import Face
from tilesight.vision.geometry import TOUCHING, Geometry, OpenPlace, open_places
from tilesight.vision.host import Host

_ROUNDS = 3  # as many tiles as may be missed side by side
_MOST_PLACES = 8  # in a round
_CLEAR = 0.3  # the chance of a face, by both networks, for a row to be measured by it
_SURELY_NOTHING = 0.9
_SAME_BOX = 0.6  # the area that two boxes share, over their union
OTHER_COLOUR = 0.35
_HALF, _DOUBLE = 0.68, 1.6  # of the area of the nearest faces
_NEAREST, _FEWEST_TO_JUDGE = 10, 6  # faces


async def along_rows(host: Host, found: Candidates, namer: Namer) -> Candidates:
    """The candidates, and whatever the classifier sees at those places. These have no detector's score."""
    if not host.networks.manifest.classifier:
        return found
    picture, faces, asked = found.view.picture, list(found.faces), list[Box]()
    for turn in range(_ROUNDS):
        places = [place for place in places_to_try(faces, asked) if found.view.holds(place.box)]
        colours = colours_of(picture.pixels, [scaled(place.box, 1 / picture.scale) for place in places])
        boxes = [
            place.box
            for place, (colour, _) in zip(places, colours, strict=True)
            # Only a kong's back, beside two like tiles, has another colour than its row.
            if place.beside.kind == place.inner.kind
            or difference(colour, place.beside.ground or colour) < OTHER_COLOUR
        ] + ([] if turn else refitted_boxes(faces))
        asked += boxes
        form = places[0].beside.form if places else "tile"
        new = (await named(host, found.view, [Detection(box, {form: 0.0}) for box in boxes], namer)).faces
        faces += filter(may_be_a_face, new)
        if not any(face.kind not in (BACK, NOT_A_TILE) for face in new):
            break
    return replace(found, faces=faces[:MAX_FACES])


def may_be_a_face(proposed: Face) -> bool:
    return proposed.chances.get(NOT_A_TILE, 0) < _SURELY_NOTHING


def _clear(faces: Sequence[Face]) -> list[Face]:
    return [f for f in faces if (f.presence or f.confidence) * (1 - f.chances.get(NOT_A_TILE, 0)) > _CLEAR]


def places_to_try(faces: Sequence[Face], asked: Sequence[Box]) -> list[OpenPlace]:
    """Those beside face-up tiles that are not proposed yet, the longest and nearest rows first."""
    places = [place for place in open_places(_clear(faces)) if place.beside.kind != BACK]
    places.sort(key=lambda place: -place.row_length * place.beside.size**2)
    taken = [*asked, *(face.box for face in faces if face.presence < _CLEAR and face.kind != NOT_A_TILE)]
    kept = []
    for place in places[:_MOST_PLACES]:
        if all(overlap(place.box, box)[0] < _SAME_BOX for box in taken):
            kept.append(place)
            taken.append(place.box)
    return kept


def refitted_boxes(faces: Sequence[Face]) -> list[Box]:
    """The whole of two faces that are each half a tile, and the halves of one that is two."""
    # Half a tile may well be taken for none.
    tiles = [face for face in faces if face.presence > _CLEAR and face.form == "tile" and face.kind != BACK]
    if len(tiles) < _FEWEST_TO_JUDGE:
        return []
    lie = Geometry(tiles)
    nearest = np.argsort(lie.distances, axis=1)[:, 1 : _NEAREST + 1]
    areas = (lie.boxes[:, 2:] - lie.boxes[:, :2]).prod(axis=1)
    usual = np.sort(areas[nearest], axis=1)[:, nearest.shape[1] * 3 // 4]  # copies of a tile are split alike
    shares = areas / usual
    halves = (shares < _HALF) & (shares < _HALF)[:, None] & (lie.gaps < TOUCHING)
    # The two halves of a tile are nearer to each other than to any other face.
    pairs = [
        [first, second]
        for first, second in enumerate(nearest[:, 0])
        if first < second and nearest[second, 0] == first and halves[first, second]
    ]
    boxes: list[Box] = []
    for pair in pairs:
        lefts, tops, rights, bottoms = lie.boxes[pair].T.tolist()
        boxes.append((min(lefts), min(tops), max(rights), max(bottoms)))
    shares = areas / np.median(areas[nearest[:, : _NEAREST // 2]], axis=1)
    for place in np.flatnonzero((shares > _DOUBLE) & (lie.gaps.min(axis=1) < TOUCHING)):
        (left, top, right, bottom), middle = tiles[place].box, tiles[place].centre
        step = lie.steps[place, nearest[place, 0]]
        if abs(step.real) > abs(step.imag):
            boxes += [(left, top, middle.real, bottom), (middle.real, top, right, bottom)]
        else:
            boxes += [(left, top, right, middle.imag), (left, middle.imag, right, bottom)]
    return boxes[:_MOST_PLACES]
