"""Help with an unfinished hand, and the explanation of a finished one."""

from typing import Annotated, NamedTuple

from tilesight.api.routes import route
from tilesight.base.schema import FLAT, schema
from tilesight.scoring.advice import Advice, advise
from tilesight.scoring.engine.evaluate import ScoreRequest
from tilesight.scoring.explanation import Explanation, explain
from tilesight.scoring.hands.notation import TileCodes


@schema()
class AdviceRequest(NamedTuple):
    scoring: Annotated[ScoreRequest, FLAT]
    gone: TileCodes = ()
    """Tiles that can no longer be drawn, such as discards and other players' melds."""
    other_tiles: TileCodes = ()
    """Those of a photo's reply. They are gone too, and may include the situation's indicators."""


@route(
    "POST",
    "/v1/advice",
    "hands",
    with_photo="advise_photo",
    examples={
        "discard": {"hand": "123m456p789s11225z", "rules": "hong-kong"},
        "tiles_gone": {"hand": "[777z] 23m 456p 12399s", "rules": "riichi", "gone": ["1m", "1m", "3s"]},
    },
)
def get_advice(request: AdviceRequest) -> Advice:
    """Says how far a hand is from ready, which tiles bring it closer, and what to discard.

    A photo sent here is answered as by `/v1/advice/photo`.
    """
    return advise(*request.scoring.read(), gone=request.gone, other_tiles=request.other_tiles)


@route(
    "POST",
    "/v1/explain",
    "hands",
    examples={"no_yaku": {"hand": "[123m] 567m 456p 99s 78s +6s", "rules": "riichi"}},
)
def explain_score(request: ScoreRequest) -> Explanation:
    """Takes what `/v1/score` takes, and gives each pattern's tiles, those absorbed, and near misses."""
    return explain(*request.read())
