"""The main screens as they were last looked at. `pytest --snapshot-update` accepts a change."""

from unittest.mock import patch

import pytest
from app_driver import Driver, at_a_head, in_one_process, make_app
from fake_coach import FakeCoach
from samples import RECORDS

from jackhigh import Candidate, Choice, Registry
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.screens import settings
from jackhigh_tui.app.widgets import swing_controls

pytestmark = pytest.mark.slow

SMALL, LARGE = (80, 24), (120, 40)


@pytest.fixture
def looks_the_same(snap_compare, registry):
    def compare(launch=None, keys=(), size=SMALL, then=None):
        async def act(pilot):
            player = Driver(pilot)
            await player.press()
            if then:
                await then(player)
            for key in keys:
                await player.press(key)

        with in_one_process():
            return snap_compare(make_app(registry, launch), terminal_size=size, run_before=act)

    return compare


def test_menu(looks_the_same):
    assert looks_the_same()


def test_settings(looks_the_same, monkeypatch):
    monkeypatch.setattr(settings, "config_path", lambda: "config.toml")
    assert looks_the_same(keys=["down"], then=lambda p: p.choose("Settings"))


def test_set_up(looks_the_same):
    assert looks_the_same(
        keys=["down", "right", "down", "right"], then=lambda p: p.choose("New game")
    )


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
def test_game(looks_the_same, tmp_path, sport, size):
    assert looks_the_same(at_a_head(tmp_path, sport), size=size)


def test_game_without_colour(looks_the_same, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert looks_the_same(at_a_head(tmp_path, "bowls"), ["tab", "down"])


@pytest.mark.parametrize(
    ("size", "colour"), [(SMALL, False), (LARGE, True)], ids=["small", "large"]
)
def test_swing(looks_the_same, tmp_path, monkeypatch, size, colour):
    async def time_the_weight(player):
        session = player.screen.host.session
        session.releasing.use("timed")
        session.releasing.marks_seed = 1
        player.screen.client.ask("swing", 0.0)
        weight, line = session.releasing.swing.marks
        now.return_value = line - 0.3
        player.screen.client.ask("swing", weight + 0.06)
        await player.press()

    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(swing_controls, "FRAME", 0.25)  # Or the pilot never finds the app idle.
    with patch.object(swing_controls, "now", return_value=0.0) as now:
        assert looks_the_same(at_a_head(tmp_path, "bowls"), size=size, then=time_the_weight)


def test_coach(looks_the_same, tmp_path, monkeypatch):
    shots = [
        Candidate(Choice("draw", (0.1, 28.1)), "near", "draw to the jack"),
        Candidate(Choice("drive", (-0.12, 27.72)), "remove", "drive at their nearest bowl"),
    ]
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach(shots=lambda turn: shots))
    assert looks_the_same(at_a_head(tmp_path, "bowls"), ["right", "h"])


def test_editor(looks_the_same, tmp_path):
    assert looks_the_same(at_a_head(tmp_path, "petanque"), ["e", "tab"])


def test_rules(looks_the_same):
    assert looks_the_same(keys=["question_mark", "right", "right"])


def test_replay(looks_the_same):
    async def open_record(player):
        player.app.routes.replay(RECORDS / "petanque-v1.jsonl")
        await player.press()

    assert looks_the_same(keys=["down", "left"], then=open_record)


def test_result(looks_the_same, tmp_path):
    record = tmp_path / "game.jsonl"
    record.write_bytes((RECORDS / "bowls-v1.jsonl").read_bytes())
    assert looks_the_same(GameRequest(file=record), then=Driver.play_out)
