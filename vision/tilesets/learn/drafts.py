"""A lesson's steps before it is stored: its draft, its picture and its examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.imaging.boxes import scaled
from tilesight.imaging.kinds import NOT_A_TILE
from tilesight.imaging.photos import photo_bytes
from tilesight.models.classifier import spec_of
from tilesight.scoring.hands.tiles import Tile
from tilesight.vision.faces import Mark
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.hands import draft_hands, parse_hand
from tilesight.vision.tilesets.learn.labels import Labels, draft_labels
from tilesight.vision.tilesets.learn.lessons import Draft, in_photo
from tilesight.vision.tilesets.learn.rows import Rows, parse_rows
from tilesight.vision.tilesets.learn.sheets import draft_sheets
from tilesight.vision.tilesets.store.archive import check_count
from tilesight.vision.tilesets.store.examples import Example, checksum, cut, sharp_picture

Texts = str | Sequence[str]
"""One for each photo."""

MAX_PHOTOS = 12
_PICTURE_QUALITY = 85


async def draft_of(
    host: Host,
    photos: Sequence[bytes],
    rows: Texts | None = None,
    hands: Texts | None = None,
    faces: Labels | None = None,
    *,
    any_order: bool = False,
) -> Draft:
    spec_of(host.networks)
    layouts, typed = parsed_labels(len(photos), rows, hands, faces)
    await _check_photos(host, photos)
    if faces is not None:
        return await draft_labels(host, photos, faces)
    if typed:
        return await draft_hands(host, photos, typed)
    return await draft_sheets(host, photos, layouts or None, any_order=any_order and not layouts)


def parsed_labels(
    count: int, rows: Texts | None, hands: Texts | None, faces: Labels | None = None
) -> tuple[list[Rows], list[list[str]]]:
    """The rows and the hands for so many photos. At least one of the lists is empty."""
    if not 1 <= count <= MAX_PHOTOS:
        text = message("tileset.photo_count").format(limit=MAX_PHOTOS, count=count)
        raise TilesightError("too_large" if count else "no_photo", text)
    if bool(rows) + bool(hands) + (faces is not None) > 1:
        raise TilesightError("bad_rows", message("tileset.one_way"))
    layouts = [parse_rows(text) for text in _one_each(rows, count, message("tileset.rows_count"))]
    check_count(sum(len(row) for layout in layouts for row in layout))
    return layouts, [parse_hand(text) for text in _one_each(hands, count, message("tileset.hands_count"))]


async def examples_of(host: Host, photos: Sequence[bytes], draft: Draft, source: str) -> list[Example]:
    """One for each of the draft's faces, in order, and then for the far ends of its cards."""
    taught, examples = [*draft.faces, *draft.far_ends], {}
    for number, (photo, size) in enumerate(zip(photos, draft.sizes, strict=True)):
        if faces := [face for face in taught if face.photo == number]:
            sharp = await sharp_picture(host.pixels, photo, size, [face.box for face in faces])
            photo_id = checksum(photo)
            for face in faces:
                box, (left, top, right, bottom) = scaled(face.box, 1 / sharp.scale), map(round, face.box)
                example = await cut(host.pixels, sharp.pixels, box, face.tile, face.angle, face.form, source)
                examples[face] = replace(example, photo=photo_id, place=(left, top, right, bottom))
    return [examples[face] for face in taught]


async def picture_of(host: Host, photos: Sequence[bytes], draft: Draft) -> bytes:
    """One JPEG of the photos, one above another, with what each face was taken for. It needs Pillow."""
    from tilesight.vision.annotation import LONG_SIDE, marked

    doubted, pages = {place for warning in draft.warnings for place in warning.faces}, []
    for number, photo in enumerate(photos):
        labels = [
            Mark(f.box, "-" if f.tile == NOT_A_TILE else Tile(f.tile), i in doubted)
            for i, f in enumerate(draft.faces)
            if f.photo == number
        ]
        counted = draft.counts[number] if draft.counts else ()
        pages.append(marked(await host.pixels.decode(photo, LONG_SIDE), counted or labels))
    width = max(page.shape[1] for page in pages)
    padded = [np.pad(page, ((0, 0), (0, width - page.shape[1]), (0, 0))) for page in pages]
    return await host.pixels.encode(np.concatenate(padded), _PICTURE_QUALITY)


def _one_each(given: Texts | None, photos: int, refusal: Text) -> Sequence[str]:
    texts = [given] if given and isinstance(given, str) else given or ()
    if texts and len(texts) != photos:
        raise TilesightError("bad_rows", refusal.format(photos=photos, rows=len(texts)))
    return texts


async def _check_photos(host: Host, photos: Sequence[bytes]) -> None:
    """Says which of several photos cannot be used, before the slow work on the others."""
    for number, photo in enumerate(photos if len(photos) > 1 else ()):
        try:
            await host.pixels.decode(photo_bytes(photo), 1)
        except TilesightError as error:
            raise TilesightError(error.code, in_photo(error.message, number, len(photos))) from None
