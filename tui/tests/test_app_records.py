"""Saving, continuing and replaying, and records that have come to harm."""

import errno
import shutil
from unittest.mock import Mock

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from samples import RECORDS

from jackhigh import JackhighError, read_record
from jackhigh_play.saving.recorder import Recorder
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.screens.saved import PAGE, SavedScreen

pytestmark = pytest.mark.slow

REQUEST = GameRequest("petanque", seed=7)


@pytest.fixture
def saved(home):
    """A finished game in the player's folder."""
    (home / "games").mkdir(parents=True)
    return shutil.copy(RECORDS / "bowls-v1.jsonl", home / "games" / "old.jsonl")


async def actions_after(player, count):
    match = player.screen.host.match
    await player.play_until(lambda: len(match.actions) >= count)
    return match.actions


@in_a_loop
async def test_continue_goes_on_with_the_last_game(registry):
    async with driving(make_app(registry, REQUEST)) as player:
        played = await actions_after(player, 4)
        with pytest.raises(JackhighError, match="open in another Jackhigh"):
            make_app(registry, GameRequest(file=player.screen.host.session.recorder.path))
    async with driving(make_app(registry)) as player:
        await player.choose("Continue")
        assert player.screen.host.match.actions == played


@in_a_loop
async def test_a_full_disk_is_warned_of_once(registry, monkeypatch):
    async with driving(make_app(registry, REQUEST)) as player:
        with monkeypatch.context() as patch:
            patch.setattr(Recorder, "save", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
            await actions_after(player, 6)
        assert player.notices == "This game is not being saved: No space. Play goes on."


@in_a_loop
async def test_a_cut_off_record_goes_on_with_a_notice(registry, saved):
    saved.write_bytes(saved.read_bytes()[:-40])
    async with driving(make_app(registry, GameRequest(file=saved))) as player:
        assert "was cut off" in player.notices
        await player.play_out()
    assert read_record(saved).state.over


@in_a_loop
async def test_a_damaged_record_is_listed_refused_and_left_alone(registry, saved):
    lines = saved.read_bytes().splitlines(keepends=True)
    damaged = b"".join([*lines[:2], b"{oops\n", *lines[3:]])
    saved.write_bytes(damaged)
    with pytest.raises(JackhighError, match=r"old\.jsonl: line 3"):
        make_app(registry, GameRequest(file=saved))
    async with driving(make_app(registry)) as player:
        assert "Continue" not in player.text
        await player.choose("Saved games")
        assert "cannot be opened" in player.text
        await player.press("enter", "p", "r")
        assert player.notices.count("line 3") == 3
        assert isinstance(player.screen, SavedScreen)
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize(
    ("sport", "score"), [("bowls", {"a": 2, "b": 1}), ("petanque", {"a": 3, "b": 1})]
)
@in_a_loop
async def test_a_version_1_record_replays_to_its_stored_score(registry, sport, score):
    async with driving(make_app(registry)) as player:
        player.app.routes.replay(RECORDS / f"{sport}-v1.jsonl")
        await player.press()
        await player.press("space")
        assert player.screen.area.shown.over
        assert player.screen.area.shown.score == score
        assert not player.notices


@in_a_loop
async def test_a_replay_steps_jumps_and_plays_on(registry, saved):
    record, stored = read_record(saved), saved.read_bytes()
    second = next(n for n, action in enumerate(record.actions, 1) if action.outcome.end)
    async with driving(make_app(registry)) as player:
        await player.choose("Saved games")
        await player.press("enter")
        replay = player.screen
        await player.press(*["right"] * 5, "left")
        assert replay.area.shown == record.actions[3].outcome.head
        await player.press("down")
        assert replay.area.shown == record.before(second)
        await player.press("up")
        assert replay.area.shown == record.header.start
        await player.press("t")
        await player.fill(2)
        await player.press("right", "p")
        match = player.screen.host.match
        assert match.practice
        assert player.screen.host.session.aim.state == record.before(second + 1)
        await player.press("space")
        assert read_record(player.screen.host.session.recorder.path).actions == tuple(match.actions)
    assert saved.read_bytes() == stored


@in_a_loop
async def test_a_record_whose_plugin_has_gone_still_shows_its_score(registry, saved):
    saved.write_text(saved.read_text().replace('"bias":"precess"', '"bias":"gone"'))
    async with driving(make_app(registry)) as player:
        await player.choose("Saved games")
        await player.press("enter")
        assert "unknown bias 'gone'" in player.text
        assert f"You {read_record(saved).state.score['a']}" in player.text


@in_a_loop
async def test_results_count_a_finished_game_once_and_practice_never(registry, saved):
    shutil.copy(saved, saved.with_name("again.jsonl"))
    practice = saved.read_text().replace('"practice":false', '"practice":true')
    practice = practice.replace('"seed":', '"seed":1', 1)
    for number in range(PAGE):  # They put the real game beyond those that are read first.
        saved.with_name(f"practice{number}.jsonl").write_text(practice)
    state = read_record(saved).state
    wins = int(state.winner == "a")
    async with driving(make_app(registry)) as player:
        await player.choose("Saved games")
        await player.press("tab")
        await player.until(lambda: "textbook:novice" in player.text)
        (row,) = [line.split() for line in player.text.splitlines() if "textbook:novice" in line]
        assert row[-4:] == [str(n) for n in (1, wins, 1 - wins, state.score["a"])]


def test_a_launch_that_makes_no_sense_is_refused_before_the_app_starts(registry, saved, tmp_path):
    position = at_a_head(tmp_path, "bowls").file
    for launch, message in (
        (GameRequest(seed=1), "name the sport"),
        (GameRequest("bowls", {"pace": 99}), "outside 8 to 20"),
        (GameRequest("petanque", file=position), "another sport"),
        (GameRequest(file=saved, seed=1), "its own settings"),
        (GameRequest(file=tmp_path / "missing.toml"), "cannot be read"),
    ):
        with pytest.raises(JackhighError, match=message):
            make_app(registry, launch)


@in_a_loop
async def test_a_long_list_fills_as_the_player_goes_down_it(registry, saved):
    for number in range(PAGE + 30):
        shutil.copy(saved, saved.with_name(f"{number}.jsonl"))
    async with driving(make_app(registry)) as player:
        await player.choose("Saved games")
        assert player.screen.table.row_count == PAGE
        await player.press(*["pagedown"] * 16)
        assert player.screen.table.cursor_row == PAGE + 30
