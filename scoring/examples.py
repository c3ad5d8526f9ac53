"""A pattern's example, scored under a table's own rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.engine.evaluate import judge
from tilesight.scoring.engine.report import Report
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.notation import parse_tiles
from tilesight.scoring.hands.tiles import names_of
from tilesight.scoring.reference import Example, example_of
from tilesight.scoring.reference.examples import EXAMPLES
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import FIELDS_BY_NAME, Situation


@schema(properties=("conditions",))
class WorkedExample(NamedTuple):
    example: Example
    score: Report

    @property
    def conditions(self) -> list[Text]:
        """The winning tile and the example's situation, in words."""
        last = self.score.hand.winning_tile
        said = [_labelled(message("screen.winning_tile"), last.name)] if last else []
        return said + [_in_words(name, value) for name, value in self.example.situation.items()]


def worked_example(rules: RuleSet, pattern: Pattern) -> WorkedExample | None:
    """A hand that earns the pattern under these rules, with the pattern turned on; None if none is found.

    It is the reference's own, unless house rules spoil that. A hand that wins is preferred.
    """
    if not pattern.enabled:
        patterns = [replace(each, enabled=True) if each is pattern else each for each in rules.patterns]
        rules = replace(rules, patterns=tuple(patterns))
    too_small = None
    for example in _candidates(rules, pattern):
        hand = Hand.parse(example.hand)
        loose = [*hand.concealed, *filter(None, [hand.winning_tile])]
        if not (pattern.wins_alone or rules.is_complete(loose, len(hand.melds))):
            continue
        with suppress(TilesightError):  # its situation cannot arise under these rules
            report = judge(hand, rules, Situation.from_json(example.situation))
            if any(earned.id == pattern.id for earned, _ in report.patterns):
                if report.wins:
                    return WorkedExample(example, report)
                too_small = too_small or WorkedExample(example, report)
    return too_small


def _candidates(rules: RuleSet, pattern: Pattern) -> Iterator[Example]:
    """The pattern's own example; then that self-drawn, or with another pair; then all the others."""
    if own := example_of(*rules.book.origin(pattern)):
        yield own
        yield own._replace(situation={**own.situation, "self_drawn": True})
        yield from _with_other_pairs(rules, own)
    yield from EXAMPLES.values()


def _with_other_pairs(rules: RuleSet, example: Example) -> Iterator[Example]:
    hand = Hand.parse(example.hand)
    loose = [*hand.concealed, *filter(None, [hand.winning_tile])]
    for old in [tile for tile in dict.fromkeys(loose) if loose.count(tile) > 1]:
        for new in sorted(rules.shapes.pair_kinds):
            tiles = list(loose)
            for _ in range(2):
                tiles[tiles.index(old)] = new
            yield example._replace(hand=str(Hand(tiles[:-1], hand.melds, tiles[-1], hand.bonus)))


def _in_words(name: str, value: object) -> Text:
    field = FIELDS_BY_NAME[name]
    if field.kind == "flag":
        return field.label if value else message("situation.on_a_discard")
    if field.kind == "tiles":
        return _labelled(field.label, names_of(parse_tiles(str(value))))
    return _labelled(field.label, field.choice_label(str(value)) if field.choices else Text.plain(str(value)))


def _labelled(label: Text, text: Text) -> Text:
    return message("screen.labelled").format(label=label, text=text)
