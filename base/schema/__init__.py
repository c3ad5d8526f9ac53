"""JSON, declared once: a request or a reply is a dataclass or NamedTuple marked with `@schema`.

    @schema()
    class Wait(NamedTuple):
        tile: Tile
        total: Annotated[int, Range(0, 88)] = 0
        "The string under a field is its description."

`read` checks a request against that, and `write` gives a reply in a language. `tilesight.api.contract` makes
the OpenAPI document and the TypeScript types from it. docs/declaring.md has the rest.
"""

from tilesight.base.schema.declaring import (
    ALWAYS,
    FLAT,
    HIDDEN,
    JSON_TEXT,
    SPARSE,
    AtMost,
    DocumentedAs,
    Json,
    Named,
    OneOf,
    Range,
    ReadBy,
    WrittenBy,
    schema,
)
from tilesight.base.schema.reading import Expected, entries, proper_name, read, refusal
from tilesight.base.schema.writing import write

__all__ = [
    "ALWAYS",
    "FLAT",
    "HIDDEN",
    "JSON_TEXT",
    "SPARSE",
    "AtMost",
    "DocumentedAs",
    "Expected",
    "Json",
    "Named",
    "OneOf",
    "Range",
    "ReadBy",
    "WrittenBy",
    "entries",
    "proper_name",
    "read",
    "refusal",
    "schema",
    "write",
]
