"""Asking each host how its games stand. It is slow to import, so the menu does not wait for it."""

import asyncio
from contextlib import closing

from jackhigh import JackhighError, Registry
from jackhigh_club.database import Database
from jackhigh_club.links import Link
from jackhigh_club.remote import peek
from jackhigh_club.summaries import summary_of
from jackhigh_club.tables import Tables
from jackhigh_play.protocol.online import ClubView, GameSummary
from jackhigh_tui.online.link_book import KeptLink, LinkBook, LinkedGame

ASKED = 10
"""Only the latest links are tried, since a host limits what one guest may ask of it."""


async def linked_games(registry: Registry, book: LinkBook) -> list[LinkedGame]:
    """Those in which it is the player's turn come first. A club gives only those."""
    links = sorted(book.links, key=lambda link: link.saved)[:ASKED]
    found = await asyncio.gather(*(_behind(registry, book, link) for link in links))
    games = [game for each in found for game in each]
    return sorted(games, key=lambda game: not (game.summary and game.summary.your_turn))


async def _behind(registry: Registry, book: LinkBook, link: KeptLink) -> list[LinkedGame]:
    try:
        if link.own:
            answer: object = _own_summary(registry, link)
        else:
            answer = await peek(Link(link.address, link.token), book.key_for(link.address))
    except JackhighError:
        answer = None
    if isinstance(answer, ClubView):
        games = (game for game in answer.own_games if game.your_turn and game.link)
        return [LinkedGame(KeptLink(link.address, game.link), game) for game in games]
    summary = answer if isinstance(answer, GameSummary) else None
    done = link.saved and (summary is None or summary.finished)
    return [] if done or not link.token else [LinkedGame(link, summary)]


def _own_summary(registry: Registry, link: KeptLink) -> GameSummary | None:
    """From the host's own store, since the host need not be running."""
    with closing(Database()) as database:
        target = database.target_of(link.token)
        table = Tables(database).get(target.table_id) if target else None
    return summary_of(registry, table, table.seats[target.leads_to]) if table and target else None
