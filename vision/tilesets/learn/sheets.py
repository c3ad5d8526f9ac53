"""Labels the tiles of a sheet by their places in its rows."""

import itertools
from collections.abc import Sequence

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.models.classifier import spec_of
from tilesight.scoring import Doubt
from tilesight.vision.faces import Face, Mark, in_reading_order
from tilesight.vision.host import Host
from tilesight.vision.tilesets.learn.disputes import BLOCKING, SURE, Slot, disputes
from tilesight.vision.tilesets.learn.faces import Unlabelled, find_unlabelled
from tilesight.vision.tilesets.learn.grid import Grid, best_grid, merit
from tilesight.vision.tilesets.learn.lessons import Draft, TaughtFace, in_photo
from tilesight.vision.tilesets.learn.rows import STANDARD_SHEETS, Rows, parse_rows

_SPACE = message("tileset.space")
_MOST_ROWS_LISTED = 12


async def draft_sheets(
    host: Host, photos: Sequence[bytes], rows: Sequence[Rows] | None, *, any_order: bool = False
) -> Draft:
    """Without `rows`, each photo should show a standard sheet.

    A photo that fits no rows gets the model's own guesses as labels. With `any_order`, so do tiles
    that plainly lie in another order.
    """
    standard = [parse_rows(name) for name in STANDARD_SHEETS]
    sizes, warnings, marks = [], [], []
    slots: list[Slot] = []
    faces: list[TaughtFace] = []
    far_ends: list[TaughtFace] = []
    ignored = 0
    for number, photo in enumerate(photos):
        found, grid, layout = await _arranged(host, photo, [rows[number]] if rows else standard)
        sizes.append(found.size)
        if not grid.fits(layout):
            guesses = [
                _guessed(face, number) for face in in_reading_order(found.faces) if face.kind != NOT_A_TILE
            ]
            text = message("tileset.guessed") if any_order and guesses else _mismatch(grid, layout, not rows)
            doubted = tuple(range(len(faces), len(faces) + len(guesses)))
            warnings.append(Doubt("sheet_mismatch", in_photo(text, number, len(photos)), doubted))
            faces += guesses
            marks.append(_numbered(grid, layout))
            continue
        places = itertools.count(len(faces))
        slots += [
            Slot(face, layout[row][column], number, row, column, next(places))
            for row, line in enumerate(grid.lines)
            for column, face in enumerate(line)
        ]
        faces += _labelled(grid.lines, layout, number, grid.angle)
        far_ends += _labelled(grid.far_ends, layout, number, grid.angle + 180)
        marks.append(())
        placed = [*itertools.chain(*grid.lines, *grid.far_ends)]
        ignored += sum(
            f not in placed and f.kind not in (BACK, NOT_A_TILE) and f.confidence > SURE for f in found.faces
        )
    for dispute in disputes(slots, spec_of(host.networks).kinds):
        if any_order and dispute.code in BLOCKING:
            dispute = dispute._replace(message=message("tileset.other_order"))
            for slot in slots:
                if slot.place is not None and slot.place in dispute.faces:
                    faces[slot.place] = _guessed(slot.face, slot.photo)
        warnings.append(dispute)
    if ignored:
        warnings.append(Doubt("ignored_faces", message("tileset.ignored").format(count=ignored)))
    return Draft(tuple(sizes), tuple(faces), tuple(warnings), tuple(far_ends), tuple(marks))


async def _arranged(host: Host, photo: bytes, layouts: Sequence[Rows]) -> tuple[Unlabelled, Grid, Rows]:
    """The faces, their best grid and the rows that it is nearest to."""
    backs = any(BACK in row for rows in layouts for row in rows)
    found = await find_unlabelled(host, photo, most=sum(map(len, layouts[0])), backs=backs)
    if not found.faces:
        return found, Grid(1, []), layouts[0]
    grids = [
        (best_grid(found.faces, rows, found.size, found.doubtful, found.spare), rows) for rows in layouts
    ]
    return found, *max(grids, key=lambda pair: merit(pair[0], pair[1], found.faces))


def _labelled(lines: Sequence[Sequence[Face]], rows: Rows, photo: int, upright: float) -> list[TaughtFace]:
    return [
        TaughtFace(kind, photo, face.box, angle_of(face, kind, upright), face.form, face.chances.get(kind, 0))
        for line, row in zip(lines, rows, strict=False)
        for face, kind in zip(line, row, strict=False)
    ]


def angle_of(face: Face, kind: str, upright: float) -> float:
    """The row's angle, unless the model knows this face and sees that it was laid another way round."""
    if face.angle is None or face.chances.get(kind, 0) < SURE:
        return upright % 360
    if face.form == "piece":
        return face.angle
    return (upright + 90 * round((face.angle - upright) / 90)) % 360


def _guessed(face: Face, photo: int) -> TaughtFace:
    angle = (face.angle or 0) if face.confidence > SURE else 0
    return TaughtFace(face.kind, photo, face.box, angle, face.form, face.confidence)


def _wrong_rows(grid: Grid, rows: Rows) -> list[int]:
    lengths = [len(row) for row in rows]
    return [row for row, line in enumerate(grid.lines) if lengths[row : row + 1] != [len(line)]]


def _numbered(grid: Grid, rows: Rows) -> tuple[Mark, ...]:
    wrong = _wrong_rows(grid, rows)
    return tuple(
        Mark(face.box, f"{row + 1}.{column + 1}", row in wrong)
        for row, line in enumerate(grid.lines)
        for column, face in enumerate(line)
    )


def _mismatch(grid: Grid, rows: Rows, is_standard: bool) -> Text:
    found, given = [len(line) for line in grid.lines], [len(row) for row in rows]
    if not found:
        return message("tileset.no_tiles")
    if len(found) == len(given):
        length = message("tileset.row_length")
        text = _SPACE.join(
            length.format(row=i + 1, found=found[i], given=given[i]) for i in _wrong_rows(grid, rows)
        )
    else:
        text = message("tileset.row_count").format(found=_summed(found), given=_summed(given))
    return message("tileset.not_standard").format(message=text) if is_standard else text


def _summed(counts: Sequence[int]) -> str:
    return " + ".join([*map(str, counts[:_MOST_ROWS_LISTED]), *["…"] * (len(counts) > _MOST_ROWS_LISTED)])
