"""The player's turn: aiming, the coach, and what goes on around a delivery."""

from unittest.mock import AsyncMock, Mock

import numpy as np
import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app, set_speed

from jackhigh.opponent import COACH_BUDGET
from jackhigh_play.protocol.words import chance
from jackhigh_tui.app.screens.help import TABS
from jackhigh_tui.app.theme import THEMES, use_theme

pytestmark = pytest.mark.slow


@pytest.fixture
def bowls(registry, tmp_path):
    return make_app(registry, at_a_head(tmp_path, "bowls"))


@pytest.fixture
def petanque(registry, tmp_path):
    return make_app(registry, at_a_head(tmp_path, "petanque"))


@in_a_loop
async def test_aiming_by_arrows_and_mouse(bowls):
    async with driving(bowls) as player:
        game = player.screen
        await player.press("right", "right", "shift+left", "down", "shift+down")
        assert game.host.session.aim.choice.at == pytest.approx((0.055, 28.19))
        exact = game.host.match.game.preview(
            game.host.match.state,
            game.host.match.game.aim(game.host.match.state, game.host.session.aim.choice),
        )
        shown = game.area.rink.picture.preview
        assert shown.readings == exact.readings
        assert np.array_equal(shown.path, np.round(exact.path, 4))

        cell = player.cell_of((0.0, 28.0))
        await player.mouse((0, *cell, "M"), (0, *cell, "m"))
        assert game.host.session.aim.choice.at == pytest.approx((0.0, 28.0), abs=0.1)

        meant = game.host.session.aim.choice
        await player.press("space")
        assert game.host.match.actions[0].choice == meant


@in_a_loop
async def test_the_arrows_and_tab_reach_each_shot_and_control(petanque):
    async with driving(petanque) as player:
        session = player.screen.host.session
        before = session.aim.choice
        await player.press("tab", "down", "right", "down", "left", "enter")
        after = session.aim.choice
        assert after.at == before.at
        assert after.controls["backspin"] > before.controls["backspin"]
        assert after.controls["loft"] < before.controls["loft"]
        await player.press("tab", "up", "up")
        for _ in range(4):
            if session.aim.shot.style != "strike":
                await player.press("right")
        assert session.aim.choice.at in [b.at for b in session.match.state.balls if b.side == "b"]
        await player.press("escape")
        assert not session.match.actions
        await player.press("enter")
        assert session.match.actions[0].choice.shot == "tir"


@in_a_loop
async def test_a_shot_out_of_reach_is_explained_and_not_played(petanque):
    async with driving(petanque) as player:
        player.screen.client.ask("point", 0.0, 1.0)
        await player.press("space")
        assert player.screen.host.session.aiming.objection
        assert player.notices.lower() == player.screen.host.session.aiming.objection.lower()
        assert not player.screen.host.match.actions


@in_a_loop
async def test_an_exact_manual_delivery_leaves_the_hand_as_set_and_its_trace_stays(bowls):
    async with driving(bowls) as player:
        game = player.screen
        game.host.session.releasing.mode = "exact"
        await player.pick("by hand")
        await player.press("right", "up")
        launch = game.host.session.aim.choice.controls
        assert f"{launch['speed']:g} m/s" in player.text
        assert len(game.area.rink.picture.preview.path) == 2
        assert game.area.rink.picture.scatter is None
        await player.press("space")
        action = game.host.match.actions[0]
        assert (action.manual, action.delivery.values) == (True, launch)
        motion = game.host.match.game.motion(game.host.match.start, action.delivery)
        assert game.area.rink.picture.trace[10] == tuple(motion.centres[10, -1])


@in_a_loop
async def test_one_key_shows_the_last_shot_again_and_any_key_stops_it(bowls):
    async with driving(bowls) as player:
        await player.press("space")
        game, rink = player.screen, player.screen.area.rink
        aim, bodies = game.host.session.aim, rink.picture.scene.bodies
        set_speed(bowls, "real")
        await player.send("r")
        await player.until(lambda: rink.picture.flying)
        await player.press("space")
        assert (game.host.session.aim, rink.picture.scene.bodies) == (aim, bodies)
        assert rink.picture.target == aim.choice.at


@in_a_loop
async def test_a_manual_thrower_sees_their_last_arc_from_the_side(petanque):
    async with driving(petanque) as player:
        game = player.screen
        await player.pick("by hand")
        await player.press("space")
        assert game.host.session.aim.by_hand
        assert game.area.rink.picture.path == game.host.session.aiming.traces["a", 0]


@in_a_loop
async def test_the_coach_ranks_draws_and_hands_over_its_shots(registry, bowls):
    async with driving(bowls) as player:
        game = player.screen
        advice = registry.coach().advise(game.host.match.turn(COACH_BUDGET))
        await player.press("h")
        assert chance(advice[0].win_chance) in player.text
        assert [option.at for option in game.area.rink.picture.options] == [
            a.choice.at for a in advice[:5]
        ]
        await player.press("h")
        heat = game.area.rink.picture.heat
        assert "% ░▒▓█ " in player.text
        assert all(each.text[:25] in player.text for each in advice[:5])
        assert heat.values[len(heat.xs) // 2, len(heat.ys) // 2] > heat.values[0, 0]
        await player.press("2")
        assert game.host.session.aim.choice == game.host.match.game.checked(
            game.host.match.state, advice[1].choice
        )
        assert not game.area.rink.picture.options
        await player.press("h", "escape")
        assert player.screen is game
        assert not game.host.match.actions


@in_a_loop
async def test_undo_takes_back_the_shot_and_the_reply(bowls):
    async with driving(bowls) as player:
        match = player.screen.host.match
        await player.press("space")
        assert len(match.actions) == 2
        await player.press("u")
        assert player.screen.host.session.aim.state == match.state == match.start
        await player.play_until(lambda: player.screen.host.session.between_ends)
        await player.press("u")
        assert player.screen.host.session.aim.state.in_hand == {"a": 1, "b": 1}


@in_a_loop
async def test_a_delivery_survives_resizing_and_can_be_skipped(registry, tmp_path):
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"), "real")) as player:
        game = player.screen
        await player.pilot.pause(0.5)
        await player.send("space")
        await player.until(lambda: game.area.rink.picture.flying)
        for size in ((200, 50), (12, 5), (80, 24)):
            await player.pilot.resize_terminal(*size)
        await player.until(lambda: game.area.rink.picture.flying[1] > 4)
        await player.send("space")
        await player.until(
            lambda: game.area.board.in_hand == game.host.match.actions[0].outcome.head.in_hand
        )


@in_a_loop
async def test_the_close_up_zooms_pans_and_comes_back(bowls):
    async with driving(bowls) as player:
        view = player.screen.query_one("#close-up")
        first = view.lens
        await player.press("plus")
        assert view.lens.along == pytest.approx(first.along * 1.4)
        await player.press("minus")
        wheel, right_button, right_drag = (64, 20, 12, "M"), (2, 20, 12, "M"), (34, 10, 12, "M")
        await player.mouse(wheel)
        zoomed = view.lens
        await player.mouse(right_button, right_drag)
        assert view.lens.along == pytest.approx(first.along * 1.4)
        assert view.lens.y == pytest.approx(zoomed.y + 10 / view.lens.along)


@in_a_loop
async def test_the_count_is_announced_and_its_rule_is_one_key_away(bowls):
    async with driving(bowls) as player:
        game = player.screen
        await player.play_until(lambda: game.host.session.between_ends)
        outcome = game.host.match.actions[-1].outcome
        assert f": {outcome.end.points} SHOT" in player.text
        await player.press("w")
        assert (
            game.host.match.game.sport.rules[outcome.verdicts[-1].rule] in player.screen.text.plain
        )


@in_a_loop
async def test_the_3d_window_is_opened_on_the_head_and_seated_at_the_game(bowls):
    bowls.viewer = Mock(open=AsyncMock(), close=AsyncMock())
    async with driving(bowls) as player:
        await player.press("v")
        (view,) = bowls.viewer.open.await_args.args
        assert (len(view.scene.bodies), view.caption) == (5, "You 14   Novice 17")
        assert view.preview
        bowls.viewer.seat_at.assert_called_with(player.screen.host.session)
    bowls.viewer.close.assert_awaited()


@in_a_loop
async def test_help_reads_the_sport_in_any_theme(registry, bowls):
    async with driving(bowls, (160, 200)) as player:
        game = player.screen.host.match.game
        await player.press("question_mark")
        pages = {}
        for tab, theme in zip(TABS, sorted(THEMES), strict=False):
            pages[tab] = player.text
            use_theme(bowls, theme)
            await player.press("right")
        assert all(rule in pages["rules"] for rule in game.sport.rules)
        assert all(term in pages["glossary"] for term in game.sport.glossary)
        assert f"{game.settings['offset']:g} mm" in pages["specification"]
        assert game.sport.limits[0][:40] in pages["limits"]


@in_a_loop
async def test_the_command_palette_offers_the_screens_actions(bowls):
    async with driving(bowls) as player:
        game = player.screen
        await player.send("ctrl+p", *"details")
        await player.until(lambda: "Details (d)" in player.text)
        await player.send("enter")
        await player.until(lambda: game.area.detailed)
