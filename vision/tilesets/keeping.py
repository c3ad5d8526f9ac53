"""Listing, copying, changing and removing sets, on any host. None of it needs the networks.

Whatever raises a `TilesightError` has changed no set.
"""

from collections.abc import Mapping
from dataclasses import replace as changed

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.imaging.kinds import NOT_A_TILE
from tilesight.scoring.hands.tiles import Tile
from tilesight.vision.host import Host, Store
from tilesight.vision.tilesets.learn.labels import parse_label
from tilesight.vision.tilesets.learn.lessons import LearntFace, TileSetInfo
from tilesight.vision.tilesets.store import archive, names
from tilesight.vision.tilesets.store.archive import LearntSet
from tilesight.vision.tilesets.store.sets import existing, opened, read_set, stored_names


async def list_sets(store: Store) -> list[TileSetInfo]:
    """Every set, in order of name."""
    found = []
    for name in await stored_names(store):
        try:
            found.append(await describe(store, name))
        except TilesightError as error:
            if error.code != "unknown_tileset":  # which means that it was removed just now
                raise
    return found


async def describe(store: Store, name: str) -> TileSetInfo:
    try:
        return await info_of(store, await read_set(store, name))
    except TilesightError as error:
        if error.code == "unknown_tileset":
            raise
        return TileSetInfo(names.checked(name), (), 0, damaged=True)


async def info_of(store: Store, learnt: LearntSet) -> TileSetInfo:
    kinds = sorted({example.kind for example in learnt.examples} - {NOT_A_TILE}, key=Tile)
    can_restore = names.replaced_stem(learnt.name) in await store.keys()
    return TileSetInfo(learnt.name, tuple(kinds), len(learnt.examples), can_restore=can_restore)


async def list_faces(store: Store, name: str) -> list[LearntFace]:
    """By kind, with what is no tile last."""
    examples = (await read_set(store, name)).examples
    tiles = sorted((each for each in examples if each.kind != NOT_A_TILE), key=lambda each: Tile(each.kind))
    others = (each for each in examples if each.kind == NOT_A_TILE)
    return [LearntFace(each.id, each.kind, each.jpeg, each.angle) for each in (*tiles, *others)]


async def relabel(store: Store, name: str, labels: Mapping[str, str | None]) -> TileSetInfo:
    """As `TileSets.relabel`."""
    kinds = {id_: None if label is None else parse_label(label) for id_, label in labels.items()}
    made = []

    def change(file: bytes | None) -> bytes:
        old = opened(name, file)
        kept = (example for example in old.examples if example.id not in kinds)
        # They go last, since a label's age counts where two disagree.
        relabelled = (
            changed(example, kind=kind, confirmed=kind == example.kind)
            for example in old.examples
            if (kind := kinds.get(example.id))
        )
        made.append(LearntSet(old.name, (*kept, *relabelled)))
        return archive.pack(made[-1])

    await store.update(names.file_stem(name), change)
    return await info_of(store, made[-1])


async def remove(store: Store, name: str) -> None:
    existing(name, await store.read(names.file_stem(name)))
    for key in (names.replaced_stem(name), names.file_stem(name)):
        await store.update(key, lambda _: None)


async def restore(store: Store, name: str) -> TileSetInfo:
    """Swaps a set with the one that it replaced."""
    existing(name, await store.read(names.file_stem(name)))
    if (file := await store.read(names.replaced_stem(name))) is None:
        raise TilesightError("unknown_tileset", message("tileset.not_replaced").format(name=quoted(name)))
    learnt = opened(name, file)
    await put(store, learnt, replace=True)
    return await info_of(store, learnt)


async def export(store: Store, name: str) -> bytes:
    return archive.pack(await read_set(store, name))


async def import_(host: Host, data: bytes, name: str | None = None, *, replace: bool = False) -> TileSetInfo:
    given = archive.unpack(data)
    learnt = given if name is None else LearntSet(names.checked(name), given.examples)
    for example in learnt.examples:
        await archive.pixels_of(host.pixels, example)
    await put(host.store, learnt, replace)
    return await info_of(host.store, learnt)


async def put(store: Store, learnt: LearntSet, replace: bool) -> bytes:
    """Stores a whole set, and returns its file. One that it replaces is kept, to be brought back."""
    file = archive.pack(learnt)
    if old := await check_free(store, learnt.name, replace):
        await store.update(names.replaced_stem(learnt.name), lambda _: old)

    def if_free(present: bytes | None) -> bytes:
        _refuse_if_taken(learnt.name, present, replace)
        return file

    await store.update(names.file_stem(learnt.name), if_free)
    return file


async def check_free(store: Store, name: str, may_be_taken: bool) -> bytes | None:
    """The file that has this name now."""
    file = await store.read(names.file_stem(name))
    _refuse_if_taken(name, file, may_be_taken)
    return file


def _refuse_if_taken(name: str, file: bytes | None, may_be_taken: bool) -> None:
    if file is not None and not may_be_taken:
        raise TilesightError("tileset_exists", message("tileset.exists").format(name=quoted(name)))
