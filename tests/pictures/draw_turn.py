"""The README's animation: one turn in the app, filmed on a clock that is stepped by hand."""

import asyncio
import os
import tempfile
from unittest.mock import patch

from draw_app import IMAGES, driving, late_in_an_end, make_app
from PIL import Image
from terminal import picture
from textual import events

from jackhigh import Registry
from jackhigh_tui.app.widgets import rink, swing_controls

SIZE = (100, 32)
STEP = 0.1


class Film:
    def __init__(self, player):
        self.player, self.seconds, self.frames = player, 1000.0, []

    async def hold(self, seconds):
        await self.player.pilot.pause(0.1)
        self.frames.append((picture(self.player.app), seconds))
        self.seconds += seconds

    async def keys(self, *keys):
        for key in keys:
            await self.player.press(key)
            await self.hold(0.35)

    async def space_at(self, seconds):
        while self.seconds < seconds:
            await self.hold(min(STEP, seconds - self.seconds + 1e-6))
        event = events.Key("space", " ")
        event.time = self.seconds
        self.player.app.post_message(event)
        await self.player.pilot.pause()

    def save(self, path):
        """With one palette, so that only what moves is stored for each frame."""
        pictures, seconds = zip(*self.frames, strict=True)
        width, height = pictures[0].size
        sheet = Image.new("RGB", (width, 3 * height))
        for row, index in enumerate((0, len(pictures) // 3, -1)):
            sheet.paste(pictures[index], (0, row * height))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
        first.save(path, append_images=rest, duration=[max(s, 0.02) * 1e3 for s in seconds], loop=0)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")


async def main(registry):
    async with driving(make_app(registry, animation="normal", release="timed"), SIZE) as player:
        film, session = Film(player), late_in_an_end(registry, "bowls", range(3, 5), 0.9)
        with (
            patch.object(swing_controls, "now", lambda: film.seconds),
            patch.object(rink, "monotonic", lambda: film.seconds),
        ):
            player.app.routes.play(session)
            await player.press()
            film.seconds += rink.GLIDE_TIME  # The close-up is on its way to the head.
            await film.hold(1.5)
            await film.keys("x", "x")
            await film.hold(0.6)
            played, began = len(session.match.actions), film.seconds
            await film.space_at(began)
            for mark in session.releasing.swing.marks:
                await film.space_at(began + mark)
            await player.until(lambda: len(session.match.actions) > played)
            await player.pilot.pause(1)
            for _ in range(round(player.app.pace.longest / STEP) + 1):
                await film.hold(STEP)
            await film.hold(2.5)
    film.save(IMAGES / "turn.gif")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["JACKHIGH_HOME"] = home
        asyncio.run(main(Registry()))
