"""Seats at a session, with every command and view passed through JSON."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from wired import Guest

from jackhigh import JackhighError, Match, Player
from jackhigh_play.protocol.commands import Command
from jackhigh_play.protocol.looks import Sent
from jackhigh_play.protocol.wire import Reader, Writer
from jackhigh_play.session import Session

SEED = 4_611_686_018_427_387_847
SHORT = {"bowls": {"ends": 2, "bowls": 2}, "petanque": {"target": 3}}
A, B = [("a", 0)], [("b", 0)]


def two_people(registry, sport="bowls", seed=SEED, **settings):
    players = {"a": [Player("Ann", "person", "club")], "b": [Player("Bo", "person", "club")]}
    session = Session(Match(registry, registry.game(sport, settings), players, seed))
    session.releasing.use("timed", A[0])
    return session


def seated(session):
    guests = Guest(session, A), Guest(session, B), Guest(session)
    session.start()
    for guest in guests:
        guest.catch_up()
    return guests


def take_a_step(guests):
    """Whoever can, plays the shot on offer or begins the next end."""
    for guest in guests:
        view = guest.catch_up()
        if "swing" in view.commands:
            for clock in (0.0, *view.shot.swing.marks):
                guest.do("swing", 100 + clock)
            return guest
        for name in view.commands.keys() & {"deliver", "confirm", "go_on"}:
            guest.do(name)
            return guest
    pytest.fail("nobody can play")


def at_the_first_ball(registry, **settings):
    session = two_people(registry, **settings)
    guests = seated(session)
    while session.match.state.phase != "play":
        take_a_step(guests)
    up, other = sorted(guests[:2], key=lambda guest: guest.catch_up().shot is None)
    return session, up, other, guests[2]


@pytest.mark.slow
@pytest.mark.parametrize("sport", SHORT)
def test_two_people_play_a_whole_game_while_a_third_watches(registry, sport):
    session = two_people(registry, sport, venue="club", **SHORT[sport])
    guests, match = seated(session), session.match
    while not session.finished:
        seat, played = session.aim and session.seat, len(match.actions)
        guest = take_a_step(guests)
        assert not seat or (guest.wire.connection.sitter.seats == {seat})
        assert len(match.actions) == played + bool(seat)
    thrown = [action for action in match.actions if action.delivery]
    assert {(action.side, action.release is None) for action in thrown} == {
        ("a", False),
        ("b", True),
    }
    for guest in guests:
        view = guest.catch_up()
        assert (view.stage, view.board.score) == ("finished", match.state.score)
        motions = [view.play.motion for view in guest.heard if view.play and view.play.motion]
        assert len(motions) == len(thrown)
        last = thrown[-1].outcome.head.balls[-1]
        assert np.linalg.norm(motions[-1].centres[-1] - last.centre, axis=1).min() < 1e-3
        # The ground is sent once for each way of playing on it.
        assert sum(b'"ground":[' in line for line in guest.wire.log) <= 2
    assert not any(view.shot or view.commands or view.feel for view in guests[2].heard)
    layout = match.game.settings["layout"]
    luck = {str(each) for each in (SEED, layout, *(action.delivery.luck for action in thrown))}
    everything = b"".join(line for guest in guests for line in guest.wire.log).decode()
    assert not luck & set(re.findall(r"(?<![\d.])\d+", everything))
    assert not re.search('"(seed|layout|luck)"', everything)


def test_until_a_ball_has_run_no_view_of_a_green_depends_on_its_layout(registry):
    def views(layout, venue="club"):
        session = two_people(registry, venue=venue, layout=layout)
        session.releasing.marks_seed = 1
        guests = seated(session)
        while not session.aim.shot.thrown:
            take_a_step(guests)
        hidden_wind = r'"(wind|weather)":(\[.*?\]|\{.*?\}\}|".*?")'  # The flag can be seen.
        return re.sub(hidden_wind, "", b"".join(guests[2].wire.log).decode())

    assert views(1) == views(2) != views(2, "ideal")


def test_the_marks_of_a_swing_owe_nothing_to_the_seed(registry):
    def marks():
        session = two_people(registry)
        session.releasing.use("timed")
        session.start()
        while not (swing := session.releasing.planned(session.aim.shot)):
            session.deliver()
        return swing.marks

    assert marks() != marks()


def test_a_command_from_the_wrong_seat_or_a_spectator_changes_nothing(registry):
    session, up, other, spectator = at_the_first_ball(registry, venue="club")
    aim, names = session.aim, {*up.view.commands, "deliver", "swing", "let_go", "go_on", "undo"}
    for guest in (other, spectator):
        for name in (*names, "hurry", "pause", "my_turn", "tick"):
            for values in ((), (1.0,), (0.1, 27.0)):
                guest.do(name, *values)
    assert (session.aim, session.releasing.swing, session.aiming.hints) == (aim, None, None)
    assert session.aim is aim
    assert (session.paused, session.hurrying, session.clock) == (False, False, None)


def test_a_late_or_repeated_command_changes_nothing(registry):
    session, up, *_ = at_the_first_ball(registry)
    connection, (x, y) = up.wire.connection, session.aim.choice.at
    nudge = Command(up.asked + 1, up.view.turn, "nudge", (1, 0))
    connection.send(nudge)
    moved = session.aim.choice.at
    assert moved > (x, y)
    connection.send(nudge)
    connection.send(Command(nudge.number + 1, nudge.turn - 1, "nudge", (1, 0)))
    assert session.aim.choice.at == moved
    assert up.catch_up().heard == nudge.number + 1


def test_only_the_client_that_began_a_swing_can_finish_it_and_leaving_fumbles_it(registry):
    session = two_people(registry)
    session.releasing.use("timed")
    guests = seated(session)
    while not session.aim.shot.thrown:
        take_a_step(guests)
    first, second = (Guest(session, [session.seat]) for _ in range(2))
    played = len(session.match.actions)
    first.do("swing", 0.0)
    assert (second.catch_up().stage, second.view.commands) == ("swinging", {})
    second.do("swing", 1.0)
    second.do("let_go")
    second.wire.connection.close()
    assert session.releasing.swing.presses == ()
    first.wire.connection.close()
    assert min(map(abs, session.match.actions[played].release.values())) > 3


@pytest.mark.slow
def test_each_seat_has_its_own_delivery_and_its_own_coach(registry):
    _, up, other, _ = at_the_first_ball(registry)
    assert up.do("manual").shot.target is None
    assert up.do("hint").coach.hints
    assert other.catch_up().coach is None
    up.do("close_coach")
    take_a_step([up])
    assert other.catch_up().shot.target


def test_a_dial_that_does_not_exist_turns_nothing(registry):
    session, up, *_ = at_the_first_ball(registry)
    assert up.do("turn", 1, 1).shot.dials[1].value == "backhand"
    aim = session.aim
    for place in (-1, 0.5, 2, 1e9):
        up.do("turn", place, 1)
    assert session.aim is aim


def test_a_client_that_has_missed_a_view_asks_for_the_whole(registry):
    session, up, other, _ = at_the_first_ball(registry, venue="club")
    take_a_step([up])
    del other.wire.down[0]
    view = other.catch_up()
    assert view.opening
    assert (view.board.in_hand, view.stage) == (session.match.state.in_hand, "aiming")


def test_play_waits_for_a_client_that_paces_it_and_for_no_other(registry):
    session, up, other, _ = at_the_first_ball(registry)
    screen = Guest(session, local=True, paces=True)
    take_a_step([up])
    assert other.catch_up().stage == "playing"
    assert [view.wait for view in other.heard if view.play][-1] is None
    screen.ready(screen.catch_up())
    screen.catch_up()
    assert other.catch_up().stage == "aiming"


NUMBERS = st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=2)


@pytest.mark.slow
@pytest.mark.parametrize("sport", SHORT)
def test_no_open_command_with_any_numbers_breaks_the_session(registry, sport):
    _, *guests = at_the_first_ball(registry, sport=sport, venue="club")

    @given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 30), NUMBERS), max_size=8))
    def any_command(commands):
        for who, which, numbers in commands:
            names = sorted(guests[who].catch_up().commands.keys() - {"hint", "weigh", "reply"})
            view = guests[who].do((names or [""])[which % len(names or [""])], *numbers)
            assert view.heard == guests[who].asked

    any_command()


@pytest.mark.parametrize("line", [b"", b"[]", b'{"number":1}', b"\xff", b"[" * 10_000])
def test_a_line_that_is_no_command_is_refused(line):
    with pytest.raises(JackhighError, match="not understood"):
        Reader(Command).decode(line)


def test_a_view_whose_ground_was_never_sent_is_refused(registry):
    writer, view = Writer(), Guest(two_people(registry)).view
    first, second = (writer.encode(each) for each in (view, structs.replace(view, opening=None)))
    assert json.loads(second) == {"type": "changes", "opening": None}
    with pytest.raises(JackhighError, match="before any view"):
        Reader(Sent).decode(second)
    bare = json.loads(first)
    del bare["board"]["scene"]["ground"]
    with pytest.raises(JackhighError, match="never sent"):
        Reader(Sent).decode(json.dumps(bare).encode())
