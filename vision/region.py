"""The part of a photo that a player has pointed at."""

import re
from collections.abc import Sequence
from typing import Annotated

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import MAX_WORD_LENGTH, narrow
from tilesight.base.messages import message
from tilesight.base.schema import Range, read, refusal
from tilesight.imaging.boxes import Box
from tilesight.imaging.pixels import Picture

Region = str | Sequence[float]
"""Left, top, right and bottom in the upright photo's pixels: four numbers, or the text `L,T,R,B`."""

LEAST_SIDE = 8  # pixels
_FARTHEST = 1_000_000  # pixels
_Edge = Annotated[float, Range(-_FARTHEST, _FARTHEST)]


def region_in(picture: Picture, region: Region) -> Box:
    """The region, cut to the photo: a finger that drags it may well leave the picture."""
    edges: object = region
    if isinstance(region, str) and len(region) <= MAX_WORD_LENGTH:
        edges = re.split(r"\s*[,\s]\s*", narrow(region).strip().strip("[]() "))
    if not isinstance(edges, list | tuple) or len(edges) != 4:
        raise refusal("bad_region", "region", message("region.form"), region)
    left, top, right, bottom = (
        min(limit, max(0, read(_Edge, edge, "bad_region", "region")))
        for edge, limit in zip(edges, (picture.width, picture.height) * 2, strict=True)
    )
    if min(right - left, bottom - top) < LEAST_SIDE:
        text = message("region.empty").format(least=LEAST_SIDE, width=picture.width, height=picture.height)
        raise TilesightError("bad_region", text, ("region",))
    return left, top, right, bottom
