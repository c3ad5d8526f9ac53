"""The listening socket, and how long a connection may take over each step before its request begins."""

import asyncio
import os
import signal
import socket
import warnings
from typing import ClassVar

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from tilesight.api.server.observing import log_config
from tilesight.api.server.settings import Settings
from tilesight.base.errors import TilesightError
from tilesight.base.messages import message

SHUTDOWN_SECONDS = 20
KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual minute, so that the proxy is the one to hang up


class _DeadlineProtocol(H11Protocol):
    """Closes a connection that is too slow with its header.

    uvicorn's one timer starts after a reply and stops at the next byte, so it would wait for ever on a
    connection that sends nothing, half a header, or part of a body that has already been refused.
    """

    settings: ClassVar[Settings]
    _closing: asyncio.TimerHandle | None = None
    _awaited: object = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._close_in(None)
        super().connection_lost(exc)

    def _watch(self) -> None:
        """Starts the clock at each new step. More bytes within a step buy no time."""
        if self.cycle and not self.cycle.response_complete:
            return self._close_in(None)  # a request's own limits are in `intake.py`
        step = (self.cycle, self.conn.their_state)
        if step != self._awaited:
            self._awaited = step
            is_in_body = self.conn.their_state is h11.SEND_BODY
            self._close_in(self.settings.upload_timeout if is_in_body else self.settings.header_timeout)

    def _close_in(self, seconds: float | None) -> None:
        if self._closing:
            self._closing.cancel()
        self._closing = None if seconds is None else self.loop.call_later(seconds, self.transport.close)


def stoppable_server(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    """It takes over SIGINT and SIGTERM, so only a program's entry point should call this."""
    config = uvicorn.Config(
        app,
        http=type("Protocol", (_DeadlineProtocol,), {"settings": settings}),
        ws="none",
        access_log=False,
        server_header=False,
        log_config=log_config(settings.log_level),
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    warnings.simplefilter("ignore", UnicodeWarning)  # a request's encoding is no matter for the log
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped, which would make a clean stop look like a failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    return server


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # asyncio turns Nagle's delay off only on sockets that name their protocol.
        listener = socket.create_server((host, port), family=family)
        return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else message("serve_command.no_address")
        refusal = message("serve_command.cannot_listen").format(host=repr(host), port=port, reason=reason)
        raise TilesightError("cannot_listen", refusal) from None
