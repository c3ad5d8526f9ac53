"""The spellings that exist for clients generated from the OpenAPI document.

Kotlin and Swift have no type for "text or an object", and leave out a null. Dart sends a null for each field
that was not set, while `"limit": null` means no limit. So the document gives `limit` a default that means
"as usual", and offers `no_limit` and `hand_text`.
"""

from collections.abc import Mapping

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.schema import Json, read

USUAL_LIMIT = -1


def add_spellings(schemas: dict[str, Json]) -> None:
    """Adds them to the OpenAPI document's schemas."""
    for schema in schemas.values():
        fields = schema["properties"]
        if {"type": "string"} in fields.get("hand", {}).get("anyOf", ()) and "$ref" in str(fields["hand"]):
            words = "In place of `hand`, notation such as `[777z] 567m 123345p 2m +2m`."
            fields["hand_text"] = {"type": ["string", "null"], "description": words}
            schema["required"] = [name for name in schema.get("required", ()) if name != "hand"]
    house = schemas["HouseRules"]["properties"]
    house["limit"] |= {
        "default": USUAL_LIMIT,
        "description": f"Leave it out, or send {USUAL_LIMIT}, to keep the usual limit. Null means no limit.",
    }
    words = "Lifts the limit, for a client that cannot send a null."
    house["no_limit"] = {"type": ["boolean", "null"], "description": words}


def in_usual_form(request: object) -> object:
    """The request as the scorer reads it."""
    if not isinstance(request, Mapping):
        return request
    usual = _with_hand(request)
    if isinstance(step := usual.get("step"), Mapping) and isinstance(step.get("entry"), Mapping):
        usual["step"] = {**step, "entry": _with_hand(step["entry"])}
    if isinstance(house := usual.get("rules"), Mapping):
        usual["rules"] = rules = dict(house)
        if rules.get("limit") == USUAL_LIMIT:
            del rules["limit"]
        if read(bool, rules.pop("no_limit", None) or False, "bad_rules", "no_limit"):
            rules["limit"] = None
    return usual


def _with_hand(given: Mapping[str, object]) -> dict[str, object]:
    usual = dict(given)
    if (text := usual.pop("hand_text", None)) is not None:
        if usual.get("hand") is not None:
            raise TilesightError("bad_request", message("input.two_hands"), ["hand", "hand_text"])
        usual["hand"] = text
    return usual
