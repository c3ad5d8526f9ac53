"""Reads the text files of a dataset as people save them, and says which one is at fault."""

import codecs
import json
from pathlib import Path
from typing import Any

import yaml

from tilesight.scoring.errors import TilesightError

MAX_LABEL_BYTES = 500_000_000
MAX_YAML_BYTES = 1_000_000


def shown(path: Path) -> str:
    """A path made fit for a message."""
    return repr(str(path)[-200:])


def bad_dataset(path: Path, reason: str) -> TilesightError:
    return TilesightError("bad_dataset", f"{shown(path)}: {reason}.")


def read_bytes(path: Path, limit: int = MAX_LABEL_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise bad_dataset(path, f"the file is over the limit of {limit // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise bad_dataset(path, f"the file cannot be read ({error.strerror})") from None


def read_text(path: Path, limit: int = MAX_LABEL_BYTES) -> str:
    data = read_bytes(path, limit)
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        raise bad_dataset(path, "the file is not UTF-8 text; save it as UTF-8") from None


def read_yaml(path: Path) -> Any:
    """Every value stays text, so that a class called `no` or `01` keeps its name."""
    text = read_text(path, MAX_YAML_BYTES).replace("\t", " ").replace("：", ": ").replace("\u3000", " ")
    try:
        return yaml.load(text.replace("\xa0", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise bad_dataset(
            path, "this is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")
        ) from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise bad_dataset(path, f"this is not valid JSON ({error})") from None
