"""Decodes photos as phones save them, upright and in RGB, within stated limits."""

import io
import struct
import threading
import warnings
import zlib
from contextlib import suppress
from functools import cache

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from tilesight.imaging.crops import Pixels
from tilesight.imaging.jpeg_ends import COMPARED_SIDE, with_trial_ends
from tilesight.imaging.photos import (
    MAX_JPEG_PIXELS,
    MAX_PIXELS,
    MAX_SIDE,
    PhotoSource,
    is_jpeg,
    photo_bytes,
    refusal,
)
from tilesight.imaging.pixels import Picture

FORMATS = ("PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF")

_COSTLY_PIXELS = 4_000_000
_COSTLY_JPEG_PIXELS = 26_000_000
_PNG_METADATA = (b"eXIf", b"Raw profile type exif", b"XML:com.adobe.xmp")
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations
_DECODER_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    IndexError,
    TypeError,
    struct.error,
)
_WARNING_FILTERS = threading.Lock()


@cache
def _load_heif_decoder() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _open(data: bytes) -> Image.Image:
    """The picture with only its header read. What is over the pixel limits is refused."""
    limit = MAX_PIXELS
    image: Image.Image
    if data[4:8] == b"ftyp":
        _load_heif_decoder()
    try:
        if is_jpeg(data):
            # Image.open would refuse a 200 MP photo, which is cheap to decode at an eighth of its size.
            image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
            if not image.info.get("progressive"):
                limit = MAX_JPEG_PIXELS
        else:
            Image.init()
            with _WARNING_FILTERS, warnings.catch_warnings(action="ignore"):  # of what is refused below
                image = Image.open(io.BytesIO(data), formats=[name for name in FORMATS if name in Image.OPEN])
    except Image.DecompressionBombError:
        raise refusal("too_many_pixels", limit=limit // 10**6, side=MAX_SIDE) from None
    except (UnidentifiedImageError, ImportError):  # the latter once ultralytics has patched `open`
        began_well = data.startswith(b"\x89PNG") or data[8:12] in (b"WEBP", b"heic", b"avif", b"mif1")
        raise refusal("photo_damaged" if began_well else "not_an_image") from None
    except _DECODER_ERRORS:
        raise refusal("photo_damaged") from None
    if image.width * image.height > limit or max(image.size) > MAX_SIDE:
        raise refusal("too_many_pixels", limit=limit // 10**6, side=MAX_SIDE)
    return image


def _is_sideways(image: Image.Image) -> bool:
    with suppress(*_DECODER_ERRORS):
        return image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS
    return False


def _in_usual_mode(image: Image.Image) -> Image.Image:
    """The picture in a mode that can be shrunk. One that is so already is not copied."""
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    if image.mode == "RGBA" or (image.mode in ("RGB", "L") and not image.has_transparency_data):
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _on_white(image: Image.Image) -> Image.Image:
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    return flat


def _reduced_heif(data: bytes, factor: int) -> Image.Image:
    """Shrinks straight from the decoder's memory. Pillow would first copy it, at four bytes a pixel."""
    import pillow_heif

    owner = pillow_heif.open_heif(io.BytesIO(data))  # before pillow-heif 1.6, the array dies with it
    pixels = np.asarray(owner)
    size = [max(1, side // factor) for side in pixels.shape[1::-1]]
    return Image.fromarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))


def _checksum(jpeg: bytes) -> int:
    image = _open(jpeg)
    factor = max(1, max(image.size) // COMPARED_SIDE)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return zlib.crc32(image.tobytes())


def _loaded(data: bytes, image: Image.Image, factor: int) -> Image.Image:
    """The pixels, shrunk by up to `factor` where the decoder does that cheaply."""
    if (image.format, image.mode) == ("HEIF", "RGB") and factor > 1:
        return _reduced_heif(data, factor)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    try:
        image.load()
    except OSError:
        ended = with_trial_ends(data)
        if len({_checksum(jpeg) for jpeg in ended}) != 1:
            raise
        return _loaded(ended[0], _open(ended[0]), factor)
    return image


def upright_size(source: PhotoSource) -> tuple[int, int]:
    """The photo's width and height once it is turned upright, from its header where that tells."""
    data = photo_bytes(source)
    image = _open(data)
    if image.format == "PNG" and not any(mark in data for mark in _PNG_METADATA):
        return image.size  # Pillow would decode all of it, to look for EXIF after the pixels
    is_turned = _is_sideways(image) and image.format != "TIFF"  # Pillow turns a TIFF by itself
    return image.size[::-1] if is_turned else image.size


def is_costly_to_decode(source: PhotoSource) -> bool:
    """Whether a photo takes so much memory that a server should read one such at a time.

    Only the header is read. A photo over the limits is refused.
    """
    data = photo_bytes(source)
    width, height = _open(data).size
    return width * height > (_COSTLY_JPEG_PIXELS if is_jpeg(data) else _COSTLY_PIXELS)


def decode(source: PhotoSource, *, at_least: int | None = None) -> Picture:
    """The photo, shrunk by a whole factor if its long side can still be `at_least` pixels."""
    data = photo_bytes(source)
    image = _open(data)
    width, height = image.size
    wanted = at_least or max(width, height)
    factor = max(1, max(width, height) // wanted)
    try:
        image = _in_usual_mode(_loaded(data, image, factor))
    except _DECODER_ERRORS:
        raise refusal("photo_damaged") from None
    if (factor := max(image.size) // wanted) > 1:
        image = image.reduce(factor)
    if _is_sideways(image):
        width, height = height, width
    with suppress(*_DECODER_ERRORS):  # damaged EXIF is no reason to refuse a photo
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode != "RGB":
        image = _on_white(image)
    return Picture(np.asarray(image), width, height)


def to_jpeg(pixels: Pixels, quality: int = 92) -> bytes:
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def from_jpeg(data: bytes) -> Pixels:
    """Undoes `to_jpeg`. Users' photos go through `decode`."""
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)
