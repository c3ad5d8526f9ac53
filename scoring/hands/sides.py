"""Which side a Xiangqi glyph is on, where many sets write it alike for both."""

from collections.abc import Iterable, Iterator, Sequence

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.scoring.hands.tiles import BLACK, RED, Tile

SHARED_GLYPHS = {"士": BLACK[1], "車": BLACK[3], "车": BLACK[3], "馬": BLACK[4], "马": BLACK[4], "炮": RED[5]}
"""Each with the piece that it is in a set that gives every piece its own glyph."""

Written = Tile | str
"""A tile, or one of the shared glyphs."""

_OTHER_SIDES_GLYPHS = {2: "仕", 4: "俥", 5: "傌", 6: "包砲"}
_CHOW_RANKS = ((1, 2, 3), (4, 5, 6))


def settle_sides(groups: list[list[Written]], text: str, held: Sequence[Tile] = ()) -> list[list[Tile]]:
    """The groups with each shared glyph made a piece, by the closest company that is of one side.

    `text` is all that was written. `held` are the pieces of the hand that it speaks of, if any.
    """
    groups = [[_by_contrast(piece, text) for piece in group] for group in groups]
    everything = [piece for group in groups for piece in group]

    def settled(group: list[Written], place: int) -> Tile:
        glyph = group[place]
        if isinstance(glyph, Tile):
            return glyph
        rank = _rank(glyph)
        for company in _companies(group, place, everything, held):
            sides = {piece.suit for piece in company if isinstance(piece, Tile) and piece.game == "xiangqi"}
            if len(sides) == 1:
                return Tile(f"{rank}{sides.pop()}")
        if len(everything) == 1 and not held:
            return SHARED_GLYPHS[glyph]
        raise TilesightError("bad_notation", message("notation.either_side").format(glyph=glyph, rank=rank))

    return [[settled(group, place) for place in range(len(group))] for group in groups]


def _by_contrast(piece: Written, text: str) -> Written:
    """Whoever writes 俥 for one chariot means the other by 車."""
    if isinstance(piece, str) and any(glyph in text for glyph in _OTHER_SIDES_GLYPHS[_rank(piece)]):
        return SHARED_GLYPHS[piece]
    return piece


def _companies(
    group: list[Written], place: int, everything: list[Written], held: Sequence[Tile]
) -> Iterator[Iterable[Written]]:
    """Closest first: the chow that it is written in, its group, the chow that it would finish, the hand."""
    rank = _rank(group[place])
    chow = _CHOW_RANKS[rank > 3]
    start = place - chow.index(rank)
    if start >= 0 and tuple(map(_rank, group[start : start + 3])) == chow:
        yield group[start : start + 3]
    yield group
    yield [tile for tile in held if tile.rank == rank]
    partners = [piece for piece in everything if _rank(piece) in chow and _rank(piece) != rank]
    if len(set(map(_rank, partners))) == 2:
        yield partners
    yield [*everything, *held]


def _rank(piece: Written) -> int:
    return SHARED_GLYPHS[piece].rank if isinstance(piece, str) else piece.rank
