"""The OpenAPI document."""

import re
from copy import deepcopy
from importlib.metadata import version
from inspect import getdoc
from typing import Any, NamedTuple

from tilesight.api.calls import answer
from tilesight.api.contract.portable import portable
from tilesight.api.contract.schemas import NULL, REFERENCES, Schemas
from tilesight.api.errors import DEFAULT_STATUS, STATUSES, Error
from tilesight.api.routes import ROUTES, Route
from tilesight.base.inputs import MAX_JSON_LENGTH
from tilesight.base.messages.text import LANGUAGES
from tilesight.base.schema import Json, schema
from tilesight.base.schema.declaring import DECLARED
from tilesight.vision import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS

VERSION = version("tilesight")

_BINARY = {"type": "string", "format": "binary"}
_A_FILE = {"application/octet-stream": {"schema": _BINARY}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_LANGUAGE = {
    "type": "string",
    "description": f"One of {', '.join(f'`{tag}`' for tag in LANGUAGES)}. Overrides `Accept-Language`.",
}


@schema()
class Health(NamedTuple):
    status: str = "ok"
    version: str = VERSION


def document() -> Json:
    """The document as it is served."""
    whole = with_unions()
    whole["components"]["schemas"] = portable(whole["components"]["schemas"], _forms(whole))
    return whole


def with_unions() -> Json:
    """The document with every type that a field may have, which only some generators can use."""
    schemas, paths = Schemas(), dict[str, Json]()
    forms: dict[str, Json] = {}
    for route in ROUTES.values():
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas, forms)
    paths["/healthz"] = {"get": _health(schemas)}
    key = {"type": "http", "scheme": "bearer", "description": "Needed only where the server has a key."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "tilesight", "description": _description(), "version": VERSION},
        "paths": paths,
        "components": {
            "schemas": dict(sorted((schemas.by_name() | forms).items())),
            "securitySchemes": {"key": key},
        },
        "security": [{"key": []}, {}],
    }


def _description() -> str:
    largest = max(route.max_json_bytes for route in ROUTES.values())
    return f"""\
Photograph a mahjong or Xiangqi mahjong hand; learn whether it wins and what it scores.

Codes and pattern ids are permanent. Ignore fields, codes and kinds that you do not know.

Limits: {MAX_BYTES // 10**6} MB of photos and {MAX_JSON_LENGTH // 1024} KiB of JSON or form text a request,
or up to {largest // 10**6} MB of JSON with score sheets in it;
{MAX_JPEG_PIXELS // 10**6} megapixels for a baseline JPEG, and {MAX_PIXELS // 10**6} for any other picture.
"""


def _forms(whole: Json) -> set[str]:
    bodies = (each.get("requestBody", {}) for path in whole["paths"].values() for each in path.values())
    forms = (body.get("content", {}).get("multipart/form-data") for body in bodies)
    return {form["schema"]["$ref"].removeprefix(REFERENCES) for form in forms if form}


def _heading(name: str, tag: str, description: str | None) -> Json:
    summary = name.replace("_", " ").title()
    return {"tags": [tag], "summary": summary, "description": description or "", "operationId": name}


def _health(schemas: Schemas) -> Json:
    words = "Answers once the models are loaded, however busy the server is. Needs no key."
    return _heading("health", "operations", words) | {"responses": _success(Health, schemas)}


def _operation(route: Route, schemas: Schemas, forms: dict[str, Json]) -> Json:
    """`forms` gains the route's body, if that is not just its request's fields."""
    made = _heading(route.name, route.tag, getdoc(route.function))
    kind = route.types.get("request")
    taken: Json = schemas.fields(kind, is_sent=True) if kind else {"type": "object", "properties": {}}
    in_path = {name: taken["properties"].pop(name) for name in re.findall(r"{(\w+)}", route.path)}
    required = [name for name in taken.pop("required", ()) if name not in in_path]
    responses = _success(route.types["return"], schemas) | _refusals(route, schemas)
    in_query, content = taken["properties"], {}
    name = DECLARED[kind].name if kind in DECLARED else f"{route.name.title().replace('_', '')}Form"

    if "photos" in route.types:
        fields = {**taken["properties"], "photo": _photo(route)}
        forms[name] = {**taken, "properties": fields, "required": [*required, "photo"]}
        content["multipart/form-data"] = {"schema": {"$ref": REFERENCES + name}}
    if route.files and not required:
        content |= _A_FILE
    elif route.files:
        in_query = {}
    elif route.method == "POST" and taken["properties"]:
        if in_path:
            forms[name] = taken | ({"required": required} if required else {})
        in_query, content = {}, {"application/json": _json_body(route, schemas, responses)}

    parameters = [_parameter(name, "path", each) for name, each in in_path.items()]
    parameters += [_parameter(name, "query", each) for name, each in ({"lang": _LANGUAGE} | in_query).items()]
    body = {"requestBody": {"required": True, "content": content}} if content else {}
    return made | {"parameters": parameters, **body, "responses": responses}


def _json_body(route: Route, schemas: Schemas, responses: Json) -> Json:
    """Also gives the reply to its first example as the example of a reply."""
    shown = {name: each() if callable(each) else each for name, each in route.examples.items()}
    if shown and "application/json" in (reply := responses.get("200", {}).get("content", {})):
        reply["application/json"]["example"] = answer(route, next(iter(shown.values())), "en")
    examples = {name: {"value": value} for name, value in shown.items()}
    return {"schema": schemas.of(route.types["request"], is_sent=True), "examples": examples}


def _photo(route: Route) -> Json:
    # Several are declared as one: of a list of files, Dart's generator makes code that does not compile.
    more = f" This field may be given up to {route.files} times." * (route.files > 1)
    return {**_BINARY, "description": f"JPEG, PNG, WebP, HEIC or AVIF.{more}"}


def _parameter(name: str, place: str, field: Json) -> Json:
    """It has no list of values, which Kotlin and Swift would declare again under the form's name for it."""
    options = [option for option in field.get("anyOf", [field]) if option != NULL]
    plain: Json = deepcopy(options[0] if options[0].get("type") and not options[1:] else {"type": "string"})
    for part in (plain, plain.get("items", {})):
        for key in ("enum", "length", "description"):
            part.pop(key, None)
    words = {"description": field["description"]} if "description" in field else {}
    return {"name": name, "in": place, "required": place == "path", **words, "schema": plain}


def _success(kind: Any, schemas: Schemas) -> Json:
    if kind is None:
        return {"204": {"description": "Done."}}
    if kind is bytes:
        return {"200": {"description": "The file.", "content": _A_FILE}}
    return {"200": {"description": "Done.", "content": _json(kind, schemas)}}


def _json(kind: Any, schemas: Schemas) -> Json:
    return {"application/json": {"schema": schemas.of(kind, is_sent=False)}}


def _refusals(route: Route, schemas: Schemas) -> Json:
    statuses = {400, 401, DEFAULT_STATUS, *route.refusals}
    for is_so, more in (
        (route.method == "POST", (408, 413, 503)),
        (route.files, (415,)),
        (route.needs_vision, (404, 413, 507)),
        (route.restricted, (403,)),
        ("{" in route.path, (404,)),
    ):
        statuses.update(more if is_so else ())
    return {
        str(status): {"description": _codes(status), "content": _json(Error, schemas)}
        | ({"headers": _RETRY_AFTER} if status == STATUSES["busy"] else {})
        for status in sorted(statuses)
    }


def _codes(status: int) -> str:
    if status == DEFAULT_STATUS:
        return "The request was understood, but its content was refused. The code says why."
    return ", ".join(f"`{code}`" for code, its_status in STATUSES.items() if its_status == status)
