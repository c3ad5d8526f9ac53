"""Rewrites the schemas so that the generators for Kotlin, Swift, Dart and TypeScript all handle them.

None has a union. "A number or null" becomes a list of types. "This object, or text, or null" becomes the
object alone, whose schema then leaves out its `type`: generators still make a class of it, and to a validator
its properties bind only objects, so text and null stay valid. Any other union takes anything.
"""

from collections.abc import Collection

from tilesight.api.contract.schemas import NULL, REFERENCES
from tilesight.api.generated_clients import add_spellings
from tilesight.base.schema import Json


def portable(schemas: dict[str, Json], forms: Collection[str]) -> dict[str, Json]:
    """The same schemas, changed in place. Those named in `forms` have neither nulls nor objects."""
    add_spellings(schemas)
    for name, schema in schemas.items():
        for field in schema["properties"].values():
            if name in forms and "anyOf" in field:
                options = [option for option in field.pop("anyOf") if option != NULL]
                field.update((options[0] if len(options) == 1 else {"type": "string"}) | field)
            _without_unions(field, schemas)
    return schemas


def _without_unions(field: Json, schemas: dict[str, Json]) -> None:
    if "anyOf" in field:
        field.update(_single(field.pop("anyOf"), schemas) | field)
    field.pop("length", None)
    for inner in (field.get("items"), field.get("additionalProperties")):
        if isinstance(inner, dict):
            _without_unions(inner, schemas)


def _single(options: list[Json], schemas: dict[str, Json]) -> Json:
    for option in options:
        if "$ref" in option:
            schemas[option["$ref"].removeprefix(REFERENCES)].pop("type", None)
            return option
    only, *others = (option for option in options if option != NULL)
    if others:
        return {}
    values = {"enum": [*only["enum"], None]} if "enum" in only else {}
    return {**only, "type": [only["type"], "null"], **values}
