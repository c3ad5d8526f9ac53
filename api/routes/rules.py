"""The rule sets and the kinds of tile."""

import base64

from tilesight.api.routes import Json
from tilesight.base.inputs import Fields
from tilesight.base.messages import message
from tilesight.scoring import ALL_TILES, rules_catalogue
from tilesight.scoring.rules.house.files import house_rules_data
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.sheet.score_sheet import rules_as_json

_FIELDS = Fields("bad_request")


def list_rules(request: object, language: str) -> Json:
    """Every rule set, with its patterns, options and stakes."""
    return rules_catalogue(language)


def check_rules(request: object, language: str) -> Json:
    """Checks house rules, given as `rules` or as a file's contents, and describes the game that they make."""
    given = _FIELDS.table("request", request, ("rules", "file"))
    data = given.get("rules")
    if (file := given.get("file")) is not None:
        try:
            saved = base64.b64decode(file, validate=True)
        except (TypeError, ValueError):
            raise _FIELDS.refusal("file", message("rules_check.base64"), file) from None
        data = house_rules_data(saved)
    rules = read_rules(data)
    return {"rules": rules_as_json(rules), "description": rules.to_json(language)}


def list_tiles(request: object, language: str) -> Json:
    """Every kind of tile, in order, with the name to show people."""
    return {"tiles": [{"tile": tile.code, "name": tile.name.render(language)} for tile in ALL_TILES]}
