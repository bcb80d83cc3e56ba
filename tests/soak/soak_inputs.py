"""Random keys, clicks and resizes, sent to the app without waiting for it to settle.

A seed gives the same inputs each time. When they land depends on how busy the machine is.
"""

import asyncio
import os
import random
import shutil
import tempfile
import traceback
from contextlib import ExitStack, chdir
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from unittest.mock import AsyncMock, patch

from textual import events
from textual._xterm_parser import XTermParser
from textual.geometry import Size

from jackhigh import JackhighError, read_record
from jackhigh.folders import games_folder
from jackhigh_club import workers
from jackhigh_club.addresses import LOOPBACK, address_of, listening
from jackhigh_club.database import CLUB
from jackhigh_club.links import Link
from jackhigh_club.serving import hosting
from jackhigh_play import roster
from jackhigh_play.career import rating_watcher, tour
from jackhigh_play.career.circuit import circuit
from jackhigh_play.career.codes import Challenge
from jackhigh_play.career.drills import fresh
from jackhigh_play.career.solving import Sitting
from jackhigh_play.config import Config
from jackhigh_play.setup import editing, matches
from jackhigh_play.venues import home_game
from jackhigh_tui.app import suspending
from jackhigh_tui.app.engines import Engines
from jackhigh_tui.app.launch import build
from jackhigh_tui.app.screens.menu import MenuScreen
from jackhigh_tui.app.screens.primer import PrimerScreen
from jackhigh_tui.app.shell import JackhighApp
from jackhigh_tui.app.widgets.dialogs import Busy
from jackhigh_tui.online.own_host import OwnHost
from jackhigh_tui.viewer import Viewer

BURSTS_A_VISIT = 25
"""After so many, another screen is opened, so that none is left to chance."""
HOSTED = 3
"""How many `hosted_visits` there are."""
COPIES = 60
PATIENCE = 900
ARROWS = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"]
KEYS = [
    *ARROWS * 5,
    *" \r" * 12,
    *"\t\t?:\x10",
    *["\x1b[27u"] * 5,
    *"abcdefghijklmnopqrstuvwxyz0123456789+-=/.,'[\\é語\x7f\x13\x0f\x03",
    *(f"\x1b[{code}" for code in ("Z", "H", "F", "3~", "5~", "6~", "1;2A", "1;5D", "57413u")),
]
SIZES = [(80, 24)] * 4 + [(120, 40)] * 3 + [(1, 1), (2, 2), (1, 30), (90, 1)]


def played(session, actions):
    """A rated game, played so far or to its end, by a person who takes every shot on offer."""
    rating_watcher.attend(session, "auto", lambda _: None)
    session.start()
    while not session.finished and len(session.match.actions) < actions:
        session.deliver() if session.aim else session.go_on()
    session.close()
    return session.recorder.path


@cache
def long_used_home(registry):
    """A folder with more saved games than fit on a screen, and a tour in progress."""
    home = tempfile.TemporaryDirectory()
    with patch.dict(os.environ, JACKHIGH_HOME=home.name):
        paths = []
        for sport in registry.sports.values():
            rival = roster.opponent(registry, sport.name, 1)
            shortest = {"ends" if sport.name == "boccia" else "target": 1}
            for settings, actions in (shortest, 999), (sport.quick_game, 14):
                game = home_game(registry, sport.name, settings, trials=False)
                paths.append(played(matches.against(registry, Config(), game, rival), actions))
            tour.enter(sport, circuit(sport)[0])
        (games_folder() / "damaged.jsonl").write_text("no record")
        for number in range(COPIES):
            shutil.copy(paths[number % len(paths)], games_folder() / f"copy-{number}.jsonl")
    return home, [path.name for path in paths]


def visits(app, records, rng):
    """A way in to every screen."""
    routes, registry, config = app.routes, app.registry, app.config
    sport, record = rng.choice(list(registry.sports.values())), games_folder() / rng.choice(records)
    # The example has no drills or puzzles.
    taught = sport if sport.practice_drills else registry.sport("bowls")

    def game(**settings):
        return home_game(registry, sport.name, settings)

    def last_ball():
        stored = read_record(games_folder() / records[0])
        routes.play(matches.play_on(registry, config, stored, len(stored.actions) - 1))

    def last_of_a_drill():
        drill = taught.practice_drills[0]
        routes.challenge(fresh(taught, replace(drill, shots=drill.shots[:1])))

    return [
        routes.saved,
        lambda: routes.play(matches.against(registry, config, game())),
        routes.set_up,
        lambda: routes.puzzle(Sitting.of(registry, taught, "next")),
        routes.settings,
        routes.help,
        lambda: routes.replay(record),
        routes.stats,
        last_ball,
        lambda: routes.edit(registry.game(sport.name)),
        routes.tour,
        lambda: routes.play(matches.lesson(registry, config, game())),
        lambda: app.push_screen(PrimerScreen(game(), lambda: None)),
        routes.drills,
        lambda: routes.challenge(fresh(taught, rng.choice(taught.practice_drills))),
        routes.daily,
        lambda: routes.challenge(Challenge.daily(sport, date.today())),
        routes.ask_code,
        lambda: routes.review(record),
        routes.puzzles,
        lambda: routes.resume(record),
        last_of_a_drill,
        lambda: routes.play(matches.against(registry, config, game(format=sport.formats[2].name))),
        lambda: None,
    ]


def hosted_visits(app, club, rng):
    """The same for a host on loopback. Each opens when the host has answered."""
    registry, database = app.registry, club.database
    sport = rng.choice(list(registry.sports.values()))

    def game():
        short = home_game(registry, sport.name, sport.quick_game, trials=False)
        players = {"a": [matches.person(app.config)], "b": [roster.usual(registry, sport.name)]}
        session = matches.begin(registry, short, players, folder=database.games)
        tokens = club.tables.links(club.tables.add(matches.quick(session), "either"))
        app.routes.join(Link(database.address, tokens["a"]))

    return [
        lambda: app.routes.join(Link(database.address, database.issue(CLUB))),
        game,
        lambda: app.routes.invite(sport.name),
    ]


def random_burst(rng, size):
    """What a terminal would send in one go, or else its new size."""
    x, y = rng.randrange(size[0]) + 1, rng.randrange(size[1]) + 1
    if rng.random() < 0.3:  # Where the notices, the release bar and the keys are.
        x, y = max(x, size[0] - x), max(size[1] - rng.randrange(6), 1)
    click = f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"
    button, to = rng.choice((0, 2)), f"{rng.randrange(size[0]) + 1};{rng.randrange(size[1]) + 1}"
    kinds = {
        rng.choice(KEYS): 46,
        "".join(rng.choices(KEYS, k=rng.randint(2, 12))): 20,
        rng.choice(ARROWS) * 20: 2,
        click: 12,
        click * rng.choice((2, 3)): 8,
        f"\x1b[<{button};{x};{y}M\x1b[<{32 + button};{to}M\x1b[<{button};{to}m": 3,
        f"\x1b[<{rng.choice((35, 64, 65))};{x};{y}M": 4,
        "\x1b[200~[b]pasted\n1e999\x1b[201~": 1,
        rng.choice([*SIZES, (rng.randint(1, 140), rng.randint(1, 50))]): 3,
    }
    return rng.choices(list(kinds), list(kinds.values()))[0]


async def visit(app, route, tally):
    """From the menu, which is reached as abruptly as can be."""
    while len(app.screen_stack) > 2:
        await app.pop_screen()
    if app.workers.cancel_group(app, "joining"):
        await asyncio.sleep(0.01)
    with app.showing_errors():
        route()
    tally[f"visits to {type(app.screen).__name__}"] += 1


async def mash(app, records, seed, tally):
    rng, size, parser = random.Random(seed), (80, 24), XTermParser()
    listener = listening(LOOPBACK, 0)
    async with (
        hosting(app.registry, listener, address_of(listener)) as club,
        app.run_test(size=size, notifications=True) as pilot,
    ):

        def routes():
            return [*visits(app, records, rng), *hosted_visits(app, club, rng)]

        for place in rng.sample(range(ways := len(routes())), ways):
            if hosted := place >= ways - HOSTED:
                await pilot.pause()  # Or a key that is still on its way might cancel the joining.
            opened = asyncio.Event()
            app.call_later(visit, app, routes()[place], tally)
            app.call_later(app.call_later, opened.set)
            while _alive(app) and not opened.is_set():
                await asyncio.sleep(0.01)
            if hosted:
                while _alive(app) and _joining(app):
                    await asyncio.sleep(0.01)
                tally[f"visits to {type(app.screen).__name__}"] += 1
            for _ in range(BURSTS_A_VISIT):
                if not _alive(app):
                    return
                if isinstance(burst := random_burst(rng, size), tuple):
                    size, sent = burst, [events.Resize(Size(*burst), Size(*burst))]
                else:
                    sent = list(parser.feed(burst))
                for event in sent:
                    app.post_message(event.set_sender(app))
                inputs = sum(not isinstance(event, events.MouseUp) for event in sent)
                tally.update(
                    dict.fromkeys(("inputs", f"inputs to {type(app.screen).__name__}"), inputs)
                )
                if pause := rng.choice((0, 0, 0, 0.001, 0.001, 0.01, 0.03, 0.1)):
                    await asyncio.sleep(pause)
        if _alive(app):
            await pilot.pause()


def _joining(app):
    """Whether it is waiting for a host, and not for the player."""
    working = any(worker.group == "joining" and not worker.is_finished for worker in app.workers)
    return working and isinstance(app.screen, Busy | MenuScreen)


def _alive(app):
    return app.is_running and not app.failure


def faults(registry, seed, tally):
    """Any crash or hang, and any record that no longer opens."""
    rng, (template, records) = random.Random(seed), long_used_home(registry)
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(template.name, home, dirs_exist_ok=True)
        save = editing.EditedPosition.save
        for context in (
            chdir(home),
            patch.dict(os.environ, JACKHIGH_HOME=str(home), COLORTERM="truecolor"),
            # Nothing may start a process, stop this one, or write outside the home.
            patch.object(Engines, "_compile", AsyncMock()),
            patch.object(Viewer, "open", AsyncMock()),
            patch.object(OwnHost, "serve", AsyncMock()),
            patch.object(workers, "precompile", AsyncMock()),
            patch.object(JackhighApp, "exit"),
            patch.object(suspending, "suspend"),
            patch.object(editing.EditedPosition, "save", lambda at, to: save(at, home / to.name)),
        ):
            stack.enter_context(context)
        app = build(registry)
        app.config = replace(app.config, release=rng.choice(("timed", "auto", "auto", "exact")))
        speed = rng.choice(("instant", "instant", "fast", "normal"))
        app.config = replace(app.config, animation=speed, name="Sam")
        try:
            asyncio.run(asyncio.wait_for(mash(app, records, seed, tally), PATIENCE))
        except Exception as error:
            cause = app.failure or error
            cause = getattr(cause, "error", cause)
            frames = traceback.extract_tb(cause.__traceback__)[:-7:-1]
            places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
            yield f"{cause!r} at {places}"
        for path in games_folder().glob("2*.jsonl"):
            try:
                read_record(path)
            except JackhighError as error:
                yield str(error)
