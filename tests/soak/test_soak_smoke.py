"""A moment of the soak, and faults that it must notice."""

import inspect
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soak
import soak_games
import soak_host
import soak_inputs
import soak_kills

from jackhigh_petanque.game import PetanqueGame
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.session import Connection
from jackhigh_tui.app.screens.help import HelpScreen

pytestmark = pytest.mark.slow

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has threads")
ENDS = "--ends 1 --fan 20 --seed 2"
KILLS = "--kills 1 --seed 2"


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(soak_games, "GAMES", 1)
    monkeypatch.setattr(soak_kills, "KILLS_A_GAME", 3)
    for name, few in (("RESTARTS", 1), ("CUTS", 3), ("ENDS", 1), ("LIFE", (0.3, 0.4))):
        monkeypatch.setattr(soak_host, name, few)


def test_random_ends_pass(capsys):
    assert soak.main(ENDS.split()) == 0
    assert "20 ends as arrays" in capsys.readouterr().out


def test_so_do_those_of_the_example(capsys):
    assert soak.main(["--ends", "1", "--fan", "20", "--seed", "4"]) == 0
    assert "games of boccia" in capsys.readouterr().out


def _sunk(outcome):
    balls = tuple(replace(ball, z=-1.0) for ball in outcome.head.balls)
    return replace(outcome, head=replace(outcome.head, balls=balls))


@pytest.mark.parametrize(
    ("method", "spoil", "fault"),
    [
        ("deliver", _sunk, "off the ground"),
        ("batch_across", lambda states: replace(states, lead=-states.lead), "the lead is not"),
        ("batch_across", lambda states: replace(states, balls=states.balls * np.nan), "disagree"),
    ],
)
def test_a_wrong_game_fails_and_says_how_to_repeat_it(capsys, monkeypatch, method, spoil, fault):
    right = getattr(PetanqueGame, method)
    monkeypatch.setattr(PetanqueGame, method, lambda *given: spoil(right(*given)))
    assert soak.main(ENDS.split()) == 1
    printed = capsys.readouterr().out
    assert fault in printed
    assert f"again: python tests/soak/soak.py {ENDS}\n" in printed


def test_random_input_reaches_every_screen_and_crashes_none(capsys):
    assert soak.main(["--inputs", "1"]) == 0
    printed = capsys.readouterr().out
    screens = Path(inspect.getfile(HelpScreen)).parent.glob("[a-z]*.py")
    assert [path for path in screens if f"visits to {path.stem.title()}Screen" not in printed] == []


def test_a_screen_that_crashes_fails(capsys, monkeypatch):
    monkeypatch.setattr(soak_inputs, "visits", lambda app, *_: [app.routes.help])
    monkeypatch.setattr(HelpScreen, "_page", lambda *_: 1 / 0)
    assert soak.main(["--inputs", "1"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().out


@needs_fork
def test_kills_lose_nothing(capsys):
    assert soak.main(KILLS.split()) == 0
    assert "3 kills\n" in capsys.readouterr().out


@needs_fork
def test_a_recorder_that_falls_behind_fails(capsys, monkeypatch):
    save = Recorder.save
    monkeypatch.setattr(Recorder, "save", lambda self: self.path.exists() or save(self))
    assert soak.main(KILLS.split()) == 1
    assert "the record differs" in capsys.readouterr().out


@needs_fork
def test_restarts_of_a_host_lose_nothing(capsys):
    assert soak.main(["--restarts", "1"]) == 0
    assert "1 restarts\n" in capsys.readouterr().out


@needs_fork
def test_a_host_that_answers_before_it_stores_fails(capsys, monkeypatch):
    monkeypatch.setattr(Connection, "_held_back", lambda _: False)
    save = Recorder.save
    monkeypatch.setattr(Recorder, "save", lambda self: (time.sleep(0.05), save(self)))
    assert soak.main(["--restarts", "1"]) == 1
    assert "acknowledged before it was stored" in capsys.readouterr().out
