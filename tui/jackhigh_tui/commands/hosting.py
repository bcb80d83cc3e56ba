"""`jackhigh host` and `jackhigh club`."""

import asyncio
import gc
import logging
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from jackhigh import Game, JackhighError, Player, Registry, Side
from jackhigh.errors import fold, pick, quoted, within
from jackhigh.messages import joined, msg
from jackhigh.values import PERSON
from jackhigh_club.addresses import LOOPBACK, PORT, address_of, listening
from jackhigh_club.database import CLUB, WATCH, Database
from jackhigh_club.links import Link, checked_address
from jackhigh_club.members import Members
from jackhigh_club.summaries import summary_of
from jackhigh_club.tables import TABLE_RELEASES, StoredTable, Tables
from jackhigh_play import roster
from jackhigh_play.career.terms import HAND
from jackhigh_play.children import end_with
from jackhigh_play.setup import matches
from jackhigh_play.showing.narration import score_words, unnamed
from jackhigh_play.venues import home_game
from jackhigh_tui.commands.options import Json, Plugins, Sets, load, noted, pairs, sport_argument
from jackhigh_tui.commands.output import print_json, print_table, say
from jackhigh_tui.stopping import stoppable

COLLECTING = 10_000, 3, 500
"""Writing one motion makes thousands of lists. By default they would set off full collections."""
SWITCH_SECONDS = 0.0005
"""The event loop gives up the GIL at each message, and waits this long to get it back."""


def host(
    sport: Annotated[str | None, sport_argument("Left out, it serves the games it has.")] = None,
    sets: Sets = None,
    seats: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="SEAT=PLAYER",
            help="Give a seat, such as b or a2, to a computer or another person. Repeatable.",
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="With 0, any that is free.")
    ] = PORT,
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 opens it to the local network.")
    ] = LOOPBACK,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a tunnel or a proxy.")
    ] = None,
    release: Annotated[
        str,
        typer.Option(metavar="MODE", help="timed, auto, exact, or either for each to choose."),
    ] = "either",
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Host a game for friends, and the club, until Ctrl+C.

    \b
    jackhigh host SPORT --listen 0.0.0.0
    jackhigh host SPORT --set format=pairs --seat a2=person --seat b=7
    jackhigh host --public-url https://club.example.org
    """
    from jackhigh_club.serving import hosting

    if parent:
        end_with(parent)
    registry = load(plugins)
    mode = pick(release, TABLE_RELEASES, msg("release"))
    with within("--public-url"):
        public = None if public_url is None else checked_address(public_url)
    if sport is None and (sets or seats):
        raise JackhighError(msg("name the sport that those settings are for"))
    game = None
    if sport:
        game = noted(registry, home_game(registry, sport, pairs(sets), trials=False))
    players = _players(registry, game, pairs(seats, "--seat")) if game else {}
    listener = listening(listen, port)
    address = public or address_of(listener)
    logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.ERROR)
    gc.set_threshold(*COLLECTING)
    sys.setswitchinterval(SWITCH_SECONDS)

    async def serve() -> None:
        async with hosting(registry, listener, address) as club:
            tokens = {}
            if game:
                await club.workers.compiled(game.sport.name)
                session = matches.begin(registry, game, players, folder=club.database.games)
                tokens = club.tables.links(club.tables.add(session, mode))
            tokens[CLUB] = club.database.issue(CLUB)
            links = {name: str(Link(address, token)) for name, token in tokens.items()}
            if as_json:
                print_json(links, indent=None)
            else:
                _announce(links, alone=not public and listen == LOOPBACK)
            await asyncio.Future()

    with asyncio.Runner() as runner:
        loop, serving = runner.get_loop(), runner.get_loop().create_task(serve())
        with stoppable(lambda _: _cancel(loop, serving)), suppress(asyncio.CancelledError):
            runner.run(asyncio.wait_for(serving, None))


def _cancel(loop: asyncio.AbstractEventLoop, task: asyncio.Task[None]) -> None:
    loop.call_soon_threadsafe(task.cancel)


def _players(registry: Registry, game: Game, given: dict[str, str]) -> dict[Side, list[Player]]:
    """One person plays all of a side's places, but for those that are given to others."""
    places = range(len(game.format.roles))
    labels = [*game.sides, *(f"{side}{place + 1}" for side in game.sides for place in places)]
    with within("--seat"):
        given = {pick(label, labels, msg("seat")): who for label, who in given.items()}
    players: dict[Side, list[Player]] = {side: [] for side in game.sides}
    for side in game.sides:
        for place in places:
            own = given.get(f"{side}{place + 1}")
            who = own or given.get(side, PERSON)
            with within("--seat"):
                player = Player.parse(who, registry)
            if player.person:
                level = player.level if ":" in who else HAND
                player = Player(str(unnamed(side, place if own else 0)), PERSON, level)
            elif who.replace(".", "").strip().isdigit():
                taken = [each.name for seated in players.values() for each in seated]
                player = roster.opponent(registry, game.sport.name, player.level, taken)
            players[side].append(player)
    return players


def _announce(links: dict[str, str], *, alone: bool) -> None:
    titles = {WATCH: msg("To watch"), CLUB: msg("To join the club")}
    for name, link in links.items():
        say(titles.get(name) or msg("For the player in seat {seat}", seat=name), "bold")
        say(link, wrap=False, indent=2)
    say()
    say(msg("Each opens in a browser, or with 'jackhigh join LINK'. Earlier links still work."))
    if alone:
        say(msg("Only this machine can reach them. For your Wi-Fi, add --listen 0.0.0.0"))
    say(msg("Ctrl+C stops hosting, and the games wait."))
    sys.stdout.flush()


def club(
    new_link: Annotated[
        str | None,
        typer.Option(metavar="TO", help="Replace a link: club, 3-b, 3-watch or a member's name."),
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove a member, with their games.")
    ] = None,
    close: Annotated[
        int | None, typer.Option(metavar="GAME", min=1, max=2**53, help="End a game's links.")
    ] = None,
    plugins: Plugins = None,
) -> None:
    """List the games and members that you host, or change who can get in.

    \b
    jackhigh club
    jackhigh club --new-link 3-b
    jackhigh club --remove Ann --new-link club
    """
    with closing(Database()) as database:
        if not database.address:
            raise JackhighError(msg("nothing has been hosted yet: 'jackhigh host' begins"))
        tables, members = Tables(database), Members(database)
        if remove is not None:
            members.remove(_member(members, remove))
            say(msg("Removed. Whoever has the club's link can join again, until you replace it."))
        if close is not None:
            tables.remove(_table(tables, str(close)).id)
        if new_link is not None:
            say(str(Link(database.address, _relink(tables, members, new_link))), wrap=False)
        if (remove, close, new_link) == (None, None, None):
            _list(load(plugins), tables, members)


def _table(tables: Tables, number: str) -> StoredTable:
    if table := tables.get(int(number[:15])) if number.isdecimal() else None:
        return table
    raise JackhighError(
        msg("there is no game {given}; 'jackhigh club' lists them", given=quoted(number))
    )


def _member(members: Members, name: str) -> int:
    if (member := members.named(name)) is None:
        raise JackhighError(msg("the club has no member {name}", name=quoted(name)))
    return member


def _relink(tables: Tables, members: Members, given: str) -> str:
    if fold(given) == CLUB:
        return members.replace_link()
    number, _, label = fold(given).partition("-")
    if not number.isdecimal():
        return members.device_link(_member(members, given))
    table = _table(tables, number)
    labels = [seat.label for seat in table.seats.values() if seat.member is None]
    return tables.replace_link(table.id, pick(label, (*labels, WATCH), msg("seat")))


def _list(registry: Registry, tables: Tables, members: Members) -> None:
    rows = []
    for table in tables.where("NOT finished"):
        game = summary_of(registry, table, None)
        seats = joined(", ", (f"{table.id}-{label}" for label in table.seats))
        rows.append((table.id, game.sport, score_words(game.names, game.score), game.words, seats))
    if rows:
        print_table((msg("game"), msg("sport"), msg("score"), "", msg("seats")), rows)
    else:
        say(msg("No game is waiting."))
    if names := members.names().values():
        say(msg("Members: {names}", names=joined(", ", names)))
