"""Real tables to fit on, from photos in which the hand is boxed and the rest of the table is not."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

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
from tilesight.vision.detect.closer import look_closer
from tilesight.vision.evaluation.fitting.tables import NOTHING, KnownTable, Truth
from tilesight.vision.faces import Face
from tilesight.vision.geometry import TOUCHING, Geometry
from tilesight.vision.host import Host, wait
from tilesight.vision.proposing import FaceNamer, propose
from tilesight.vision.view import open_view

_POORER_COPIES = 3
_SAME_FACE = 0.45  # the overlap of a found box with a labelled one
_ON_A_FLOWER = 0.7  # the share of a label that lies in a found box; some cover only a flower's lettering


def photographed_tables(host: Host, photo: LabelledPhoto) -> list[KnownTable]:
    """The photo as it is and in poorer copies, since the networks may have been trained on it."""
    if not (rules := _rules_of(photo)):
        return []
    pixels, rng = decode(photo.path).pixels, random.Random(photo.path.name)
    if not (first := _table(host, pixels, photo.boxes, rules)).faces or not _is_all_boxed(first):
        return []
    copies = (_askew(_poorer(pixels, rng), photo.boxes, rng) for _ in range(_POORER_COPIES))
    return [first, *(table for copy in copies if (table := _table(host, *copy, rules)).faces)]


def _rules_of(photo: LabelledPhoto) -> str | None:
    """Those under which its boxes are a complete hand, or one short. Some photos have discards boxed too."""
    if not photo.boxes or not all(box.kind for box in photo.boxes):
        return None
    kinds = {Face(box.box, {str(box.kind): 1}): str(box.kind) for box in photo.boxes}
    for game in rules_to_try("mahjong", None):
        count = counted(kinds, (), game)
        if count.complete or (count.surplus == -1 and _are_in_rows(count.loose, photo)):
            return game.rules.name
    return None


def _are_in_rows(faces: Sequence[Face], photo: LabelledPhoto) -> bool:
    """Whether each lies in a set or a longer row, as boxed discards do not."""
    return bool(np.bincount(relations_of(faces, (photo.width, photo.height)).clumps).min() >= 3)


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


def _askew(
    pixels: Pixels, labels: Sequence[LabelledBox], rng: random.Random
) -> tuple[Pixels, list[LabelledBox]]:
    """The picture turned a little and squashed, as from a lower camera, and its labels."""
    turn = cv2.getRotationMatrix2D((0, 0), rng.gauss(0, 10), 1)[:, :2] @ np.diag([1, rng.uniform(0.7, 1.05)])
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * pixels.shape[1::-1] @ turn.T
    shift, size = -corners.min(axis=0), np.ptp(corners, axis=0).astype(int).tolist()

    def moved(label: LabelledBox) -> LabelledBox:
        low, high = np.reshape(label.box, (2, 2))
        middle, half = turn @ (low + high) / 2 + shift, np.abs(turn) @ (high - low) / 2
        return replace(label, box=tuple(np.concatenate([middle - half, middle + half]).tolist()))

    warped = cv2.warpAffine(pixels, np.column_stack([turn, shift]), size)
    return np.asarray(warped, np.uint8), list(map(moved, labels))


def cluttered_tables(host: Host, photo: Path) -> list[KnownTable]:
    """Of a photo with no tile in it."""
    picture = decode(photo)
    if not (faces := proposals_in(host, picture)):
        return []
    return [KnownTable(faces, [NOTHING] * len(faces), (picture.width, picture.height), "mcr", ())]


def proposals_in(host: Host, picture: Picture, closer_at: Sequence[Face] = ()) -> list[Face]:
    found = wait(propose(host, wait(open_view(host.pixels, picture)), FaceNamer(host)))
    if closer_at:
        found = wait(look_closer(host, found, closer_at, FaceNamer(host)))
    return worth_weighing(of_game("mahjong", found.faces))


def labels_of(faces: Sequence[Face], labels: Sequence[LabelledBox]) -> Mapping[Face, LabelledBox]:
    """Each label goes to one face at most: the surest of those that fit it well."""
    found = {}
    for label in labels:
        if on_it := [face for face in faces if _is_on(face, label)]:
            found[max(on_it, key=lambda face: strength(face) + overlap(face.box, label.box)[0])] = label
    return found


def _table(host: Host, pixels: Pixels, labels: Sequence[LabelledBox], rules: str) -> KnownTable:
    height, width = pixels.shape[:2]
    own = labels_of(faces := proposals_in(host, Picture(pixels, width, height)), labels)
    # The boxes do not say what was claimed, but one unbroken row shows no claim.
    is_one_row = bool(own) and not relations_of(list(own), (width, height)).clumps.any()

    def truth(face: Face) -> Truth:
        if face not in own:
            return Truth(False, None)
        return Truth(
            True, "front", ("aside" if own[face].kind in FLOWERS else "concealed") if is_one_row else None
        )

    kinds = [str(label.kind) for label in labels]
    return KnownTable(faces, list(map(truth, faces)), (width, height), rules, kinds)


def _is_on(face: Face, label: LabelledBox) -> bool:
    shared, within = overlap(label.box, face.box)
    return shared > _SAME_FACE or (label.kind in FLOWERS and within > _ON_A_FLOWER)
