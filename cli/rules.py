"""`tilesight rules`"""

from typing import Annotated

import typer

from tilesight.cli import options
from tilesight.cli.output import choose_language, print_json
from tilesight.scoring import load_rules, rules_catalogue


def rules(
    name: Annotated[str | None, typer.Argument(metavar="[NAME|FILE]")] = None,
    as_json: options.Json = False,
    language: options.Language = None,
) -> None:
    """List the rule sets; or the patterns and options of one, or of a house-rules file."""
    tongue = choose_language(language)
    data = rules_catalogue(tongue) if name is None else load_rules(name).to_json(tongue)
    if as_json:
        print_json(data)
        return
    from tilesight.cli.display import show_catalogue, show_rule_set

    (show_catalogue if name is None else show_rule_set)(data, tongue)
