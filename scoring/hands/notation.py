"""Tiles as text: the notation, and the other ways in which people type tiles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Annotated, cast

from tilesight.base.errors import TilesightError
from tilesight.base.inputs import narrow
from tilesight.base.messages import message
from tilesight.base.messages.text import Text, quoted
from tilesight.base.schema import Expected, ReadBy
from tilesight.scoring.hands.tiles import ALL_TILES, BACK, BLACK, RED, Tile

MAX_TEXT_LENGTH = 1000
MAX_TILES = 144

SHARED_GLYPHS = {"士": BLACK[1], "車": BLACK[3], "车": BLACK[3], "馬": BLACK[4], "马": BLACK[4], "炮": RED[5]}
"""Each with the piece that it is in a set that gives every piece its own glyph."""

Written = Tile | str
"""A tile, or one of the shared glyphs."""

_OTHER_SIDES_GLYPHS = {2: "仕", 4: "俥", 5: "傌", 6: "包砲"}
_CHOW_RANKS = ((1, 2, 3), (4, 5, 6))

_SUITS = {suit: suit for suit in "mpszfajrk"} | dict(zip("万萬筒饼餅条條索", "mmpppsss", strict=True))
_DIGITS = str.maketrans("一二三四五六七八九伍幺", "12345678951")
_SPELLINGS = {
    "1z": "东 東",
    "2z": "南",
    "3z": "西",
    "4z": "北",
    "5z": "白",
    "6z": "发 發 発",
    "7z": "中",
    "5f": "梅",
    "6f": "兰 蘭",
    "7f": "竹",
    "8f": "菊",
    "3a": "财",
    "4a": "宝",
    "5a": "鸡",
    "1j": "飞 飛",
    "1r": "帅",
    "1k": "将",
    "6k": "砲",
    "back": "back ?",
}
_ROLES = ("帥帅將将", "仕士", "相象", "俥車车", "傌馬马", "炮包砲", "兵卒")
# Unicode's Xiangqi pieces put the horse before the chariot.
_UNICODE_PIECES = [army[role] for army in (RED, BLACK) for role in (0, 1, 2, 4, 3, 5, 6)]
_WORDS = (
    {word: tile for tile in ALL_TILES for word in (tile.picture, tile.name.zh_hans, tile.name.zh_hant)}
    | {word: Tile(code) for code, words in _SPELLINGS.items() for word in words.split()}
    | {chr(0x1FA60 + place): tile for place, tile in enumerate(_UNICODE_PIECES)}
    | {
        colour + glyph: tile
        for colour, army in (("红", RED), ("紅", RED), ("黑", BLACK))
        for tile, glyphs in zip(army, _ROLES, strict=True)
        for glyph in glyphs
    }
)
_WRITTEN: dict[str, Written] = {**_WORDS, **{glyph: glyph for glyph in SHARED_GLYPHS}}
_LONGEST_WORD = max(map(len, _WRITTEN))
_RUN = r"[0-9一二三四五六七八九伍幺][0-9一二三四五六七八九伍幺\s,]*"
_TOKEN = re.compile(rf"({_RUN})([{''.join(_SUITS)}])|([\[\]()+<^>])|([\s,;/|。·]+)")
_BY_DIGIT = {
    suit: {str(tile.rank): tile for tile in ALL_TILES if tile.suit == suit}
    | ({"0": Tile(f"5{suit}")} if suit in "mps" else {})
    for suit in _SUITS.values()
}

_NUMERALS = "一二三四五六七八九伍"
_RED_FIVE = re.compile(r"5r(?=[\dr]*[mps])|r5(?=\d*[mps])|赤[5五]")

GAP = " "


def notation_error(message: Text) -> TilesightError:
    return TilesightError("bad_notation", message)


def too_many_tiles() -> TilesightError:
    return TilesightError("too_large", message("hand.too_many").format(limit=MAX_TILES))


def _plain(text: str) -> str:
    """The text in lower case, with a suit after every run of digits that implies one, and red fives as 0."""
    if not text.isascii():
        # In Japanese shorthand 一 is a character, ① a dot and 1 a bamboo.
        if re.search("[①-⑨]", text):
            text = re.sub(rf"[1-9１-９](?![\s,\d]*[a-zA-Zａ-ｚ{''.join(_SUITS)}])(?!\d)", r"\g<0>s", text)
            text = re.sub(rf"[{_NUMERALS}](?![\s,{_NUMERALS}]*[{''.join(_SUITS)}])", r"\g<0>m", text)
            text = re.sub(rf"[①-⑨](?![\s,①-⑨]*[{''.join(_SUITS)}])", r"\g<0>p", text)
        text = re.sub(rf"[{_NUMERALS}](?=\d)", r"\g<0>m", narrow(text))
    text = text.lower()
    if "r" in text or "赤" in text:
        text = _RED_FIVE.sub("0", re.sub(r"5([mps])r", r"0\1", text))
    return text


def scan(text: str, held: Sequence[Tile] = ()) -> Iterator[list[Tile] | str]:
    """Splits text into runs of tiles, marks such as `[` and `+`, and `GAP`s.

    `held` are the pieces of the hand that the text speaks of, which can tell a Xiangqi glyph's side.
    """
    if not isinstance(text, str):
        raise notation_error(message("notation.not_text").format(value=quoted(text)))
    if len(text) > MAX_TEXT_LENGTH:
        raise TilesightError(
            "too_large", message("notation.too_long").format(length=len(text), limit=MAX_TEXT_LENGTH)
        )
    text = _plain(text)
    tokens = list(_tokens(text))
    if text.isascii() or SHARED_GLYPHS.keys().isdisjoint(text):
        return cast("Iterator[list[Tile] | str]", iter(tokens))
    together = groupby(tokens, lambda token: isinstance(token, list))
    groups: list[list[Written]] = [
        [piece for run in runs for piece in run] for is_run, runs in together if is_run
    ]
    pieces = (piece for group in _with_sides(groups, text, held) for piece in group)
    return (list(islice(pieces, len(token))) if isinstance(token, list) else token for token in tokens)


def red_fives_in(text: str) -> list[Tile]:
    """A five for each that the notation writes as red, with a 0."""
    if "0" not in (text := _plain(text)):
        return []
    runs = [(digits, _SUITS[suit]) for digits, suit, _, _ in _TOKEN.findall(text) if digits]
    return [Tile(f"5{suit}") for digits, suit in runs for _ in range(digits.count("0"))]


def _tokens(text: str) -> Iterator[list[Written] | str]:
    place = 0
    while place < len(text):
        if match := _TOKEN.match(text, place):
            digits, suit, mark, _ = match.groups()
            yield [*_run(digits, _SUITS[suit])] if digits else mark or GAP
            place = match.end()
        else:
            word = _word_at(text, place)
            yield [_WRITTEN[word]]
            place += len(word)


def _run(digits: str, suit: str) -> list[Tile]:
    kinds = _BY_DIGIT[suit]
    return [kinds.get(digit) or Tile(digit + suit) for digit in digits.translate(_DIGITS) if digit.isdigit()]


def _word_at(text: str, place: int) -> str:
    for length in range(_LONGEST_WORD, 0, -1):
        if (word := text[place : place + length]) in _WRITTEN:
            return word
    if digits := re.match(_RUN, text[place:]):
        raise notation_error(message("notation.no_suit").format(digits=quoted(digits[0].strip(" ,"))))
    raise notation_error(message("notation.unreadable").format(rest=quoted(text[place:])))


def parse_tiles(text: str) -> tuple[Tile, ...]:
    """The tiles of `123m 東東 back`, in the order written. A red five is a five."""
    return _only_tiles(scan(text))


def _only_tiles(tokens: Iterable[list[Tile] | str]) -> tuple[Tile, ...]:
    tiles: list[Tile] = []
    for token in tokens:
        if isinstance(token, list):
            tiles += token
        elif token != GAP:
            raise notation_error(message("notation.no_marks").format(mark=quoted(token)))
    return tuple(tiles)


def parse_tile(text: str | Tile, held: Sequence[Tile] = ()) -> Tile:
    if isinstance(text, Tile):
        return text
    tiles = _only_tiles(scan(text, held))
    if len(tiles) != 1:
        raise notation_error(message("notation.one_tile").format(text=quoted(text)))
    return tiles[0]


def _read_codes(value: object) -> tuple[str, ...]:
    """A list of tiles, or one text of several, as it was written, since a tile forgets that it was red."""
    if isinstance(value, str):
        return (value,)
    if not isinstance(value, list | tuple):
        raise Expected(message("hand.tile_list"))
    if len(value) > MAX_TILES:
        raise too_many_tiles()
    return tuple(str(code) for code in value if parse_tile(code))


TileCodes = Annotated[Sequence[str], ReadBy(_read_codes)]
"""Tiles as a field of a request."""


def format_tiles(tiles: Iterable[Tile]) -> str:
    """The notation for the tiles, in the order given."""
    return "".join(
        "".join("?" if tile is BACK else str(tile.rank) for tile in run) + suit
        for suit, run in groupby(tiles, lambda tile: tile.suit)
    )


def with_red_fives(notation: str, red_fives: Iterable[Tile]) -> str:
    """The notation with the first fives of these suits written as 0."""
    for five in red_fives:
        notation = re.sub(rf"5(?=\d*{five.suit})", "0", notation, count=1)
    return notation


def _with_sides(groups: list[list[Written]], text: str, held: Sequence[Tile] = ()) -> list[list[Tile]]:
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
