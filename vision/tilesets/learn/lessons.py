"""What teaching a set reports: which face was taken for which tile, and what looked wrong."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import HIDDEN, SPARSE, DocumentedAs, Json, WrittenBy, schema, write
from tilesight.imaging.boxes import Box
from tilesight.scoring import Doubt
from tilesight.vision.faces import Mark

_Box = Annotated[Box, WrittenBy(lambda box: [round(edge) for edge in box]), DocumentedAs(list[float])]


@schema("TileSet")
@dataclass(frozen=True)
class TileSetInfo:
    name: str
    tiles: tuple[str, ...]
    """The kinds that it knows."""
    faces: int
    """How many pictures it keeps."""
    damaged: bool = False
    """Its file cannot be read, so it can only be removed or replaced."""
    can_restore: Annotated[bool, SPARSE] = False
    """It replaced a set, which can be brought back."""

    def to_json(self, language: str = "en") -> Json:
        return dict(write(self, language))


@schema()
@dataclass(frozen=True)
class TaughtFace:
    tile: str
    """Its kind, or `none` for a thing that is no tile."""
    photo: int
    """Counted from 0."""
    box: _Box
    angle: Annotated[float, HIDDEN] = 0
    form: Annotated[str, HIDDEN] = "tile"
    confidence: Annotated[float, HIDDEN] = 1
    id: Annotated[str | None, SPARSE] = None
    """What the set calls its picture of this face."""


@schema()
class CheckedFace(NamedTuple):
    tile: str
    photo: int
    """Counted from 0."""
    box: _Box
    angle: float
    """Degrees clockwise from upright."""
    confidence: float
    """The model's own chance of this label."""


@schema()
class ImageSize(NamedTuple):
    """Of the photo once upright. Boxes are in these pixels."""

    width: int
    height: int


@schema()
class LessonCheck(NamedTuple):
    photos: list[ImageSize]
    faces: list[CheckedFace]
    warnings: tuple[Doubt, ...]
    preview: Annotated[str | None, SPARSE] = None
    """On request, the first photo as a JPEG `data:` URL."""


@dataclass(frozen=True)
class Draft:
    """A lesson before it is stored: the result of `TileSets.check`."""

    sizes: tuple[tuple[int, int], ...]  # of the upright photos
    faces: tuple[TaughtFace, ...]
    warnings: tuple[Doubt, ...] = ()
    far_ends: tuple[TaughtFace, ...] = ()  # of cards: learnt as well, but not listed
    counts: tuple[tuple[Mark, ...], ...] = ()  # by photo: the faces numbered, where they do not fit the rows

    def json_form(self) -> LessonCheck:
        faces = [
            CheckedFace(f.tile, f.photo, f.box, round(f.angle) % 360, round(f.confidence, 3))
            for f in self.faces
        ]
        return LessonCheck([ImageSize(*size) for size in self.sizes], faces, self.warnings)

    def to_json(self, language: str = "en") -> Json:
        return dict(write(self, language))


@schema()
@dataclass(frozen=True)
class Lesson:
    """What was learnt."""

    tileset: TileSetInfo
    faces: tuple[TaughtFace, ...]
    warnings: tuple[Doubt, ...]
    picture: Annotated[bytes, HIDDEN] = field(default=b"", repr=False)
    """A JPEG of the photos, one above another, with what each face was taken for."""
    annotated: Annotated[str | None, SPARSE] = field(default=None, repr=False)
    """On request, what was taken for what: a JPEG `data:` URL."""

    def to_json(self, language: str = "en") -> Json:
        return dict(write(self, language))


@dataclass(frozen=True)
class LearntFace:
    """One of the pictures that a set keeps."""

    id: str
    tile: str  # or `none`
    picture: bytes = field(repr=False)  # a JPEG, with a margin round the face
    angle: float  # degrees clockwise from upright


class SheetError(TilesightError):
    """Photos that were not learnt, with a JPEG of what was seen.

    The code is `sheet_mismatch`, `hand_mismatch` or `disputed_labels`.
    """

    def __init__(self, code: str, message: str | Text, picture: bytes = b"") -> None:
        super().__init__(code, message)
        self.picture = picture


def in_photo(text: Text, number: int, photos: int) -> Text:
    """Says which photo, counted from 0, a message is about, if there are several."""
    return message("tileset.sheets_in_photo").format(photo=number + 1, message=text) if photos > 1 else text
