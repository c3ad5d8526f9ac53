"""Rule sets as a Markdown page, which is how `docs/patterns.md` is made."""

import json
from collections.abc import Iterable, Iterator

from tilesight.cli.terminal.output import printable
from tilesight.cli.views.reference import as_arguments
from tilesight.cli.views.words import Json, Screen

_HEAD = """\
# Patterns and options

Printed by `tilesight rules --markdown` from the definitions that score. A house-rules file names a pattern
by its id. A pattern marked "off" scores only once house rules turn it on. A second figure is the value in
an open hand, and a pattern marked "closed" has none. An example is what to give `tilesight score`, beside
`--rules`."""
_ENGLISH = Screen("en")


def as_markdown(rule_sets: list[Json]) -> str:
    return "\n\n".join((_HEAD, *(block for rules in rule_sets for block in _blocks(rules))))


def _blocks(rules: Json) -> Iterator[str]:
    names = {pattern["id"]: pattern["name"] for pattern in rules["patterns"]}
    yield f"## `{rules['name']}`: {rules['title']}"
    yield (
        f"A hand is {rules['hand_size']} tiles. "
        f"Minimum: {rules['minimum'] or 'none'}. Limit: {rules['limit'] or 'none'}."
    )
    yield _table(
        (rules["unit"].capitalize(), "Pattern", "Also called", "Id", "Meaning", "Example", "Excludes"),
        (
            (
                _ENGLISH.pattern_value(pattern),
                *_ENGLISH.pattern_names(pattern),
                f"`{pattern['id']}`",
                pattern["description"],
                f"`{as_arguments(pattern['example'])}`" if pattern["example"] else "",
                ", ".join(names[other] for other in pattern["excludes"]),
            )
            for pattern in rules["patterns"]
        ),
    )
    yield _table(
        ("Setting", "Value", "Meaning"),
        (
            (
                f"`{section}.{option['name']}`",
                f"`{json.dumps(option['value'])}`",
                _ENGLISH.option_meaning(option),
            )
            for section in ("options", "stakes", *(("table", "payments") if rules["extends"] else ()))
            for option in rules[section]
        ),
    )


def _table(headings: tuple[str, ...], rows: Iterable[Iterable[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: object) -> str:
    """House rules name their own patterns."""
    return printable(str(value)).replace("|", r"\|").replace("<", "&lt;")
