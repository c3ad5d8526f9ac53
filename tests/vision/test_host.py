"""The core on a host like a browser's: every request suspends, and resampling is plain NumPy."""

import asyncio
import json
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.imaging import sampling
from tilesight.imaging.decoding import decode
from tilesight.imaging.local import LocalPixels
from tilesight.imaging.pixels import Picture
from tilesight.scoring import parse_tiles
from tilesight.vision import Reader, TileSets, pipeline
from tilesight.vision.detect.acceptance import accepted
from tilesight.vision.host import Host, wait
from tilesight.vision.proposing import FaceNamer, propose
from tilesight.vision.tilesets import keeping, teaching
from tilesight.vision.view import open_view

EXAMPLES = Path(__file__).parents[2] / "examples"
PHOTO = (EXAMPLES / "mahjong.jpg").read_bytes()
SHEET = sheet_scene([["1m", "2m", "3a"]], InventedTiles(1), 0, 480).jpeg


class NumpyPixels(LocalPixels):
    async def resize(self, pixels, width, height):
        return sampling.resize(pixels, width, height)

    async def warp(self, pixels, matrices, size):
        return sampling.warp(pixels, matrices, size)


class MemoryStore:
    def __init__(self):
        self.files, self.caches = {}, {}

    async def keys(self):
        return list(self.files)

    async def read(self, key):
        return self.files.get(key)

    async def update(self, key, change):
        self.files[key] = change(self.files.get(key))
        self.files = {key: file for key, file in self.files.items() if file is not None}

    async def read_cache(self, key, variant):
        return self.caches.get((key, variant))

    async def write_cache(self, key, variant, data):
        self.caches[key, variant] = data


class Suspending:
    """Answers each request from another thread, so that the core must really wait for it."""

    def __init__(self, part):
        self._part, self.manifest = part, getattr(part, "manifest", None)
        self.batch = 5  # as small as a browser's, which must not change the reading

    def __getattr__(self, name):
        return lambda *arguments: asyncio.to_thread(wait, getattr(self._part, name)(*arguments))


@pytest.fixture(scope="module")
def reader():
    return Reader(threads=1)


@pytest.fixture
def host(reader):
    return Host(*map(Suspending, (NumpyPixels(), reader.host.networks, MemoryStore())))


def test_a_real_photo_is_read_through_an_asynchronous_host(host, reader, outside_data):
    photos = outside_data("photos")
    truths = map(json.loads, (photos / "dev/hands.jsonl").read_text().splitlines())
    truth = next(truth for truth in truths if truth["set"] == "green-mat" and truth["flowers"])
    hand = asyncio.run(pipeline.score(host, (photos / truth["photo"]).read_bytes())).report.hand
    assert sorted(tile for tile in hand.tiles if not tile.is_bonus) == sorted(parse_tiles(truth["tiles"]))
    assert len(hand.bonus) == truth["flowers"]
    assert hand == reader.score(photos / truth["photo"]).report.hand


def test_two_photos_in_flight_do_not_cross(host, reader):
    photos = [PHOTO, (EXAMPLES / "xiangqi.jpg").read_bytes()]

    async def both():
        return await asyncio.gather(*(pipeline.score(host, photo) for photo in photos))

    assert [each.report for each in asyncio.run(both())] == [reader.score(photo).report for photo in photos]


def test_a_set_is_learnt_used_and_moved_on_an_asynchronous_host(host, reader):
    async def steps():
        await teaching.learn(host, "Runes", [SHEET], "12m3a")
        reading, file = (
            await pipeline.read(host, SHEET, tileset="runes"),
            await keeping.export(host.store, "runes"),
        )
        listed = await keeping.list_sets(host.store)
        await keeping.remove(host.store, "runes")
        return reading, file, listed, await keeping.list_sets(host.store)

    reading, file, listed, left = asyncio.run(steps())
    assert [face.tile.code for face in reading.faces] == ["1m", "2m", "3a"]
    assert (listed, left) == ([TileSets(reader).import_(file)], [])


def test_the_ordinary_functions_work_inside_an_event_loop_but_not_on_an_asynchronous_host(host, reader):
    async def inside():
        with pytest.raises(RuntimeError, match="must be awaited"):
            wait(pipeline.read(host, PHOTO))
        return reader.read(PHOTO)

    assert asyncio.run(inside()) == reader.read(PHOTO)


def test_learning_holds_the_guard_only_while_it_decodes(reader):
    events = []

    @contextmanager
    def guard(photo):
        events.append("taken")
        yield
        events.append("given back")

    class Watched:
        manifest, batch = reader.host.networks.manifest, reader.host.networks.batch

        async def run(self, *arguments):
            assert events[-1] == "given back"
            return await reader.host.networks.run(*arguments)

    watched = replace(reader.host, pixels=LocalPixels(guard), networks=Watched())
    assert wait(teaching.learn(watched, "runes", [SHEET], "12m3a")).tileset.faces == 3


def test_a_frame_starts_from_the_turn_of_the_one_before(reader):
    upright = decode(sheet_scene([["1m", "4m", "1z"]], TileSet(21, Materials()), 0, 480).jpeg)
    frame = Picture(np.rot90(upright.pixels, -1), upright.height, upright.width)
    for before in (0, 1):
        view = replace(wait(open_view(reader.host.pixels, frame)), quarters=before)
        found = wait(propose(reader.host, view, FaceNamer(reader.host)))
        assert (len(accepted(found.faces)), found.view.quarters) == (3, 1)


def test_learnt_sets_need_no_other_library():
    absent = ["onnxruntime", "cv2", "PIL", "filelock", "platformdirs", "yaml", "tilesight.datasets"]
    program = f"import sys; sys.modules.update(dict.fromkeys({absent})); import {teaching.__name__}"
    subprocess.run([sys.executable, "-c", program], check=True)
