"""The `patterns` of house rules: changed, borrowed from another rule set, or the table's own."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.house.checks import (
    MAX_VALUE,
    entries,
    expected,
    flag,
    listed,
    one_line,
    refusal,
    whole,
)
from tilesight.scoring.rules.house.conditions import ConditionReader, find_pattern, holds
from tilesight.scoring.rules.patterns import Pattern, Requirement
from tilesight.scoring.rules.registry import RULE_NAMES, build, built_in, rule_name
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.shapes.splits import KNITTED, KNITTED_STRAIGHT, ORPHANS, PAIRS, PAIRS_AND_PUNG, SETS

MAX_ADDED = 30
MAX_EXCLUDED = 120

_CHANGES = ("value", "enabled", "excludes", "counts_towards_minimum")
_NAMES = ("name", "name_zh", "name_zh_hant", "name_ja", "description")
_KEYS = (*_CHANGES, *_NAMES, "from", "pattern", "when", "each")
_TESTS_PER_CONDITION = 3
_HAND_SIZES = {PAIRS: (8, 14), PAIRS_AND_PUNG: (17,), ORPHANS: (14,), KNITTED: (14,), KNITTED_STRAIGHT: (14,)}


class Entry(NamedTuple):
    """What house rules say of one pattern, with `3` and `true` written out as tables."""

    where: str
    key: str
    given: dict[str, Any]

    @property
    def is_own(self) -> bool:
        return "when" in self.given or "each" in self.given

    @property
    def is_added(self) -> bool:
        return self.is_own or "from" in self.given


def read_entries(base: RuleSet, data: object) -> dict[str, Entry]:
    """By id. A pattern of the rule set may also be called by its Chinese or Japanese name."""
    if not isinstance(data, Mapping):
        raise expected("patterns", message("input.object"), data)
    known, found = _by_name(base.patterns), {}
    for key, value in data.items():
        if value is None:
            continue
        key = one_line("patterns", key)
        where = f"patterns.{key}"
        entry = Entry(where, key, _written_out(where, value))
        pattern = known.get(key) or known.get(keyword(key)) if entry.is_added else _built_in(key, base, known)
        pattern_id = pattern.id if pattern else "_".join(keyword(key).split()) or "_"
        if pattern_id in found:
            raise refusal(where, message("house_rules.twice"))
        found[pattern_id] = entry
    if sum(entry.is_added for entry in found.values()) > MAX_ADDED:
        raise refusal("patterns", message("house_rules.too_many_added").format(limit=MAX_ADDED))
    return found


def switched_off(found: Mapping[str, Entry]) -> frozenset[str]:
    return frozenset(name for name, entry in found.items() if not entry.given["enabled"])


def with_patterns(rules: RuleSet, found: Mapping[str, Entry]) -> RuleSet:
    added = {}
    table = {pattern.id: pattern for pattern in rules.patterns}
    played = frozenset({*table, *found}) - switched_off(found)
    for name, (where, key, given) in found.items():
        if "from" in given:
            added[name] = replace(_borrowed(where, key, given, rules, played), id=name)
    parts = _by_name({**table, **added}.values())
    for name, entry in found.items():
        if entry.is_own:
            added[name] = _own_pattern(entry.where, name, entry.key, entry.given, parts)
    patterns = _merged(rules.patterns, added)
    known = _by_name(patterns)
    patterns = [_changed(pattern, found.get(pattern.id), known) for pattern in patterns]
    rules = replace(rules, patterns=_excluders_first(patterns))
    return _with_added(rules, {name: found[name].where for name in added}) if added else rules


def _written_out(where: str, value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        if isinstance(value, bool) or keyword(value).isalpha():
            return {"enabled": flag(where, value)}
        return {"enabled": True, "value": whole(where, value, 0, MAX_VALUE)}
    given = entries(where, value, _KEYS)
    is_own = "when" in given or "each" in given
    if is_own and "from" in given:
        raise refusal(where, message("house_rules.one_key").format(keys="from, when"))
    if is_own and "value" not in given:
        raise refusal(where, message("house_rules.needs").format(key="value"))
    if "pattern" in given and "from" not in given:
        raise refusal(where, message("house_rules.needs").format(key="from"))
    if "value" in given:
        given["value"] = whole(f"{where}.value", given["value"], 0, MAX_VALUE)
    return {**given, "enabled": flag(f"{where}.enabled", given.get("enabled", True))}


def _built_in(key: str, base: RuleSet, known: Mapping[str, Pattern]) -> Pattern:
    """The rule set's pattern of this name. If another rule set has it, the refusal says to borrow it."""
    try:
        return find_pattern("patterns", key, known)
    except TilesightError as error:
        for other in map(built_in, RULE_NAMES):
            if other.game == base.game and _by_name(other.patterns).keys() & {key, keyword(key)}:
                hint = message("house_rules.borrow_it").format(unknown=error.message, rules=other.name)
                raise TilesightError(error.code, hint, error.fields) from None
        raise


def _merged(patterns: Iterable[Pattern], added: Mapping[str, Pattern]) -> list[Pattern]:
    """An added pattern takes the place of one with its id, or else goes where its value puts it."""
    merged = [added.get(pattern.id, pattern) for pattern in patterns]
    for new in added.values():
        if all(pattern.id != new.id for pattern in merged):
            below = (place for place, old in enumerate(merged) if old.value < new.value or old.doubles)
            merged.insert(next(below, len(merged)), new)
    return merged


def _changed(pattern: Pattern, entry: Entry | None, known: Mapping[str, Pattern]) -> Pattern:
    if entry is None:
        return pattern
    where, _, given = entry
    changes: dict[str, Any] = {name: given[name] for name in ("value", "enabled") if name in given}
    if "counts_towards_minimum" in given:
        counts = flag(f"{where}.counts_towards_minimum", given["counts_towards_minimum"])
        changes["outside_minimum"] = not counts
    if "excludes" in given:
        names = listed(f"{where}.excludes", given["excludes"], MAX_EXCLUDED)
        changes["excludes"] = " ".join(find_pattern(f"{where}.excludes", name, known).id for name in names)
    elif entry.is_added:
        changes["excludes"] = " ".join(n for n in pattern.excludes.split() if n in known and n != pattern.id)
    return replace(pattern, **changes, **_names(where, given))


def _names(where: str, given: Mapping[str, Any]) -> dict[str, Any]:
    fields = {"name": "english", "name_ja": "japanese"}
    names = {field: one_line(f"{where}.{key}", given[key]) for key, field in fields.items() if key in given}
    if scripts := [one_line(f"{where}.{key}", given[key]) for key in _NAMES[1:3] if key in given]:
        names["chinese"] = " ".join("".join(script.split()) for script in scripts)
    if "description" in given:
        names["meaning"] = one_line(f"{where}.description", given["description"], 200)
    return names


def _excluders_first(patterns: list[Pattern]) -> tuple[Pattern, ...]:
    """A pattern can exclude only those below it, so each moves up just as far as it must."""
    excluders: dict[str, list[Pattern]] = {pattern.id: [] for pattern in patterns}
    for pattern in patterns:
        for name in pattern.excludes.split():
            excluders[name].append(pattern)
    ordered: dict[str, Pattern] = {}

    def place(pattern: Pattern, path: tuple[str, ...]) -> None:
        if pattern.id in path:
            circle = ", ".join(path[path.index(pattern.id) :])
            raise refusal("patterns", message("house_rules.circle").format(patterns=circle))
        if pattern.id not in ordered:
            for excluder in excluders[pattern.id]:
                place(excluder, (*path, pattern.id))
            ordered[pattern.id] = pattern

    for pattern in patterns:
        place(pattern, ())
    return tuple(ordered.values())


def _by_name(patterns: Iterable[Pattern]) -> dict[str, Pattern]:
    """By their ids, and by their Chinese and Japanese names."""
    listed = list(patterns)
    names = {name: p for p in listed for name in (p.japanese, keyword(p.romaji)) if name}
    names |= {name: p for p in listed for name in p.chinese.split()}
    return names | {pattern.id: pattern for pattern in listed}


def _borrowed(
    where: str, key: str, given: Mapping[str, Any], rules: RuleSet, played: frozenset[str]
) -> Pattern:
    """The pattern of another rule set. `played` are the table's, and only those can use up a set."""
    try:
        lender = built_in(rule_name(given["from"]))
    except TilesightError as error:
        raise refusal(f"{where}.from", error.message) from None
    if lender.game != rules.game:
        raise refusal(f"{where}.from", message("house_rules.other_game").format(rules=lender.name))
    name = find_pattern(where, given.get("pattern", key), _by_name(lender.patterns)).id
    unplayed = frozenset(pattern.id for pattern in lender.patterns) - played - {name}
    patterns = {pattern.id: pattern for pattern in build(lender.name, {}, unplayed).patterns}
    pattern = patterns[name]
    if lender.extremes and pattern.outside_minimum:
        raise refusal(where, message("house_rules.not_lent").format(rules=lender.name))
    # Seven shifted pairs is a kind of seven pairs, and needs that shape.
    forms = (patterns[other].form for other in pattern.excludes.split())
    form = pattern.form or next((each for each in forms if each and _fits(each, rules)), None)
    return replace(pattern, form=form, origin=f"{lender.name}.{name}")


def _own_pattern(
    where: str, name: str, key: str, given: Mapping[str, Any], parts: Mapping[str, Pattern]
) -> Pattern:
    reader = ConditionReader(parts)
    when = reader.when(f"{where}.when", given.get("when", {}))
    each = reader.each(f"{where}.each", given["each"]) if "each" in given else None
    if len(forms := reader.shapes - {SETS}) > 1:
        raise refusal(f"{where}.when", message("house_rules.one_shape"))
    stated = {word: given[word] for word in ("when", "each") if word in given}
    return Pattern(
        name,
        given["value"],
        key.replace("_", " "),
        "",
        meaning=json.dumps(stated, ensure_ascii=False, default=dict),
        play=lambda w: when(w) and (each(w) if each else 1),
        reads=" ".join(sorted(reader.reads)),
        checks=1 + _TESTS_PER_CONDITION * reader.checks,
        form=next(iter(forms), None),
    )


def _with_added(rules: RuleSet, places: Mapping[str, str]) -> RuleSet:
    """`places` has the key under which each added pattern was written."""
    added = [pattern for pattern in rules.patterns if pattern.id in places and pattern.enabled]
    for pattern in added:
        if pattern.form and not _fits(pattern.form, rules):
            raise refusal(places[pattern.id], message("house_rules.no_fit").format(size=rules.hand_size))
    played = {pattern.form for pattern in rules.patterns if pattern.enabled and pattern.id not in places}
    new_forms = {pattern.form for pattern in added} - played - {None}

    def earns_its_shape(win: Win) -> bool:
        form = win.tiles.form
        return form not in new_forms or any(p.form == form and holds(p, win) for p in added)

    shape = [Requirement("wrong_shape", message("faults.wrong_shape"), earns_its_shape)] if new_forms else []
    return replace(
        rules,
        requirements=(*rules.requirements, *shape),
        has_red_fives=rules.has_red_fives or any("red_fives" in pattern.inputs for pattern in added),
    )


def _fits(form: str, rules: RuleSet) -> bool:
    return rules.hand_size in _HAND_SIZES[form]
