"""COCO: one JSON file for each split, with boxes or polygons."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from tilesight.datasets.formats.found import Files, Found, FoundPhoto, around
from tilesight.imaging.boxes import Box
from tilesight.imaging.labels.label_files import bad_dataset, read_json, read_text


def read(files: Files, only: Path | None = None) -> Found | None:
    names: list[str] = []
    photos: list[FoundPhoto] = []
    for path in [only] if only else files.ending(".json"):
        if '"images"' not in read_text(path):
            continue
        data = read_json(path)
        if not isinstance(data, dict) or "annotations" not in data:
            continue
        try:
            classes = {_key(category["id"]): _key(category["name"]) for category in data["categories"]}
            photos += _photos(data, classes, path, files)
        except KeyError as error:
            raise bad_dataset(path, f"a COCO field or id is missing: {error!s:.60}") from None
        except (TypeError, ValueError, AttributeError):
            raise bad_dataset(path, "its images or boxes are not in COCO's form") from None
        names += classes.values()
    return Found(names, photos) if photos else None


def _photos(data: dict[str, Any], classes: dict[str, str], path: Path, files: Files) -> list[FoundPhoto]:
    boxes = defaultdict(list)
    crowded = set()
    for entry in data["annotations"]:
        if entry.get("iscrowd") in (1, "1"):  # one outline around many tiles
            crowded.add(_key(entry["image_id"]))
        else:
            boxes[_key(entry["image_id"])].append((classes[_key(entry["category_id"])], _box(entry)))
    photos = []
    for image in data["images"]:
        width, height = float(image.get("width") or 0), float(image.get("height") or 0)
        picture, frame = (
            files.picture_for(path, image["file_name"]),
            (width, height) if width and height else None,
        )
        photos.append(
            FoundPhoto(picture, boxes[_key(image["id"])], frame, fully_boxed=_key(image["id"]) not in crowded)
        )
    return photos


def _key(value: object) -> str:
    """An id or a name as text. `7`, `7.0` and `"7"` are one id, and null is refused."""
    if value is None:
        raise ValueError("null")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _box(entry: dict[str, Any]) -> Box:
    if not entry.get("bbox"):
        return around([value for polygon in entry["segmentation"] for value in polygon])
    left, top, width, height = map(float, entry["bbox"])
    return around([left, top, left + width, top + height])
