"""The usual stakes and rule books, by name. Each is a few keys of house rules."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import Json, OneOf, read, schema
from tilesight.scoring.rules.builtin.riichi.profiles import PROFILES, ROUNDS
from tilesight.scoring.rules.in_force import house_rules_of, in_force, with_keys
from tilesight.scoring.rules.loading import read_rules
from tilesight.scoring.rules.registry import built_in
from tilesight.scoring.rules.ruleset import RuleSet


class _Group(NamedTuple):
    """Presets of which a table takes one."""

    name: str
    presets: Mapping[str, tuple[Text, Json]]
    """By name, each one's title and the keys that it sets."""
    clears: Iterable[str] = ()
    """Keys of house rules that would overrule it."""


def _one_key(name: str, key: str, titles: Mapping[object, Text], clears: Iterable[str] = ()) -> _Group:
    return _Group(name, {f"{name}_{value}": (title, {key: value}) for value, title in titles.items()}, clears)


def _titles(prefix: str, values: Iterable[str]) -> dict[object, Text]:
    return {value: message(f"{prefix}.{value}") for value in values}


_HONG_KONG_UNITS = {"25_50": 0.5, "50_1": 1, "1_2": 2}
_TAIWAN_SUMS = ((5, 1), (30, 10), (50, 20), (100, 20), (200, 50), (300, 100))

_HONG_KONG = (
    _Group(
        "stakes",
        {
            f"stakes_{name}": (message(f"stakes.hong_kong.{name}"), {"stakes.unit": unit})
            for name, unit in _HONG_KONG_UNITS.items()
        },
    ),
    _one_key("limit", "limit", {n: message("stakes.faan").format(n=n) for n in (8, 10, 13)}),
    _one_key(
        "discard",
        "options.discard",
        _titles("stakes.discard", ("alone", "shared")),
        ("payments.discarder", "payments.others"),
    ),
    _one_key(
        "scale",
        "options.scale",
        _titles("stakes.scale", ("half_spicy", "full_spicy")),
        ("payments.table", "payments.doubling"),
    ),
)
_TAIWAN = _Group(
    "stakes",
    {
        f"stakes_{base}_{unit}": (
            message("stakes.taiwan").format(base=base, unit=unit),
            {"stakes.base": base, "stakes.unit": unit},
        )
        for base, unit in _TAIWAN_SUMS
    },
)
_SEATS = _Group(
    "seats",
    {
        f"seats_{name}": (message(f"stakes.seats.{name}"), {"table.official_moves": name == "move"})
        for name in ("stay", "move")
    },
)
_PROFILE = _one_key(
    "profile",
    "options.profile",
    _titles("riichi.profile", PROFILES),
    {f"options.{name}" for changes in PROFILES.values() for name in changes},
)
_LENGTH = _one_key("length", "options.length", _titles("riichi.length", ROUNDS))

_GROUPS = {
    "hong-kong": _HONG_KONG,
    "taiwan": (_TAIWAN,),
    "mcr": (_SEATS,),
    "mcr-wmo": (_SEATS,),
    "riichi": (_PROFILE, _LENGTH),
    "riichi-3": (_LENGTH,),
}


@schema()
class Preset(NamedTuple):
    name: str
    """Send it as `preset`."""
    title: Text
    chosen: bool
    """Whether it is in force."""


@schema()
class PresetGroup(NamedTuple):
    group: str
    title: Text
    choices: list[Preset]


def presets_of(rules: RuleSet) -> list[PresetGroup]:
    """The presets that these rules offer. In each group one at most is chosen."""
    values, written = in_force(rules), house_rules_of(rules)

    def is_chosen(group: _Group, keys: Json) -> bool:
        parts = (key.partition(".") for key in group.clears)
        is_overruled = any(name in written.get(section, ()) for section, _, name in parts)
        return keys.items() <= values.items() and not is_overruled

    return [
        PresetGroup(
            group.name,
            message(f"stakes.group.{group.name}"),
            [Preset(name, title, is_chosen(group, keys)) for name, (title, keys) in group.presets.items()],
        )
        for group in _groups(rules)
    ]


def with_preset(rules: RuleSet, name: str) -> RuleSet:
    """The rules with this preset on top. Where nothing is left to change, they are the built-in ones."""
    groups = {preset: group for group in _groups(rules) for preset in group.presets}
    group = groups[name := _known(name, groups)]
    base = built_in(rules.extends or rules.name)
    usual = in_force(base)
    keys = {key: None if value == usual[key] else value for key, value in group.presets[name][1].items()}
    house = with_keys(rules, dict.fromkeys(group.clears) | keys)
    return base if house.keys() == {"extends"} else read_rules(house)


def _known(name: str, names: Iterable[str]) -> str:
    known: str = read(Annotated[str, OneOf(tuple(names))], name, "bad_request", "preset")
    return known


def _groups(rules: RuleSet) -> tuple[_Group, ...]:
    return _GROUPS.get(rules.extends or rules.name, ())
