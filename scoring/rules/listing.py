"""A rule set and its patterns as the JSON has them, with the reference's words and examples."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple
from unicodedata import normalize

from tilesight.base.messages import COMMA, message
from tilesight.base.messages.text import LANGUAGES, Text
from tilesight.base.schema import FLAT, SPARSE, schema
from tilesight.scoring.reference import Example, description_of, example_of, other_names_of
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.patterns import Pattern

_OptionValue = Annotated[Any, "As `kind` says. Under `payments`, null while the rule set's own holds."]
_HIRAGANA_AS_KATAKANA = {letter: letter + 0x60 for letter in range(ord("ぁ"), ord("ゖ") + 1)}


@schema()
class NamedPattern(NamedTuple):
    id: str
    """Permanent: house rules and programs refer to it."""
    name: str
    name_zh: Text
    name_ja: str
    romaji: str | None
    label: Text
    """The name to show first in the request's language."""
    value: int
    description: Text


@schema("Pattern")
class ListedPattern(NamedTuple):
    named: Annotated[NamedPattern, FLAT]
    open_value: int | None
    """Its value in a hand with a claimed set; null if it has none."""
    excludes: list[str]
    enabled: bool
    names: list[str]
    """Everything that it is called, in any language, for searching."""
    example: Example | None
    """It earns the pattern under the built-in rules. `POST /v1/rules/example` finds one for house rules."""


@schema()
class Choice(NamedTuple):
    value: str
    label: Text


@schema("Option")
class ListedOption(NamedTuple):
    name: str
    kind: str
    """`flag`, `number` or `choice`."""
    default: _OptionValue
    value: _OptionValue
    description: Text
    choices: Annotated[tuple[Choice, ...], SPARSE] = ()
    lowest: Annotated[float | None, SPARSE] = None
    highest: Annotated[float | None, SPARSE] = None


@schema("RuleSet")
class ListedRules(NamedTuple):
    name: str
    title: Text
    extends: str | None
    game: str
    """`mahjong` or `xiangqi`."""
    hand_size: int
    players: int
    unit: str
    minimum: int
    limit: int | None
    fields: Sequence[str]
    """The fields of the situation that it reads."""
    events: Sequence[str]
    """The kinds of outcome that `/v1/game` takes under it."""
    event_fields: Sequence[str]
    """The further fields of an outcome that it reads."""
    has_red_fives: bool
    tiles: dict[str, int]
    """How many there are of each kind."""
    patterns: list[ListedPattern]
    options: list[ListedOption]
    stakes: list[ListedOption]
    table: list[ListedOption]
    payments: list[ListedOption]


def listed_options(settings: Settings, *, stakes: bool | None = None) -> list[ListedOption]:
    """The options with the table's values: only the stakes, only the others, or by default all."""
    listed = []
    for option in settings.options:
        default = None if option.is_optional else option.default
        value = settings.chosen.get(option.name, default)
        choices = tuple(Choice(*each) for each in option.choices.items())
        bounds = option.bounds if option.kind == "number" else (None, None)
        if stakes in (None, option.is_stake):
            listed.append(
                ListedOption(option.name, option.kind, default, value, option.meaning, choices, *bounds)
            )
    return listed


class RuleBook(NamedTuple):
    """Names and describes the patterns of one game."""

    name: str
    """Of the built-in rule set."""
    script: str
    """The form of Chinese in which its players write."""

    def named(self, pattern: Pattern) -> NamedPattern:
        chinese = {
            tag: pattern.name.render(tag if tag.startswith("zh") else self.script) for tag in LANGUAGES
        }
        return NamedPattern(
            pattern.id,
            pattern.english,
            Text.of(chinese),
            pattern.name.render("ja"),
            pattern.romaji or None,
            pattern.name,
            pattern.value,
            Text.plain(pattern.meaning) if pattern.meaning else description_of(*self.origin(pattern)),
        )

    def listed(self, pattern: Pattern) -> ListedPattern:
        names = [pattern.id, *map(pattern.name.render, LANGUAGES), pattern.romaji]
        names += other_names_of(*self.origin(pattern))
        return ListedPattern(
            self.named(pattern),
            None if pattern.closed_only else max(0, pattern.value - pattern.open_loses),
            pattern.excludes.split(),
            pattern.enabled,
            list(dict.fromkeys(filter(None, names))),
            None if pattern.origin or pattern.meaning else example_of(self.name, pattern.id),
        )

    def origin(self, pattern: Pattern) -> tuple[str, str]:
        """The rule set and the id under which the reference has this pattern."""
        lender, _, its_id = pattern.origin.partition(".")
        return lender or self.name, its_id or pattern.id


def in_a_sentence(patterns: Iterable[Pattern]) -> Text:
    """The patterns' names, listed. English uses a yaku's Japanese name, as its players do."""
    names = [
        Text.of(
            {tag: pattern.name.render(tag) for tag in LANGUAGES} | {"en": pattern.romaji or pattern.english}
        )
        for pattern in patterns
    ]
    if len(names) < 2:
        return COMMA.join(names)
    return message("explain.and").format(others=COMMA.join(names[:-1]), last=names[-1])


def is_called(pattern: ListedPattern, words: str) -> bool:
    """Whether one of its names holds these words, whatever their case, width, spacing or kana."""
    return any(_letters(words) in _letters(name) for name in pattern.names)


def _letters(name: str) -> str:
    folded = normalize("NFKC", name).lower().translate(_HIRAGANA_AS_KATAKANA).replace("honour", "honor")
    return "".join(filter(str.isalnum, folded))
