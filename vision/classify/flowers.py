"""Settles which number a flower has, where the classifier is unsure."""

from collections.abc import Sequence
from dataclasses import replace

from tilesight.imaging.boxes import upright_box
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import FLOWERS, other_series
from tilesight.models.flower_numbers import NUMBERS, read_numbers
from tilesight.vision.faces import Face
from tilesight.vision.host import Host

_PLAIN_NUMBER = 0.95  # a number's share of a flower's chance, to need no closer look


def chance_of_number(face: Face, flower: str) -> float:
    """Of either flower with this one's number, since many sets print no more than that."""
    return face.chances.get(flower, 0) + face.chances.get(other_series(flower), 0)


async def with_numbers_read(host: Host, pixels: Pixels, faces: Sequence[Face]) -> list[Face]:
    """The faces, with each flower's chance shared out anew among the flowers."""
    unsure = list(filter(_needs_a_look, faces))
    if not (unsure and host.networks.manifest.reads_numbers):
        return list(faces)
    turns = [face.angle or 0 for face in unsure]
    boxes = [upright_box(face.box, turn, False) for face, turn in zip(unsure, turns, strict=True)]
    numbers = await read_numbers(host.pixels, host.networks, pixels, boxes, turns)
    read = dict(zip(unsure, map(_renumbered, unsure, numbers.tolist()), strict=True))
    return [read.get(face, face) for face in faces]


def _needs_a_look(face: Face) -> bool:
    flower = sum(face.chances.get(kind, 0) for kind in FLOWERS)
    return (
        face.kind in FLOWERS and flower > 0.5 and chance_of_number(face, face.kind) < _PLAIN_NUMBER * flower
    )


def _renumbered(face: Face, numbers: Sequence[float]) -> Face:
    before = {kind: chance for kind, chance in face.chances.items() if kind in FLOWERS}
    after = {kind: chance * numbers[FLOWERS.index(kind) % NUMBERS] for kind, chance in before.items()}
    share = sum(before.values()) / sum(after.values())
    chances = face.chances | {kind: chance * share for kind, chance in after.items()}
    return replace(face, chances=dict(sorted(chances.items(), key=lambda pair: -pair[1])))
