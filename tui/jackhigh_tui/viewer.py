"""The link to the 3D window, which is a child process so that it cannot disturb a game.

Lines of the protocol's JSON go down its standard input. It answers in lines: "ready",
"error MESSAGE", "step KEY" or "do COMMAND". It watches this process, so it never outlives us.
"""

import asyncio
import math
import os
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol, TypeAlias

from jackhigh.errors import JackhighError, plain
from jackhigh.languages import plugins_in_use
from jackhigh.messages import language_in_use, msg, units_in_use
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.looks import LocaleInUse, Look, Seating, Sent
from jackhigh_play.protocol.overlays import View
from jackhigh_play.protocol.views import Alert, SeatView
from jackhigh_play.protocol.wire import Reader, Writer
from jackhigh_play.session import Connection, Session

CRASHED = msg("The 3D view crashed: update your graphics driver.")
BACKLOG = 64
"""The most that waits for a window which has stalled. It then asks for the whole game again."""


ToWindow: TypeAlias = SeatView | Alert | str
"""A string says why the line to a host is down, and is empty when it is up again."""


class WindowLine(Protocol):
    """The window's way to a game."""

    def send(self, command: Command, /) -> None: ...
    def close(self) -> None: ...


class FarGame(Protocol):
    """A game at a host."""

    def window_line(self, receive: Callable[[ToWindow], object]) -> WindowLine: ...


def _command(*arguments: object) -> list[str]:
    # -P keeps the user's own scripts in the current folder from shadowing our imports.
    return [sys.executable, "-P", "-m", "jackhigh_viewer3d", *map(str, (os.getpid(), *arguments))]


def _locale() -> LocaleInUse:
    return LocaleInUse(units_in_use(), language_in_use(), tuple(map(os.fsencode, plugins_in_use())))


def draw(view: View, path: Path, camera: str, size: tuple[int, int]) -> None:
    """Write a picture, or a clip if the view has a motion."""
    command = _command("render", path, camera, *size)
    sent = b"\n".join(map(Writer().encode, (_locale(), Look.of(view))))
    done = subprocess.run(command, input=sent, stdout=PIPE, stderr=DEVNULL, check=False)
    if done.returncode:
        reason = done.stdout.decode(errors="replace").partition("error ")[2].strip()
        raise JackhighError(plain(reason) or CRASHED)


class Viewer:
    """One 3D window, open or closed. Call its methods from the event loop's thread.

    With `on_step`, the window has keys that ask for the "next", "previous", "first" or "last" view.
    `call` runs what the window asks of a game, for an app that has its own queue of messages.
    `longest` gives the most seconds that a delivery of a game should take.
    """

    def __init__(
        self,
        on_error: Callable[[str], None],
        on_step: Callable[[str], None] | None = None,
        call: Callable[[Callable[[], None]], object] = lambda act: act(),
        longest: Callable[[], float] = lambda: math.inf,
    ) -> None:
        self._on_error, self._on_step, self._call, self._longest = on_error, on_step, call, longest
        self._unsent: deque[Sent] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._game: Session | FarGame | None = None
        self._connection: WindowLine | None = None
        self._down = ""
        self._running: asyncio.Task[None] | None = None
        self._answered = asyncio.Event()

    @property
    def is_open(self) -> bool:
        """True from the call to `open`, so that no view is lost while the window starts."""
        return self._running is not None and not self._running.done()

    async def open(self, view: View) -> None:
        """Start the window on a view, unless it is open. Returns once it is up or has failed."""
        if not self.is_open:
            self._unsent.clear()
            self._news = asyncio.Event()
            answered = self._answered = asyncio.Event()
            self._running = asyncio.create_task(self._run())
            self._running.add_done_callback(lambda _: answered.set())
            self.show(view)
            self._connect()
        await self._answered.wait()

    def show(self, view: View) -> None:
        """Never blocks. Views not yet taken are dropped, except the last delivery, for replay."""
        if self.is_open:
            while self._unsent and isinstance(last := self._unsent[-1], Look):
                if last.motion and not view.motion:
                    break
                self._unsent.pop()
            self._send(Look.of(view))

    def seat_at(self, game: Session | FarGame | None) -> None:
        """Have the window play this game whenever it is open, or with None only watch."""
        if game is not self._game:
            self._disconnect()
            self._game = game
            self._connect()

    def _connect(self) -> None:
        game, self._down = self._game if self.is_open else None, ""
        if isinstance(game, Session):
            self._connection = connection = Connection(game, game.people, self._relay, local=True)
            with suppress(JackhighError):  # The terminal meets the same error, and reports it.
                connection.open()
        elif game:
            self._connection = game.window_line(self._relay)

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
            self._send(Seating(seated=False))

    def _relay(self, sent: ToWindow) -> None:
        if isinstance(sent, str):
            self._down = sent
        if isinstance(sent, str) or (isinstance(sent, SeatView) and (sent.play or sent.opening)):
            longest, hosted = self._longest(), not isinstance(self._game, Session)
            self._send(
                Seating(True, longest if math.isfinite(longest) else None, hosted, self._down)
            )
        if not isinstance(sent, str):
            self._send(sent)

    def _send(self, sent: Sent) -> None:
        self._unsent.append(sent)
        self._news.set()

    async def close(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    async def closed(self) -> None:
        """Wait for the user to close the window. Raises whatever a callback raised."""
        if self._running:
            await self._running

    async def _run(self) -> None:
        mode = "browse" if self._on_step else "follow"
        window = await asyncio.create_subprocess_exec(
            *_command(mode), stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        feeding = asyncio.create_task(self._feed(window))
        try:
            await self._listen(window)
        finally:
            feeding.cancel()
            if window.returncode is None:
                with suppress(ProcessLookupError):
                    window.kill()
            await window.wait()

    async def _feed(self, window: Process) -> None:
        assert window.stdin
        writer, locale = Writer(), None
        with suppress(ConnectionError):
            while True:
                await self._news.wait()
                self._news.clear()
                if locale != (locale := _locale()):
                    window.stdin.write(writer.encode(locale) + b"\n")
                while self._unsent:
                    window.stdin.write(writer.encode(self._unsent.popleft()) + b"\n")
                await window.stdin.drain()

    async def _listen(self, window: Process) -> None:
        assert window.stdout
        failure: str = CRASHED
        commands = Reader[Command](Command)
        async for line in window.stdout:
            word, _, rest = line.decode(errors="replace").strip().partition(" ")
            if word == "ready":
                failure = ""
                self._answered.set()
            elif word == "error":
                failure = plain(rest)
            elif word == "step" and self._on_step:
                self._on_step(rest)
            elif word == "do" and self._connection:
                with suppress(JackhighError):  # A graphics driver may print there too.
                    self._call(
                        partial(self._obey, self._connection, commands.decode(rest.encode()))
                    )
        self._call(partial(self._left, self._connection))
        await window.wait()
        if failure:
            self._on_error(failure)

    def _obey(self, connection: WindowLine, command: Command) -> None:
        if connection is self._connection:
            connection.send(command)

    def _left(self, connection: WindowLine | None) -> None:
        if connection is self._connection:
            self._disconnect()
