"""The app's speed, as a real process on a 120 x 40 pseudo-terminal in true colour."""

import fcntl
import gc
import json
import os
import pty
import select
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from measuring import report

COLUMNS, ROWS = 120, 40
LAUNCHES = 7
IDLE_SECONDS = 10
ANIMATED = 12
LONG_MATCH = 600
PATIENCE = 60


class Terminal:
    def __init__(self, *arguments):
        self.screen, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=os.environ | colours,
        )
        self._far_end = far_end

    def read(self, seconds):
        ready = select.select([self.screen], [], [], seconds)[0]
        return os.read(self.screen, 1 << 20) if ready else b""

    def wait_for(self, text):
        seen, until = b"", time.monotonic() + PATIENCE
        while text.encode() not in seen:
            waiting = self.process.poll() is None and time.monotonic() < until
            assert waiting, seen.decode(errors="replace")
            seen = seen[-4000:] + self.read(0.1)

    def drain(self, going_on):
        while going_on():
            self.read(0.1)

    def wait_for_exit(self):
        self.drain(lambda: self.process.poll() is None)


@contextmanager
def terminal(*arguments):
    opened = Terminal(*arguments)
    try:
        yield opened
    finally:
        os.write(opened.screen, b"\x11")
        opened.wait_for_exit()
        os.close(opened.screen)
        os.close(opened._far_end)


def menu_seconds():
    began = time.perf_counter()
    with terminal("-m", "jackhigh_tui") as app:
        app.wait_for("Play a friend")
        return time.perf_counter() - began


def listing_seconds(count):
    """From the key that opens Saved games to its first rows, with so many whole games of bowls."""
    from jackhigh import SIDES, Match, Player, Registry
    from jackhigh.folders import games_folder
    from jackhigh.records import whole_record

    registry = Registry()
    players = {side: [Player.parse("simple", registry)] for side in SIDES}
    match = Match(registry, registry.game("bowls"), players, 1)
    list(match.run())
    record = whole_record(match)
    games_folder().mkdir(exist_ok=True)
    for number in range(count):
        (games_folder() / f"{number}.jsonl").write_bytes(record)
    with terminal("-m", "jackhigh_tui") as app:
        app.wait_for("Play a friend")
        os.write(app.screen, b"\x1b[A\r")
        app.wait_for("Replays and reviews")
        began = time.perf_counter()
        os.write(app.screen, b"\x1b[B" * 2 + b"\r")
        app.wait_for("Lawn bowls singles")
        seconds = time.perf_counter() - began
    shutil.rmtree(games_folder())
    return seconds


def idle_share(sport):
    with terminal("-m", "jackhigh_tui", "play", sport, "--seed", "1") as app:
        app.wait_for("aim")
        process = psutil.Process(app.process.pid)
        settled = time.monotonic() + 4
        app.drain(lambda: process.children() or time.monotonic() < settled)
        before, until = sum(process.cpu_times()[:2]), time.monotonic() + IDLE_SECONDS
        app.drain(lambda: time.monotonic() < until)
        return (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS


def watched(sport, deliveries, seconds_each):
    """Run `watch` in a terminal, and return what it logged."""
    with tempfile.NamedTemporaryFile() as log:
        with terminal(__file__, sport, str(deliveries), str(seconds_each), log.name) as app:
            app.wait_for_exit()
        return json.loads(Path(log.name).read_text())


def watch(sport, deliveries, seconds_each, log):
    """Let computers play, logging each delivery's frames and CPU time, and the memory after it."""
    from jackhigh import SIDES, Player, Registry
    from jackhigh_play.config import Config
    from jackhigh_play.setup import matches
    from jackhigh_play.venues import home_game
    from jackhigh_tui.app import launch, services
    from jackhigh_tui.app.screens.game import GameScreen
    from jackhigh_tui.app.shell import JackhighApp
    from jackhigh_tui.app.widgets.rink import Rink

    registry, rows, frames = Registry(), [], [0]
    game = home_game(registry, sport)
    players = {side: [Player.parse("club", registry)] for side in SIDES}
    app = JackhighApp(registry, Config(), matches.begin(registry, game, players, seed=1))
    services.PACES["normal"] = services.Pace(float(seconds_each), 0.0)
    play, draw = Rink.play, Rink._draw

    def counted(rink):
        frames[0] += 1
        draw(rink)

    async def timed(rink, *arguments):
        frames[0], began = 0, time.process_time()
        await play(rink, *arguments)
        cpu = time.process_time() - began
        if len(rows) % 50 == 0:
            gc.collect()
        rows.append({"frames": frames[0], "cpu": cpu, "rss": psutil.Process().memory_info().rss})
        if len(rows) == int(deliveries):
            app.exit()

    def play_again(screen):
        app.call_later(app.routes.play, matches.again(screen.host.session), instead=True)

    Rink.play, Rink._draw, GameScreen.action_result = timed, counted, play_again
    gc.set_threshold(launch.COLLECTING)
    app.run()
    Path(log).write_text(json.dumps(rows))


def main():
    from jackhigh import Registry

    sports = [p.name for p in Registry().plugins if p.kind == "sport" and p.source.built_in]
    launches = [menu_seconds() for _ in range(LAUNCHES + 1)][1:]
    report("warm launch to the menu, median", f"{statistics.median(launches):.2f} s", "under 1 s")
    for count, target in ((1_000, "under 1 s"), (10_000, "under 3 s")):
        report(f"listing {count:,} saved games", f"{listing_seconds(count):.2f} s", target)
    for sport in sports:
        rows = watched(sport, ANIMATED, 2.0)
        cpu = sum(row["cpu"] for row in rows) / sum(row["frames"] for row in rows)
        report(f"{sport}: CPU for a frame of a delivery", f"{cpu * 1e3:.1f} ms", "under 16 ms")
        report(f"{sport}: CPU while waiting for the player", f"{idle_share(sport):.1%}", "under 2%")
    sizes = [row["rss"] / 2**20 for row in watched(sports[0], LONG_MATCH, 0.1)]
    first, last = LONG_MATCH // 2, LONG_MATCH
    growth = statistics.median(sizes[-50:]) - statistics.median(sizes[first - 50 : first])
    report(
        f"{sports[0]}: memory from delivery {first} to {last}, of {sizes[-1]:.0f} MiB",
        f"{growth:+.1f} MiB",
        "no growth",
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        watch(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as home:
            os.environ["JACKHIGH_HOME"] = home
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # A warm launch has its bytecode.
            main()
