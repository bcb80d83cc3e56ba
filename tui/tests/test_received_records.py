"""A host's record among the player's own, and a game that was resigned."""

import json
from dataclasses import replace

import pytest
from app_driver import driving, in_a_loop, make_app
from career_support import PLUGIN, REGISTRY
from fake_coach import FakeCoach

from jackhigh import JackhighError, Match, Player, Registry, read_record
from jackhigh.folders import games_folder
from jackhigh.records.writing import header_of, whole_record
from jackhigh_play.career import ledger, stats
from jackhigh_play.saving import library, received
from jackhigh_play.saving.received import keep_record, own_seats
from jackhigh_play.session import Session
from jackhigh_tui.cli import main
from jackhigh_tui.commands.view import DeliveryViews


def lines_of(balls=3, resigned="a", rival="person", **header):
    players = {"a": [Player("Ann", "person", 7)], "b": [Player("Bob", rival, 7)]}
    session = Session(match := Match(REGISTRY, REGISTRY.game("bocce"), players, seed=5))
    session.start()
    while len(match.state.balls) < balls:
        session.deliver()
    match.resigned = resigned
    return whole_record(match, replace(header_of(match), **header)).decode()


def test_it_is_kept_once_and_knows_whose_shots_are_the_players():
    lines = lines_of(aids=("seat-a1",))
    path = keep_record(lines, "b", "Bob")
    assert keep_record(lines, "b", "Bob") == path
    assert list(games_folder().iterdir()) == [path]
    assert own_seats(read_record(path).header) == {("b", 0)}
    [game] = library.saved_games()
    assert (game.over, game.won, game.resigned) == (True, True, "a")


def test_a_win_against_a_hosts_computer_counts_in_none_of_the_players_own_figures():
    keep_record(lines_of(resigned="b", rival="simple"), "a", "Ann")
    found = stats.gather(REGISTRY)[0]["bocce"]
    assert (found.games.played, found.unreviewed, ledger.current()[0].games) == (0, [], {})


def test_the_host_has_no_say_in_the_files_name(home):
    path = keep_record(lines_of(sport="../../\x1b[2J/x"), "a", "Ann")
    assert (path.parent, "-2jx-" in path.name) == (home / "games", True)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: lines_of(resigned=None), "not of a finished game"),
        (lambda: lines_of()[:-20], "not of a finished game"),
        (lambda: lines_of() + "\n" * received.LARGEST, "too large"),
        (lambda: lines_of().replace('"Ann"', '"Eve"'), "somebody else's"),
        (lambda: "#!/bin/sh\n", "not a game record"),
    ],
)
def test_any_other_is_refused_and_leaves_no_file(make, why):
    with pytest.raises(JackhighError, match=why):
        keep_record(make(), "a", "Ann")
    assert not games_folder().exists()


@pytest.mark.slow
@pytest.mark.parametrize("balls", [0, 3])
def test_each_command_says_who_resigned(balls, capsys, monkeypatch):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    path, told = keep_record(lines_of(balls), "b", "Bob"), "The game was resigned by Ann"

    def run(*words):
        with pytest.raises(SystemExit, match="0"):
            main([*words, str(path), "--plugin", str(PLUGIN)])
        return capsys.readouterr().out

    for command in ("replay", "review"):
        assert f"Winner: Bob. {told}." in run(command)
        result = json.loads(run(command, "--json"))
        assert (result["over"], result["winner"], result["resigned"]) == (True, "b", "a")
    shown = DeliveryViews(path, REGISTRY, {})
    assert told in shown.view(shown.chosen(None)).caption


@pytest.mark.slow
@pytest.mark.parametrize("balls", [0, 4])
@in_a_loop
async def test_each_screen_says_who_resigned_and_the_review_is_of_the_players_shots(
    balls, monkeypatch
):
    monkeypatch.setattr(Registry, "coach", lambda _: FakeCoach())
    path, told = keep_record(lines_of(balls), "b", "Bob"), "The game was resigned by Ann"
    async with driving(make_app(REGISTRY)) as player:
        await player.choose("Saved games")
        assert told in player.text
        assert " won " in player.text
        await player.press("enter", "down")
        assert told in player.text
        await player.press("r")
        assert told in player.notices
        assert {grade.side for grade in player.screen.shots.listed} == ({"b"} if balls else set())
        player.app.routes.resume(path)
        await player.until(lambda: "Bob wins" in player.text)
        assert told in player.text
