"""What the networks make of a simulated photo, with their misses, false finds and confusions.

Each table draws its own error rates from a wide range, so the score does not rest on one pair of networks.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilesight.imaging.boxes import Box, overlap, zoomed
from tilesight.imaging.kinds import BACK, BLANK, FLOWERS, NOT_A_TILE, PLAYING, WINDS, XIANGQI
from tilesight.vision.classify.colours import Colour, difference
from tilesight.vision.detect.pitch import OTHER_COLOUR, may_be_a_face, places_to_try
from tilesight.vision.evaluation.fitting.camera import SIDE, TOP, Sight
from tilesight.vision.evaluation.fitting.things import COVER, FLOWER_MARKER, MARKER, TRINKET, Style, Thing
from tilesight.vision.faces import Face

NO_TILES = (MARKER, FLOWER_MARKER, TRINKET, COVER, TOP, SIDE)
_LEAST_SCORE = 0.12
_DENSE = ("1p", "6p", "7p", "8p", "9p", "8s", "9s", "1s")  # so much ink that the ground seems darker
_MARKER_NAMES = (*WINDS, *WINDS, "7z", "6z", "3a", "3a", "1j", "1f", "3f", "6f", "1p")
_PAINTS = ((25, 25, 25), (128, 128, 128), (215, 160, 130), (200, 150, 120), (235, 235, 235))


@dataclass(frozen=True)
class _Quality:
    share: float  # of tables
    margin: float  # the usual log odds of a name
    odd_kinds: float  # the share of kinds that look unfamiliar
    accidents: float  # of faces, with a poor crop
    faint: float
    missed: float
    jitter: float  # of a box's edge, in sizes


_QUALITIES = (
    _Quality(50, 6, 0.03, 0.01, 0.02, 0.002, 0.014),
    _Quality(32, 5, 0.08, 0.04, 0.1, 0.01, 0.026),
    _Quality(14, 3.8, 0.2, 0.1, 0.35, 0.04, 0.042),
    _Quality(4, 1, 0.9, 0.1, 0.1, 0.01, 0.025),  # a design that the classifier has never seen
)


class Senses:
    """The networks, on one table. A face's sight is None where it is on nothing."""

    def __init__(self, style: Style, game: str) -> None:
        self.style, rng = style, style.rng
        self.rng, self.kinds = rng, XIANGQI if game == "xiangqi" else PLAYING
        self.quality = rng.choices(_QUALITIES, [each.share for each in _QUALITIES])[0]
        self.clear_score, self.box_scale = rng.uniform(0.58, 0.93), rng.uniform(0.84, 1.04)
        self.has_blanks, self.has_angles = style.chance(0.55), style.chance(0.96)
        self.is_strange = style.chance(0.03)  # a design of which the classifier can name nothing
        self.upside_down = rng.choice((0, 0, 0.25, 0.5))
        light, warmth = (
            rng.uniform(30, 70) if style.chance(0.05) else rng.uniform(90, 240),
            rng.gauss(0.05, 0.1),
        )
        self.tile = (light, light * (1 - warmth / 2), light * (1 - warmth))
        self.table = self._like(self.tile, 0.12) if style.chance(0.2) else self._any_colour()
        self.has_ivory_backs = style.chance(0.15)
        self.has_pale_backs = style.chance(
            0.12
        )  # the classifier takes them for blanks, whatever their colour
        backs = self.table if style.chance(0.2) else self._any_colour()
        self.back = self._like(self.tile if self.has_ivory_backs else backs, 0.08)
        self.shading, self.shadow = (
            complex(rng.gauss(0, 0.3), rng.gauss(0, 0.3)) / 1000,
            rng.uniform(-2e3, 3e3),
        )
        self.paint = rng.choice((*_PAINTS, self.table, self.table, self._any_colour()))
        self._habits: dict[str, tuple[float, float, list[str], float]] = {}

    def _any_colour(self) -> Colour:
        return self.rng.uniform(10, 220), self.rng.uniform(30, 200), self.rng.uniform(10, 200)

    def _like(self, colour: Colour, spread: float) -> Colour:
        level, gauss = math.exp(self.rng.gauss(0, spread)), self.rng.gauss
        red, green, blue = (min(255, max(0, each * level * gauss(1, spread / 3))) for each in colour)
        return red, green, blue

    def _lit(self, colour: Colour, box: Box, level: float = 1) -> Colour:
        level *= math.exp((complex(box[0] - 500, box[1] - 500) * self.shading).real)
        level *= 0.72 if 0 < box[0] + box[1] / 3 - self.shadow < 300 else 1
        return self._like((colour[0] * level, colour[1] * level, colour[2] * level), 0.025)

    def _rival(self, kind: str) -> str:
        rng = self.rng
        if kind in FLOWERS:
            return rng.choice((*FLOWERS, *FLOWERS, "1s", "1s", "1p", "6z", "7z", "2s", "3a"))
        if kind in ("1s", "5z", "6z", "7z") and rng.random() < 0.6:
            return rng.choice(FLOWERS)
        near = f"{int(kind[0]) + rng.choice((-3, -2, -1, -1, 1, 1, 2, 3))}{kind[1]}"
        return near if near in self.kinds and rng.random() < 0.85 else rng.choice(self.kinds)

    def _habit(self, kind: str) -> tuple[float, float, list[str], float]:
        """Copies are misread alike: a kind's loss of margin, its luck, its rivals, and how dark it seems."""
        if kind not in self._habits:
            rng, is_odd = self.rng, self.style.chance(self.quality.odd_kinds * (2 if kind[1] == "f" else 1))
            rivals = list(dict.fromkeys(r for _ in range(4) if (r := self._rival(kind)) != kind))
            shade = rng.uniform(0.6, 1) if kind in _DENSE and self.style.chance(0.4) else 1
            if self.is_strange:
                rivals = rng.sample([*self.kinds, *FLOWERS * 4 * (self.kinds is PLAYING)], 4)
                rivals = list(dict.fromkeys(rivals))
            self._habits[kind] = is_odd * rng.uniform(1.5, 6), rng.random(), [*rivals, NOT_A_TILE], shade
        return self._habits[kind]

    def _shared_out(self, names: Sequence[str], margin: float, luck: float) -> dict[str, float]:
        """The first name is the true one. The classifier is a little surer than it should be."""
        rng, names = self.rng, list(names)
        if luck < 1 / (1 + math.exp(min(30, 0.6 * margin + 0.09 * margin**2))):
            names.insert(rng.choice((1, 1, 1, 1, 1, 2, 2, 9)), names.pop(0))
        left = 1 / (1 + math.exp(margin))
        chances = {names[0]: 1 - left}
        for name in names[1:4]:
            chances[name] = left * rng.uniform(0.45, 1)
            left -= chances[name]
        return chances

    def _marked(self, kind: str, clarity: float, is_faint: bool) -> dict[str, float]:
        rng, (loss, luck, rivals, _) = self.rng, self._habit(kind)
        if self.is_strange:
            share = rng.uniform(0.1, 1)
            return {
                name: share * each for name, each in self._shared_out(rivals, rng.uniform(0, 2), 1).items()
            }
        if is_accident := self.style.chance(self.quality.accidents + 0.25 * is_faint):
            loss, rivals = loss + rng.uniform(1.5, 6), rng.sample(rivals, len(rivals))
        margin = abs(rng.gauss(self.quality.margin - loss - 4 * (1 - clarity), 0.8))
        chances = self._shared_out(
            [kind, *rivals], margin, rng.random() if is_accident or rng.random() < 0.3 else luck
        )
        spread = rng.uniform(0.35, 1) if margin < 1.5 else 1  # the rest lies thinly over other kinds
        return {name: chance * spread for name, chance in chances.items()}

    def _plain(self, kind: str, is_faint: bool) -> dict[str, float]:
        if kind == BACK and self.has_pale_backs and self.style.chance(0.6):
            return self._shared_out([BLANK, BACK, NOT_A_TILE], abs(self.rng.gauss(2, 2)), 1)
        is_alike = self.has_ivory_backs and self.has_blanks
        others = [BLANK if kind == BACK else BACK, NOT_A_TILE]
        if self.style.chance(0.2 if is_alike else 0.7 if kind == BLANK else 0.9):
            others.reverse()
        margin = abs(self.rng.gauss(1.5 if is_faint or is_alike else 4, 2))
        return self._shared_out([kind, *others], margin, self.rng.random() * (0.6 if is_alike else 1))

    def _false(self, names: Sequence[str], fooled: float) -> dict[str, float]:
        """`fooled` is the chance that it passes for one of these."""
        names = list(dict.fromkeys(self.rng.choices(names, k=3)))
        names.insert(self.rng.choice((1, 1, 2)) if self.style.chance(fooled) else 0, NOT_A_TILE)
        return self._shared_out(names, abs(self.rng.gauss(0.8, 2.3)), 1)

    def _looks(self, sight: Sight, is_faint: bool) -> tuple[dict[str, float], Colour, bool]:
        """Its chances, its colour, and whether it has strokes."""
        rng, kind, box = self.rng, sight.kind, sight.box
        if kind == BACK or (kind == BLANK and self.has_blanks):
            colour = self._lit(self.back if kind == BACK else self._like(self.tile, 0.07), box)
            return self._plain(kind, is_faint), colour, kind == BACK and self.style.chance(0.1)
        if kind in (TOP, SIDE):
            colour = self._lit(rng.choice((self.tile, self.back)), box, rng.uniform(0.65, 1.15))
            return self._false((BLANK, BLANK, BACK), 0.55), colour, self.style.chance(0.3)
        if kind == COVER:
            return self._false((BLANK, BACK), 0.7), self._like(self.paint, 0.04), False
        if kind == FLOWER_MARKER:
            return self._marked(rng.choice(FLOWERS), 1, is_faint), self._lit(self.tile, box), True
        if kind in (MARKER, TRINKET):
            colour = (
                self._lit(self._like(self.tile, 0.1), box)
                if self.style.chance(0.55, if_awkward=0.9)
                else self._any_colour()
            )
            if kind == MARKER and self.style.chance(0.35, if_awkward=0.8):
                return self._marked(rng.choice(_MARKER_NAMES), 1, is_faint), colour, True
            if kind == TRINKET and self.style.chance(0.4):
                return self._false((BLANK, BACK), 0.5), colour, False
            names = _MARKER_NAMES if kind == MARKER else (*self.kinds, *FLOWERS * 2, "1p", "1j")
            return self._false(names if self.kinds is PLAYING else XIANGQI, 0.55), colour, True
        return (
            self._marked(kind, sight.clarity, is_faint),
            self._lit(self.tile, box, self._habit(kind)[3]),
            True,
        )

    def face(self, sight: Sight, presence: float, box: Box | None = None) -> Face:
        rng, size = self.rng, math.sqrt((sight.box[2] - sight.box[0]) * (sight.box[3] - sight.box[1]))
        is_faint = presence < 0.6 * self.clear_score
        chances, colour, is_inked = self._looks(sight, is_faint)
        chances = {kind: chances[kind] for kind in sorted(chances, key=chances.__getitem__, reverse=True)}
        jitter = self.quality.jitter * size * (1 + is_faint + (not is_inked) / 2)
        if box is None:
            box = zoomed(sight.box, self.box_scale)
            left, top, right, bottom = (edge + rng.gauss(0, jitter) for edge in box)
            box = (left, top, max(right, left + 4), max(bottom, top + 4))
        is_back = next(iter(chances)) == BACK
        form = BACK if self.style.chance(0.88 if is_back else 0.2 * (not is_inked)) else self.style.form
        contrast = rng.uniform(0.35, 0.97) if is_inked else rng.expovariate(14)
        angle = None if is_back else self._angle(sight, is_faint or not is_inked)
        return Face(box, chances, angle, form, presence, ground=colour, contrast=min(1, contrast))

    def _angle(self, sight: Sight, is_hard: bool) -> float | None:
        rng, chance = self.rng, self.style.chance
        is_hard |= sight.kind == "1p"
        if not self.has_angles or chance(0.15 if is_hard else 0.004):
            return None
        if self.style.form == "piece":
            return rng.uniform(0, 360) if chance(0.5) else sight.angle + rng.gauss(0, 20)
        angle = sight.angle + rng.gauss(0, 110 * self.quality.jitter * (1 + is_hard))
        angle += 90 * chance(0.04 if is_hard else 0.001)
        return (angle + 180 * chance(0.5 if sight.kind[1] in "ps" else self.upside_down)) % 360

    def _presence(self, sight: Sight) -> float:
        rng, quality = self.rng, self.quality
        is_plain = sight.kind == BACK or (sight.kind == BLANK and self.has_blanks)
        faint = quality.faint + 0.2 * is_plain + 0.8 * (1 - sight.clarity) + 0.05 * (sight.kind in FLOWERS)
        if sight.kind in NO_TILES:
            faint = 0.55 if sight.kind in (MARKER, COVER) else 0.9
        if sight.kind in (MARKER, FLOWER_MARKER) and self.style.is_awkward:
            faint = 0.2
        if self.style.chance(quality.missed + 0.04 * is_plain + 0.25 * (sight.kind in NO_TILES)):
            return 0
        share = rng.triangular(0.05, 1, 0.2 if sight.kind in NO_TILES else 0.9) if rng.random() < faint else 1
        return min(0.99, self.clear_score * share * rng.gauss(0.96, 0.04))

    def detected(self, sights: Sequence[Sight]) -> dict[Face, Sight | None]:
        found: dict[Face, Sight | None] = {}
        for sight in sights:
            if (presence := self._presence(sight)) > _LEAST_SCORE:
                found[self.face(sight, presence)] = sight
        own = [face for face, sight in found.items() if sight and sight.thing.role and sight.kind != BACK]
        for _ in range(
            self.rng.choices((0, 1, 3), (0.3, self.quality.faint + 0.05, self.quality.faint / 3))[0]
        ):
            if own:
                self._misbox(own.pop(self.rng.randrange(len(own))), own, found)
        return found

    def _misbox(self, face: Face, own: list[Face], found: dict[Face, Sight | None]) -> None:
        """A second box across two tiles, one box round both, or two boxes on one."""
        rng, sight = self.rng, found[face]
        other = min(own, key=lambda other: abs(other.centre - face.centre), default=None)
        if not sight or not other or abs(step := other.centre - face.centre) > 1.3 * face.size:
            return
        way, junk = rng.random(), replace(sight, kind=rng.choice((sight.kind, TRINKET)), clarity=0.3)
        left, top, right, bottom = face.box
        if way < 0.7:
            shift = step * complex(rng.uniform(0.3, 0.6), rng.gauss(0, 0.2))
            box = (left + shift.real, top + shift.imag, right + shift.real, bottom + shift.imag)
            found[self.face(junk, rng.choice((0, face.presence * rng.uniform(0.2, 0.8))), box)] = None
            return
        if way < 0.87:
            lefts, tops, rights, bottoms = zip(face.box, other.box, strict=True)
            boxes, lost = [(min(lefts), min(tops), max(rights), max(bottoms))], [face, other]
            own.remove(other)
        else:
            x, y = face.centre.real, face.centre.imag
            boxes = rng.choice(
                (
                    [(left, top, x, bottom), (x, top, right, bottom)],
                    [(left, top, right, y), (left, y, right, bottom)],
                )
            )
            lost = [face]
        is_reversed = self.style.chance(0.4)  # the detector was right, and it is the pitch that misleads
        found.update(
            {self.face(junk, face.presence * rng.uniform(0.4, 1) * (not is_reversed), b): None for b in boxes}
        )
        for each in () if is_reversed else lost:
            if (true := found.pop(each)) and self.style.chance(0.85):
                found[self.face(true, 0)] = true

    def along_rows(
        self, found: dict[Face, Sight | None], sights: Sequence[Sight]
    ) -> Iterator[tuple[Face, Sight | None]]:
        """What the classifier sees at the places that the rows' pitch proposes."""
        for place in places_to_try(list(found), []):
            middle = complex(place.box[0] + place.box[2], place.box[1] + place.box[3]) / 2
            sight = min(sights, key=lambda sight: abs(sight.centre - middle))
            if (shared := overlap(sight.box, place.box)[0]) > 0.4:
                face = self.face(replace(sight, clarity=sight.clarity * min(1, shared + 0.2)), 0, place.box)
                is_new = sight not in found.values()
            else:
                bare = Sight(Thing(TOP, 0), TOP if shared < 0.15 else TRINKET, place.box, sight.angle, 1)
                face, is_new = self.face(bare, 0, place.box), False
                face = replace(face, ground=self._lit(self._like(self.table, 0.1), place.box))
            is_asked = place.beside.kind == place.inner.kind or (
                difference(face.ground or self.tile, place.beside.ground or self.tile) < OTHER_COLOUR
            )
            if is_asked and may_be_a_face(face) and (shared > 0.4 or self.style.chance(0.5)):
                yield face, sight if is_new else None
