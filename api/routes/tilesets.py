"""Learning, listing and removing tile sets: the only routes that store anything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from tilesight.api.routes import route
from tilesight.api.routes.photos import data_url, preview
from tilesight.base.inputs import parse_json
from tilesight.base.schema import JSON_TEXT, AtMost, DocumentedAs, Json, ReadBy, schema
from tilesight.scoring import TilesightError
from tilesight.vision.host import Host
from tilesight.vision.tilesets import keeping, teaching
from tilesight.vision.tilesets.learn.lessons import Lesson, LessonCheck, SheetError, TileSetInfo
from tilesight.vision.tilesets.learn.rows import STANDARD_SHEETS, Rows, parse_rows
from tilesight.vision.tilesets.store.archive import MAX_FACES

MAX_PHOTOS = 8
_TAG, _A_SET = "tile sets", "/v1/tilesets/{name}"

# Whoever takes the faces checks them, since a photo's reply may be sent back with all its other fields.
_Faces = Annotated[
    Any,
    ReadBy(lambda given: parse_json(given, "bad_request") if isinstance(given, str) else given),
    DocumentedAs(str),
]


@schema()
class Sheet(NamedTuple):
    """A standard order in which to lay out tiles for learning."""

    name: str
    rows: Rows


@schema()
class TileSets(NamedTuple):
    tilesets: list[TileSetInfo]
    sheets: list[Sheet]


@schema()
class NamedSet(NamedTuple):
    name: str


@dataclass(frozen=True, kw_only=True)
class _LessonLabels:
    rows: list[str] | None = None
    """One for each photo: a standard sheet's name, or rows such as `123m / 456p`. With no labels at all,
    learning needs each photo to show a standard sheet."""
    hands: list[str] | None = None
    """In place of `rows`, each photo's hand in the notation."""


@schema()
@dataclass(frozen=True, kw_only=True)
class CheckForm(_LessonLabels):
    preview: bool = False
    """Adds `preview`, of the first photo, to the reply."""


@schema()
@dataclass(frozen=True, kw_only=True)
class SheetForm(_LessonLabels):
    name: str
    faces: _Faces = None
    """In place of `rows`, a check's `faces` as JSON, corrected."""
    add: bool = False
    """If the name is taken, add to that set."""
    replace: bool = False
    """If the name is taken, start that set afresh."""
    accept_disputed: bool = False
    """Keep labels that the model takes for a mistake."""
    annotate: bool = False
    """Adds `annotated` to the reply, or to the error."""


@schema()
class CorrectionForm(NamedTuple):
    name: str
    faces: _Faces
    """The reply's `faces` as JSON, with each wrong `tile` put right. `none` marks a thing that is no tile."""
    create: bool = False
    """Makes the set if it is not there."""
    forget: Annotated[tuple[str, ...], JSON_TEXT, AtMost(MAX_FACES)] = ()
    """The ids of faces to take out first, such as those that this hand taught before."""


@schema()
class ImportFields(NamedTuple):
    name: str | None = None
    """By default, the one in the file."""
    replace: bool = False
    """If the name is taken, replace that set."""


@schema()
class LearntFace(NamedTuple):
    id: str
    tile: str
    """Its kind, or `none` for a thing that is no tile."""
    picture: str
    """A JPEG `data:` URL."""
    angle: float
    """Degrees clockwise from upright."""


@schema()
class LearntFaces(NamedTuple):
    faces: list[LearntFace]


@schema()
class FaceChanges(NamedTuple):
    name: str
    relabel: Annotated[dict[str, str] | None, AtMost(MAX_FACES)] = None
    """New labels, by the faces' ids."""
    remove: Annotated[tuple[str, ...], AtMost(MAX_FACES)] = ()
    """The ids of faces to take out."""


class _PicturedError(TilesightError):
    """A refused lesson, with a picture of what was seen."""

    def __init__(self, error: SheetError) -> None:
        super().__init__(error.code, error.message, error.fields)
        self.picture = error.picture

    def to_json(self, language: str = "en") -> Json:
        return {"error": super().to_json(language)["error"] | {"annotated": data_url(self.picture)}}


@route("GET", "/v1/tilesets", _TAG, refusals=(507,))
async def list_tilesets(host: Host) -> TileSets:
    """The learnt sets, and the standard sheets from which one can be learnt."""
    sheets = [Sheet(name, parse_rows(name)) for name in STANDARD_SHEETS]
    return TileSets(await keeping.list_sets(host.store), sheets)


@route("GET", _A_SET, _TAG, refusals=(404, 507))
async def get_tileset(request: NamedSet, host: Host) -> TileSetInfo:
    """The set that this name stands for. Letter case, width and extra spaces make no difference."""
    return await keeping.describe(host.store, request.name)


@route("POST", "/v1/lessons", _TAG, most_photos=MAX_PHOTOS)
async def check_tileset(request: CheckForm, host: Host, photos: Sequence[bytes]) -> LessonCheck:
    """Says what each face in the photos would be learnt as, and stores nothing. They may lie in any order.

    Correct the labels, and send them as `faces` with the same photos to learn the set.
    """
    check = (await teaching.check(host, photos, request.rows, hands=request.hands)).json_form()
    return check._replace(preview=await preview(host, photos[0])) if request.preview else check


@route("POST", _A_SET, _TAG, most_photos=MAX_PHOTOS, restricted=True, refusals=(404, 409, 507))
async def learn_tileset(request: SheetForm, host: Host, photos: Sequence[bytes]) -> Lesson:
    """Learns a set from photos of its tiles. It keeps a small picture of each face."""
    try:
        lesson = await teaching.learn(host, photos=photos, **vars(request))
    except SheetError as error:
        raise (_PicturedError(error) if error.picture else error) from None
    return replace(lesson, annotated=data_url(lesson.picture)) if lesson.picture else lesson


@route("POST", f"{_A_SET}/corrections", _TAG, restricted=True, refusals=(404, 507))
async def improve_tileset(
    request: CorrectionForm, language: str, host: Host, photos: Sequence[bytes]
) -> Lesson:
    """Improves a set from a hand's photo, sent again with its corrected faces.

    With the name `auto`, it improves the set that the photo resembles.
    """
    return await teaching.improve(host, photo=photos[0], language=language, **request._asdict())


@route("GET", f"{_A_SET}/faces", _TAG, restricted=True, refusals=(404, 507))
async def list_faces(request: NamedSet, host: Host) -> LearntFaces:
    """The pictures that a set keeps, by kind."""
    faces = await keeping.list_faces(host.store, request.name)
    return LearntFaces([LearntFace(face.id, face.tile, data_url(face.picture), face.angle) for face in faces])


@route("POST", f"{_A_SET}/faces", _TAG, restricted=True, refusals=(404, 507))
async def change_faces(request: FaceChanges, host: Host) -> TileSetInfo:
    """Relabels or removes some of a set's faces. An id that it does not have is passed over."""
    labels = {**(request.relabel or {}), **dict.fromkeys(request.remove)}
    return await keeping.relabel(host.store, request.name, labels)


@route("POST", f"{_A_SET}/restore", _TAG, restricted=True, refusals=(404, 507))
async def restore_tileset(request: NamedSet, host: Host) -> TileSetInfo:
    """Brings back the set that this one replaced. Doing so again swaps them back."""
    return await keeping.restore(host.store, request.name)


@route("DELETE", _A_SET, _TAG, restricted=True, refusals=(404, 507))
async def remove_tileset(request: NamedSet, host: Host) -> None:
    """Deletes a set and its pictures."""
    await keeping.remove(host.store, request.name)


@route("GET", f"{_A_SET}/file", _TAG, restricted=True, refusals=(404, 507))
async def export_tileset(request: NamedSet, host: Host) -> bytes:
    """A set as one `.tileset` file, which any machine or phone can import."""
    return await keeping.export(host.store, request.name)


@route("POST", "/v1/tilesets", _TAG, restricted=True, refusals=(409, 507))
async def import_tileset(request: ImportFields, host: Host, file: bytes) -> TileSetInfo:
    """Stores a `.tileset` file, sent as the whole body, under its own name unless another is given."""
    return await keeping.import_(host, file, request.name, replace=request.replace)
