"""What reading and scoring a photo give back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tilesight.base.messages import message
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.imaging.pixels import Picture
from tilesight.models.detector import MAX_FACES
from tilesight.scoring import Doubt, Hand, Report, Tile
from tilesight.vision.classify.red_fives import is_red
from tilesight.vision.faces import Face, SeenFace, in_reading_order
from tilesight.vision.layout import Finding, Layout

if TYPE_CHECKING:
    from PIL.Image import Image

Place = tuple[str, int | None]  # a group, and the index in that list of the hand

_ALTERNATIVES, _LEAST_ALTERNATIVE = 3, 0.002
_SURE = 0.85  # the chance of a name


@dataclass(frozen=True)
class Seen:
    """The faces in a picture, before any hand is made of them."""

    picture: Picture
    faces: Sequence[Face]
    truncated: bool = False
    quarters: int = 0  # the turns that brought them upright, which will serve for the next frame too


@dataclass(frozen=True)
class Reading:
    """The faces in a photo. Sizes and boxes are in pixels of the upright photo."""

    width: int
    height: int
    faces: tuple[SeenFace, ...]
    _picture: Picture = field(repr=False, compare=False)
    truncated: bool = field(default=False, kw_only=True)
    """Whether the limit of `MAX_FACES` was reached, so that the photo may show more."""

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "image": {"width": self.width, "height": self.height},
            "faces": [f.to_json() for f in self.faces],
            **({"truncated": True} if self.truncated else {}),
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

    @property
    def other_tiles(self) -> tuple[Tile, ...]:
        """The face-up tiles that are surely named and not in the hand, which are gone."""
        others = (face for face in self.faces if face.group == "ignored" and face.confidence > _SURE)
        return tuple(sorted(face.tile for face in others if face.tile.code != BACK))

    def to_json(self, language: str = "en") -> dict[str, Any]:
        data = {"rules": self.report.rules.name, **super().to_json(language), **self.report.to_json(language)}
        offered = {"dora_indicators": [tile.code for tile in self.indicators]}
        return data | {"offered": offered} if self.indicators else data

    def _doubted(self) -> set[int]:
        return {place for doubt in self.report.review for place in doubt.faces}


def reading_of(seen: Seen) -> Reading:
    picture, faces = seen.picture, tuple(_shown(face, face.kind) for face in in_reading_order(seen.faces))
    return Reading(picture.width, picture.height, faces, picture, truncated=seen.truncated)


def scored_photo(
    seen: Seen,
    layout: Layout,
    hand: Hand,
    report: Report,
    findings: Sequence[Finding],
    indicators: tuple[Tile, ...],
) -> ScoredPhoto:
    """`hand` has the layout's tiles, perhaps regrouped by the player."""
    picture, places = seen.picture, _places_in(hand, layout)
    faces = [face for face in in_reading_order(seen.faces) if layout.kinds.get(face) != NOT_A_TILE]
    review = [
        Doubt(code, text, tuple(faces.index(face) for face in about if face in faces))
        for code, text, about in findings
    ]
    shown = tuple(_shown(f, layout.kinds.get(f, f.kind), places.get(f, ("ignored", None))) for f in faces)
    return ScoredPhoto(
        picture.width,
        picture.height,
        shown,
        picture,
        report.with_doubts(review),
        indicators,
        truncated=seen.truncated,
    )


def limit_findings(seen: Seen) -> list[Finding]:
    text = message("photo.too_many_faces").format(limit=MAX_FACES)
    return [("too_many_faces", text, ())] if seen.truncated else []


def _shown(face: Face, kind: str, place: Place | tuple[None, None] = (None, None)) -> SeenFace:
    others = [(k, chance) for k, chance in face.chances.items() if k not in (kind, NOT_A_TILE)][
        :_ALTERNATIVES
    ]
    left, top, right, bottom = map(round, face.box)
    return SeenFace(
        Tile(kind),
        round(face.chances.get(kind, 0), 3),
        tuple((Tile(k), round(chance, 3)) for k, chance in others if chance >= _LEAST_ALTERNATIVE),
        (left, top, right, bottom),
        round(face.angle or 0) % 360,
        place[0],
        place[1],
        is_red(face, kind),
    )


def _places_in(hand: Hand, layout: Layout) -> Mapping[Face, Place]:
    places: dict[Face, Place] = {}
    unmatched = list(enumerate(hand.melds))
    stands_for = dict(layout.kinds)
    for meld, faces in layout.groups.melds:
        same = (pair for pair in unmatched if pair[1].tiles == meld.tiles)
        if match := next(same, None):
            unmatched.remove(match)
            places.update(dict.fromkeys(faces, ("meld", match[0])))
        else:
            missing = list(meld.tiles)
            for face in sorted(faces, key=lambda face: stands_for[face] == BACK):
                stands_for[face] = missing[0].code if stands_for[face] == BACK else stands_for[face]
                missing.remove(Tile(stands_for[face]))
    pool = defaultdict(list)
    for face in sorted(layout.faces, key=lambda face: face is layout.groups.winning):
        if face not in places:
            pool[stands_for[face]].append(face)

    def take(tiles: Iterable[Tile], group: str, index: int, end: int = 0) -> None:
        for tile in tiles:
            if faces := pool[tile.code] or pool[BACK]:
                places[faces.pop(end)] = (group, index)

    take([hand.winning_tile] if hand.winning_tile else [], "winning", 0, end=-1)
    for index, meld in unmatched:
        take(meld.tiles, "meld", index)
    for group, tiles in (("concealed", hand.concealed), ("bonus", hand.bonus)):
        for index, tile in enumerate(tiles):
            take([tile], group, index)
    return places
