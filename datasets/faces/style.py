"""The choices that a maker keeps to across one set of tiles."""

import random
from collections.abc import Sequence
from pathlib import Path

from tilesight.datasets.faces.fonts import glyph
from tilesight.datasets.faces.ink import Colour, Point, Sheet, weighted


def between(rng: random.Random, *colours: Colour) -> Colour:
    """A blend of two of the colours."""
    first, second, share = rng.choice(colours), rng.choice(colours), rng.random()
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


class Style:
    def __init__(self, seed: int, fonts: Sequence[Path]) -> None:
        self.seed, self.fonts = seed, fonts
        self.is_antique = False  # with small dots and thin sticks
        rng = self.choices("style")
        self.font, self.small_font = rng.choice(fonts), rng.choice(fonts)
        self.weight = rng.choice((0, 0, 1, 2, 2, 3, 4))
        self.nib = self.choices("nib").choice(((0, 0), (0, 0), (0, 0), (0, 2), (0, 3), (3, 0)))
        self.slant = rng.choice((0, 0, -rng.uniform(2, 9)))
        self.red = between(rng, (0.8, 0.08, 0.1), (0.55, 0.07, 0.1), (0.9, 0.25, 0.15), (0.78, 0.15, 0.28))
        self.green = between(
            rng, (0.03, 0.45, 0.2), (0.04, 0.22, 0.13), (0.2, 0.58, 0.25), (0.03, 0.42, 0.38)
        )
        self.black = between(rng, (0.03, 0.03, 0.04), (0.16, 0.15, 0.17), (0.05, 0.06, 0.15))
        self.blue = between(rng, (0.07, 0.12, 0.5), (0.06, 0.07, 0.25), (0.1, 0.3, 0.68), (0.2, 0.12, 0.42))
        if rng.random() < 0.3:
            self.blue = self.black
        self.dark = rng.choice((self.black, self.blue))

    def choices(self, topic: str) -> random.Random:
        """The same choices each time that a topic comes up, so that the tiles of a suit match."""
        return random.Random(f"{self.seed} {topic}")

    def inks(self, letters: str) -> list[Colour]:
        return [{"r": self.red, "g": self.green, "b": self.blue}[letter] for letter in letters]

    def pip_inks(self, letters: str) -> list[Colour]:
        """The customary inks of a tile's dots or sticks, which some makers do not keep to."""
        rng = self.choices("pip inks")
        swapped = "".join(rng.choices("rgb", k=3)) if rng.random() < 0.2 else "rgb"
        return self.inks(letters.translate(str.maketrans("rgb", swapped)))

    def write(self, sheet: Sheet, text: str, at: Point, size: Point, colour: Colour) -> None:
        mask = weighted(glyph(self.font, text), self.weight, self.nib)
        flatness = min(1.0, 1.35 * mask.shape[0] / mask.shape[1])  # 一 is not stretched to fill its place
        sheet.stamp(mask, at, (size[0], size[1] * flatness), colour, self.slant)

    def write_small(self, sheet: Sheet, text: str, at: Point, height: float, colour: Colour) -> None:
        mask = weighted(glyph(self.small_font, text), self.weight + 2)
        scale = height / max(mask.shape[0], mask.shape[1] / len(text))
        size = (mask.shape[1] * scale * sheet.height / sheet.width, mask.shape[0] * scale)
        sheet.stamp(mask, at, size, colour)
