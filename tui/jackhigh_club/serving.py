"""Running a host, of which one home has one at a time."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from typing import Any

import uvicorn
from filelock import FileLock, Timeout
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from jackhigh import JackhighError, Registry
from jackhigh.errors import plain
from jackhigh.messages import msg
from jackhigh_club import limits
from jackhigh_club.club import Club
from jackhigh_club.database import Database
from jackhigh_club.web import web_app
from jackhigh_play.protocol.online import SILENCE

ACCEPT_PAUSE = 0.01
"""Seconds after a failure to accept, which may be for want of files and so come again at once."""


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The command has its own way with them."""
        yield


class _BriefHttp(H11Protocol):
    """uvicorn would wait for ever for a request that is never finished."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(2 * limits.HELLO_SECONDS, self._time_up)

    def _time_up(self) -> None:
        if self in self.connections:  # It has not become a WebSocket.
            self.shutdown()


class _QuicklyCompressed(WebSocketsSansIOProtocol):
    """zlib's usual level would take a sixth of a busy host's time, and save little more."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        quick = {"level": 1, "memLevel": 5}
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(server_max_window_bits=12, compress_settings=quick)
        ]
        super().connection_made(transport)


async def _accept_all(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """On Windows, asyncio's own server stops listening for good if one guest hangs up too soon."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            accepted, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, accepted)
        except OSError:
            await asyncio.sleep(ACCEPT_PAUSE)


def _report_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio would also print a traceback for each guest whose line is cut."""
    accepting = "IocpProactor.accept" in repr(context.get("future"))  # Its errors are various.
    if not (accepting or isinstance(context.get("exception"), ConnectionError)):
        loop.default_exception_handler(context)


def _allow_enough_files() -> None:
    """Each socket is one, and macOS begins with 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, 4 * limits.SOCKETS), most))


@asynccontextmanager
async def hosting(registry: Registry, listener: socket.socket, address: str) -> AsyncIterator[Club]:
    """Serve the club for as long as this is open. `address` goes in its links."""
    with listener, closing(Database()) as database, _only_host(database):
        _allow_enough_files()
        database.address = address
        club = Club(registry, database)
        config = uvicorn.Config(
            web_app(club, address),
            lifespan="off",
            http=_BriefHttp,
            ws=_QuicklyCompressed,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_ping_interval=SILENCE / 2,
            ws_ping_timeout=SILENCE,
            limit_concurrency=2 * limits.SOCKETS,
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        asyncio.get_running_loop().set_exception_handler(_report_fault)
        serving = asyncio.create_task(server.serve(sockets=[]))
        protocol = partial(_BriefHttp, config, server.server_state, app_state={})
        accepting = asyncio.create_task(_accept_all(listener, protocol))
        tidying = asyncio.create_task(club.keep_up())
        try:
            yield club
        finally:
            tidying.cancel()
            accepting.cancel()
            server.should_exit = True
            await asyncio.wait([accepting])
            listener.close()
            await serving
            club.close()


@contextmanager
def _only_host(database: Database) -> Iterator[None]:
    try:
        lock = FileLock(database.lock, blocking=False).acquire()
    except Timeout:
        text = msg("Jackhigh is already hosting, at {address}", address=plain(database.address))
        raise JackhighError(text) from None
    with lock:
        yield
