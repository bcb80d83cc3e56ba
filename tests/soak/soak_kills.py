"""Kill a session again and again, and see that its record holds all that the player was shown.

Half of the kills come after a random time, so they can land anywhere. The rest come at a random
call inside the code that saves, which is where they can do harm. Only those repeat exactly.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil
from soak_conditions import one_of, sport_of

from jackhigh import Match, Player, read_record
from jackhigh.folders import games_folder
from jackhigh_play.saving.library import saved_games
from jackhigh_play.session import Session
from jackhigh_play.session.events import NotSaved, Played, Undone
from jackhigh_play.setup import matches

KILLS_A_GAME = 10
SAVING = ("recorder.py", "swing_note.py", "writing.py")
MOST_CALLS, MOST_SECONDS = 1000, 0.12
PATIENCE = 120
"""Seconds for a child to reach its moment."""


def faults(registry, seed, tally):
    """One game, which a new child takes up after each kill."""
    rng = np.random.default_rng(seed)
    sport = registry.sport(sport_of(seed, rng))
    place = {"format": one_of(sport.formats, rng).name}
    if sport.playing_venues:
        place["venue"] = one_of(("ideal", "club"), rng)
    game = registry.game(sport.name, place)
    players = {"a": [Player.parse("person", registry)], "b": [Player.parse("simple", registry)]}
    _warm_up(Session(Match(registry, game, players, seed)))
    practice, shown = rng.random() < 0.4, (0, ())

    def begin():
        for path in games_folder().glob("*.jsonl"):
            return matches.resume(registry, path)
        return matches.begin(registry, game, players, seed, practice=practice)

    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, JACKHIGH_HOME=home):
        for kill in range(1, KILLS_A_GAME + 1):
            told = _killed(begin, Path(home, "told"), np.random.default_rng([seed, kill]), tally)
            shown, undoing = _last_shown(shown, told)
            faults, shown = _losses(shown, undoing)
            if faults:
                yield from (f"kill {kill}: {fault}" for fault in faults)
                return


def _warm_up(session):
    """Load and work out, once, what each child would have to."""
    session.start()
    while session.match.steps < 4:
        session.deliver() if session.aim else session.go_on()


def _killed(begin, log, rng, tally):
    """Start a child and kill it. Gives what it had told its player, in order."""
    forking = multiprocessing.get_context("fork")
    hearing, telling = forking.Pipe(duplex=False)
    # Few calls as often as many, since the first save of all is unlike the rest.
    calls = int(MOST_CALLS ** rng.uniform(0.3, 1)) if rng.random() < 0.5 else 0
    delay = 0 if calls else rng.uniform(0, MOST_SECONDS)
    with log.open("wb", buffering=0) as file:
        child = forking.Process(target=_child, args=(begin, file, telling, calls, rng))
        child.start()
    telling.close()
    try:
        arrived = hearing.poll(PATIENCE)
        # By the child's own clock, so that it gets as far on a busy machine.
        cpu, limit = psutil.Process(child.pid).cpu_times, time.monotonic() + 100 * delay
        while sum(cpu()[:2]) < delay and time.monotonic() < limit:
            time.sleep(0.01 + delay / 4)
    finally:
        child.kill()
        child.join()
        hearing.close()
    assert arrived, "the session hangs"
    assert child.exitcode == -signal.SIGKILL, "the session crashed"
    told = list(_entries(log))
    tally["kills"] += 1
    tally["kills inside the code that saves" if calls else "kills after a random time"] += 1
    tally["actions and undos shown before a kill"] += sum(entry is not None for entry in told)
    return told


def _entries(log):
    with log.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(file)


def _child(begin, log, telling, calls, rng):
    def wait_to_die():
        telling.send("now")
        time.sleep(PATIENCE)

    def count_call(frame, event, _):
        nonlocal calls
        if frame.f_code.co_filename.endswith(SAVING) and (calls := calls - 1) == 0:
            wait_to_die()

    def tell(event):
        assert not isinstance(event, NotSaved), event
        if isinstance(event, Played | Undone):
            actions = session.match.actions
            log.write(pickle.dumps((session.match.steps, len(actions), actions[-1:])))

    session = begin()
    session.watch(tell)
    session.releasing.use(one_of(("auto", "timed"), rng))
    if calls:
        sys.setprofile(count_call)
    else:
        telling.send("under way")
    session.start()
    while not session.finished:
        _press_something(session, log, rng)
    wait_to_die()


def _press_something(session, log, rng):
    chance, swing = rng.random(), session.releasing.swing
    if chance < 0.05:
        session.recorder.aids += (f"aid-{len(session.recorder.aids)}",)  # Rewrites the header.
    elif chance < 0.25 and session.match.practice and session.last_own is not None and not swing:
        log.write(pickle.dumps(None))
        session.undo()
    elif session.aim:
        session.press(swing.marks[len(swing.lateness)] if swing else 0.0)
    else:
        session.go_on()


def _last_shown(shown, told):
    """The steps and actions that the player last saw, and whether they had then asked to undo."""
    for steps, length, last in filter(None, told):
        shown = steps, (*shown[1][: length - len(last)], *last)
    return shown, told[-1:] == [None]


def _losses(shown, undoing):
    """Any faults, and what the player sees on coming back. The record may be one save ahead."""
    steps, actions = shown
    games = list(saved_games())
    if faults := [
        f"the library lists a damaged game: {game.fault}" for game in games if game.fault
    ]:
        return faults, shown
    if not games:
        return ["the record is gone"] * bool(steps), shown
    (game,) = games
    record = read_record(game.path)
    kept = len(record.actions) if undoing and record.steps > steps else len(actions)
    if record.steps < steps or record.actions[:kept] != actions[:kept]:
        faults = [f"the player saw step {steps}, but the record differs, at step {record.steps}"]
    return faults, (record.steps, record.actions)
