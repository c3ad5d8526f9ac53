"""A sentence for people, in every language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

CATALOGUES = Path(__file__).parent
_FIRST_LANGUAGES = ("en", "zh-Hans", "zh-Hant")
_OTHER_LANGUAGES = sorted({path.parent.name for path in CATALOGUES.glob("*/*.json")} - {*_FIRST_LANGUAGES})
LANGUAGES = (*_FIRST_LANGUAGES, *_OTHER_LANGUAGES)
QUOTE_LIMIT = 40

_TRADITIONAL_TAGS = {"hant", "tw", "hk", "mo"}


def match_language(tag: str) -> str | None:
    """The supported language for a tag such as `zh_TW.UTF-8` or `en-GB`, or None."""
    main, *rest = tag.strip().lower().split(".")[0].replace("_", "-").split("-")
    if main == "zh":
        return "zh-Hant" if "hans" not in rest and _TRADITIONAL_TAGS.intersection(rest) else "zh-Hans"
    return main if main in LANGUAGES else None


class Formattable(Protocol):
    def __format__(self, spec: str, /) -> str: ...


@dataclass(frozen=True, slots=True)
class Text:
    """One message in each language. `render` gives any of them."""

    en: str
    zh_hans: str
    zh_hant: str
    _others: tuple[str, ...] = ()
    """In the order of `LANGUAGES`. English stands in where there are none."""

    def __post_init__(self) -> None:
        if not self._others:
            object.__setattr__(self, "_others", (self.en,) * len(_OTHER_LANGUAGES))

    @classmethod
    def of(cls, versions: Mapping[str, str]) -> "Text":
        """From the words by language. English is needed, and stands in for any that are left out."""
        return _text([versions.get(tag, versions["en"]) for tag in LANGUAGES])

    @classmethod
    def plain(cls, words: str) -> "Text":
        """The same words in every language."""
        return _text([words] * len(LANGUAGES))

    def render(self, language: str = "en") -> str:
        """The message in one of `LANGUAGES`. Any other language gets English."""
        tag = language if language in LANGUAGES else match_language(language) or "en"
        return self._versions()[LANGUAGES.index(tag)]

    def format(self, **values: Formattable | None) -> "Text":
        """The message with its `{placeholders}` filled. A Text gives each language its own words."""
        texts = {name: value._versions() for name, value in values.items() if isinstance(value, Text)}
        filled = []
        for place, words in enumerate(self._versions()):
            for name, versions in texts.items():
                values[name] = versions[place]
            filled.append(words.format_map(values))
        return _text(filled)

    def join(self, parts: Iterable["Text"]) -> "Text":
        """The parts with this text between them."""
        versions = zip(self._versions(), *(part._versions() for part in parts), strict=True)
        return _text([between.join(words) for between, *words in versions])

    def __str__(self) -> str:
        return self.en

    def _versions(self) -> tuple[str, ...]:
        return self.en, self.zh_hans, self.zh_hant, *self._others


def _text(versions: list[str]) -> Text:
    return Text(versions[0], versions[1], versions[2], tuple(versions[3:]))


def quoted(value: object) -> str:
    """Someone's input made fit for a message: short, on one line and without control characters."""
    if isinstance(value, str):
        return repr(value if len(value) <= QUOTE_LIMIT else value[:QUOTE_LIMIT] + "…")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "…" if isinstance(value, int) and abs(value) > 10**QUOTE_LIMIT else str(value)
    return "[…]" if isinstance(value, list | tuple) else "{…}"
