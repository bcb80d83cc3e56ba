"""The host's HTTP: one page, its files and the socket, behind a check of Host and Origin."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jackhigh.messages import msg, render
from jackhigh_club import page
from jackhigh_club.club import Club
from jackhigh_club.sockets import Sockets

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
WRONG_ADDRESS = msg("The host does not answer to this address. It may need --public-url.")


def web_app(club: Club, address: str) -> Starlette:
    """`address` is the one in its links."""
    return Starlette(
        routes=[WebSocketRoute("/socket", Sockets(club).serve), *page.routes()],
        middleware=[Middleware(OwnAddressOnly, address), Middleware(GZipMiddleware)],
    )


class OwnAddressOnly:
    """It keeps out another site's pages, whether by their Origin or by a name that they rebind."""

    def __init__(self, app: ASGIApp, address: str) -> None:
        self._app, self._public = app, urlsplit(address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "http":
            await PlainTextResponse(render(WRONG_ADDRESS), 403)(scope, receive, with_headers)
        else:
            await send({"type": "websocket.close"})

    def _is_ours(self, headers: Headers) -> bool:
        host, public = headers.get("host", "").lower(), self._public
        # A browser leaves out the usual port.
        usual = {"http": ":80", "https": ":443"}[public.scheme]
        origins = None, f"http://{host}", f"{public.scheme}://{public.netloc.removesuffix(usual)}"
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            # Nobody else can point an address in figures at this machine.
            known = name in ("localhost", public.hostname) or ip_address(name)
            return bool(known) and headers.get("origin") in origins
        return False
