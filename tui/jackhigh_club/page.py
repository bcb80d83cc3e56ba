"""The page that a browser is given, and its files."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route


def routes() -> list[BaseRoute]:
    return [Route("/", _page)]


async def _page(request: Request) -> Response:
    return PlainTextResponse("jackhigh join LINK")
