"""Labels the tiles in photos of ordinary hands, each of which has been typed."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.imaging.boxes import scaled
from tilesight.imaging.crops import Floats
from tilesight.imaging.kinds import BACK
from tilesight.models.classifier import spec_of
from tilesight.scoring import Doubt, Tile
from tilesight.scoring.hands.notation import format_tiles, scan
from tilesight.vision.decoder.typed import Choices
from tilesight.vision.detect.cards import one_end_each
from tilesight.vision.faces import Face
from tilesight.vision.geometry import way_of_rows
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.assignment import TypedHand, assign_kinds, typed_hand
from tilesight.vision.tilesets.learn.disputes import SURE, Slot, disputes
from tilesight.vision.tilesets.learn.faces import find_unlabelled
from tilesight.vision.tilesets.learn.lessons import Draft, TaughtFace, in_photo
from tilesight.vision.tilesets.match.features import features_of
from tilesight.vision.tilesets.store.examples import SHEET, Example, cut, sharp_picture

MAX_TILES = 40  # of one hand, with its flowers
_MOST_UNFOUND = 0.3  # a share of a hand's tiles


def parse_hand(text: str) -> list[str]:
    """The kinds that lie face up, in the order typed. Marks for melds and the winning tile say nothing."""
    tiles = (tile for token in scan(text) if isinstance(token, list) for tile in token)
    kinds = [tile.code for tile in tiles if tile.code != BACK]
    if not 1 <= len(kinds) <= MAX_TILES:
        raise TilesightError(
            "bad_hand", message("tileset.not_a_hand").format(text=quoted(text), limit=MAX_TILES)
        )
    return kinds


async def draft_hands(host: Host, photos: Sequence[bytes], typed: Sequence[Sequence[str]]) -> Draft:
    sizes, warnings = [], []
    tables: dict[int, Choices] = {}
    taught: dict[Face, tuple[int, float]] = {}  # each face's photo and angle
    examples: list[Example] = []
    for number, (photo, kinds) in enumerate(zip(photos, typed, strict=True)):
        found = await find_unlabelled(host, photo)
        sizes.append(found.size)
        faces = one_end_each(found.faces)
        if len(faces) < (1 - _MOST_UNFOUND) * len(kinds):
            text = message("tileset.hand_mismatch").format(given=len(kinds), found=len(faces))
            warnings.append(Doubt("hand_mismatch", in_photo(text, number, len(photos))))
            continue
        choices = tables[number] = Choices(faces, found.size, kinds)
        sharp = await sharp_picture(host.pixels, photo, found.size, [face.box for face in choices.faces])
        way = way_of_rows(choices.faces[: len(kinds)])
        for face in choices.faces:
            box, angle = scaled(face.box, 1 / sharp.scale), _angle(face, kinds, way)
            examples.append(await cut(host.pixels, sharp.pixels, box, BACK, angle, face.form, SHEET))
            taught[face] = number, angle
    likeness, places = (await features_of(host, examples)).pairs, dict(zip(taught, count()))

    def between(faces: Sequence[Face]) -> Floats:
        own = [places[face] for face in faces]
        return likeness[np.ix_(own, own)]

    hands = {n: typed_hand(typed[n], choices, between(choices.faces)) for n, choices in tables.items()}
    in_order = [face for hand in hands.values() for face in hand.faces]
    labels = assign_kinds(list(hands.values()), between(in_order)) if hands else {}
    labelled = [
        TaughtFace(kind, taught[f][0], f.box, taught[f][1], f.form, f.chances.get(kind, 0))
        for f, kind in labels.items()
    ]
    unplaced = {Tile(kind) for hand in hands.values() for kind in hand.kinds if kind not in labels.values()}
    if hands and not labels:
        warnings.append(Doubt("hand_mismatch", message("tileset.no_hand_learnt")))
    slots = [slot for number, hand in hands.items() for slot in _slots(hand, labels, number)]
    warnings += disputes(slots, spec_of(host.networks).kinds)
    warnings += _unsure_hands(labelled, typed)
    if labels and unplaced:
        text = message("tileset.not_placed").format(tiles=format_tiles(sorted(unplaced)))
        warnings.append(Doubt("unplaced_tiles", text))
    return Draft(tuple(sizes), tuple(labelled), tuple(warnings))


def _unsure_hands(labelled: Sequence[TaughtFace], typed: Sequence[Sequence[str]]) -> Iterator[Doubt]:
    """Where part of a hand was not matched, other tiles may have been taken for the rest."""
    for number, kinds in enumerate(typed):
        places = tuple(place for place, face in enumerate(labelled) if face.photo == number)
        if 0 < len(places) < len(kinds):
            text = message("tileset.unsure_hand").format(found=len(places), given=len(kinds))
            yield Doubt("unsure_hand", in_photo(text, number, len(typed)), places)


def _angle(face: Face, kinds: Sequence[str], way: complex) -> float:
    """A tile's outline shows its axis, but only a design that the classifier knows shows its top."""
    upright = math.degrees(cmath.phase(way))
    if face.angle is None:
        return upright % 360
    if face.kind in kinds and face.confidence > SURE:
        return face.angle
    return (upright + (face.angle - upright + 90) % 180 - 90) % 360


def _slots(hand: TypedHand, labels: Mapping[Face, str], photo: int) -> list[Slot]:
    """A face that got no label stands for a typed tile that got no face."""
    left_over = (Counter(hand.kinds) - Counter(labels.get(face, "") for face in hand.faces)).elements()
    places = dict(zip(labels, count()))
    faces = [face for face in hand.faces if face in labels or face not in hand.nearby]
    return [
        Slot(face, label, photo, None, column, places.get(face))
        for column, face in enumerate(faces)
        if (label := labels.get(face) or next(left_over, None))
    ]
