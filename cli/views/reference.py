"""A pattern's example, as it is typed."""

from tilesight.cli.views.words import Json
from tilesight.scoring.situation import FIELDS_BY_NAME


def as_arguments(example: Json) -> str:
    """The arguments of `tilesight score` that score it."""
    words = [f'"{example["hand"]}"']
    for name, value in example["situation"].items():
        flag = min(FIELDS_BY_NAME[name].flags, key=len)
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{flag.removeprefix('--')}")
        else:
            words += [flag, str(value)]
    return " ".join(words)
