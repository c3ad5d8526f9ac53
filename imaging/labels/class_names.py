"""Works out which tile each of a dataset's or a model's class names means, and asks where it cannot."""

import itertools
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tilesight.base.errors import TilesightError
from tilesight.base.messages.text import quoted
from tilesight.imaging.kinds import ALL_KINDS, FIVES, FLOWERS, FORMS, NOT_A_TILE, usual_form
from tilesight.imaging.labels import class_words as words
from tilesight.imaging.labels.label_files import read_yaml, shown
from tilesight.scoring.hands.notation import parse_tile

ClassMap = Mapping[str, str]

MAP_FILE = "class-map.yaml"
_STRIP = "-strip"
_RED_FIVES = ("0m", "0p", "0s")
_MOST_LISTED = 12
_SETS_OF_FOUR = (words.SEASON, words.PLANT, words.WIND)


@dataclass(frozen=True)
class Meaning:
    kind: str | None  # None for a class that boxes faces without naming them
    form: str
    lettering_only: bool = False
    either: str | None = None
    red: bool | None = None  # for a five, where the classes tell red ones from plain ones

    def __str__(self) -> str:
        """As a class map would say it."""
        if self.red and self.kind:
            return "0" + self.kind[1]
        text = f"{self.kind} or {self.either}" if self.either else self.kind or self.form
        return text + _STRIP * self.lettering_only


def read_class_map(path: Path) -> dict[str, str]:
    """A class map has a line for each name that needs one: `1S: 1f`."""
    entries = read_yaml(path) or {}
    if not isinstance(entries, dict) or not all(isinstance(value, str) for value in entries.values()):
        raise TilesightError(
            "bad_class_map", f"{shown(path)} should have a line for each class, like '1S: 1f'."
        )
    for name, value in entries.items():
        _mapped(name, value)
    return entries


def meanings(
    names: Sequence[str], class_map: ClassMap | None, *, used: Collection[str], owner: Path, remedy: str
) -> dict[str, Meaning]:
    """What the names mean, judged together. Only those in `used` have to be understood."""
    given = {_plain(name).lower(): value for name, value in (class_map or {}).items()}
    guessed = _guesses(names)
    found = {}
    for name in names:
        if value := (class_map or {}).get(name) or given.get(_plain(name).lower()):
            found[name] = _mapped(name, value)
        elif len(guessed[name]) == 1:
            found[name] = guessed[name][0]
    if open_names := [name for name in names if name in used and name not in found]:
        listed = [
            quoted(name) + (f" ({' or '.join(map(str, guessed[name]))}?)" if guessed[name] else "")
            for name in open_names[:_MOST_LISTED]
        ]
        more = f" and {len(open_names) - len(listed)} more" if len(open_names) > len(listed) else ""
        example = f"{json.dumps(open_names[0][:40], ensure_ascii=not open_names[0].isprintable())}: "
        example += str(guessed[open_names[0]][-1]) if guessed[open_names[0]] else "5p"
        raise TilesightError(
            "class_map_needed",
            f"Cannot tell which tiles these classes of {shown(owner)} are: {', '.join(listed)}{more}. "
            f"Write a line for each, like `{example}` (`none` for what is no tile), in {remedy}.",
        )
    return found


def kinds_for_model(names: list[str], onnx_path: Path) -> list[str]:
    """The kind for each class of an outside detector. `best.class-map.yaml` settles names for `best.onnx`."""
    map_path = onnx_path.with_suffix(f".{MAP_FILE}")
    class_map = read_class_map(map_path) if map_path.exists() else None
    found = meanings(names, class_map, used=names, owner=onnx_path, remedy=shown(map_path))
    kinds = [found[name].kind or NOT_A_TILE for name in names]
    if set(kinds) <= {NOT_A_TILE}:
        raise TilesightError("bad_model", f"{shown(onnx_path)} is not a usable model: no class names a tile.")
    return kinds


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def _of_kind(kind: str, either: str | None = None) -> Meaning:
    return Meaning(kind, usual_form(kind), either=either)


def _in_notation(text: str) -> Meaning | None:
    if text.endswith(_STRIP) and (whole := _in_notation(text.removesuffix(_STRIP))):
        return replace(whole, lettering_only=True)
    if text in _RED_FIVES:
        return Meaning("5" + text[1], "tile", red=True)
    return _of_kind(text) if text in ALL_KINDS else Meaning(None, text) if text in FORMS else None


def _mapped(name: str, value: str) -> Meaning:
    """`5p`, `1f or 5f`, `1f-strip`, `none`, a form alone, or a kind and its form: `1r card`."""
    match _plain(value).lower().split():
        case [text] if meaning := _in_notation(text) or _typed(text):
            return meaning
        case [kind, "or", text] if kind in ALL_KINDS and (other := _in_notation(text)) and other.kind:
            return replace(_of_kind(kind, other.kind), lettering_only=other.lettering_only)
        case [kind, form] if kind in ALL_KINDS and form in FORMS:
            return Meaning(kind, form)
    raise TilesightError(
        "bad_class_map",
        f"The class map gives {quoted(value)} for {quoted(name)}. Use a tile such as 5p, '1f or 5f', back, "
        "none for what is no tile, or tile, piece or card for a face with no name.",
    )


def _typed(text: str) -> Meaning | None:
    try:
        return _of_kind(parse_tile(text).code)
    except TilesightError:
        return None


def _guesses(names: Sequence[str]) -> dict[str, list[Meaning]]:
    """Every meaning that each name could have beside the others."""
    ours = {name: _in_notation(_plain(name)) for name in names}
    if all(ours.values()):
        return {name: [meaning] for name, meaning in ours.items() if meaning}
    parts = {name: _parts(name) for name in names}
    numbered = {name: pair for name in names if (pair := _suit_and_rank(parts[name]))}
    ranks = defaultdict(set)
    for word, rank in numbered.values():
        ranks[word].add(rank)
    suits = _suits(ranks)
    named = {name: _named(name, parts[name]) or ours[name] for name in names if name not in numbered}
    has_seasons = [words.SEASON] in suits.values() or any(m and m.kind in FLOWERS[:4] for m in named.values())
    guesses = {name: [meaning] if meaning else [] for name, meaning in named.items()}
    for name, (word, rank) in numbered.items():
        options = [_numbered(suit, rank, max(ranks[word]), has_seasons) for suit in suits[word]]
        is_red = rank == 0 or any(part in (*words.RED_FIVE, "mr", "pr", "sr") for part in parts[name])
        guesses[name] = [replace(m, red=True) if is_red and m.kind in FIVES else m for m in options if m]
    return guesses


def _parts(name: str) -> list[str]:
    """`RedDragon`, `red_dragon` and `red dragon` have the same parts; so have `1B` and `one-b`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", _plain(name)).lower()
    return [words.NUMBERS.get(part, part) for part in re.findall(r"[0-9]+|[^\W\d_]+", spaced)]


def _suit_and_rank(parts: list[str]) -> tuple[str, int] | None:
    digits = [part.removeprefix("0") or "0" for part in parts if part.isdigit()]
    rest = [part for part in parts if not part.isdigit()]
    if len(digits) != 1 or not re.fullmatch("[0-9]", digits[0]):
        return None
    if len(rest) > 1:
        rest = [part for part in rest if part not in words.FILLERS] or rest[-1:]
    if digits[0] in "05":
        rest = [re.sub("^([mps])r$", r"\1", part) for part in rest if part not in words.RED_FIVE]
    if len(rest) == 1 and (rest[0] in words.SUIT_WORDS or rest[0] in words.INITIALS):
        return rest[0], int(digits[0])
    return None


def _suits(ranks: Mapping[str, set[int]]) -> dict[str, list[str]]:
    """The suits that each word may stand for, given that a whole suit goes by one word."""
    suits = {word: [words.SUIT_WORDS[word]] for word in ranks if word in words.SUIT_WORDS}
    whole = [word for word in ranks if len(ranks[word]) >= 9]
    initials = [word for word in ranks if word in words.INITIALS]
    options = [
        [suit for suit in words.INITIALS[word] if suit not in _SETS_OF_FOUR or ranks[word] <= {1, 2, 3, 4}]
        for word in initials
    ]
    every = [dict(zip(initials, choice, strict=True)) for choice in itertools.product(*options)]
    ways = [way for way in every if len({way.get(word) or suits[word][0] for word in whole}) == len(whole)]
    ways = ways or every
    # Beside T (tiao or tong), B may as well be bing as bamboo.
    for word in ("c", "w") if "t" in ranks else ("b", "c", "w"):
        ways = [way for way in ways if way.get(word) == words.INITIALS[word][0]] or ways
    suits |= {word: list(dict.fromkeys(way[word] for way in ways)) for word in initials}
    if "s" in ranks and ranks["s"] <= {1, 2, 3, 4}:
        if any(suits[word] == ["s"] for word in whole):
            suits["s"] = [words.SEASON]
        else:
            suits["s"] = ["s"] if {"m", "p"} & {*ranks} else ["s", words.SEASON]
    return suits


def _numbered(suit: str, rank: int, highest: int, has_seasons: bool) -> Meaning | None:
    if suit in ("m", "p", "s"):
        return _of_kind(f"{rank or 5}{suit}")
    if not 1 <= rank <= (4 if suit in _SETS_OF_FOUR else 7 if suit == "z" else 8):
        return None
    if suit in ("z", words.WIND):
        return _of_kind(f"{rank}z")
    if suit == words.SEASON or (suit == words.FLOWER and highest > 4 and not has_seasons):
        return _of_kind(f"{rank}f")
    if rank > 4:
        return None
    is_plant = suit == words.PLANT or has_seasons
    return _of_kind(f"{rank + 4}f") if is_plant else _of_kind(f"{rank}f", f"{rank + 4}f")


def _named(name: str, parts: list[str]) -> Meaning | None:
    if not name.isascii() and (typed := _typed(_plain(name))):
        return typed
    if form := words.UNNAMED.get("".join(parts)):
        return Meaning(None, form)
    if "bamboo" in parts and {"bonus", "flower", "flowers", "plant"} & {*parts}:
        return _of_kind("7f")
    core = [part for part in parts if part not in words.FILLERS]
    for side, role in (core, core[::-1]) if len(core) == 2 else ():
        if side in words.SIDES and role in words.ROLES:
            return _of_kind(words.ROLES[role] + words.SIDES[side])
    kind = words.NAMED.get(re.sub("(?<=...)(wind|dragon|feng)$", "", "".join(core)))
    return _of_kind(kind) if kind else None
