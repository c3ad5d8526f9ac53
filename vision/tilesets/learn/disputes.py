"""Compares a lesson's labels with what the model reads, to catch tiles that were misplaced or mistyped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE, PLAYING, XIANGQI, other_series
from tilesight.scoring import Doubt, Tile
from tilesight.vision.faces import Face

SURE, LIKELY = 0.8, 0.5  # chances of a name
BLOCKING = ("swapped_tiles", "other_tiles")

_MOST_LISTED = 4
_FAMILIAR = 0.6  # the share of a photo's faces that the model must read, for its word to count
_FEWEST_FOREIGN = 4  # kinds that are read as others, for a row or a photo to hold other tiles
_FOREIGN_ROW, _FOREIGN_PHOTO = 0.7, 0.3  # and their share of its labels


@dataclass(frozen=True)
class Slot:
    """A face, its place in a photo counted from 0, and the label that it was given."""

    face: Face
    label: str
    photo: int
    row: int | None  # on a sheet
    column: int
    place: int | None  # among the lesson's faces, if it is one of them

    @property
    def agrees(self) -> bool:
        """Makers disagree on which series of flowers is which, so only the number counts."""
        return self.face.kind in (self.label, other_series(self.label) if self.label in FLOWERS else None)

    @property
    def is_sure(self) -> bool:
        return self.face.confidence > SURE


def disputes(slots: Sequence[Slot], known_kinds: Sequence[str]) -> list[Doubt]:
    """A lone misreading is what learning is for. Misreadings that explain each other point to a slip."""
    suspects = [
        slot
        for slot in slots
        if not slot.agrees
        and slot.label in known_kinds
        and not {slot.label, slot.face.kind} & {NOT_A_TILE}
        and slot.face.kind != BACK
        and slot.face.confidence > (SURE if slot.label in FLOWERS else LIKELY)
    ]
    photos = [list(own) for _, own in groupby(slots, lambda slot: slot.photo)]
    foreign = [group for own in photos for group in _other_tiles(own, suspects)]
    groups = [("other_tiles", message("tileset.other"), group) for group in foreign]
    cycles = [*_cycles([slot for slot in suspects if not any(slot in group for group in foreign)])]
    # On a design that the model mostly misreads, two misreadings can match by chance.
    if sum(slot.agrees for slot in slots) + sum(map(len, cycles)) >= _FAMILIAR * len(slots):
        groups += [("swapped_tiles", message("tileset.swapped"), cycle) for cycle in cycles]
    told = [slot for *_, group in groups for slot in group]
    if unlike := [slot for slot in suspects if slot.is_sure and slot.place is not None and slot not in told]:
        many = message("tileset.many").format(count=len(unlike))
        groups.append(
            ("unlike_label", many if len(unlike) > _MOST_LISTED else message("tileset.one"), unlike)
        )
    return [
        Doubt(
            code,
            text.format(list=_listed(group, slots[-1].photo > 0)),
            tuple(slot.place for slot in group if slot.place is not None),
        )
        for code, text, group in groups
    ]


def _other_tiles(photo: Sequence[Slot], suspects: Sequence[Slot]) -> Iterator[list[Slot]]:
    """Faces of one photo that are plainly other tiles than their labels say."""
    wrong = [slot for slot in photo if slot in suspects and slot.is_sure and not _varies_by_maker(slot)]
    if sum(slot.agrees or slot.is_sure for slot in photo) >= _FAMILIAR * len(photo):
        least = max(_FEWEST_FOREIGN, _FOREIGN_PHOTO * len({slot.label for slot in photo}))
        if len({slot.face.kind for slot in wrong}) >= least:
            yield wrong
            return
        # A picture is often taken for a flower, but a pung or a pair of another kind is a mistyped one.
        copies = Counter((s.label, s.face.kind) for s in wrong if s.face.kind in (*PLAYING, *XIANGQI))
        if repeated := [slot for slot in wrong if copies[slot.label, slot.face.kind] > 1]:
            yield repeated
            return
    for row, own in groupby(wrong, lambda slot: slot.row):
        in_row, length = list(own), sum(slot.row == row for slot in photo)
        suits = Counter(kind[1] for kind in {slot.face.kind for slot in in_row})
        if max(suits.values()) >= max(_FEWEST_FOREIGN, _FOREIGN_ROW * length):
            yield in_row


def _varies_by_maker(slot: Slot) -> bool:
    """Flowers may have no numbers, and the sides of a Xiangqi set may have any colours."""
    both = {slot.label, slot.face.kind}
    return both <= {*FLOWERS} or (both <= {*XIANGQI} and slot.label[0] == slot.face.kind[0])


def _cycles(unlike: Sequence[Slot]) -> Iterator[list[Slot]]:
    """Groups in which each face looks like the next one's label, and the last like the first's."""
    by_label = {slot.label: slot for slot in unlike}
    while by_label:
        path = [by_label.pop(next(iter(by_label)))]
        while path[-1].face.kind in by_label:
            path.append(by_label.pop(path[-1].face.kind))
        labels = [slot.label for slot in path]
        if path[-1].face.kind in labels:
            yield path[labels.index(path[-1].face.kind) :]


def _listed(group: Sequence[Slot], name_photo: bool) -> Text:
    parts = []
    for slot in group[:_MOST_LISTED]:
        if slot.row is None:
            place = message("tileset.nth").format(column=slot.column + 1)
        else:
            place = message("tileset.place").format(row=slot.row + 1, column=slot.column + 1)
        place = message("tileset.in_photo").format(photo=slot.photo + 1, place=place) if name_photo else place
        parts.append(
            message("tileset.unlike").format(
                place=place, label=Tile(slot.label).name, read=Tile(slot.face.kind).name
            )
        )
    return message("tileset.semicolon").join([*parts, *[Text.plain("…")] * (len(group) > _MOST_LISTED)])
