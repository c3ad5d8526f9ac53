"""Faces that a person has labelled: those of a checked lesson, or of a corrected reading."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median
from typing import Annotated, Any

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.base.schema import Range, read, refusal
from tilesight.imaging.boxes import Box, overlap, scaled
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import BACK, NOT_A_TILE, usual_form
from tilesight.imaging.photos import photo_bytes
from tilesight.imaging.pixels import Picture
from tilesight.models.classifier import spec_of
from tilesight.models.detector import MAX_FACES, Detection, detect
from tilesight.scoring.hands.notation import parse_tile
from tilesight.vision.classify.naming import name_faces
from tilesight.vision.detect.search import LARGEST_LOOK
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.disputes import SURE, Slot, disputes
from tilesight.vision.tilesets.learn.lessons import Draft, TaughtFace
from tilesight.vision.tilesets.store.examples import sharp_picture
from tilesight.vision.view import grown

Labels = Sequence[Mapping[str, Any]]
"""Each has a `tile` and a `box`, and perhaps a `photo` (from 0), an `angle` and a `group`."""

LEAST_SIDE = 8  # pixels
_MOST_OBLONG = 8  # a box's long side over its short one
_MOST_ACROSS = 500  # boxes, along the photo
_ROUNDING = 2  # pixels by which an edge may lie outside the photo
_SAME_FACE = 0.5  # the overlap of two boxes, over their union
_UNFOUND_SCORE = 0.01
_MOST_BYSTANDERS = 12
_CODE = "bad_faces"


@dataclass(frozen=True)
class Labelled:
    """The labelled faces of one photo, and what the networks alone make of each."""

    picture: Picture
    told: Sequence[TaughtFace]
    faces: Sequence[Face]  # in the decoded pixels: one for each of `told`, then some that nobody checked


async def draft_labels(host: Host, photos: Sequence[bytes], labels: Labels) -> Draft:
    """Takes the labels as they are, and warns of any that the model disputes."""
    sizes = await _sizes(host, photos)
    if not (told := _told(labels, sizes)):
        raise refusal(_CODE, "faces", message("tileset.a_list").format(limit=MAX_FACES), labels)
    slots: list[Slot] = []
    for number, photo in enumerate(photos):
        places = [place for place, face in enumerate(told) if face.photo == number]
        found = await _labelled(host, photo, sizes[number], [told[place] for place in places], [])
        for column, (place, face) in enumerate(zip(places, found.faces, strict=True)):
            told[place] = found.told[column]
            slots.append(Slot(face, told[place].tile, number, None, column, place))
    return Draft(sizes, tuple(told), tuple(disputes(slots, spec_of(host.networks).kinds)))


async def corrected(host: Host, photo: bytes, labels: Labels) -> Labelled:
    """The faces of a corrected reading. Those that nobody checked still show whose tiles these are."""
    sizes = await _sizes(host, [photo])
    told, bystanders = _told(labels, sizes), []
    for label in filter(_is_ignored, labels):
        with suppress(TilesightError):
            bystanders.append(_box("box", label["box"], sizes[0]))
    bystanders.sort(key=lambda box: (box[0] - box[2]) * (box[3] - box[1]))
    return await _labelled(host, photo, sizes[0], told, bystanders[:_MOST_BYSTANDERS])


def parse_label(text: str) -> str:
    """A kind of tile, or `none`."""
    return NOT_A_TILE if keyword(text) == NOT_A_TILE else parse_tile(text).code


async def _sizes(host: Host, photos: Sequence[bytes]) -> tuple[tuple[int, int], ...]:
    pictures = [await host.pixels.decode(photo_bytes(photo), 1) for photo in photos]
    return tuple((picture.width, picture.height) for picture in pictures)


async def _labelled(
    host: Host, photo: bytes, size: tuple[int, int], told: Sequence[TaughtFace], others: Sequence[Box]
) -> Labelled:
    """The networks add each face's form and angle."""
    picture = await sharp_picture(host.pixels, photo, size, [face.box for face in told])
    if not told:
        return Labelled(picture, [], [])
    boxes = [scaled(box, 1 / picture.scale) for box in (*(face.box for face in told), *others)]
    detections = await _detected(host, picture.pixels, boxes[: len(told)])
    detections += [Detection(box, {"tile": 1.0}) for box in boxes[len(told) :]]
    faces = await name_faces(host, picture.pixels, detections)
    return Labelled(picture, [_seen_as(given, face) for given, face in zip(told, faces, strict=False)], faces)


async def _detected(host: Host, pixels: Pixels, boxes: Sequence[Box]) -> list[Detection]:
    """Each box with the detector's scores for that place, which are low where it misses the face."""
    unfound = [Detection(box, {"tile": _UNFOUND_SCORE}) for box in boxes]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    size, whole = median(each.size for each in unfound), (0, 0, pixels.shape[1], pixels.shape[0])
    area = grown((min(lefts), min(tops), max(rights), max(bottoms)), 2 * size, whole)
    left, top, right, bottom = map(int, area)
    scale = min(
        host.networks.manifest.detector.best_face / size, LARGEST_LOOK / max(right - left, bottom - top)
    )
    found = await detect(host.pixels, host.networks, pixels[top:bottom, left:right], scale)

    def scored(given: Detection) -> Detection:
        x0, y0, x1, y1 = given.box
        place = x0 - left, y0 - top, x1 - left, y1 - top
        same = (each for each in found if overlap(each.box, place)[0] > _SAME_FACE)
        return Detection(given.box, next(same, given).scores)

    return list(map(scored, unfound))


def _seen_as(told: TaughtFace, face: Face) -> TaughtFace:
    """A tile's outline shows its axis, but only a design that the classifier knows shows its top."""
    chance, angle = face.chances.get(told.tile, 0), face.angle
    is_found = face.presence > _UNFOUND_SCORE and face.form != BACK
    if angle is None:
        angle = told.angle
    elif chance < SURE:
        angle = told.angle + (angle - told.angle + 90) % 180 - 90
    return replace(told, angle=angle % 360, form=face.form if is_found else told.form, confidence=chance)


def _is_ignored(label: Mapping[str, Any]) -> bool:
    """Nobody checks the faces that are left out of a hand, unless to say that one is no tile."""
    return label.get("group") == "ignored" and keyword(label["tile"]) != NOT_A_TILE


def _told(labels: Labels, sizes: Sequence[tuple[int, int]]) -> list[TaughtFace]:
    if not isinstance(labels, list | tuple) or not 1 <= len(labels) <= MAX_FACES:
        raise refusal(_CODE, "faces", message("tileset.a_list").format(limit=MAX_FACES), labels)
    told = []
    for place, label in enumerate(labels):
        where = f"faces[{place}]"
        if not isinstance(label, Mapping) or "tile" not in label or "box" not in label:
            raise refusal(_CODE, where, message("tileset.a_face"), label)
        if not _is_ignored(label):
            photo = _number(f"{where}.photo", label.get("photo") or 0, int, 0, len(sizes) - 1)
            angle = _number(f"{where}.angle", label.get("angle") or 0, float, -360, 360) % 360
            box, kind = _box(f"{where}.box", label["box"], sizes[photo]), parse_label(label["tile"])
            told.append(TaughtFace(kind, photo, box, angle, usual_form(kind)))
    return told


def _number(where: str, value: object, kind: type, low: float, high: float) -> Any:
    return read(Annotated[kind, Range(low, high)], value, _CODE, where)


def _box(where: str, edges: object, size: tuple[int, int]) -> Box:
    expected = message("tileset.a_box").format(least=LEAST_SIDE, width=size[0], height=size[1])
    if not isinstance(edges, list | tuple) or len(edges) != 4:
        raise refusal(_CODE, where, expected, edges)
    left, top, right, bottom = (
        min(limit, max(0, _number(where, edge, float, -_ROUNDING, limit + _ROUNDING)))
        for edge, limit in zip(edges, size * 2, strict=True)
    )
    short, long = sorted((right - left, bottom - top))
    if short < max(LEAST_SIDE, long / _MOST_OBLONG, max(size) / _MOST_ACROSS):
        raise refusal(_CODE, where, expected, edges)
    return left, top, right, bottom
