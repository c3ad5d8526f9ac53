"""What each built-in pattern means, what else players call it, and a hand that earns it.

An entry is filed under a pattern's id, or under `RULES.id` where one game differs from the others. The
descriptions are in the catalogues, as `pattern.KEY`.
"""

from collections.abc import Container

from tilesight.base.messages import catalogue, message
from tilesight.base.messages.text import Text
from tilesight.scoring.reference.examples import EXAMPLES, Example
from tilesight.scoring.reference.names import OTHER_NAMES, SAME_AS

__all__ = ["Example", "description_of", "example_of", "other_names_of"]


def description_of(rules: str, pattern_id: str) -> Text:
    """What this pattern of a built-in rule set means. It is empty for one that the reference lacks."""
    key = _key(rules, pattern_id, catalogue("en"), "pattern.")
    return message(key) if key else Text.plain("")


def example_of(rules: str, pattern_id: str) -> Example | None:
    """A hand that earns this pattern of a built-in rule set, once the pattern is turned on."""
    key = _key(rules, pattern_id, EXAMPLES)
    return EXAMPLES[key] if key else None


def other_names_of(rules: str, pattern_id: str) -> list[str]:
    """What players call this pattern, besides the names in its rule book."""
    key = _key(rules, pattern_id, OTHER_NAMES)
    return OTHER_NAMES[key].split() if key else []


def _key(rules: str, pattern_id: str, entries: Container[str], prefix: str = "") -> str | None:
    """The nearest key that has an entry. A variant, such as `riichi-3`, shares those of its game."""
    game = rules.rsplit("-", 1)[0]
    for key in (f"{rules}.{pattern_id}", f"{game}.{pattern_id}", pattern_id):
        for each in (key, SAME_AS.get(key)):
            if each and prefix + each in entries:
                return prefix + each
    return None
