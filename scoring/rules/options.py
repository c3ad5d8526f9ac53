"""What a table may choose within a rule set."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from tilesight.base.messages import message
from tilesight.base.messages.text import Text

MAX_STAKE = 1_000_000

Value = bool | float | str


@dataclass(frozen=True)
class Option:
    """A flag, a number or one of some choices, as its default shows."""

    name: str
    default: Value
    meaning: Text
    choices: dict[str, Text] = field(default_factory=dict)
    bounds: tuple[int, int] = (0, MAX_STAKE)
    is_stake: bool = False
    """Stakes are sums of money or chips, which may be fractions."""
    is_optional: bool = False
    """It has no value until the table gives it one."""

    @property
    def kind(self) -> str:
        return "choice" if self.choices else "flag" if isinstance(self.default, bool) else "number"


def choice(name: str, meaning: Text, choices: dict[str, Text]) -> Option:
    """The first choice is the default."""
    return Option(name, next(iter(choices)), meaning, choices)


def with_defaults(options: Iterable[Option], defaults: Mapping[str, Value]) -> tuple[Option, ...]:
    return tuple(replace(option, default=defaults.get(option.name, option.default)) for option in options)


def stake(name: str, default: float, meaning: Text) -> Option:
    return Option(name, default, meaning, is_stake=True)


def base_stake(default: float) -> Option:
    return stake("base", default, message("options.base"))


UNIT_STAKE = stake("unit", 1, message("options.unit"))


@dataclass(frozen=True)
class Settings:
    """The options of one rule set with the values that a table gave them."""

    options: tuple[Option, ...]
    chosen: dict[str, Value] = field(default_factory=dict)
    patterns_off: frozenset[str] = frozenset()

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    @cached_property
    def _values(self) -> dict[str, Value]:
        return {option.name: option.default for option in self.options} | self.chosen

    def get(self, name: str, absent: Value) -> Value:
        """The value of an option that some of a game's rule sets lack."""
        return self._values.get(name, absent)

    def number(self, name: str) -> float:
        return float(self[name])
