"""The browser as the core's host. The work itself is done by browser.js."""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import browser  # type: ignore[import-not-found]
import numpy as np
from pyodide.ffi import JsException, create_proxy, to_js  # type: ignore[import-not-found]

import tilesight.models
from tilesight.base.messages import message
from tilesight.imaging.crops import Floats, Matrix, Pixels, oversampling
from tilesight.imaging.jpeg_ends import COMPARED_SIDE, with_trial_ends
from tilesight.imaging.photos import is_jpeg, refusal
from tilesight.imaging.pixels import Picture
from tilesight.models.manifest import Manifest
from tilesight.models.networks import Network
from tilesight.scoring import TilesightError
from tilesight.vision.host import Host


def picture_of(bitmap: Any, at_least: int | None) -> Picture:
    """An ImageBitmap's pixels, shrunk by a whole factor if the long side can still be `at_least`."""
    width, height = bitmap.width, bitmap.height
    factor = max(1, max(width, height) // at_least) if at_least else 1
    pixels = np.empty((-(-height // factor), -(-width // factor), 3), np.uint8)
    browser.readBitmap(bitmap, factor, pixels)
    return Picture(pixels, width, height)


def _why_undecodable(data: bytes) -> TilesightError:
    if is_jpeg(data) or data.startswith(b"\x89PNG") or data[8:12] == b"WEBP":
        return refusal("photo_damaged")
    if data[4:8] == b"ftyp" or data[:4] in (b"II*\0", b"MM\0*"):  # HEIC, AVIF and TIFF
        return TilesightError("cannot_decode", message("device.cannot_decode"))
    return refusal("not_an_image")


class BrowserPixels:
    async def decode(self, data: bytes, at_least: int | None = None) -> Picture:
        if not (photo := await browser.decode(data, at_least)):
            ended = with_trial_ends(data)
            if len({zlib.crc32((await self.decode(jpeg, COMPARED_SIDE)).pixels.data) for jpeg in ended}) != 1:
                raise _why_undecodable(data)
            return await self.decode(ended[0], at_least)
        try:
            return Picture(picture_of(photo.bitmap, at_least).pixels, photo.width, photo.height)
        finally:
            photo.bitmap.close()

    async def encode(self, pixels: Pixels, quality: int) -> bytes:
        return bytes((await browser.encodeJpeg(np.ascontiguousarray(pixels), quality)).to_bytes())

    async def resize(self, pixels: Pixels, width: int, height: int) -> Pixels:
        resized = np.empty((height, width, 3), np.uint8)
        browser.resize(np.ascontiguousarray(pixels), resized)
        return resized

    async def warp(self, pixels: Pixels, matrices: Matrix, size: int) -> Pixels:
        source, crops = np.ascontiguousarray(pixels), np.empty((len(matrices), size, size, 3), np.uint8)
        for crop, matrix in zip(crops, matrices, strict=True):
            browser.warp(source, crop, np.linalg.inv(np.vstack([matrix, [0, 0, 1]])), oversampling(matrix))
        return crops


class BrowserNetworks:
    batch = 8  # a tap waits for the batch that is running

    def __init__(self) -> None:
        file = Path(tilesight.models.__file__).with_name("weights") / "manifest.json"
        self.manifest = replace(Manifest.parse(file.read_text("utf-8")), reads_numbers=True)

    async def run(self, network: Network, batch: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        results = []
        for tensor in await browser.run(network, batch, *outputs):
            results.append(np.empty(tuple(tensor.dims), np.float32))
            tensor.data.assign_to(results[-1].reshape(-1))
        return results


async def _stored(request: Awaitable[Any]) -> Any:
    try:
        return await request
    except JsException as error:
        key = "device.store_full" if error.name == "QuotaExceededError" else "device.store_refused"
        raise TilesightError("tileset_storage", message(key)) from error


def _bytes(array: Any) -> bytes | None:
    return None if array is None else bytes(array.to_bytes())


class BrowserStore:
    async def keys(self) -> list[str]:
        return list(await _stored(browser.tilesets.listKeys()))

    async def read(self, key: str) -> bytes | None:
        return _bytes(await _stored(browser.tilesets.read(key)))

    async def update(self, key: str, change: Callable[[bytes | None], bytes | None]) -> None:
        errors: list[Exception] = []

        def changed(present: Any) -> Any:
            try:
                data = change(_bytes(present))
            except Exception as error:  # it cannot pass through IndexedDB's event
                errors.append(error)
                return "keep"
            return "remove" if data is None else to_js(data)

        callback = create_proxy(changed)
        try:
            await _stored(browser.tilesets.update(key, callback))
        finally:
            callback.destroy()
        if errors:
            raise errors[0]

    async def read_cache(self, key: str, variant: str) -> bytes | None:
        return _bytes(await browser.tilesets.readCache(key, variant))

    async def write_cache(self, key: str, variant: str, data: bytes) -> None:
        await browser.tilesets.writeCache(key, variant, to_js(data))


def browser_host() -> Host:
    return Host(BrowserPixels(), BrowserNetworks(), BrowserStore())
