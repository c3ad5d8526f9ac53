"""Puts a dataset's boxes into the pixels of the upright photo."""

import math
from collections.abc import Mapping

from PIL import ExifTags, Image

from tilesight.base.errors import TilesightError
from tilesight.datasets.formats.found import FoundPhoto, around
from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.boxes import Box
from tilesight.imaging.decoding import upright_size
from tilesight.imaging.labels.class_names import Meaning
from tilesight.imaging.labels.label_files import bad_dataset

_TALL = 1.1


def placed(
    found: FoundPhoto, meanings: Mapping[str, Meaning], source: str, backs_boxed: bool
) -> LabelledPhoto:
    """Boxes are cut at the photo's edge. Those with nothing left, and repeats, are dropped."""
    try:
        width, height = upright_size(found.path)
    except TilesightError as error:
        raise bad_dataset(found.path, str(error).rstrip(".")) from None
    across, down = found.frame or (width, height)
    if not (0 < across < math.inf and 0 < down < math.inf):
        raise bad_dataset(found.path, f"its labels give its size as {across:g} x {down:g}")
    orientation = _stored_orientation(found) if (across, down) == (height, width) != (width, height) else 1
    boxes = []
    for name, (left, top, right, bottom) in found.boxes:
        shares = _upright((left / across, top / down, right / across, bottom / down), orientation)
        left, top, right, bottom = (min(max(share, 0.0), 1.0) for share in shares)
        if (right - left) * width >= 1 and (bottom - top) * height >= 1:
            box, meaning = (left * width, top * height, right * width, bottom * height), meanings[name]
            angle = 0.0 if found.is_crop and meaning.form == "tile" and height > _TALL * width else None
            boxes.append(
                LabelledBox(
                    box,
                    meaning.kind,
                    meaning.form,
                    angle,
                    meaning.lettering_only,
                    meaning.either,
                    meaning.red,
                )
            )
    unique = tuple(dict.fromkeys(boxes))
    return LabelledPhoto(
        found.path, width, height, unique, source, found.fully_boxed, backs_boxed, found.is_crop
    )


def _stored_orientation(found: FoundPhoto) -> int:
    """Some labelling tools ignore EXIF rotation, which shows in a width and height that are swapped."""
    with Image.open(found.path) as image:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation not in (5, 6, 7, 8):
        raise bad_dataset(found.path, "the picture has been turned since it was labelled")
    return int(orientation)


def _upright(shares: Box, orientation: int) -> Box:
    if orientation == 1:
        return shares
    points = []
    for x, y in (shares[:2], shares[2:]):
        points += [1 - y if orientation in (6, 7) else y, 1 - x if orientation in (7, 8) else x]
    return around(points)
