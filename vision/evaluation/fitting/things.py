"""What lies on a simulated table. Lengths are in tile widths: x runs right, and y towards the winner."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from tilesight.imaging.kinds import BACK

# The kinds of what is no tile.
MARKER, FLOWER_MARKER, TRINKET, COVER = "marker", "flower marker", "trinket", "cover"
QUARTER = math.pi / 2
_AWKWARD = 0.18  # a share of tables


@dataclass(eq=False)
class Thing:
    kind: str
    at: complex
    turn: float = 0  # radians clockwise, seen from above
    role: str | None = None  # in the winner's hand, as far as a photo can show it
    scale: float = 1
    lift: float = 0  # the height of what it rests on
    standing: bool = False
    is_indicator: bool = False


@dataclass(frozen=True)
class Style:
    """One table's tiles, and how neatly they are laid."""

    rng: random.Random
    form: str
    length: float
    thickness: float
    untidiness: float
    spacing: float  # between the tiles of a row
    is_awkward: bool  # what is too rare on ordinary tables to be learnt from them is common on this one

    def chance(self, share: float, if_awkward: float | None = None) -> bool:
        return self.rng.random() < (if_awkward if self.is_awkward and if_awkward else share)

    def sign(self) -> int:
        return self.rng.choice((1, -1))


def random_style(form: str, rng: random.Random) -> Style:
    length = {"tile": rng.uniform(1.2, 1.48), "piece": 1, "card": rng.uniform(3, 4.2)}[form]
    untidiness = rng.uniform(0.04, 0.13) if rng.random() < 0.15 else rng.uniform(0, 0.05)
    spacing = rng.uniform(0.08, 0.6) if rng.random() < 0.05 else 0
    thickness = 0.01 if form == "card" else rng.uniform(0.5, 0.85)
    return Style(rng, form, length, thickness, untidiness, spacing, rng.random() < _AWKWARD)


@dataclass
class Row:
    """Tiles put down from left to right."""

    style: Style
    things: list[Thing] = field(default_factory=list)
    end: float = 0
    drift: float = 0

    def add(
        self, kinds: Sequence[str], role: str | None = None, gap: float = 0, sideways: int | None = None
    ) -> list[Thing]:
        style, rng, first = self.style, self.style.rng, len(self.things)
        self.end += gap if self.things and kinds else 0
        for place, kind in enumerate(kinds):
            is_sideways = place == sideways
            width = style.length if is_sideways else 1
            tilt = rng.gauss(0, 0.6 * style.untidiness / style.length)
            self.end += 0.01 + style.spacing + abs(tilt) * style.length / 2 + rng.random() * style.untidiness
            self.drift = 0.7 * self.drift + rng.gauss(0, style.untidiness)
            y = self.drift + is_sideways * (style.length - 1) / 2 * rng.choice((1, 1, 1, 0, -1))
            turn = tilt + is_sideways * QUARTER * style.sign()
            self.things.append(Thing(kind, complex(self.end + width / 2, y), turn, role))
            self.end += width
        return self.things[first:]

    def put(self, middle: complex, turn: float = 0) -> list[Thing]:
        """The row turned about its middle, with that put here."""
        for thing in self.things:
            thing.at = middle + (thing.at - self.end / 2) * cmath.rect(1, turn)
            thing.turn += turn
        return self.things


def row_of(kinds: Sequence[str], style: Style, role: str | None = None, sideways: int | None = None) -> Row:
    row = Row(style)
    row.add(kinds, role, sideways=sideways)
    return row


def add_meld(row: Row, kinds: Sequence[str], gap: float, role: str | None, *, is_marked: bool) -> None:
    """A set as players lay one: perhaps with backs, a sideways tile, or a kong's fourth tile elsewhere."""
    style, rng, meld = row.style, row.style.rng, role and "meld"
    is_kong, is_tile = len(kinds) == 4, style.form == "tile"
    if is_kong and style.form != "card" and style.chance(0.45):
        outer, inner = rng.choices(((BACK, kinds[0]), (kinds[0], BACK), (BACK, BACK)), (11, 3, 6))[0]
        row.add([outer, inner, inner, outer], meld, gap)
        return
    order = rng.sample(kinds, len(kinds)) if style.chance(0.3) else list(kinds)
    if not (is_tile and (is_marked or (is_kong and style.is_awkward and style.chance(0.5)))):
        is_raised = is_kong and is_tile and style.chance(0.06, if_awkward=0.35)
        is_askew = is_kong and is_tile and not is_raised and role == "meld" and style.chance(0.12)
        laid = row.add(order[: 4 - is_raised], role, gap)
        if is_raised:
            laid[1].lift, laid[1].role = style.thickness, role and "raised"
        if is_askew:
            laid[-1].at += complex(rng.uniform(0.1, 0.4), -rng.uniform(0, 1))
            laid[-1].turn, row.end = rng.gauss(0, 0.6), row.end + 0.5
        return
    is_stacked = is_kong and style.chance(0.4, if_awkward=0.7)
    is_face_down = not is_kong and role != "concealed" and style.chance(0.06)
    order = order[: 4 - is_stacked]
    place = rng.randrange(len(order)) if order[0] == order[1] or style.chance(0.2) else 0
    if is_face_down:
        place = place if order[0] == order[1] else 1
        order = [BACK if each == place else kind for each, kind in enumerate(sorted(order))]
    marked = row.add(order, meld, gap, None if is_face_down else place)[place]
    marked.role = role and "claimed"
    if is_stacked:
        row.things.append(Thing(kinds[0], marked.at - 1.03j, marked.turn, marked.role))
