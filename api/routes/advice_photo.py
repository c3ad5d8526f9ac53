"""Help with an unfinished hand in a photo."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from tilesight.api.routes import route
from tilesight.base.schema import FLAT, DocumentedAs, schema
from tilesight.scoring import Situation
from tilesight.scoring.advice import Advice, advise_on_photo
from tilesight.scoring.hands.notation import TileCodes
from tilesight.scoring.rules.loading import OptionalRules
from tilesight.vision import pipeline
from tilesight.vision.host import Host


@schema()
class AdviceForm(NamedTuple):
    situation: Annotated[Situation, FLAT]
    rules: OptionalRules = None
    gone: TileCodes = ()
    """Tiles that can no longer be drawn, besides those that the photo shows."""
    claimed: str | None = None
    """The claimed sets, as in `777z 123m`, or `none`."""
    tileset: str | None = None
    region: Annotated[Any, DocumentedAs(str | None)] = None
    """Where the hand is, as for `/v1/recognize`."""


@route("POST", "/v1/advice/photo", "photos")
async def advise_photo(request: AdviceForm, host: Host, photos: Sequence[bytes]) -> Advice:
    """Advises on the hand in a photo, whose other face-up tiles count as gone. The photo is not kept.

    Send a multipart form, or the photo as the whole body with the fields as query parameters.
    """
    scored = await pipeline.score(
        host,
        photos[0],
        rules=request.rules,
        situation=request.situation,
        claimed=request.claimed,
        tileset=request.tileset,
        region=request.region,
    )
    return advise_on_photo(scored, gone=request.gone)
