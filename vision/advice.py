"""Why a photo could not be read well, and what to do about it."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from tilesight.base.messages import message
from tilesight.imaging.boxes import overlap, scaled
from tilesight.imaging.crops import Pixels, crop_matrix
from tilesight.imaging.pixels import Picture, PixelHost
from tilesight.vision.classify.colours import colours_of, difference
from tilesight.vision.decoder.doubts import Finding
from tilesight.vision.faces import Face
from tilesight.vision.geometry import open_places

DARK = 70  # the brightest parts of the tiles, of 255
SMALL = 22  # a face's size in the photo's pixels
BLURRED = 0.25  # the steepest change from one pixel to the next, as a share of the whole contrast

_LEAST_CONTRAST = 25  # of 255, for sharpness to be judged
_DARKEST, _BRIGHTEST, _STEEPEST = 2, 99, 99.5  # percentiles
_FACE_SIDE, _WHOLE_SIZE = 48, (480, 360)  # in pixels, of what is judged
_FACES_JUDGED = slice(0, 21, 3)
_AT_THE_EDGE = 0.02  # sizes from a face to the photo's edge
_ENOUGH_TO_FIND = 0.7  # the share of a tile's place that is in the photo
_LIKE_A_TILE = 0.25  # a difference in colour
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def _light_and_sharpness(views: Pixels) -> tuple[float, float]:
    """Each is the median over the views."""
    grey = (views @ _LUMA).round()
    darkest, brightest = np.percentile(grey, (_DARKEST, _BRIGHTEST), axis=(1, 2))
    steps = np.ptp([grey[:, 1:, 1:], grey[:, 1:, :-1], grey[:, :-1, 1:], grey[:, :-1, :-1]], axis=0)
    steepest, contrast = np.percentile(steps, _STEEPEST, axis=(1, 2)), brightest - darkest
    return median(brightest), median(np.where(contrast > _LEAST_CONTRAST, steepest / contrast.clip(1), 1))


async def advise(host: PixelHost, picture: Picture, faces: Sequence[Face]) -> list[Finding]:
    """Faults of light, focus and distance. `faces` are the hand's, or none if none was found."""
    if faces:
        crops = [
            crop_matrix(face.moved(1 / picture.scale).box, _FACE_SIDE, 0) for face in faces[_FACES_JUDGED]
        ]
        views = await host.warp(picture.pixels, np.array(crops), _FACE_SIDE)
    else:
        views = (await host.resize(picture.pixels, *_WHOLE_SIZE))[None]
    light, sharpness = _light_and_sharpness(views)
    is_small = bool(faces) and median(face.size for face in faces) < SMALL
    faults = {"too_dark": light < DARK, "blurred": sharpness < BLURRED and not is_small, "too_far": is_small}
    return [Finding(code, message(f"advice.{code}")) for code, holds in faults.items() if holds]


def room_to_edge(face: Face, picture: Picture) -> float:
    """In sizes of the face. It is negative for one that earlier frames saw and that has since slid out."""
    left, top, right, bottom = face.box
    return min(left, top, picture.width - right, picture.height - bottom) / face.size


def cut_off(picture: Picture, faces: Sequence[Face]) -> list[Finding]:
    """Where a row of the hand may go on beyond the photo's edge. Even a complete hand may have more."""
    if all(room_to_edge(face, picture) > 1 for face in faces):
        return []
    whole = (0, 0, picture.width, picture.height)
    at_edge = []
    for place in open_places(faces):
        if overlap(place.box, whole)[1] < _ENOUGH_TO_FIND:
            # Even a sliver of the place tells a piece of tile from the bare table.
            sliver = tuple(np.clip(place.box, 0, whole[2:] * 2).tolist())
            ((colour, _),) = colours_of(picture.pixels, [scaled(sliver, 1 / picture.scale)])
            at_edge += [place.beside] * (difference(colour, place.beside.ground or colour) < _LIKE_A_TILE)
    at_edge += [face for face in faces if room_to_edge(face, picture) < _AT_THE_EDGE]
    return [Finding("cut_off", message("advice.cut_off"), list(dict.fromkeys(at_edge)))] if at_edge else []
