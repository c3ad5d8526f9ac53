"""What stays the same through a game."""

from typing import NamedTuple

from tilesight.base.messages.text import Text
from tilesight.scoring.game.form import Form
from tilesight.scoring.rules.ruleset import RuleSet


class Setting(NamedTuple):
    rules: RuleSet
    names: tuple[Text, ...]
    lenient: bool = False
    """Whether answers are taken as they were in format 2 of the score sheet, which checked less."""


class SheetForm(Form):
    """A form made from a `Setting`, which therefore has the whole rule set."""

    rules: RuleSet
