"""A set as one file: a ZIP of `set.json` and a JPEG for each face. The same file is stored and exported."""

import io
import json
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.base.schema import SPARSE, AtMost, OneOf, Range, read, schema, write
from tilesight.imaging.crops import Pixels
from tilesight.imaging.kinds import ALL_KINDS, FORMS
from tilesight.imaging.photos import is_jpeg
from tilesight.imaging.pixels import PixelHost
from tilesight.vision.tilesets.store import names
from tilesight.vision.tilesets.store.examples import CORRECTION, SHEET, Example

FORMAT = 2
INDEX = "set.json"
MAX_FACES = 500
MAX_BYTES = 40_000_000
MAX_INDEX_BYTES = 1_000_000
MAX_CROP_BYTES = 200_000
MAX_SIDE = 256  # of a crop, in pixels

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, OverflowError)
_THE_FILE = message("tileset.the_file")
_Edge = Annotated[float, Range(0, 10**6)]
_DIRECTORY_BYTES = 100 * MAX_FACES  # at the end of a file


@schema()
class _Entry(NamedTuple):
    """A face in the index. Format 1 had no `none` among the kinds, and none of the last three fields."""

    tile: Annotated[str, OneOf(ALL_KINDS)]
    crop: str
    box: tuple[_Edge, _Edge, _Edge, _Edge]
    angle: Annotated[float, Range(0, 360)]
    form: Annotated[str, OneOf(FORMS)]
    source: Annotated[str, OneOf((SHEET, CORRECTION))]
    photo: Annotated[str, AtMost(64), SPARSE] = ""
    place: Annotated[tuple[_Edge, _Edge, _Edge, _Edge] | None, SPARSE] = None
    confirmed: Annotated[bool, SPARSE] = False


@dataclass(frozen=True)
class LearntSet:
    name: str
    examples: tuple[Example, ...]

    def __post_init__(self) -> None:
        check_count(len(self.examples))


def check_count(count: int) -> None:
    if count > MAX_FACES:
        raise TilesightError(
            "too_large", message("tileset.archive_too_many").format(limit=MAX_FACES, count=count)
        )


def pack(learnt: LearntSet) -> bytes:
    crops = {f"crops/{place:03}-{example.kind}.jpg": example for place, example in enumerate(learnt.examples)}
    faces = [
        _Entry(e.kind, path, e.box, e.angle, e.form, e.source, e.photo, e.place, e.confirmed)
        for path, e in crops.items()
    ]
    index = json.dumps({"format": FORMAT, "name": learnt.name, "faces": write(faces)}, ensure_ascii=False)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # A bare ZipInfo carries no date, so that one set always gives the same bytes.
        archive.writestr(zipfile.ZipInfo(INDEX), index)
        for path, example in crops.items():
            archive.writestr(zipfile.ZipInfo(path), example.jpeg)
    _check_size(_THE_FILE, packed.tell(), MAX_BYTES)
    return packed.getvalue()


def stamp(data: bytes) -> tuple[int, int]:
    """Tells files apart without reading them whole: a ZIP ends with a checksum of each entry."""
    return len(data), hash(data[-_DIRECTORY_BYTES:])


def unpack(data: bytes) -> LearntSet:
    """Checks all but the pixels. Nothing is extracted: the names inside only look up entries."""
    _check_size(_THE_FILE, len(data), MAX_BYTES)
    if data.count(b"PK\x01\x02") > 8 * MAX_FACES:  # zipfile would build an object for every entry
        raise _damaged("ZIP")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS:
        raise _damaged("ZIP") from None
    # Unzipping a set and zipping its folder again puts everything one level down.
    found = [path for path in archive.namelist() if PurePosixPath(path).name == INDEX]
    index_path = min(found, key=len, default=INDEX)
    try:
        index = json.loads(_entry(archive, index_path, MAX_INDEX_BYTES))
        version = read(Annotated[int, Range(1, 10**6)], index["format"], "bad_tileset", "format")
    except (ValueError, RecursionError, TypeError, KeyError):
        raise _damaged(INDEX) from None
    if version > FORMAT:
        raise TilesightError("newer_tileset", message("tileset.newer").format(found=version, known=FORMAT))
    faces = index.get("faces")
    if not isinstance(faces, list):
        raise _damaged("faces")
    check_count(len(faces))
    folder = index_path.removesuffix(INDEX)
    examples = (_example(archive, folder, f"faces[{place}]", face) for place, face in enumerate(faces))
    return LearntSet(names.checked(index.get("name")), tuple(examples))


async def pixels_of(host: PixelHost, example: Example) -> Pixels:
    """Refuses a crop that cannot be decoded, is too large, or does not hold its box."""
    with suppress(TilesightError):
        picture = await host.decode(example.jpeg, MAX_SIDE)
        if example.box[2] <= picture.width <= MAX_SIDE and example.box[3] <= picture.height <= MAX_SIDE:
            return picture.pixels
    raise _damaged(f"crops/*-{example.kind}.jpg")


def _example(archive: zipfile.ZipFile, folder: str, where: str, face: object) -> Example:
    if not isinstance(face, dict):
        raise _damaged(where)
    known = {key: face[key] for key in _Entry._fields if key in face}
    kind, crop, edges, angle, form, source, photo, place, confirmed = read(
        _Entry, known, "bad_tileset", where, dotted=True
    )
    left, top, right, bottom = map(float, edges)  # an example's id is made from their spelling
    jpeg = _entry(archive, folder + crop, MAX_CROP_BYTES)
    if not is_jpeg(jpeg):
        raise _damaged(quoted(crop))
    if min(right - left, bottom - top) < 2:
        raise _damaged(f"{where}.box")
    return Example(
        kind, jpeg, (left, top, right, bottom), float(angle), form, source, photo, place, confirmed
    )


def _entry(archive: zipfile.ZipFile, path: str, limit: int) -> bytes:
    try:
        entry = archive.getinfo(path)
        # zipfile bounds what it inflates for these two methods only.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged(quoted(path))
        with archive.open(entry) as file:
            data = file.read(limit + 1)
    except (*_ZIP_ERRORS, KeyError):
        raise _damaged(quoted(path)) from None
    _check_size(quoted(path), len(data), limit)
    return data


def _check_size(part: str | Text, size: int, limit: int) -> None:
    if size > limit:
        raise TilesightError(
            "too_large", message("tileset.too_large").format(part=part, limit=f"{limit // 1000:,}")
        )


def _damaged(part: str) -> TilesightError:
    return TilesightError("bad_tileset", message("tileset.damaged").format(part=part))
