"""`tilesight label`"""

import shlex
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.cli.arguments import JSON, MODEL, RULES, TILESET, Flag, command
from tilesight.cli.files.folders import check_unused
from tilesight.cli.files.photos import Photos
from tilesight.cli.jobs import Job, refuse_all
from tilesight.cli.labelling.dataset import DatasetWriter, label_file
from tilesight.cli.labelling.review import LabelledFace, crop_of, in_review_order, write_review
from tilesight.cli.terminal.output import print_json, remark, say
from tilesight.cli.views.faces import face_name
from tilesight.cli.views.words import Screen
from tilesight.imaging.decoding import decode, to_jpeg
from tilesight.scoring import TilesightError, load_rules
from tilesight.vision import MAX_FACES, SeenFace

KEPT_LONG_SIDE = 2000  # pixels: a larger photo is shrunk by a whole factor, to no less than this
_JPEG_QUALITY = 95
_DOUBTS_SHOWN = 20


class _Read(NamedTuple):
    jpeg: bytes
    width: int
    height: int
    faces: tuple[SeenFace, ...]
    crops: list[bytes]


@command(
    "PHOTO_OR_FOLDER... --out DIR",
    Flag("photos", nargs="+", metavar="PHOTO_OR_FOLDER", help="photos of your tiles, laid out in any way"),
    Flag("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder for the dataset"),
    *(TILESET, RULES, MODEL, JSON),
)
def label(given: Namespace) -> int:
    """Write what is read in photos as a YOLO dataset, for `tilesight train`, CVAT or Roboflow.

    The doubtful faces are listed first, and drawn on contact sheets in DIR/review.
    --rules only narrows the kinds to mahjong tiles or Xiangqi pieces.
    """
    try:
        check_unused(given.out)
        rules = None if given.rules is None else load_rules(given.rules)
        photos = Photos(given.photos, given)
    except TilesightError as error:
        return refuse_all(error, len(given.photos), given.json, given.language)
    dataset, labelled = DatasetWriter(given.out), list[LabelledFace]()

    def read_photo(path: str) -> _Read:
        reading = photos.reader.read(path, rules=rules, tileset=given.tileset)
        if reading.truncated:
            raise TilesightError("too_large", message("photo.too_many_faces").format(limit=MAX_FACES))
        faces, picture = reading.faces, decode(path, at_least=KEPT_LONG_SIDE)
        crops = [crop_of(picture, face) for face in faces]
        return _Read(to_jpeg(picture.pixels, _JPEG_QUALITY), picture.width, picture.height, faces, crops)

    def keep(job: Job[_Read], read: _Read) -> None:
        source, picture = job.source or "", None
        # With no labels, a photo would teach that the tiles which were missed in it are no tiles.
        if read.faces:
            picture = dataset.add(source, read.jpeg, read.faces, read.width, read.height)
            for line, (face, crop) in enumerate(zip(read.faces, read.crops, strict=True), 1):
                labelled.append(LabelledFace(face, crop, picture, line))
        if given.json:
            files = picture and {"image": picture.as_posix(), "labels": label_file(picture).as_posix()}
            print_json({"photo": source, "files": files, "faces": [face.to_json() for face in read.faces]})
        elif not picture:
            remark(message("label_command.left_out").format(path=source), given.language)

    status = photos.run([job for path in given.photos for job in photos.jobs(path, read_photo)], keep)
    if not labelled:
        remark(message("label_command.nothing"), given.language)
        return 1
    faces = in_review_order(labelled)
    sheets = write_review(given.out, faces)
    if not given.json:
        _show_summary(faces, sheets, given.out, given.language)
    return status


def _show_summary(faces: list[LabelledFace], sheets: list[Path], folder: Path, language: str) -> None:
    screen, doubtful = Screen(language), [each for each in faces if each.is_doubtful]
    rows = [
        (number, face_name(screen, each.face.to_json()), f"{each.face.confidence:.0%}", each.place)
        for number, each in enumerate(doubtful[:_DOUBTS_SHOWN], 1)
    ]
    if rows:
        screen.table(["number", "doubtful_face", "confidence", "label_line"], rows, right=(0, 2))
    photos = len({each.picture for each in faces})
    say(
        message("label_command.wrote").format(photos=photos, faces=len(faces), doubtful=len(doubtful)),
        language,
    )
    say(message("label_command.review").format(sheet=sheets[0]), language)
    say(message("label_command.train").format(folder=shlex.quote(str(folder))), language)
