"""What teaching a set reports: which face was taken for which tile, and what looked wrong."""

from dataclasses import dataclass, field
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.imaging.boxes import Box
from tilesight.vision.faces import Mark


@dataclass(frozen=True)
class TileSetInfo:
    name: str
    tiles: tuple[str, ...]  # the kinds that it knows, in their usual order
    faces: int  # how many pictures it keeps
    damaged: bool = False  # its file cannot be read, so it can only be removed or replaced

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {"name": self.name, "tiles": list(self.tiles), "faces": self.faces, "damaged": self.damaged}


@dataclass(frozen=True)
class TaughtFace:
    tile: str
    photo: int  # counted from 0
    box: Box  # in the upright photo's pixels
    angle: float = 0  # degrees clockwise from upright
    form: str = "tile"

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {"tile": self.tile, "photo": self.photo, "box": [round(edge) for edge in self.box]}


@dataclass(frozen=True)
class Caution:
    """A warning about a lesson. docs/tile-sets.md lists the codes."""

    code: str
    message: Text
    faces: tuple[int, ...] = ()  # places in the lesson's `faces`

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {"code": self.code, "faces": list(self.faces), "message": self.message.render(language)}


@dataclass(frozen=True)
class Draft:
    """A lesson before it is stored: the result of `TileSets.check`."""

    sizes: tuple[tuple[int, int], ...]  # of the upright photos
    faces: tuple[TaughtFace, ...]
    warnings: tuple[Caution, ...] = ()
    far_ends: tuple[TaughtFace, ...] = ()  # of cards: learnt as well, but not listed
    counts: tuple[tuple[Mark, ...], ...] = ()  # by photo: the faces numbered, where they do not fit the rows

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "photos": [{"width": width, "height": height} for width, height in self.sizes],
            "faces": [face.to_json(language) | {"angle": round(face.angle) % 360} for face in self.faces],
            "warnings": [warning.to_json(language) for warning in self.warnings],
        }


@dataclass(frozen=True)
class Lesson:
    """The result of `TileSets.learn` or `TileSets.improve`."""

    tileset: TileSetInfo
    faces: tuple[TaughtFace, ...]
    warnings: tuple[Caution, ...]
    picture: bytes = field(repr=False)
    """A JPEG of the photos, one above another, with what each face was taken for."""

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "tileset": self.tileset.to_json(language),
            "faces": [face.to_json(language) for face in self.faces],
            "warnings": [warning.to_json(language) for warning in self.warnings],
        }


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
