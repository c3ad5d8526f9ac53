"""Saving a marked-up picture without ever losing someone's photo.

Each picture that tilesight saves ends with a mark, which decoders pass over and editors drop. Only a file
with that mark is replaced unasked.
"""

import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilesight.base.errors import TilesightError
from tilesight.base.files import write_whole
from tilesight.base.messages import message
from tilesight.cli.arguments import bad_option
from tilesight.imaging.photos import PHOTO_SUFFIXES

if TYPE_CHECKING:
    from PIL.Image import Image

# Shaped as a `free` box, so that it is valid at the end of an AVIF or HEIF file too.
_MARK = b"\0\0\0\x19freemade by tilesight"
_JPEG_QUALITY = 90


def is_own_picture(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-len(_MARK), os.SEEK_END)
            return file.read() == _MARK
    except OSError:
        return False


def check_targets(targets: Iterable[Path], photos: Iterable[str], overwrite: bool) -> None:
    """Refuses to replace one of the `photos`; and without `overwrite`, any file that is not tilesight's."""
    originals = {_identity(photo) for photo in photos}
    for target in targets:
        if _identity(target) in originals:
            raise bad_option(message("command.overwrites").format(path=target))
        if not overwrite and _has_contents(target) and not is_own_picture(target):
            raise bad_option(message("command.not_ours").format(path=target))


def targets_for(photos: Sequence[str], annotate: str, *, as_several: bool) -> dict[str, Path]:
    """Where each photo's marked-up copy goes. Of several, `out.jpg` is numbered and `out` is a folder."""
    target = Path(annotate)
    if not (annotate.endswith(("/", os.sep)) or os.path.isdir(target)):  # noqa: PTH112 (never raises)
        if not as_several:
            return {photos[0]: target}
        if target.suffix.lower() in PHOTO_SUFFIXES:
            return {photo: target.with_stem(f"{target.stem}-{n}") for n, photo in enumerate(photos, 1)}
    stems = [Path(photo).stem for photo in photos]
    if len({stem.casefold() for stem in stems}) < len(stems):
        stems = [f"{number}-{stem}" for number, stem in enumerate(stems, 1)]
    return {photo: target / f"{stem}-annotated.jpg" for photo, stem in zip(photos, stems, strict=True)}


def save_picture(picture: "Image", path: Path) -> None:
    """In the format that the name gives, or as JPEG. Nothing is written unless it could be encoded."""
    encoded = io.BytesIO()
    encoded.name = path.name  # from which Pillow takes the format
    try:
        picture.save(encoded, None if path.suffix else "JPEG", quality=_JPEG_QUALITY)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, encoded.getvalue() + _MARK)
    except (OSError, ValueError, KeyError) as error:
        reason = getattr(error, "strerror", None) or error
        refusal = message("command.cannot_save").format(path=path, reason=reason)
        raise TilesightError("cannot_write", refusal) from None


def _has_contents(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113 (never raises)


def _identity(path: str | Path) -> object:
    """The same for every name of one file, links included."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return os.path.normcase(Path(path).absolute())
    return status.st_dev, status.st_ino
