"""What reading and scoring a photo give back."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

from tilesight.base.messages.text import Text
from tilesight.base.schema import FLAT, SPARSE, Json, OneOf, schema, write
from tilesight.imaging.pixels import Picture
from tilesight.scoring import Hand, Report, Tile
from tilesight.scoring.engine.questions import Questions, questions_of
from tilesight.vision.faces import SeenFace
from tilesight.vision.tilesets.learn.lessons import ImageSize

if TYPE_CHECKING:
    from PIL.Image import Image


@schema()
class FaceChange(NamedTuple):
    """How a runner-up takes one face differently."""

    face: int
    """Its place in the reply's `faces`."""
    change: Annotated[str, OneOf(("winning", "added", "left_out", "no_tile", "renamed"))]
    tile: Tile | None
    """What the runner-up takes it for; null if it leaves the face out."""
    message: Text
    """Short enough for a button."""


@schema()
@dataclass(frozen=True, order=True)
class FacePlace:
    """Where a face is in a runner-up's hand."""

    face: int
    tile: Tile
    group: str
    index: int | None


@schema()
class OtherReading(NamedTuple):
    """A runner-up, whose tiles differ from those of the reply's own hand."""

    hand: Hand
    chance: float
    rules: str
    """They differ from the reply's only if none were named, and the hand has another size."""
    norths: int
    """How many Norths are set aside."""
    changes: tuple[FaceChange, ...]
    places: tuple[FacePlace, ...]
    """Every face of this reading. The others are ignored."""


@schema()
class Offered(NamedTuple):
    """Answers that the photo suggests. They are never applied unasked."""

    dora_indicators: tuple[Tile, ...]


@schema()
class Recognition(NamedTuple):
    score: Annotated[Report, FLAT]
    image: ImageSize
    faces: tuple[SeenFace, ...]
    chance: float
    """That the hand's tiles are the right ones."""
    other_readings: tuple[OtherReading, ...]
    """Up to three runners-up, the likeliest first."""
    other_tiles: tuple[Tile, ...]
    """The other face-up tiles on the table, which `/v1/advice` counts as gone."""
    truncated: Annotated[bool, SPARSE] = False
    """Present when the photo may show more faces than are listed."""
    tileset: Annotated[str | None, SPARSE] = None
    """The learnt set that named the faces, if one did."""
    offered: Annotated[Offered | None, SPARSE] = None
    questions: Annotated[Questions | None, SPARSE] = None
    """On request, what `/v1/questions` gives for this hand."""
    preview: Annotated[str | None, SPARSE] = None
    """On request, the upright photo, reduced and unmarked, as a JPEG `data:` URL."""
    annotated: Annotated[str | None, SPARSE] = None
    """On request, the marked photo as a JPEG `data:` URL."""


@dataclass(frozen=True)
class Reading:
    """The faces in a photo. Sizes and boxes are in pixels of the upright photo."""

    width: int
    height: int
    faces: tuple[SeenFace, ...]
    _picture: Picture = field(repr=False, compare=False)
    truncated: bool = field(default=False, kw_only=True)
    """Whether the limit of `MAX_FACES` was reached, so that the photo may show more."""
    tileset: str | None = field(default=None, kw_only=True)
    """The learnt set that named the faces, if one did."""

    def to_json(self, language: str = "en") -> Json:
        return {
            "image": write(ImageSize(self.width, self.height)),
            "faces": [face.to_json() for face in self.faces],
            **({"truncated": True} if self.truncated else {}),
            **({"tileset": self.tileset} if self.tileset else {}),
        }

    def annotated(self) -> "Image":
        """The photo, perhaps reduced, with each face boxed and named."""
        from tilesight.vision.annotation import annotate

        return annotate(self._picture, self.faces, self._doubted())

    def _doubted(self) -> set[int]:
        return set()


@dataclass(frozen=True)
class ScoredPhoto(Reading):
    """A photo's faces, and the report on the hand that they make."""

    report: Report
    indicators: tuple[Tile, ...] = ()
    """Tiles that look like dora indicators, where the rules need those and none were given."""
    chance: float = 1
    """That the hand's tiles are the right ones."""
    other_readings: tuple[OtherReading, ...] = ()
    """Up to three runners-up, the likeliest first."""
    other_tiles: tuple[Tile, ...] = ()
    """The face-up tiles that are surely named and not in the hand, which are gone."""
    _questions: Questions | None = field(default=None, repr=False, compare=False)

    def with_questions(self) -> "ScoredPhoto":
        """The same, with the hand's open questions in its JSON."""
        return replace(self, _questions=questions_of(self.report))

    def json_form(self) -> Recognition:
        return Recognition(
            self.report,
            ImageSize(self.width, self.height),
            self.faces,
            self.chance,
            self.other_readings,
            self.other_tiles,
            self.truncated,
            self.tileset,
            Offered(self.indicators) if self.indicators else None,
            self._questions,
        )

    def to_json(self, language: str = "en") -> Json:
        data: Json = write(self, language)
        return data

    def _doubted(self) -> set[int]:
        return {place for doubt in self.report.review for place in doubt.faces}
