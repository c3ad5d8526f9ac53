"""`tilesight rules`"""

from argparse import Namespace

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.base.schema import write
from tilesight.cli.arguments import JSON, Flag, command, switch
from tilesight.cli.terminal.output import print_json
from tilesight.cli.views.markdown import as_markdown
from tilesight.cli.views.rule_sets import show_catalogue, show_patterns, show_rule_set
from tilesight.scoring import RULE_NAMES, RuleSet, load_rules, rules_catalogue
from tilesight.scoring.rules.listing import is_called


@command(
    "[NAME|FILE]",
    Flag("name", nargs="?", metavar="NAME|FILE", help="a rule set, or a house-rules file"),
    Flag(
        "--find", metavar="WORDS", help="show the patterns with these words in a name, each with an example"
    ),
    switch("--markdown", "print the tables as a Markdown page"),
    JSON,
)
def rules(given: Namespace) -> None:
    """List the rule sets, or the patterns and options of one."""
    chosen = None if given.name is None else load_rules(given.name)
    if given.find is not None:
        return _find([chosen] if chosen else list(map(load_rules, RULE_NAMES)), given)
    data = chosen.to_json(given.language) if chosen else rules_catalogue(given.language)
    if given.json:
        print_json(data)
    elif given.markdown:
        print(as_markdown([data] if chosen else data["rules"]))
    elif chosen:
        show_rule_set(chosen, given.language)
    else:
        show_catalogue(data["rules"], given.language)
    return None


def _find(rule_sets: list[RuleSet], given: Namespace) -> None:
    found = {
        each: [p for p in each.patterns if is_called(each.book.listed(p), given.find)] for each in rule_sets
    }
    if not any(found.values()):
        raise TilesightError("unknown_pattern", message("rules.no_pattern").format(name=quoted(given.find)))
    for each, patterns in found.items():
        if patterns and given.json:
            print_json(
                {"rules": each.name, "patterns": write(list(map(each.book.listed, patterns)), given.language)}
            )
        elif patterns:
            show_patterns(each, patterns, given.language)
