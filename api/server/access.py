"""Who may call what. Decided from the request's head, before any of its body is read."""

import hmac
import ipaddress
import re

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tilesight.api.errors import refusal
from tilesight.api.server.refusals import error_reply
from tilesight.api.server.service import service_of

# Listed by what is open, so that a new route starts out closed.
_OPEN_WITHOUT_KEY = re.compile(r"/(|healthz|docs|openapi\.json|favicon\.ico|(page|docs-assets)/.*)")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


class Access:
    """With a key, everything but the page, the docs and the health check needs it."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self.app, self.key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and self.key and not _OPEN_WITHOUT_KEY.fullmatch(_route_path(scope)):
            request = Request(scope)
            scheme, _, given = request.headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(
                given.strip().encode(), self.key.encode()
            ):
                return await error_reply(request, refusal("key_required"))(scope, receive, send)
        await self.app(scope, receive, send)


class CrossOrigin(CORSMiddleware):
    """Refuses a preflight in the usual shape, where Starlette sends plain text."""

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        request = Request({"type": "http", "headers": request_headers.raw, "query_string": b""})
        return error_reply(request, refusal("origin_forbidden"))


def _route_path(scope: Scope) -> str:
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def check_right_to_write(request: Request) -> None:
    """Refuses a caller who may not use a restricted route. `Access` has checked the key, if there is one."""
    if not service_of(request).settings.api_key and not _is_from_this_machine(request):
        raise refusal("write_forbidden")


def _is_from_this_machine(request: Request) -> bool:
    host = request.headers.get("host", "")
    return (
        request.client is not None
        and is_loopback(request.client.host)
        and not any(name in request.headers for name in _PROXY_HEADERS)
        # Another site can point its own name at 127.0.0.1, and its page then counts as the same origin.
        and is_loopback(re.sub(r":\d+$", "", host).strip("[]"))
        and request.headers.get("origin") in (None, f"http://{host}", f"https://{host}")
    )


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
