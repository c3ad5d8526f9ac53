"""A player's tiles, as text and as JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import keyword
from tilesight.base.messages import message
from tilesight.base.messages.text import quoted
from tilesight.base.schema import ALWAYS, SPARSE, AtMost, DocumentedAs, Json, read, schema, write
from tilesight.scoring.hands.melds import SOURCE_MARKS, Meld, MeldJson
from tilesight.scoring.hands.notation import (
    GAP,
    MAX_TILES,
    TileCodes,
    format_tiles,
    notation_error,
    parse_tile,
    parse_tiles,
    red_fives_in,
    scan,
    too_many_tiles,
    with_red_fives,
)
from tilesight.scoring.hands.tiles import FIVES, Tile, names_of

_INDEX = attrgetter("index")
_CLOSERS = {"[": "]", "(": ")"}
_SOURCES = {mark: source for source, mark in SOURCE_MARKS.items()}
_EMPTY = message("hand.empty")
_STRAY = message("hand.stray")
_CLAIM_ABSENT = message("hand.claim_absent")


@schema("Hand")
class HandJson(NamedTuple):
    """May be edited and sent back to `/v1/score`."""

    text: Annotated[Any, DocumentedAs(str)] = ""
    """The hand in the notation. Ignored when the object is sent back."""
    concealed: Annotated[TileCodes, ALWAYS] = ()
    """Without the winning tile, if that is known."""
    melds: Annotated[Sequence[MeldJson], AtMost(MAX_TILES), ALWAYS] = ()
    winning_tile: str | None = None
    bonus: Annotated[TileCodes, ALWAYS] = ()
    red_fives: Annotated[TileCodes, SPARSE] = ()
    """A plain five for each red one, wherever it lies."""
    claims_known: Annotated[bool, SPARSE] = True
    """False when the photo did not show which sets were claimed."""
    winning_tile_known: Annotated[bool, SPARSE] = True
    """False when the winning tile is a guess."""


@dataclass(frozen=True, init=False)
class Hand:
    """Any tiles at all: one that cannot win can be held, and scoring lists its faults.

    `concealed` leaves out the winning tile where that is known. It is kept sorted, and flowers given
    in it move to `bonus`. `claims_known` is false when a photo did not show which sets were claimed,
    and `winning_tile_known` when the winning tile is a guess; the JSON carries both, and the text does not.
    `red_fives` has a plain five for each red one among the tiles, wherever it lies.
    """

    concealed: tuple[Tile, ...]
    melds: tuple[Meld, ...]
    winning_tile: Tile | None
    bonus: tuple[Tile, ...]
    claims_known: bool
    red_fives: tuple[Tile, ...]
    winning_tile_known: bool

    def __init__(
        self,
        concealed: Iterable[Tile] = (),
        melds: Iterable[Meld] = (),
        winning_tile: Tile | None = None,
        bonus: Iterable[Tile] = (),
        claims_known: bool = True,
        red_fives: Iterable[Tile] = (),
        winning_tile_known: bool = True,
    ) -> None:
        loose = sorted((*concealed, *bonus), key=_INDEX)
        vars(self).update(
            concealed=tuple([tile for tile in loose if not tile.is_bonus]),
            melds=tuple(melds),
            winning_tile=winning_tile,
            bonus=tuple([tile for tile in loose if tile.is_bonus]),
            claims_known=claims_known,
            red_fives=tuple(sorted(red_fives)),
            winning_tile_known=winning_tile_known or winning_tile is None,
        )
        if len(self.tiles) > MAX_TILES:
            raise too_many_tiles()
        for five in self.red_fives:
            if five not in FIVES or self.red_fives.count(five) > self.tiles.count(five):
                raise TilesightError("bad_hand", message("hand.fives_held"), ["red_fives"])

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """Every tile: melds, concealed, winning and bonus."""
        melded = [tile for meld in self.melds for tile in meld.tiles]
        return (*melded, *self.concealed, *([self.winning_tile] if self.winning_tile else ()), *self.bonus)

    @classmethod
    def parse(cls, text: str) -> "Hand":
        """Reads notation such as `[777z] 567m 123345p 2m +2m 15f`."""
        loose, melds, winning_tile = _read(text)
        if not (loose or melds or winning_tile):
            raise notation_error(_EMPTY)
        return cls([tile for run in loose for tile in run], melds, winning_tile, red_fives=red_fives_in(text))

    def __str__(self) -> str:
        winning = f"+{self.winning_tile}" if self.winning_tile else ""
        parts = (*map(str, self.melds), format_tiles(self.concealed), winning, format_tiles(self.bonus))
        return with_red_fives(" ".join(filter(None, parts)), self.red_fives)

    @classmethod
    def from_json(cls, data: str | Mapping[str, Any]) -> "Hand":
        """Reads notation, or the object that `to_json` gives, whose `text` is ignored."""
        if isinstance(data, str):
            return cls.parse(data)
        given = read(HandJson, data, "bad_hand", "hand")
        loose, last = (*given.concealed, *given.bonus), [given.winning_tile] if given.winning_tile else []
        written = (*loose, *last, *(code for meld in given.melds for code in meld.tiles))
        hand = cls(
            _tiles(loose),
            [
                Meld(_tiles(m.tiles), concealed=m.concealed or m.kind == "concealed_kong", source=m.source)
                for m in given.melds
            ],
            parse_tile(last[0]) if last else None,
            claims_known=given.claims_known,
            red_fives=_tiles(given.red_fives) or [five for code in written for five in red_fives_in(code)],
            winning_tile_known=given.winning_tile_known,
        )
        if not hand.tiles:
            raise TilesightError("bad_hand", _EMPTY)
        return hand

    def json_form(self) -> HandJson:
        return HandJson(
            str(self),
            _codes(self.concealed),
            [meld.json_form() for meld in self.melds],
            self.winning_tile.code if self.winning_tile else None,
            _codes(self.bonus),
            _codes(self.red_fives),
            self.claims_known,
            self.winning_tile_known,
        )

    def to_json(self) -> Json:
        data: Json = write(self)
        return data

    def corrected(self, *, claimed: str | None = None, winning_tile: str | Tile | None = None) -> "Hand":
        """The same tiles, grouped as the player says.

        `claimed` lists every claimed set, as in `777z 123m`, or is `none`; other chows and pungs go back
        among the concealed tiles. A kong that it leaves out is concealed, and `(2222m)` names one.
        """
        hand = self if claimed is None else self._with_melds(_claimed_melds(claimed, self.tiles))
        if winning_tile is None:
            return hand
        return hand._with_winning_tile(parse_tile(winning_tile, self.tiles))

    def _with_melds(self, wanted: list[Meld]) -> "Hand":
        sources = {meld.tiles: meld.source for meld in self.melds}
        named = {meld.tiles[0] for meld in wanted if meld.kind in ("pung", "kong", "concealed_kong")}
        kongs = [m for m in self.melds if (m.is_kong or m.concealed) and m.tiles[0] not in named]
        kept = [Meld(kong.tiles, concealed=True) for kong in kongs]
        pool = Counter(self.tiles) - Counter(tile for meld in kept for tile in meld.tiles)
        for meld in wanted:
            if missing := Counter(meld.tiles) - pool:
                hidden = next((other for other in kept if other.is_hidden), None)
                if not (hidden and meld.is_kong):
                    message = _CLAIM_ABSENT.format(meld=meld, missing=names_of(list(missing.elements())))
                    raise TilesightError("tile_not_in_hand", message)
                kept.remove(hidden)
                kept.append(Meld(meld.tiles, concealed=True))
                continue
            pool -= Counter(meld.tiles)
            source = None if meld.concealed else meld.source or sources.get(meld.tiles)
            kept.append(Meld(meld.tiles, concealed=meld.concealed, source=source))
        winning_tile = self.winning_tile if self.winning_tile in pool else None
        if winning_tile:
            pool[winning_tile] -= 1
        return replace(
            self,
            concealed=tuple(pool.elements()),
            melds=tuple(kept),
            winning_tile=winning_tile,
            bonus=(),
            claims_known=True,
        )

    def _with_winning_tile(self, tile: Tile) -> "Hand":
        loose = [*self.concealed, *self.bonus, *([self.winning_tile] if self.winning_tile else ())]
        if tile not in loose:
            raise TilesightError("tile_not_in_hand", message("hand.winner_absent").format(tile=tile.name))
        loose.remove(tile)
        return replace(self, concealed=tuple(loose), bonus=(), winning_tile=tile, winning_tile_known=True)


TypedHand = Annotated[Hand, DocumentedAs(str | Hand), "A hand object. Its notation is taken here too."]
"""A hand as a field of a request."""


def _tiles(codes: Iterable[str]) -> list[Tile]:
    return [tile for code in codes for tile in parse_tiles(code)]


def _codes(tiles: Iterable[Tile]) -> tuple[str, ...]:
    return tuple(tile.code for tile in tiles)


def _read(text: str, held: Sequence[Tile] = ()) -> tuple[list[list[Tile]], list[Meld], Tile | None]:
    """The loose tiles, in runs as gaps divide them; the melds; and the winning tile."""
    loose: list[list[Tile]] = [[]]
    melds: list[Meld] = []
    winning_tile = None
    tokens = scan(text, held)
    for token in tokens:
        if isinstance(token, list):
            loose[-1] += token
        elif token == GAP:
            loose.append([])
        elif token in _CLOSERS:
            melds.append(_read_meld(tokens, _CLOSERS[token]))
        elif token == "+":
            run = next((after for after in tokens if after != GAP), None)
            if winning_tile or not isinstance(run, list) or len(run) != 1:
                raise notation_error(message("hand.one_winner"))
            winning_tile = run[0]
        else:
            raise notation_error(_STRAY.format(mark=quoted(token)))
    return [run for run in loose if run], melds, winning_tile


def _read_meld(tokens: Iterable[list[Tile] | str], closer: str) -> Meld:
    tiles: list[Tile] = []
    source = None
    for token in tokens:
        if isinstance(token, list):
            tiles += token
        elif token == closer and tiles:
            return Meld(tiles, concealed=closer == ")", source=source)
        elif token in _SOURCES and closer == "]" and not source:
            source = _SOURCES[token]
        elif token != GAP:
            raise notation_error(_STRAY.format(mark=quoted(token)))
    raise notation_error(message("hand.unclosed").format(mark=quoted(closer)))


def _claimed_melds(text: str, held: Sequence[Tile]) -> list[Meld]:
    if keyword(text) in ("none", "无", "無", "なし"):
        return []
    runs, melds, winning_tile = _read(text, held)
    if winning_tile:
        raise notation_error(_STRAY.format(mark=quoted("+")))
    pending: list[Tile] = []
    for run in runs:
        pending += run
        # Tiles written one by one, as in `7z 7z 7z`, gather until they are enough for a set.
        while len(pending) >= 3:
            size = 4 if len(pending) % 3 and len(set(pending[:4])) == 1 else 3
            melds.append(Meld(pending[:size]))
            del pending[:size]
    return [*melds, Meld(pending)] if pending else melds
