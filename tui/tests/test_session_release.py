"""The timed release, as a session plays it."""

import pytest

from jackhigh import IllegalChoice, Match, Player, Registry
from jackhigh_play.session.events import Played
from jackhigh_play.session.playing import Session
from jackhigh_play.setup import matches


def ready(sport, mode="timed", *, saved=False):
    """A session with a person about to play a ball at the jack, and the actions that it tells."""
    registry = Registry()
    people = {side: [Player(side, "person", "club")] for side in "ab"}
    parts = registry, registry.game(sport), people, 4
    session = matches.begin(*parts) if saved else Session(Match(*parts))
    session.start()
    while session.match.state.phase != "play":
        session.deliver()
    session.releasing.mode, told = mode, []
    session.watch(lambda event: told.append(event) if isinstance(event, Played) else None)
    return session, told


def swing(session, *lateness):
    session.press(100.0)
    for mark, late in zip(session.releasing.swing.marks, lateness, strict=False):
        session.press(100.0 + mark + late)


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@pytest.mark.parametrize(("late", "word"), [(0.08, "heavy"), (-0.08, "light")])
def test_the_second_press_decides_the_weight(sport, late, word):
    session, told = ready(sport)
    swing(session, late, 0.0)
    (played,) = told
    extra = played.action.delivery.values["speed"] - played.action.intended.values["speed"]
    assert word in session.releasing.last_feel(session.people).words
    assert extra * late > 0


def test_a_swing_cannot_be_aimed_again():
    session, _ = ready("bowls")
    swing(session, 0.1)
    with pytest.raises(IllegalChoice, match="swing"):
        session.aiming.nudge(1, 0)


def test_leaving_in_the_middle_of_a_swing_fumbles_the_ball():
    session, _ = ready("bowls")
    swing(session, 0.0)
    session.close()
    assert abs(session.match.actions[-1].release["angle"]) > 3


def resumed(session):
    """As after a kill, which frees the record and does nothing else."""
    session.recorder.close()
    again = matches.resume(session.match.registry, session.recorder.path)
    again.start()
    again.close()
    return again


@pytest.mark.parametrize("sport", ["bowls", "petanque"])
def test_killing_the_game_in_the_middle_of_a_swing_takes_nothing_back(sport):
    session, _ = ready(sport, saved=True)
    session.aiming.nudge(1, 0)
    swing(session, 0.08)
    again = resumed(session)
    (played,) = again.match.actions[len(session.match.actions) :]
    assert played.choice == session.aim.choice
    assert played.release["speed"] > 0.7
    assert abs(played.release["angle"]) > 3
    assert "fumbled" in again.notice
    assert list(session.recorder.path.parent.glob("*.swing")) == []


@pytest.mark.parametrize("note", [None, "", "[1, 2]", '[0, "draw", [0, 30], {}, {}]'])
def test_a_finished_swing_or_a_stray_note_costs_no_ball(note):
    session, _ = ready("bowls", saved=True)
    swing(session, 0.0, 0.0)
    if note is not None:
        session.recorder.path.with_suffix(".jsonl.swing").write_text(note)
    again = resumed(session)
    assert (len(again.match.actions), again.notice) == (len(session.match.actions), "")


def test_only_the_view_that_began_a_swing_can_time_it():
    session, _ = ready("bowls")
    session.press(1.0, "terminal")
    session.press(2.0, "window")
    assert session.releasing.swing.presses == ()


@pytest.mark.parametrize(("mode", "true"), [("auto", False), ("exact", True)])
def test_an_untimed_release_goes_at_the_first_press(mode, true):
    session, told = ready("bowls", mode)
    session.press(0.0)
    (played,) = told
    assert (played.action.delivery.values == played.action.intended.values) == true


def test_a_late_first_press_does_not_move_the_second_mark():
    session, _ = ready("bowls")
    swing(session, 0.09, 0.0)
    assert session.releasing.last_feel(session.people).swing.lateness == pytest.approx(
        (0.09, 0.0), abs=1e-9
    )


def test_a_steady_lag_is_soon_allowed_for():
    session, _ = ready("bowls")
    for _ in range(4):
        swing(session, 0.15, 0.15)
    assert session.releasing.last_feel(session.people).swing.lateness == pytest.approx(
        (0, 0), abs=0.015
    )
