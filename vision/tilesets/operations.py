"""What can be done with learnt sets, on any host. Whatever raises a `TilesightError` has changed no set."""

from collections.abc import Callable, Sequence

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.scoring.hands.tiles import Tile
from tilesight.vision.host import Host, Store
from tilesight.vision.tilesets.learn.disputes import BLOCKING
from tilesight.vision.tilesets.learn.drafts import Texts, draft_of, examples_of, picture_of
from tilesight.vision.tilesets.learn.labels import Labels, draft_corrections
from tilesight.vision.tilesets.learn.lessons import Draft, Lesson, SheetError, TileSetInfo
from tilesight.vision.tilesets.match.cache import features_of, matcher_for
from tilesight.vision.tilesets.store import archive, names
from tilesight.vision.tilesets.store.archive import LearntSet
from tilesight.vision.tilesets.store.examples import CORRECTION, SHEET, Example
from tilesight.vision.tilesets.store.sets import existing, opened, read_set

_MISMATCHES = ("sheet_mismatch", "hand_mismatch")
_MOST_DISPUTES_TOLD = 3


async def check(
    host: Host, photos: Sequence[bytes], rows: Texts | None = None, *, hands: Texts | None = None
) -> Draft:
    """What `learn` would take each face for. It stores nothing, and refuses no order or layout of tiles."""
    return await draft_of(host, photos, rows, hands, any_order=True)


async def learn(
    host: Host,
    name: str,
    photos: Sequence[bytes],
    rows: Texts | None = None,
    *,
    hands: Texts | None = None,
    faces: Labels | None = None,
    add: bool = False,
    replace: bool = False,
    accept_disputed: bool = False,
    annotate: bool = False,
) -> Lesson:
    """As `TileSets.learn`. Only with `annotate` is the lesson's picture drawn, which needs Pillow."""
    name = names.checked(name)

    def with_new(examples: Sequence[Example], file: bytes | None) -> LearntSet:
        if add and file is not None:
            return _extended(opened(name, file), examples)
        _check_free(name, file, replace)
        return LearntSet(name, tuple(examples))

    with_new((), await host.store.read(names.file_stem(name)))  # refuses before the slow work
    draft = await draft_of(host, photos, rows, hands, faces)
    picture = await picture_of(host, photos, draft) if annotate else b""
    _check_labels(draft, accept_disputed, picture)
    examples = await examples_of(host, photos, draft, SHEET)
    info = await _taught(host, name, lambda file: with_new(examples, file))
    return Lesson(info, draft.faces, draft.warnings, picture)


async def improve(host: Host, name: str, photo: bytes, faces: Labels, *, annotate: bool = False) -> Lesson:
    """As `TileSets.improve`."""
    draft = await draft_corrections(host, await matcher_for(host, name), photo, faces)
    picture = await picture_of(host, [photo], draft) if annotate else b""
    examples = await examples_of(host, [photo], draft, CORRECTION)
    info = await _taught(host, name, lambda file: _extended(opened(name, file), examples))
    return Lesson(info, draft.faces, draft.warnings, picture)


async def list_sets(host: Host) -> list[TileSetInfo]:
    """Every set, in order of name."""
    found = []
    for name in sorted(name for key in await host.store.keys() if (name := names.name_of(key))):
        try:
            found.append(_info(await read_set(host.store, name)))
        except TilesightError as error:
            if error.code != "unknown_tileset":  # which means that it was removed just now
                found.append(TileSetInfo(name, (), 0, damaged=True))
    return found


async def remove(host: Host, name: str) -> None:
    key = names.file_stem(name)
    existing(name, await host.store.read(key))
    await host.store.update(key, lambda _: None)


async def export(host: Host, name: str) -> bytes:
    return archive.pack(await read_set(host.store, name))


async def import_(host: Host, data: bytes, name: str | None = None, *, replace: bool = False) -> TileSetInfo:
    given = archive.unpack(data)
    learnt = given if name is None else LearntSet(names.checked(name), given.examples)
    for example in learnt.examples:
        await archive.pixels_of(host.pixels, example)

    def if_free(file: bytes | None) -> LearntSet:
        _check_free(learnt.name, file, replace)
        return learnt

    return await _stored(host.store, learnt.name, if_free)


async def _taught(host: Host, name: str, make: Callable[[bytes | None], LearntSet]) -> TileSetInfo:
    """The slow work comes first, so that it locks nothing and the next photo does not wait for it."""
    await features_of(host, make(await host.store.read(names.file_stem(name))))
    return await _stored(host.store, name, make)


async def _stored(store: Store, name: str, make: Callable[[bytes | None], LearntSet]) -> TileSetInfo:
    made = []

    def change(file: bytes | None) -> bytes:
        made.append(make(file))
        return archive.pack(made[-1])

    await store.update(names.file_stem(name), change)
    return _info(made[-1])


def _check_labels(draft: Draft, accept_disputed: bool, picture: bytes) -> None:
    not_stored = message("tileset.not_stored")
    for warning in draft.warnings:
        if warning.code in _MISMATCHES:
            raise SheetError(warning.code, not_stored.format(message=warning.message), picture)
    disputes = [warning.message for warning in draft.warnings if warning.code in BLOCKING]
    if disputes and not accept_disputed:
        told = message("tileset.space").join(disputes[:_MOST_DISPUTES_TOLD])
        text = not_stored.format(message=message("tileset.disputed").format(message=told))
        raise SheetError("disputed_labels", text, picture)


def _check_free(name: str, file: bytes | None, replace: bool) -> None:
    if file is not None and not replace:
        raise TilesightError("tileset_exists", message("tileset.exists").format(name=quoted(name)))


def _extended(learnt: LearntSet, examples: Sequence[Example]) -> LearntSet:
    """A face that is sent again keeps only its newest label."""
    by_picture = {example.jpeg: example for example in (*learnt.examples, *examples)}
    return LearntSet(learnt.name, tuple(by_picture.values()))


def _info(learnt: LearntSet) -> TileSetInfo:
    kinds = sorted({example.kind for example in learnt.examples}, key=Tile)
    return TileSetInfo(learnt.name, tuple(kinds), len(learnt.examples))
