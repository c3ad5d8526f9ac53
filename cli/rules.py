"""`tilesight rules`"""

from argparse import Namespace

from tilesight.cli.arguments import Command
from tilesight.cli.display import show_catalogue, show_rule_set
from tilesight.cli.markdown import as_markdown
from tilesight.cli.output import choose_language, print_json
from tilesight.scoring import load_rules, rules_catalogue


def _rules(given: Namespace) -> int:
    """List the rule sets, or the patterns and options of one."""
    language = choose_language(given.language)
    data = rules_catalogue(language) if given.name is None else load_rules(given.name).to_json(language)
    if given.json:
        print_json(data)
    elif given.markdown:
        print(as_markdown(data.get("rules", [data])))
    else:
        (show_catalogue if given.name is None else show_rule_set)(data, language)
    return 0


command = Command("rules", "[NAME|FILE]", _rules)
command.add_argument("name", nargs="?", metavar="NAME|FILE", help="a rule set, or a house-rules file")
command.add_argument("--markdown", action="store_true", help="print the tables as a Markdown page")
