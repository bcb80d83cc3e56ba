"""A bad line to a host, and a guest who plays over it. The host is a real one."""

import asyncio
from contextlib import suppress

from jackhigh_club.links import new_token
from jackhigh_club.remote import Remote, Unreachable, hello_for
from jackhigh_play.protocol.commands import GO, Command
from jackhigh_play.protocol.online import Welcome
from jackhigh_play.protocol.views import SeatView


class BadLine:
    """A proxy on loopback. Each way, it holds bytes back by a `delay()` of seconds, in order."""

    def __init__(self, host, port, delay):
        self.far_end, self.delay, self.open = (host, port), delay, []

    async def start(self):
        self.server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    async def _join(self, reader, writer):
        writers = [writer]
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(*self.far_end)
            writers.append(far_writer)
            self.open.append(writers)
            try:
                ways = self._carry(reader, far_writer), self._carry(far_reader, writer)
                await asyncio.gather(*ways)
            finally:
                self.open.remove(writers)
        self.cut(writers)

    async def _carry(self, reader, writer):
        loop, due = asyncio.get_running_loop(), 0.0
        while True:
            data = await reader.read(1 << 16)
            due = max(due + 1e-6, loop.time() + self.delay())
            if not data:
                return loop.call_at(due, writer.close) and await asyncio.sleep(due - loop.time())
            loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))

    @staticmethod
    def cut(writers):
        """Whatever is on its way is lost."""
        for writer in writers:
            writer.transport.abort()


class FarPlayer:
    """It notes each turn for which it gave a command that plays, with that command's number."""

    def __init__(self, link, heard=lambda view: None):
        hello = hello_for(link, new_token(), intent="take")
        self.remote, self.heard = Remote(link, hello, self._take, self._line), heard
        self.played, self.view, self.is_up = {}, None, False
        self.asked = self._awaited = self.lives = 0

    def __str__(self):
        view = self.view
        shot = view and view.shot and (view.shot.title, view.shot.objection)
        seen = view and (view.turn, view.stage, list(view.commands), view.heard, shot)
        return f"line up {self.is_up}, asked {self.asked}, seen {seen}"

    def _line(self, fault):
        self.is_up = not fault

    def ask(self, name, *values):
        self._awaited = self.asked = self.asked + 1
        self.remote.send(Command(self.asked, self.view.turn, name, values))

    def _take(self, message):
        if isinstance(message, Welcome) and not message.resumed:
            self.view, self._awaited, self.lives = None, 0, self.lives + 1
        elif isinstance(message, SeatView):
            self.view = message
            self.heard(message)

    async def stay(self):
        while True:
            with suppress(Unreachable):  # Its very first try may meet a host that is down.
                await self.remote.run()
            await asyncio.sleep(0.1)

    async def play(self, rng, pace):
        """To the end. Its presses are dead on their marks, and sent `pace` times as far apart."""
        while not (self.view and self.view.stage == "finished"):
            await asyncio.sleep(rng.uniform(0.02, 0.1))
            if not (self.is_up and self.view) or self.view.heard < self._awaited:
                continue
            view = self.view
            go = next((name for name in GO[:-1] if name in view.commands), None)
            if view.swing:
                self.ask("let_go")
            elif go == "go_on":
                self.ask(go)
            elif go and view.shot.target and view.shot.thrown and rng.random() < 0.5:
                self.ask("nudge", rng.choice([-1, 1]), 0)
            elif go == "swing" and view.shot.swing is None:
                self.ask("nudge", 0, rng.choice([-1, 1]))
            elif go:
                await self._ball(view, go, pace)

    async def _ball(self, view, go, pace):
        clocks = (0.0, *view.shot.swing.marks) if go == "swing" else (None,)
        self.played[view.turn], last, lives = None, 0.0, self.lives
        for clock in clocks:
            if clock:
                await asyncio.sleep(pace * (clock - last))
                last = clock
            if self.lives != lives or self.view.turn != view.turn:
                return
            self.ask(go, *(() if clock is None else (clock,)))
        self.played[view.turn] = self.asked
