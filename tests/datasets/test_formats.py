import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from tilesight.datasets.faces.tile_sets import Materials
from tilesight.datasets.formats import archives, read_dataset
from tilesight.datasets.scenes.folder import render_folder
from tilesight.scoring import TilesightError

# Every dataset here is one 200 x 100 photo with these two faces.
TRUTH = [("1s", (20, 10, 60, 50)), ("1z", (100, 50, 200, 100))]
BOXES = "0 0.2 0.3 0.2 0.4\n1 0.75 0.75 0.5 0.5\n"
NAMES = "names: [1B, EW]\n"


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            Image.new("RGB", (200, 100), "green").save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def yolo(labels=BOXES, description=NAMES):
    return {"data.yaml": description, "train/images/a.jpg": None, "train/labels/a.txt": labels}


def coco(name="a.jpg", size=(200, 100), boxes=([20, 10, 40, 40], [100, 50, 100, 50])):
    return json.dumps(
        {
            "images": [{"id": 7, "file_name": name, "width": size[0], "height": size[1]}],
            "categories": [{"id": 0, "name": "my-project"}, {"id": 1, "name": "b1"}, {"id": 2, "name": "東"}],
            "annotations": [{"image_id": 7, "category_id": i, "bbox": box} for i, box in enumerate(boxes, 1)],
        }
    )


def voc():
    things = "".join(
        f"<object><name>{name}</name><bndbox><xmin>{a}</xmin><ymin>{b}</ymin><xmax>{c}</xmax>"
        f"<ymax>{d}</ymax></bndbox></object>"
        for name, (_, (a, b, c, d)) in zip(("sou1", "east"), TRUTH, strict=True)
    )
    size = "<size><width>200</width><height>100</height></size>"
    return f"<annotation><filename>old name.jpg</filename>{size}{things}</annotation>"


def faces(path):
    (photo,) = read_dataset(path)
    return [(box.kind, tuple(round(edge) for edge in box.box)) for box in photo.boxes]


SAME = {
    "yolo": yolo(),
    "yolo polygons": yolo("0 .1 .1 .3 .1 .3 .3 .2 .5 .1 .4\n1 .5 .5 1 .5 1 1"),
    "yolo oriented": yolo("0 .2 .1 .3 .3 .2 .5 .1 .3\n1 .5 .5 1 .5 1 1 .5 1"),
    "yolo from windows": yolo(
        "\ufeff" + BOXES.replace("\n", " \r\n\r\n"),
        "\ufeffnames:\r\n  0: 1B\r\n  1: EW\r\n".encode("utf-16-le"),
    ),
    "yolo with decimal commas": yolo(BOXES.replace(".", ",")),
    "yolo over the edge": yolo("0 0.2 0.3 0.2 0.4\n1 0.8 0.8 0.6 0.6\n1 1.3 0.5 0.1 0.1"),
    "yolo with repeats": yolo(BOXES * 2),
    "yolo with a script": yolo(description=NAMES + "train: ../nowhere\ndownload: raise SystemExit\n"),
    "yolo by split": {"data.yaml": NAMES, "images/val/a.PNG": None, "labels/val/a.txt": BOXES},
    "darknet": {
        "classes.txt": "1B\nEW\n",
        "a.jpg": None,
        "a.txt": BOXES,
        "README.txt": "Mine",
        "._a.jpg": "x",
    },
    "dota": {
        "images/a.jpg": None,
        "labelTxt/a.txt": "20 10 60 10 60 50 20 50 1B 0\n100 50 200 50 200 100 100 100 EW 0",
    },
    "coco": {"train/a.jpg": None, "train/_annotations.coco.json": coco()},
    "coco from elsewhere": {"images/a.jpg": None, "annotations/all.json": "\ufeff" + coco("C:\\me\\a.jpg")},
    "coco through a spreadsheet": {"a.jpg": None, "a.json": coco().replace('_id": 7', '_id": 7.0')},
    "coco before resizing": {
        "a.jpg": None,
        "a.json": coco(size=(400, 200), boxes=([40, 20, 80, 80], [200, 100, 200, 100])),
    },
    "voc": {"JPEGImages/a.jpg": None, "Annotations/a.xml": voc()},
}


@pytest.mark.parametrize("name", SAME)
def test_every_format_gives_the_same_faces(tmp_path, name):
    assert faces(write(tmp_path / "set", SAME[name])) == TRUTH


def test_a_zip_a_description_or_one_split_can_be_named(tmp_path):
    folder = write(tmp_path / "set", yolo())
    archive = shutil.make_archive(tmp_path / "export", "zip", tmp_path, "set")
    for path in (tmp_path / archive, folder / "data.yaml", folder / "train"):
        assert faces(path) == TRUTH


def test_pictures_of_one_name_in_two_splits_keep_their_own_boxes(tmp_path):
    files = {"train/a.jpg": None, "train/x.json": coco(), "valid/a.jpg": None}
    photos = read_dataset(write(tmp_path, files | {"valid/x.json": coco(boxes=([1, 1, 9, 9],))}))
    assert {photo.path.parent.name: len(photo.boxes) for photo in photos} == {"train": 2, "valid": 1}


@pytest.mark.parametrize(
    "labels",
    [
        {"data.yaml": NAMES, "a.txt": BOXES},
        {"a.json": coco()},
        {"a.json": coco(size=(100, 200), boxes=([10, 140, 40, 40], [50, 0, 50, 100]))},
    ],
    ids=["yolo", "coco labelled upright", "coco labelled as stored"],
)
def test_a_photo_stored_sideways(tmp_path, labels):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (100, 200)).save(tmp_path / "a.jpg", exif=exif)
    assert faces(write(tmp_path, labels)) == TRUTH


def test_crops_are_named_by_their_folders(tmp_path):
    photos = read_dataset(write(tmp_path, {"train/chun/1.png": None, "test/red_king/1.png": None}))
    assert {(p.is_crop, p.boxes[0].kind, p.boxes[0].form, p.boxes[0].box) for p in photos} == {
        (True, "7z", "tile", (0, 0, 200, 100)),
        (True, "1r", "piece", (0, 0, 200, 100)),
    }


def test_rendered_scenes_keep_their_angles(tmp_path):
    (scene,) = render_folder(tmp_path, 1, Materials(), long_side=320)
    (photo,) = read_dataset(tmp_path)
    assert photo.boxes == scene.boxes
    assert photo.path.is_file() and any(box.angle is not None for box in photo.boxes)


def test_what_the_boxes_leave_unsaid(tmp_path):
    folder = write(
        tmp_path, yolo(description="names: [piece, 2f-strip, back]") | {"train/images/b.jpg": None}
    )
    labelled, unlabelled = read_dataset(folder)
    piece, strip = labelled.boxes
    assert (piece.kind, piece.form, strip.kind, strip.lettering_only) == (None, "piece", "2f", True)
    assert labelled.fully_boxed and not unlabelled.fully_boxed
    assert not labelled.backs_boxed  # the class is there, and nobody used it
    assert read_dataset(folder, {"piece": "back"})[0].backs_boxed


def test_a_dataset_may_carry_its_own_map(tmp_path):
    folder = write(tmp_path, yolo(description="names: [1S, EW]"))
    with pytest.raises(TilesightError, match=r"class-map\.yaml"):
        read_dataset(folder)
    assert faces(write(folder, {"class-map.yaml": "1S: 1s"})) == TRUTH


FAULTS = {
    "no pictures": {"notes.txt": "hello"},
    "have no labels": {"a.jpg": None},
    "line 2 is not a class and a box": yolo("0 .5 .5 .1 .1\n0 .5 .5"),
    "line 1 is not a class and a box": yolo("0 nan .5 .1 .1"),
    "class 5, but only 0 to 1": yolo("5 .5 .5 .1 .1"),
    "in pixels": yolo("0 40 30 40 40"),
    "no data.yaml": {"deep/er/a.jpg": None, "deep/er/a.txt": BOXES},
    "not valid YAML": yolo(description="names: [1B"),
    "no picture for this label file": yolo() | {"train/labels/b.txt": BOXES},
    r"a\.jpg': This is not a picture": yolo() | {"train/images/a.jpg": "text"},
    "not valid JSON": {"a.jpg": None, "a.json": coco()[:-9]},
    r"'b\.jpg', and there is no such picture": {"a.jpg": None, "a.json": coco("b.jpg")},
    "turned since it was labelled": {"a.jpg": None, "a.json": coco(size=(100, 200))},
    "not in COCO's form": {"a.jpg": None, "a.json": coco(boxes=([1, 2],))},
    "images or boxes are not in": {"a.jpg": None, "a.json": coco().replace('"b1"', "null")},
    "size as nan x 100": {"a.jpg": None, "a.json": coco(size=(float("nan"), 100))},
    "size as -200 x 100": {"a.jpg": None, "a.xml": voc().replace("<width>", "<width>-")},
    "classes.txt names the classes": {"a.jpg": None, "a.txt": BOXES, "classes.txt": ""},
    "not valid XML": {"a.jpg": None, "a.xml": voc()[:-5]},
    "bndbox": {"a.jpg": None, "a.xml": voc().replace("<xmin>20", "<xmin>")},
    "scenes is damaged": {"a.jpg": None, "scenes.jsonl": "{"},
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_dataset_says_what_is_wrong(tmp_path, cause):
    with pytest.raises(TilesightError, match=cause):
        read_dataset(write(tmp_path / "set", FAULTS[cause]))


def test_zips_that_are_damaged_or_too_large(tmp_path, monkeypatch):
    archive = tmp_path / shutil.make_archive(tmp_path / "export", "zip", write(tmp_path / "set", yolo()))
    write(tmp_path, {"short.zip": archive.read_bytes()[:-30]})
    with pytest.raises(TilesightError, match="cut short"):
        read_dataset(tmp_path / "short.zip")
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(TilesightError, match="limit"):
        read_dataset(archive)


def test_reading_needs_no_training_library(tmp_path):
    code = (
        "import sys, pathlib; from tilesight.datasets.formats import read_dataset;"
        "read_dataset(pathlib.Path(sys.argv[1])); print({'torch', 'ultralytics'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code, write(tmp_path, yolo())]).strip() == b"set()"


def zipped(path, files, encoding="utf-8"):
    """As older programs write one: the names in `encoding`, with nothing to say so."""
    folder = write(
        path.with_suffix(""),
        {str(number): content for number, content in enumerate(files.values()) if content},
    )
    picture = write(folder, {"picture.jpg": None}) / "picture.jpg"
    stand_ins = {name: chr(65 + number) * len(name.encode(encoding)) for number, name in enumerate(files)}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files.items()):
            archive.write(folder / str(number) if content else picture, stand_ins[name])
    data = path.read_bytes()
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("files", "encoding"),
    [
        ({"d\\" + name.replace("/", "\\"): content for name, content in yolo().items()}, "ascii"),
        ({"d/照片1.jpg": None, "d/all.json": coco("照片1.jpg")}, "gbk"),
        ({"d/麻將照片1.jpg": None, "d/all.json": coco("麻將照片1.jpg")}, "big5"),
        ({"資料\\許功蓋的麻將.jpg": None, "d/all.json": coco("許功蓋的麻將.jpg")}, "big5"),
        ({"d/照片1.jpg": None, "d/all.json": coco("照片1.jpg")}, "utf-8"),
        ({"d/cafe\u0301.jpg": None, "d/all.json": coco("caf\xe9.jpg")}, "utf-8"),
    ],
    ids=["backslashes", "gbk", "big5", "big5 whose second bytes are backslashes", "unmarked utf-8", "mac"],
)
def test_zips_from_other_systems(tmp_path, files, encoding):
    assert faces(zipped(tmp_path / "set.zip", files, encoding)) == TRUTH


def test_crop_folders_named_in_chinese_in_a_zip(tmp_path):
    photos = read_dataset(zipped(tmp_path / "set.zip", {"d/一萬/a.jpg": None, "d/二萬/a.jpg": None}))
    assert sorted(photo.boxes[0].kind for photo in photos) == ["1m", "2m"]


@pytest.mark.parametrize(
    "description",
    [
        'path: "C:\\Users\\me\\d"\n' + NAMES,
        'train:\r\n  - "..\\images\\"\r\nval: "D:\\x"\r\n' + NAMES,
        'names: ["1B", "\\u6771"]\n',
        "path: ../d\rnames:\r\t0: 1B\r  1: EW\r",
        f"```yaml\n{NAMES}```\n",
        "names: [一条, 东风]  # 我的麻将\n".encode("gbk"),
        "names: [一條, 東風]  # 我的麻將\n".encode("big5"),
    ],
    ids=["windows path", "a list of them", "escapes", "old line ends and a tab", "pasted", "gbk", "big5"],
)
def test_descriptions_as_people_save_them(tmp_path, description):
    assert faces(write(tmp_path, yolo(description=description))) == TRUTH


def test_a_class_given_two_meanings_is_refused(tmp_path):
    assert faces(write(tmp_path, yolo() | {"class-map.yaml": "1B: 1s\n1B: 1s\n"})) == TRUTH
    with pytest.raises(TilesightError, match="'1B' is given twice, first on line 1"):
        read_dataset(write(tmp_path, {"class-map.yaml": "1B: 1s\nEW: 1z\n1B: 2s\n"}))


def test_contact_sheets_beside_the_images_are_no_photos(tmp_path):
    assert faces(write(tmp_path, yolo() | {"review/sheet.jpg": None})) == TRUTH


@pytest.mark.parametrize(
    ("names", "are_red"),
    [("0p, 5p", [True, False]), ("Pin5-Dora, Pin5", [True, False]), ("5m, 5p", [None, None])],
)
def test_fives_are_known_to_be_plain_only_beside_a_class_for_red_ones(tmp_path, names, are_red):
    (photo,) = read_dataset(write(tmp_path, yolo(description=f"names: [{names}]")))
    assert [(box.kind[0], box.red) for box in photo.boxes] == [("5", red) for red in are_red]
