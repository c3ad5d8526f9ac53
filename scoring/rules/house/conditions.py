"""The conditions of a table's own patterns. They are data, and only ever select from the tests here."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from tilesight.base.messages import message
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.rules.builtin.common import four_alike
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.house.checks import (
    entries,
    expected,
    flag,
    known_name,
    listed,
    one_of,
    refusal,
    whole,
)
from tilesight.scoring.rules.house.tile_groups import TileGroup, read_notation, read_tile_group
from tilesight.scoring.rules.patterns import Pattern
from tilesight.scoring.shapes.splits import KNITTED, ORPHANS, PAIRS, PAIRS_AND_PUNG, SETS
from tilesight.scoring.situation import SITUATION_FIELDS

MAX_ALTERNATIVES = 4
MAX_COUNT = 20
MAX_LISTED = 8

Test = Callable[[Win], int]

_SHAPES = (SETS, PAIRS, PAIRS_AND_PUNG, ORPHANS, KNITTED)
_WAITS = ("two_sided", "edge", "closed", "pair", "pung", "sole")
_FLAGS = tuple(each.name for each in SITUATION_FIELDS if each.kind == "flag" and each.name != "self_drawn")
_FACTS: dict[str, Test] = {
    "honors": lambda w: w.tiles.has_honours,
    "self_drawn": lambda w: w.self_drawn,
    "dealer": lambda w: w.is_dealer,
}
_COUNTS: dict[str, Test] = {
    "suits": lambda w: w.tiles.suits,
    "chows": lambda w: len(w.tiles.chows),
    "pungs": lambda w: len(w.tiles.pungs),
    "kongs": lambda w: len(w.tiles.kongs),
    "concealed_pungs": lambda w: w.concealed_pungs,
    "concealed_kongs": lambda w: w.concealed_kongs,
    "claimed": lambda w: w.claimed,
    "four_alike": lambda w: four_alike(w.tiles),
    "bonus_tiles": lambda w: len(w.bonus),
}
_READS = {
    **{name: name for name in (*_FLAGS, "self_drawn", "dealer")},
    **dict.fromkeys(("kongs", "bonus_tiles", "patterns"), "outline"),
    **dict.fromkeys(("claimed", "concealed_kongs"), "claims"),
    "concealed_pungs": "ranks claims winning_tile self_drawn",
    "wait": "ranks winning_tile sole_wait",
}
"""What each condition reads, where that is not `ranks`."""
_TileTest = Callable[[TileGroup, Win], int]
_TILE_TESTS: dict[str, _TileTest] = {
    "only": TileGroup.is_all,
    "contains": TileGroup.is_held,
    "without": lambda group, w: not group.copies(w),
    "pair": lambda group, w: w.tiles.pair in group.kinds(w),
    "not_pair": lambda group, w: w.tiles.pair not in group.kinds(w),
    "every_set_has": lambda group, w: w.tiles.in_every_group(group.kinds(w)),
}
_TILE_COUNTS: dict[str, _TileTest] = {
    "tiles": TileGroup.copies,
    "pungs": lambda group, w: sum(map(w.tiles.pungs.count, group.kinds(w))),
    "kongs": lambda group, w: sum(map(w.tiles.kongs.count, group.kinds(w))),
}
_KEYS = ("shape", "sets", "wait", "patterns", *_FACTS, *_COUNTS, *_TILE_TESTS, *_FLAGS)


@dataclass
class ConditionReader:
    """Reads the `when` and `each` of one pattern."""

    patterns: Mapping[str, Pattern]
    """Those that it may build on, by every name."""
    shapes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    checks: int = 0
    """How many conditions it has read."""

    def when(self, where: str, value: object) -> Test:
        """A table of conditions that must all hold, or a list of such tables of which one must."""
        choices = [self._tests(where, each) for each in listed(where, value, MAX_ALTERNATIVES)]
        if not choices:
            raise expected(where, message("input.object"), value)
        return partial(_any_holds, choices)

    def each(self, where: str, value: object) -> Test:
        given = entries(where, value, _TILE_COUNTS)
        if len(given) != 1:
            raise refusal(where, message("house_rules.one_key").format(keys=", ".join(_TILE_COUNTS)))
        ((name, tiles),) = given.items()
        return self._on_tiles(f"{where}.{name}", tiles, _TILE_COUNTS[name])

    def _tests(self, where: str, value: object) -> list[Test]:
        given = entries(where, value, _KEYS)
        self.reads.update(word for name in given for word in _READS.get(name, "ranks").split())
        self.checks += len(given)
        return [self._test(f"{where}.{name}", name, wanted) for name, wanted in given.items()]

    def _test(self, where: str, name: str, wanted: object) -> Test:
        if name in _COUNTS:
            (low, high), count = _range(where, wanted), _COUNTS[name]
            return lambda w: low <= count(w) <= high
        if name in _TILE_TESTS:
            return self._on_tiles(where, wanted, _TILE_TESTS[name])
        if name == "shape":
            self.shapes.add(shape := one_of(where, wanted, _SHAPES))
            return lambda w: w.tiles.form == shape
        if name == "sets":
            sets = _sets(where, wanted)
            has_tiles = self._on_tiles(where, wanted, TileGroup.is_held)
            return lambda w: _holds_sets(*sets, w) and has_tiles(w)
        if name == "wait":
            waits = {one_of(where, each, _WAITS) for each in listed(where, wanted, len(_WAITS))}
            return lambda w: bool(waits & w.finish.roles or ("sole" in waits and w.finish.sole_wait))
        if name == "patterns":
            parts = [find_pattern(where, each, self.patterns) for each in listed(where, wanted, MAX_LISTED)]
            self.reads.update(*(part.inputs for part in parts), ["claims"])
            self.checks += len(parts)
            return lambda w: all(holds(part, w) for part in parts)
        is_so = flag(where, wanted)
        if name in _FACTS:
            return lambda w: _FACTS[name](w) == is_so
        return lambda w: getattr(w.situation, name) == is_so

    def _on_tiles(self, where: str, value: object, test: _TileTest) -> Test:
        group = read_tile_group(where, value)
        named = {"seat_wind": group.has_seat_wind, "round_wind": group.has_round_wind, "red_fives": group.red}
        self.reads.update(["ranks"], filter(named.get, named))
        return partial(test, group)


def _any_holds(choices: list[list[Test]], win: Win) -> bool:
    # Plain loops, since this runs for every reading of every wait.
    for tests in choices:
        for test in tests:
            if not test(win):
                break
        else:
            return True
    return False


def holds(pattern: Pattern, win: Win) -> bool:
    """Whether its condition is met, whatever excludes it."""
    if pattern.closed_only and win.claimed:
        return False
    return bool((pattern.tiles and pattern.tiles(win.tiles)) or (pattern.play and pattern.play(win)))


def find_pattern(where: str, name: object, known: Mapping[str, Pattern]) -> Pattern:
    return known[known_name(where, name, known)]


def _range(where: str, value: object) -> tuple[int, int]:
    """One number, or a table of `min` and `max`."""
    if not isinstance(value, Mapping):
        return (exactly := whole(where, value, 0, MAX_COUNT)), exactly
    given = entries(where, value, ("min", "max"))
    low = whole(f"{where}.min", given.get("min", 0), 0, MAX_COUNT)
    return low, whole(f"{where}.max", given.get("max", MAX_COUNT), low, MAX_COUNT)


def _sets(where: str, value: object) -> tuple[Counter[Tile], Counter[Tile]]:
    """The chows and the pungs of text such as `123m 555z`, each by its lowest tile."""
    tiles = [tile for part in listed(where, value, MAX_LISTED) for tile in read_notation(where, part)]
    sets = [Meld(tiles[start : start + 3]) for start in range(0, len(tiles), 3)]
    if not sets or any(each.kind == "invalid" for each in sets):
        raise expected(where, message("house_rules.sets"), value)
    chows = Counter(each.tiles[0] for each in sets if each.kind == "chow")
    return chows, Counter(each.tiles[0] for each in sets if each.kind == "pung")


def _holds_sets(chows: Counter[Tile], pungs: Counter[Tile], win: Win) -> bool:
    return chows <= Counter(win.tiles.chows) and pungs <= Counter(win.tiles.pungs)
