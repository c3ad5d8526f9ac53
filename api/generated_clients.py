"""The spellings that exist for clients generated from the OpenAPI document.

Kotlin and Swift have no type for "text or an object", and leave out a null. Dart sends a null for each field
that was not set, while `"limit": null` means no limit. So the document gives `limit` a default that means
"as usual", and offers `no_limit` and `hand_text`.
"""

from collections.abc import Mapping

from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring import TilesightError

USUAL_LIMIT = -1

_RULES = Fields("bad_rules")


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
        if _RULES.flag("no_limit", rules.pop("no_limit", None) or False):
            rules["limit"] = None
    return usual


def _with_hand(given: Mapping[str, object]) -> dict[str, object]:
    usual = dict(given)
    if (text := usual.pop("hand_text", None)) is not None:
        if usual.get("hand") is not None:
            raise TilesightError("bad_request", message("input.two_hands"), ["hand", "hand_text"])
        usual["hand"] = text
    return usual
