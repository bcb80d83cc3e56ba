"""The real server on loopback, in the test's own event loop, and guests to visit it with."""

import asyncio
import functools
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import AsyncMock, patch

from jackhigh import Player, Registry
from jackhigh_club.addresses import LOOPBACK, address_of, listening
from jackhigh_club.database import CLUB
from jackhigh_club.links import Link, new_token
from jackhigh_club.remote import Remote, hello_for
from jackhigh_club.serving import hosting
from jackhigh_play.protocol.client import Client
from jackhigh_play.protocol.commands import GO
from jackhigh_play.protocol.views import Alert, SeatView
from jackhigh_play.setup import matches

BOCCE = Path(__file__).parents[2] / "tests" / "releases" / "1.0.0" / "jackhigh_bocce.py"
PATIENCE = 120
"""Seconds after which a test that has hung is failed."""


@functools.cache
def with_bocce():
    return Registry([BOCCE])


def in_a_loop(test):
    """Run an async test."""

    async def patiently(*args, **kwargs):
        async with asyncio.timeout(PATIENCE):
            await test(*args, **kwargs)

    return functools.wraps(test)(lambda *args, **kwargs: asyncio.run(patiently(*args, **kwargs)))


async def until(done):
    while not (found := done()):
        await asyncio.sleep(0.005)
    return found


class Hosted:
    """A running host."""

    def __init__(self, club, address, port):
        self.club, self.address, self.port, self.visitors = club, address, port, []

    def table(self, sport="bocce", settings=None, release="auto", a=("Blue",), b=("Red",)):
        """The links of a new game. A player is a person's name, or a computer as `BRAIN:SKILL`."""
        registry, tables = self.club.registry, self.club.tables
        players = {
            side: [Player.parse(p, registry) if ":" in p else Player(p, "person", 7) for p in who]
            for side, who in {"a": a, "b": b}.items()
        }
        game = registry.game(sport, settings or {})
        session = matches.begin(registry, game, players, folder=self.club.database.games)
        self.last = tables.add(session, release)
        return {name: Link(self.address, token) for name, token in tables.links(self.last).items()}

    def club_link(self):
        return Link(self.address, self.club.database.issue(CLUB))

    def visit(self, link, key=None, **hello):
        self.visitors.append(Visitor(link, key, **hello))
        return self.visitors[-1]

    async def seat(self, link, key=None, **hello):
        """A visitor who has taken a seat or begun to watch, and has a turn on show."""
        visitor = self.visit(link, key, **{"intent": "take", **hello})
        await visitor.until(lambda: visitor.is_open and visitor.view.turn)
        return visitor

    @property
    def session(self):
        """Of the last table, which must be in memory."""
        return self.club.live[self.last.id].result().session


@asynccontextmanager
async def host(registry=None, port=0, public=None):
    """Engines compile where they are used, which spares each test a child process."""
    listener = listening(LOOPBACK, port)
    address, port = address_of(listener), listener.getsockname()[1]
    with patch("jackhigh_club.workers.precompile", AsyncMock()):
        async with hosting(registry or with_bocce(), listener, public or address) as club:
            hosted = Hosted(club, address, port)
            try:
                yield hosted
            finally:
                await asyncio.gather(*(each.leave() for each in hosted.visitors))


class Visitor(Client):
    """A guest on a real socket. All that it is sent is in `got`."""

    def __init__(self, link, key=None, **hello):
        self.key, self.got, self.line = key or new_token(), [], []
        self.remote = Remote(link, hello_for(link, self.key, **hello), self._take, self.line.append)
        super().__init__(self.remote.send)
        self.task = asyncio.create_task(self.remote.run())

    def _take(self, message):
        self.got.append(message)
        if isinstance(message, SeatView | Alert):
            self.receive(message)

    def all(self, kind):
        return [each for each in self.got if isinstance(each, kind)]

    async def until(self, done):
        """Raises what the socket's task raised, if that ends first."""
        await until(lambda: done() or self.task.done())
        return done() or self.task.result() or done()

    async def first(self, kind):
        return (await self.until(lambda: self.all(kind)))[0]

    async def do(self, name, *values):
        """Give a command, and wait until it has been heard."""
        self.ask(name, *values)
        number = self.asked
        await self.until(lambda: self.view.heard >= number)
        return self.view

    @property
    def go(self):
        """The command that Space would give, if there is one, short of a rematch."""
        return next((name for name in GO[:-1] if name in self.view.commands), None)

    async def step(self, late=0.01):
        """Play one ball, or make one call."""
        if self.go != "swing":
            return await self.do(self.go)
        for clock in (0.0, *(mark + late for mark in self.view.shot.swing.marks)):
            await self.do("swing", 100 + clock)
        return self.view

    async def leave(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)


async def up(*visitors):
    """Whichever can act, once one can. It is None when the game is over."""

    def over():
        return all(each.view.stage == "finished" for each in visitors)

    def ready():
        same_turn = len({each.view.turn for each in visitors}) == 1
        return next((each for each in visitors if each.go and same_turn), None)

    await until(lambda: over() or ready())
    return ready()


async def play_out(*visitors):
    while visitor := await up(*visitors):
        await visitor.step()


async def up_to_swing(*visitors):
    """Whichever has the first ball that is played with a swing."""
    while (visitor := await up(*visitors)).go != "swing":
        await visitor.step()
    return visitor
