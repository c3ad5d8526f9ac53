"""Tells a browser that computes wrongly, as iOS 16.4 does, by how it reads a picture that CPython has read.

The site's build puts the picture and its faces beside this module, so they follow the networks.
"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from tilesight.api.calls import call
from tilesight.base.schema import Json

if TYPE_CHECKING:
    from tilesight.vision.host import Host

PICTURE, FACES = "known.jpg", "known.json"
_SURE = 0.9  # another JPEG decoder and other rounding may rightly change a face of less confidence
_MAY_DIFFER = 1  # faces, all the same, since a false alarm would shut a good phone out


async def sure_faces(picture: bytes, host: "Host") -> list[Json]:
    """The tile and box of each face that another host should find too."""
    faces = await _faces(picture, host)
    return [{"tile": face["tile"], "box": face["box"]} for face in faces if face["confidence"] >= _SURE]


async def is_read_rightly(host: "Host") -> bool:
    folder = Path(__file__).parent
    found = await _faces((folder / PICTURE).read_bytes(), host)
    known = json.loads((folder / FACES).read_bytes())
    return sum(not any(_is_same(face, other) for other in found) for face in known) <= _MAY_DIFFER


async def _faces(picture: bytes, host: "Host") -> list[Json]:
    body = (await call("recognize", {}, [picture], "en", host)).body
    return body.get("faces", []) if isinstance(body, dict) else []


def _is_same(known: Json, found: Json) -> bool:
    left, top, right, bottom = known["box"]
    x, y = (found["box"][0] + found["box"][2]) / 2, (found["box"][1] + found["box"][3]) / 2
    return bool(known["tile"] == found["tile"] and left < x < right and top < y < bottom)
