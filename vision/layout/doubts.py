"""Everything about a reading that a player should look at before trusting it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tilesight.base.messages import message
from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE, other_series
from tilesight.scoring import Text, Tile
from tilesight.vision.faces import Face
from tilesight.vision.layout.counting import (
    Count,
    HandRules,
    excess_copies,
    read_as,
    rivals,
    splits_into_sets,
)
from tilesight.vision.layout.grouping import lines_of
from tilesight.vision.layout.holes import Hole
from tilesight.vision.layout.rows import Row
from tilesight.vision.layout.selection import Selection
from tilesight.vision.layout.table import CLOSE, NEAR, Table

Finding = tuple[str, Text, Sequence[Face]]  # code, message, the faces to look at

# A complete hand vouches for its tiles, since a misreading would almost always break it.
SURE, SURE_IF_COMPLETE = 0.85, 0.6
WORTH_A_LOOK = 0.04  # the ratio to the likeliest reading of another that is also a complete hand
FAINT = 0.3  # the detector's score
_LONE_CLEARANCE = 2.0  # tile widths by which a lone tile must be nearer to the hand than to other tiles
_CLOSE_CALL = 1.5  # log odds between two selections


def finding(code: str, faces: Sequence[Face] = (), **values: Text) -> Finding:
    return code, message(f"doubts.{code}").format(**values), faces


def _name(kind: str | None) -> Text:
    return (
        message("doubts.another")
        if kind is None
        else message("doubts.no_tile")
        if kind == NOT_A_TILE
        else Tile(kind).name
    )


def _unsure(faces: Sequence[Face], kind: str, other: str | None) -> Finding:
    return "uncertain_tile", message("doubts.unsure").format(tile=_name(kind), other=_name(other)), faces


def _flower_doubts(face: Face, kind: str) -> Iterator[Finding]:
    same_number = (kind, other_series(kind))
    if sum(face.chances.get(each, 0) for each in FLOWERS) < SURE:
        yield _unsure([face], kind, next((k for k in face.chances if k not in FLOWERS), None))
    elif sum(face.chances.get(each, 0) for each in same_number) < 0.5:
        yield _unsure([face], kind, next((k for k in face.chances if k not in same_number), None))
    elif face.presence < FAINT:
        yield _unsure([face], kind, NOT_A_TILE)


def about_names(
    rows: Sequence[Row], count: Count, used: Sequence[Face], game: HandRules
) -> Iterator[Finding]:
    alike = defaultdict(list)
    for kind in excess_copies(count.kinds, game):
        yield finding(
            "too_many_copies", [face for face in used if count.kinds[face] == kind], tile=_name(kind)
        )
    for face in count.changed:
        if not {face.kind, count.kinds[face]} <= set(FLOWERS):
            yield finding("chosen_by_rules", [face], tile=_name(count.kinds[face]), other=_name(face.kind))
    for face in used:
        if (kind := count.kinds[face]) in FLOWERS:
            yield from _flower_doubts(face, kind)
        elif kind == face.kind:
            alike[kind].append(face)

    def also_complete(faces: Sequence[Face], other: str) -> bool:
        return read_as(rows, {**count.kinds, **dict.fromkeys(faces, other)}, game).complete

    for kind, faces in alike.items():
        # Copies of one tile are misread together, and a pung of the wrong tile is still a pung.
        others = {other for face in faces for other, _ in rivals(face, WORTH_A_LOOK)}
        shares = {
            other: sum(f.chances.get(other, 0) / f.confidence for f in faces) / len(faces) for other in others
        }
        likely = [o for o in sorted(others, key=lambda o: -shares[o]) if shares[o] > 2 * WORTH_A_LOOK]
        if len(faces) > 1 and (other := next((o for o in likely if also_complete(faces, o)), None)):
            yield _unsure(faces, kind, other)
            continue
        is_vouched = count.complete and not game.is_bonus(kind)
        for face in faces:
            fitting = next((o for o, _ in rivals(face, WORTH_A_LOOK) if also_complete([face], o)), None)
            if fitting or face.confidence < (SURE_IF_COMPLETE if is_vouched else SURE):
                yield _unsure([face], kind, fitting or next((k for k in face.chances if k != kind), None))
            elif face.presence < FAINT:
                yield _unsure([face], kind, NOT_A_TILE)


def _is_raised(before: Face, face: Face, after: Face) -> bool:
    step = after.centre - before.centre
    offset = abs(((face.centre - before.centre) / step).imag * abs(step))
    beside = (before.size + after.size) / 2
    is_parallel = face.angle is not None and abs((face.up / before.up).real) > 0.9 and face.form == "tile"
    return is_parallel and (offset > 0.25 * beside or face.size > 1.16 * beside)


def about_sets(rows: Sequence[Row], count: Count) -> Iterator[Finding]:
    for group in count.fixed:
        backs = [face for face in group if count.kinds[face] == BACK]
        if len(backs) == 4:
            yield finding("hidden_kong", backs)
        elif len(backs) % 2:
            yield finding("face_down_tile", group)
    for row in rows:
        for three in zip(row.faces, row.faces[1:], row.faces[2:], strict=False):
            is_pung = len({count.kinds[face] for face in three}) == 1 and set(three) <= set(count.loose)
            if is_pung and _is_raised(*three):
                yield finding("stacked_kong", three)


def _is_all_melds(row: Row, count: Count, game: HandRules) -> bool:
    kinds = [count.kinds[face] for face in row.faces if not game.is_bonus(count.kinds[face])]
    return splits_into_sets(kinds, game) is not None


def about_missing(
    rows: Sequence[Row], count: Count, holes: Sequence[Hole], game: HandRules
) -> Iterator[Finding]:
    """Where the tiles that a hand lacks could be."""
    if count.complete:
        return
    # A kong's fourth tile can make up the count for one that is missing.
    fours = list(Counter(count.kinds[face] for face in count.loose).values()).count(4)
    gaps = [hole.beside for hole in holes if len(hole.beside) == 2 and count.surplus < fours]
    for beside in dict.fromkeys(gaps):
        yield finding("gap_in_row", beside)
    # A hand that is one short with no gap is most often just unfinished.
    if count.surplus - fours < -1 or (gaps and count.surplus < 0):
        is_explained = len(gaps) == fours - count.surplus and len(lines_of(rows)) == 1
        for row in [] if is_explained else [r for r in rows if not _is_all_melds(r, count, game)] or rows:
            yield "gap_in_row", message("doubts.gap_at_end"), (row.faces[0], *row.faces[1:][-1:])
    yield finding("incomplete_hand")


def _may_be_anothers(table: Table, row: Row, chosen: Sequence[Row]) -> bool:
    apart, to_others = table.clearance(row, chosen)
    if len(table.kinds[row]) == 1 and not any(table.in_line(row, own) for own in chosen if own is not row):
        return to_others < apart + _LONE_CLEARANCE
    if any(map(table.is_marked_meld, chosen)) and table.is_sets(row):
        return to_others < min(CLOSE, apart / 2)  # marked melds lie far off by custom
    return to_others < apart / 2 or (apart > 2 * NEAR and to_others < math.inf)


def about_places(table: Table, selections: Sequence[Selection]) -> Iterator[Finding]:
    best, *others = selections
    for row in best.rows[1:]:
        if _may_be_anothers(table, row, best.rows):
            yield finding("tile_apart", row.faces)
    held = [face.kind for face in best.count.loose]
    for row in table.rows:
        if row not in best.rows and table.shown[row]:
            apart, to_others = table.clearance(row, best.rows)
            in_line = any(table.in_line(row, own) and table.distance(row, own) < CLOSE for own in best.rows)
            makes_kong = len(row.faces) == 1 and held.count(row.faces[0].kind) == 3 and apart < 2
            is_wanted = best.count.surplus < -1 and apart < NEAR
            if (in_line or makes_kong or is_wanted) and apart < to_others:
                yield finding("tile_left_out", row.faces)
    for other in others:
        is_another_hand = not set(other.rows) & set(best.rows) and other.count.complete
        is_close_call = other.count.complete and other.merit > best.merit - _CLOSE_CALL
        if is_another_hand or (
            is_close_call and sorted(other.count.kinds.values()) != sorted(best.count.kinds.values())
        ):
            yield finding(
                "several_hands", [face for row in other.rows if row not in best.rows for face in row.faces]
            )
            break
