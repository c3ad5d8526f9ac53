"""Learnt tile sets."""

from pydantic import BaseModel, Field

from tilesight.api.schemas.hands import Doubt, TileCode
from tilesight.api.schemas.photos import Photo


class TileSet(BaseModel):
    name: str
    tiles: list[TileCode] = Field(description="The kinds that it knows.")
    faces: int = Field(description="How many pictures it keeps.")
    damaged: bool = Field(description="Its file cannot be read, so it can only be removed or replaced.")


class Sheet(BaseModel):
    """A standard order in which to lay out tiles for learning."""

    name: str
    rows: list[list[TileCode]]


class TileSets(BaseModel):
    tilesets: list[TileSet]
    sheets: list[Sheet]


class SheetFields(BaseModel):
    rows: list[str] | None = Field(
        None,
        description="One for each photo: a standard sheet's name, or rows such as `123m / 456p`. "
        "With none, each photo must show a standard sheet.",
    )
    add: bool | None = Field(None, description="If the name is taken, add to that set.")
    replace: bool | None = Field(None, description="If the name is taken, start that set afresh.")
    accept_disputed: bool | None = Field(None, description="Keep labels that the model takes for a mistake.")
    annotate: bool | None = Field(None, description="Adds `annotated` to the reply, or to the error.")


class SheetForm(SheetFields):
    photo: list[Photo]


class CorrectionForm(BaseModel):
    photo: Photo = Field(description="The photo that was read.")
    faces: str = Field(description="The reply's `faces` as JSON, with each wrong `tile` put right.")


class TaughtFace(BaseModel):
    tile: TileCode
    photo: int = Field(description="Counted from 0.")
    box: list[float]


class Lesson(BaseModel):
    tileset: TileSet
    faces: list[TaughtFace]
    warnings: list[Doubt]
    annotated: str | None = Field(
        None, description="On request, what was taken for what: a JPEG `data:` URL."
    )
