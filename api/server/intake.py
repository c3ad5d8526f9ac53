"""Receiving request bodies within limits of size and time, whatever their route does with them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilesight.api.errors import refusal
from tilesight.api.server.service import service_of
from tilesight.base.errors import TilesightError

LONGEST_PAUSE_SECONDS = 15
LINGER_SECONDS = 5

_HEAD_BYTES = 256


class Body:
    """A request's body, whose first bytes can be looked at before its limit is chosen."""

    def __init__(self, request: Request) -> None:
        self._request, self._stream, self._head = request, request.stream(), b""
        self._clock = asyncio.get_running_loop().time
        self._deadline = self._clock() + service_of(request).settings.upload_timeout

    def refuse_declared(self, limit: int, too_large: TilesightError) -> None:
        declared = self._request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            raise too_large

    async def head(self) -> bytes:
        while len(self._head) < _HEAD_BYTES and (chunk := await self._next()):
            self._head += chunk
        return self._head

    async def chunks(self, limit: int, too_large: TilesightError) -> AsyncIterator[bytes]:
        """All of it, piece by piece. A declared length over the limit is refused before the first piece."""
        self.refuse_declared(limit, too_large)
        chunk, received = await self.head(), 0
        while chunk:
            if (received := received + len(chunk)) > limit:
                raise too_large
            yield chunk
            chunk = await self._next()

    async def json(self, limit: int) -> bytes:
        """All of it, unparsed, so that a route and a batch file accept and refuse alike."""
        too_large = refusal("too_large", what="JSON", limit=limit)
        return b"".join([chunk async for chunk in self.chunks(limit, too_large)])

    async def _next(self) -> bytes:
        try:
            async with asyncio.timeout_at(min(self._deadline, self._clock() + LONGEST_PAUSE_SECONDS)):
                return await anext(self._stream, b"")
        except TimeoutError:
            raise refusal("upload_timeout") from None
        except ClientDisconnect:
            raise refusal("upload_broken") from None


class Linger:
    """After an early refusal, discards the rest of the body for a while before the connection closes.

    Closing on unread data resets the connection, and a client that is still sending never sees the reply.
    The server does the discarding itself on a connection that is kept alive.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _closes_after_a_body(scope):
            return await self.app(scope, receive, send)
        unread = True

        async def watched() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def lingering(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER_SECONDS):
                        while unread:
                            await watched()
                message = {"type": "http.response.body"}
            await send(message)

        await self.app(scope, watched, lingering)


def _closes_after_a_body(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    closes = scope["http_version"] == "1.0" or "close" in headers.get("connection", "").lower()
    return closes and ("content-length" in headers or "transfer-encoding" in headers)
