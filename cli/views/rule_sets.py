"""Rule sets, with their patterns and options."""

import json
from collections.abc import Iterable

from tilesight.base.schema import write
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.cli.views.reference import as_arguments
from tilesight.cli.views.words import Json, Screen, pictures
from tilesight.scoring import RuleSet
from tilesight.scoring.examples import worked_example
from tilesight.scoring.rules.patterns import Pattern


def show_catalogue(rule_sets: Iterable[Json], language: str) -> None:
    rows = [
        (rules["name"], rules["title"], rules["hand_size"], rules["minimum"] or "-", rules["limit"] or "-")
        for rules in rule_sets
    ]
    Screen(language).table(["name", "game", "hand_size", "minimum", "limit"], rows, right=(2, 3, 4))


def show_rule_set(rules: RuleSet, language: str) -> None:
    screen, described = Screen(language), rules.to_json(language)
    show_catalogue([described], language)
    patterns = [
        (screen.pattern_value(pattern), *screen.pattern_names(pattern), pattern["description"])
        for pattern in described["patterns"]
    ]
    print_table([screen.unit(rules), *screen.words("pattern", "", "condition")], patterns, right=(0,))
    for section in ("options", "stakes", "table", "payments"):
        if settings := described[section]:
            rows = [
                (each["name"], json.dumps(each["value"]), screen.option_meaning(each)) for each in settings
            ]
            screen.table([section, "value", "meaning"], rows)


def show_patterns(rules: RuleSet, patterns: Iterable[Pattern], language: str) -> None:
    """Each with its value at this table, what it absorbs, and an example that is scored there."""
    screen, labels = Screen(language), {each.id: each.name.render(language) for each in rules.patterns}
    for pattern in patterns:
        listed = write(rules.book.listed(pattern), language)
        print_line(" · ".join(filter(None, (rules.name, *screen.pattern_names(listed)))), "bold")
        print_line(listed["description"])
        print_line(screen.word("labelled", label=screen.unit(rules), text=screen.pattern_value(listed)))
        if listed["excludes"]:
            screen.line("excludes", screen.listed(map(labels.__getitem__, listed["excludes"])))
        if worked := worked_example(rules, pattern):
            screen.line("example", as_arguments(write(worked.example)))
            tiles = next(each.tiles for each in worked.score.scored_patterns if each.named.id == pattern.id)
            if codes := [tile.code for tile in tiles]:
                screen.line("earned_by", f"{screen.tile_names(codes)}  {pictures(codes)}")
        print_line()
