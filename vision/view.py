"""A photo as the networks see it: which part, which way up and how sharply."""

from dataclasses import dataclass, replace
from functools import cached_property

from tilesight.imaging.boxes import Box, scaled
from tilesight.imaging.crops import Pixels, turned
from tilesight.imaging.photos import is_jpeg, photo_bytes
from tilesight.imaging.pixels import Picture, PixelHost
from tilesight.vision.faces import Face
from tilesight.vision.region import Region, region_in

# The least long side that is asked of the decoder, in pixels: of the area at first, of the area when its
# faces are small, and of the photo however small the area is.
FIRST_DECODE, SHARPEST_DECODE, LARGEST_DECODE = 960, 1600, 3200
_WORTH_DECODING_AGAIN = 1.3  # times as many pixels a side
_REGION_MARGIN = 0.12  # of a region's long side, so that a tile which its edge cuts is seen whole


@dataclass(frozen=True, eq=False)
class View:
    """Boxes are in the photo's own pixels, but for those in `upright`."""

    data: bytes | None  # the photo's file, if there is one to decode more sharply
    picture: Picture
    area: Box  # the part that is searched
    region: Box  # the part in which a face counts
    quarters: int = 0  # anticlockwise turns that bring the faces upright
    is_frame: bool = False  # of a live camera, which is read quickly: the player can move closer
    face_size: float | None = None  # as the frames before it showed, which spares a search for the scale

    @property
    def long_side(self) -> float:
        return max(self.area[2] - self.area[0], self.area[3] - self.area[1])

    @cached_property
    def upright(self) -> Pixels:
        return turned(self.picture.pixels, self.quarters)

    def in_upright(self, box: Box) -> Box:
        return turned_box(scaled(box, 1 / self.picture.scale), self.picture.pixels, self.quarters)

    def in_photo(self, face: Face) -> Face:
        """A face that was named in `upright`."""
        box = scaled(turned_box(face.box, self.upright, -self.quarters), self.picture.scale)
        angle = None if face.angle is None else (face.angle + 90 * self.quarters) % 360
        return replace(face, box=box, angle=angle)

    def holds(self, box: Box) -> bool:
        left, top, right, bottom = self.region
        return left <= (box[0] + box[2]) / 2 <= right and top <= (box[1] + box[3]) / 2 <= bottom


async def open_view(host: PixelHost, photo: bytes | Picture, region: Region | None = None) -> View:
    if isinstance(photo, Picture):
        data, picture = None, photo
    else:
        data = photo_bytes(photo)
        # Only a JPEG is cheaper to decode small. Anything else is decoded once, large enough for any look.
        picture = await host.decode(data, FIRST_DECODE if is_jpeg(data) else SHARPEST_DECODE)
    whole = (0, 0, picture.width, picture.height)
    if region is None:
        return View(data, picture, whole, whole)
    box = region_in(picture, region)
    area = grown(box, _REGION_MARGIN * max(box[2] - box[0], box[3] - box[1]), whole)
    return await _decoded_again(host, View(data, picture, area, box), FIRST_DECODE / _WORTH_DECODING_AGAIN)


async def sharpened(host: PixelHost, view: View, size: float, wanted: float) -> View:
    """The view with more of the photo's pixels, if a face of this `size` has fewer than `wanted` a side."""
    return await _decoded_again(host, view, min(SHARPEST_DECODE, view.long_side * wanted / size))


async def _decoded_again(host: PixelHost, view: View, area_side: float) -> View:
    picture = view.picture
    present = max(picture.pixels.shape[:2])
    wanted = min(LARGEST_DECODE, int(area_side * max(picture.width, picture.height) / view.long_side))
    if view.data is None or picture.scale <= 1 or wanted <= present:
        return view
    sharper = await host.decode(view.data, max(wanted, int(_WORTH_DECODING_AGAIN * present)))
    return replace(view, picture=sharper)


def grown(box: Box, margin: float, within: Box) -> Box:
    left, top = max(within[0], box[0] - margin), max(within[1], box[1] - margin)
    return left, top, min(within[2], box[2] + margin), min(within[3], box[3] + margin)


def turned_box(box: Box, pixels: Pixels, quarters: int) -> Box:
    """Where a box goes when its picture is turned anticlockwise."""
    height, width = pixels.shape[:2]
    for _ in range(quarters % 4):
        box, width, height = (box[1], width - box[2], box[3], width - box[0]), height, width
    return box
