"""Scenes of what misleads a reader: standing rows, markers, look-alikes, boards and scattered hands."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from tilesight.datasets.faces.tile_sets import TileSet
from tilesight.datasets.scenes import arrange
from tilesight.datasets.scenes.boards import board
from tilesight.datasets.scenes.bodies import Body, tile
from tilesight.datasets.scenes.deals import Deal, deal
from tilesight.datasets.scenes.render import LONG_SIDE, Scene, photograph
from tilesight.datasets.scenes.surroundings import heap, surround
from tilesight.datasets.scenes.trinkets import look_alikes, rack, wind_marker
from tilesight.imaging.kinds import BACK, BLANK, FIVES, FLOWERS, PLAYING, XIANGQI
from tilesight.scoring import Hand

Way = Callable[[Deal, TileSet, random.Random], tuple[list[Body], Hand]]

AWKWARD_WAYS: tuple[Way, ...] = (
    arrange.melds_in_corner,
    arrange.winning_tile_on_top,
    arrange.winning_tile_far,
    arrange.spaced_sets,
    arrange.loose_groups,
    arrange.face_down_kong,
    arrange.melds_apart,
    arrange.one_row,
)
OBLIQUE_SHARE = 0.35  # of rows are seen diagonally or end on
FAR_SHARE = 0.15  # of hands are small in the picture
_EASILY_MISREAD = ("5z", "4p", "4p", "2p", "8p", "2s", "4s", "1s", "1m", "2m", "3m", *FIVES)
_IN_TWO_PARTS = (*(f"{number}m" for number in range(1, 10)), "4p", "6p", "4s", "8s")  # each half looks whole


def _redden_fives(bodies: Sequence[Body], tiles: TileSet, rng: random.Random) -> None:
    """At most one of each suit, as in a real set."""
    for kind in FIVES:
        if (fives := [body for body in bodies if body.kind == kind]) and rng.random() < 0.5:
            five = rng.choice(fives)
            five.front, five.is_red = tiles.red_five(kind), True


def _strays(bodies: Sequence[Body], tiles: TileSet, rng: random.Random) -> list[Body]:
    """A few tiles that lie by themselves, at any angle."""
    strays: list[Body] = []
    for kind in rng.choices(("5z", "5z", "5z", *FIVES, "1p", BACK), k=rng.randint(0, 5)):
        turn = rng.choice((0, 90, rng.uniform(0, 360), rng.uniform(0, 360)))
        stray = tile(tiles, kind, rng.uniform(-6, 6), rng.choice((-1.5, rng.uniform(-4.5, 3.5))), turn)
        if not any(stray.touches(other) for other in (*bodies, *strays)):
            strays.append(stray)
    return strays


def marker_at_an_end(bodies: Sequence[Body], tiles: TileSet, rng: random.Random) -> list[Body]:
    """Returns a wind marker against an end of one of the rows, or nothing if there is no room."""
    flowers, side = [body for body in bodies if body.kind in FLOWERS], rng.choice((-1, 1))
    line = rng.choice(flowers if flowers and rng.random() < 0.6 else bodies).y
    end = max((body for body in bodies if abs(body.y - line) < 0.5), key=lambda body: body.x * side)
    marker, turn = wind_marker(tiles, rng), rng.gauss(0, 3) + rng.choice((0, 0, 180))
    x = end.x + side * (0.58 + marker[0].size[0] / 2 + rng.choice((0, 0, 0, rng.random())))
    y = end.y + rng.gauss(0, 0.15)
    parts = [replace(part, x=x, y=y, turn=turn) for part in marker]
    return [] if any(map(parts[0].touches, bodies)) else parts


def neighbours_flowers(bodies: Sequence[Body], tiles: TileSet, rng: random.Random) -> list[Body]:
    """Returns flowers just round the table's corner, which face the next player."""
    row, side = arrange.Row(tiles, rng, 0.03), rng.choice((-1, 1))
    unused = [kind for kind in FLOWERS if all(body.kind != kind for body in bodies)]
    row.add(rng.sample(unused, rng.choice((1, 1, 2, 3))))
    x = side * (max(body.x * side for body in bodies) + rng.uniform(1.6, 3.5))
    y = max(body.y for body in bodies) - rng.uniform(1.5, 3.5) - row.end / 2
    return row.moved(x, y, -90 * side + rng.gauss(0, 4))


def _distractions(bodies: Sequence[Body], tiles: TileSet, rng: random.Random) -> list[Body]:
    """A marker at a row's end, and look-alikes just behind or before the tiles."""
    things = marker_at_an_end(bodies, tiles, rng) if rng.random() < 0.65 else []
    if rng.random() < 0.35:
        group, side = look_alikes(rng), rng.choice((-1, 1))
        reach = max(body.y * side for body in bodies) + max(body.y + body.size[1] / 2 for body in group)
        x, y = rng.choice(bodies).x, side * (reach + tiles.length / 2 + rng.uniform(0.2, 1.5))
        for body in group:
            body.x, body.y = body.x + x, body.y + y
        things += [thing for thing in group if not any(map(thing.touches, bodies))]
    return things


def _yaw(rng: random.Random, most: float) -> float:
    """Mostly from the player's seat, and otherwise along the row, up to `most` degrees."""
    return rng.choice((-1, 1)) * rng.uniform(22, most) if rng.random() < OBLIQUE_SHARE else rng.gauss(0, 12)


def awkward_hand_scene(
    rules: str, tiles: TileSet, seed: int, long_side: int = LONG_SIDE, way: Way | None = None
) -> Scene:
    """A winning hand of mahjong tiles, in one of the rarer layouts or among misleading things."""
    rng = random.Random(f"awkward hand {seed}")
    dealt = deal(rules, rng)
    way = way or rng.choice(AWKWARD_WAYS)
    bodies, hand = way(dealt, tiles, rng)
    if not dealt.bonus or rng.random() < 0.3:
        _redden_fives(bodies, tiles, rng)
    red_fives = tuple(sorted(body.kind for body in bodies if body.is_red))
    others = _distractions(bodies, tiles, rng)
    in_view = [*bodies]
    if rng.random() < 0.25:
        in_view += [b for b in neighbours_flowers(bodies, tiles, rng) if not any(map(b.touches, others))]
    taken = [*others, *in_view]
    others += [b for b in surround(bodies, dealt.rest, tiles, rng) if not any(map(b.touches, taken))]
    stands = way is arrange.winning_tile_on_top
    return photograph(
        in_view,
        others,
        tiles,
        rng,
        tilt=rng.uniform(45, 75) if stands else rng.uniform(0, 55),
        yaw=rng.gauss(0, 12) if stands else _yaw(rng, 90),
        fill=rng.uniform(0.42, 0.6) if rng.random() < FAR_SHARE else rng.uniform(0.7, 0.98),
        long_side=long_side,
        hand=hand,
        red_fives=red_fives,
    )


def rows_scene(tiles: TileSet, seed: int, long_side: int = LONG_SIDE) -> Scene:
    """No hand: a tight row, often standing, rich in blanks, dots and fives, with rare tiles beside it."""
    rng = random.Random(f"rows {seed}")
    stands, row = rng.random() < 0.6, arrange.Row(tiles, rng, rng.choice((0, 0, 0.02)))
    row.add([BLANK] * rng.choice((0, 0, 0, 1, 2)))
    while len(row.bodies) < 11:
        row.add([rng.choice(rng.choice((PLAYING, _EASILY_MISREAD)))] * rng.choice((1, 1, 2, 3)))
    row.add([BLANK] * rng.choice((0, 0, 1, 2)))
    if stands:
        arrange.stand_up(row.bodies)
    bodies, others = row.moved(0, 0), []
    if rng.random() < 0.3:
        others.append(bar := rack(row.end + rng.uniform(0.5, 5), rng))
        bar.y = rng.choice((-1, 1)) * (bar.size[1] + (tiles.thickness if stands else tiles.length) + 0.1) / 2
    if stands and rng.random() < 0.3:
        bodies.append(arrange.on_top_of(rng.choice(bodies), rng.choice(PLAYING), tiles, rng))
    behind, rare = arrange.Row(tiles, rng, 0.03), [*FLOWERS, *tiles.extras, *tiles.extras, BACK, *FIVES]
    behind.add(rng.sample(rare, rng.randint(1, 5)))
    bodies += behind.moved(rng.uniform(-3, 3), rng.choice((-3.6, -3.6, 2.6)), rng.gauss(0, 4))
    bodies += _strays([*bodies, *others], tiles, rng)
    _redden_fives(bodies, tiles, rng)
    others += _distractions(bodies, tiles, rng)
    if rng.random() < 0.5:
        stock = rng.sample(PLAYING * 2, 40)
        others += [b for b in surround(bodies, stock, tiles, rng) if not any(map(b.touches, others))]
    return photograph(
        bodies,
        others,
        tiles,
        rng,
        tilt=rng.uniform(35, 78) if stands else rng.uniform(0, 62),
        yaw=_yaw(rng, 62 if stands else 90),
        fill=rng.uniform(0.75, 1.15),
        nearness=rng.uniform(1, 1.35),
        long_side=long_side,
        hides_tiles=rng.random() < 0.15,
    )


def groups_scene(tiles: TileSet, seed: int, long_side: int = LONG_SIDE) -> Scene:
    """No hand: small untidy groups seen from low down, with tiles on their sides and kongs with backs."""
    rng = random.Random(f"groups {seed}")
    bodies: list[Body] = []
    columns, untidiness = rng.choice((2, 3)), rng.choice((0.02, 0.05, 0.12))
    for place in range(rng.randint(5, 8)):
        row, kind = arrange.Row(tiles, rng, untidiness), rng.choice(rng.choice((PLAYING, _EASILY_MISREAD)))
        if rng.random() < 0.35:
            row.add(rng.choice(([BACK, kind, kind, BACK], [kind, BACK, BACK, kind], [BACK] * 4)))
        for _ in range(0 if row.bodies else rng.randint(1, 3)):
            chosen = rng.choice((kind, rng.choice(_IN_TWO_PARTS), rng.choice((*FLOWERS, "1s"))))
            row.add([chosen], sideways=rng.choice((0, None)))
        turn = rng.choice((0, 0, 0, 90)) + rng.gauss(0, 10)
        group = row.moved(place % columns * 5.2, place // columns * 3.2, turn)
        if not any(body.touches(other) for body in group for other in bodies):
            bodies += group
    tilt, yaw, fill = rng.uniform(25, 66), rng.gauss(0, 18), rng.uniform(0.55, 1.05)
    return photograph(bodies, [], tiles, rng, tilt=tilt, yaw=yaw, fill=fill, long_side=long_side)


def board_scene(tiles: TileSet, seed: int, long_side: int = LONG_SIDE) -> Scene:
    """No hand: round pieces on a ruled board, some of them face down."""
    rng = random.Random(f"board {seed}")
    stock = [*XIANGQI * 2, "7k", "7k", "4k", "2k", *[BACK] * rng.choice((0, 6, 20))]
    kinds = rng.sample(stock, rng.randint(5, 30))
    if rng.random() < 0.15:
        return photograph(
            heap(kinds, tiles, rng, (0, 0)), [], tiles, rng, tilt=20, yaw=0, fill=0.8, long_side=long_side
        )
    laid = board(kinds, tiles, rng)
    tilt, yaw = rng.uniform(0, 40), rng.choice((0, 0, 90, 30)) + rng.gauss(0, 4)
    fill = rng.uniform(0.7, 1.1)
    return photograph(
        laid.pieces, [], tiles, rng, tilt=tilt, yaw=yaw, fill=fill, long_side=long_side, board=laid
    )
