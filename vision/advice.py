"""Why a photo could not be read well, and what to do about it."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from tilesight.base.messages import message
from tilesight.imaging.crops import Pixels, crop_matrix
from tilesight.imaging.pixels import Picture, PixelHost
from tilesight.vision.faces import Face
from tilesight.vision.layout import Finding, Hole

DARK = 70  # the brightest parts of the tiles, of 255
SMALL = 22  # a face's size in the photo's pixels
BLURRED = 0.25  # the steepest change from one pixel to the next, as a share of the whole contrast

_LEAST_CONTRAST = 25  # of 255, for sharpness to be judged
_DARKEST, _BRIGHTEST, _STEEPEST = 2, 99, 99.5  # percentiles
_FACE_SIDE, _WHOLE_SIZE = 48, (480, 360)  # in pixels, of what is judged
_FACES_JUDGED = slice(0, 21, 3)
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def _light_and_sharpness(pixels: Pixels) -> tuple[float, float]:
    grey = (pixels @ _LUMA).round()
    darkest, brightest = np.percentile(grey, (_DARKEST, _BRIGHTEST))
    steps = np.ptp([grey[1:, 1:], grey[1:, :-1], grey[:-1, 1:], grey[:-1, :-1]], axis=0)
    contrast = brightest - darkest
    sharpness = np.percentile(steps, _STEEPEST) / contrast if contrast > _LEAST_CONTRAST else 1
    return float(brightest), float(sharpness)


async def advise(
    host: PixelHost, picture: Picture, faces: Sequence[Face], holes: Sequence[Hole] = ()
) -> list[Finding]:
    """`faces` are the hand's, or none if none was found; `holes` are where missing tiles could be."""
    if faces:
        crops = [
            crop_matrix(face.moved(1 / picture.scale).box, _FACE_SIDE, 0) for face in faces[_FACES_JUDGED]
        ]
        views = await host.warp(picture.pixels, np.array(crops), _FACE_SIDE)
    else:
        views = (await host.resize(picture.pixels, *_WHOLE_SIZE))[None]
    light, sharpness = np.median([_light_and_sharpness(view) for view in views], axis=0)
    is_small = bool(faces) and median(face.size for face in faces) < SMALL

    def is_outside(hole: Hole) -> bool:
        centre = Face(hole.box, {}).centre
        return not (0 < centre.real < picture.width and 0 < centre.imag < picture.height)

    at_edge = [face for hole in holes if is_outside(hole) for face in hole.beside]
    faults = {
        "too_dark": light < DARK,
        "blurred": sharpness < BLURRED and not is_small,
        "too_far": is_small,
        "cut_off": bool(at_edge),
    }
    return [
        (code, message(f"advice.{code}"), at_edge if code == "cut_off" else ())
        for code, holds in faults.items()
        if holds
    ]
