"""The `tilesight` command: a table of subcommands, of which only the one that runs is imported.

To add one, write a function under `arguments.command` in `commands/`, and add a line to `COMMANDS`: its
name, `module:function` and a summary.
"""

import os
import sys
from argparse import Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from glob import glob
from importlib import import_module
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword, nearest
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.cli.arguments import USAGE_ERROR, Command, Parser
from tilesight.cli.terminal.output import discard_output, prepare_streams, print_error, system_error

COMMANDS = {
    "score": ("score:score_hands", "Score a photo of a hand, or a typed one."),
    "advise": ("advise:advise", "Say what to discard, and what a hand is waiting for."),
    "read": ("read:read", "List the tiles in any picture."),
    "rules": ("rules:rules", "List the rule sets, or one's patterns and options."),
    "sheet": ("sheet:sheet", "Print the standings of saved games."),
    "serve": ("serve:serve", "Run the REST service and the phone page."),
    "learn": ("learn:learn", "Learn a new tile set from photos of it."),
    "tilesets": ("tilesets:list_sets", "List, improve, remove, restore, export and import tile sets."),
    "label": ("label:label", "Label photos as a dataset to train on."),
    "train": ("train:train", "Train the networks on labelled photos."),
    "eval": ("evaluate:evaluate", "Measure recognition on labelled photos."),
    "render": ("render:render", "Render table scenes with their labels."),
}
SUBCOMMANDS = {
    "tilesets list": "tilesets:list_sets",
    "tilesets improve": "tilesets:improve",
    "tilesets remove": "tilesets:remove",
    "tilesets restore": "tilesets:restore",
    "tilesets export": "tilesets:export",
    "tilesets import": "tilesets:import_set",
}

_ABOUT = """\
Photograph a mahjong or Xiangqi mahjong hand; learn whether it wins and what it scores.

  tilesight score photo.jpg
  tilesight score "[777z] 567m 123345p 2m +2m 15f" --seat east --self-drawn"""
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> None:
    name, *rest = (_typed_arguments() if arguments is None else arguments) or ["--help"]
    try:
        prepare_streams()
        status = _run(["--help"] if name == "help" else [name, *rest])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        discard_output()
        status = _PIPE_CLOSED
    except OSError as error:
        print_error(system_error(error))
        status = 1
    except TilesightError as error:
        print_error(error, as_json="--json" in rest and sys.stdout is not None)
        status = 1
    sys.exit(status)


def _typed_arguments() -> list[str]:
    """Windows' shells leave `*.jpg` for the program to expand."""
    if os.name != "nt":
        return sys.argv[1:]
    return [path for word in sys.argv[1:] for path in ("*" in word and sorted(glob(word))) or [word]]  # noqa: PTH207


class _Unparsed(Parser):
    """Keeps a command's arguments for its own parser, which needs its module."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        return Namespace(arguments=args), []


def _run(words: Sequence[str]) -> int:
    if not (words[0] in COMMANDS or words[0].startswith("-")):
        unknown = message("command.unknown").format(
            name=quoted(words[0]), nearest=nearest(keyword(words[0]), COMMANDS)
        )
        print_error(TilesightError("unknown_command", unknown))
        return USAGE_ERROR
    parser = Parser("tilesight", description=_ABOUT, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(title="commands", dest="name", metavar="COMMAND", parser_class=_Unparsed)
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    given = parser.parse_args(words)
    if given.version or not given.name:
        from importlib.metadata import version

        print(f"tilesight {version('tilesight')}")
        return 0
    name, place = given.name, COMMANDS[given.name][0]
    # Its flags may come before a second word, as in `tilesets --json remove ivory`.
    if word := next((word for word in given.arguments if f"{name} {word}" in SUBCOMMANDS), None):
        given.arguments.remove(word)
        name = f"{name} {word}"
        place = SUBCOMMANDS[name]
    module, _, function = place.partition(":")
    command: Command = getattr(import_module(f"tilesight.cli.commands.{module}"), function)
    return command.run(name, given.arguments)
