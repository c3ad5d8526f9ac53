"""Errors as HTTP replies, the framework's own among them."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from tilesight.api.errors import STATUSES, refusal, status_of
from tilesight.api.server.replies import Reply, language_of
from tilesight.base.errors import TilesightError

RETRY_AFTER_SECONDS = 1

_HEADERS = {
    "busy": {"Retry-After": str(RETRY_AFTER_SECONDS)},
    "key_required": {"WWW-Authenticate": "Bearer"},
    "upload_timeout": {"Connection": "close"},
}


def error_reply(request: HTTPConnection, error: TilesightError) -> Reply:
    request.state.error_code = error.code
    return Reply(error.to_json(language_of(request)), status_of(error), _HEADERS.get(error.code))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TilesightError)
    async def refused(request: HTTPConnection, error: TilesightError) -> Reply:
        return error_reply(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: HTTPConnection, error: RequestValidationError) -> Reply:
        first = error.errors()[0]
        return error_reply(request, TilesightError("bad_request", f"{first['loc'][-1]}: {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def unrouted(request: HTTPConnection, error: HTTPException) -> Reply:
        if error.status_code != STATUSES["method_not_allowed"]:
            return error_reply(request, refusal("not_found"))
        allowed = _allowed_methods(app, request) or (error.headers or {}).get("Allow", "GET, HEAD")
        reply = error_reply(request, refusal("method_not_allowed", allowed=allowed))
        reply.headers["Allow"] = allowed
        return reply


def _allowed_methods(app: FastAPI, request: HTTPConnection) -> str:
    """The router names only the first route on a path, where there may be one for each method."""
    template = getattr(request.scope.get("route"), "path", "")
    return ", ".join(method.upper() for method in app.openapi()["paths"].get(template, ()))
