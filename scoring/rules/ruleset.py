"""One game's rules, as played at one table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import write
from tilesight.scoring.game.rotation import Rotation
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import ALL_TILES, BACK, FIVES, Tile
from tilesight.scoring.payments import Offence, PaymentLines, Penalty, WinToPay
from tilesight.scoring.rules.facts import NO_SETS, Finish, Win
from tilesight.scoring.rules.listing import ListedRules, RuleBook, listed_options
from tilesight.scoring.rules.options import Settings
from tilesight.scoring.rules.patterns import Pattern, Requirement
from tilesight.scoring.rules.scorecard import Scorecard, Tally
from tilesight.scoring.shapes.distance import Goal
from tilesight.scoring.shapes.splits import Counts, Shapes, count, group_of
from tilesight.scoring.shapes.wilds import WildHand
from tilesight.scoring.situation import SITUATION_FIELDS, FieldValue, Situation

UNITS = {
    "points": message("unit.points"),
    "fan": message("unit.fan"),
    "faan": message("unit.faan"),
    "tai": message("unit.tai"),
    "han": message("unit.han"),
}
Extremes = Mapping[str, Sequence[Mapping[str, FieldValue]]]
"""By field, the answers that would add most to a hand, each as the changes that it makes to the situation."""

_ALWAYS_READ = ("seat_wind", "self_drawn", "discarder")
_NUMBERED_SUITS = frozenset("mps")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleSet:
    """Get one from `load_rules`.

    Public: `name`, `title`, `game`, `unit`, `minimum`, `limit`, `hand_size`, `kinds`, `bonus_kinds`,
    `copies`, `meld_kind`, `is_complete`, `tiles_from_win` and `to_json`. The rest is the scorer's.

    A rule set owns its arithmetic through `value`, `pay`, `penalise` and `rotation`.
    """

    name: str
    title: Text
    game: str
    """`mahjong` or `xiangqi`."""
    unit: str
    minimum: int = 0
    limit: int | None = None
    extends: str | None = None
    """The built-in rule set, if these are house rules."""
    house_rules: str = ""
    """What the table changed, as canonical JSON. It tells two rule sets of one name apart."""

    patterns: tuple[Pattern, ...]
    settings: Settings
    table: Settings = field(default_factory=lambda: Settings(()))
    payments: Settings = field(default_factory=lambda: Settings(()))
    """These two are the choices that house rules have under every rule set."""
    supply: Mapping[Tile, int]
    plain_shapes: Shapes
    """Without the forms that the enabled patterns add."""
    value: Callable[["RuleSet", Win, Tally], Tally] | None = None
    """Finishes a reading's tally, in a game that does more than add up its patterns."""
    requirements: tuple[Requirement, ...] = ()
    minimum_note: Text | None = None
    """Says what a win needs, to a hand that counts nothing towards the minimum."""
    refuse: Callable[[Situation, tuple[Meld, ...]], TilesightError | None] | None = None
    """What cannot happen beside these melds, in this game alone."""
    extremes: Callable[["RuleSet", Situation, tuple[Tile, ...]], Extremes] | None = None
    """The unsaid fields that this game always asks, which are the same whatever these tiles are."""
    pay: Callable[["RuleSet", WinToPay], PaymentLines | None]
    """None while the payer is unknown."""
    penalise: Callable[["RuleSet", Offence], Penalty | None]
    asks: tuple[str, ...] = ()
    """What its own arithmetic reads, in the words of `Pattern.reads`."""
    rotation: Rotation = field(default_factory=Rotation)
    always_wild: frozenset[Tile] = frozenset()
    most_wild_kinds: int = 0
    has_kongs: bool = True
    has_red_fives: bool = False
    plain_fives: frozenset[Tile] = frozenset()
    """Those whose red copy house rules took out."""
    claims_chows: bool = True
    most_suits: int | None = None
    """How many of the three numbered suits a win may hold, if not all."""
    script: str = "zh-Hant"
    """The form of Chinese in which its players write."""

    def __repr__(self) -> str:
        return f"<RuleSet {self.name}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, RuleSet) and self._identity == other._identity)

    def __hash__(self) -> int:
        return hash((self.name, self.house_rules))

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        chosen = [self.settings[option.name] for option in self.settings.options]
        return self.name, self.house_rules, self.minimum, self.limit, self.patterns, self.rotation, chosen

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return self.rotation.seats

    @cached_property
    def reads(self) -> frozenset[str]:
        """All that its patterns and its arithmetic look at, in the words of `Pattern.reads`."""
        return frozenset((*_ALWAYS_READ, *self.asks)).union(*(p.inputs for p in self.patterns if p.enabled))

    @cached_property
    def reads_ranks(self) -> bool:
        """Whether its patterns look at more of the tiles than their outline."""
        return not self.reads.isdisjoint(("ranks", "terminals", "winning_tile"))

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """Every field of the situation that it reads, in the order in which to ask."""
        return tuple(each.name for each in SITUATION_FIELDS if each.name in self.reads)

    @property
    def hand_size(self) -> int:
        """Tiles in a winning hand, counting a kong as three and leaving out bonus tiles."""
        return self.plain_shapes.size

    @cached_property
    def kinds(self) -> tuple[Tile, ...]:
        """Every kind of tile in the game, bonus tiles included."""
        return tuple(sorted(self.supply))

    @cached_property
    def bonus_kinds(self) -> frozenset[Tile]:
        """The kinds that are set aside and do not count towards `hand_size`."""
        return frozenset(tile for tile in self.supply if tile.is_bonus) - self.always_wild

    @cached_property
    def red_fives(self) -> frozenset[Tile]:
        """The fives that have a red copy."""
        return frozenset(FIVES) - self.plain_fives if self.has_red_fives else frozenset()

    def copies(self, tile: Tile) -> int:
        """How many of this kind the game has; 0 if it is not played."""
        return self.supply.get(tile, 0)

    def has_enough(self, tiles: Iterable[Tile]) -> bool:
        """Whether the game has all of these tiles at once."""
        left = bytearray(self.supply_counts)
        try:
            for tile in tiles:
                left[tile.index] -= 1
        except ValueError:
            return False
        return True

    def meld_kind(self, tiles: Iterable[Tile]) -> str | None:
        """`chow`, `pung` or `kong` if these tiles, in any order, may be claimed; otherwise None."""
        listed = tuple(tiles)
        if len(listed) not in (3, 4):
            return None
        meld = Meld(listed)
        return meld.kind if self.allows(meld) else None

    def is_complete(self, tiles: Iterable[Tile], melds: int = 0, wilds: Iterable[Tile] = ()) -> bool:
        """Whether these tiles, winning tile included, make a winning shape beside so many melds.

        Bonus tiles are passed over. Only the shape is tested: not the minimum, nor the number of copies.
        """
        held, wild = self._sort_out(tiles, wilds)
        if self.has_too_many_suits(held):
            return False
        if self.shapes.splits(count(held), melds):
            return True
        if not wild or not 0 <= melds <= self.shapes.sets:
            return False
        stand_ins = (group_of("pung", self.kinds[0]),) * melds
        naturals = count(tile for tile in held if tile not in wild)
        return bool(WildHand(self.shapes, naturals, len(wild), stand_ins, by_rank=False).splits())

    def tiles_from_win(
        self, tiles: Iterable[Tile], melds: Iterable[Meld] = (), wilds: Iterable[Tile] = ()
    ) -> int | None:
        """How many tiles must be drawn, in exchange for others or not, to finish the hand.

        0 is complete and 1 is ready. None if the melds leave no way to win.
        """
        found = self.goal(melds, wilds).distance(self._sort_out(tiles, ())[0])
        return found.away if found else None

    def has_too_many_suits(self, tiles: Iterable[Tile]) -> bool:
        if self.most_suits is None:
            return False
        return len(_NUMBERED_SUITS.intersection([tile.suit for tile in tiles])) > self.most_suits

    def price(self, situation: Situation, total: int, fu: int | None = None) -> PaymentLines | None:
        """Pays a win that is known by its total alone. None until the seat and the payer are known."""
        if not situation.seat_wind:
            return None
        capped = total if self.limit is None else min(total, self.limit)
        return self.pay(self, WinToPay(situation.seat_wind, capped, frozenset(), situation, fu))

    def unmet(self, situation: Situation) -> Requirement | None:
        """What a win that is known by its total alone lacks, such as a self-draw."""
        if situation.self_drawn is None:
            return None
        win = Win(NO_SETS, Finish(), situation, BACK, BACK, situation.self_drawn, 0, 0, 0, (), (), ())
        return next((each for each in self.requirements if not each.holds(win)), None)

    def penalty(self, situation: Situation, short_of_ready: int | None = None) -> Penalty | None:
        """What a false win costs: by default that of a hand which is complete, but does not win."""
        return self.penalise(self, Offence(situation.seat_wind, short_of_ready, situation))

    def unit_name(self, amount: float) -> Text:
        """The unit as it is written after this amount."""
        return message("unit.point") if (self.unit, amount) == ("points", 1) else UNITS[self.unit]

    def to_json(self, language: str = "en") -> dict[str, Any]:
        """The rule set with its patterns, options and stakes."""
        data: dict[str, Any] = write(self, language)
        return data

    def json_form(self) -> ListedRules:
        return ListedRules(
            name=self.name,
            title=self.title,
            extends=self.extends,
            game=self.game,
            hand_size=self.hand_size,
            players=self.rotation.players,
            unit=self.unit,
            minimum=self.minimum,
            limit=self.limit,
            fields=self.fields,
            events=self.rotation.events,
            event_fields=self.rotation.event_fields,
            has_red_fives=self.has_red_fives,
            tiles={tile.code: self.supply[tile] for tile in self.kinds},
            patterns=[self.book.listed(pattern) for pattern in self.patterns],
            options=listed_options(self.settings, stakes=False),
            stakes=listed_options(self.settings, stakes=True),
            table=listed_options(self.table),
            payments=listed_options(self.payments),
        )

    @property
    def book(self) -> RuleBook:
        return RuleBook(self.extends or self.name, self.script)

    def goal(self, melds: Iterable[Meld], wilds: Iterable[Tile]) -> Goal:
        """The wins that are still open beside these melds."""
        wild_kinds = self.always_wild.union(wilds) if self.most_wild_kinds else self.always_wild
        laid = [meld.tiles for meld in melds]
        return Goal(self.shapes, self.supply_counts, laid, wild_kinds, self.most_suits)

    def allows(self, meld: Meld) -> bool:
        first = meld.tiles[0]
        if meld.kind == "invalid" or (meld.is_kong and not self.has_kongs):
            return False
        if meld.kind == "chow" and not self.claims_chows:
            return False
        return first is BACK or self.copies(first) >= meld.tiles.count(first)

    def value_of(self, pattern_id: str) -> int:
        return next((p.value for p in self.patterns if p.id == pattern_id and p.enabled), 0)

    @cached_property
    def shapes(self) -> Shapes:
        forms = frozenset(pattern.form for pattern in self.patterns if pattern.form and pattern.enabled)
        return replace(self.plain_shapes, forms=forms)

    @cached_property
    def flower_wins(self) -> frozenset[str]:
        """The ids of the patterns that win whatever the other tiles are."""
        return frozenset(pattern.id for pattern in self.patterns if pattern.wins_alone)

    @cached_property
    def scorecard(self) -> Scorecard:
        return Scorecard(self.patterns, self.minimum, self.limit)

    @cached_property
    def supply_counts(self) -> Counts:
        return bytes(self.copies(tile) for tile in ALL_TILES)

    def _sort_out(self, tiles: Iterable[Tile], wilds: Iterable[Tile]) -> tuple[list[Tile], list[Tile]]:
        """The tiles that count towards the hand, and the wilds among them."""
        held = [tile for tile in tiles if not tile.is_bonus or tile in self.always_wild]
        wild_kinds = self.always_wild.union(wilds) if self.most_wild_kinds else self.always_wild
        return held, [tile for tile in held if tile in wild_kinds] if wild_kinds else []
