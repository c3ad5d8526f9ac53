"""JSON replies, in the language that the request asks for."""

import json
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from tilesight.scoring import LANGUAGES, match_language

_MOST_TAGS = 20


class Reply(JSONResponse):
    def __init__(self, content: Any, status_code: int = 200, headers: dict[str, str] | None = None) -> None:
        always = {"Cache-Control": "no-store", "Vary": "Accept-Language"}
        super().__init__(content, status_code, always | (headers or {}))

    def render(self, content: Any) -> bytes:
        text = json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        # Half a surrogate pair in someone's input comes back as its JSON escape.
        return text.encode(errors="backslashreplace")


def language_of(request: HTTPConnection) -> str:
    """The `lang` parameter, else the best of Accept-Language, else English."""
    offers = request.headers.get("accept-language", "").split(",")[:_MOST_TAGS]
    wanted = [
        offer.partition(";")[0] for offer in sorted(offers, key=_quality, reverse=True) if _quality(offer)
    ]
    named = request.query_params.get("lang") or getattr(request.state, "lang", "")  # the latter from a form
    matches = map(match_language, (named, *wanted))
    return next(filter(None, matches), LANGUAGES[0])


def _quality(offer: str) -> float:
    try:
        return float(offer.partition("q=")[2] or 1)
    except ValueError:
        return 0
