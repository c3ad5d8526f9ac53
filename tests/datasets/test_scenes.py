import json
import random
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from tilesight.datasets.faces.art import find_artwork
from tilesight.datasets.faces.makers import BlackTiles, IvoryBackedTiles, MixedTiles, OddFlowers, WesternTiles
from tilesight.datasets.faces.tile_sets import Materials, RiichiTiles, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiCards, XiangqiPieces, XiangqiTiles
from tilesight.datasets.labelled import SCENE_INDEX, read_index
from tilesight.datasets.scenes import arrange
from tilesight.datasets.scenes.awkward import (
    awkward_hand_scene,
    board_scene,
    marker_at_an_end,
    neighbours_flowers,
    rows_scene,
)
from tilesight.datasets.scenes.deals import SETS_IN_A_HAND, deal
from tilesight.datasets.scenes.folder import render_folder
from tilesight.datasets.scenes.materials import gather_materials
from tilesight.datasets.scenes.render import hand_scene, sheet_scene
from tilesight.imaging.decoding import from_jpeg
from tilesight.imaging.kinds import FIVES, FLOWERS, PLAYING, XIANGQI
from tilesight.scoring import Hand, Tile, TilesightError, load_rules


@pytest.mark.parametrize(
    "make", [TileSet, WesternTiles, BlackTiles, MixedTiles, XiangqiPieces, XiangqiTiles, XiangqiCards]
)
def test_every_kind_has_a_face_of_its_own(make):
    kinds = [*(XIANGQI if make.name == "xiangqi" else (*PLAYING, *FLOWERS, "1j")), "back"]
    for seed in range(3):
        tiles = make(seed, Materials())
        assert len({tiles.face(kind).tobytes() for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("rules", SETS_IN_A_HAND)
def test_deals_are_complete_and_within_the_supply(rules):
    rule_set = load_rules(rules)
    for seed in range(60):
        dealt = deal(rules, random.Random(seed))
        held = [Tile(kind) for group in (*dealt.sets, dealt.pair) for kind in group[:3]]
        assert rule_set.is_complete(held)
        table = Counter(kind for group in (*dealt.sets, dealt.pair, dealt.rest) for kind in group)
        assert all(count == rule_set.copies(Tile(kind)) for kind, count in table.items())


def test_a_seed_fixes_a_scene():
    first, again, other = (hand_scene("mcr", TileSet(1, Materials()), seed, 480) for seed in (5, 5, 6))
    assert first == again != other


def test_boxes_and_angles_follow_the_tiles():
    scene = sheet_scene([["1m", "2m", "3m"], ["4p", "5p"]], TileSet(2, Materials()), 0, 480)
    boxes = {box.kind: box for box in scene.boxes}
    assert boxes["1m"].box[2] == pytest.approx(
        boxes["2m"].box[0], abs=0.4 * (boxes["1m"].box[2] - boxes["1m"].box[0])
    )
    assert boxes["4p"].box[1] > boxes["1m"].box[1]
    assert all(min(box.angle, 360 - box.angle) < 15 for box in scene.boxes)


def test_a_folder_has_labels_and_true_hands_that_agree(tmp_path):
    render_folder(tmp_path, 6, Materials(), long_side=480)
    photos = {photo.path: photo for photo in read_index(tmp_path / SCENE_INDEX)}
    hands = [json.loads(line) for line in (tmp_path / "hands.jsonl").read_text().splitlines()]
    assert (len(photos), len(hands), len(list((tmp_path / "labels").iterdir()))) == (6, 3, 6)
    for entry in hands:
        boxed = {box.kind for box in photos[tmp_path / entry["photo"]].boxes}
        assert {tile.code for tile in Hand.from_json(entry["hand"]).tiles} <= boxed


def test_a_folder_of_flowers_has_no_hand_and_never_draws_a_flower_twice(tmp_path):
    photos = render_folder(tmp_path, 2, Materials(), games=["flowers"], long_side=480)
    kinds = Counter(box.kind in FLOWERS for photo in photos for box in photo.boxes if box.kind != "none")
    assert kinds[True] > 3 * kinds[False] and (tmp_path / "hands.jsonl").read_text() == ""
    tiles = OddFlowers(0, Materials())
    assert not np.array_equal(tiles.face("1f"), tiles.face("1f"))


def test_artwork_supplies_kinds_that_are_not_drawn(tmp_path):
    (tmp_path / "design").mkdir()
    Image.new("RGB", (60, 80), (200, 0, 200)).save(tmp_path / "design" / "1a.png")
    tiles = TileSet(0, Materials(artwork=find_artwork(tmp_path)))
    assert tiles.extras == ["1a", "3a", "4a", "1j"]
    assert np.abs(tiles.face("1a").mean(axis=(0, 1)) - (200, 0, 200)).max() < 2


@pytest.mark.parametrize("option", range(3))
def test_unusable_materials_are_refused_by_name(tmp_path, option):
    (tmp_path / ("junk.ttf" if option == 2 else "5m.png")).write_text("junk")
    with pytest.raises(TilesightError, match=r"junk\.ttf|5m\.png"):
        gather_materials(*([tmp_path] if place == option else [] for place in range(3)))


def test_red_fives_are_labelled_where_the_ink_is_red():
    judged = []
    for seed in range(24):
        scene = rows_scene(RiichiTiles(seed, Materials()), seed, 800)
        pixels = from_jpeg(scene.jpeg)
        assert all((face.red is not None) == (face.kind in FIVES) for face in scene.boxes)
        for face in scene.boxes:
            if face.kind in ("5p", "5s"):
                left, top, right, bottom = map(round, face.box)
                inside = pixels[top:bottom, left:right].reshape(-1, 3).astype(float)
                ink = inside[inside[:, 1] < np.percentile(inside[:, 1], 25)].mean(axis=0)
                judged.append((face.red, ink[0] / ink[1]))
    red, plain = ([redness for is_red, redness in judged if is_red is wanted] for wanted in (True, False))
    assert len(red) >= 3 and np.median(red) > 1.3 * np.median(plain)


@pytest.mark.parametrize("seed", range(6))
def test_an_awkward_hand_shows_every_tile_of_its_truth(seed):
    scene = awkward_hand_scene("mcr", RiichiTiles(seed, Materials()), seed, 640)
    shown = Counter(face.kind for face in scene.boxes)
    exposed = [tile for meld in scene.hand.melds if not meld.concealed for tile in meld.tiles]
    assert Counter(tile.code for tile in (*scene.hand.concealed, *exposed, *scene.hand.bonus)) <= shown
    assert scene.red_fives == tuple(sorted(face.kind for face in scene.boxes if face.red))


def test_a_boards_empty_squares_are_boxed_as_no_tile():
    scene = board_scene(XiangqiPieces(1, Materials()), 1, 640)
    assert {face.form for face in scene.boxes if face.kind not in ("none", "back")} == {"piece"}
    assert any(face.kind == "none" for face in scene.boxes)


def test_some_scenes_are_rendered_over_clutter(tmp_path):
    Image.new("RGB", (90, 60), (255, 0, 255)).save(tmp_path / "magenta.png")
    materials = gather_materials([], [], [], [tmp_path])
    scenes = [hand_scene("xiangqi-32", XiangqiPieces(0, materials), seed, 480) for seed in range(10)]
    greens = [np.median(from_jpeg(scene.jpeg)[..., 1]) for scene in scenes]
    assert 0 < sum(green < 10 for green in greens) < len(scenes)


@pytest.mark.parametrize("seed", range(4))
def test_a_marker_and_a_neighbours_flowers_lie_near_a_hand_but_not_on_it(seed):
    tiles, rng = TileSet(seed, Materials()), random.Random(seed)
    bodies, hand = arrange.one_row(deal("mcr", rng), tiles, rng)
    marker, flowers = marker_at_an_end(bodies, tiles, rng), neighbours_flowers(bodies, tiles, rng)
    assert {part.kind for part in marker} == {"none"}
    assert all(abs(flower.turn) > 70 and Tile(flower.kind) not in hand.bonus for flower in flowers)
    for things in (marker, flowers):
        assert any(thing.touches(body, 4) for thing in things for body in bodies)
        assert not any(thing.touches(body) for thing in things for body in bodies)


def test_only_an_ivory_back_may_be_read_as_a_blank():
    scenes = (
        sheet_scene([["back"]], make(0, Materials()), 0, 480) for make in (IvoryBackedTiles, BlackTiles)
    )
    assert [scene.boxes[0].either for scene in scenes] == ["5z", None]
