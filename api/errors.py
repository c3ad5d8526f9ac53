"""The status that each error code has. Every refusal leaves as `{"error": {"code", "message"}}`."""

from typing import Annotated, NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import SPARSE, schema

DEFAULT_STATUS = 422
STATUSES = {
    "bad_request": 400,
    "upload_broken": 400,
    "key_required": 401,
    "origin_forbidden": 403,
    "write_forbidden": 403,
    "not_found": 404,
    "unknown_tileset": 404,
    "method_not_allowed": 405,
    "upload_timeout": 408,
    "tileset_exists": 409,
    "photo_too_large": 413,
    "too_large": 413,
    "too_many_pixels": 413,
    "not_an_image": 415,
    "internal_error": 500,
    "busy": 503,
    "tileset_storage": 507,
    "upload_storage": 507,
}


@schema()
class ErrorDetail(NamedTuple):
    code: str
    """Permanent. New codes may appear."""
    message: Text
    """One line for people, in the request's language."""
    fields: Annotated[tuple[str, ...], SPARSE] = ()
    """The fields at fault, such as `stakes.unit`, where it can tell."""
    annotated: Annotated[str | None, SPARSE] = None
    """On request, what was seen of a sheet that was refused."""


@schema()
class Error(NamedTuple):
    error: ErrorDetail


def status_of(error: TilesightError) -> int:
    return STATUSES.get(error.code, DEFAULT_STATUS)


def refusal(code: str, **values: object) -> TilesightError:
    """One of the service's own refusals, with the message that its code has."""
    return TilesightError(code, message(f"server.{code}").format(**values))
