"""`jackhigh join`."""

import asyncio
from typing import Annotated

import typer

from jackhigh import Registry
from jackhigh_club.links import Link
from jackhigh_tui.commands.options import Plugins, need_a_terminal
from jackhigh_tui.online import link_book


def join(
    link: Annotated[list[str], typer.Argument(metavar="LINK", help="As the host gave it to you.")],
    plugins: Plugins = None,
) -> None:
    """Take a seat at a friend's game, watch one, or join their club.

    Only the host needs the sport's plugin. With it, you can review the game afterwards.

    \b
    jackhigh join 'http://192.168.1.20:2113/#0123456789abcdef0123456789abcdef'
    """
    from jackhigh_club.remote import peek

    parsed, registry = Link.parse(" ".join(link)), Registry(plugins or ())
    asyncio.run(peek(parsed, link_book.STORE.read().key_for(parsed.address)))
    need_a_terminal()

    from jackhigh_tui.app.launch import run

    run(registry, opening=lambda routes: routes.join(parsed))
