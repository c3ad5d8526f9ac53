"""The TypeScript declarations of tilesight.js, from the OpenAPI document."""

import textwrap
from collections.abc import Mapping
from string import Template

from tilesight.api.contract import typescript
from tilesight.api.contract.document import with_unions
from tilesight.api.contract.schemas import NULL, REFERENCES
from tilesight.base.schema import Json

_NAMESPACE = "Schemas."
# Files and the name in a path are arguments of their own, and drawing needs Pillow.
_NOT_FIELDS = ("photo", "file", "annotate", "lang")
_NUMBER, _TEXT = {"type": "number"}, {"type": "string"}
_BOX = {"type": "array", "items": _NUMBER}
_LABEL = {
    "properties": {
        "tile": _TEXT,
        "box": _BOX,
        "photo": _NUMBER,
        "angle": {"anyOf": [_NUMBER, NULL]},
        "group": _TEXT,
    },
    "required": ["tile", "box"],
}
# A form can only carry these as text.
_AS_DATA = {
    "rules": {"$ref": f"{REFERENCES}HouseRules"},
    "region": _BOX,
    "faces": {"type": "array", "items": _LABEL},
}


def declarations(frame: str, routes: Mapping[str, Json]) -> str:
    """`frame` with its `$methods` and `$schemas` filled in. `routes` are those of release.js."""
    document = with_unions()
    operations = {each["operationId"]: each for path in document["paths"].values() for each in path.values()}
    schemas = document["components"]["schemas"]
    methods = "".join(_method(route, operations[name], schemas) for name, route in routes.items())
    parts = {"methods": methods, "schemas": typescript.declarations(schemas)}
    return Template(frame).substitute({name: textwrap.indent(text, "  ") for name, text in parts.items()})


def _method(route: Json, operation: Json, schemas: Json) -> str:
    parameters = ["name: string"] * ("{name}" in route["path"])
    content = operation.get("requestBody", {}).get("content", {})
    if route["mostFiles"]:
        form = content.get("multipart/form-data", {}).get("schema")
        fields = _fields(operation, schemas[form["$ref"].removeprefix(REFERENCES)] if form else {})
        several = " | Blob[]" * (route["mostFiles"] > 1)
        parameters.append(f"{'photo' if 'photo' in fields else 'file'}: Blob{several}")
        rest = {name: each for name, each in fields.items() if name not in _NOT_FIELDS}
        parameters.append(f"fields?: {_type({'properties': rest})}")
    elif content:
        parameters.append(f"body: {_type(content['application/json']['schema'])}")
    reply = operation["responses"].get("200", {}).get("content", {})
    result = _type(reply["application/json"]["schema"]) if "application/json" in reply else "Blob"
    signature = f"{route['jsName']}({', '.join(parameters)}): Promise<{result if reply else 'null'}>"
    return f"{typescript.comment(operation)}{signature};\n"


def _fields(operation: Json, form: Json) -> Json:
    """Those of the query and the form, each with the plain data that it may be."""
    query = {
        each["name"]: each["schema"] for each in operation.get("parameters", ()) if each["in"] == "query"
    }
    fields: Json = query | form.get("properties", {})
    return fields | {
        name: {**fields[name], "anyOf": [_TEXT, data, NULL]}
        for name, data in _AS_DATA.items()
        if name in fields
    }


def _type(schema: Json) -> str:
    return typescript.type_of(schema, _NAMESPACE)
