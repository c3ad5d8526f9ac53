"""Real tables to fit on, from photos in which the hand is boxed and the rest of the table is not."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from tilesight.datasets.formats import read_dataset
from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import overlap
from tilesight.imaging.crops import Pixels
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import FLOWERS
from tilesight.imaging.pixels import Picture
from tilesight.vision.decoder.counting import counted
from tilesight.vision.decoder.games import of_game, rules_to_try
from tilesight.vision.decoder.proposals import worth_weighing
from tilesight.vision.decoder.relations import relations_of
from tilesight.vision.detect.acceptance import PLAIN, STRONG, strength
from tilesight.vision.evaluation.clutter import clutter_photos
from tilesight.vision.evaluation.fitting.tables import KnownTable, Truth
from tilesight.vision.faces import Face
from tilesight.vision.geometry import TOUCHING, Geometry
from tilesight.vision.host import Host, wait
from tilesight.vision.proposing import FaceNamer, propose
from tilesight.vision.view import open_view

_MOST_ROWS = 3  # of an unfinished hand
_SAME_FACE = 0.45  # the overlap of a found box with a labelled one
_ON_A_FLOWER = 0.7  # the share of a label that lies in a found box; some cover only a flower's lettering


def photographed_tables(host: Host, dataset: Path) -> Iterator[KnownTable]:
    """Each photo as it is and in a poorer copy, since the networks may have been trained on it."""
    for number, photo in enumerate(read_dataset(dataset)):
        if rules := _rules_of(photo):
            pixels = decode(photo.path).pixels
            copies = (pixels, _poorer(pixels, random.Random(number)))
            tables = [_table(host, Picture(copy, photo.width, photo.height), photo, rules) for copy in copies]
            if all(table.faces for table in tables) and _is_all_boxed(tables[0]):
                yield from tables


def _rules_of(photo: LabelledPhoto) -> str | None:
    """Those under which its boxes are a complete hand, or one short. Some photos have discards boxed too."""
    if not photo.boxes or not all(box.kind for box in photo.boxes):
        return None
    kinds = {Face(box.box, {str(box.kind): 1}): str(box.kind) for box in photo.boxes}
    for game in rules_to_try("mahjong", None):
        count = counted(kinds, (), game)
        if count.complete or (count.surplus == -1 and _pieces(list(kinds), photo) <= _MOST_ROWS):
            return game.rules.name
    return None


def _pieces(faces: Sequence[Face], photo: LabelledPhoto) -> int:
    return int(relations_of(faces, (photo.width, photo.height)).clumps.max()) + 1


def _is_all_boxed(table: KnownTable) -> bool:
    """Some photos leave out the flowers, or a tile in the middle of a row."""
    own = np.array([truth.is_own for truth in table.truths])
    clear = np.array([strength(face) > STRONG and face.kind not in PLAIN for face in table.faces])
    return not (Geometry(table.faces).gaps[own][:, clear & ~own] < TOUCHING).any()


def _poorer(pixels: Pixels, rng: random.Random) -> Pixels:
    blurred = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 2.2) * max(pixels.shape) / 800)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(pixels.shape[:2], np.float32)
    return np.asarray(
        (blurred * np.float32(rng.uniform(0.25, 1.1)) + 4 * noise[..., None]).clip(0, 255), np.uint8
    )


def cluttered_tables(host: Host, folder: Path) -> Iterator[KnownTable]:
    """Of photos with no tile in them."""
    for photo in clutter_photos(folder):
        picture = decode(photo)
        if faces := _proposals(host, picture):
            yield KnownTable(
                faces, [Truth(False, "nothing")] * len(faces), (picture.width, picture.height), "mcr", ()
            )


def _proposals(host: Host, picture: Picture) -> list[Face]:
    found = wait(propose(host, wait(open_view(host.pixels, picture)), FaceNamer(host)))
    return worth_weighing(of_game("mahjong", found.faces))


def _table(host: Host, picture: Picture, photo: LabelledPhoto, rules: str) -> KnownTable:
    faces = _proposals(host, picture)
    own: dict[Face, LabelledBox] = {}
    for label in photo.boxes:
        if on_it := [face for face in faces if _is_on(face, label)]:
            own[max(on_it, key=strength)] = label
    # The boxes do not say what was claimed, but one unbroken row shows no claim.
    is_one_row = bool(own) and _pieces(list(own), photo) == 1

    def truth(face: Face) -> Truth:
        if face not in own:
            return Truth(False, None)
        return Truth(
            True, "front", ("aside" if own[face].kind in FLOWERS else "concealed") if is_one_row else None
        )

    kinds = [str(label.kind) for label in photo.boxes]
    return KnownTable(faces, list(map(truth, faces)), (photo.width, photo.height), rules, kinds)


def _is_on(face: Face, label: LabelledBox) -> bool:
    shared, within = overlap(label.box, face.box)
    return shared > _SAME_FACE or (label.kind in FLOWERS and within > _ON_A_FLOWER)
