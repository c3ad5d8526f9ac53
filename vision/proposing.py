"""Gathers a photo's proposals: the places that may hold a face, each with its chances. None decides."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilesight.imaging.crops import Pixels
from tilesight.models.detector import Detection
from tilesight.vision.classify.flowers import with_numbers_read
from tilesight.vision.classify.naming import Purpose, name_faces
from tilesight.vision.detect.pitch import along_rows
from tilesight.vision.detect.search import Candidates, find_candidates
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.tilesets.match.cache import matcher_for
from tilesight.vision.tilesets.match.matching import Matcher
from tilesight.vision.view import View


@dataclass(frozen=True)
class FaceNamer:
    """Names faces by the classifier, and then by a learnt set if there is one. It serves one photo."""

    host: Host
    matcher: Matcher | None = None
    purpose: Purpose = "hand"

    async def __call__(self, pixels: Pixels, detections: Sequence[Detection]) -> list[Face]:
        faces = await name_faces(self.host, pixels, detections, self.purpose)
        if self.matcher:
            faces = await self.matcher.renamed(self.host, pixels, faces)
        return await with_numbers_read(self.host, pixels, faces)

    @property
    def tileset(self) -> str | None:
        return self.matcher.chosen if self.matcher else None


async def namer_for(host: Host, tileset: str | None, purpose: Purpose = "hand") -> FaceNamer:
    return FaceNamer(host, None if tileset is None else await matcher_for(host, tileset), purpose)


async def propose(host: Host, view: View, namer: FaceNamer) -> Candidates:
    """What the detector finds, and what the pitch of its rows suggests."""
    return await along_rows(host, await find_candidates(host, view, namer), namer)
