"""Teaching a set, on any host. Whatever raises a `TilesightError` has changed no set."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace as changed
from itertools import compress

import numpy as np

from tilesight.base.messages import message
from tilesight.models.classifier import spec_of
from tilesight.vision.host import Host
from tilesight.vision.tilesets.keeping import check_free, info_of, put
from tilesight.vision.tilesets.learn.corrections import draft_corrections, new_name, table_among
from tilesight.vision.tilesets.learn.disputes import BLOCKING
from tilesight.vision.tilesets.learn.drafts import Texts, draft_of, examples_of, picture_of
from tilesight.vision.tilesets.learn.labels import Labels, corrected
from tilesight.vision.tilesets.learn.lessons import Draft, Lesson, SheetError
from tilesight.vision.tilesets.match.cache import in_memory, known_set, known_sets, made_ready
from tilesight.vision.tilesets.match.features import Features, features_of
from tilesight.vision.tilesets.match.likeness import Likeness, likeness_to
from tilesight.vision.tilesets.match.support import within_limits
from tilesight.vision.tilesets.match.weighing import KnownSet
from tilesight.vision.tilesets.store import archive, names
from tilesight.vision.tilesets.store.archive import LearntSet
from tilesight.vision.tilesets.store.examples import CORRECTION, SHEET, Example, checksum
from tilesight.vision.tilesets.store.sets import existing, meant_by, opened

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
    await check_free(host.store, name, add or replace)  # refuses before the slow work
    base = await _known_or_new(host, name) if add else None
    draft = await draft_of(host, photos, rows, hands, faces)
    picture = await picture_of(host, photos, draft) if annotate else b""
    _check_labels(draft, accept_disputed or faces is not None, picture)
    examples = await examples_of(host, photos, draft, SHEET)
    if base:
        learnt = await _extend(host, base, examples, lambda _: False, create=True)
    else:
        features = await features_of(host, examples)
        learnt = LearntSet(name, tuple(within_limits(examples, features.pairs)))
        await made_ready(host, learnt, await put(host.store, learnt, replace), features)
    return await _lesson(host, learnt, draft, examples, picture)


async def improve(
    host: Host,
    name: str,
    photo: bytes,
    faces: Labels,
    *,
    create: bool = False,
    forget: Collection[str] = (),
    annotate: bool = False,
    language: str = "en",
) -> Lesson:
    """As `TileSets.improve`. A set that is made for `auto` is named in this language."""
    among = await meant_by(host.store, name)
    if among is None:
        sets = [await (_known_or_new if create else known_set)(host, name)]
    else:
        sets = await known_sets(host, among)
    labelled = await corrected(host, photo, faces)
    found = await likeness_to(host, labelled.picture.pixels, labelled.faces, sets)
    base = sets[0] if among is None else _holding(sets, forget) or table_among(found, labelled)
    if base is None:
        existing(name, b"" if create else None)
        base = await _known_or_new(host, new_name(among or (), language))
        found = await likeness_to(host, labelled.picture.pixels, labelled.faces, [base])
    photo_id = checksum(photo)

    def is_withdrawn(old: Example) -> bool:
        relabelled = (face for face in labelled.told if face.tile != old.kind)
        return old.id in forget or any(old.lies_at(photo_id, face.box) for face in relabelled)

    stays = np.array([not is_withdrawn(example) for example in base.learnt.examples], bool)
    rest = tuple(compress(base.learnt.examples, stays))
    is_whole = len(rest) == len(base.learnt.examples)
    known = base if is_whole else _known(host, LearntSet(base.learnt.name, rest), base.features.of(rest))
    draft = draft_corrections(host, known, labelled, Likeness(*(part[:, stays] for part in found[base])))
    picture = await picture_of(host, [photo], draft) if annotate else b""
    examples = await examples_of(host, [photo], draft, CORRECTION)
    if examples or not is_whole or (among is None and not rest):
        learnt = await _extend(host, base, examples, is_withdrawn, create=create)
    else:
        learnt = base.learnt
    return await _lesson(host, learnt, draft, examples, picture)


def _known(host: Host, learnt: LearntSet, features: Features) -> KnownSet:
    return KnownSet(learnt, features, spec_of(host.networks).kinds)


async def _known_or_new(host: Host, name: str) -> KnownSet:
    if await host.store.read(names.file_stem(name)) is not None:
        return await known_set(host, name)
    return _known(host, LearntSet(names.checked(name), ()), await features_of(host, ()))


def _holding(sets: Sequence[KnownSet], ids: Collection[str]) -> KnownSet | None:
    return next((known for known in sets if any(id_ in known.features.places for id_ in ids)), None)


async def _extend(
    host: Host,
    base: KnownSet,
    new: Sequence[Example],
    is_withdrawn: Callable[[Example], bool],
    *,
    create: bool,
) -> LearntSet:
    """The set as it is stored afterwards. The slow work comes first, so that it locks nothing."""
    name = base.learnt.name
    features = await features_of(host, [*base.learnt.examples, *new], base.features)
    made: list[tuple[LearntSet, bytes]] = []

    def change(file: bytes | None) -> bytes:
        old: Sequence[Example] = ()
        if file is not None or not create:
            known = in_memory(host, name, existing(name, file))
            old = (known.learnt if known else opened(name, file)).examples
        examples = _merged([example for example in old if not is_withdrawn(example)], new)
        # What another writer has added meanwhile is like nothing else, for now.
        places = [features.places.get(example.id, -1) for example in examples]
        pairs = np.pad(features.pairs, (0, 1))[np.ix_(places, places)] if places else features.pairs
        learnt = LearntSet(name, tuple(within_limits(examples, pairs)))
        made.append((learnt, archive.pack(learnt)))
        return made[-1][1]

    await host.store.update(names.file_stem(name), change)
    return (await made_ready(host, *made[-1], features)).learnt


def _merged(old: Sequence[Example], new: Sequence[Example]) -> list[Example]:
    """A face that is sent again keeps only its newest label. If that is the same, it is now confirmed."""
    kept, added = list(old), []
    for example in new:
        again = [each for each in kept if each.id == example.id or each.lies_at(example.photo, example.place)]
        kept = [each for each in kept if each not in again] if again else kept
        added.append(changed(example, confirmed=any(each.kind == example.kind for each in again)))
    return [*kept, *{example.id: example for example in added}.values()]


async def _lesson(
    host: Host, learnt: LearntSet, draft: Draft, examples: Sequence[Example], picture: bytes
) -> Lesson:
    faces = tuple(changed(face, id=example.id) for face, example in zip(draft.faces, examples, strict=False))
    return Lesson(await info_of(host.store, learnt), faces, draft.warnings, picture)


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
