"""Frame by frame: what to mark, what to hint, and when to take the hand."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tilesight.base.messages import message
from tilesight.imaging.kinds import FLOWERS
from tilesight.imaging.pixels import Picture
from tilesight.scoring import RuleSet
from tilesight.vision.advice import advise, room_to_edge
from tilesight.vision.decoder import decode, faces_among, weighed
from tilesight.vision.decoder.doubts import Finding, name_of
from tilesight.vision.decoder.games import game_on_table, rules_to_try
from tilesight.vision.decoder.hypotheses import Hypothesis
from tilesight.vision.detect.search import size_of_faces
from tilesight.vision.faces import Face
from tilesight.vision.geometry import TOUCHING
from tilesight.vision.host import Host
from tilesight.vision.pipeline import SURE_ENOUGH, review, seen_in
from tilesight.vision.proposing import namer_for, propose
from tilesight.vision.reporting import Said, Seen, scored_photo
from tilesight.vision.results import ScoredPhoto
from tilesight.vision.view import open_view
from tilesight.vision.viewfinder.merging import Merged, merge

FRAMES_KEPT = 5
FRAMES_TO_AGREE = 3
FRAMES_FOR_DOUBTS = 2  # more that a doubted hand is given, in which to come clear
_MOSTLY_INSIDE = -0.5  # in face sizes, from the frame's edge
_HINT_ORDER = ("too_dark", "cut_off", "too_far", "blurred", "no_tiles", "several_hands", "incomplete_hand")


@dataclass(frozen=True)
class Glimpse:
    """What to show over one frame. Boxes are in its pixels."""

    width: int
    height: int
    marks: dict[Face, str]  # "hand", "doubted" or "other"
    hint: str | None
    progress: float  # from 0 to 1
    taken: ScoredPhoto | None

    def to_json(self, language: str = "en") -> dict[str, Any]:
        words = self.hint and message(f"viewfinder.hint.{self.hint}").render(language)
        return {
            "image": {"width": self.width, "height": self.height},
            "marks": [{"box": list(map(round, f.box)), "state": state} for f, state in self.marks.items()],
            "hint": self.hint and {"code": self.hint, "message": words},
            "progress": self.progress,
            "taken": self.taken and self.taken.to_json(language),
        }


class Viewfinder:
    """One spell of pointing the camera. It takes only a complete hand; any other needs the shutter."""

    def __init__(
        self,
        host: Host,
        *,
        rules: RuleSet | None = None,
        tileset: str | None = None,
        said: Said | None = None,
        questions: bool = False,
    ) -> None:
        self._host, self._rules, self._tileset, self._said = host, rules, tileset, said or Said()
        self._adds_questions = questions
        self._frames: deque[Sequence[Face]] = deque(maxlen=FRAMES_KEPT)
        self._quarters = 0  # the turns that brought the last frame's faces upright
        self._frames_agreed = 0  # since there were enough to agree

    async def look(self, frame: Picture) -> Glimpse:
        namer = await namer_for(self._host, self._tileset, "frame")
        face_size = next(filter(None, map(size_of_faces, reversed(self._frames))), None)
        view = await open_view(self._host.pixels, frame)
        view = replace(view, quarters=self._quarters, is_frame=True, face_size=face_size)
        found = await propose(self._host, view, namer)
        seen = seen_in(found, self._game(found.faces), namer)
        self._quarters = seen.quarters
        return await self.add(
            replace(seen, faces=list(faces_among(seen.faces, weighed(seen.faces, seen.size))))
        )

    async def add(self, seen: Seen) -> Glimpse:
        """Takes in a frame whose faces have been found."""
        self._frames.append(seen.faces)
        merged = merge(self._frames)
        seen, frame = replace(seen, faces=merged.faces), seen.picture
        games = rules_to_try(self._game(seen.faces), self._rules, self._said.situation.wilds)
        ranking = decode(seen.faces, seen.size, games)
        marks = dict.fromkeys(merged.faces, "other")
        if ranking is None:
            faults = {each.code for each in await advise(self._host.pixels, frame, [])} & {"too_dark"}
            faults.add("no_tiles" if merged.frames else "blurred")
            return Glimpse(*seen.size, marks, _hint(faults), 0, None)

        best = ranking.best
        disputes = [_dispute(face, kind) for face, kind in best.kinds.items() if face in merged.disputed]
        findings = await review(self._host, seen, ranking, disputes)
        doubted = {face for each in findings for face in each.faces}
        marks |= {face: "doubted" if face in doubted else "hand" for face in best.kinds}
        faults = {each.code for each in findings}
        if not merged.frames:
            faults.add("blurred")
        if merged.frames < FRAMES_TO_AGREE:
            faults.discard("incomplete_hand")

        # A frame gets no closer look, so the shutter is needed while it is unsure which faces are the hand.
        same_faces = (
            chance for each, chance in ranking.chances.items() if each.kinds.keys() == best.kinds.keys()
        )
        is_sure = sum(same_faces) >= SURE_ENOUGH and "several_hands" not in faults
        could_be_taken = is_sure and _could_be_taken(best, merged, frame)
        progress = self._progress(merged, could_be_taken, not (faults or _may_lack_a_tile(best, merged)))
        taken = scored_photo(seen, ranking, findings, self._said) if progress == 1 else None
        if taken and self._adds_questions:
            taken = taken.with_questions()
        return Glimpse(*seen.size, marks, _hint(faults), progress, taken)

    def _game(self, faces: Sequence[Face]) -> str:
        return self._rules.game if self._rules else game_on_table(faces, None)

    def _progress(self, merged: Merged, could_be_taken: bool, is_plain: bool) -> float:
        """Counts this frame. At 1 the hand is taken."""
        if 0 < merged.frames < FRAMES_TO_AGREE:  # another scene, whereas a blurred frame changes nothing
            self._frames_agreed = 0
        elif could_be_taken:
            self._frames_agreed += 1
        if not could_be_taken:
            return 0
        needed = FRAMES_TO_AGREE + (0 if is_plain else FRAMES_FOR_DOUBTS)
        return min(1, (min(merged.frames, FRAMES_TO_AGREE - 1) + self._frames_agreed) / needed)


def _hint(faults: set[str]) -> str | None:
    return next((code for code in _HINT_ORDER if code in faults), None)


def _dispute(face: Face, kind: str) -> Finding:
    return Finding(
        "frames_disagree", message("viewfinder.frames_disagree").format(tile=name_of(kind)), [face]
    )


def _could_be_taken(best: Hypothesis, merged: Merged, frame: Picture) -> bool:
    """Whether the frames show one complete hand, and this frame could be its photo."""
    return (
        best.count.complete
        and _lies_together(best)
        and merged.frames > 0
        and all(room_to_edge(face, frame) > _MOSTLY_INSIDE for face in best.kinds)
        and (merged.frames < FRAMES_TO_AGREE or merged.unconfirmed.isdisjoint(best.kinds))
        # The rules must not make a win of what most frames read otherwise.
        and all(
            best.kinds[face] == best.table.name(face) for face in merged.disputed.intersection(best.kinds)
        )
    )


def _lies_together(best: Hypothesis) -> bool:
    """Whether most of its faces touch another. Five pieces on a board can make a hand by chance."""
    touches = best.table.gaps(best.kinds, best.kinds).min(axis=1) < TOUCHING
    return bool(touches.mean() > 0.5)


def _may_lack_a_tile(best: Hypothesis, merged: Merged) -> bool:
    """A flower or a kong's fourth tile that keeps dropping out would leave the hand complete."""
    return any(face.kind in FLOWERS or face.kind in best.kinds.values() for face in merged.dropped)
