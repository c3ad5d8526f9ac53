"""When a hand is worth reading a second time, which reading is kept, and what the player is told of it."""

from tilesight.imaging.boxes import overlap
from tilesight.imaging.kinds import BACK, FLOWERS
from tilesight.vision.detect.acceptance import UNMISTAKABLE, collides
from tilesight.vision.faces import Face
from tilesight.vision.layout import Finding, Layout
from tilesight.vision.layout.doubts import finding

STRETCHES = (1.3, 1.6)  # of the picture's height, one for each further reading

_GUESSES = frozenset({"chosen_by_rules", "face_down_tile"})  # what a complete hand can owe to the rules
_SAME_BOX = 0.6  # the area that two boxes share, over their union


def is_worth_rereading(layout: Layout) -> bool:
    if layout.complete:
        return _rests_on_a_guess(layout)
    # A hand whose only fault is that it does not win is most often just unfinished.
    is_odd = layout.surplus not in (-1, 0) or any(code != "incomplete_hand" for code, _, _ in layout.findings)
    return is_odd and _could_be_whole(layout)


def replaces(new: Layout, first: Layout) -> bool:
    """Only a whole hand does, and never by renaming a tile that the first reading was sure of."""
    if not new.complete or (first.complete and _rests_on_a_guess(new)):
        return False
    renamed = [old for old in _unmatched(first, new) if _is_sure(old, first)]
    return not any(overlap(old.box, face.box)[0] > _SAME_BOX for old in renamed for face in new.faces)


def disagreements(new: Layout, first: Layout) -> list[Finding]:
    """Reading until a hand is whole could make a win, so the player checks where the readings differ."""
    beside_dropped = [
        min(new.faces, key=lambda face: abs(face.centre - old.centre)) for old in _unmatched(first, new)
    ]
    faces = list(dict.fromkeys([*_unmatched(new, first), *beside_dropped]))
    return [finding("read_differently", faces)] if faces else []


def _is_sure(face: Face, layout: Layout) -> bool:
    fits = not any(face in misfit.faces for misfit in layout.misfits)
    return fits and face.confidence > UNMISTAKABLE and face.kind != BACK


def _could_be_whole(layout: Layout) -> bool:
    """A lone sure tile needs two of the unsure or missing ones for a set, or one for the pair."""
    playing = [face for face in layout.faces if face not in layout.bonus]
    sure = [face for face in playing if _is_sure(face, layout)]
    lone = sum(not any(_share_a_set(f.kind, other.kind) for other in sure if other is not f) for f in sure)
    return 2 * lone - 1 <= len(playing) - len(sure) + abs(layout.surplus)


def _share_a_set(first: str, second: str) -> bool:
    return first == second or (first[1] == second[1] != "z" and abs(int(first[0]) - int(second[0])) <= 2)


def _rests_on_a_guess(layout: Layout) -> bool:
    return any(code in _GUESSES for code, _, _ in layout.findings)


def _unmatched(layout: Layout, other: Layout) -> list[Face]:
    """The faces of one reading that the other lacks, or takes for something else."""

    def is_same(face: Face, theirs: Face) -> bool:
        kinds = {layout.kinds[face], other.kinds[theirs]}
        return collides(face, theirs) and (len(kinds) == 1 or kinds <= set(FLOWERS))

    return [face for face in layout.faces if not any(is_same(face, theirs) for theirs in other.faces)]
