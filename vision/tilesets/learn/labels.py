"""Faces that a person has labelled: those of a checked lesson, or of a corrected reading."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.imaging.boxes import Box, overlap, scaled
from tilesight.imaging.kinds import BACK, usual_form
from tilesight.models.detector import MAX_FACES, Detection
from tilesight.scoring.hands.notation import parse_tile
from tilesight.vision.classify.naming import name_faces
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.disputes import SURE
from tilesight.vision.tilesets.learn.faces import find_unlabelled
from tilesight.vision.tilesets.learn.lessons import Draft, TaughtFace
from tilesight.vision.tilesets.match.matching import Matcher
from tilesight.vision.tilesets.store.examples import sharp_picture
from tilesight.vision.view import open_view

Labels = Sequence[Mapping[str, Any]]
"""Each has a `tile` and a `box`, and perhaps a `photo` (from 0), an `angle` and a `group`."""

LEAST_SIDE = 8  # pixels
KNOWN_WELL = 0.95  # the chance of its label at which a face has nothing to teach
_MOST_OBLONG = 8  # a box's long side over its short one
_MOST_ACROSS = 500  # boxes, along the photo
_ROUNDING = 2  # pixels by which an edge may lie outside the photo
_SAME_FACE = 0.5  # the overlap of two boxes, over their union
_FIELDS = Fields("bad_faces")


async def draft_labels(host: Host, photos: Sequence[bytes], labels: Labels) -> Draft:
    """Takes the labels as they are. The networks only add each face's form, and any angle that is missing."""
    _check_count(labels)
    found = [await find_unlabelled(host, photo) for photo in photos]
    sizes = tuple(each.size for each in found)
    faces = []
    for label, told in _told(labels, sizes):
        same = [face for face in found[told.photo].faces if overlap(face.box, told.box)[0] > _SAME_FACE]
        for face in same[:1]:
            told = replace(told, form=told.form if face.form == BACK else face.form)
            if label.get("angle") is None and face.chances.get(told.tile, 0) > SURE:
                told = replace(told, angle=face.angle or 0)
        faces.append(told)
    if not faces:
        raise _FIELDS.refusal("faces", message("tileset.a_list").format(limit=MAX_FACES), labels)
    return Draft(sizes, tuple(faces))


async def draft_corrections(host: Host, matcher: Matcher, photo: bytes, labels: Labels) -> Draft:
    """The labelled faces that the set still reads wrongly or unsurely."""
    _check_count(labels)
    picture = (await open_view(host.pixels, photo)).picture
    size = picture.width, picture.height
    given = [told for _, told in _told(labels, [size])]
    picture = await sharp_picture(host.pixels, photo, size, [told.box for told in given])
    found = [Detection(scaled(told.box, 1 / picture.scale), {told.form: 1.0}) for told in given]
    read = await matcher.renamed(host, picture.pixels, await name_faces(host, picture.pixels, found))
    new = (
        replace(told, angle=face.angle or 0)
        for told, face in zip(given, read, strict=True)
        if face.chances.get(told.tile, 0) < KNOWN_WELL
    )
    return Draft((size,), tuple(new))


def _check_count(labels: Labels) -> None:
    if not isinstance(labels, list | tuple) or not 1 <= len(labels) <= MAX_FACES:
        raise _FIELDS.refusal("faces", message("tileset.a_list").format(limit=MAX_FACES), labels)


def _told(labels: Labels, sizes: Sequence[tuple[int, int]]) -> list[tuple[Mapping[str, Any], TaughtFace]]:
    """Each label with what it says, but for those in the group `ignored`, which nobody checks."""
    told = []
    for place, label in enumerate(labels):
        where = f"faces[{place}]"
        if not isinstance(label, Mapping) or "tile" not in label or "box" not in label:
            raise _FIELDS.refusal(where, message("tileset.a_face"), label)
        if label.get("group") != "ignored":
            photo = _FIELDS.whole(f"{where}.photo", label.get("photo") or 0, 0, len(sizes) - 1)
            angle = _FIELDS.number(f"{where}.angle", label.get("angle") or 0, -360, 360) % 360
            box, kind = _box(f"{where}.box", label["box"], sizes[photo]), parse_tile(label["tile"]).code
            told.append((label, TaughtFace(kind, photo, box, angle, usual_form(kind))))
    return told


def _box(where: str, edges: object, size: tuple[int, int]) -> Box:
    expected = message("tileset.a_box").format(least=LEAST_SIDE, width=size[0], height=size[1])
    if not isinstance(edges, list | tuple) or len(edges) != 4:
        raise _FIELDS.refusal(where, expected, edges)
    left, top, right, bottom = (
        min(limit, max(0, _FIELDS.number(where, edge, -_ROUNDING, limit + _ROUNDING)))
        for edge, limit in zip(edges, size * 2, strict=True)
    )
    short, long = sorted((right - left, bottom - top))
    if short < max(LEAST_SIDE, long / _MOST_OBLONG, max(size) / _MOST_ACROSS):
        raise _FIELDS.refusal(where, expected, edges)
    return left, top, right, bottom
