"""Tables to fit on: proposals, each with the truth about it. Simulated ones need no pixels."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilesight.imaging.kinds import BACK, XIANGQI
from tilesight.vision.decoder.counting import NORTH, SET_ASIDE
from tilesight.vision.decoder.proposals import worth_weighing
from tilesight.vision.evaluation.fitting.camera import photograph
from tilesight.vision.evaluation.fitting.hands import random_hand
from tilesight.vision.evaluation.fitting.sensing import NO_TILES, Senses
from tilesight.vision.evaluation.fitting.surroundings import surroundings
from tilesight.vision.evaluation.fitting.things import COVER, TRINKET, Style, Thing, random_style
from tilesight.vision.faces import Face

MAHJONG_RULES = {"mcr": 50, "riichi": 20, "taiwan": 11, "riichi-3": 6}
_RULES = MAHJONG_RULES | {"xiangqi": 10, "xiangqi-32": 3}
_COVERED, _NO_HAND = 0.06, 0.03  # shares of tables


class Truth(NamedTuple):
    """About one proposal. None stands for what is not known."""

    is_own: bool
    thing: str | None
    role: str | None = None
    is_indicator: bool | None = False


NOTHING = Truth(False, "nothing")


@dataclass(frozen=True)
class KnownTable:
    faces: Sequence[Face]
    truths: Sequence[Truth]
    size: tuple[int, int]
    rules: str
    kinds: Sequence[str]  # of all the winner's tiles that are in view, proposed or not

    def mirrored(self) -> "KnownTable":
        def flipped(face: Face) -> Face:
            (left, top, right, bottom), width = face.box, self.size[0]
            angle = None if face.angle is None else -face.angle % 360
            return replace(face, box=(width - right, top, width - left, bottom), angle=angle)

        return replace(self, faces=list(map(flipped, self.faces)))


def simulated_table(seed: int) -> KnownTable:
    rng = random.Random(f"table {seed}")
    while not (table := _simulated(rng)).faces:
        pass
    return table


def laid_out(rules: str, style: Style) -> tuple[list[Thing], list[Thing]]:
    """The winner's tiles, of which two may be covered, and everything else on the table."""
    rng = style.rng
    hand, rest = random_hand(rules, style)
    others = surroundings(hand, rest, style)
    if style.chance(_COVERED):
        first = rng.randrange(len(hand))
        for thing in (
            hand[first],
            rng.choice((hand[first], hand[first - 1], hand[first - 1], rng.choice(hand))),
        ):
            thing.kind, thing.role = COVER, None
    return hand, others


def _simulated(rng: random.Random) -> KnownTable:
    rules = rng.choices(list(_RULES), list(_RULES.values()))[0]
    game = "xiangqi" if rules.startswith("xiangqi") else "mahjong"
    form = rng.choices(("piece", "tile", "card"), (5, 2, 3))[0] if game == "xiangqi" else "tile"
    style = random_style(form, rng)
    hand, others = laid_out(rules, style)
    if style.chance(_NO_HAND):
        hand, others = _clutter(style), []
    sights, size = photograph(hand, others, style)
    senses = Senses(style, game)
    found = senses.detected(sights)
    for _ in range(2):
        found.update(new := dict(senses.along_rows(found, sights)))
        if not any(new.values()):
            break
    if game == "xiangqi":
        found = {face.among(XIANGQI): sight for face, sight in found.items()}
    faces = worth_weighing(list(found))
    kinds = [taken_for(sight.thing) for sight in sights if sight.thing.role]
    truths = [truth_about(sight.thing, sight.kind) if (sight := found[face]) else NOTHING for face in faces]
    return KnownTable(faces, truths, size, rules, kinds)


def taken_for(thing: Thing) -> str:
    return NORTH if thing.role == "aside" and thing.kind in SET_ASIDE else thing.kind


def _clutter(style: Style) -> list[Thing]:
    """Keys, cards and the like, which may well lie in rows."""
    rng, is_grid = style.rng, style.chance(0.5)
    places = [complex(x * 1.1, y * 1.5) for x in range(12) for y in range(4)]
    return [
        Thing(TRINKET, at, 0 if is_grid else rng.uniform(0, 6), scale=1 if is_grid else rng.uniform(0.5, 1.5))
        for at in rng.sample(places, rng.choice((2, 4, 8, 16, 30)))
    ]


def truth_about(thing: Thing, seen_as: str) -> Truth:
    """A tile that stands facing away is seen as a back."""
    if thing.kind in NO_TILES:
        return NOTHING
    return Truth(bool(thing.role), "back" if seen_as == BACK else "front", thing.role, thing.is_indicator)
