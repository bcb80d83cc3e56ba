"""Drives the app as a player does: by its keys, and by reading its screen."""

import asyncio
import os
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import wraps
from time import monotonic
from unittest.mock import AsyncMock, patch

from samples import HEADS
from textual import events
from textual._xterm_parser import XTermParser
from textual.widgets import OptionList

from jackhigh import Player
from jackhigh.positions import position_text
from jackhigh_tui.app.engines import Engines
from jackhigh_tui.app.launch import GameRequest, build
from jackhigh_tui.app.local_game import LocalGame
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.screens.menu import MenuScreen
from jackhigh_tui.app.widgets.result import ResultDialog

PATIENCE = 240
"""Seconds to wait for the app; an engine may have to be compiled first."""
TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


def in_a_loop(test):
    """Lets a test be a coroutine."""
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


def at_a_head(folder, sport, brain="simple"):
    """A launch from a position in which the player is up. `simple` never kills the end."""
    path = folder / f"{sport}.toml"
    path.write_text(position_text(HEADS[sport]))
    return GameRequest(file=path, seed=1, opponent=Player("Novice", brain, "novice"))


def make_app(registry, launch=None, animation="instant", release="auto"):
    """The release is untimed, so that one press delivers, unless it is None: as configured."""
    with patch.dict(os.environ, TERMINAL):
        app = build(registry, launch)
    app.config = replace(app.config, animation=animation, release=release or app.config.release)
    app.animation_level, app.pause = "none", 0.0
    return app


def set_speed(app, animation):
    app.config = replace(app.config, animation=animation)


def in_one_process():
    """Engines compile where they are used, which spares each test a child process."""
    return patch.object(Engines, "_compile", AsyncMock())


@asynccontextmanager
async def driving(app, size=(80, 24)):
    with in_one_process():
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = Driver(pilot)
            await driver.press()
            yield driver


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

    async def send(self, *keys):
        """Press keys, without waiting for what they set going."""
        await self.pilot.press(*keys)

    async def press(self, *keys):
        await self.send(*keys)
        await self.settle()

    async def mouse(self, *reports):
        """Send what a terminal would: SGR reports of (button code, column, row, "M" or "m")."""
        codes = "".join(f"\x1b[<{code};{x + 1};{y + 1}{end}" for code, x, y, end in reports)
        for event in XTermParser().feed(codes):
            self.app.post_message(event)
            await self.settle()

    def cell_of(self, point):
        """Where the close-up shows a point of the ground."""
        view = self.screen.query_one("#close-up")
        column, row = view.lens.spot(point)
        return view.content_region.x + int(column), view.content_region.y + int(row // 2)

    async def choose(self, *titles):
        """Pick lines in turn, each by how it begins. In the menu, it may be in any list."""
        for title in titles:
            if isinstance(self.screen, MenuScreen) and self._place_of(title) is None:
                for section in ("Play  ", "Train", "More"):
                    await self.send("escape")
                    if self._place_of(title) is None:
                        await self._pick(section)
                    if self._place_of(title) is not None:
                        break
            await self._pick(title)

    def _place_of(self, title):
        lines = (
            str(option.prompt).lstrip() for option in self.screen.query_one(OptionList).options
        )
        return next((place for place, line in enumerate(lines) if line.startswith(title)), None)

    async def _pick(self, title):
        assert self._place_of(title) is not None, f"no {title} in:\n{self.text}"
        self.screen.query_one(OptionList).highlighted = self._place_of(title)
        await self.press("enter")

    async def pick(self, label):
        """Choose a row of the turn's menu."""
        await self.press("tab")
        menu = self.screen.menu
        place = next(n for n, row in enumerate(menu.rows) if label in row.label)
        await self.send(*["down"] * ((place - menu._place) % len(menu.rows)))
        await self.press("enter")

    async def fill(self, *values):
        """Type over the first fields of a dialog, and accept it."""
        for value in values:
            await self.send(*str(value), "tab")
        await self.press("enter")

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert self.app.is_running, "the app stopped"
            assert monotonic() < deadline, f"gave up waiting at:\n{self.text}\n{self.notices}"
            await asyncio.sleep(0.005)

    async def settle(self):
        """Wait until the app needs the player, and has drawn what it knows."""
        await self.pilot.pause()
        await self.until(self._waiting)
        await self.pilot.pause()

    def _waiting(self):
        screen = self.screen
        busy = {worker.group for worker in self.app.workers if worker.node is screen} - {"line"}
        if isinstance(screen, GameScreen) and isinstance(screen.host, LocalGame):
            return not busy and screen.host.session.at_rest
        return not busy

    async def play_until(self, condition):
        """Accept each shot on offer. Keys go in at once, without the pilot's waits for idleness."""
        while True:
            await self.until(self._waiting)
            if condition():
                return await self.pilot.pause()
            screen = self.screen
            turn = screen.host.session.aim, screen.host.session.between_ends
            self.app.post_message(events.Key("space", " "))
            await self.until(
                lambda s=screen, turn=turn: (
                    (s.host.session.aim, s.host.session.between_ends) != turn
                )
            )

    async def play_out(self):
        await self.play_until(lambda: isinstance(self.screen, ResultDialog))

    async def play_to_head(self, balls):
        """Play until a person is up with so many balls in the head."""
        await self.play_until(
            lambda: (
                (aim := self.screen.host.session.aim)
                and aim.state.phase == "play"
                and len(aim.state.balls) >= balls
            )
        )
