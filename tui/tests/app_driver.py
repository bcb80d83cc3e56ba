"""Drives the app as a player does: by its keys, and by reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from time import monotonic
from unittest.mock import AsyncMock, patch

from textual import events

from jackhigh_tui.app.engines import Engines
from jackhigh_tui.app.game import GameScreen
from jackhigh_tui.app.launch import build
from jackhigh_tui.app.result import ResultDialog

PATIENCE = 240
"""Seconds to wait for the app; an engine may have to be compiled first."""


def make_app(registry, launch=None, animation="instant"):
    app = build(registry, launch)
    app.config = replace(app.config, animation=animation)
    app.animation, app.animation_level = animation, "none"
    return app


def in_one_process():
    """Engines compile where they are used, which spares each test a child process."""
    return patch.object(Engines, "_compile", AsyncMock())


@asynccontextmanager
async def driving(app, size=(80, 24)):
    with in_one_process():
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Driver(pilot)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def notices(self):
        return "\n".join(notice.message for notice in self.app._notifications)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert self.app.is_running, "the app stopped"
            assert monotonic() < deadline, f"gave up waiting at:\n{self.text}\n{self.notices}"
            await asyncio.sleep(0.005)

    async def settle(self):
        """Wait until the app needs the player, and has drawn what it knows."""
        await self.until(self._waiting)
        await self.pilot.pause()

    def _waiting(self):
        screen = self.screen
        busy = {worker.group for worker in self.app.workers if worker.node is screen}
        if isinstance(screen, GameScreen):
            return screen.between_ends or (not busy and bool(screen.aim or screen.finished))
        return not busy

    async def play_until(self, condition):
        """Accept each shot on offer. Keys go in at once, without the pilot's waits for idleness."""
        while True:
            await self.until(self._waiting)
            if condition():
                return await self.pilot.pause()
            screen = self.screen
            turn = screen.aim, screen.between_ends
            self.app.post_message(events.Key("space", " "))
            await self.until(lambda s=screen, turn=turn: (s.aim, s.between_ends) != turn)

    async def play_out(self):
        await self.play_until(lambda: isinstance(self.screen, ResultDialog))

    async def play_to_head(self, balls):
        """Play until a person is up with so many balls in the head."""
        await self.play_until(
            lambda: (
                (aim := self.screen.aim)
                and aim.state.phase == "play"
                and len(aim.state.balls) >= balls
            )
        )
