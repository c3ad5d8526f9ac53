"""From a photo to a score."""

import base64
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from tilesight.api.routes import route
from tilesight.base.schema import FLAT, DocumentedAs, read, schema
from tilesight.scoring import Situation
from tilesight.scoring.engine.answers import hand_answers
from tilesight.scoring.engine.evaluate import TileAnswer
from tilesight.scoring.rules.loading import OptionalRules
from tilesight.vision import pipeline
from tilesight.vision.host import Host
from tilesight.vision.reporting import Said
from tilesight.vision.results import Recognition, ScoredPhoto
from tilesight.vision.viewfinder import Viewfinder

_PREVIEW_PIXELS = 1600
"""Along its longer side, at most."""
_JPEG_QUALITY = 85


@schema()
class PhotoForm(NamedTuple):
    situation: Annotated[Situation, FLAT]
    rules: Annotated[OptionalRules, DocumentedAs(str | None)] = None
    """A name, or house rules as JSON. With none, the tiles decide."""
    tileset: str | None = None
    """A learnt tile set."""
    claimed: TileAnswer = None
    """Every claimed set, as in `777z 123m`, or `none`."""
    winning_tile: TileAnswer = None
    region: Annotated[Any, DocumentedAs(str | None)] = None
    """Look only here: left, top, right and bottom in the upright photo's pixels, with commas."""
    questions: bool | None = None
    """Adds `questions` to the reply."""
    preview: bool | None = None
    """Adds `preview` to the reply."""
    annotate: bool | None = None
    """Adds `annotated` to the reply."""


@route("POST", "/v1/recognize", "photos")
async def recognize(
    request: PhotoForm,
    host: Host,
    photos: Sequence[bytes],
    score: Callable[..., Awaitable[ScoredPhoto]] = pipeline.score,
) -> Recognition:
    """Finds the hand in a photo and scores it. The photo is not kept.

    Send a multipart form, or the photo as the whole body with the fields as query parameters.
    """
    options = {name: getattr(request, name) for name in ("rules", "situation", "tileset", "region")}
    options |= hand_answers(request._asdict())
    scored = await score(host, photos[0], **{name: v for name, v in options.items() if v is not None})
    reply = (scored.with_questions() if request.questions else scored).json_form()
    if request.annotate:
        jpeg = await host.pixels.encode(np.asarray(scored.annotated()), _JPEG_QUALITY)
        reply = reply._replace(annotated=data_url(jpeg))
    return reply._replace(preview=await preview(host, photos[0])) if request.preview else reply


def viewfinder(fields: object, host: Host) -> Viewfinder:
    """One that takes a hand as `recognize` would with these fields, but for the region and the pictures."""
    form = read(PhotoForm, fields)
    said = Said(form.situation, **hand_answers(form._asdict()))
    return Viewfinder(host, rules=form.rules, tileset=form.tileset, said=said, questions=bool(form.questions))


async def preview(host: Host, photo: bytes) -> str:
    """The photo, upright and unmarked, for a client that cannot show its format."""
    pixels = (await host.pixels.decode(photo, _PREVIEW_PIXELS)).pixels
    height, width = pixels.shape[:2]
    if (scale := _PREVIEW_PIXELS / max(width, height)) < 1:
        pixels = await host.pixels.resize(pixels, max(1, round(width * scale)), max(1, round(height * scale)))
    return data_url(await host.pixels.encode(pixels, _JPEG_QUALITY))


def data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
