"""Simulated tables that are rendered and read by the real networks, whose habits no stand-in has."""

import math
import random
from dataclasses import replace

from tilesight.datasets.faces.ink import Sheet
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.labelled import LabelledBox
from tilesight.datasets.scenes.bodies import Body, tile
from tilesight.datasets.scenes.folder import any_makers_set
from tilesight.datasets.scenes.render import photograph
from tilesight.datasets.scenes.trinkets import slab, trinket, wind_marker
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import EXTRAS, FLOWERS, NOT_A_TILE, WINDS
from tilesight.vision.evaluation.fitting.camera import viewpoint
from tilesight.vision.evaluation.fitting.photos import labels_of, proposals_in
from tilesight.vision.evaluation.fitting.tables import (
    MAHJONG_RULES,
    NOTHING,
    KnownTable,
    Truth,
    laid_out,
    taken_for,
    truth_about,
)
from tilesight.vision.evaluation.fitting.things import (
    COVER,
    FLOWER_MARKER,
    MARKER,
    TRINKET,
    Thing,
    random_style,
)
from tilesight.vision.faces import Face
from tilesight.vision.host import Host

_LONG_SIDE = 960  # pixels
_LOOKED_CLOSER = 0.12  # a share of tables


def rendered_tables(host: Host, seed: int) -> list[KnownTable]:
    """One table of mahjong tiles, or none if nothing is found on it."""
    rng, tiles = random.Random(f"rendered table {seed}"), any_makers_set(seed, Materials())
    rules = rng.choices(list(MAHJONG_RULES), list(MAHJONG_RULES.values()))[0]
    style = replace(random_style("tile", rng), length=tiles.length, thickness=tiles.thickness)
    hand, others = laid_out(rules, style)
    own, rest = (
        {body: thing for thing in each for body in _bodies(thing, tiles, rng)} for each in (hand, others)
    )
    tilt, yaw, distance = viewpoint(hand, style)
    fill = rng.triangular(0.5, 1.05, 0.95)
    scene = photograph(
        list(own),
        list(rest),
        tiles,
        rng,
        tilt=tilt,
        yaw=yaw,
        fill=fill,
        nearness=1 / distance,
        long_side=_LONG_SIDE,
    )
    things, seen = own | rest, {}
    for label, body in zip(scene.boxes, scene.bodies, strict=True):
        if label.kind != NOT_A_TILE:
            seen[label] = (
                things[body] if label.kind == things[body].kind else replace(things[body], role=None)
            )
    winners = [label for label, thing in seen.items() if thing.role]
    closer_at = [Face(label.box, {}) for label in winners] if style.chance(_LOOKED_CLOSER) else []
    if not (faces := proposals_in(host, decode(scene.jpeg), closer_at)):
        return []
    labels = labels_of(faces, list(seen))

    def truth(label: LabelledBox | None) -> Truth:
        return truth_about(seen[label], str(label.kind)) if label else NOTHING

    truths, kinds = [truth(labels.get(face)) for face in faces], [taken_for(seen[label]) for label in winners]
    return [KnownTable(faces, truths, (scene.width, scene.height), rules, kinds)]


def _bodies(thing: Thing, tiles: TileSet, rng: random.Random) -> list[Body]:
    if thing.kind in EXTRAS:  # animals need artwork
        thing.kind = "3a"
    if thing.kind == COVER:
        grey = rng.uniform(0.1, 0.95)
        parts = [slab(Sheet(8, 8), (grey, grey, grey), (1, tiles.length, tiles.thickness), 0.02)]
    elif thing.kind == TRINKET:
        parts = [trinket(tiles, rng)]
    elif thing.kind == MARKER and rng.random() < 0.6:
        parts = wind_marker(tiles, rng)
    else:
        pictures = {MARKER: (*WINDS, *WINDS, "7z", "3a"), FLOWER_MARKER: FLOWERS}.get(
            thing.kind, (thing.kind,)
        )
        size = (thing.scale, thing.scale * tiles.length, thing.scale * tiles.thickness)
        parts = [replace(tile(tiles, rng.choice(pictures), 0, 0), size=size)]
    is_upside_down = rng.random() < 0.2
    for part in parts:
        part.x, part.y, part.lift = thing.at.real, thing.at.imag, part.lift + thing.lift
        part.turn = math.degrees(thing.turn) + 180 * (is_upside_down and not thing.standing)
        part.standing, part.upside_down = thing.standing, is_upside_down
    return parts
