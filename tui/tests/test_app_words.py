"""What the screens say, above all where there is little room to say it."""

import re

import pytest
from app_driver import at_a_head, driving, in_a_loop, make_app
from msgspec import structs

from jackhigh import Player, Verdict
from jackhigh_play.config import Config
from jackhigh_play.protocol.words import chance
from jackhigh_play.session import hint_jobs
from jackhigh_play.session.guide import Guide
from jackhigh_play.setup import matches
from jackhigh_play.showing.narration import figure
from jackhigh_tui.app.launch import GameRequest
from jackhigh_tui.app.widgets.panels import Scoreboard
from jackhigh_tui.cli import main

pytestmark = pytest.mark.slow


def rows_of(player, widget):
    region = player.screen.query_one(widget).region
    return "\n".join(player.text.splitlines()[region.y : region.bottom])


@pytest.mark.parametrize(
    ("share", "text"),
    [(0.0, "0%"), (0.004, "<1%"), (0.006, "1%"), (0.994, "99%"), (0.9999, ">99%"), (1.0, "100%")],
)
def test_only_a_certainty_is_shown_as_one(share, text):
    assert chance(share) == text


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(1, "shots", "1 shot"), (2, "ends", "2 ends"), (1.0, "s", "1 s"), (1.0, "m/s", "1 m/s")],
)
def test_one_of_a_thing_is_not_a_plural(value, unit, text):
    assert figure(value, unit) == text


@pytest.mark.parametrize("size", [(80, 24), (110, 40)])
@pytest.mark.parametrize(
    ("name", "shown"), [("International", "International"), ("W" * 24, "WWWWWWWWWWW…W")]
)
@in_a_loop
async def test_namesakes_can_be_told_apart(registry, size, name, shown):
    players = {side: [Player(name, "person", "club")] for side in "ab"}
    async with driving(make_app(registry), size) as player:
        player.app.routes.play(matches.begin(registry, registry.game("bowls"), players, seed=1))
        await player.press()
        assert all(f"{shown} {side}" in rows_of(player, Scoreboard) for side in "AB")
        await player.press("space", "escape")
        await player.choose("Saved games")
        assert all(text in player.text for text in ("unfinished", "A 0", "B 0"))


@in_a_loop
async def test_a_tip_leaves_room_for_the_last_ball_and_the_prompt(registry, tmp_path):
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        session = player.screen.host.session
        session.aiming.guide = Guide(session.match.game.sport)
        await player.press("space")
        assert "Finish nearest to the jack" in player.text
        assert "Law" not in player.text
        await player.press("d")
        assert "You to play" in rows_of(player, "Commentary").splitlines()[-1]


@in_a_loop
async def test_news_that_does_not_fit_goes_whole_and_the_remark_first(registry, tmp_path):
    async with driving(make_app(registry, at_a_head(tmp_path, "bowls"))) as player:
        for length, kept in ((8, "abz"), (14, "ab"), (24, "b")):
            first, second, remark = (" ".join([letter * 4] * length) for letter in "abz")
            player.screen.area.commentary.add((Verdict("", first), Verdict("", second)), "", remark)
            await player.press()
            shown = rows_of(player, "Commentary")
            assert {c: shown.count(c * 4) for c in "abz"} == {
                c: length * (c in kept) for c in "abz"
            }


@in_a_loop
async def test_the_footer_offers_what_the_keys_will_do(registry):
    players = {side: [Player(side, "person", "club")] for side in "ab"}
    async with driving(make_app(registry)) as player:
        player.app.routes.play(matches.begin(registry, registry.game("bowls"), players, seed=1))
        await player.press()
        assert "space confirm" in rows_of(player, "KeyBar")
        assert "x hand" not in rows_of(player, "KeyBar")
        await player.play_until(lambda: player.screen.host.session.aim.state.phase == "play")
        await player.press()
        assert "tab menu  ←↑↓→ aim  x hand  space deliver" in rows_of(player, "KeyBar")


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@in_a_loop
async def test_figures_wait_behind_one_key_and_leave_room_to_measure(
    registry, tmp_path, sport, size
):
    async with driving(
        make_app(registry, at_a_head(tmp_path, sport), release="timed"), size
    ) as player:
        assert len(re.findall(r"\w[\w.']*", player.text)) <= 60
        assert "half within" not in player.text
        await player.press("d")
        assert "half within" in player.text
        assert rows_of(player, "Measure").count(" cm") >= 3
        await player.press("d")
        assert "half within" not in player.text


@in_a_loop
async def test_a_partners_ball_is_not_taken_for_the_players_own(registry):
    game = registry.game("bowls", {"format": "pairs", "bowls": 2})
    club = Player.parse("club", registry)
    players = {"a": [club, matches.person(Config())], "b": [club, club]}
    async with driving(make_app(registry)) as player:
        player.app.routes.play(matches.begin(registry, game, players, seed=1))
        screen = player.screen
        await player.press()
        await player.pick("stop calling")
        await player.play_to_head(0)
        await player.pick("by hand")
        assert not screen.area.rink.picture.trace
        assert screen.host.session.aiming.habits
        assert screen.host.session.aim.habit not in screen.host.session.aiming.habits


@pytest.mark.parametrize(("width", "stage_shows"), [(80, False), (100, True)])
@in_a_loop
async def test_long_stakes_take_the_place_of_the_ends_number(registry, width, stage_shows):
    lie, stakes = "Marguerite has 7 points to 3", "enough to win · a measure · last bowl"
    async with driving(make_app(registry, GameRequest("bowls", {}, seed=5)), (width, 24)) as player:
        await player.play_to_head(0)
        board = structs.replace(player.screen.client.view.board, lie=lie, stakes=stakes)
        player.screen.query_one(Scoreboard).show(board)
        await player.press()
        shown = rows_of(player, Scoreboard)
        assert (lie in shown, stakes in shown, "end 1" in shown) == (True, True, stage_shows)


@in_a_loop
async def test_the_card_names_its_set_and_the_result_is_said_once(registry):
    settings = {"format": "sets", "ends": 1, "tiebreak_ends": 1, "bowls": 2, "trial_ends": 0}
    async with driving(
        make_app(registry, GameRequest("bowls", settings, seed=5)), (120, 40)
    ) as player:
        await player.play_until(lambda: player.screen.host.session.between_ends)
        await player.press("d")
        assert re.search(r"Set 1 +1", rows_of(player, Scoreboard))
        await player.play_out()
        await player.press("escape")
        assert rows_of(player, "Commentary").count("Game to") == 1


@in_a_loop
async def test_a_solo_round_is_given_no_chance_of_winning(registry, monkeypatch, capsys):
    monkeypatch.setattr(hint_jobs, "COACH_BUDGET", 300)  # Precision has no quick batch.
    launch = GameRequest("petanque", {"format": "precision", "solo": True}, seed=1)
    async with driving(make_app(registry, launch)) as player:
        game = player.screen
        await player.press("h")
        assert re.search(r"▶1 +– +\+\d", player.text)
        assert "h closes" in player.text
        await player.press("h")
        assert game.host.session.aiming.hints is None
        await player.press("space")
        player.app.routes.review(game.host.session.recorder.path)
        await player.until(lambda: "success" in player.text)
        await player.press("escape")
        assert "Chance of winning" not in player.text
    with pytest.raises(SystemExit, match="0"):
        main(["review", str(game.host.session.recorder.path)])
    printed = capsys.readouterr().out
    assert "success" in printed
    assert "Turning points" not in printed
