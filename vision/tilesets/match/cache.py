"""Gets a set ready for reading: from this process's memory, from the store's cache, or from its crops."""

import hashlib
import io
import zipfile
from contextlib import suppress
from dataclasses import fields
from weakref import WeakKeyDictionary

import numpy as np

from tilesight.base.errors import TilesightError
from tilesight.models.classifier import inner_maps, spec_of
from tilesight.models.networks import Networks
from tilesight.vision.host import Host
from tilesight.vision.tilesets.match.features import METHOD, Features, Space, features_of
from tilesight.vision.tilesets.match.matching import Matcher
from tilesight.vision.tilesets.match.weighing import KnownSet
from tilesight.vision.tilesets.store.archive import LearntSet, stamp
from tilesight.vision.tilesets.store.examples import checksum
from tilesight.vision.tilesets.store.names import file_stem
from tilesight.vision.tilesets.store.sets import existing, meant_by, opened

SETS_IN_MEMORY = 12
_HALVED = ("vectors", "readings", "pairs")
_FINGERPRINT_STEP = 0.05  # in log chance: coarse enough for one model to give one fingerprint on any CPU

# The latest sets for each model, by key, each with its file's stamp. A table is replaced whole, so threads
# need no lock.
_ready: WeakKeyDictionary[Networks, dict[str, tuple[object, KnownSet]]] = WeakKeyDictionary()


async def matcher_for(host: Host, name: str) -> Matcher:
    """A matcher for one photo, with the sets as they are stored now."""
    among = await meant_by(host.store, name)
    return Matcher([await known_set(host, name)] if among is None else await known_sets(host, among))


async def known_sets(host: Host, names: list[str]) -> list[KnownSet]:
    """Those that can be read."""
    found = []
    for name in names:
        with suppress(TilesightError):
            found.append(await known_set(host, name))
    return found


async def known_set(host: Host, name: str) -> KnownSet:
    file = existing(name, await host.store.read(file_stem(name)))
    if known := in_memory(host, name, file):
        return known
    learnt = opened(name, file)
    cached = _unpacked(await host.store.read_cache(file_stem(name), await _variant(host)) or b"")
    is_whole = cached and all(example.id in cached.places for example in learnt.examples)
    return await made_ready(host, learnt, file, cached, is_cached=bool(is_whole))


def in_memory(host: Host, name: str, file: bytes) -> KnownSet | None:
    kept, known = _ready.get(host.networks, {}).get(file_stem(name), (None, None))
    return known if kept == stamp(file) else None


async def made_ready(
    host: Host, learnt: LearntSet, file: bytes, features: Features | None, *, is_cached: bool = False
) -> KnownSet:
    """The set that this file holds, from whatever `features` there are already. It is kept for next time."""
    key, features = file_stem(learnt.name), await features_of(host, learnt.examples, features)
    known = KnownSet(learnt, features, spec_of(host.networks).kinds)
    others = [entry for entry in _ready.get(host.networks, {}).items() if entry[0] != key]
    _ready[host.networks] = dict([(key, (stamp(file), known)), *others[: SETS_IN_MEMORY - 1]])
    if not is_cached:
        await host.store.write_cache(key, await _variant(host), _packed(features))
    return known


async def _variant(host: Host) -> str:
    """Names the weights as loaded, by what they make of fixed noise: their file may have changed since."""
    spec = spec_of(host.networks)
    shape = (1, spec.input_size, spec.input_size, 3)
    noise = np.frombuffer(hashlib.shake_128().digest(int(np.prod(shape))), np.uint8).reshape(shape)
    scores, _, _ = await inner_maps(host.networks, noise)
    return checksum(repr((METHOD, spec, (scores / _FINGERPRINT_STEP).round().astype(int).tolist())).encode())


def _unpacked(data: bytes) -> Features | None:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as saved:
            arrays = {
                name: saved[name].astype(np.float32) if name in _HALVED else saved[name] for name in saved
            }
        return Features(Space(**{field.name: arrays.pop(field.name) for field in fields(Space)}), **arrays)
    except (OSError, ValueError, KeyError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile):
        return None


def _packed(features: Features) -> bytes:
    halved = {name: getattr(features, name).astype(np.float16) for name in _HALVED}
    packed = io.BytesIO()
    np.savez(packed, ids=features.ids, **vars(features.space), **halved)
    return packed.getvalue()
