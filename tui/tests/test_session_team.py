"""Calling a team-mate's shots, and hurrying the computers."""

from dataclasses import replace

import pytest

from jackhigh import IllegalChoice, Match, Player, Registry
from jackhigh_play.session.playing import Session

TEAMS = [("bowls", "pairs"), ("petanque", "doubles")]


def waiting_for_a_call(sport, form, mate="textbook:club"):
    registry = Registry()
    game = registry.game(sport, {"format": form, "venue": "club"})
    you, rival = Player.parse("person", registry), Player.parse("textbook:club", registry)
    players = {"a": [Player.parse(mate, registry), you], "b": [rival]}
    session = Session(Match(registry, game, players, seed=2))
    session.calls = session.mixed_sides
    session.start()
    while not (session.calling and session.match.state.phase == "play"):
        session.deliver()
    return session


@pytest.mark.parametrize(("sport", "form"), TEAMS)
def test_a_call_is_tried_with_the_team_mates_own_hand(sport, form):
    misses = []
    for mate, mode in (("textbook:1", "exact"), ("textbook:10", "timed")):
        session = waiting_for_a_call(sport, form, mate)
        session.releasing.mode, made = mode, len(session.match.actions)
        x, y = session.aim.choice.at
        session.aiming.choose(replace(session.aim.choice, at=(x, y - 1)))
        session.press(0.0)
        action = session.match.actions[made]
        assert (action.side, action.player, action.choice.at) == ("a", 0, (x, y - 1))
        assert action.release is None
        misses.append(abs(action.delivery.values["angle"] - action.intended.values["angle"]))
    assert misses[0] > misses[1] > 0


@pytest.mark.parametrize(("sport", "form"), TEAMS)
def test_a_shot_that_is_left_to_them_is_their_own_choice(sport, form):
    session = waiting_for_a_call(sport, form)
    made, own = len(session.match.actions), session.match.think()
    session.leave_it()
    assert session.match.actions[made].choice == own


@pytest.mark.parametrize("command", ["hurry_to_turn", "switch_calls"])
def test_the_computers_can_be_left_to_play_up_to_the_persons_turn(command):
    session = waiting_for_a_call("bowls", "pairs")
    session.switch_calls(session.calls) if command == "switch_calls" else session.hurry_to_turn()
    assert session.match.up.person
    assert not session.hurrying
    with pytest.raises(IllegalChoice):
        session.leave_it()


def test_a_call_does_not_show_what_the_team_mate_knows_of_the_ground():
    session = waiting_for_a_call("bowls", "pairs", "textbook:club:knows")
    assert session.aim.game is session.match.reading("sees")
    assert session.aim.level is None


def test_advice_about_the_ground_waits_for_the_callers_own_ball():
    session, remarks = waiting_for_a_call("bowls", "pairs"), {True: set(), False: set()}
    while not (remarks[False] - {""} or session.finished):
        if session.aim:
            remarks[session.calling].add(session.aiming.ground.remark)
        session.deliver() if session.aim else session.go_on()
    assert remarks[True] == {""}
    assert any("Aim" in remark for remark in remarks[False])
