"""The app as a guest of a host in the same event loop."""

from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from unittest.mock import patch

from app_driver import driving, make_app
from host_support import host, with_bocce

from jackhigh_club.links import Link
from jackhigh_play.protocol.online import Challenged, ClubView, Wish
from jackhigh_tui.app.screens.club import ClubScreen
from jackhigh_tui.app.turn_page import TurnPage


@asynccontextmanager
async def beside_a_host(registry=None, name="Bob", size=(80, 24), **options):
    """The app has the host's sports, unless it is given others."""
    app = make_app(registry or with_bocce(), **options)
    app.config = replace(app.config, name=name)
    with patch("jackhigh_play.setup.matches.random_seed", count(1).__next__):
        async with host() as hosted, driving(app, size) as player:
            yield hosted, player


async def join(player, link):
    player.app.routes.join(link)
    await arrive(player)


async def arrive(player):
    """Wait for a club's screen, or for a game's with a turn on show."""

    def there():
        screen = player.screen
        playing = isinstance(screen, TurnPage) and screen.client.paces and screen.client.view.turn
        return playing or (isinstance(screen, ClubScreen) and screen.is_mounted)

    await player.until(there)
    await player.settle()


async def reads(player, words):
    await player.until(lambda: words in player.text or words in player.notices)


async def challenger(hosted, link, name="Ann"):
    """A second member, who challenges the first. Gives them, at the game."""
    member = hosted.visit(link, intent="take", name=name)
    club = await member.first(ClubView)
    member.remote.send(Wish("challenge", "bowls", "quick", club.others[0].id))
    page = (await member.first(Challenged)).link
    return await hosted.seat(Link(link.address, page), member.key)


async def hosted_screens(player, hosted):
    """Visit each screen of play at a host, and yield English words that are on it."""
    app = player.app
    await join(player, club := hosted.club_link())
    ann = await challenger(hosted, club)
    await player.until(lambda: player.screen.view.own_games)
    yield "challenges you"
    await player.press("end", "enter")
    await player.until(lambda: app.clipboard)
    yield "For your other device"
    await player.press("escape")
    await player.press("home", "enter")
    yield "Decline"
    await player.send("enter")
    await player.until(lambda: isinstance(player.screen, TurnPage))
    await arrive(player)
    yield "Ann is here"
    player.screen.client.line_is("…")
    yield "…"
    player.screen.client.line_is("")
    await ann.until(lambda: "resign" in ann.view.commands)
    await ann.do("resign")
    await player.until(lambda: player.screen.query("#wishes"))
    yield "Rematch"
    for _ in range(3):
        await player.press("escape")
    app.routes.invite("bowls")
    await player.until(lambda: player.screen.query("#summary"))
    await player.settle()
    yield "Invite a friend"
    await player.send("space")
    await player.until(lambda: player.screen.query("QrCode"))
    yield "Replace this link"
    await player.press("escape")
    await player.press("escape")
    await player.press("escape")
    await player.until(lambda: player.screen.lists.linked)
    player.screen._show("friend")
    player.screen.choose()
    yield "Paste a link"
