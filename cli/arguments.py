"""How a command and its flags are declared, and the flags that several commands share.

This is argparse, since importing a framework would take a third of the time in which a typed hand is due.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from tilesight.base.inputs import narrow
from tilesight.cli.terminal.output import (
    choose_language,
    print_error,
    printable,
    system_error,
    warnings_as_remarks,
)
from tilesight.scoring import LANGUAGES, Text, TilesightError

USAGE_ERROR = 2

Action = Callable[[Namespace], int | None]
"""Gives the exit status, or None for 0. A `TilesightError` is printed as one line, with status 1."""


class UsageError(Exception):
    """Flags that are missing, or that do not go together."""


class Flag:
    """A flag or a positional argument. `options` are those of argparse's `add_argument`.

    `section` is its heading in the help, and `setting` an environment variable that gives its default.
    """

    def __init__(self, *names: str, help: str, section: str = "", setting: str = "", **options: Any) -> None:
        self.names, self.help, self.section, self.setting, self.options = (
            names,
            help,
            section,
            setting,
            options,
        )

    def keywords(self) -> dict[str, Any]:
        default = {"default": value} if (value := os.environ.get(self.setting)) else {}
        return {**self.options, **default, "help": self.help.replace("%", "%%")}


def switch(name: str, help: str) -> Flag:
    return Flag(name, action="store_true", help=help)


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = narrow(text).strip()
        if len(digits) > len(str(highest)) or not digits.isdecimal() or not lowest <= int(digits) <= highest:
            raise ArgumentTypeError(f"give a whole number from {lowest} to {highest}")
        return int(digits)

    return read


def bad_option(reason: Text) -> TilesightError:
    return TilesightError("bad_option", reason)


LANGUAGE = Flag("--language", "--lang", metavar="TAG", help=", ".join(LANGUAGES))
JSON = switch("--json", "print one line of JSON for each input")
RULES = Flag("--rules", metavar="NAME|FILE", help="a rule set, or a house-rules file")
TILESET = Flag("--tileset", metavar="NAME", help="a tile set learnt with `tilesight learn`")
MODEL = Flag("--model", type=Path, metavar="PATH", help="a model folder or an ONNX detector")
ANNOTATE = Flag("--annotate", metavar="PATH", help="save the photo, marked up; a folder for several")
REGION = Flag("--region", metavar="L,T,R,B", help="look only there, in the upright photo's pixels")
OVERWRITE = switch("--overwrite", "let --annotate replace a file that tilesight did not make")


class Command(NamedTuple):
    usage: str
    flags: tuple[Flag, ...]
    action: Action

    def run(self, name: str, arguments: list[str]) -> int:
        parser = self._parser(name)
        # Options may come between inputs, but that way of parsing does not understand `--`.
        parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
        given = parse(arguments, Namespace(json=False))
        given.language = choose_language(given.language)
        try:
            with warnings_as_remarks(given.language):
                return self.action(given) or 0
        except UsageError as error:
            parser.error(str(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            print_error(system_error(error), language=given.language)
        except TilesightError as error:
            print_error(error, as_json=given.json, language=given.language)
        return 1

    def _parser(self, name: str) -> ArgumentParser:
        parser = Parser(
            f"tilesight {name}",
            f"%(prog)s [OPTIONS] {self.usage}",
            (self.action.__doc__ or "").replace("\n    ", "\n"),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        titles = dict.fromkeys(flag.section for flag in self.flags if flag.section)
        sections = {title: parser.add_argument_group(title) for title in titles}
        for flag in (*self.flags, LANGUAGE):
            sections.get(flag.section, parser).add_argument(*flag.names, **flag.keywords())
        return parser


def command(usage: str, *flags: Flag) -> Callable[[Action], Command]:
    """Makes a command of a function, whose docstring is its help. Every command takes `--language`."""
    return lambda action: Command(usage, flags, action)


class Parser(ArgumentParser):
    """A mistake gets one line, without the usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(USAGE_ERROR, f"Error: {printable(message)}. See `{self.prog} --help`.\n")

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file, flush=True)  # argparse would hide a failed write
