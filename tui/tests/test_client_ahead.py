"""A client far from its session: what it shows ahead of the answer, and what it holds back."""

import pytest
from wired import Guest, Wire

from jackhigh import Match, Player
from jackhigh_play.protocol import client
from jackhigh_play.protocol.looks import Seating
from jackhigh_play.session import Session
from jackhigh_play.session.company import Company
from jackhigh_viewer3d.playing import Playing

A, B = ("a", 0), ("b", 0)


def hosted(registry, release="auto", rival="person"):
    """At a first ball that is side a's."""
    players = {"a": [Player("Ann", "person", "club")], "b": [Player("Bo", rival, "club")]}
    session = Session(Match(registry, registry.game("bowls", {"trial_ends": 0}), players, seed=1))
    session.company = Company(sorted(session.people), either_release=False)
    session.start()
    while session.match.state.phase != "play" or session.seat != A:
        session.deliver()
    session.releasing.use(release)
    return session


@pytest.mark.parametrize("click", [False, True])
def test_the_marker_moves_at_once_and_many_moves_go_as_two(registry, click):
    session = hosted(registry)
    ann, seen = Guest(session, [A]), []
    for press in range(40):
        if click and press == 20:
            ann.ask("point", 0.5, 25.0)
        ann.ask("nudge", 0.1, -1)
        seen.append(ann.view.shot.target)
    assert len(set(seen)) == 40
    assert len(ann.wire.up) == 1
    del ann.heard[:]
    ann.catch_up()
    assert ann.asked == 2
    assert session.aim.choice.at == pytest.approx(seen[-1], abs=1e-3)
    assert all(view.shot.target == pytest.approx(seen[-1], abs=1e-3) for view in ann.heard)


def test_a_ball_is_played_to_the_marker_on_show_however_far_behind_the_session_is(registry):
    session = hosted(registry)
    ann = Guest(session, [A])
    for _ in range(5):
        ann.ask("nudge", 1, 1)
    shown = ann.view.shot.target
    ann.do("deliver")
    assert session.match.actions[-1].choice.at == pytest.approx(shown, abs=1e-3)


def test_a_held_key_that_cannot_be_merged_builds_no_queue(registry):
    ann = Guest(hosted(registry), [A])
    ann.do("manual")
    for _ in range(100):
        ann.ask("nudge", 0, 1)
    assert len(ann.wire.up) == client.REPEATS


def test_a_whole_swing_needs_no_word_from_the_session(registry):
    session = hosted(registry, "timed")
    ann = Guest(session, [A])
    weight, line = ann.view.shot.swing.marks
    ann.ask("swing", 50.0)
    assert (ann.view.stage, ann.view.swing.marks) == ("swinging", (weight, line))
    assert ann.is_overdue(60.0)
    ann.ask("swing", 50 + weight - 0.03)
    ann.ask("swing", 50 + line + 0.06)
    assert (ann.view.stage, ann.view.commands, ann.is_overdue(60.0)) == ("playing", {}, False)
    foreseen = ann.view.swing.lateness
    assert ann.catch_up().feel.swing.lateness == pytest.approx(foreseen) == (-0.03, 0.06)


def test_nothing_begins_while_the_line_is_down_and_a_new_connection_drops_the_unheard(registry):
    session = hosted(registry, "timed")
    ann = Guest(session, [A])
    ann.line_is("No answer")
    ann.ask("swing", 0.0)
    assert (ann.wire.up, ann.view.commands) == ([], {})
    ann.line_is("")
    ann.ask("swing", 0.0)
    ann.line_is("No answer")
    assert "swing" in ann.view.commands
    ann.line_is("")
    Wire(session, [A]).carry(ann.receive)
    assert (ann.view.stage, ann.view.swing) == ("aiming", None)


def test_later_views_wait_until_a_ball_has_been_shown_but_a_remark_does_not(registry):
    session = hosted(registry, rival="simple")
    ann = Guest(session, [A])
    ann.paces = True
    own = ann.do("deliver")
    assert (own.stage, own.play.side, session.seat) == ("playing", "a", A)
    ann.do("deliver")
    ann.do("remark", 0)
    assert "Well played" in ann.heard[-1].text
    assert ann.do("hurry").news == "hurry"
    sides = []
    while ann.is_holding:
        sides += [ann.view.play.side] if ann.view.play else []
        assert not ann.view.hurrying
        ann.ready(ann.view)
    assert (sides, ann.view.stage, "hurry" in ann.view.commands) == (["b"], "aiming", False)
    assert ann.view.board.in_hand == session.match.state.in_hand


def test_a_spectator_who_falls_behind_catches_up(registry):
    session = hosted(registry)
    fan = Guest(session)
    fan.paces = True
    for _ in range(5):
        session.deliver()
    hurried = []
    while fan.catch_up().play:
        hurried.append(fan.view.hurrying)
        fan.ready(fan.view)
    assert hurried == [False, True, True, False, False]


class Window:
    """The 3D window's own logic, at a hosted game."""

    def __init__(self, session):
        self.wire, self.pictures = Wire(session, [A]), []
        self.playing = Playing(self.wire.send, self.pictures.append)
        self.playing.hear(Seating(True, 2.0, hosted=True), 0.0)
        self.talk()

    def talk(self):
        self.wire.carry(lambda sent: self.playing.hear(sent, 10.0))

    def choose(self, label):
        menu = self.playing.menu
        if not menu.is_open:
            menu.switch()
        for _ in range([row.label for row in self.playing.panel.rows].index(label)):
            menu.move(1)
        menu.choose()
        self.talk()


def test_the_window_shows_each_ball_for_its_time(registry):
    window = Window(hosted(registry, rival="simple"))
    window.playing.go(11.0)
    window.talk()

    def balls_by(now):
        window.playing.tick(now)
        return sum(picture.motion is not None for picture in window.pictures)

    assert [balls_by(now) for now in (11.9, 14.0, 16.0)] == [1, 1, 2]
    assert not window.playing.up
    window.playing.go(16.1)
    window.playing.tick(16.1)
    assert window.playing.up


def test_the_window_shows_the_company_and_can_speak_and_resign(registry):
    session = hosted(registry)
    session.deliver()
    window, playing = (window := Window(session)), window.playing
    assert [marker.at[:2] for marker in playing.aids.markers] == [session.aim.choice.at]
    assert "Bo is away" in playing.score.lines
    window.choose("Say something")
    window.choose("Bad luck.")
    assert playing.banners["alert"].text == "Ann: “Bad luck.”"
    playing.hear(Seating(True, hosted=True, down="No answer"), 10.0)
    assert (playing.banners["line"].text, playing.view.commands) == ("No answer", {})
    playing.hear(Seating(True, hosted=True), 10.0)
    for answer, resigned in (("No", None), ("Yes", "a")):
        window.choose("Resign")
        window.choose(answer)
        assert session.match.resigned == resigned
