"""The arguments that `score`, `read` and `rules` share.

These three use argparse: importing Typer would take a third of the time in which a typed hand is due.
"""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

USAGE_ERROR = 2


class Command(ArgumentParser):
    """A parser with the function that it runs, which returns the exit status and describes the command."""

    def __init__(self, name: str, usage: str, action: Callable[[Namespace], int]) -> None:
        super().__init__(
            f"tilesight {name}",
            f"%(prog)s [OPTIONS] {usage}",
            (action.__doc__ or "").replace("\n    ", "\n"),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self._action = action
        self.add_argument("--json", action="store_true", help="print one line of JSON for each input")
        self.add_argument("--language", "--lang", metavar="TAG", help="en, zh-Hans or zh-Hant")

    def add_photo_options(self) -> None:
        self.add_argument("--rules", metavar="NAME|FILE", help="a rule set, or a house-rules file")
        self.add_argument("--tileset", metavar="NAME", help="a tile set learnt with `tilesight learn`")
        self.add_argument("--model", type=Path, metavar="PATH", help="a model folder or an ONNX detector")
        self.add_argument(
            "--annotate", type=Path, metavar="PATH", help="save the photo, marked up; a folder for several"
        )

    def run(self, arguments: list[str]) -> int:
        # Options may come between inputs, but that way of parsing does not understand `--`.
        parse = self.parse_args if "--" in arguments else self.parse_intermixed_args
        return self._action(parse(arguments, Namespace(refuse=self.error)))

    def error(self, message: str) -> NoReturn:
        self.exit(USAGE_ERROR, f"Error: {message}. See `{self.prog} --help`.\n")
