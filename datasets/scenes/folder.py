"""Writes rendered scenes as a folder that `train` and `eval` both read."""

import json
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tilesight.datasets.faces.makers import BlackTiles, IvoryBackedTiles, MixedTiles, OddFlowers, WesternTiles
from tilesight.datasets.faces.tile_sets import DarkBackedTiles, Materials, RiichiTiles, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiPieces
from tilesight.datasets.labelled import RENDERED, SCENE_INDEX, LabelledPhoto, write_index
from tilesight.datasets.scenes.awkward import awkward_hand_scene, board_scene, groups_scene, rows_scene
from tilesight.datasets.scenes.render import LONG_SIDE, Scene, hand_scene, jumble_scene, random_set
from tilesight.imaging.kinds import ALL_KINDS, NOT_A_TILE
from tilesight.scoring import Hand, Tile, format_tiles

GAMES = {
    "mahjong": ("mcr", "mcr", "mcr", "taiwan"),
    "xiangqi": ("xiangqi", "xiangqi", "xiangqi", "xiangqi-32"),
}
FLOWERS_ALONE = "flowers"  # in place of a game
_TURNS = {
    "mahjong": (
        "hand",
        "rows",
        "awkward",
        "jumble",
        "awkward",
        "groups",
        "hand",
        "rows",
        "awkward",
        "jumble",
    ),
    "xiangqi": ("hand", "jumble", "hand", "board", "hand", "board", "hand", "board", "hand", "jumble"),
}
_MAKERS = {
    TileSet: 30,
    WesternTiles: 26,
    RiichiTiles: 25,
    BlackTiles: 8,
    IvoryBackedTiles: 7,
    DarkBackedTiles: 4,
}


def any_makers_set(seed: int, materials: Materials) -> TileSet:
    return random.Random(seed).choices(list(_MAKERS), list(_MAKERS.values()))[0](seed, materials)


def truth_of(hand: Hand) -> dict[str, Any]:
    """A hand as `eval` reads it."""
    playing = sorted(tile for tile in hand.tiles if not tile.is_bonus)
    return {
        "tiles": format_tiles(playing),
        "flowers": len(hand.bonus),
        "complete": True,
        "hand": hand.to_json(),
    }


def yolo_lines(scene: Scene) -> str:
    lines = []
    for face in scene.boxes:
        if face.kind and face.kind != NOT_A_TILE:
            left, top, right, bottom = face.box
            x, y = (left + right) / 2 / scene.width, (top + bottom) / 2 / scene.height
            width, height = (right - left) / scene.width, (bottom - top) / scene.height
            lines.append(f"{ALL_KINDS.index(face.kind)} {x:.5f} {y:.5f} {width:.5f} {height:.5f}\n")
    return "".join(lines)


def _rules(game: str, turn: int) -> str:
    return GAMES[game][turn // 2 % 4]


def _varied_scene(
    game: str, turn: int, own: TileSet | None, materials: Materials, seed: int, long_side: int
) -> tuple[TileSet, Scene]:
    """Returns the scene whose turn it is, with the tiles `own` or with a set that suits it."""
    what, rules = _TURNS[game][turn % len(_TURNS[game])], _rules(game, turn)
    if own:
        tiles = own
    elif game == "xiangqi":
        tiles = XiangqiPieces(seed, materials) if what == "board" else random_set(game, seed, materials)
    elif what == "jumble":
        tiles = MixedTiles(seed, materials)
    else:
        tiles = any_makers_set(seed, materials)
    if what in ("hand", "awkward"):
        return tiles, (hand_scene if what == "hand" else awkward_hand_scene)(rules, tiles, seed, long_side)
    if what == "jumble" or (what == "board" and tiles.form != "piece"):
        return tiles, jumble_scene(game, tiles, seed, long_side)
    makers = {"rows": rows_scene, "groups": groups_scene, "board": board_scene}
    return tiles, makers[what](tiles, seed, long_side)


def render_folder(
    folder: Path,
    count: int,
    materials: Materials,
    *,
    games: Sequence[str] = ("mahjong", "mahjong", "xiangqi"),
    seed: int = 0,
    jumbles: bool = True,
    set_seed: int | None = None,
    long_side: int = LONG_SIDE,
    progress: Callable[[], object] = lambda: None,
) -> list[LabelledPhoto]:
    """Writes a YOLO dataset, `hands.jsonl` with each hand's groups, and an index with angles and forms.

    The games take turns. With `jumbles`, every other scene has no hand, and over half are of the
    awkward kinds. Each scene has a tile set of its own unless `set_seed` fixes one.
    """
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    photos, hands = [], []
    for number in range(count):
        scene_seed, turn, game = seed * 1_000_000 + number, number // len(games), games[number % len(games)]
        tiles = random_set(game, scene_seed if set_seed is None else set_seed, materials)
        if game == FLOWERS_ALONE:
            tiles = OddFlowers(scene_seed, materials)
            scene = jumble_scene(game, tiles, scene_seed, long_side)
        elif jumbles:
            own = None if set_seed is None else tiles
            tiles, scene = _varied_scene(game, turn, own, materials, scene_seed, long_side)
        else:
            scene = hand_scene(_rules(game, turn), tiles, scene_seed, long_side)
        path, name = Path("images", f"{number:05}.jpg"), f"{RENDERED}{tiles.name}-{tiles.form}s"
        (folder / path).write_bytes(scene.jpeg)
        (folder / "labels" / f"{path.stem}.txt").write_text(yolo_lines(scene), "utf-8")
        photos.append(LabelledPhoto(path, scene.width, scene.height, scene.boxes, name, backs_boxed=True))
        if scene.hand:
            red_fives = format_tiles(map(Tile, scene.red_fives))
            truth = truth_of(scene.hand) | {"red_fives": red_fives}
            hands.append({"photo": path.as_posix(), "set": name, "rules": _rules(game, turn), **truth})
        progress()
    (folder / "data.yaml").write_text(
        f"train: images\nval: images\nnames: {json.dumps(ALL_KINDS)}\n", "utf-8"
    )
    (folder / "hands.jsonl").write_text("".join(json.dumps(hand) + "\n" for hand in hands), "utf-8")
    write_index(folder / SCENE_INDEX, photos)
    return photos
