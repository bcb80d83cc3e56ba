"""A socket to a host, for as long as one screen or window needs it."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import NamedTuple, TypeAlias

from jackhigh import JackhighError
from jackhigh.messages import joined, laid_out, msg
from jackhigh_club.limits import Rate
from jackhigh_club.links import Link
from jackhigh_club.remote import Remote, hello_for
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.online import FromGuest, FromHost
from jackhigh_play.protocol.views import Alert

PARTING = 0.3
"""Seconds for which a socket stays open to give up a swing."""


class LineState(NamedTuple):
    """The line has gone down, or with no words has come up."""

    down: str
    fault: JackhighError | None = None
    """Set if it will not be tried again."""


LineEvent: TypeAlias = FromHost | LineState


class HostLine:
    """`hello` has fields of its `Hello`. With no `listener`, its events wait for `next`."""

    def __init__(
        self,
        link: Link,
        key: str,
        listener: Callable[[LineEvent], object] | None = None,
        **hello: object,
    ) -> None:
        self.link, self.key = link, key
        self._events = asyncio.Queue[LineEvent]()
        self._listener, self._alerts = listener or self._events.put_nowait, Rate(10, 5)
        self._remote = Remote(link, hello_for(link, key, **hello), self._receive, self._connected)
        self._last: FromGuest | None = None
        # In a context of its own, or it would hold on to the screen that opened it.
        self._task = asyncio.create_task(self._run(), context=Context())

    def beside(self, listener: Callable[[LineEvent], object]) -> "HostLine":
        """Another client in the same seat."""
        return HostLine(self.link, self.key, listener, auto=self._remote.hello.auto)

    def send(self, message: FromGuest) -> None:
        self._remote.send(message)
        if isinstance(message, Command) and message.name == "swing":
            self._last = message

    async def next(self) -> LineEvent:
        return await self._events.get()

    async def next_message(self) -> FromHost:
        """For one who is waiting to be let in. Raises `JackhighError` if they will not be."""
        while isinstance(event := await self.next(), LineState):
            if event.fault:
                raise event.fault
        return event

    def close(self) -> None:
        """A swing that was begun here is given up, or the host would wait for its presses."""
        self._listener = lambda _: None
        if isinstance(press := self._last, Command):
            self._remote.send(Command(2**53, press.turn, "let_go"))
            asyncio.get_running_loop().call_later(PARTING, self._task.cancel)
        else:
            self._task.cancel()

    async def _run(self) -> None:
        try:
            await self._remote.run()
            raise JackhighError(msg("This link has been replaced. Ask the host for a new one."))
        except JackhighError as error:
            self._listener(LineState(laid_out("{why:cap}", why=error.message), error))

    def _receive(self, message: FromHost) -> None:
        if not isinstance(message, Alert) or self._alerts.allows(None):
            self._listener(message)

    def _connected(self, why: str) -> None:
        self._listener(LineState(why and joined(" ", (msg("Reconnecting…"), why))))
