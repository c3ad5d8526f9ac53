"""Compares a sheet's labels with what the model reads, to catch tiles that were laid in the wrong place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE, XIANGQI, other_series
from tilesight.scoring.hands.tiles import Tile
from tilesight.vision.faces import Face
from tilesight.vision.tilesets.learn.lessons import Caution

SURE, LIKELY = 0.8, 0.5  # chances of a name
BLOCKING = ("swapped_tiles", "other_tiles")

_MOST_LISTED = 4
_MOSTLY_READ = 0.6  # the share of a sheet that the model must read, for a swap to be believed
_FEWEST_FOREIGN, _FOREIGN_SHARE = 4, 0.7  # of a row's tiles, for it to hold another suit


@dataclass(frozen=True)
class Slot:
    """A face's place on a sheet, counted from 0, and the label that the place gives it."""

    face: Face
    label: str
    photo: int
    row: int
    column: int

    @property
    def agrees(self) -> bool:
        """Makers disagree on which series of flowers is which, so only the number counts."""
        return self.face.kind in (self.label, other_series(self.label) if self.label in FLOWERS else None)


def cautions(slots: Sequence[Slot], known_kinds: Sequence[str]) -> list[Caution]:
    """A lone misreading is what learning is for. Misreadings that explain each other point to a slip."""
    suspects = [
        slot
        for slot in slots
        if not slot.agrees
        and slot.label in known_kinds
        and slot.face.kind not in (BACK, NOT_A_TILE)
        and slot.face.confidence > (SURE if slot.label in FLOWERS else LIKELY)
    ]
    unlike = [slot for slot in suspects if slot.face.confidence > SURE]
    groups = [("other_tiles", message("tileset.other"), row) for row in _foreign_rows(slots, unlike)]
    cycles = [*_cycles([slot for slot in suspects if not any(slot in row for *_, row in groups)])]
    # On a design that the model mostly misreads, two misreadings can match by chance.
    if sum(slot.agrees for slot in slots) + sum(map(len, cycles)) >= _MOSTLY_READ * len(slots):
        groups += [("swapped_tiles", message("tileset.swapped"), cycle) for cycle in cycles]
    unlike = [slot for slot in unlike if not any(slot in group for *_, group in groups)]
    if unlike:
        many = len(unlike) > _MOST_LISTED
        groups.append(
            (
                "unlike_label",
                message("tileset.many").format(count=len(unlike)) if many else message("tileset.one"),
                unlike,
            )
        )
    name_photo = slots[-1].photo > 0
    return [
        Caution(code, text.format(list=_listed(group, name_photo)), tuple(map(slots.index, group)))
        for code, text, group in groups
    ]


def _foreign_rows(slots: Sequence[Slot], unlike: Sequence[Slot]) -> Iterator[list[Slot]]:
    """Rows that read surely as different tiles of one suit, nearly none of them the one given."""
    for place in sorted({(slot.photo, slot.row) for slot in unlike}):
        wrong = [slot for slot in unlike if (slot.photo, slot.row) == place and not _varies_by_maker(slot)]
        length = sum((slot.photo, slot.row) == place for slot in slots)
        suits = Counter(kind[1] for kind in {slot.face.kind for slot in wrong})
        if max(suits.values(), default=0) >= max(_FEWEST_FOREIGN, _FOREIGN_SHARE * length):
            yield wrong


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
        place = message("tileset.place").format(row=slot.row + 1, column=slot.column + 1)
        place = message("tileset.in_photo").format(photo=slot.photo + 1, place=place) if name_photo else place
        parts.append(
            message("tileset.unlike").format(
                place=place, label=Tile(slot.label).name, read=Tile(slot.face.kind).name
            )
        )
    return message("tileset.semicolon").join([*parts, *[Text.plain("…")] * (len(group) > _MOST_LISTED)])
