"""What is computed from a set's examples for one classifier.

The classifier's inner maps say where each stroke and colour lies. Their main channels, for each quarter of
an upright face, make a vector. The cosine between two such vectors is the faces' likeness, from -1 to 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from tilesight.imaging.crops import Floats, Pixels
from tilesight.imaging.sampling import resampling
from tilesight.models.classifier import inner_maps, spec_of
from tilesight.models.networks import Networks
from tilesight.vision.host import Host
from tilesight.vision.tilesets.match.posing import upright_crops
from tilesight.vision.tilesets.store.archive import pixels_of, unpack
from tilesight.vision.tilesets.store.examples import Example

METHOD = 4  # raise it when anything here changes, so that caches are made again
QUARTERS = 4  # turns of each example: a tile's outline shows its axis, but not its top
CELLS = 2  # a side
CHANNELS = (24, 112)  # kept of the early map and of the late one
STOCK = Path(__file__).with_name("stock.tileset")
"""Faces that show how tiles differ, drawn by `examples/render_stock.py`."""

Maps = tuple[Floats, Floats]
"""The early map and the late one, as crops x cells x channels."""

_spaces: WeakKeyDictionary[Networks, "Space"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Space:
    early: Floats  # channels x kept channels
    late: Floats
    mean: Floats

    def vectors(self, maps: Maps) -> Floats:
        """Of unit length, one for each crop."""
        vectors = _joined(maps[0] @ self.early, maps[1] @ self.late) - self.mean
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6), np.float32)


@dataclass(frozen=True, eq=False)
class Features:
    """They do not depend on the examples' labels."""

    space: Space
    ids: NDArray[np.str_]  # of the examples, which order the rest
    vectors: Floats  # examples x quarter turns anticlockwise x dimensions
    readings: Floats  # examples x kinds: what the classifier alone makes of each
    pairs: Floats  # the likeness of every two examples

    @cached_property
    def places(self) -> dict[str, int]:
        return {id_: place for place, id_ in enumerate(self.ids.tolist())}

    def of(self, examples: Sequence[Example]) -> "Features":
        """Those of some of its examples."""
        kept = np.array([self.places[example.id] for example in examples], np.intp)
        pairs = self.pairs[np.ix_(kept, kept)]
        return Features(self.space, self.ids[kept], self.vectors[kept], self.readings[kept], pairs)

    def likeness(self, vectors: Floats) -> Floats:
        """Of each vector to each example at each quarter turn."""
        flat = self.vectors.reshape(len(self.ids) * QUARTERS, vectors.shape[1])
        return (vectors @ flat.T).reshape(len(vectors), len(self.ids), QUARTERS)


async def features_of(host: Host, examples: Sequence[Example], known: Features | None = None) -> Features:
    """Computes only those that are not `known`."""
    known = known or await _no_features(host)
    if new := list({example.id: example for example in examples if example.id not in known.places}.values()):
        chances, maps = await seen(host.networks, await _turned_crops(host, new))
        # Rounded as the cache keeps them, so that a set reads alike from the cache and afresh.
        vectors = _rounded(known.space.vectors(maps)).reshape(len(new), QUARTERS, -1)
        readings = chances.reshape(len(new), QUARTERS, -1).mean(axis=1)
        old = len(known.ids)
        known = Features(
            known.space,
            np.concatenate([known.ids, [example.id for example in new]]),
            np.concatenate([known.vectors, vectors]),
            np.concatenate([known.readings, _rounded(readings)]),
            np.pad(known.pairs, (0, len(new))),
        )
        known.pairs[old:] = _rounded(known.likeness(vectors[:, 0]).max(axis=2))
        known.pairs[:, old:] = known.pairs[old:].T.copy()
    return known.of(examples)


async def seen(networks: Networks, crops: Pixels) -> tuple[Floats, Maps]:
    """The chances of the kinds, and the maps, for each crop."""
    log_chances, early, late = await inner_maps(networks, crops)
    return np.exp(log_chances), (_pooled(early), _pooled(late))


async def _no_features(host: Host) -> Features:
    if host.networks not in _spaces:
        _, maps = await seen(host.networks, await _turned_crops(host, unpack(STOCK.read_bytes()).examples))
        early, late = map(_main_channels, maps, CHANNELS)
        _spaces[host.networks] = Space(early, late, _joined(maps[0] @ early, maps[1] @ late).mean(axis=0))
    space, kinds = _spaces[host.networks], len(spec_of(host.networks).kinds)
    shapes = (0, QUARTERS, len(space.mean)), (0, kinds), (0, 0)
    return Features(space, np.array([], np.str_), *(np.zeros(shape, np.float32) for shape in shapes))


async def _turned_crops(host: Host, examples: Sequence[Example]) -> Pixels:
    crops = []
    for example in examples:
        pixels = await pixels_of(host.pixels, example)
        (crop,) = await upright_crops(host, pixels, [(example.box, example.angle, example.form)])
        crops += [np.rot90(crop, quarter) for quarter in range(QUARTERS)]
    return np.array(crops)


def _pooled(maps: Floats) -> Floats:
    weights = resampling(maps.shape[-1], CELLS)
    cells = np.kron(weights, weights) @ maps.reshape(-1, maps.shape[-1] ** 2).T
    return np.ascontiguousarray(np.sqrt(cells.clip(0)).reshape(CELLS**2, len(maps), -1).swapaxes(0, 1))


def _main_channels(maps: Floats, count: int) -> Floats:
    """The mixes of channels that vary most, half whitened and scaled so that both maps count alike."""
    # NumPy with no BLAS, as in a browser, sums several times as fast along contiguous memory.
    channels = np.ascontiguousarray((maps - maps.mean(axis=0)).reshape(-1, maps.shape[-1]).T)
    variances, mixes = np.linalg.eigh(channels @ channels.T / channels.shape[1])
    variances = variances[-count:].clip(1e-6)
    return np.asarray(mixes[:, -count:] / variances**0.25 / np.sqrt(np.sqrt(variances).mean()), np.float32)


def _joined(early: Floats, late: Floats) -> Floats:
    return np.concatenate([early, late], axis=2).reshape(len(early), -1)


def _rounded(values: Floats) -> Floats:
    return values.astype(np.float16).astype(np.float32)
