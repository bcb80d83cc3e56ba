"""What was said of an end's last ball stays up between ends, and no longer."""

import pytest
from app_driver import driving, in_a_loop, make_app
from wired import Wire

from jackhigh import Match, Player, position
from jackhigh_play.session import Session
from jackhigh_play.setup import matches
from jackhigh_viewer3d.playing import Playing


@pytest.fixture
def session(registry):
    """A quick game between two people, with one bowl of the end to come."""
    fields = {"sport": "bowls", "jack": [0.0, 28.0], "in_hand": {"a": 1, "b": 0}, "to_play": "a"}
    game, head = position(fields | {"settings": {"venue": "village", "layout": 4}}, registry)
    players = {"a": [Player("Ann", "person", "county")], "b": [Player("Bo", "person", "county")]}
    return matches.quick(Session(Match(registry, game, players, 1, head)))


@pytest.mark.slow
@in_a_loop
async def test_in_the_terminal(registry, session):
    async with driving(make_app(registry), (120, 40)) as player:
        player.app.routes.play(session)
        await player.until(lambda: session.aim)
        session.deliver()
        await player.until(lambda: "to play on" in player.text)
        assert "Ann's bowl" in player.text
        session.go_on()
        await player.until(lambda: session.aim and "to play on" not in player.text)
        assert "Ann's bowl" not in player.text


def test_in_the_3d_window(session):
    session.start()
    wire = Wire(session, session.people, local=True)
    window, said = Playing(wire.send), []
    for now, step in ((100.0, session.deliver), (200.0, session.go_on)):
        step()
        for later in (now, now + 50):
            wire.carry(lambda sent, at=later: window.hear(sent, at))
            window.tick(later)
        said.append(window.news)
    assert "Ann" in said[0]
    assert said[1] == ""
