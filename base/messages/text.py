"""A sentence for people, in every language."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, Protocol

CATALOGUES = Path(__file__).parent
_TUPLE_LANGUAGES = ("en", "zh-Hans", "zh-Hant")
_OTHER_LANGUAGES = sorted(
    {path.parent.name for path in CATALOGUES.glob("*/*.json")}.difference(_TUPLE_LANGUAGES)
)
LANGUAGES = (*_TUPLE_LANGUAGES, *_OTHER_LANGUAGES)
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


class _Versions(NamedTuple):
    en: str
    zh_hans: str
    zh_hant: str


class Text(_Versions):
    """One message in each language.

    As a tuple it is always English and the two forms of Chinese. `render` gives any language.
    """

    _others: Mapping[str, str] = MappingProxyType({})

    @classmethod
    def of(cls, versions: Mapping[str, str]) -> "Text":
        """From the words by language. English is needed, and stands in for any that are left out."""
        english = versions["en"]
        text = cls(english, versions.get("zh-Hans", english), versions.get("zh-Hant", english))
        text._others = {tag: versions[tag] for tag in _OTHER_LANGUAGES if tag in versions}
        return text

    @classmethod
    def plain(cls, words: str) -> "Text":
        """The same words in every language."""
        return cls(words, words, words)

    def render(self, language: str = "en") -> str:
        """The message in one of `LANGUAGES`. Any other language gets English."""
        return self._in(language if language in LANGUAGES else match_language(language) or "en")

    def format(self, **values: Formattable | None) -> "Text":
        """Fills the `{placeholders}`; a value that is a Text gives each language its own words."""

        def filled(tag: str) -> str:
            words = {name: v._in(tag) if isinstance(v, Text) else v for name, v in values.items()}
            return self._in(tag).format(**words)

        return Text.of({tag: filled(tag) for tag in LANGUAGES})

    def join(self, parts: Iterable["Text"]) -> "Text":
        """The parts with this text between them."""
        listed = list(parts)
        return Text.of({tag: self._in(tag).join(part._in(tag) for part in listed) for tag in LANGUAGES})

    def __str__(self) -> str:
        return self.en

    def _in(self, tag: str) -> str:
        return (
            self[_TUPLE_LANGUAGES.index(tag)] if tag in _TUPLE_LANGUAGES else self._others.get(tag, self.en)
        )


def quoted(value: object) -> str:
    """Someone's input made fit for a message: short, on one line and without control characters."""
    if isinstance(value, str):
        return repr(value if len(value) <= QUOTE_LIMIT else value[:QUOTE_LIMIT] + "…")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return str(value) if not abs(value) > 10**QUOTE_LIMIT else "…"
    return "[…]" if isinstance(value, list | tuple) else "{…}"
