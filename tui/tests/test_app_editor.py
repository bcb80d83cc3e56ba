from dataclasses import replace

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app

from jackhigh import read_position
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.screens.game import GameScreen

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("sport_keys", [[], ["right"]])
@in_a_loop
async def test_a_head_is_built_saved_and_played_from(registry, home, sport_keys):
    async with driving(make_app(registry)) as player:
        await player.press(*sport_keys)
        await player.choose("Position editor")
        editor = player.screen
        await player.press(*["right"] * 4, "a", "b")
        assert "overlaps" in player.text
        await player.press(*["up"] * 6, "b", *["left"] * 8, "b", "x")
        assert [ball.side for ball in editor.area.shown.balls] == ["a", "b"]
        assert editor.game.count(editor.area.shown).holder == "a"

        await player.press("n", "n", "space", *["right"] * 12, "space")
        assert editor.game.count(editor.area.shown).holder == "b"
        await player.press("s")
        await player.fill(5, 7, 1, 1, "a", 9)
        await player.press("ctrl+s", "enter")
        (path,) = (home / "positions").iterdir()
        state = read_position(path, registry)[1]
        assert state == editor.area.shown
        assert state.score == {"a": 5, "b": 7}
        assert state.end == 9

        await player.press("p")
        assert player.screen.host.session.aim.state == state


@in_a_loop
async def test_a_ball_is_dragged_and_given_its_traits(registry, tmp_path):
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        await player.press("e", "n", "n", "t")
        await player.fill(0.2, 27.9, "yes")
        editor = player.screen
        assert editor.area.shown.balls[1].at == (0.2, 27.9)
        assert editor.area.shown.balls[1].traits["toucher"]

        view = editor.query_one("#close-up")
        x, y = player.cell_of((0.2, 27.9))
        await player.mouse((0, x, y, "M"), (32, x + 10, y, "M"), (0, x + 10, y, "m"))
        assert editor.area.shown.balls[1].y == pytest.approx(27.9 + 10 / view.lens.along, abs=0.05)
        assert editor.position.held is None


@in_a_loop
async def test_saving_never_overwrites_another_file_and_opening_reads_one(registry, tmp_path):
    other = at_a_head(tmp_path, "petanque").file
    text = other.read_text()
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        await player.press("e", "ctrl+s")
        player.screen.query_one("Input").value = str(other)
        await player.press("enter")
        assert "exists" in player.text
        assert other.read_text() == text
        await player.press("escape", "ctrl+o")
        player.screen.query_one("Input").value = str(other)
        await player.press("enter")
        await player.settle()
        assert player.screen.area.shown == read_position(other, registry)[1]


@in_a_loop
async def test_a_game_without_a_jack_has_no_head_to_edit(registry):
    async with driving(
        make_app(registry, GameRequest("petanque", {"format": "precision"}))
    ) as player:
        await player.press("e")
        assert isinstance(player.screen, GameScreen)
        assert "no head to edit" in player.notices


@in_a_loop
async def test_the_clock_is_set_and_the_game_goes_on_from_it(registry, tmp_path):
    request = replace(at_a_head(tmp_path, "bowls"), settings={"minutes": 90})
    async with driving(make_app(registry, request)) as player:
        await player.press("e", "s")
        await player.fill(5, 7, 1, 1, "a", 9, 0, 2.5)
        assert "2:30" in player.text
        await player.press("p")
        assert player.screen.host.match.start.clock == 87.5 * 60
