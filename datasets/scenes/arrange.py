"""The ways in which a winner lays out a hand, each with what a photo of it shows."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from tilesight.datasets.faces.tile_sets import TileSet
from tilesight.datasets.scenes.bodies import Body, tile
from tilesight.datasets.scenes.deals import Deal
from tilesight.imaging.kinds import BACK
from tilesight.scoring import Hand, Meld, Tile


@dataclass
class Row:
    """Tiles put down from left to right."""

    tiles: TileSet
    rng: random.Random
    untidiness: float
    bodies: list[Body] = field(default_factory=list)
    end: float = 0

    def add(self, kinds: Sequence[str], gap: float = 0, sideways: int | None = None) -> None:
        self.end += gap if self.bodies else 0
        for place, kind in enumerate(kinds):
            rng, is_sideways = self.rng, place == sideways
            width = self.tiles.length if is_sideways else 1
            turn: float = rng.choice((90, 270)) if is_sideways else rng.choice((0, 0, 0, 180))
            if self.tiles.form == "piece":
                turn = rng.choice((rng.gauss(0, 20), rng.uniform(0, 360)))
            tilt = rng.gauss(0, self.untidiness * 40 / self.tiles.length)
            self.end += (
                0.015 + abs(math.radians(tilt)) * self.tiles.length / 2 + rng.random() * self.untidiness
            )
            y = rng.gauss(0, self.untidiness) + is_sideways * (self.tiles.length - 1) / 2
            self.bodies.append(tile(self.tiles, kind, self.end + width / 2, y, turn + tilt))
            self.end += width

    def moved(self, x: float, y: float, turn: float = 0) -> list[Body]:
        """The row turned about its middle, with that middle put at (x, y)."""
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        for body in self.bodies:
            along, across = body.x - self.end / 2, body.y
            body.x, body.y = x + along * cos - across * sin, y + along * sin + across * cos
            body.turn += turn
        return self.bodies


def _tiles(kinds: Sequence[str]) -> list[Tile]:
    return [Tile(kind) for kind in kinds]


def _add_meld(row: Row, kinds: list[str], gap: float, marks_source: bool) -> Meld:
    rng, is_tile = row.rng, row.tiles.form == "tile"
    if len(kinds) == 4 and rng.random() < 0.45 and row.tiles.form != "card":
        shown = rng.choice(([BACK, *kinds[:2], BACK],) * 3 + ([kinds[0], BACK, BACK, kinds[0]], [BACK] * 4))
        row.add(shown, gap)
        return Meld(_tiles(shown), concealed=True)
    order = rng.sample(kinds, len(kinds)) if rng.random() < 0.3 else kinds
    if not (marks_source and is_tile):
        row.add(order, gap)
        return Meld(_tiles(kinds))
    source = rng.choice(("left", "opposite", "right")) if kinds[0] == kinds[1] else "left"
    is_stacked = len(kinds) == 4 and rng.random() < 0.4
    count = 3 if is_stacked else len(kinds)
    sideways = {"left": 0, "opposite": 1, "right": count - 1}[source]
    row.add(order[:count], gap, sideways)
    if is_stacked:
        under = row.bodies[sideways - count]
        row.bodies.append(tile(row.tiles, kinds[0], under.x, under.y - 1.03, under.turn))
    return Meld(_tiles(kinds), source=source)


def _concealed_order(groups: list[list[str]], rng: random.Random) -> list[str]:
    kinds = [kind for group in rng.sample(groups, len(groups)) for kind in group]
    return sorted(kinds, key=Tile) if rng.random() < 0.4 else kinds


def one_row(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """Everything pushed together, so that nothing shows what was claimed."""
    row, melds = Row(tiles, rng, rng.uniform(0, 0.04)), []
    groups = [*deal.sets, deal.pair]
    rng.shuffle(groups)
    groups.insert(rng.choice((0, len(groups), rng.randrange(len(groups)))), deal.bonus)
    for group in groups:
        if len(group) == 4 and group is not deal.bonus:
            melds.append(_add_meld(row, group, 0, marks_source=False))
        else:
            row.add(group)
    loose = [kind for group in (*deal.sets, deal.pair) if len(group) < 4 for kind in group]
    return row.moved(0, 0), Hand(_tiles(loose), melds, bonus=_tiles(deal.bonus), claims_known=False)


def melds_apart(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """The concealed tiles in a row, and the melds and flowers beside it or in a row of their own."""
    untidiness, marks_source = rng.uniform(0, 0.05), rng.random() < 0.4
    claimed = [group for group in deal.sets if len(group) == 4 or rng.random() < 0.4] or deal.sets[:1]
    kept = [group for group in deal.sets if not any(group is meld for meld in claimed)]
    concealed = _concealed_order([*kept, deal.pair], rng)
    winning = concealed.pop(rng.randrange(len(concealed))) if rng.random() < 0.6 and kept else None
    hand_row, meld_row = Row(tiles, rng, untidiness), Row(tiles, rng, untidiness)
    in_line = bool(kept) and rng.random() < 0.4
    side = rng.choice((1, -1))
    hand_row.add(concealed)
    if winning:
        is_tilted = tiles.form == "tile" and rng.random() < 0.4
        hand_row.add([winning], rng.uniform(0.5, 1.1))
        hand_row.bodies[-1].turn += is_tilted * rng.choice((90, rng.uniform(20, 70), -rng.uniform(20, 70)))
    gap, flowers_first = rng.choice((0, 0, rng.uniform(0.2, 0.7))), rng.random() < 0.5
    meld_row.add(deal.bonus if flowers_first else [])
    melds = [_add_meld(meld_row, group, gap, marks_source) for group in claimed]
    meld_row.add([] if flowers_first else deal.bonus, gap)
    if in_line:
        x = side * ((hand_row.end + meld_row.end) / 2 + rng.uniform(1.3, 2.4))
        placed = meld_row.moved(x, rng.gauss(0, 0.15))
    else:
        y = rng.choice((-1, -1, -1, 1)) * (tiles.length + rng.uniform(0.9, 1.9))
        placed = meld_row.moved(rng.uniform(-2.5, 2.5), y, rng.gauss(0, 1.5))
    if not kept:  # with every set on the table, the hand can only have won on its pair
        winning = concealed.pop()
    hand = Hand(_tiles(concealed), melds, Tile(winning) if winning else None, _tiles(deal.bonus))
    return [*hand_row.moved(0, 0), *placed], hand


def loose_groups(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """Each set by itself, which does not show what was claimed either."""
    groups, bodies, melds = [*deal.sets, deal.pair, *[deal.bonus] * bool(deal.bonus)], [], []
    rng.shuffle(groups)
    columns = rng.choice((2, 3))
    if len(groups) == columns + 1 and groups[-1] is deal.pair:
        groups.reverse()  # a row of sets above the pair would be melds
    across, down = rng.uniform(5.3, 6), tiles.length + rng.uniform(1, 1.6)
    for place, group in enumerate(groups):
        row = Row(tiles, rng, rng.uniform(0, 0.04))
        if len(group) == 4 and group is not deal.bonus:
            melds.append(_add_meld(row, group, 0, marks_source=False))
        else:
            row.add(group)
        bodies += row.moved(place % columns * across, place // columns * down, rng.gauss(0, 5))
    loose = [kind for group in (*deal.sets, deal.pair) if len(group) < 4 for kind in group]
    return bodies, Hand(_tiles(loose), melds, bonus=_tiles(deal.bonus), claims_known=False)


def standing(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    row = Row(tiles, rng, rng.uniform(0, 0.03))
    kinds = _concealed_order([*(group[:3] for group in deal.sets), deal.pair], rng)
    row.add(kinds)
    stand_up(row.bodies)
    return row.moved(0, 0), Hand(_tiles(kinds), claims_known=False)


def stand_up(bodies: Sequence[Body]) -> None:
    for body in bodies:
        body.standing, body.upside_down, body.turn = True, body.turn > 90, (body.turn + 90) % 180 - 90


def on_top_of(under: Body, kind: str, tiles: TileSet, rng: random.Random) -> Body:
    """A tile put on a standing row: face up and sideways, or itself standing."""
    stands = rng.random() < 0.4
    body = tile(
        tiles, kind, under.x + rng.uniform(-0.4, 0.4), under.y, 0 if stands else rng.choice((90, 270))
    )
    body.lift, body.standing = under.top, stands
    return body


def winning_tile_on_top(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    row = Row(tiles, rng, rng.uniform(0, 0.02))
    kinds = _concealed_order([*(group[:3] for group in deal.sets), deal.pair], rng)
    winning = kinds.pop(rng.randrange(len(kinds)))
    row.add(kinds)
    stand_up(row.bodies)
    bodies = row.moved(0, 0)
    return [*bodies, on_top_of(rng.choice(bodies), winning, tiles, rng)], Hand(
        _tiles(kinds), [], Tile(winning)
    )


def spaced_sets(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """One row spaced into its sets for show, with the flowers above it."""
    row, flowers, gap = Row(tiles, rng, 0.02), Row(tiles, rng, 0.02), rng.uniform(0.3, 0.8)
    groups = [*(group[:3] for group in deal.sets), deal.pair]
    for group in rng.sample(groups, len(groups)):
        row.add(group, gap)
    flowers.add(deal.bonus)
    bodies = [*row.moved(0, 0), *flowers.moved(rng.uniform(-5, 5), -tiles.length - rng.uniform(0.5, 1.8))]
    kinds = [kind for group in groups for kind in group]
    return bodies, Hand(_tiles(kinds), bonus=_tiles(deal.bonus), claims_known=False)


def melds_in_corner(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """As at a riichi table: the melds lie far to the right, one above another."""
    claimed = [group for group in deal.sets if len(group) == 4 or rng.random() < 0.5] or deal.sets[:1]
    kept = [group for group in deal.sets if not any(group is meld for meld in claimed)]
    concealed, row = _concealed_order([*kept, deal.pair], rng), Row(tiles, rng, 0.02)
    row.add(concealed)
    bodies, melds, edge, y = row.moved(0, 0), [], row.end / 2 + rng.uniform(6.5, 9), 0.0
    for group in claimed:
        meld_row = Row(tiles, rng, 0.02)
        melds.append(_add_meld(meld_row, group, 0, marks_source=True))
        bodies += meld_row.moved(edge - meld_row.end / 2, y)
        y = min(body.y for body in meld_row.bodies) - tiles.length - 0.12
    winning = None if kept else Tile(concealed.pop())
    return bodies, Hand(_tiles(concealed), melds, winning)


def winning_tile_far(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """A ready hand in one row, and the winning tile in line with it, a few widths away."""
    row = Row(tiles, rng, rng.uniform(0, 0.04))
    kinds = _concealed_order([*(group[:3] for group in deal.sets), deal.pair], rng)
    winning = kinds.pop(rng.randrange(len(kinds)))
    row.add(kinds)
    x = rng.choice((1, 1, -1)) * (row.end / 2 + rng.uniform(2, 5.5))
    far = tile(tiles, winning, x, rng.gauss(0, 0.4), rng.choice((0, 90, rng.gauss(0, 25))))
    return [*row.moved(0, 0), far], Hand(_tiles(kinds), [], Tile(winning))


def face_down_kong(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """One row, and four backs beside or above it. With five sets, the row alone is a winning hand."""
    row, kong = Row(tiles, rng, 0.02), Row(tiles, rng, 0.02)
    kinds = _concealed_order([*(group[:3] for group in deal.sets[1:]), deal.pair], rng)
    row.add(kinds)
    kong.add([BACK] * 4)
    beside = (rng.choice((1, -1)) * ((row.end + kong.end) / 2 + rng.uniform(0.3, 2)), 0.0)
    above = (rng.uniform(-4, 4), -tiles.length - rng.uniform(0.4, 1.6))
    bodies = [*row.moved(0, 0), *kong.moved(*rng.choice((beside, above)))]
    return bodies, Hand(_tiles(kinds), [Meld(_tiles([BACK] * 4), concealed=True)])


def fanned(deal: Deal, tiles: TileSet, rng: random.Random) -> tuple[list[Body], Hand]:
    """Cards spread about a point near their feet, each covering the one before."""
    kinds = _concealed_order([*(group[:3] for group in deal.sets), deal.pair], rng)
    reach = tiles.length * rng.uniform(0.35, 0.9)
    step = rng.uniform(0.88, 1.05) / (reach + tiles.length / 2 - 0.9)
    bodies = []
    for place, kind in enumerate(kinds):
        turn = (place - (len(kinds) - 1) / 2) * step
        bodies.append(tile(tiles, kind, reach * math.sin(turn), -reach * math.cos(turn), math.degrees(turn)))
        bodies[-1].lift = place * 0.012
    return bodies, Hand(_tiles(kinds), claims_known=False)


def in_rows(rows: Sequence[Sequence[str]], tiles: TileSet, rng: random.Random) -> list[Body]:
    """A sheet: rows from top to bottom, upright, starting from one left edge."""
    bodies, gap, step = [], rng.choice((0, 0, 0.25)), tiles.length + rng.choice((0.06, 0.3, 0.6))
    for place, kinds in enumerate(rows):
        row = Row(tiles, rng, 0.012)
        for kind in kinds:
            row.add([kind], gap)
            row.bodies[-1].turn = rng.gauss(0, 8 if tiles.form == "piece" else 0.6)
        bodies += row.moved(row.end / 2, place * step)
    return bodies
