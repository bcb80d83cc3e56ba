"""The quick game, the result's offers, and moments on the screen."""

import math
from unittest.mock import AsyncMock, Mock, patch

import pytest
from app_driver import driving, in_a_loop, make_app
from msgspec import structs

from jackhigh import Choice, End, Match, Player, position
from jackhigh.records.writing import whole_record
from jackhigh_play import roster
from jackhigh_play.setup import rematch
from jackhigh_play.showing.boards import play_of
from jackhigh_play.venues import home_game
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.widgets.result import ResultDialog

pytestmark = pytest.mark.slow

YOU = Player("You", "person", "club")


def last_bowl(registry, folder, theirs, at):
    """The record of a game that one exact bowl wins, and its match."""
    fields = {
        "sport": "bowls",
        "jack": [0.0, 28.0],
        "to_play": "a",
        "score": {"a": 20, "b": 3},
        "in_hand": {"a": 1, "b": 0},
        "ball": [{"side": "b", "at": theirs}],
    }
    game, state = position(fields, registry)
    players = {"a": [YOU], "b": [roster.opponent(registry, "bowls", 3)]}
    match = Match(registry, game, players, 1, state)
    match.play(Choice("draw", at), manual=True)
    path = folder / "game.jsonl"
    path.write_bytes(whole_record(match))
    return path, match


def deliveries(viewer):
    return sum(call.args[0].motion is not None for call in viewer.show.mock_calls)


@in_a_loop
async def test_the_result_offers_the_close_game_and_the_best_moments(registry, tmp_path):
    path, match = last_bowl(registry, tmp_path, [0.0, 28.9], (0.0, 27.83))
    app = make_app(registry, GameRequest(file=path))
    app.viewer = Mock(open=AsyncMock(), close=AsyncMock())
    async with driving(app) as player:
        await player.until(lambda: isinstance(player.screen, ResultDialog))
        await player.press()
        (close,) = rematch.close_rivals(match, "b")
        assert close.level > 3
        assert f"Level {close.level:g} would have made it closer: play {close.name}" in player.text
        assert "Exact release" in player.text
        assert "best moments: Dead draw" in player.text

        await player.press("up", "space")
        await player.until(lambda: "for the result" in player.text)
        assert deliveries(app.viewer) == 1
        assert "DEAD DRAW" in player.text
        views = [call.args[0] for call in app.viewer.show.mock_calls]
        named = [view for view in views if "Moment 1 of 1: Dead draw" in view.caption]
        assert any(view.motion for view in named)
        assert "Moment" not in views[-1].caption

        await player.press("space")
        await player.until(lambda: isinstance(player.screen, ResultDialog))
        await player.press("up", "up", "space")
        assert player.screen.host.match.players["b"] == (close,)
        assert len(app.screen_stack) == 3


@in_a_loop
async def test_the_reviews_key_works_on_the_result(registry, tmp_path):
    path, _ = last_bowl(registry, tmp_path, [0.0, 28.9], (0.0, 27.83))
    async with driving(make_app(registry, GameRequest(file=path))) as player:
        await player.until(lambda: isinstance(player.screen, ResultDialog))
        with patch.object(player.screen.app.routes, "review") as review:
            await player.press("r")
            await player.until(lambda: review.called)
        assert review.call_args.args[0].name.endswith(".jsonl")


@in_a_loop
async def test_a_replay_plays_its_best_moments_in_both_views(registry, tmp_path):
    app = make_app(registry)
    app.viewer = Mock(open=AsyncMock(), close=AsyncMock())
    async with driving(app, (120, 40)) as player:
        app.routes.replay(last_bowl(registry, tmp_path, [0.0, 28.9], (0.0, 27.83))[0])
        await player.press()
        await player.press("b")
        assert "Dead draw!" in player.text
        assert player.screen.cursor.at_last
        assert app.viewer.show.call_args.args[0].caption.endswith("Dead draw")
        assert deliveries(app.viewer) == 1


@in_a_loop
async def test_a_close_measure_is_taped_ball_by_ball_before_the_verdict(registry, tmp_path):
    path, match = last_bowl(registry, tmp_path, [0.0, 28.41], (0.0, 27.6))
    ours, theirs = (f"{gap * 1000:.0f} mm" for _, gap in match.game.count(match.state).gaps)
    app = make_app(registry, animation="fast")
    app.viewer = Mock(open=AsyncMock(), close=AsyncMock())
    async with driving(app, (120, 40)) as player:
        app.routes.replay(path)
        await player.press()
        await player.press("right")
        views = [call.args[0] for call in app.viewer.show.mock_calls]
        delivery = next(place for place, view in enumerate(views) if view.motion)
        taped = [[tape.text for tape in view.tapes] for view in views[delivery:]]
        assert taped[:4] == [[], [], [ours], [ours, theirs]]
        assert f"A measure: your bowl {ours}" in player.text


@in_a_loop
async def test_an_unfinished_replay_gives_the_editor_no_layout(registry, tmp_path):
    players = {side: [roster.usual(registry, "petanque")] for side in "ab"}
    match = Match(registry, home_game(registry, "petanque"), players, 1)
    while not match.state.balls:
        match.play(match.think())
    path = tmp_path / "game.jsonl"
    path.write_bytes(whole_record(match))
    async with driving(make_app(registry)) as player:
        player.app.routes.replay(path)
        await player.press()
        for game in (player.screen.game, player.screen.area.game_to_edit()):
            assert game.settings["layout"] != match.game.settings["layout"]


@in_a_loop
async def test_a_result_outlasts_a_hurried_key_and_a_long_card_hides_no_button(registry, tmp_path):
    path, _ = last_bowl(registry, tmp_path, [0.0, 28.9], (0.0, 27.83))
    async with driving(make_app(registry, GameRequest(file=path))) as player:
        await player.until(lambda: isinstance(player.screen, ResultDialog))
        await player.press("escape")
        client, card = player.screen.client, (End("scored", "a", 1),) * 40
        client.view = structs.replace(
            client.view, board=structs.replace(client.view.board, card=card)
        )
        await player.send("space")
        await player.until(lambda: "Play again" in player.text)
        assert " 34" not in player.text
        player.app.pause, result = math.inf, player.screen
        await player.press("space", "enter", "space")
        assert player.screen is result
        await player.press("left")
        assert result.focused.id == "leave"
        await player.press("enter")
        assert len(player.app.screen_stack) == 2


@pytest.mark.parametrize(
    ("score", "second", "banner", "measure"),
    [
        (3, 0.9, "Side A: 2 shots", ""),
        (20, 0.9, "Game · Side A: 1 shot", ""),
        (3, 0.61, "Side A: 2 shots", "A measure for one more"),
        (3, 0.59, "Side A: 1 shot", "A measure for one more"),
        (3, 0.41, "Side A: 1 shot", "A measure"),
    ],
)
def test_an_end_is_counted_once_and_a_measure_says_what_hangs_on_it(
    registry, score, second, banner, measure
):
    balls = [("a", [0.4, 28.0]), ("a", [-0.6, 28.0]), ("b", [0.0, 28.0 + second])]
    fields = {"sport": "bowls", "jack": [0.0, 28.0], "to_play": "a", "score": {"a": score}}
    fields |= {"in_hand": {"a": 1, "b": 0}, "ball": [{"side": s, "at": at} for s, at in balls]}
    game, state = position(fields, registry)
    match = Match(registry, game, {"a": [YOU], "b": [YOU]}, 1, state)
    match.play(Choice("draw", (0.0, 23.0)), manual=True)
    play = play_of(game, match.players, state, match.actions[-1])
    assert play.banner == banner
    measures = [v.text.partition(":")[0] for v in play.commentary if "measure" in v.text]
    assert measures == [measure] * bool(measure)
