"""What a player should look at: where a likely runner-up differs, and what no photo could have shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from tilesight.base.messages import message
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, NOT_A_TILE, other_series
from tilesight.scoring import Text, Tile
from tilesight.vision.classify.colours import difference
from tilesight.vision.classify.flowers import chance_of_number
from tilesight.vision.decoder.counting import NORTH
from tilesight.vision.decoder.hypotheses import Hypothesis, tiles_of
from tilesight.vision.decoder.ranking import Ranking
from tilesight.vision.decoder.relations import PLAIN_CONTRAST
from tilesight.vision.detect.acceptance import collides
from tilesight.vision.faces import Face
from tilesight.vision.geometry import TOUCHING, open_places

TRUSTED = 0.9  # the chance of a reading that needs no look
_SURE_NUMBER = 0.7  # of a flower
_SURE_BLANK = 0.9  # the chance that a plain face is a tile's, by the picture alone
_OTHER_WHITE = 0.15  # a difference of colour; true blanks in rendered scenes are within 0.1 of their row
_RAISED = 0.5
_SURELY_NOTHING = 0.97  # below this chance, counting a face is a runner-up
_FLOWER_REACH = 3  # tile widths from the hand
_HALF, _MARKER = 0.76, 0.66  # of the size of a face that it touches, and of the usual face
_IN_THE_ROW = 1.6  # sizes from one of the hand's faces


class Finding(NamedTuple):
    code: str
    message: Text
    faces: Sequence[Face] = ()


class Difference(NamedTuple):
    """One face that two readings take differently. None is for a face that a reading leaves out."""

    face: Face
    kind: str | None
    other: str | None


def finding(code: str, faces: Sequence[Face] = (), **values: Text) -> Finding:
    return Finding(code, message(f"doubts.{code}").format(**values), faces)


def name_of(kind: str) -> Text:
    if kind == NOT_A_TILE:
        return message("doubts.no_tile")
    return message("doubts.north_aside") if kind == NORTH else Tile(kind).name


def differences(best: Hypothesis, other: Hypothesis) -> list[Difference]:
    """Two boxes on one tile are one face here, and one flower is as good as another."""
    found, added = [], [face for face in other.kinds if face not in best.kinds]
    for face, kind in best.kinds.items():
        twin = face if face in other.kinds else next((new for new in added if collides(new, face)), None)
        if twin in added:
            added.remove(twin)
        if twin is None or tiles_of([kind]) != tiles_of([other.kinds[twin]]):
            found.append(Difference(face, kind, other.kinds[twin] if twin else None))
    return found + [Difference(face, None, other.kinds[face]) for face in added]


def is_no_tile(best: Hypothesis, face: Face) -> bool:
    """If it is not the winner's: whether it is likelier to be no tile than another's."""
    return best.table.thing(face, "nothing") > (1 - best.table.own(face)) / 2


def doubts_about(ranking: Ranking) -> list[Finding]:
    best = ranking.best
    found = [*_between_readings(ranking), *_about_faces(best), *_about_sets(best), *_about_missing(best)]
    if not found and ranking.chance < TRUSTED:
        face = min(best.kinds, key=lambda face: best.table.own(face) * face.confidence)
        found.append(_unsure([face], best.kinds[face], None))
    return list({(each.code, each.message.en, *each.faces): each for each in found}.values())


def _unsure(faces: Sequence[Face], kind: str, other: str | None) -> Finding:
    rival = message("doubts.another") if other is None else name_of(other)
    return Finding("uncertain_tile", message("doubts.unsure").format(tile=name_of(kind), other=rival), faces)


def _between_readings(ranking: Ranking) -> Iterator[Finding]:
    """Where the rules overruled the picture's favourite, that is a doubt however unlikely it now is."""
    best, named = ranking.best, set[Face]()
    faces: dict[tuple[str, str, str], list[Face]] = defaultdict(list)
    for other in (ranking.favourite, *ranking.runners_up):
        if other.tiles == best.tiles or not other.kinds:
            continue
        if best.kinds.keys().isdisjoint(other.kinds):
            faces["several_hands", "", ""] = list(other.kinds)
            continue
        for change in differences(best, other):
            if change.face not in named:
                named.add(change.face)
                faces[_cause(best, change)].append(change.face)
    for (code, kind, rival), about in faces.items():
        if code == "uncertain_tile":
            yield _unsure(about, kind, rival)
        elif code == "chosen_by_rules":
            yield finding(code, about, tile=name_of(kind), other=name_of(rival))
        else:
            yield finding(code, about)


def _cause(best: Hypothesis, change: Difference) -> tuple[str, str, str]:
    """A doubt's code, and the two kinds that its message names, if it names any."""
    face, kind, other = change
    if kind and other:
        return "uncertain_tile" if kind == best.table.name(face) else "chosen_by_rules", kind, other
    if kind and kind not in FLOWERS and is_no_tile(best, face):
        return "uncertain_tile", kind, NOT_A_TILE
    if (kind or other) in best.game.aside - {NORTH}:
        return "flower_owner", "", ""
    if not kind and any(collides(face, own) for own in best.kinds):
        return "odd_size", "", ""
    return "tile_apart" if kind else "tile_left_out", "", ""


def _about_faces(best: Hypothesis) -> Iterator[Finding]:
    for kind in best.count.excess:
        copies = [face for face, each in best.kinds.items() if each == kind]
        yield finding("too_many_copies", copies, tile=name_of(kind))
    if undersized := _undersized(best):
        yield finding("odd_size", undersized)
    if faint := _faint_flowers(best):
        yield finding("flower_owner", faint)
    # Anything plain passes for a blank, and any two such things for a pair: completeness proves nothing.
    if blanks := [face for face, kind in best.kinds.items() if kind == BLANK and _may_be_a_cover(best, face)]:
        yield _unsure(blanks, BLANK, NOT_A_TILE)
    numbered = FLOWERS if "own_flowers" in best.game.rules.reads else ()
    for face, kind in best.kinds.items():
        if kind in numbered and chance_of_number(face, kind) < _SURE_NUMBER:
            rivals = (each for each in face.chances if each not in (kind, other_series(kind), NOT_A_TILE))
            yield _unsure([face], kind, next(rivals, None))


def _faint_flowers(best: Hypothesis) -> list[Face]:
    """Those near the hand that both networks saw, but the decoder took for nothing."""
    table, least_size = best.table, _MARKER * np.median([face.size for face in best.kinds] or [0])
    seen = (face for face in table.faces if face.presence and face.kind in FLOWERS and face not in best.kinds)
    return [
        face
        for face in seen
        if table.thing(face, "nothing") > _SURELY_NOTHING
        and face.size > least_size
        and 0 < table.gaps([face], best.kinds).min(initial=np.inf) < _FLOWER_REACH
    ]


def _may_be_a_cover(best: Hypothesis, blank: Face) -> bool:
    """White paper on a tile passes for a blank, but most often spoils the hand or is another white."""
    if blank.contrast < PLAIN_CONTRAST and not (best.count.complete and _matches_its_row(best, blank)):
        return True
    return best.table.own(blank) < _SURE_BLANK


def _matches_its_row(best: Hypothesis, blank: Face) -> bool:
    """Whether it has the colour of either of the two nearest faces that have strokes."""
    inked = [face for face in best.kinds if face.contrast >= PLAIN_CONTRAST]
    nearest = sorted(inked, key=lambda face: abs(face.centre - blank.centre))[:2]
    return any(
        not (blank.ground and face.ground) or difference(blank.ground, face.ground) < _OTHER_WHITE
        for face in nearest
    )


def _undersized(best: Hypothesis) -> list[Face]:
    """Half a tile can read surely as another tile, and a marker as a flower."""
    faces = [face for face, kind in best.kinds.items() if kind != BACK]
    sizes, gaps = np.array([face.size for face in faces]), best.table.gaps(faces, faces)
    is_half = ((gaps < TOUCHING) & (sizes[:, None] < _HALF * sizes)).any(axis=1)
    is_marker = (sizes < _MARKER * np.median(sizes)) & [best.kinds[face] in best.game.aside for face in faces]
    # A tile that lies on a standing row is foreshortened.
    return [f for f in compress(faces, is_half | is_marker) if best.table.role(f, "winning_marked") < 0.5]


def about_learnt(best: Hypothesis, proposals: Sequence[Face]) -> Iterator[Finding]:
    """Where a learnt set overruled a sure reading, in the hand or beside it."""

    def is_by_hand(face: Face) -> bool:
        return any(abs(face.centre - own.centre) < _IN_THE_ROW * own.size for own in best.kinds)

    faces = [face for face in best.kinds if face.overruled]
    faces += [face for face in proposals if face.overruled and face.kind == NOT_A_TILE and is_by_hand(face)]
    if faces:
        yield Finding("learnt_tile", message("tileset.overruled"), faces)


def _about_sets(best: Hypothesis) -> Iterator[Finding]:
    for meld in best.count.melds:
        backs = sum(best.kinds[face] == BACK for face in meld)
        if backs == 4 or backs % 2:
            yield finding("hidden_kong" if backs == 4 else "face_down_tile", meld)
    for face in best.count.loose:
        if best.table.role(face, "raised") > _RAISED:
            pung = [other for other in best.count.loose if best.kinds[other] == best.kinds[face]]
            yield from [finding("stacked_kong", pung)] * (len(pung) == 3)


def _about_missing(best: Hypothesis) -> Iterator[Finding]:
    """Where the tiles that a hand lacks could be."""
    count = best.count
    if count.complete:
        return
    # A kong's fourth tile can make up the count for one that is missing.
    held = [best.kinds[face] for face in count.loose]
    missing = sum(held.count(kind) == 4 for kind in set(held)) - count.surplus
    holes = best.holes if missing > 0 else []
    yield from (finding("gap_in_row", beside) for beside in holes)
    # A hand that is one short with no gap is most often just unfinished.
    if missing > 1 or (holes and count.surplus < 0):
        ends = [place.beside for place in open_places(list(best.kinds)) if not place.across]
        if ends := list(dict.fromkeys(ends)):
            yield Finding("gap_in_row", message("doubts.gap_at_end"), ends)
    yield finding("incomplete_hand")
