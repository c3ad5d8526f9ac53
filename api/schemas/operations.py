"""What each route takes and gives, as FastAPI's arguments."""

from typing import Any

from fastapi import Response
from pydantic import BaseModel

from tilesight.api.schemas import examples
from tilesight.api.schemas.document import A_FILE, answers, takes_json, takes_photo
from tilesight.api.schemas.games import Game, GameRequest
from tilesight.api.schemas.hands import Score
from tilesight.api.schemas.photos import PhotoFields, PhotoForm, Recognition
from tilesight.api.schemas.questions import Questions, ScoreRequest
from tilesight.api.schemas.rules import CheckedRules, RulesCheck, RuleSets
from tilesight.api.schemas.sheets import (
    Draft,
    SettleRequest,
    SheetChange,
    SheetOpening,
    SheetStart,
    SheetView,
)
from tilesight.api.schemas.tilesets import (
    CheckFields,
    CheckForm,
    CorrectionForm,
    ImportFields,
    Lesson,
    LessonCheck,
    SheetFields,
    SheetForm,
    TileSet,
    TileSets,
)


def _json(tag: str, takes: type[BaseModel], gives: type[BaseModel], shown: dict[str, Any]) -> dict[str, Any]:
    return {
        "tags": [tag],
        "responses": answers(gives, 400, 408, 413, 503),
        "openapi_extra": takes_json(takes, shown),
    }


def _upload(tag: str, takes: dict[str, Any], gives: type[BaseModel], *refusals: int) -> dict[str, Any]:
    responses = answers(gives, 400, 408, 413, 415, 503, 507, *refusals)
    return {"tags": [tag], "responses": responses, "openapi_extra": takes}


_SETS = "tile sets"

OPERATIONS: dict[str, dict[str, Any]] = {
    "recognize": _upload("photos", takes_photo(PhotoForm, bare=PhotoFields), Recognition, 404),
    "score": _json("hands", ScoreRequest, Score, examples.HANDS),
    "list_questions": _json("hands", ScoreRequest, Questions, examples.HANDS),
    "settle": _json("hands", SettleRequest, Draft, examples.DRAFTS),
    "start_sheet": _json("sheets", SheetStart, SheetView, {"start": examples.SHEET_START}),
    "open_sheet": _json("sheets", SheetOpening, SheetView, {"stored": {"sheet": examples.SHEET}}),
    "change_sheet": _json("sheets", SheetChange, SheetView, examples.SHEET_STEPS),
    "check_rules": _json("hands", RulesCheck, CheckedRules, {"house_rules": {"rules": examples.HOUSE_RULES}}),
    "advance_game": _json("hands", GameRequest, Game, examples.GAMES),
    "list_rules": {"tags": ["hands"], "responses": answers(RuleSets)},
    "list_tilesets": {"tags": [_SETS], "responses": answers(TileSets, 507)},
    "check_tileset": _upload(_SETS, takes_photo(CheckForm, bare=CheckFields), LessonCheck),
    "learn_tileset": _upload(_SETS, takes_photo(SheetForm, bare=SheetFields), Lesson, 403, 404, 409),
    "improve_tileset": _upload(_SETS, takes_photo(CorrectionForm), Lesson, 403, 404),
    "import_tileset": _upload(_SETS, takes_photo(None, bare=ImportFields), TileSet, 403, 409),
    "remove_tileset": {"tags": [_SETS], "status_code": 204, "responses": answers(None, 403, 404, 507)},
    "export_tileset": {
        "tags": [_SETS],
        "response_class": Response,
        "responses": answers(None, 403, 404, 413, 507)
        | {200: {"description": "The file.", "content": A_FILE}},
    },
}
