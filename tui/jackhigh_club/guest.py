"""One socket at the host, and what waits to go down it."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress

from jackhigh import Side
from jackhigh.messages import render
from jackhigh_club import limits
from jackhigh_club.admission import Admitted
from jackhigh_play.protocol.online import BEAT, Beat, FromHost, Hello, Refusal
from jackhigh_play.protocol.wire import Writer


class Guest:
    """Sending never waits, so a slow guest holds up nobody else."""

    def __init__(self, hello: Hello) -> None:
        self.hello, self.admitted = hello, Admitted()
        self.names: Mapping[Side, str] = {}
        """Of the sides, for a guest whose words the host makes."""
        self._writer = Writer(self._say if hello.words else None)
        self._waiting: deque[FromHost] = deque()
        self._news = asyncio.Event()
        self.leaving = False

    @property
    def identity(self) -> Hashable:
        """Whose limits it counts against."""
        return self.admitted.member or self.hello.key

    def _say(self, text: str) -> str:
        words = self.hello.words
        assert words
        return render(text, {**words.keys, **self.names}, words.units, words.language)

    def send(self, message: FromHost) -> None:
        """One who is too far behind is cut off, and is sent the whole on coming back."""
        if len(self._waiting) >= limits.BACKLOG:
            self._waiting.clear()
            self.hang_up()
        if not self.leaving:
            self._waiting.append(message)
            self._news.set()

    def hang_up(self) -> None:
        """After whatever is still to be sent."""
        self.leaving = True
        self._news.set()

    def refuse(self, reason: str, *, final: bool = True) -> None:
        """Say why, and hang up."""
        self.send(Refusal(reason, final))
        self.hang_up()

    async def feed(self, write: Callable[[str], Awaitable[object]]) -> None:
        """Until it is hung up on."""
        while self._waiting or not self.leaving:
            if not self._waiting:
                self._news.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT):
                        await self._news.wait()
            if self._waiting or not self.leaving:
                message = self._waiting.popleft() if self._waiting else Beat()
                async with asyncio.timeout(limits.IDLE_SECONDS):
                    await write(self._writer.encode(message).decode())
