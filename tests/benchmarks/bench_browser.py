"""The browser's first load, and its frame rate on a slow phone. It needs Chromium."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from measuring import report

sys.path.append(str(Path(__file__).parents[2] / "tui" / "tests"))
from browser_support import CHROMIUM, Device, chromium, relay
from host_support import host, up

from jackhigh_club.links import Link
from jackhigh_play.venues import home_game

SLOWED = 4
LYING = 2
"""The balls on the ground when the first that is measured is played."""
FRAMES = """() => new Promise(resolve => {
    const times = [], [game, view] = ["game", "view"].map(id => document.getElementById(id));
    const said = () => document.getElementById("live").lastChild;
    const before = said();
    let width;
    const frame = time => {
        if (said() !== before && times.length) return resolve([times, width / innerWidth]);
        if (game.matches(".following")) times.push(time);
        width = view.width;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
})"""
"""The time of each frame from a ball's release until the page says where it has stopped."""


async def measure(hosted, browser, sport):
    """A spectator's phone, at the club's own ground, which has slopes and stones to draw."""
    links = hosted.table(sport, dict(home_game(hosted.club.registry, sport, trials=False).settings))
    players = [await hosted.seat(links[side]) for side in "ab"]
    while (player := await up(*players)) and len(hosted.session.match.state.balls) < LYING:
        await player.step()
    async with relay(hosted.port) as proxy:
        link = Link(proxy.address, links["watch"].token)
        phone = await Device.at(
            browser, link, device_scale_factor=3, reduced_motion="no-preference"
        )
        await phone.reaches("waiting")
        size = f"{proxy.bytes / 1000:.0f} kB"
        report(f"Browser, {sport}: first load, to the first view", size, "under 150 kB")
        await report_frames(phone, players)
        await phone.page.context.close()


async def report_frames(phone, players):
    tools = await phone.page.context.new_cdp_session(phone.page)
    await tools.send("Performance.enable")

    async def seconds_of_work():
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    for ball in ("first", "second"):
        await asyncio.sleep(3)
        watching = asyncio.create_task(phone.page.evaluate(FRAMES))
        await (await up(*players)).step()
        times, sharpness = await watching
        rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
        report(
            f"  {ball} delivery, with the CPU slowed {SLOWED} times",
            f"{rate:.0f} a second",
            "50 frames",
        )
    report("  canvas pixels to a CSS pixel, while it moves", f"{sharpness:.2f}")

    # The slowing is a busy wait, which would count as work. Other processes hardly affect this.
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    await phone.reaches("waiting")
    await asyncio.sleep(1)
    began, watching = await seconds_of_work(), asyncio.create_task(phone.page.evaluate(FRAMES))
    await phone.page.keyboard.press("r")
    times, _ = await watching
    work = 1000 * (await seconds_of_work() - began) / len(times)
    report(
        "  the page's CPU time a frame, at full speed",
        f"{work:.1f} ms",
        f"under {20 / SLOWED:g} ms",
    )


async def main():
    async with host() as hosted, chromium() as browser:
        for sport in ("bowls", "petanque"):
            await measure(hosted, browser, sport)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(print("The browser is not measured, since Chromium is not installed"))
    with tempfile.TemporaryDirectory() as os.environ["JACKHIGH_HOME"]:
        asyncio.run(main())
