"""A real `jackhigh host` on one core, with its guests on another.

python tests/benchmarks/bench_host.py [--games N]... [--seconds N] [--finished N]

Half the games are of each sport, at the club. Half the guests ask for words, as a browser does.
"""

import argparse
import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from itertools import cycle, pairwise

import msgspec
import numpy as np
import psutil
from measuring import report
from websockets.asyncio.client import connect

from jackhigh import Player, Registry
from jackhigh_club.database import Database
from jackhigh_club.links import Link, new_token
from jackhigh_club.tables import Tables
from jackhigh_play.protocol.commands import GO
from jackhigh_play.protocol.online import VERSION
from jackhigh_play.setup import matches
from jackhigh_play.venues import home_game

WATCHING, MOVES, A_MOVE = 4.3, 5, (0.5, 1.5)
"""A person watches the last ball at the usual speed, moves the marker, and swings: 11 s in all."""
A_TURN = 11
"""Games begin at random over so many seconds, once all are open, so that they are not in step."""
FIELDS = dict[str, msgspec.Raw]


class Shot(msgspec.Struct):
    target: tuple[float, float] | None
    thrown: bool
    swing: dict | None


class Seen(msgspec.Struct):
    """As little of a view as a scripted guest needs, so that its core is not the limit."""

    turn: int = 0
    heard: int = 0
    stage: str = ""
    commands: dict[str, msgspec.Raw] = {}
    shot: Shot | None = None


class Person:
    def __init__(self, link, rng, waits):
        self.link, self.rng, self.waits = link, rng, waits
        self.view, self.asked, self.pressed, self.news = Seen(), 0, None, asyncio.Event()

    async def visit(self, act):
        hello = {"type": "hello", "version": VERSION, "link": self.link.token, "intent": "take"}
        hello |= {"key": new_token(), "words": self.rng.choice([None, {}])}
        options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": None}
        async with connect(self.link.socket, **options) as self.socket:
            await self.socket.send(json.dumps(hello))
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(self._listen())
                await act(self)
                listening.cancel()

    async def _listen(self):
        fields = {}
        while True:
            sent = msgspec.json.decode(await self.socket.recv(decode=False), type=FIELDS)
            kind = msgspec.json.decode(sent["type"])
            assert kind != "refusal"
            if kind in ("view", "changes"):
                if self.pressed and len(sent.get("play", b"")) > len(b"null"):
                    self.waits.append((self.pressed, time.monotonic() - self.pressed))
                    self.pressed = None
                fields |= {name: sent[name] for name in Seen.__struct_fields__ if name in sent}
                self.view = msgspec.json.decode(msgspec.json.encode(fields), type=Seen)
                self.news.set()

    async def ask(self, name, *values):
        self.asked += 1
        command = {"number": self.asked, "turn": self.view.turn, "name": name, "values": values}
        await self.socket.send(json.dumps({"type": "command", **command}))

    async def until(self, done):
        while not (self.view.heard >= self.asked and done(self.view)):
            self.news.clear()
            await self.news.wait()

    async def turn(self, pace):
        """Whether there was one before the game ended."""
        await self.until(lambda view: view.commands.keys() & GO)
        await asyncio.sleep(pace * WATCHING)
        go, shot = next((name for name in GO if name in self.view.commands), None), self.view.shot
        for _ in range(MOVES * bool(pace and shot and shot.thrown and shot.target)):
            await self.ask("point", *(at + self.rng.gauss(0, 0.05) for at in shot.target))
            await asyncio.sleep(self.rng.uniform(*A_MOVE))
        if go == "swing" and shot.swing:
            for last, clock in pairwise((0, 0, *shot.swing["marks"])):
                await asyncio.sleep(pace * (clock - last))
                await self.ask(go, clock + self.rng.gauss(0, 0.04) * bool(clock))
            self.pressed = time.monotonic()
        elif go and go != "rematch":
            await self.ask(go)
        return go != "rematch"


async def watching(person):
    await asyncio.Future()


def table(registry, sport, address, settings):
    players = {side: [Player(side, "person", 7)] for side in "ab"}
    with closing(Database()) as database:
        game = home_game(registry, sport, settings, trials=False)
        session = matches.quick(matches.begin(registry, game, players, folder=database.games))
        tokens = Tables(database).links(Tables(database).add(session, "timed"))
    return {name: Link(address, token) for name, token in tokens.items()}


async def crowd(registry, host, address, games, seconds):
    rng, waits, sports = random.Random(games), [], cycle(registry.sports)
    tables = [table(registry, next(sports), address, {}) for _ in range(games)]

    opened = asyncio.Barrier(2 * games + 1)

    async def playing(after, person):
        await person.until(lambda view: view.turn)
        await opened.wait()
        await asyncio.sleep(after)
        while await person.turn(pace=1):
            pass

    async with asyncio.TaskGroup() as group:
        guests = []
        for links in tables:
            play = partial(playing, rng.uniform(0, A_TURN))
            for name, act in ("a", play), ("b", play), ("watch", watching), ("watch", watching):
                guests.append(group.create_task(Person(links[name], rng, waits).visit(act)))
            await asyncio.sleep(0.05)
        await opened.wait()
        await asyncio.sleep(A_TURN)
        began, _ = time.monotonic(), host.cpu_percent()
        await asyncio.sleep(seconds)
        busy, memory = host.cpu_percent(), host.memory_info().rss
        for guest in guests:
            guest.cancel()
    timed = [1000 * wait for at, wait in waits if at > began]
    middle, most = np.percentile(timed, [50, 95])
    report(f"{games} games, {2 * games} spectators", f"{len(timed)} balls")
    report("  last press to first frame, median", f"{middle:.0f} ms")
    report("  95th percentile", f"{most:.0f} ms", "under 150 ms, at 100 games")
    report("  the host's core", f"{busy:.0f}% busy")
    report("  memory", f"{memory / 1e6:.0f} MB", "under 1,000 MB")


async def finished(registry, host, address, count):
    """One after another. Each is resigned once side a has played a ball."""
    rng, sports = random.Random(0), cycle(registry.sports)

    async def resigning(person):
        await person.turn(pace=0)
        while person.view.stage != "finished":
            await person.until(lambda view: view.commands.keys() & {"resign", "rematch"})
            await person.ask("resign")
            await person.until(lambda _: True)

    async def playing_on(person):
        while await person.turn(pace=0):
            pass

    for done in range(1, count + 1):
        links = table(registry, next(sports), address, {})
        acts = {"a": resigning, "b": playing_on}
        await asyncio.gather(*(Person(links[side], rng, []).visit(acts[side]) for side in acts))
        if done % max(count // 5, 1) == 0:
            memory = f"{host.memory_info().rss / 1e6:.0f} MB"
            report(f"Memory after {done:,} finished games", memory, "flat")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, action="append")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--finished", type=int, default=1000)
    asked, registry = parser.parse_args(), Registry()
    first, *_, last = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {last})
    runs = [(crowd, games, asked.seconds) for games in asked.games or (100, 150, 200) if games]
    for measure, *size in runs + [(finished, asked.finished)] * bool(asked.finished):
        command = [sys.executable, "-m", "jackhigh_tui", "host", "--port", "0", "--json"]
        with tempfile.TemporaryDirectory() as os.environ["JACKHIGH_HOME"]:
            process = psutil.Popen(
                command,
                stdout=subprocess.PIPE,
                preexec_fn=lambda: os.sched_setaffinity(0, {first}),
            )
            try:
                address = Link.parse(json.loads(process.stdout.readline())["club"]).address
                asyncio.run(measure(registry, process, address, *size))
            finally:
                process.terminate()
                process.wait()


if __name__ == "__main__":
    main()
