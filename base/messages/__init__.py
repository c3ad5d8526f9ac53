"""Every sentence for people. A language is a folder here, named by its tag, with a file for each topic."""

import json
from functools import cache

from tilesight.base.messages.text import CATALOGUES, LANGUAGES, Text


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's words by key."""
    topics = sorted((CATALOGUES / language).glob("*.json"))
    return {key: words for topic in topics for key, words in json.loads(topic.read_bytes()).items()}


@cache
def message(key: str) -> Text:
    """The message in every language; in English where a catalogue lacks it."""
    english = catalogue("en")[key]
    return Text.of({language: catalogue(language).get(key, english) for language in LANGUAGES})


COMMA = message("list.comma")
