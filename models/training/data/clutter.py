"""Photos that come without labels: clutter, in which there is nothing to find, and unlabelled tiles."""

from dataclasses import replace
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.datasets.formats.found import Files
from tilesight.datasets.labelled import LabelledPhoto
from tilesight.imaging.decoding import upright_size
from tilesight.imaging.labels.label_files import bad_dataset


def read_clutter(place: Path) -> list[LabelledPhoto]:
    """A photo, or all those under a folder. Each subfolder counts as a source of its own."""
    if not (paths := [place] if place.is_file() else Files(place).pictures):
        raise bad_dataset(place, "there are no pictures in it")
    return [_photo(path.absolute()) for path in paths]


def read_unlabelled(place: Path) -> list[LabelledPhoto]:
    """The same for photos of tiles that nobody has boxed."""
    return [
        replace(photo, source=photo.path.parent.name, fully_boxed=False, backs_boxed=False)
        for photo in read_clutter(place)
    ]


def _photo(path: Path) -> LabelledPhoto:
    try:
        size = upright_size(path)
    except TilesightError as error:
        raise bad_dataset(path, str(error).rstrip(".")) from None
    return LabelledPhoto(path, *size, (), f"clutter/{path.parent.name}", backs_boxed=True)
