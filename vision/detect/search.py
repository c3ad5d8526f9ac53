"""Finds the faces in a view, looking again wherever they are too small or too large for one look.

Every box that goes in or out is in the photo's own pixels.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from tilesight.imaging.boxes import Box, overlap
from tilesight.imaging.crops import Pixels, turned
from tilesight.models.detector import MAX_FACES, Detection, detect
from tilesight.vision.classify.naming import usual_size
from tilesight.vision.detect.acceptance import PLAIN, UNMISTAKABLE, accepted, clearly_marked, strength
from tilesight.vision.faces import SUITS_WITH_A_TOP, Face
from tilesight.vision.host import Host
from tilesight.vision.view import View, grown, sharpened, turned_box

Namer = Callable[[Pixels, Sequence[Detection]], Awaitable[list[Face]]]

# Long sides of the detector's input, in pixels.
_SMALL_LOOKS = (64, 128, 288)  # cheap, and for faces that fill the picture
_HUGE_FACE_LOOK = 96
LARGEST_LOOK, _LARGEST_FRAME_LOOK = 1280, 896
_FRAME_FACE = 32  # pixels of the input: somewhat under the best size, for speed
_ENOUGH_SURE = 4  # detections, for a scale to be right
_HUGE_FACE = 1 / 7  # of the long side
_FILLS_PICTURE = 0.8  # a share of its area
_TINY_FACE_SCORE = 0.2
_TINY_FACE_REACH = 12  # faces, round those that were seen, in which to look for more
_SIDEWAYS, _UPSIDE_DOWN = 0.7, 0.4  # how far the faces must agree, from 0 to 1


@dataclass(frozen=True)
class Candidates:
    """Everything that might be a face, the faint ones too, and the view in which they were named."""

    view: View
    faces: Sequence[Face]
    truncated: bool = False  # the limit on faces was reached, so there may be more


async def find_candidates(host: Host, view: View, namer: Namer) -> Candidates:
    found = await _look(host, view, namer)
    # The networks know upright faces best, so a photo from another side is turned and read anew.
    if (quarters := _quarters_turned(accepted(found.faces))) not in (None, view.quarters):
        return await _look(host, replace(found.view, quarters=quarters or 0), namer)
    return found


async def _look(host: Host, view: View, namer: Namer) -> Candidates:
    if view.face_size:
        scale = min(_FRAME_FACE / view.face_size, _LARGEST_FRAME_LOOK / view.long_side)
        return await named(host, view, await _detect(host, view, view.area, scale), namer)
    view, detections = await _detect_at_best_scale(host, view)
    found = await named(host, view, detections, namer)
    return await _whole_faces(host, found, namer)


async def _detect_at_best_scale(host: Host, view: View) -> tuple[View, list[Detection]]:
    spec, scale = host.networks.manifest.detector, _first_scale(host, view)
    found = await _detect(host, view, view.area, scale)
    if sum(detection.score > spec.sure_score for detection in found) < _ENOUGH_SURE:
        may_be_tiny = not view.is_frame and (usual_size(found, spec) or 0) * scale < spec.smallest_face
        others = await _looks(host, view, [*_SMALL_LOOKS, *[LARGEST_LOOK] * may_be_tiny])
        found, scale = max([(found, scale), *others], key=lambda look: _evidence(look[0]))
    size = usual_size(found, spec)
    if size and size * scale > spec.largest_face:
        found = max(await _detect(host, view, view.area, spec.best_face / size), found, key=_evidence)
    elif size and size * scale < spec.smallest_face:
        area = around(view, [d.box for d in found if d.score > _TINY_FACE_SCORE], _TINY_FACE_REACH * size)
        view = await _sharp_enough(host, view, size)
        closer = await _detect_closely(host, view, area, size)
        found = closer + [d for d in found if overlap(d.box, area)[1] < 0.5]
    return view, found[:MAX_FACES]


async def _whole_faces(host: Host, found: Candidates, namer: Namer) -> Candidates:
    """Parts of very large faces, such as their dots, can pass for small ones."""
    view, kept, options = found.view, accepted(found.faces), [found]
    spec = host.networks.manifest.detector
    if 2 * sum(strength(face) > spec.sure_score for face in found.faces) < len(kept):
        looks = [detections for detections, _ in await _looks(host, view, _SMALL_LOOKS)]
        options.append(await named(host, view, max(looks, key=_evidence, default=[]), namer))
    if any(face.size > _HUGE_FACE * view.long_side for face in kept or found.faces):
        detections = await _detect(host, view, view.area, _HUGE_FACE_LOOK / view.long_side)
        huge = await named(host, view, [d for d in detections if d.score > spec.clear_score], namer)
        options.append(replace(huge, faces=[face for face in huge.faces if face.confidence > UNMISTAKABLE]))
    return max(options, key=_sure_area) if len(options) > 1 else found


async def named(host: Host, view: View, detections: Sequence[Detection], namer: Namer) -> Candidates:
    if not detections:
        return Candidates(view, [])
    if size := usual_size(detections, host.networks.manifest.detector):
        view = await _sharp_enough(host, view, size)
    faces = await namer(view.upright, [Detection(view.in_upright(d.box), d.scores) for d in detections])
    faces = [face for face in map(view.in_photo, faces) if not _is_bare_picture(face, view)]
    return Candidates(view, faces, len(detections) >= MAX_FACES)


def _is_bare_picture(face: Face, view: View) -> bool:
    """A plain face is known only by its outline, and one that fills the picture shows none."""
    return face.kind in PLAIN and overlap(face.box, view.area)[0] > _FILLS_PICTURE


def size_of_faces(faces: Sequence[Face]) -> float | None:
    """The usual size of the clear ones, if there are enough of them to say."""
    sizes = [face.size for face in clearly_marked(faces)]
    return median(sizes) if len(sizes) >= _ENOUGH_SURE else None


def _first_scale(host: Host, view: View) -> float:
    return min(1.0, host.networks.manifest.detector.input_size / view.long_side)


def around(view: View, boxes: Sequence[Box], margin: float) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return grown((min(lefts), min(tops), max(rights), max(bottoms)), margin, view.area)


async def _detect_closely(host: Host, view: View, area: Box, size: float) -> list[Detection]:
    """Looks at an area at the scale that suits faces of this size."""
    long_side = max(area[2] - area[0], area[3] - area[1])
    largest = _LARGEST_FRAME_LOOK if view.is_frame else LARGEST_LOOK
    best_face = host.networks.manifest.detector.best_face
    return await _detect(host, view, area, min(best_face / size, largest / long_side))


async def _looks(host: Host, view: View, sides: Sequence[int]) -> list[tuple[list[Detection], float]]:
    """What is found with each long side for the input, and its scale."""
    scales = [side / view.long_side for side in sides if side <= 2 * view.long_side]
    return [(await _detect(host, view, view.area, scale), scale) for scale in scales]


async def _detect(host: Host, view: View, area: Box, scale: float) -> list[Detection]:
    step = view.picture.scale
    left, top, right, bottom = (int(edge / step) for edge in area)
    pixels = turned(view.picture.pixels[top : bottom + 1, left : right + 1], view.quarters)
    found = []
    for detection in await detect(host.pixels, host.networks, pixels, scale * step) if pixels.size else ():
        x0, y0, x1, y1 = turned_box(detection.box, pixels, -view.quarters)
        box = ((x0 + left) * step, (y0 + top) * step, (x1 + left) * step, (y1 + top) * step)
        if view.region == view.area or view.holds(box):
            found.append(Detection(box, detection.scores))
    return found


async def _sharp_enough(host: Host, view: View, size: float) -> View:
    manifest = host.networks.manifest
    wanted = manifest.classifier.smallest_face if manifest.classifier else manifest.detector.best_face
    return await sharpened(host.pixels, view, size, wanted)


def _quarters_turned(faces: Sequence[Face]) -> int | None:
    """Clockwise, by the faces whose top is plain to see, the nearest counting most. None if none is."""
    telling = [
        f for f in faces if f.angle is not None and f.kind[1] in SUITS_WITH_A_TOP and f.kind not in PLAIN
    ]
    if not telling:
        return None
    up = sum(face.up * face.size**4 for face in telling) / sum(face.size**4 for face in telling)
    if abs(up.real) > max(_SIDEWAYS, abs(up.imag)):
        return 1 if up.real > 0 else 3
    return 2 if up.imag > _UPSIDE_DOWN else 0


def _evidence(found: Sequence[Detection]) -> float:
    return sum(detection.score**4 for detection in found)


def _sure_area(found: Candidates) -> float:
    return sum(strength(face) ** 3 * face.size**2 for face in accepted(found.faces) if face.kind not in PLAIN)
