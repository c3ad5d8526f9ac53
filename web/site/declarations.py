"""The TypeScript declarations of tilesight.js, from the OpenAPI document."""

import textwrap
from collections.abc import Mapping
from string import Template

from tilesight.api.contract import typescript
from tilesight.api.contract.document import with_unions
from tilesight.base.schema import Json

_NAMESPACE = "Schemas."
# Files and the name in a path are arguments of their own, and drawing needs Pillow.
_NOT_FIELDS = ("photo", "file", "annotate", "lang")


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
    if "application/json" in content and not route["mostFiles"]:
        parameters.append(f"body: {_type(content['application/json']['schema'])}")
    else:
        form = content.get("multipart/form-data", {}).get("schema", {})
        form = schemas[form["$ref"].rpartition("/")[2]] if "$ref" in form else form
        query = {
            each["name"]: each["schema"] for each in operation.get("parameters", ()) if each["in"] == "query"
        }
        fields = query | form.get("properties", {})
        if route["mostFiles"]:
            several = " | Blob[]" * (route["mostFiles"] > 1)
            parameters.append(f"{'photo' if 'photo' in fields else 'file'}: Blob{several}")
        if fields := {name: each for name, each in fields.items() if name not in _NOT_FIELDS}:
            parameters.append(f"fields?: {_type({'properties': fields})}")
    reply = operation["responses"].get("200", {}).get("content", {})
    result = _type(reply["application/json"]["schema"]) if "application/json" in reply else "Blob"
    signature = f"{route['jsName']}({', '.join(parameters)}): Promise<{result if reply else 'null'}>"
    return f"{typescript.comment(operation)}{signature};\n"


def _type(schema: Json) -> str:
    return typescript.type_of(schema, _NAMESPACE)
