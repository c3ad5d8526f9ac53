"""Gathers the user's artwork, backgrounds and fonts, and refuses any that cannot be used."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image, ImageFont

from tilesight.base.errors import TilesightError
from tilesight.datasets.faces import art, fonts
from tilesight.datasets.faces.tile_sets import Materials
from tilesight.imaging.decoding import upright_size


def _files(place: Path, suffixes: Sequence[str], what: str) -> list[Path]:
    found = [
        path
        for path in ([place] if place.is_file() else sorted(place.rglob("*")))
        if path.suffix.lower() in suffixes
    ]
    found = [path for path in found if not path.name.startswith(".")]
    if not found:
        raise TilesightError("bad_option", f"There are no {what} at {str(place)!r}.")
    return found


def _check(paths: Sequence[Path], read: Callable[[Path], object]) -> None:
    for path in paths:
        try:
            read(path)
        except (OSError, TilesightError) as error:
            raise TilesightError("bad_option", f"{str(path)!r} cannot be used: {error}") from None


def _load_picture(path: Path) -> None:
    upright_size(path)  # applies the limits
    with Image.open(path) as image:
        image.load()


def gather_materials(
    artwork: Sequence[Path],
    backgrounds: Sequence[Path],
    typefaces: Sequence[Path],
    clutter: Sequence[Path] = (),
) -> Materials:
    designs = []
    for place in artwork:
        if not (found := art.find_artwork(place)):
            raise TilesightError("bad_option", f"There are no faces, named like 5m.png, at {str(place)!r}.")
        designs += found
    tops = [path for place in backgrounds for path in _files(place, art.SUFFIXES, "pictures")]
    photos = [path for place in clutter for path in _files(place, art.SUFFIXES, "pictures")]
    chosen = [path for place in typefaces for path in _files(place, fonts.SUFFIXES, "fonts")]
    _check(
        [*tops, *photos, *(path for design in designs for paths in design.values() for path in paths)],
        _load_picture,
    )
    _check(chosen, ImageFont.truetype)
    return Materials(chosen or fonts.SHIPPED_FONTS, designs, tops, photos)
