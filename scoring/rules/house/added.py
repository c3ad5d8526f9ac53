"""Patterns that house rules add to a rule set, and what the rule set must gain to score them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.house.checks import refusal
from tilesight.scoring.rules.house.conditions import ConditionReader, Needs, find_pattern, holds
from tilesight.scoring.rules.patterns import Pattern, Requirement
from tilesight.scoring.rules.registry import build, built_in, rule_name
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.shapes.splits import KNITTED, KNITTED_STRAIGHT, ORPHANS, PAIRS, PAIRS_AND_PUNG, SETS

_HAND_SIZES = {PAIRS: (8, 14), PAIRS_AND_PUNG: (17,), ORPHANS: (14,), KNITTED: (14,), KNITTED_STRAIGHT: (14,)}
_READ_BY_NO_PATTERN = {"wilds", "liable", "already_won", "declared_total", "honba", "riichi_sticks"}
_DORA_FIELDS = {"dora_indicators", "ura_indicators", "norths"}


def by_name(patterns: Iterable[Pattern]) -> dict[str, Pattern]:
    """By their ids, and by their Chinese and Japanese names."""
    listed = list(patterns)
    names = {name: p for p in listed for name in (p.japanese, keyword(p.romaji)) if name}
    names |= {name: p for p in listed for name in p.chinese.split()}
    return names | {pattern.id: pattern for pattern in listed}


def borrowed(
    where: str, key: str, given: Mapping[str, Any], rules: RuleSet, played: frozenset[str], needs: Needs
) -> Pattern:
    """`played` are the table's patterns: the lender's others cannot have used up a set."""
    try:
        lender = built_in(rule_name(given["from"]))
    except TilesightError as error:
        raise refusal(f"{where}.from", error.message) from None
    if lender.game != rules.game:
        raise refusal(f"{where}.from", message("house_rules.other_game").format(rules=lender.name))
    name = find_pattern(where, given.get("pattern", key), by_name(lender.patterns)).id
    unplayed = frozenset(pattern.id for pattern in lender.patterns) - played - {name}
    patterns = {pattern.id: pattern for pattern in build(lender.name, {}, unplayed).patterns}
    pattern = patterns[name]
    if lender.extremes and pattern.outside_minimum:
        raise refusal(where, message("house_rules.not_lent").format(rules=lender.name))
    if pattern.play:
        needs.asks.update(set(lender.asks) - _READ_BY_NO_PATTERN - _DORA_FIELDS)
        needs.finish |= lender.scores_finish
        needs.seat |= lender.scores_seat_alone
    # Seven shifted pairs is a kind of seven pairs, and needs that shape.
    forms = (patterns[other].form for other in pattern.excludes.split())
    form = pattern.form or next((each for each in forms if each and _fits(each, rules)), None)
    return replace(pattern, form=form, origin=f"{lender.name}.{name}")


def own_pattern(
    where: str, name: str, key: str, given: Mapping[str, Any], parts: Mapping[str, Pattern], needs: Needs
) -> Pattern:
    reader = ConditionReader(parts, needs)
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
        json.dumps(stated, ensure_ascii=False, default=dict),
        play=lambda w: when(w) and (each(w) if each else 1),
        form=next(iter(forms), None),
    )


def with_added(rules: RuleSet, places: Mapping[str, str], needs: Needs) -> RuleSet:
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
        asks=(*rules.asks, *sorted(needs.asks.difference(rules.asks))),
        scores_finish=rules.scores_finish or needs.finish,
        scores_sole_wait=rules.scores_sole_wait or needs.finish,
        scores_seat_alone=rules.scores_seat_alone or needs.seat,
        has_red_fives=rules.has_red_fives or needs.red_fives,
        tries_every_wild_reading=bool(added),
    )


def _fits(form: str, rules: RuleSet) -> bool:
    return rules.hand_size in _HAND_SIZES[form]
