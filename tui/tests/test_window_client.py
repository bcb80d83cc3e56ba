"""The 3D window as a client of a session, with its own logic and no window."""

import pytest
from samples import HEADS
from wired import Wire

from jackhigh import Match, Player, position
from jackhigh.messages import render
from jackhigh.state import Moment
from jackhigh_play.session import Session
from jackhigh_play.showing import boards
from jackhigh_viewer3d.overlays import GOLD
from jackhigh_viewer3d.playing import Playing


class Table:
    """A session and a window, with what is on its way between them."""

    def __init__(self, registry, sport="bowls", **settings):
        players = {side: [Player.parse("person", registry)] for side in "ab"}
        self.session = Session(Match(registry, registry.game(sport, settings), players, seed=1))
        self.session.start()
        if self.session.in_trials:
            self.session.skip_trials()
        while self.session.match.state.phase != "play":
            self.session.deliver()
        self.session.releasing.mode = "timed"
        self.wire, self.now = Wire(self.session, self.session.people, local=True), 0.0
        self.pictures = []
        self.window = Playing(self.wire.send, self.pictures.append)
        self.before = len(self.session.match.actions)
        self.talk()
        self.now = 10.0

    def talk(self):
        self.wire.carry(lambda sent: self.window.hear(sent, self.now))

    def key(self, name):
        assert self.window.key(name)
        self.talk()

    def swing(self, *lateness):
        began = self.now
        self.window.go(began)
        for mark, late in zip(self.window.swing.marks, lateness, strict=False):
            self.now = began + mark + late
            self.window.go(self.now)

    @property
    def played(self):
        return len(self.session.match.actions) - self.before


def choose(window, label):
    """With Tab, the down arrow and space."""
    window.menu.switch()
    rows = window.panel.rows
    here = [row.lit for row in rows].index(True)
    for _ in range([row.label.lower() for row in rows].index(label) - here):
        window.nudge(0, -1)
    window.go(0.0)


@pytest.fixture
def table(registry):
    return Table(registry)


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_a_swing_is_timed_by_the_window_however_late_its_presses_arrive(registry, sport):
    table = Table(registry, sport)
    table.swing(0, 0.09)
    table.now += 5
    table.talk()
    assert table.played == 1
    assert table.window.view.feel.swing.lateness == pytest.approx((0, 0.09), abs=1e-6)
    assert table.window.banners["feel"].text.endswith(("wide", "narrow", "right"))
    assert table.window.swing is None


def test_a_swing_that_runs_out_is_fumbled(table):
    table.swing()
    table.talk()
    assert table.window.view.stage == "swinging"
    table.window.tick(table.now + table.window.swing.length + 0.01)
    table.talk()
    assert table.played == 1
    assert table.window.view.feel.words == "fumbled"


def test_a_ball_that_has_left_the_hand_is_named_before_the_engine_has_played_it(table):
    table.session.hold(table)
    table.swing(0, 0)
    table.talk()
    assert table.played == 0
    assert table.window.panel.title.startswith(
        "Blue: Draw" if table.session.seat[0] == "a" else "Red: Draw"
    )


def test_a_skip_stops_calling_and_starts_again_from_the_window(registry):
    person, computer = (Player.parse(name, registry) for name in ("person", "simple"))
    players = {"a": [computer, person], "b": [computer]}
    session = Session(Match(registry, registry.game("bowls", {"format": "pairs"}), players, seed=1))
    session.calls = {"a"}
    session.start()
    wire = Wire(session, session.people, local=True)
    window = Playing(wire.send)
    assert session.calling
    for label, calls in (("stop calling", set()), ("call shots", {"a"})):
        wire.carry(lambda sent: window.hear(sent, 0.0))
        choose(window, label)
        wire.carry(lambda sent: window.hear(sent, 0.0))
        assert (session.calls, session.calling) == (calls, False)


def test_leaving_in_mid_swing_plays_the_ball_but_not_the_terminals(table):
    table.session.press(0.0, "terminal")
    table.talk()
    table.window.go(table.now)
    table.window.ask("let_go")
    table.talk()
    assert table.played == 0
    table.session.deliver()
    table.talk()
    table.now += 1
    table.swing(0)
    table.talk()
    table.wire.connection.close()
    assert table.played == 2


def test_a_press_that_loses_a_race_with_the_terminal_is_dropped(table):
    table.swing()
    table.session.deliver()
    table.talk()
    assert table.played == 1
    assert table.session.releasing.swing is None
    assert not table.window.swinging


def test_the_swing_follows_a_shot_that_changed_on_the_way(table):
    table.window.go(table.now)
    drawn = table.window.swing
    while table.session.aim.shot.style != "strike":
        table.session.aiming.next_shot()
    table.talk()
    assert table.window.swing == table.session.releasing.swing != drawn


def test_a_press_as_the_turn_opens_starts_nothing(table):
    table.session.deliver()
    table.talk()
    table.window.go(table.now + 0.1)
    assert table.wire.up == []


def test_the_mouse_sets_the_marker(registry):
    table = Table(registry, venue="club")
    x, y = table.session.aim.choice.at
    table.window.point(x + 0.25, y)
    table.talk()
    assert table.session.aim.choice.at == pytest.approx((x + 0.25, y), abs=1e-3)
    assert len(table.window.aids.markers) == 1


def test_the_coach_is_asked_browsed_and_followed(table):
    table.key("h")
    advice = [shot.advice for shot in table.session.aiming.hints.shots]
    assert [row.label for row in table.window.panel.rows] == [a.text for a in advice]
    table.window.nudge(0, -1)
    table.window.go(table.now)
    table.talk()
    assert (table.session.aim.idea, table.played) == (advice[1].text, 0)


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_an_end_is_played_and_the_next_begun_with_one_key(registry, sport):
    table = Table(registry, sport)
    table.session.releasing.mode = "auto"
    table.window.nudge(0, 0)
    table.talk()
    for _ in range(30):
        table.now += 1
        table.window.go(table.now)
        table.talk()
        if table.session.between_ends:
            break
    assert table.window.button == "Next end"
    assert table.window.banners["cheer"].text.endswith(("shot", "shots", "point", "points"))
    table.window.go(table.now + 1)
    table.talk()
    assert table.window.view.stage == "aiming"


@pytest.mark.parametrize("key", "sx")
def test_a_shortcut_changes_the_shot(table, key):
    title = table.window.panel.title
    table.key(key)
    assert table.window.panel.title != title


def test_the_menu_takes_the_arrows_and_space_until_it_is_closed(table):
    window, aim = table.window, table.session.aim
    window.menu.switch()
    window.nudge(0, -1)
    window.nudge(1, 0)
    table.talk()
    assert table.session.aim.choice.controls["hand"] != aim.choice.controls["hand"]
    assert [row.label for row in window.panel.rows if row.lit] == ["Hand"]
    window.go(table.now)
    assert (window.menu.is_open, window.swing, table.wire.up) == (False, None, [])

    window.menu.switch()
    assert window.back()
    choose(window, "ask the coach")
    table.talk()
    assert window.view.coach
    assert window.back()
    table.talk()
    assert not window.back()


def test_the_menu_closes_when_the_terminal_plays_the_ball(table):
    table.window.menu.switch()
    table.session.deliver()
    table.talk()
    assert not table.window.menu.is_open


def test_figures_tapes_and_labels_wait_for_the_details(registry):
    table = Table(registry, venue="club")
    table.session.releasing.mode = "exact"
    for _ in range(3):
        table.session.deliver()
    table.talk()

    def shown():
        picture = table.pictures[-1]
        labels = [marker.text for marker in picture.preview.markers if marker.text]
        return [table.window.panel.rows, picture.tapes, labels, " stops " in table.window.news]

    assert not any(shown())
    assert len(table.window.keys) <= 4
    rings = {m.at[:2] for m in table.pictures[-1].scene.markers if m.colour == GOLD}
    count = table.session.match.game.count(table.session.match.state)
    assert rings == {ball.at for ball, _ in count.gaps[: count.points]} != set()
    table.key("d")
    assert all(shown())


def test_the_last_run_is_shown_with_the_expected_one(registry):
    table = Table(registry, venue="club")
    table.session.releasing.mode = "exact"
    table.session.deliver()
    table.talk()
    if not table.window.aids.earlier:
        table.key("x")
    (run,) = table.window.aids.earlier
    assert run.ran[0] == pytest.approx(run.expected[0])
    assert run.ran[-1] != pytest.approx(run.expected[-1], abs=0.01)


def test_a_game_is_played_to_its_result_and_a_rematch_with_one_key(registry):
    players = {"a": [Player.parse("person", registry)], "b": [Player("Bo", "simple", "club")]}
    game = registry.game("bowls", {"ends": 1, "trial_ends": 0})
    session, again = Session(Match(registry, game, players, seed=3)), []
    session.rematch = lambda: again.append(True)
    session.start()
    wire = Wire(session, session.people, local=True)
    window, scores = Playing(wire.send), []
    for now in range(30):
        wire.carry(lambda sent, now=now: window.hear(sent, now))
        scores.append(window.score)
        window.go(now + 0.5)
        if window.result:
            break
    last_turn, state = scores[-2], session.match.state
    assert last_turn.stage.startswith("End 1")
    assert [(row.name, row.up) for row in last_turn.rows] == [("You", True), ("Bo", False)]
    assert last_turn.rows[0].in_hand == 1
    assert "Enough to win" in last_turn.stakes
    assert window.result.headline == {"a": "You win!", "b": "Bo wins"}[state.winner]
    assert window.result.score == "{a} – {b}".format(**state.score)
    assert (window.button, wire.up) == ("Play again", [])
    window.go(now + 2)
    wire.carry(lambda sent: None)
    assert again == [True]


def test_a_power_play_is_lit_among_the_stakes(registry):
    given = {"settings": {"scorer": "consistency", "powerplays": 1}, "referee": {"doubled_a": True}}
    game, state = position(HEADS["bowls"] | given, registry)
    players = {side: [Player.parse("person", registry)] for side in "ab"}
    session = Session(Match(registry, game, players, 1, state))
    wire = Wire(session, session.people, local=True)
    window = Playing(wire.send)
    wire.carry(lambda sent: window.hear(sent, 0.0))
    assert "×2" in window.score.stakes
    assert "×2" not in "".join(window.score.lines)


def test_a_shot_that_cannot_be_played_is_refused_in_words(table):
    table.window.point(0.0, 1.0)
    table.talk()
    table.window.go(table.now)
    table.talk()
    assert (
        table.window.banners["alert"].text.lower() == render(table.session.aiming.objection).lower()
    )
    assert (table.played, table.window.swing) == (0, None)


def test_the_window_shows_the_ball_run_before_the_score_changes(table):
    table.session.releasing.mode = "exact"
    table.session.deliver()
    table.talk()
    _, running, stopped, *_ = table.pictures
    assert (running.motion is not None, stopped.motion) == (True, None)
    assert len(stopped.scene.bodies) == len(table.pictures[0].scene.bodies) + 1


def test_the_cheer_the_remark_and_the_score_wait_until_the_ball_has_stopped(table, monkeypatch):
    session, before = table.session, table.window.score
    session.releasing.mode = "exact"
    monkeypatch.setattr(boards, "remark_on", lambda *_, **__: "Bo: “Oh!”")
    monkeypatch.setattr(type(session.match.game), "crowd_moments", lambda *_: [Moment("wick", 1)])
    hold = lambda event: hasattr(event, "motion") and session.hold(hold)  # noqa: E731
    session.watch(hold)
    session.deliver()
    table.talk()
    assert (table.window.banners, table.window.score, table.window.news) == ({}, before, "")
    session.let_go(hold)
    table.talk()
    assert table.window.score != before
    assert table.window.banners["remark"].text == "Bo: “Oh!”"
    assert table.window.banners["cheer"].text == "Wick"
    table.window.tick(table.now + 10)
    assert table.window.banners == {}
