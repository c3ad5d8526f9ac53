"""The words of the screen, in one language."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from tilesight.base.messages import COMMA, message
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.scoring import RuleSet, Tile
from tilesight.scoring.hands.tiles import SUITED
from tilesight.scoring.rules.ruleset import UNITS
from tilesight.scoring.situation import seat_name

Json = dict[str, Any]


class Screen:
    """Prints with the catalogue's `screen` messages."""

    def __init__(self, language: str) -> None:
        self.language = language

    def word(self, key: str, **values: object) -> str:
        return message(f"screen.{key}").format(**values).render(self.language)

    def words(self, *keys: str) -> list[str]:
        """Headings, of which some may be blank."""
        return [key and self.word(key) for key in keys]

    def unit(self, rules: RuleSet) -> str:
        return UNITS[rules.unit].render(self.language).capitalize()

    def listed(self, parts: Iterable[str]) -> str:
        return COMMA.render(self.language).join(parts)

    def line(self, label: str, text: str, style: str = "") -> None:
        print_line(self.word("labelled", label=self.word(label), text=text), style)

    def table(
        self, headings: Iterable[str], rows: Iterable[Iterable[object]], right: tuple[int, ...] = ()
    ) -> None:
        print_table(self.words(*headings), rows, right)

    def tile_names(self, codes: Iterable[str]) -> str:
        """Tiles by name, a suit being named once: `2 3 4 Dots, East ×2`."""
        parts = []
        for _, run in groupby(map(Tile, codes), lambda tile: tile.suit if tile in SUITED else tile.code):
            tiles = list(run)
            names = [tile.name.render(self.language) for tile in tiles]
            if tiles[0] in SUITED:
                gap = " " if " " in names[-1] else ""
                parts.append(gap.join([*(name[0] for name in names[:-1]), names[-1]]))
            else:
                parts.append(names[0] if len(tiles) == 1 else f"{names[0]} ×{len(tiles)}")
        return self.listed(parts)

    def pattern_names(self, pattern: Json) -> tuple[str, str]:
        """The name in this language, and then those that the game's own players use."""
        own = (pattern["romaji"], pattern["name_ja"]) if pattern["romaji"] else (pattern["name_zh"],)
        others = {name.lower(): name for name in (*own, pattern["name"])}
        others.pop(pattern["label"].lower(), None)
        return pattern["label"], " · ".join(others.values())

    def pattern_value(self, pattern: Json) -> str:
        """With what it is worth in an open hand, if that is less."""
        value, when_open = pattern["value"], pattern["open_value"]
        parts = [str(value) if when_open in (value, None) else f"{value} / {when_open}"]
        parts += [self.word("closed_only")] * (when_open is None) + [self.word("off")] * (
            not pattern["enabled"]
        )
        return self.listed(parts)

    def option_meaning(self, option: Json) -> str:
        choices = (
            self.word("labelled", label=json.dumps(choice["value"]), text=choice["label"])
            for choice in option.get("choices", ())
        )
        return self.word("full_stop").join((option["description"], *choices))

    def seats(self, seats: Iterable[str]) -> str:
        return self.listed(seat_name(seat).render(self.language) for seat in seats)


def pictures(codes: Iterable[str]) -> str:
    """Terminals disagree on how wide these are, so they go last on a line."""
    return " ".join(Tile(code).picture for code in codes)
