"""Scoring a request that came as JSON."""

from collections.abc import Mapping
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import Fields, parse_json
from tilesight.base.messages import message
from tilesight.scoring.engine.evaluate import judge, read_arguments
from tilesight.scoring.engine.questions.grouping import HAND_FIELDS, hand_answers, regrouped
from tilesight.scoring.engine.report import Report
from tilesight.scoring.rules.loading import optional_rules as optional_rules
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import Situation

_FIELDS = Fields("bad_request")


def score_request(
    body: str | bytes | Mapping[str, Any], *, rules: RuleSet | None = None, situation: Situation | None = None
) -> Report:
    """Scores a body of `POST /v1/score`, parsed or as JSON text. Its rules are never taken as a path.

    `rules` and `situation` serve a body that gives none of its own.
    """
    given = read_body(body)
    own = given.get("situation")
    hand, rule_set, known = read_arguments(
        given["hand"], optional_rules(given.get("rules")) or rules, situation if own is None else own
    )
    return judge(regrouped(hand, rule_set, known, hand_answers(given)), rule_set, known)


def read_body(body: object) -> dict[str, Any]:
    data = parse_json(body, "bad_request") if isinstance(body, str | bytes) else body
    given = _FIELDS.table("request", data, ("hand", "rules", "situation", *HAND_FIELDS))
    if given.get("hand") is None:
        raise TilesightError("bad_request", message("input.no_hand"), ["hand"])
    return given
