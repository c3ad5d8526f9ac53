"""Photos with no tile in them, from which the networks learn to find nothing."""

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


def _photo(path: Path) -> LabelledPhoto:
    try:
        size = upright_size(path)
    except TilesightError as error:
        raise bad_dataset(path, str(error).rstrip(".")) from None
    return LabelledPhoto(path, *size, (), f"clutter/{path.parent.name}", backs_boxed=True)
