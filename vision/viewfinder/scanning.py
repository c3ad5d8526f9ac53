"""Frame by frame: what to mark, what to hint, and when to take the hand."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tilesight.base.messages import message
from tilesight.imaging.kinds import FLOWERS
from tilesight.imaging.pixels import Picture
from tilesight.scoring import RuleSet, Tile
from tilesight.vision.advice import advise
from tilesight.vision.choosing import choose_hand
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.layout import Finding, Layout
from tilesight.vision.pipeline import find_faces, score_faces
from tilesight.vision.results import ScoredPhoto, Seen
from tilesight.vision.viewfinder.merging import Merged, merge

FRAMES_KEPT = 5
FRAMES_TO_AGREE = 3
FRAMES_FOR_DOUBTS = 2  # more that a doubted hand is given, in which to come clear
_EDGE = 0.1  # in face sizes: nearer than this to the frame's edge, more tiles may lie beyond it
_MOSTLY_INSIDE = -0.5  # in face sizes, from the same edge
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

    def __init__(self, host: Host, *, rules: RuleSet | None = None, tileset: str | None = None) -> None:
        self._host, self._rules, self._tileset = host, rules, tileset
        self._frames: deque[Sequence[Face]] = deque(maxlen=FRAMES_KEPT)
        self._quarters = 0  # the turns that brought the last frame's faces upright
        self._frames_agreed = 0  # since there were enough to agree

    async def look(self, frame: Picture) -> Glimpse:
        seen = await find_faces(
            self._host, frame, rules=self._rules, tileset=self._tileset, quarters=self._quarters
        )
        self._quarters = seen.quarters
        return await self.add(seen)

    async def add(self, seen: Seen) -> Glimpse:
        """Takes in a frame whose faces have been found."""
        frame = seen.picture
        self._frames.append(seen.faces)
        merged = merge(self._frames)
        chosen = choose_hand(merged.faces, self._rules)
        marks = dict.fromkeys(merged.faces, "other")
        if chosen is None:
            faults = {code for code, _, _ in await advise(self._host.pixels, frame, [])} & {"too_dark"}
            faults.add("no_tiles" if merged.frames else "blurred")
            return Glimpse(frame.width, frame.height, marks, _hint(faults), 0, None)

        layout = chosen.layout
        disputes = [_dispute(face, layout) for face in layout.faces if face in merged.disputed]
        findings = [*layout.findings, *disputes]
        doubted = {face for _, _, faces in findings for face in faces}
        marks |= {face: "doubted" if face in doubted else "hand" for face in layout.faces}
        faults = await self._faults(frame, layout, merged, findings)

        is_plain = not (findings or faults or _may_lack_a_tile(layout, merged))
        progress = self._progress(merged, _could_be_taken(layout, merged, frame), is_plain)
        together = replace(seen, faces=merged.faces)
        taken = (
            await score_faces(self._host, together, rules=self._rules, doubts=disputes)
            if progress == 1
            else None
        )
        return Glimpse(frame.width, frame.height, marks, _hint(faults), progress, taken)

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

    async def _faults(
        self, frame: Picture, layout: Layout, merged: Merged, findings: Sequence[Finding]
    ) -> set[str]:
        """What the player could put right. A hand that reads well needs no advice on light or distance."""
        faults = {code for code, _, _ in findings} & {"several_hands"}
        if findings:
            holes = layout.holes if layout.surplus < 0 else ()
            faults |= {code for code, _, _ in await advise(self._host.pixels, frame, layout.faces, holes)}
        if any(_room_to_edge(face, frame) < _EDGE for face in layout.faces):
            faults.add("cut_off")
        if not merged.frames:
            faults.add("blurred")
        if not layout.complete and merged.frames >= FRAMES_TO_AGREE:
            faults.add("incomplete_hand")
        return faults


def _hint(faults: set[str]) -> str | None:
    return next((code for code in _HINT_ORDER if code in faults), None)


def _dispute(face: Face, layout: Layout) -> Finding:
    text = message("viewfinder.frames_disagree").format(tile=Tile(layout.kinds[face]).name)
    return "frames_disagree", text, [face]


def _room_to_edge(face: Face, frame: Picture) -> float:
    """In face sizes. It is negative for a face that earlier frames saw and that has since slid out."""
    left, top, right, bottom = face.box
    return min(left, top, frame.width - right, frame.height - bottom) / face.size


def _could_be_taken(layout: Layout, merged: Merged, frame: Picture) -> bool:
    """Whether the frames show one complete hand, and this frame could be its photo."""
    return (
        layout.complete
        and merged.frames > 0
        and all(code != "several_hands" for code, _, _ in layout.findings)
        and all(_room_to_edge(face, frame) > _MOSTLY_INSIDE for face in layout.faces)
        and (merged.frames < FRAMES_TO_AGREE or merged.unconfirmed.isdisjoint(layout.faces))
        # The rules must not make a win of what most frames read otherwise.
        and all(layout.kinds[face] == face.kind for face in merged.disputed.intersection(layout.faces))
    )


def _may_lack_a_tile(layout: Layout, merged: Merged) -> bool:
    """A flower or a kong's fourth tile that keeps dropping out would leave the hand complete."""
    held = {face.kind for face in layout.faces}
    return any(face.kind in FLOWERS or face.kind in held for face in merged.dropped)
