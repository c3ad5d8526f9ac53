"""The OpenAPI document.

Routes read their own bodies, to keep the limits and to leave the checking to the scorer, so FastAPI cannot
see what they take. They say it with `takes_json` and `takes_photo`.
"""

from collections.abc import Mapping
from inspect import getdoc
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from tilesight.api.errors import DEFAULT_STATUS, STATUSES
from tilesight.api.routes import ROUTES
from tilesight.api.schemas.games import GameRequest
from tilesight.api.schemas.photos import PhotoForm
from tilesight.api.schemas.questions import ScoreRequest
from tilesight.api.schemas.rules import RulesCheck
from tilesight.api.schemas.service import Error
from tilesight.api.schemas.sheets import SettleRequest, SheetChange, SheetOpening, SheetStart
from tilesight.api.schemas.tilesets import CheckForm, CorrectionForm, SheetForm

A_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

_JSON_BODIES = (ScoreRequest, SettleRequest, SheetStart, SheetOpening, SheetChange, GameRequest, RulesCheck)
_FORMS = (PhotoForm, CheckForm, SheetForm, CorrectionForm)
_REFERENCE = "#/components/schemas/{model}"
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def answers(model: type[BaseModel] | None, *refusals: int) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    replies: dict[int | str, dict[str, Any]] = {
        status: {"model": Error, "description": _codes(status)} for status in sorted({401, 422, *refusals})
    }
    if STATUSES["busy"] in replies:
        replies[STATUSES["busy"]]["headers"] = _RETRY_AFTER
    if model:
        replies[200] = {"model": model, "description": "Done."}
    return replies


def _codes(status: int) -> str:
    if status == DEFAULT_STATUS:
        return "The request was understood, but its content was refused. The code says why."
    return ", ".join(f"`{code}`" for code, its_status in STATUSES.items() if its_status == status)


def takes_json(model: type[BaseModel], shown: Mapping[str, Any]) -> dict[str, Any]:
    content = {"schema": _reference(model), "examples": {name: {"value": v} for name, v in shown.items()}}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}


def takes_photo(form: type[BaseModel] | None, bare: type[BaseModel] | None = None) -> dict[str, Any]:
    """`bare` holds the fields that go in the query when the photo is the whole body."""
    content: dict[str, Any] = {"multipart/form-data": {"schema": _reference(form)}} if form else {}
    extra: dict[str, Any] = {"requestBody": {"required": True, "content": content}}
    if bare:
        content |= A_FILE
        fields = _without_nulls(bare.model_json_schema())["properties"]
        extra["parameters"] = [
            {"name": name, "in": "query", "schema": _unlisted(s)} for name, s in fields.items()
        ]
    return extra


def undeclared() -> tuple[dict[str, Any], dict[str, Any]]:
    """The operations of the routes that are not declared yet, and their schemas."""
    from tilesight.api.schemas.operations import OPERATIONS

    async def endpoint(lang: str = "") -> None:
        pass

    async def named(name: str, lang: str = "") -> None:
        pass

    app = FastAPI(generate_unique_id_function=lambda route: route.name)
    for route in ROUTES.values():
        if route.name in OPERATIONS:
            app.add_api_route(
                route.path,
                named if "{" in route.path else endpoint,
                methods=[route.method],
                name=route.name,
                description=getdoc(route.function),
                **OPERATIONS[route.name],
            )
    found = app.openapi()
    requests = [(model, "validation") for model in (*_JSON_BODIES, *_FORMS)]
    schemas = models_json_schema(requests, ref_template=_REFERENCE)[1]["$defs"]  # type: ignore[arg-type]
    for form in _FORMS:
        _without_nulls(schemas[form.__name__])
    schemas |= found["components"]["schemas"]
    for field in (field for schema in schemas.values() for field in schema["properties"].values()):
        field.pop("default", None)
        field.pop("title", None)
    return {each["operationId"]: each for path in found["paths"].values() for each in path.values()}, schemas


def _unlisted(schema: dict[str, Any]) -> dict[str, Any]:
    """Without its list of values, which Kotlin and Swift would declare again under the form's name for it."""
    return {key: _unlisted(part) if key == "items" else part for key, part in schema.items() if key != "enum"}


def _reference(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def _without_nulls(schema: dict[str, Any]) -> dict[str, Any]:
    """A form or a query leaves a field out; it has no null."""
    for field in schema["properties"].values():
        if "anyOf" in field:
            field.update(field.pop("anyOf")[0])
            field.pop("default", None)
    return schema
