"""Writes rendered scenes as a folder that `train` and `eval` both read."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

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
_AWKWARD_TURNS = (3, 4, 5, 7, 8)  # of every ten
_GROUPS_TURNS = (1, 7)  # of every ten, in mahjong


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


def _awkward_scene(game: str, rules: str, tiles: TileSet, seed: int, turn: int, long_side: int) -> Scene:
    if game == "mahjong":
        return (
            rows_scene(tiles, seed, long_side)
            if turn % 2
            else awkward_hand_scene(rules, tiles, seed, long_side)
        )
    if not turn % 2:
        return hand_scene(rules, tiles, seed, long_side)
    return (
        board_scene(tiles, seed, long_side)
        if tiles.form == "piece"
        else jumble_scene(game, tiles, seed, long_side)
    )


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
        rules = GAMES[game][turn // 2 % 4]
        if jumbles and game == "mahjong" and turn % 10 in _GROUPS_TURNS:
            if set_seed is None and turn % 3 == 0:
                tiles = DarkBackedTiles(scene_seed, materials)
            scene = groups_scene(tiles, scene_seed, long_side)
        elif jumbles and turn % 10 in _AWKWARD_TURNS:
            if set_seed is None and game == "mahjong" and turn % 3:
                tiles = RiichiTiles(scene_seed, materials)
            elif set_seed is None and game == "xiangqi" and turn % 2:
                tiles = XiangqiPieces(scene_seed, materials)
            scene = _awkward_scene(game, rules, tiles, scene_seed, turn, long_side)
        elif jumbles and turn % 2:
            scene = jumble_scene(game, tiles, scene_seed, long_side)
        else:
            scene = hand_scene(rules, tiles, scene_seed, long_side)
        path, name = Path("images", f"{number:05}.jpg"), f"{RENDERED}{game}-{tiles.form}s"
        (folder / path).write_bytes(scene.jpeg)
        (folder / "labels" / f"{path.stem}.txt").write_text(yolo_lines(scene), "utf-8")
        photos.append(LabelledPhoto(path, scene.width, scene.height, scene.boxes, name, backs_boxed=True))
        if scene.hand:
            red_fives = format_tiles(map(Tile, scene.red_fives))
            truth = truth_of(scene.hand) | {"red_fives": red_fives}
            hands.append({"photo": path.as_posix(), "set": name, "rules": rules, **truth})
        progress()
    (folder / "data.yaml").write_text(
        f"train: images\nval: images\nnames: {json.dumps(ALL_KINDS)}\n", "utf-8"
    )
    (folder / "hands.jsonl").write_text("".join(json.dumps(hand) + "\n" for hand in hands), "utf-8")
    write_index(folder / SCENE_INDEX, photos)
    return photos
