"""Input at awkward moments, a full disk, and what the player is told if the app does fail."""

import asyncio
import errno
import shutil
from unittest.mock import Mock

import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import REGISTRY, match_of, save
from textual._xterm_parser import XTermParser
from textual.widgets._toast import Toast, ToastRack

from jackhigh import JackhighError, read_record
from jackhigh_play.saving.recorder import Recorder
from jackhigh_tui.app.launch import GameRequest, report
from jackhigh_tui.app.screens.game import GameScreen
from jackhigh_tui.app.screens.help import HelpScreen
from jackhigh_tui.app.screens.menu import MenuScreen
from jackhigh_tui.app.screens.setup import SetupScreen
from jackhigh_tui.app.widgets.dialogs import Notice
from jackhigh_tui.app.wording import lines

pytestmark = pytest.mark.slow


def burst(player, codes):
    """All at once, as from a terminal on a busy machine."""
    for event in XTermParser().feed(codes):
        player.app.post_message(event.set_sender(player.app))


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def nearly_over(**options):
    path = save(match_of(1, level=6), (11, 11), over=False)
    return path, make_app(REGISTRY, GameRequest(file=path), **options)


@in_a_loop
async def test_a_long_list_of_games_keeps_its_place_under_the_help():
    path = save(match_of(1), (12, 3))
    for number in range(19):
        shutil.copy(path, path.with_name(f"{number}.jsonl"))
    async with driving(make_app(REGISTRY)) as player:
        await player.choose("Saved games")
        await player.press(*["down"] * 19, "question_mark")
        await player.press("escape")
        assert (player.screen.table.cursor_row, player.screen.table.row_count) == (19, 20)


@in_a_loop
async def test_clicks_on_a_notice_over_the_release_bar_begin_no_swing():
    async with driving(nearly_over(release="timed")[1]) as player:
        await player.play_until(lambda: player.screen.swing.offered)
        player.app.clear_notifications()
        await player.until(lambda: not player.screen.query(Toast))
        player.app.notify("A notice", timeout=600)
        await player.until(lambda: any(t.region for t in player.screen.query(Toast)))
        meter, toast = player.screen.swing.meter, player.screen.query(Toast).last()
        assert not toast.region.overlaps(meter.region)
        # A tall stack of them would reach it.
        rack = player.screen.query_one(ToastRack)
        rack.styles.offset = 0, meter.region.y - toast.region.y
        await player.settle()
        shared = toast.region.intersection(meter.region)
        assert shared.area
        burst(player, click(*shared.offset))
        await player.settle()
        assert not player.screen.host.session.aiming.swinging
        player.app.notify("Another", timeout=600)
        await player.until(lambda: any(t.region for t in player.screen.query(Toast)))
        burst(player, click(*player.screen.query(Toast).last().content_region.offset) * 2)
        await player.settle()
        assert player.app.failure is None


@in_a_loop
async def test_a_double_press_opens_one_screen_and_a_second_dismissal_closes_none():
    async with driving(make_app(REGISTRY)) as player:
        burst(player, "\r\r")
        await player.settle()
        assert len(player.app.screen_stack) == 3
        await player.app.push_screen(notice := Notice("Read me", lines()))
        notice.dismiss()
        notice.dismiss()
        assert len(player.app.screen_stack) == 3


@in_a_loop
async def test_a_hurried_change_is_to_the_row_that_the_change_before_it_left(registry):
    async with driving(make_app(registry)) as player:
        await player.app.push_screen(screen := SetupScreen("bowls"))
        await player.settle()
        form = screen.form
        form.show(form._rows, "sport")
        form.action_step(1)
        form.show(form._rows, "format")
        form.action_step(1)
        form.action_step(1)
        await player.settle()
        assert screen.plan.settings == {"petanque": {"format": "triples"}}


@in_a_loop
async def test_a_game_can_be_left_as_it_opens():
    path = save(match_of(1), (0, 11), over=False)
    async with driving(make_app(REGISTRY)) as player:
        for _ in range(3):
            player.app.call_later(player.app.routes.resume, path)
            player.app.call_later(player.app.run_action, "screen.back")
            await player.settle()
            assert isinstance(player.screen, MenuScreen)
        assert "counts as lost until you finish it" in player.notices


@in_a_loop
async def test_the_smallest_terminal_plays():
    async with driving(nearly_over()[1], size=(1, 1)) as player:
        await player.press("colon", "pagedown", "escape")
        await player.play_out()


@in_a_loop
async def test_the_number_pad_is_the_main_keys():
    async with driving(nearly_over()[1]) as player:
        rink = player.screen.area.rink
        rink.zoom = Mock()
        burst(player, "\x1b[57413u\x1b[57412u")
        await player.settle()
        assert [call.args for call in rink.zoom.call_args_list] == [(1,), (-1,)]
        await player.press("colon")
        burst(player, "\x1b[57410u\x1b[57409u")
        await player.settle()
        assert player.screen.focused.value == "/."


@pytest.mark.parametrize("room_made", ["at the result", "at the menu", "never"])
@in_a_loop
async def test_a_game_finished_on_a_full_disk_is_saved_once_there_is_room(room_made):
    (path, app), patch = nearly_over(), pytest.MonkeyPatch()
    patch.setattr(Recorder, "save", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    try:
        async with driving(app) as player:
            await player.play_out()
            if room_made == "at the result":
                patch.undo()
            await player.press("escape", "escape")
            assert ("game is not saved: No space" in player.notices) == ("result" not in room_made)
            if room_made == "at the menu":
                patch.undo()
        if room_made == "never":
            with pytest.raises(JackhighError, match="could not be saved: No space"):
                report(app)
    finally:
        patch.undo()
    assert read_record(path).state.over == (room_made != "never")


@in_a_loop
async def test_a_fault_gives_two_lines_and_a_log_and_frees_the_game(home, monkeypatch, capsys):
    async def crash():
        async with driving(app) as player:
            assert isinstance(player.screen, GameScreen)
            await player.press("question_mark")

    monkeypatch.setattr(HelpScreen, "_page", lambda *_: 1 / 0)
    path, app = nearly_over()
    with pytest.raises(ZeroDivisionError):
        await crash()
    with pytest.raises(SystemExit) as stopped:
        report(app)
    assert stopped.value.code.splitlines() == [
        "Jackhigh stopped at a fault. Your games are saved.",
        f"The details are in {home / 'crash.log'}",
    ]
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    assert "Traceback" not in capsys.readouterr().err
    Recorder.resume(path, REGISTRY).close()


@pytest.mark.parametrize("by_key", [False, True])
@in_a_loop
async def test_a_notice_that_expires_as_it_is_put_up_cannot_freeze_the_app(registry, by_key):
    async with driving(make_app(registry)) as player:
        if not by_key:
            player.app.say("A notice")
        await player.press(*["ctrl+c"] * by_key)
        (notice,) = player.app._notifications
        notice.raised_at -= 60
        assert notice.has_expired
        assert Toast(notice)._timeout > 0  # Textual's timer never yields with less.


@in_a_loop
async def test_a_screen_that_has_been_left_begins_no_more_work(registry):
    async with driving(make_app(registry)) as player:
        player.app.routes.help()
        await player.press()
        screen = player.screen
        popped = player.app.pop_screen()
        assert screen.run_worker(asyncio.Event().wait).is_cancelled
        await popped
