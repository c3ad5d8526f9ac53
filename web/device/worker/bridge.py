"""What worker.js calls: the routes and the viewfinder, with JSON text in and out.

NumPy arrives after this module does, so whatever needs it is imported by `start_vision`.
"""

import importlib
import json
import traceback
from collections.abc import Awaitable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from tilesight.api import errors
from tilesight.api.calls import ROUTES, Reply, call
from tilesight.base.messages import message
from tilesight.imaging import photos
from tilesight.scoring import TilesightError
from tilesight.web.device.worker import known_picture

if TYPE_CHECKING:
    from tilesight.vision.host import Host
    from tilesight.vision.viewfinder import Viewfinder

MAX_BYTES = photos.MAX_BYTES
_FRAME_SIDE = 1280  # pixels: a frame is halved only if its long side keeps this many


@cache
def start_vision() -> "Host":
    from tilesight.web.device.worker.host import browser_host

    importlib.import_module("tilesight.api.routes.photos")  # now, and not while the first photo waits
    return browser_host()


async def reads_known_picture() -> bool:
    try:
        return await known_picture.is_read_rightly(start_vision())
    except (ArithmeticError, LookupError, ValueError):  # numbers that no working network gives
        return False


async def answer(route: str, request: str, files: Any, most_pixels: int, language: str) -> Any:
    """`files` are ArrayBuffers, and `most_pixels` is the size of the largest photo among them."""

    async def reply() -> Reply:
        # Most browsers decode a photo whole, so even a JPEG has the lower limit.
        if most_pixels > photos.MAX_PIXELS:
            raise photos.refusal("too_many_pixels", limit=photos.MAX_PIXELS // 10**6, side=photos.MAX_SIDE)
        if len(files) and json.loads(request).get("annotate"):
            raise TilesightError("bad_request", message("device.no_annotate"), ["annotate"])
        host = start_vision() if ROUTES[route].needs_vision else None
        return await call(route, request, [file.to_bytes() for file in files], language, host)

    return await _for_worker(reply(), language)


async def look(scan: int, frame: Any, fields: str, language: str) -> Any:
    """`frame` is an ImageBitmap. Those with the same `scan` and `fields` are used together."""
    from tilesight.web.device.worker.host import picture_of

    async def reply() -> Reply:
        glimpse = await _viewfinder(scan, fields).look(picture_of(frame, _FRAME_SIDE))
        return Reply(200, glimpse.to_json(language))

    return await _for_worker(reply(), language)


@lru_cache(maxsize=1)
def _viewfinder(scan: int, fields: str) -> "Viewfinder":
    from tilesight.api.routes.photos import viewfinder

    return viewfinder(json.loads(fields), start_vision())


async def _for_worker(reply: Awaitable[Reply], language: str) -> Any:
    """The status, and the body as JSON text or a file's bytes."""
    try:
        status, body = await reply
    except TilesightError as refusal:
        status, body = errors.status_of(refusal), refusal.to_json(language)
    except Exception:
        traceback.print_exc()
        failure = TilesightError("internal_error", message("device.internal_error"))
        status, body = errors.status_of(failure), failure.to_json(language)
    return to_js([status, body if isinstance(body, bytes) else json.dumps(body)])
