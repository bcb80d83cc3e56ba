"""The page that a browser is given, and its files."""

import mimetypes
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from jackhigh.languages import best_language
from jackhigh.messages import render
from jackhigh.scene import SIDE_COLOURS
from jackhigh_club.page_words import LABELS, WORDS
from jackhigh_play.config import MAX_NAME
from jackhigh_play.protocol import online, swing
from jackhigh_play.protocol.commands import GO

STATIC = Path(__file__).with_name("static")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong."""


def routes() -> list[BaseRoute]:
    """One page serves every link, since the part after the # never reaches the host."""
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    return [Route("/", _page), Mount("/static", StaticFiles(directory=STATIC))]


async def _page(request: Request) -> Response:
    language = best_language(request.headers.get("accept-language", "").split(","))
    return HTMLResponse(page_in(language), headers={"Vary": "Accept-Language"})


@cache
def page_in(language: str) -> str:
    """With its words, and the protocol's figures for the scripts."""
    pages = Environment(
        loader=PackageLoader("jackhigh_club", "pages"), autoescape=True, undefined=StrictUndefined
    )
    labels, words = (
        {name: render(text, language=language) for name, text in table.items()}
        for table in (LABELS, WORDS)
    )
    given = {
        "language": language,
        "words": words,
        "version": online.VERSION,
        "beat": online.BEAT,
        "silence": online.SILENCE,
        "go": GO,
        "colours": SIDE_COLOURS,
        "swing": {
            "waits": swing.WAITS,
            "sweet": swing.SWEET,
            "good": swing.GOOD,
            "loose": swing.LOOSE,
            "fumble": swing.FUMBLE[0],
            "overrun": swing.OVERRUN,
        },
    }
    modules = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))
    return pages.get_template("page.html").render(
        label=labels, given=given, modules=modules, longest_name=MAX_NAME
    )
