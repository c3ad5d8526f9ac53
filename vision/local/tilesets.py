"""Learnt sets for CPython, as ordinary methods."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.imaging.crops import Floats
from tilesight.imaging.local import LocalPixels
from tilesight.imaging.photos import PhotoSource, photo_bytes
from tilesight.models.manifest import Manifest
from tilesight.models.model import Model
from tilesight.models.networks import Network
from tilesight.vision.host import Host, wait
from tilesight.vision.local.reader import Reader
from tilesight.vision.tilesets import keeping, teaching
from tilesight.vision.tilesets.learn.drafts import Texts, parsed_labels
from tilesight.vision.tilesets.learn.labels import Labels
from tilesight.vision.tilesets.learn.lessons import Draft, LearntFace, Lesson, TileSetInfo
from tilesight.vision.tilesets.store.archive import MAX_BYTES
from tilesight.vision.tilesets.store.folder import SetFolder

Photos = PhotoSource | Sequence[PhotoSource]


class TileSets:
    """The learnt sets under `TILESIGHT_HOME`. Threads and processes may use them at the same time.

    Whatever raises a `TilesightError` has changed no set.
    """

    def __init__(self, reader: Reader | None = None) -> None:
        """Sets are taught with the `reader`'s networks; by default the usual ones are loaded when needed."""
        self._host = reader.host if reader else Host(LocalPixels(), _ModelWhenNeeded(), SetFolder())

    def check(self, photos: Photos, rows: Texts | None = None, *, hands: Texts | None = None) -> Draft:
        """What each face would be learnt as, with the tiles in any order and layout. Nothing is stored.

        Correct the `faces` of its `to_json()`, and give them to `learn` with the same photos.
        """
        return wait(teaching.check(self._host, _files(photos, rows, hands), rows, hands=hands))

    def learn(
        self,
        name: str,
        photos: Photos,
        rows: Texts | None = None,
        *,
        hands: Texts | None = None,
        faces: Labels | None = None,
        add: bool = False,
        replace: bool = False,
        accept_disputed: bool = False,
    ) -> Lesson:
        """Learns the tiles in the photos. One of three things may say which they are.

        `rows` has one entry a photo, as `"123m / 456p"` or `"flowers"`. `hands` has each photo's hand, typed.
        `faces` are those of a checked draft. With none, each photo must show one of the `STANDARD_SHEETS`.

        If the name is taken, `add` adds to that set and `replace` starts it afresh. Rows and hands that
        the model takes for a mistake raise a `SheetError` unless `accept_disputed`.
        """
        return wait(
            teaching.learn(
                self._host,
                name,
                _files(photos, rows, hands),
                rows,
                hands=hands,
                faces=faces,
                add=add,
                replace=replace,
                accept_disputed=accept_disputed,
                annotate=True,
            )
        )

    def improve(
        self,
        name: str,
        photo: PhotoSource,
        faces: Labels,
        *,
        create: bool = False,
        forget: Collection[str] = (),
    ) -> Lesson:
        """Learns from a photo that was read before. `faces` are those of the reply, with `tile` corrected.

        Each needs `tile` and `box`, and `tile` may be `none`. Those in the group `ignored` are passed over,
        since nobody checks them, and so are those that the set already reads surely. The lesson lists the
        rest. `create` makes the set if it is not there, and the name `auto` chooses it by the photo.
        `forget` has the ids of faces that are taken out first.
        """
        photo = photo_bytes(photo)
        return wait(
            teaching.improve(self._host, name, photo, faces, create=create, forget=forget, annotate=True)
        )

    def list(self) -> Sequence[TileSetInfo]:
        """Every set, in order of name."""
        return wait(keeping.list_sets(self._host.store))

    def faces(self, name: str) -> Sequence[LearntFace]:
        """The pictures that a set keeps, by kind."""
        return wait(keeping.list_faces(self._host.store, name))

    def relabel(self, name: str, labels: Mapping[str, str | None]) -> TileSetInfo:
        """Gives faces other labels, by their ids. None removes a face. An unknown id is passed over."""
        return wait(keeping.relabel(self._host.store, name, labels))

    def remove(self, name: str) -> None:
        wait(keeping.remove(self._host.store, name))

    def restore(self, name: str) -> TileSetInfo:
        """Brings back the set that this one replaced. Doing so again swaps them back."""
        return wait(keeping.restore(self._host.store, name))

    def export(self, name: str) -> bytes:
        """The set as one file, for `import_` on any machine and with any weights."""
        return wait(keeping.export(self._host.store, name))

    def import_(
        self, data: bytes | str | os.PathLike[str], name: str | None = None, *, replace: bool = False
    ) -> TileSetInfo:
        """Stores an exported set, given as its path or its bytes, under its own name or another."""
        file = _start_of(data) if isinstance(data, str | os.PathLike) else bytes(data)
        return wait(keeping.import_(self._host, file, name, replace=replace))


class _ModelWhenNeeded:
    """Listing, copying and removing sets need no networks, and work even if those cannot be loaded."""

    batch = Model.batch

    @cached_property
    def _model(self) -> Model:
        return Model()

    @property
    def manifest(self) -> Manifest:
        return self._model.manifest

    async def run(self, network: Network, batch: Floats, outputs: Sequence[str] = ()) -> list[Floats]:
        return await self._model.run(network, batch, outputs)


def _files(photos: Photos, rows: Texts | None, hands: Texts | None) -> list[bytes]:
    listed = [photos] if isinstance(photos, str | os.PathLike | bytes) else list(photos)
    parsed_labels(len(listed), rows, hands)  # refuses before any file is read
    return [photo_bytes(photo) for photo in listed]


def _start_of(path: str | os.PathLike[str]) -> bytes:
    """One byte more than a set may have, which is enough to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        text = message("tilesets_command.unusable").format(path=os.fspath(path), reason=reason)
        raise TilesightError("bad_file", text) from None
