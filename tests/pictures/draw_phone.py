"""The browser on a phone, in docs/online.md. It needs Chromium."""

import asyncio
import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

sys.path.append(str(Path(__file__).parents[2] / "tui" / "tests"))
from browser_support import CHROMIUM, PHONE, Device, chromium
from host_support import host, up

from jackhigh_play.venues import home_game

PICTURE = Path(__file__).parents[2] / "docs/images/phone.png"
SCREEN, SEED, GAP = PHONE | {"viewport": {"width": 390, "height": 780}}, 3, 16


async def at_a_head(hosted, browser, sport, lying):
    """Ann's phone on her turn, once so many balls have been played."""
    game = home_game(hosted.club.registry, sport, trials=False)
    links = hosted.table(sport, dict(game.settings), "timed", ["Ann"], ["Marius"])
    ann, marius = [await hosted.seat(links[side]) for side in "ab"]
    while (player := await up(ann, marius)) is marius or len(ann.view.board.gaps or ()) < lying:
        await player.step(late=0.015 * (-1) ** hosted.session.turn)
    phone = await Device.at(browser, hosted.address, SCREEN, reduced_motion="no-preference")
    kept = {"jackhigh.key": ann.key, "jackhigh.aimed": "1", "jackhigh.swung": "1"}
    await phone.page.evaluate("kept => { Object.assign(localStorage, kept) }", kept)
    await phone.page.goto(str(links["a"]))
    await phone.reaches("aiming")
    await asyncio.sleep(1)
    return phone


async def screens():
    async with host() as hosted, chromium() as browser:
        for sport, lying in (("bowls", 5), ("petanque", 3)):
            phone = await at_a_head(hosted, browser, sport, lying)
            yield await phone.page.screenshot()
            # The view stays on the head for as long as its timer does not fire.
            await phone.page.evaluate("() => { window.setTimeout = () => 0 }")
            await phone.swing(0.005, -0.01)
            await phone.says("#live", "Ann:")
            await asyncio.sleep(1)
            yield await phone.page.screenshot()


async def draw():
    shots = [Image.open(io.BytesIO(shot)) async for shot in screens()]
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + GAP), 0))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4).save(PICTURE, optimize=True)


if __name__ == "__main__":
    if not CHROMIUM:
        print(f"{PICTURE.name} is left as it is, since Chromium is not installed")
        sys.exit()
    with (
        TemporaryDirectory() as os.environ["JACKHIGH_HOME"],
        patch("jackhigh_play.setup.matches.random_seed", lambda: SEED),
    ):
        asyncio.run(draw())
