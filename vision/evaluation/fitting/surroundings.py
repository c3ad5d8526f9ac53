"""What else is on a simulated table. The tiles that would mend a spoilt hand are put nearest to it."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from tilesight.imaging.kinds import BACK, FLOWERS, XIANGQI
from tilesight.scoring import Tile
from tilesight.vision.evaluation.fitting.things import (
    COVER,
    FLOWER_MARKER,
    MARKER,
    QUARTER,
    TRINKET,
    Row,
    Style,
    Thing,
    add_meld,
    row_of,
)

Group = tuple[list[Thing], float]  # things that are put down together, and the least gap from the hand


class _Surroundings:
    def __init__(self, hand: Sequence[Thing], rest: Sequence[str], style: Style) -> None:
        self.hand, self.style, self.rng = hand, style, style.rng
        self.flowers = [] if rest[0] in XIANGQI else [f for f in FLOWERS if all(t.kind != f for t in hand)]
        self.rng.shuffle(self.flowers)
        self._stock, self._any = cycle(rest if style.chance(0.5) else rest[::-1]), rest
        xs, ys = [thing.at.real for thing in hand], [thing.at.imag for thing in hand]
        self.left, self.right, self.far, self.near = min(xs), max(xs), min(ys) - style.length / 2, max(ys)
        self.half = max(self.rng.uniform(10, 15), (self.right - self.left) / 2 + 1)  # of the table's side
        slack = self.half - (self.right - self.left) / 2 - 1
        middle = (self.left + self.right) / 2 + self.rng.uniform(-slack, slack)
        self.centre = complex(middle, self.near - self.half + self.rng.uniform(0, 2))

    def take(self, count: int) -> list[str]:
        return list(islice(self._stock, count))

    def _at_seat(self, row: Row, at: complex, seat: int) -> list[Thing]:
        return row.put(self.centre + at * 1j**seat, QUARTER * seat + self.rng.gauss(0, 0.04))

    def _ahead(self, least: float, most: float) -> complex:
        return complex(
            self.rng.uniform(self.left - 2, self.right + 2), self.far - self.rng.uniform(least, most)
        )

    def _at_an_end(self, row: Row, gap: float) -> complex:
        side = self.style.sign()
        return max((t.at for t in self.hand), key=lambda at: at.real * side) + side * (
            0.5 + gap + row.end / 2
        )

    def plain_things(self) -> Iterator[Group]:
        """The end of a rack, a card or a sleeve, in line with a row."""
        row = row_of([COVER] * self.rng.randint(1, 3), self.style)
        yield row.put(self._at_an_end(row, 0)), -0.4

    def second_hand(self) -> Iterator[Group]:
        """A loser's, put down face up across the table, or pushed forward to be compared."""
        rng, count = self.rng, len([thing for thing in self.hand if thing.role != "aside"])
        row = row_of(sorted(self.take(13 if count > 9 else count), key=Tile), self.style)
        middle = complex((self.left + self.right) / 2 + rng.gauss(0, 2), self.far - rng.uniform(3.5, 12))
        yield row.put(middle, rng.choice((0, math.pi)) + rng.gauss(0, 0.08)), 1.5

    def far_flowers(self) -> Iterator[Group]:
        """Those of the player opposite."""
        row = row_of(self.flowers[-self.rng.randint(1, 3) :], self.style)
        yield row.put(self._ahead(8, 20), self.rng.choice((0, math.pi)) + self.rng.gauss(0, 0.2)), 6

    def heap(self) -> Iterator[Group]:
        rng, count = self.rng, self.rng.choice((4, 8, 14, 24, 45))
        pitch = math.hypot(1, self.style.length) * rng.choice((0.85, 0.95, 1.15, 1.6))
        middle = self._ahead(1.5, 7) - 0.4j * pitch * math.sqrt(count)
        backs, stretch = rng.choice((0, 0, 0, 0.1, 0.5, 1)), rng.uniform(1, 1.3)
        kinds = self.take(count) + self.flowers[:1] * self.style.chance(0.25)
        for place, kind in enumerate(rng.sample(kinds, len(kinds))):
            at = cmath.rect(0.58 * pitch * math.sqrt(place + 0.5), 2.4 * place)  # as a sunflower's seeds lie
            at = complex(at.real * stretch, at.imag) + cmath.rect(0.3 * pitch * rng.random(), place)
            yield [Thing(BACK if rng.random() < backs else kind, middle + at, rng.uniform(0, math.tau))], 1.1

    def rivers(self) -> Iterator[Group]:
        rng, start = self.rng, self.rng.uniform(3.2, 4.4)
        across = rng.choice((6, 6, 6, 6, 8, 11))
        for seat in range(4) if across == 6 else (0,):
            count = rng.randint(1, 16)
            for line in range(math.ceil(count / across)):
                kinds = self.take(min(across, count - across * line))
                row = row_of(kinds, self.style, sideways=rng.randrange(40))
                at = complex(row.end / 2 - across / 2, start + line * (self.style.length + 0.08))
                yield self._at_seat(row, at, seat), 1.1

    def lines(self) -> Iterator[Group]:
        """Discards that each player puts down in a line."""
        rng = self.rng
        for seat in range(4):
            row = row_of(self.take(rng.randint(2, 9)), self.style)
            yield self._at_seat(row, complex(rng.uniform(-3, 3), self.half - rng.uniform(3.5, 9)), seat), 1.6

    def _wall(self, count: int, indicators: int = 0) -> Row:
        row = row_of([BACK] * count, self.style)
        start, is_double = self.rng.randrange(count), self.style.chance(0.75)
        alike = self.take(1)[0] if self.style.chance(0.25) else None  # two of them look like a kong's middle
        for thing in row.things[start : start + indicators]:
            thing.kind, thing.is_indicator = alike or self.take(1)[0], True
        if is_double:
            for thing in row.things[self.rng.choice((0, 0, 1)) :]:
                thing.lift = self.style.thickness
        return row

    def walls(self) -> Iterator[Group]:
        rng, style = self.rng, self.style
        for seat in range(4):
            if style.chance(0.3):
                at = complex(rng.uniform(-4, 4), self.half - rng.uniform(3, 6))
                yield self._at_seat(self._wall(rng.randint(4, 14)), at, seat), 0.5
        if style.form == "tile" and style.chance(0.3):
            wall = self._wall(rng.randint(4, 9), rng.choice((1, 1, 1, 2, 2, 3)))
            yield wall.put(self._ahead(1.3, 6), rng.choice((0, 0, 0, QUARTER)) + rng.gauss(0, 0.1)), 0.4

    def leftovers(self) -> Iterator[Group]:
        """What is left of a wall, which may be four tiles, and backs that lie about."""
        rng, style = self.rng, self.style
        if style.chance(0.6):
            wall = self._wall(rng.choice((2, 3, 4, 4, 4, 5, 6, 8)))
            yield wall.put(self._ahead(1.2, 6.5), rng.gauss(0, rng.choice((0.05, 0.4)))), 0.6
        elif style.chance(0.3):
            wall = self._wall(rng.randint(5, 9))
            yield wall.put(self._at_an_end(wall, rng.choice((0, rng.uniform(0, 2))))), -0.4
        else:
            for _ in range(rng.randint(1, 8)):
                yield [Thing(BACK, self._ahead(-6, 5), rng.uniform(0, math.tau))], 0.2

    def other_players(self) -> Iterator[Group]:
        rng, style, is_marked = self.rng, self.style, self.style.chance(0.5)
        for seat in (1, 2, 3):
            if style.chance(0.4):
                row, stands = (
                    row_of(sorted(self.take(rng.choice((7, 10, 13))), key=Tile), style),
                    style.chance(0.7),
                )
                for thing in row.things:
                    thing.standing = stands and style.form == "tile"
                yield self._at_seat(row, complex(rng.uniform(-3, 3), self.half), seat), 1.1
            row = Row(style)
            for kind in self.take(rng.choice((0, 0, 1, 1, 2))):
                add_meld(row, [kind] * rng.choice((3, 3, 3, 4)), 0, None, is_marked=is_marked)
            row.add([self.flowers.pop() for _ in self.flowers[: rng.choice((0, 0, 1, 2))]])
            along = rng.uniform(-1, 1) * (self.half - 2 - row.end / 2)
            yield self._at_seat(row, complex(along, self.half - rng.choice((0, 2.2))), seat), 1.4

    def round_the_corner(self) -> Iterator[Group]:
        """A neighbour's flowers or meld, just beyond one end of the hand and facing that neighbour."""
        rng, style, side = self.rng, self.style, self.style.sign()
        kinds = self.flowers[: rng.choice((1, 1, 2, 3))] if style.chance(0.8) else self.take(1) * 3
        row = row_of(kinds, style)
        x = (self.right if side > 0 else self.left) + side * rng.uniform(0.5, 5.5)
        y = self.near - row.end / 2 - rng.uniform(0.3, 5)
        turn = -side * QUARTER + rng.gauss(0, 0.08) if style.chance(0.88) else rng.gauss(0, 0.4)
        yield row.put(complex(x, y), turn), 0.7
        if style.chance(0.5):
            theirs = row_of(sorted(self.take(rng.choice((7, 10, 13))), key=Tile), style)
            is_hidden = style.form == "tile" and style.chance(0.7)
            for thing in theirs.things:
                thing.standing = is_hidden
            beyond = complex(
                x + side * rng.choice((0, 2.2)), y - (row.end + theirs.end) / 2 - rng.uniform(0.2, 2)
            )
            yield theirs.put(beyond, -side * QUARTER), 1.1

    def strays(self) -> Iterator[Group]:
        """Discards that rolled near, and dora indicators that were put beside the hand."""
        rng, style = self.rng, self.style
        if style.form == "tile" and style.chance(0.25):
            row = row_of(self.take(rng.choice((1, 2, 2, 2, 4))), style)
            for thing in row.things:
                thing.is_indicator = True
            beside = complex(self.right + row.end / 2 + rng.uniform(2, 5), self.near - rng.uniform(0, 2))
            yield row.put(beside if style.chance(0.2) else self._ahead(1.5, 4), rng.gauss(0, 0.08)), 0.8
            return
        for _ in range(rng.choice((1, 1, 2, 3, 4))):
            count = rng.choice((1, 1, 1, 2))
            row = row_of(self.take(count) if style.chance(0.3) else rng.sample(self._any, count), style)
            yield row.put(self._ahead(2, 9), rng.gauss(0, 0.9)), 1.2

    def marker(self) -> Iterator[Group]:
        """At the end of one of the winner's rows, most often by the flowers."""
        rng = self.rng
        scale = rng.uniform(0.78, 1.1) if self.style.chance(0.12, if_awkward=0.8) else rng.uniform(0.45, 0.78)
        flowers = [thing for thing in self.hand if thing.role == "aside"]
        anchor = rng.choice(flowers if flowers and self.style.chance(0.6, if_awkward=0.9) else self.hand)
        way = cmath.rect(self.style.sign(), anchor.turn if abs(anchor.turn) < 0.5 else 0)
        at = anchor.at
        while any(abs(at - thing.at) < 0.5 + scale / 2 for thing in self.hand):
            at += 0.07 * way
        at += way * complex(rng.choice((0, rng.uniform(0, 0.5))), rng.uniform(-0.25, 0.25))
        yield [Thing(MARKER, at, cmath.phase(way**2) / 2 + rng.gauss(0, 0.08), scale=scale)], -2

    def lone_marker(self) -> Iterator[Group]:
        """A small one with a flower's picture, where the winner's flowers might lie."""
        rng = self.rng
        yield [Thing(FLOWER_MARKER, self._ahead(1, 5), rng.gauss(0, 0.15), scale=rng.uniform(0.38, 0.62))], 0

    def trinkets(self) -> Iterator[Group]:
        for _ in range(self.rng.choice((1, 1, 2, 3, 6))):
            thing = Thing(
                self.rng.choice((TRINKET,) * 4 + (MARKER,)), self._ahead(-5, 6), self.rng.uniform(0, 6)
            )
            thing.scale = self.rng.uniform(0.45, 1.4 if thing.kind == TRINKET else 0.8)
            yield [thing], -0.2

    def groups(self) -> Iterator[Group]:
        chance, is_busy = self.style.chance, self.style.chance(0.66)
        discards = self.rng.choices((self.heap, self.rivers, self.lines), (52, 36, 12))[0]
        for groups, is_there in (
            (self.marker, bool(self.flowers) and chance(0.14, if_awkward=0.55)),
            (self.lone_marker, self.style.is_awkward and bool(self.flowers) and chance(0.35)),
            (self.round_the_corner, chance(0.11)),
            (self.plain_things, self.style.form == "tile" and chance(0.03)),
            (self.second_hand, chance(0.04, if_awkward=0.15)),
            (self.far_flowers, bool(self.flowers) and chance(0.08, if_awkward=0.5)),
            (self.strays, chance(0.22)),
            (self.leftovers, self.style.form != "card" and chance(0.18)),
            (self.heap if self.style.form == "card" else discards, is_busy and chance(0.9)),
            (self.walls, is_busy and self.style.form != "card"),
            (self.other_players, is_busy and chance(0.5)),
            (self.trinkets, chance(0.4)),
        ):
            yield from groups() if is_there else ()


def surroundings(hand: Sequence[Thing], rest: Sequence[str], style: Style) -> list[Thing]:
    """Each group is left out if it would lie on an earlier one, or too near the hand."""
    own, width = np.array([thing.at for thing in hand]), (1 + style.length) / 2
    things: list[Thing] = []
    placed = np.zeros(0, complex)
    for group, gap in _Surroundings(hand, rest, style).groups():
        places = np.array([thing.at for thing in group], complex)[:, None]
        if np.abs(places - own).min(initial=99) > width + gap and np.abs(places - placed).min(initial=99) > 1:
            things += group
            placed = np.append(placed, places)
    return things
