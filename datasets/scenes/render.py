"""Whole scenes, each fixed by its seed."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiCards, XiangqiPieces, XiangqiTiles
from tilesight.datasets.labelled import LabelledBox
from tilesight.datasets.scenes import arrange
from tilesight.datasets.scenes.boards import Board
from tilesight.datasets.scenes.bodies import Body
from tilesight.datasets.scenes.camera import Camera
from tilesight.datasets.scenes.deals import deal
from tilesight.datasets.scenes.exposure import exposed, reach_in
from tilesight.datasets.scenes.paint import Painter
from tilesight.datasets.scenes.surroundings import heap, print_lettering, surround
from tilesight.datasets.scenes.table import cluttered, table_top
from tilesight.datasets.scenes.trinkets import trinket
from tilesight.imaging.decoding import to_jpeg
from tilesight.imaging.kinds import BACK, FLOWERS, PLAYING, XIANGQI
from tilesight.scoring import Hand

LONG_SIDE = 1280
CLUTTERED_SHARE = 0.3  # of scenes, where there are photos of clutter
_PICTURED = ("1s", "1s", "1s", "1s", "5z", "6z", "7z")  # kinds whose designs differ most


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    width: int
    height: int
    boxes: tuple[LabelledBox, ...]
    hand: Hand | None = None  # as far as the picture shows it
    red_fives: tuple[str, ...] = ()  # the hand's
    bodies: tuple[Body, ...] = field(default=(), compare=False)  # one for each box


def random_set(game: str, seed: int, materials: Materials) -> TileSet:
    if game == "mahjong":
        return TileSet(seed, materials)
    return random.Random(seed).choices((XiangqiPieces, XiangqiTiles, XiangqiCards), (5, 2, 3))[0](
        seed, materials
    )


def photograph(
    subject: Sequence[Body],
    others: Sequence[Body],
    tiles: TileSet,
    rng: random.Random,
    *,
    tilt: float,
    yaw: float,
    fill: float,
    nearness: float = 1,
    long_side: int = LONG_SIDE,
    hand: Hand | None = None,
    red_fives: tuple[str, ...] = (),
    board: Board | None = None,
    hides_tiles: bool = False,
) -> Scene:
    size = (long_side, round(long_side * rng.choice((3 / 4, 3 / 4, 9 / 16))))
    if abs(math.sin(math.radians(yaw))) > 0.8:
        size = size[::-1]
    camera = Camera(subject, size, rng, tilt=tilt, yaw=yaw, fill=fill, nearness=nearness)
    is_board = tiles.form == "piece" and rng.random() < 0.3
    if tiles.materials.clutter and rng.random() < CLUTTERED_SHARE:
        table = cluttered(rng.choice(tiles.materials.clutter), size, rng)
    else:
        table = table_top(camera, tiles.materials.backgrounds, rng, is_board)
    painter = Painter(table, camera, rng)
    if board:
        painter.lay_flat(board.surface)
        for square in board.empty_squares:
            painter.box_as_no_tile(square)
    if is_board or rng.random() < (0.2 if tiles.form == "piece" else 0.1):
        print_lettering(painter, subject, tiles, rng)
    painter.paint([*subject, *others])
    for body in rng.sample(subject, 2) if hides_tiles else ():
        grey = rng.uniform(0, 200)
        painter.hide(body, rng.choice(([grey] * 3, table.mean(axis=(0, 1)).tolist())))
    centres = np.array([[body.x, body.y, body.top] for body in subject])
    places = camera.project(centres)
    unit = float(np.linalg.norm(camera.project(centres + np.array([1, 0, 0])) - places, axis=1).min())
    if rng.random() < 0.35:
        reach_in(painter, list(places), unit * tiles.length / 1.3, rng)
    jpeg = to_jpeg(exposed(painter.picture, unit, rng), rng.randint(60, 94))
    labels = painter.labels()
    return Scene(jpeg, *size, tuple(labels), hand, red_fives, tuple(labels.values()))


def hand_scene(rules: str, tiles: TileSet, seed: int, long_side: int = LONG_SIDE) -> Scene:
    """A winning hand on a table where a game has just ended."""
    rng = random.Random(f"hand {seed}")
    dealt = deal(rules, rng)
    ways = {arrange.one_row: 3, arrange.melds_apart: 5, arrange.loose_groups: 1}
    if rules == "xiangqi-32":
        ways = {arrange.one_row: 8}
    if tiles.form != "piece":
        ways |= {arrange.standing: 1} if tiles.form == "tile" else {arrange.fanned: 6}
    way = rng.choices(list(ways), list(ways.values()))[0]
    bodies, hand = way(dealt, tiles, rng)
    tilt, yaw = (
        rng.uniform(0, 50),
        rng.choice((rng.gauss(0, 8),) * 5 + (rng.gauss(180, 10), rng.uniform(0, 360))),
    )
    if way is arrange.standing:
        tilt, yaw = rng.uniform(45, 68), rng.gauss(0, 12)
    fill = rng.uniform(0.62, 0.98) * min(1, 0.5 + len(bodies) / 28)
    others = surround(bodies, dealt.rest, tiles, rng)
    return photograph(
        bodies, others, tiles, rng, tilt=tilt, yaw=yaw, fill=fill, long_side=long_side, hand=hand
    )


def jumble_scene(game: str, tiles: TileSet, seed: int, long_side: int = LONG_SIDE) -> Scene:
    """No hand: tiles of every kind, heaped or packed in rows, with the rare kinds well represented."""
    rng = random.Random(f"jumble {seed}")
    stock = {
        "mahjong": [*PLAYING, *FLOWERS * 2, *_PICTURED, *tiles.extras],
        "xiangqi": [*XIANGQI] * 3,
        "flowers": [*FLOWERS * 6, "1s", "1s"],
    }[game]
    kinds = rng.sample([*stock, *[BACK] * 4], rng.randint(8, 14 if tiles.form == "card" else 44))
    if rng.random() < 0.6:
        bodies = heap(kinds, tiles, rng, (0, 0))
    else:
        columns = rng.randint(5, 10)
        bodies = arrange.in_rows([kinds[i : i + columns] for i in range(0, len(kinds), columns)], tiles, rng)
    others = [trinket(tiles, rng) for _ in range(rng.randint(0, 6))]
    for body in others:
        body.x, body.y, body.turn = rng.uniform(-8, 8), rng.uniform(-6, 6), rng.uniform(0, 360)
    others = [body for body in others if not any(body.touches(other) for other in bodies)]
    tilt, yaw = rng.uniform(0, 52), rng.choice((rng.gauss(0, 5), rng.uniform(0, 360)))
    fill = rng.uniform(0.6, 1.1)
    return photograph(bodies, others, tiles, rng, tilt=tilt, yaw=yaw, fill=fill, long_side=long_side * 3 // 4)


def sheet_scene(
    rows: Sequence[Sequence[str]], tiles: TileSet, seed: int, long_side: int = LONG_SIDE
) -> Scene:
    """A set laid out in rows, as for learning it."""
    rng = random.Random(f"sheet {seed}")
    bodies = arrange.in_rows(rows, tiles, rng)
    return photograph(bodies, [], tiles, rng, tilt=rng.uniform(0, 20), yaw=0, fill=0.92, long_side=long_side)
