"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

Rules = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="A rule set (see `tilesight rules`) or a house-rules file."),
]
Tileset = Annotated[
    str | None, typer.Option(metavar="NAME", help="A tile set learnt with `tilesight learn`.")
]
Model = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="A model folder or an ONNX detector, in place of the shipped model."),
]
Annotate = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Save the photo with what was read drawn on it; a folder for several."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each input.")]
Language = Annotated[
    str | None,
    typer.Option(
        "--language", "--lang", metavar="TAG", help="en, zh-Hans or zh-Hant; by default the locale's."
    ),
]
