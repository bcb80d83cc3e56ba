"""A terminal's end of the socket. It comes back by itself, and trusts nothing that it is sent."""

import asyncio
import random
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import structs
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from jackhigh import JackhighError
from jackhigh.messages import msg
from jackhigh_club.links import Link, new_token
from jackhigh_play.protocol.commands import READY, TICK, Command
from jackhigh_play.protocol.online import (
    SILENCE,
    VERSION,
    Beat,
    ClubView,
    FromGuest,
    FromHost,
    GameSummary,
    Hello,
    Invitation,
    Refusal,
    Welcome,
)
from jackhigh_play.protocol.views import Alert, SeatView
from jackhigh_play.protocol.wire import Reader, Writer

LARGEST = 8 * 1024 * 1024
"""Bytes in one message from a host. A long game's record is under a tenth of this."""
PAUSES = (0.25, 8.0)
"""The first and the longest wait before trying again, in seconds."""
BURST, A_SECOND = 30, 35
"""How many messages go at once, and how many a second after that. A host would allow more."""
NOT_UNDERSTOOD = msg("The host sent something that this Jackhigh cannot show.")
LOST = msg("Your last move did not reach the host.")


class Unreachable(JackhighError):
    """A host that may answer later."""


async def peek(link: Link, key: str) -> Invitation | GameSummary | ClubView:
    """Where a link leads, without using it up. Raises `JackhighError` with one sentence."""
    answer = asyncio.Future[Invitation | GameSummary | ClubView]()

    def take(message: FromHost) -> None:
        if isinstance(message, Invitation | GameSummary | ClubView) and not answer.done():
            answer.set_result(message)

    running = asyncio.create_task(Remote(link, hello_for(link, key, intent="peek"), take).run())
    either: list[asyncio.Future[Any]] = [running, answer]
    try:
        await asyncio.wait(either, timeout=SILENCE, return_when=asyncio.FIRST_COMPLETED)
    finally:
        running.cancel()
        [ending] = await asyncio.gather(running, return_exceptions=True)
    if answer.done():
        return answer.result()
    raise ending if isinstance(ending, Exception) else Unreachable(_unreachable(link.address))


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """A host may not send us, and our key, anywhere else."""
        return exc


def hello_for(link: Link, key: str, **more: object) -> Hello:
    """From a new client. `more` has any of its other fields."""
    return structs.replace(
        Hello(version=VERSION, link=link.token, key=key, client=new_token()), **more
    )


class Remote:
    """`receive` is given all that the host sends but its beats.

    `connected` is told why the line is down, and is told "" when it is up again.
    """

    def __init__(
        self,
        link: Link,
        hello: Hello,
        receive: Callable[[FromHost], object],
        connected: Callable[[str], object] = lambda _: None,
    ) -> None:
        self.link, self.hello = link, hello
        self._receive, self._connected = receive, connected
        self._unheard: list[Command] = []
        self._outbox: asyncio.Queue[FromGuest] | None = None
        self._lost_turn: int | None = None

    def send(self, message: FromGuest) -> None:
        """A command is kept until the host has heard it. Anything else needs the line to be up."""
        if isinstance(message, Command):
            if message.name in (READY, TICK):
                return  # A hosted game waits for no screen.
            self._unheard.append(message)
        if self._outbox:
            self._outbox.put_nowait(message)

    async def run(self) -> None:
        """It returns after an invitation or a summary, and otherwise runs until it is cancelled.

        It raises `JackhighError` if it is refused for good, or if its first try fails.
        """
        pause, welcomed = PAUSES[0], False
        while True:
            try:
                return await self._visit()
            except Unreachable as error:
                if self._outbox:
                    pause, welcomed = PAUSES[0], True
                if not welcomed:
                    raise
                self._outbox = None
                self._connected(error.message)
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, PAUSES[1])

    async def _visit(self) -> None:
        address = self.link.address
        try:
            async with _Connect(
                self.link.socket,
                proxy=None,
                open_timeout=SILENCE,
                close_timeout=0.5,
                ping_interval=None,
                max_size=LARGEST,
            ) as socket:
                await socket.send(Writer().encode(self.hello), text=True)
                await self._listen(socket)
        except InvalidStatus as error:
            if error.response.status_code >= 500:  # A proxy, with no host behind it just now.
                raise Unreachable(_unreachable(address)) from error
            text = msg(
                "{address} is not a Jackhigh host, or does not go by that name", address=address
            )
            raise JackhighError(text) from error
        except ssl.SSLCertVerificationError as error:
            text = msg("{address} has a certificate that cannot be trusted", address=address)
            raise Unreachable(text) from error
        except (OSError, UnicodeError, WebSocketException) as error:
            raise Unreachable(_unreachable(address)) from error

    async def _listen(self, socket: ClientConnection) -> None:
        reader, sending = Reader[FromHost](FromHost), None
        try:
            while True:
                async with asyncio.timeout(SILENCE):
                    line = await socket.recv(decode=False)
                try:
                    message = reader.decode(line)
                except JackhighError as error:
                    raise JackhighError(NOT_UNDERSTOOD) from error
                if isinstance(message, Refusal):
                    raise (JackhighError if message.final else Unreachable)(message.reason)
                if isinstance(message, Welcome):
                    if sending:
                        sending.cancel()
                    sending = asyncio.create_task(_send_all(socket, self._welcomed(message)))
                self._take(message)
                if isinstance(message, Invitation | GameSummary):
                    return
                await asyncio.sleep(0)  # A burst must not keep the keys waiting.
        finally:
            if sending:
                sending.cancel()

    def _welcomed(self, welcome: Welcome) -> asyncio.Queue[FromGuest]:
        if not welcome.resumed:
            # The host has forgotten where the marker was, so the rest would be another shot.
            if self._unheard and self._outbox is None:
                self._lost_turn = self._unheard[-1].turn
            self._unheard.clear()
        self._outbox = outbox = asyncio.Queue[FromGuest]()
        for command in self._unheard:
            outbox.put_nowait(command)
        self.hello = structs.replace(self.hello, intent="open", resuming=welcome.connection)
        self._connected("")
        return outbox

    def _take(self, message: FromHost) -> None:
        if not isinstance(message, Beat):
            self._receive(message)
        if isinstance(message, SeatView):
            self._unheard = [each for each in self._unheard if each.number > message.heard]
            if self._lost_turn is not None and message.turn:
                if message.turn == self._lost_turn:
                    self._receive(Alert(LOST, "warning"))
                self._lost_turn = None


async def _send_all(socket: ClientConnection, outbox: asyncio.Queue[FromGuest]) -> None:
    clock, due = asyncio.get_running_loop().time, 0.0
    with suppress(WebSocketException):
        while True:
            message = await outbox.get()
            due = max(due, clock() - BURST / A_SECOND) + 1 / A_SECOND
            if due > clock():
                await asyncio.sleep(due - clock())
            await socket.send(Writer().encode(message), text=True)


def _unreachable(address: str) -> str:
    return msg("{address} cannot be reached: is the host running?", address=address)
