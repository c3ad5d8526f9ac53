"""The shipped weights on rendered pictures."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.imaging.boxes import overlap
from tilesight.models.manifest import SHIPPED
from tilesight.scoring import Hand, TilesightError, score_request
from tilesight.vision import MAX_FACES, Reader, read_photo, score_photo

EXAMPLES = Path(__file__).parents[2] / "examples"
PHOTO = EXAMPLES / "mahjong.jpg"
TRUTHS = {
    entry["photo"]: Hand.from_json(entry["hand"])
    for entry in map(json.loads, (EXAMPLES / "hands.jsonl").read_text().splitlines())
}


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture(scope="module")
def scored(reader):
    return reader.score(PHOTO)


def saved(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=92)
    return file.getvalue()


def groups(hand):
    return hand.concealed, sorted(meld.tiles for meld in hand.melds), hand.winning_tile, len(hand.bonus)


def doubts(result):
    return {doubt.code for doubt in result.report.review}


def hand_region(scored, margin):
    boxes = np.array([face.box for face in scored.faces if face.group != "ignored"])
    return (*(boxes[:, :2].min(axis=0) - margin).tolist(), *(boxes[:, 2:].max(axis=0) + margin).tolist())


@pytest.mark.parametrize(("name", "rules"), [("mahjong.jpg", "mcr"), ("xiangqi.jpg", "xiangqi")])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_the_examples_read_the_same_from_any_side(name, rules, degrees):
    report = score_photo(saved(Image.open(EXAMPLES / name).rotate(degrees, expand=True))).report
    assert (report.rules.name, report.complete) == (rules, True)
    assert groups(report.hand) == groups(TRUTHS[name])


def test_each_face_points_at_its_place_in_the_hand(scored):
    reply = scored.to_json()
    hand, own = reply["hand"], [face for face in reply["faces"] if face["group"] != "ignored"]
    assert len(own) == len(scored.report.hand.tiles) < len(reply["faces"])
    for face in own:
        if face["group"] == "meld":
            assert face["tile"] in hand["melds"][face["index"]]["tiles"]
        elif face["group"] == "winning":
            assert face["tile"] == hand["winning_tile"]
        else:
            assert face["tile"] == hand[face["group"]][face["index"]]
    assert score_request({"hand": hand}).to_json()["result"]["total"] == reply["result"]["total"]


def test_the_player_overrules_the_photo(reader):
    result = reader.score(PHOTO, claimed="123p", winning_tile="7p")
    assert groups(result.report.hand)[:3] == groups(Hand.parse("[7777z] [123p] 1236667p +7p"))[:3]
    assert sorted(f.tile.code for f in result.faces if f.group == "meld") == ["1p", "2p", "3p", *["7z"] * 4]
    assert [f.tile.code for f in result.faces if f.group == "winning"] == ["7p"]


def test_angles_turn_with_the_photo(reader):
    turned = reader.score(saved(Image.open(PHOTO).rotate(-90, expand=True)))
    # The pair lies upside down, and is the only part of the hand whose top is plain to see.
    pair = [face.angle for face in turned.faces if face.tile.code == "7p" and face.group == "concealed"]
    assert pair == pytest.approx([270, 270], abs=15)


def test_a_hand_that_is_a_small_part_of_a_large_photo(reader):
    example = Image.open(PHOTO)
    table = Image.new("RGB", (4000, 3000), example.getpixel((600, 650)))
    table.paste(example, (2200, 1900))
    result = reader.score(saved(table))
    assert groups(result.report.hand) == groups(TRUTHS["mahjong.jpg"])
    assert all(face.box[0] > 2200 and face.box[1] > 1890 for face in result.faces)


def test_a_tightly_cropped_strip(reader, scored):
    strip = Image.open(PHOTO).crop(hand_region(scored, 2))
    assert groups(reader.score(saved(strip)).report.hand) == groups(TRUTHS["mahjong.jpg"])


def test_one_tile_that_fills_the_picture(scored):
    left, top, right, bottom = next(face.box for face in scored.faces if face.group == "winning")
    close = Image.open(PHOTO).crop((left - 10, top - 10, right + 10, bottom + 10)).resize((900, 1100))
    assert [face.tile.code for face in read_photo(saved(close)).faces] == ["3p"]


def test_a_covered_tile_is_reported_and_not_guessed(reader, scored):
    image = Image.open(PHOTO)
    covered = sorted(face.box for face in scored.faces if face.group == "concealed")[3]
    ImageDraw.Draw(image).rectangle(covered, image.getpixel((600, 650)))
    result = reader.score(saved(image))
    assert not result.report.complete
    assert "gap_in_row" in doubts(result)
    assert all(overlap(face.box, covered)[0] < 0.3 for face in result.faces if face.group != "ignored")


def advice_for(reader, image):
    try:
        return " ".join(doubt.message.en for doubt in reader.score(saved(image)).report.review)
    except TilesightError as error:
        assert error.code == "no_tiles"
        return str(error)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: ImageEnhance.Brightness(image).enhance(0.03), "too dark"),
        (lambda image: image.filter(ImageFilter.GaussianBlur(7)), "blurred"),
        (lambda image: image.resize((190, 107)), "too far"),
        (lambda image: image.crop((0, 0, 940, 720)), "cut off"),
    ],
)
def test_an_unreadable_photo_gets_advice(reader, spoil, advice):
    assert advice in advice_for(reader, spoil(Image.open(PHOTO)))


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (800, 600)])
def test_a_picture_with_no_tiles(reader, size):
    bare = saved(Image.new("RGB", size, (30, 120, 70)))
    assert reader.read(bare).faces == ()
    with pytest.raises(TilesightError, match="No tiles"):
        reader.score(bare)


def test_pieces_under_mahjong_rules_are_refused(reader):
    with pytest.raises(TilesightError) as raised:
        reader.score(EXAMPLES / "xiangqi.jpg", rules="mcr")
    assert raised.value.code == "wrong_game"


def test_the_annotated_picture_marks_the_hand(scored):
    marked, plain = scored.annotated(), Image.open(PHOTO)
    scale = marked.width / plain.width
    left, top, _, bottom = next(face.box for face in scored.faces if face.group == "winning")
    assert marked.getpixel((round(left * scale) + 1, round((top + bottom) / 2 * scale))) == (0, 0x80, 0x5C)


def test_threads_share_a_reader(reader):
    photos = [EXAMPLES / name for name in TRUTHS] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read, photos)) == [reader.read(photo) for photo in photos]


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("manifest.json", "[]", "damaged"),
        ("classifier.onnx", "junk", "cannot load"),
        ("numbers.onnx", "junk", "cannot load"),
    ],
)
def test_a_spoilt_model_folder_is_refused(tmp_path, file, content, reason):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / file).write_text(content)
    with pytest.raises(TilesightError, match=reason):
        Reader(folder)


def test_a_network_for_numbers_that_does_not_fit_the_classifier_is_refused(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    shutil.copyfile(folder / "detector.onnx", folder / "numbers.onnx")
    with pytest.raises(TilesightError, match="not made for"):
        Reader(folder)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_photo_gives_the_same_faces_in_their_turned_places(reader, degrees):
    def faces(image):
        image.save(file := io.BytesIO(), "PNG")
        return sorted(reader.read(file.getvalue()).faces, key=lambda face: face.tile)

    image = Image.open(io.BytesIO(sheet_scene([["1m", "4m", "7m", "1z"]], TileSet(21, Materials()), 0).jpeg))
    upright, turned = faces(image), faces(image.rotate(degrees, expand=True))
    assert len(upright) == 4
    for first, second in zip(upright, turned, strict=True):
        assert (first.tile, first.confidence) == (second.tile, second.confidence)
        mask = Image.new("1", image.size)
        mask.paste(1, first.box)
        assert second.box == pytest.approx(mask.rotate(degrees, expand=True).getbbox(), abs=2)
        assert (first.angle - second.angle) % 360 == pytest.approx(degrees, abs=1)


@pytest.fixture(scope="module")
def two_hands():
    """The example twice, one above the other, on a 12 MP table."""
    example = Image.open(PHOTO)
    table = Image.new("RGB", (4000, 3000), example.getpixel((600, 650)))
    table.paste(example, (200, 100))
    table.paste(example.rotate(180), (2200, 1900))
    return saved(table)


@pytest.mark.parametrize("region", [(200, 100, 1480, 820), "2200， 1900, 9000,9000"])
def test_a_region_chooses_the_hand_and_boxes_stay_in_the_photos_pixels(reader, two_hands, region):
    result = reader.score(two_hands, region=region)
    assert groups(result.report.hand) == groups(TRUTHS["mahjong.jpg"])
    assert {face.box[0] > 2000 for face in result.faces} == {isinstance(region, str)}
    assert (result.width, result.height) == (4000, 3000)


def test_a_face_counts_where_its_middle_lies_in_the_region(reader, scored):
    winning = next(face for face in scored.faces if face.group == "winning")
    left, top, right, bottom = hand_region(scored, -12)
    assert groups(reader.score(PHOTO, region=(left, top, right, bottom)).report.hand) == groups(
        scored.report.hand
    )
    assert [face.tile for face in reader.read(PHOTO, region=winning.box).faces] == [winning.tile]


@pytest.mark.parametrize(
    "region",
    [
        "1,2,3",
        "a,b,c,d",
        "0,0,nan,9",
        (90, 90, 10, 10),
        (5000, 0, 6000, 99),
        (0, 0, 4, 4),
        7,
        (0, 0, None, 9),
        "",
    ],
)
def test_a_bad_region_is_refused(reader, region):
    with pytest.raises(TilesightError) as raised:
        reader.read(PHOTO, region=region)
    assert (raised.value.code, raised.value.fields) == ("bad_region", ("region",))


def test_the_limit_on_faces_is_reported(reader, scored):
    left, top, right, bottom = next(face.box for face in scored.faces if face.group == "winning")
    tile = Image.open(PHOTO).crop((left - 6, top - 6, right + 6, bottom + 6)).resize((32, 40))
    image = Image.new("RGB", (800, 800))
    for place in range(500):
        image.paste(tile, (place % 25 * 32, place // 25 * 40))
    reading = reader.read(saved(image))
    assert (len(reading.faces), reading.to_json()["truncated"]) == (MAX_FACES, True)
    assert "truncated" not in scored.to_json()
