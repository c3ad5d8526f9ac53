"""Typed and edited hands."""

from tilesight.api.routes import route
from tilesight.base.schema import entries
from tilesight.scoring.engine.answers import hand_answers
from tilesight.scoring.engine.evaluate import ScoreRequest, judge
from tilesight.scoring.engine.questions import Questions, questions_of
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.report import Report
from tilesight.scoring.situation import FIELDS_BY_NAME

EXAMPLES = {
    "typed": {
        "hand": "[777z] 567m 123345p 2m +2m 15f",
        "rules": "hong-kong",
        "situation": {"seat_wind": "east", "round_wind": "east", "self_drawn": True},
    },
    "edited": {
        "hand": {
            "concealed": ["1p", "2p", "3p", "4p", "5p", "6p", "7p", "8p", "5s", "5s"],
            "melds": [{"kind": "pung", "tiles": ["7z", "7z", "7z"], "from": "left"}],
            "winning_tile": "9p",
            "bonus": [],
        },
        "situation": {"seat_wind": "south", "discarder": "east"},
    },
    "house_rules": {
        "hand": "123456789m 234p 9s +9s",
        "rules": {"extends": "hong-kong", "minimum": 1, "stakes": {"unit": 0.5}},
    },
    "grouped": {"hand": "777z 567m 123345p 22m", "claimed": "777z", "winning_tile": "2m"},
    "riichi": {
        "hand": "23405m 234p 23467s +8s",
        "rules": "riichi",
        "situation": {
            "seat_wind": "south",
            "discarder": "west",
            "ready_declared": True,
            "dora_indicators": "1s",
        },
    },
    "xiangqi": {"hand": "123r 7k +7k"},
}


@route("POST", "/v1/score", "hands", examples=EXAMPLES)
def score(request: ScoreRequest) -> Report:
    """Scores a typed hand, or the `hand` of an earlier reply after any edits."""
    return judge(*request.read())


@route("POST", "/v1/questions", "hands", examples=EXAMPLES)
def list_questions(request: ScoreRequest) -> Questions:
    """Takes what `/v1/score` takes, and lists the questions whose answers could change its result."""
    hand, rules, _ = request.as_given()
    said = entries(request.situation or {}, FIELDS_BY_NAME, "bad_situation", "situation")
    return questions_of(AnsweredHand(hand, rules, said, hand_answers(request._asdict())))
