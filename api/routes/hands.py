"""Typed and edited hands."""

from tilesight.api.routes import Json
from tilesight.base.inputs import Fields
from tilesight.scoring import score_request
from tilesight.scoring.engine.evaluate import read_arguments
from tilesight.scoring.engine.questions.about_situation import questions_about_situation
from tilesight.scoring.engine.questions.about_tiles import questions_about_tiles
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.questions.grouping import hand_answers
from tilesight.scoring.engine.requests import optional_rules, read_body
from tilesight.scoring.situation import FIELDS_BY_NAME


def score(request: object, language: str) -> Json:
    """Scores a typed hand, or the `hand` of an earlier reply after any edits."""
    return score_request(read_body(request)).to_json(language)


def list_questions(request: object, language: str) -> Json:
    """Takes what `/v1/score` takes, and lists the questions whose answers could change its result."""
    given = read_body(request)
    hand, rules, _ = read_arguments(given["hand"], optional_rules(given.get("rules")), given.get("situation"))
    said = Fields("bad_situation").table("situation", given.get("situation") or {}, FIELDS_BY_NAME)
    answered = AnsweredHand(hand, rules, said, hand_answers(given))
    return {
        "questions": [question.to_json(language) for question in questions_about_situation(answered)],
        "hand_questions": [question.to_json(language) for question in questions_about_tiles(answered)],
    }
