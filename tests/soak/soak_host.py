"""A host that is killed, and sockets that are cut, while several games go on."""

import asyncio
import math
import multiprocessing
import os
import random
import signal
import tempfile
import time
from contextlib import closing
from functools import partial
from unittest.mock import AsyncMock, patch

from soak_line import BadLine, FarPlayer

from jackhigh import Player, read_record
from jackhigh_club.addresses import LOOPBACK, listening
from jackhigh_club.database import Database
from jackhigh_club.links import Link
from jackhigh_club.serving import hosting
from jackhigh_club.tables import Tables
from jackhigh_play.setup import matches
from jackhigh_play.venues import game_lengths, home_game

RESTARTS, CUTS, ENDS = 10, 55, 4
"""The most in one case, and the length of its games."""
LIFE = (0.3, 2.5)
"""The least and most seconds for which a host is left to run."""
STALL = 60
"""Seconds with no ball played, after which a game has stopped."""
FORK = multiprocessing.get_context("fork")


def faults(registry, seed, tally):
    """Every ball that a guest was told of must be in the record, and nothing that nobody played."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, JACKHIGH_HOME=home):
        tables = [_table(registry, sport, rng) for sport in registry.sports]
        with listening(LOOPBACK, 0) as free:
            port = free.getsockname()[1]
        killed = FORK.Value("i", 0)
        killer = FORK.Process(target=_kill_hosts, args=(registry, port, seed, killed))
        killer.start()
        try:
            found = asyncio.run(_play(tables, port, rng, lambda: killed.value, tally))
        finally:
            os.killpg(killer.pid, signal.SIGKILL)
            killer.join()
    yield from found


def _table(registry, sport, rng):
    short = game_lengths(registry.sport(sport))["three"] | {"ends": ENDS}
    game = home_game(registry, sport, short, trials=False)
    game.prepare()
    players = {side: [Player(side, "person", 7)] for side in "ab"}
    with closing(Database()) as database:
        session = matches.begin(registry, game, players, folder=database.games)
        table = Tables(database).add(session, rng.choice(["timed", "timed", "auto"]))
        return table.record, Tables(database).links(table)


def _kill_hosts(registry, port, seed, killed):
    """Each host is forked, so that it has its engines loaded and dies in the thick of play."""
    os.setpgid(0, 0)
    rng = random.Random(seed)
    while True:
        host = FORK.Process(target=_host, args=(registry, port))
        host.start()
        time.sleep(rng.uniform(*LIFE) if killed.value < RESTARTS else 100 * STALL)
        host.kill()
        host.join()
        killed.value += 1


def _host(registry, port):
    async def serve():
        async with hosting(registry, listening(LOOPBACK, port), f"http://{LOOPBACK}:{port}"):
            await asyncio.Future()

    with patch("jackhigh_club.workers.precompile", AsyncMock()):
        asyncio.run(serve())


class Witness:
    """What the two players of one game have been told."""

    def __init__(self, record, address, tokens, found):
        self.record, self.found, self.balls = record, found, {}
        self.players = {
            side: FarPlayer(Link(address, tokens[side]), partial(self._heard, side))
            for side in "ab"
        }

    def _heard(self, side, view):
        told = [turn for turn, n in self.players[side].played.items() if n == view.heard]
        if view.play:
            told.append(view.turn)
            balls = {body.id: body.at[:2] for body in view.board.scene.scene.bodies}
            if self.balls.setdefault(view.turn, balls) != balls:
                self.found.append(f"turn {view.turn} was shown with two different results")
        # A refusal, with a warning, is heard too, and leaves the shot in hand.
        stored = self.record.read_bytes().count(b"\n") - 1
        if told and max(told) > stored and not view.shot:
            self.found.append(f"turn {max(told)} was acknowledged before it was stored")

    def check(self, tally):
        actions = read_record(self.record).actions
        tally.update({"hosted actions": len(actions), "hosted actions shown": len(self.balls)})
        for turn, action in enumerate(actions, 1):
            if turn not in self.players[action.side].played:
                yield f"action {turn} is in the record, but nobody played it"
            shown = self.balls.get(turn, {})
            for ball in action.outcome.head.balls:
                if shown and math.dist(shown.get(ball.id, (1e9, 0)), ball.at) > 1e-3:
                    yield f"action {turn} is not in the record as it was shown"
        if max(self.balls) > len(actions):
            yield "an action that was shown is not in the record"


async def _play(tables, port, rng, killed, tally):
    line = BadLine(LOOPBACK, port, lambda: rng.uniform(0, 0.03))
    address, found = await line.start(), []
    witnesses = [Witness(record, address, tokens, found) for record, tokens in tables]
    players = [player for witness in witnesses for player in witness.players.values()]

    async def cut_lines():
        for _ in range(CUTS):
            await asyncio.sleep(rng.uniform(0.05, 0.6))
            while not line.open:
                await asyncio.sleep(0.05)
            line.cut(rng.choice(line.open))
            tally["cut connections"] += 1

    tasks = [asyncio.create_task(each) for each in (cut_lines(), *(p.stay() for p in players))]
    playing = asyncio.gather(*(player.play(rng, pace=0.03) for player in players))
    try:
        shown = -1
        while not playing.done() and shown < (shown := sum(len(w.balls) for w in witnesses)):
            await asyncio.wait([playing], timeout=STALL)
        if playing.done():
            playing.result()
            tally["restarts"] += killed()  # Only those that came during play.
        else:
            found += [f"a guest gave up: {t.exception()}" for t in tasks[1:] if t.done()]
            found += [f"a hosted game stopped: {player}" for player in players]
    finally:
        for task in (playing, *tasks):
            task.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    return [*found, *(fault for witness in witnesses for fault in witness.check(tally))]
