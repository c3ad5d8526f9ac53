"""TypeScript types for the schemas of the OpenAPI document."""

import json
import textwrap
from collections.abc import Mapping

from tilesight.api.contract.schemas import REFERENCES
from tilesight.base.schema import Json

_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations(schemas: Mapping[str, Json]) -> str:
    """An exported interface for each schema."""
    return "\n".join(
        f"{comment(each)}export interface {name} {_object(each, '')}\n" for name, each in schemas.items()
    )


def type_of(schema: Json, namespace: str = "") -> str:
    """`namespace`, such as `Schemas.`, goes before the name of each schema that it refers to."""
    if "$ref" in schema:
        return f"{namespace}{schema['$ref'].removeprefix(REFERENCES)}"
    if "anyOf" in schema:
        return " | ".join(type_of(option, namespace) for option in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if schema.get("format") == "binary":
        return "Blob"
    if schema.get("type") == "array":
        item = type_of(schema["items"], namespace)
        if "length" in schema:
            return f"[{', '.join([item] * schema['length'])}]"
        return f"({item})[]" if "|" in item else f"{item}[]"
    if "properties" in schema:
        return _object(schema, namespace)
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return f"Record<string, {type_of(values if isinstance(values, dict) else {}, namespace)}>"
    return _SCALARS.get(schema.get("type", ""), "any")


def comment(described: Json) -> str:
    """The first paragraph of its description as a line of JSDoc, or nothing."""
    words = " ".join(described.get("description", "").partition("\n\n")[0].split())
    return f"/** {words.replace('*/', '* /')} */\n" if words else ""


def _object(schema: Json, namespace: str) -> str:
    required = schema.get("required", ())
    members = [
        f"{comment(each)}{name}{'' if name in required else '?'}: {type_of(each, namespace)};\n"
        for name, each in schema["properties"].items()
    ]
    return f"{{\n{textwrap.indent(''.join(members), '  ')}}}"
