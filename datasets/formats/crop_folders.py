"""Folders of crops: a folder for each class, with one face in each picture."""

from tilesight.datasets.formats.found import Files, Found, FoundPhoto

_NOT_CLASSES = {"images", "jpegimages", "train", "valid", "val", "test"}


def read(files: Files) -> Found | None:
    photos = [
        FoundPhoto(path, [(path.parent.name, (0, 0, 1, 1))], (1, 1), is_crop=True)
        for path in files.pictures
        if path.parent != files.root and path.parent.name.lower() not in _NOT_CLASSES
    ]
    return Found([], photos) if photos else None
