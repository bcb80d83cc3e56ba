"""Chromium, driven by Playwright against the real server. It is never downloaded."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from types import SimpleNamespace

from playwright.async_api import async_playwright

from jackhigh_club.addresses import LOOPBACK

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 120_000
"""Milliseconds after which a page that has hung fails its test."""

SWING = """lateness => {
    const press = time => {
        const event = new KeyboardEvent("keydown", {key: " ", bubbles: true, cancelable: true});
        document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", {value: time}));
    };
    const began = performance.now();
    press(began);
    const run = document.querySelector("#meter .cursor").getAnimations()[0];
    const marks = [...document.querySelectorAll("#meter .mark")];
    const length = run?.effect.getTiming().duration;
    const times = marks.map(mark => began + parseFloat(mark.style.left) / 100 * length);
    if (run) lateness.forEach((late, i) => press(times[i] + 1000 * late));
    return Boolean(run);
}"""
"""A whole swing at once, by what the meter shows, with time stamps that are made up."""
SKIP = """() => document.querySelector("#game[data-stage=playing]")
    && document.body.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true}))"""
"""In one step, or the ball might stop first, and the key would play the next."""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def relay(port, path=""):
    """A proxy on loopback, which has the host under a `path`. It counts the `bytes` sent back."""
    proxy, under = SimpleNamespace(bytes=0), f"GET {path}/".encode()

    async def join_up(from_guest, to_guest):
        from_host, to_host = await asyncio.open_connection(LOOPBACK, port)

        async def pump(source, sink):
            with closing(sink):
                while data := await source.read(65536):
                    if source is from_host:
                        proxy.bytes += len(data)
                    elif data.startswith(b"GET "):
                        assert data.startswith(under)
                        data = b"GET /" + data.removeprefix(under)
                    sink.write(data)

        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                pump(from_guest, to_host), pump(from_host, to_guest), return_exceptions=True
            )

    with closing(await asyncio.start_server(join_up, LOOPBACK, 0)) as server:
        proxy.address = f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}{path}"
        yield proxy


class Device:
    """One person's browser. `errors` has anything that its console complained of."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._logged)

    def _logged(self, entry):
        if entry.type == "error" and "WebSocket connection" not in entry.text:
            self.errors.append(entry.text)

    @classmethod
    async def at(cls, browser, link, kind=PHONE, **options):
        context = await browser.new_context(**{"reduced_motion": "reduce", **kind, **options})
        device = cls(await context.new_page())
        await device.page.goto(str(link))
        return device

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    async def take(self, name=""):
        """Accept the invitation that is on show."""
        if name:
            await self.page.get_by_label("Your name").fill(name)
        await self.button("Play").click()
        await self.page.locator("#game:visible, #club:visible").wait_for()
        return self

    async def touch(self, *points):
        """Drag a finger through points of the screen. Through one, it taps."""
        tools = await self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1)]
        for kind, (x, y) in zip(kinds, points, strict=True):
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            await tools.send("Input.dispatchTouchEvent", touch)
        await tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def faults_of_access(self):
        """All that axe-core finds on the page, of any gravity."""
        found = await self.page.evaluate(
            f"{AXE.read_text('utf-8')}; axe.run().then(r => r.violations)"
        )
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    async def stage(self):
        return await self.page.get_attribute("#game", "data-stage")

    async def reaches(self, stage):
        await self.page.wait_for_selector(f"#game[data-stage={stage}]")

    async def text(self, selector):
        return await self.page.inner_text(selector)

    async def says(self, selector, words):
        await self.page.locator(selector).filter(has_text=words).first.wait_for()

    async def offer(self):
        """The words of the button that plays, if it would."""
        return await self.page.evaluate(
            "document.querySelector('#go.primary, #go.quiet')?.innerText"
        )

    async def swing(self, weight=0.0, line=0.0):
        """Each press is so many seconds late."""
        while not await self.page.evaluate(SWING, [weight, line]):
            await asyncio.sleep(0.05)

    async def step(self, offer=None):
        """Do whatever is due: skip a ball, make a call or play, as the `offer` says."""
        offer = offer or await self.offer()
        if offer in (None, "Practise the swing", "Rematch", "Back to the club"):
            return
        if offer == "Swing":
            await self.page.evaluate(SWING, [0.03, -0.03])
        elif offer == "Skip":
            await self.page.evaluate(SKIP)
        else:
            await self.page.keyboard.press("Space")


async def play_out(*devices):
    while {await each.stage() for each in devices} != {"finished"}:
        for device in devices:
            await device.step()
        await asyncio.sleep(0.03)


async def play_to(offer, device, *others):
    """Until that device's button says so. The others are guests with no browser."""
    while (now := await device.offer()) != offer:
        if now:
            await device.step(now)
        for other in others:
            if other.go and other.go != "go_on":
                await other.step()
        await asyncio.sleep(0.03)


def needed(present, what):
    """The reason to skip a test. With CI set there is none, so the test fails."""
    return "" if present or os.environ.get("CI") else f"{what} is not installed"
