"""Reads the text files of a dataset as people save them, and says which one is at fault."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import decode_text
from tilesight.base.messages.text import quoted

MAX_LABEL_BYTES = 500_000_000
MAX_YAML_BYTES = 1_000_000
_TYPED_MARKS = str.maketrans(
    {"\t": "  ", "\u3000": " ", "\xa0": " ", "：": ": ", "，": ",", "“": '"', "”": '"', "‘": "'", "’": "'"}
)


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
    try:
        return decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    except TilesightError:
        raise bad_dataset(path, "the file is not text in a known encoding; save it as UTF-8") from None


class _TextLoader(yaml.BaseLoader):
    """Every value stays text, so that a class called `no` or `01` keeps its name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        entries = super().construct_mapping(node, deep)
        for key, value in node.value:
            if entries[key.value] != self.construct_object(value, deep):
                raise _RepeatedKeyError(key)
        return entries


class _RepeatedKeyError(Exception):
    def __init__(self, key: yaml.Node) -> None:
        super().__init__(f"{quoted(key.value)} is given twice, first on line {key.start_mark.line + 1}")


def read_yaml(path: Path, unread: Collection[str] = ()) -> Any:
    """The `unread` top-level keys are passed over, so that their values need not be valid."""
    text = read_text(path, MAX_YAML_BYTES).translate(_TYPED_MARKS)
    text = re.sub(r"(?m)^```.*", "", text)  # as pasted from a chat or a README
    for key in unread:
        text = re.sub(rf"(?m)^{key} *:.*(\n[ -].*)*", lambda entry: "\n" * entry[0].count("\n"), text)
    try:
        return yaml.load(text, _TextLoader)
    except _RepeatedKeyError as error:
        raise bad_dataset(path, str(error)) from None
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
