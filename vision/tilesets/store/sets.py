"""Learnt sets by name, in whichever store the host has."""

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.vision.host import Store
from tilesight.vision.tilesets.store import archive, names
from tilesight.vision.tilesets.store.archive import LearntSet


def existing(name: str, file: bytes | None) -> bytes:
    if file is None:
        raise TilesightError("unknown_tileset", message("tileset.unknown").format(name=quoted(name)))
    return file


def opened(name: str, file: bytes | None) -> LearntSet:
    """The set in the file that is stored under `name`. A file that was renamed goes by its new name."""
    learnt = archive.unpack(existing(name, file))
    is_renamed = names.file_stem(learnt.name) != names.file_stem(name)
    return LearntSet(names.checked(name), learnt.examples) if is_renamed else learnt


async def read_set(store: Store, name: str) -> LearntSet:
    return opened(name, await store.read(names.file_stem(name)))


async def stored_names(store: Store) -> list[str]:
    """In order, and in lower case."""
    return sorted(name for key in await store.keys() if (name := names.name_of(key)))


async def meant_by(store: Store, name: str) -> list[str] | None:
    """The names of all the sets, if `name` asks for the choice to be made among them."""
    if names.file_stem(name) != names.file_stem(names.AUTO):
        return None
    stored = await stored_names(store)
    return None if names.AUTO in stored else stored
