"""`python -m tilesight.api.stdio` answers calls on its standard input, one line of JSON each.

A call is `{"route", "request", "language", "photos": [path, ...]}`, and its reply `{"status", "body"}`. A
body that is a file comes in base64. This lets a program in another language use the core with no server.
"""

import asyncio
import base64
import json
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tilesight.api.calls import ROUTES, call
from tilesight.base.schema import Json

if TYPE_CHECKING:
    from tilesight.vision.host import Host


@cache
def _host() -> "Host":
    from tilesight.vision import Reader

    return Reader().host


async def _reply_to(asked: Json) -> Json:
    name = asked["route"]
    photos = [Path(path).read_bytes() for path in asked.get("photos") or ()]
    host = _host() if name in ROUTES and ROUTES[name].needs_vision else None
    status, body = await call(name, asked.get("request"), photos, asked.get("language") or "en", host)
    return {"status": status, "body": base64.b64encode(body).decode() if isinstance(body, bytes) else body}


async def _serve() -> None:
    for line in sys.stdin.buffer:
        print(json.dumps(await _reply_to(json.loads(line))), flush=True)


if __name__ == "__main__":
    asyncio.run(_serve())
