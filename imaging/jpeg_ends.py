"""Tells a JPEG that lacks only its end marker from one that is cut short."""

import re

from tilesight.imaging.photos import is_jpeg

COMPARED_SIDE = 2400  # pixels, at least

_END = b"\xff\xd9"
_SCAN = re.compile(rb"\xff\xda\x00.(\x01..|\x02.{4}|\x03.{6}|\x04.{8})(...)", re.DOTALL)
_PROGRESSIVE_HEADER = re.compile(rb"\xff\xc2\x00[\x0b\x11\x14]\x08.{4}([\x01\x03\x04])", re.DOTALL)
# Arbitrary scan data, and the same after each of the eight restart markers.
_FILLER = b"".join(b"\xa5\x3c" * 32 + bytes([0xFF, 0xD0 + marker % 8]) for marker in range(9))


def _finished_coefficients(jpeg: bytes) -> int:
    """How many of the 64 in each channel the scans of a progressive JPEG have given to their last bit."""
    total = 0
    for header in _SCAN.finditer(jpeg):
        channels, (first, last, bits) = header[1][0], header[2]
        is_thumbnail = first == 0 and last > 0
        total += channels * (last - first + 1) * (bits % 16 == 0 and not is_thumbnail)
    return total


def with_trial_ends(data: bytes) -> list[bytes]:
    """A JPEG that has no end, ended in two ways. If both give the same pixels, the first is the whole photo.

    There are none for any other file, or where scans are missing.
    """
    if not is_jpeg(data) or data.endswith(_END):
        return []
    progressive = _PROGRESSIVE_HEADER.search(data)
    if progressive and _finished_coefficients(data) < 64 * progressive[1][0]:
        return []
    return [data.rstrip(b"\xff") + filler + _END for filler in (b"", _FILLER)]
