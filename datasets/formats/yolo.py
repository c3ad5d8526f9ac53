"""YOLO folders: a text file beside each picture, with boxes, polygons or oriented boxes."""

from pathlib import Path

from tilesight.base.messages.text import quoted
from tilesight.datasets.formats.found import Files, Found, FoundPhoto, around
from tilesight.imaging.boxes import Box
from tilesight.imaging.labels.class_names import MAP_FILE
from tilesight.imaging.labels.label_files import bad_dataset, read_text, read_yaml

_NAME_LISTS = ("classes.txt", "obj.names", "classes.names", "_darknet.labels", "labels.txt")
_LABEL_FOLDERS = ("labels", "labeltxt")
_PLACES = ("path", "train", "val", "valid", "test", "download")  # often Windows paths, which break YAML
_FAR_OUTSIDE = 2.0  # a share of the picture's size that no slip of the mouse explains


def read(files: Files, description: Path | None = None) -> Found | None:
    """Only the class names are taken from a dataset's YAML: its paths are often wrong."""
    texts = {_key(path): path for path in files.ending(".txt")}
    labels = {picture: texts.get(_key(picture)) for picture in files.pictures}
    if not any(labels.values()):
        return None
    if strays := [path for path in {*texts.values()} - {*labels.values()} if _is_label(path)]:
        raise bad_dataset(min(strays), f"there is no picture for this label file ({len(strays)} like it)")
    names_by_folder: dict[Path, list[str] | None] = {}
    has_images_folder, photos = any(_is_in_images(picture, files) for picture in labels), []
    for picture, path in labels.items():
        if path is None:
            if _is_in_images(picture, files) or not has_images_folder:  # else it is a plot or a contact sheet
                photos.append(FoundPhoto(picture, [], None, fully_boxed=False))
            continue
        if path.parent not in names_by_folder:
            names_by_folder[path.parent] = (
                _names_in(description) if description else _names_near(path, files.root)
            )
        photos.append(_photo(picture, path, names_by_folder[path.parent]))
    return Found([name for names in names_by_folder.values() for name in names or ()], photos)


def _key(path: Path) -> tuple[str, ...]:
    """The same for a picture and its label file."""
    folders = [part for part in path.parent.parts if part.lower() not in ("images", *_LABEL_FOLDERS)]
    return (*folders, path.stem)


def _is_in_images(picture: Path, files: Files) -> bool:
    return "images" in map(str.lower, picture.relative_to(files.root).parts)


def _is_label(path: Path) -> bool:
    return path.name.lower() not in _NAME_LISTS and path.parent.name.lower() in _LABEL_FOLDERS


def _names_in(description: Path) -> list[str] | None:
    data = read_yaml(description, unread=_PLACES)
    names = data.get("names") if isinstance(data, dict) else None
    if isinstance(names, dict):
        names = [names.get(str(number), str(number)) for number in range(len(names))]
    if names is not None and not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise bad_dataset(description, "`names` should list the classes")
    return names


def _names_near(labels: Path, root: Path) -> list[str] | None:
    """Looks upwards, and past the root so that one split of a dataset can be read alone."""
    for folder in labels.parents[: len(labels.relative_to(root).parts) + 2]:
        descriptions = sorted([*folder.glob("[!.]*.yaml"), *folder.glob("[!.]*.yml")])
        for path in sorted(descriptions, key=lambda path: path.stem != "data"):
            is_ours = folder.is_relative_to(root) or path.stem in ("data", "dataset")
            if is_ours and not path.name.endswith(MAP_FILE) and (names := _names_in(path)):
                return names
        for path in (folder / name for name in _NAME_LISTS):
            if path.is_file():
                return [line.strip() for line in read_text(path).strip().splitlines()]
    return None


def _photo(picture: Path, path: Path, names: list[str] | None) -> FoundPhoto:
    boxes, in_pixels = [], path.parent.name.lower() == "labeltxt"
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (fields := line.replace(",", " " if "." in line else ".").split()) or fields[0].startswith(
            "#"
        ):
            continue
        try:
            if in_pixels:  # four corners, the name and a difficulty
                boxes.append((fields[8], around(fields[:8])))
                continue
            index, box = float(fields[0]), _box(fields[1:])
        except (ValueError, IndexError):
            raise bad_dataset(
                path, f"line {number} is not a class and a box or polygon: {quoted(line)}"
            ) from None
        if not names:
            raise bad_dataset(path, "no data.yaml or classes.txt names the classes of this label file")
        if not index.is_integer() or not 0 <= index < len(names):
            raise bad_dataset(
                path, f"line {number} has class {index:g}, but only 0 to {len(names) - 1} have names"
            )
        if max(map(abs, box)) > _FAR_OUTSIDE:
            raise bad_dataset(
                path, f"line {number} is in pixels; YOLO boxes are shares of the picture, 0 to 1"
            )
        boxes.append((names[int(index)], box))
    return FoundPhoto(picture, boxes, None if in_pixels else (1, 1))


def _box(fields: list[str]) -> Box:
    if len(fields) not in (4, 5):  # the fifth is a confidence
        return around(fields)
    x, y, width, height = map(float, fields[:4])
    return around([x - width / 2, y - height / 2, x + width / 2, y + height / 2])
