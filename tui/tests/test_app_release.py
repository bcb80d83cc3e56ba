"""The timed release in the game screen. The clock stands still, and each press brings its time."""

from unittest.mock import patch

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from samples import HEADS, RECORDS
from textual import events

from jackhigh import read_record
from jackhigh.positions import position_text
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.widgets import swing_controls

pytestmark = pytest.mark.slow

START = 1000.0


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    # At 60 frames a second the app is never idle, and the pilot would wait 2 s after each key.
    monkeypatch.setattr(swing_controls, "FRAME", 0.25)
    with patch.object(swing_controls, "now", return_value=START) as now:
        yield now


@pytest.fixture
def bowls(registry, tmp_path):
    return driving(make_app(registry, at_a_head(tmp_path, "bowls"), release="timed"))


async def arrive(player, *seconds, click=None):
    """Space, or a click on a cell, at each of some times after `START`."""
    for second in seconds:
        pressed = events.MouseDown(None, *click, 0, 0, 1, False, False, False) if click else None
        event = pressed or events.Key("space", " ")
        event.time = START + second
        player.app.post_message(event)
    await player.settle()


@pytest.mark.parametrize("mouse", [False, True])
@in_a_loop
async def test_presses_count_from_when_they_arrived_and_the_hand_is_told(bowls, mouse):
    async with bowls as player:
        session, target = player.screen.host.session, player.screen.host.session.aim.choice.at
        assert "▼" not in player.text
        await arrive(player, 0.0, click=mouse and player.screen.swing.meter.region.offset)
        assert "weight ▼" in player.text
        weight, line = session.releasing.swing.marks
        await arrive(player, weight - 0.09, line, click=mouse and (10, 10))
        assert session.match.actions[0].choice.at == target
        assert session.match.actions[0].release["speed"] < -0.9
        assert "light" in player.text
        await player.press("d")
        assert "weight 90 ms early · line dead on" in player.text


@in_a_loop
async def test_a_held_key_fumbles_one_ball_and_plays_no_more(bowls):
    async with bowls as player:
        session = player.screen.host.session
        await arrive(player, 0.0, 0.5, 0.53)
        played = len(session.match.actions)
        await arrive(player, *(0.56 + 0.03 * n for n in range(100)))
        assert player.screen.client.view.feel.tone == "fumbled"
        assert (len(session.match.actions), session.releasing.swing) == (played, None)
        await arrive(player, 5.0)
        assert session.releasing.swing


@in_a_loop
async def test_nothing_else_works_in_a_swing_and_it_ends_by_itself(bowls, clock):
    async with bowls as player:
        screen, aim = player.screen, player.screen.host.session.aim
        await arrive(player, 0.0)
        await player.press("right", "h", "tab", "d", "u", "e", "escape", "question_mark", "ctrl+p")
        assert player.screen is screen
        assert screen.host.session.aim is aim
        clock.return_value = START + 10
        await player.until(lambda: screen.host.match.actions)
        await player.settle()
        await player.press("d")
        assert "weight missed · line missed" in player.text


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@in_a_loop
async def test_leaving_in_the_swing_of_a_games_last_ball_finishes_it(registry, tmp_path, sport):
    head = {**HEADS[sport], "in_hand": {"a": 1, "b": 0}, "settings": {"target": 1}, "score": {}}
    path = tmp_path / "last.toml"
    path.write_text(position_text(head))
    async with driving(
        make_app(registry, GameRequest(file=path, seed=1), release="timed")
    ) as player:
        session = player.screen.host.session
        await arrive(player, 0.0)
        await player.app.pop_screen()
        await player.press()
        assert player.app.failure is None
    assert read_record(session.recorder.path).state.over


@in_a_loop
async def test_the_windows_swing_is_left_to_the_window(bowls, clock):
    async with bowls as player:
        session = player.screen.host.session
        session.press(0.0, "window")
        await arrive(player, 1.0, 2.0)
        player.screen.swing._lapse()
        await player.press("right", "escape")
        assert "in the 3D window" in player.text
        assert (session.releasing.swing.presses, session.match.actions) == ((), [])


@in_a_loop
async def test_an_exact_release_makes_a_counted_game_practice(registry, tmp_path):
    path = tmp_path / "game.jsonl"
    lines = (RECORDS / "bowls-v1.jsonl").read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:4]))
    before = read_record(path)
    async with driving(make_app(registry, GameRequest(file=path), release="exact")) as player:
        await player.press("space")
    after = read_record(path)
    assert (before.header.practice, after.header.practice) == (False, True)
    assert after.actions[:3] == before.actions != after.actions
