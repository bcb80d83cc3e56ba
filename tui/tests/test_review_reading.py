"""The review on living ground: what is put down to reading, and when the ground is shown."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from itertools import islice
from statistics import fmean
from unittest.mock import patch

import numpy as np
import pytest
from app_driver import driving, make_app
from fake_coach import FakeCoach

from jackhigh import Match, Player, Registry, read_record
from jackhigh.living import allowing
from jackhigh.scene import GroundMap
from jackhigh_play.analysis import review
from jackhigh_play.analysis.hindsight import hindsight
from jackhigh_play.analysis.survey import HIDDEN, Survey
from jackhigh_play.saving.recorder import Recorder
from jackhigh_play.session.allowance import allowance_for
from jackhigh_tui.commands import records
from jackhigh_tui.commands.output import json_only

pytestmark = pytest.mark.slow

SQUARE = {"venue": "square", "layout": 3, "target": 2}


def seated(registry, a, b, settings=SQUARE):
    players = {"a": [Player.parse(a, registry)], "b": [Player.parse(b, registry)]}
    return Match(registry, registry.game("petanque", settings), players, seed=2)


def saved(match, folder):
    with closing(Recorder.new(match, folder)) as recorder:
        recorder.save()
    return recorder.path


def played(registry, folder, actions=None, settings=SQUARE):
    match = seated(registry, "simple:county:blind", "simple:county:knows", settings)
    list(islice(match.run(), actions))
    return saved(match, folder)


def quick_coach():
    """Inside it, the coach searches nothing. It is for what a review shows besides its figures."""
    return patch.object(Registry, "coach", lambda _: FakeCoach())


def graded(registry, path):
    record = read_record(path)
    return list(review.grades(record, record.resume(registry), registry.coach(), 1000))


def test_a_blind_player_loses_to_reading_and_one_who_knows_does_not(registry, tmp_path):
    grades = graded(registry, played(registry, tmp_path))
    assert fmean(g.reading for g in grades if g.side == "a") < -0.015
    assert {g.reading for g in grades if g.side == "b"} == {0}
    for grade in grades:
        parts = grade.reading + grade.choice + grade.execution
        assert parts == pytest.approx(grade.after - grade.best.win_chance)


def test_level_ground_has_nothing_to_read(registry, tmp_path, capsys):
    path = played(registry, tmp_path, 7, {})
    assert {grade.reading for grade in graded(registry, path)} == {0}
    with quick_coach():
        records.review(path)
    report = capsys.readouterr().out.lower()
    assert "execution" in report
    assert "reading" not in report
    assert "ground" not in report


def test_a_persons_marker_is_their_reading_and_not_their_choice(registry, tmp_path):
    def first_ball(further):
        match = seated(registry, "person:county", "person:county")
        while not (match.actions and review.gradable(read_record(saved(match, tmp_path)))):
            state = match.state
            choice, allowance = match.game.candidates(state)[0].choice, (0, 0)
            if state.phase == "play" and choice.at:
                choice = replace(choice, shot="demi-portee")
                right = match.game.aim(state, choice)
                x, y = allowance_for(match.aiming_game(), state, choice, right)
                allowance = x, y + further
            match.play(allowing(choice, allowance), manual=True)
        match.practice = True  # So that its ground is no secret.
        grade = graded(registry, saved(match, tmp_path))[0]
        return grade, hindsight(match, state, replace(grade, reading=-0.1, after=0.4))

    (right, _), (wrong, words) = first_ball(0), first_ball(-0.5)
    assert words == "A sound shot, but for this ground the aim had to be 50 cm further."
    assert wrong.reading < -0.01
    assert right.reading == pytest.approx(0, abs=0.005)
    assert not wrong.mistake


def test_a_survey_gives_a_planes_fall_in_the_players_words():
    x, y = np.meshgrid(np.linspace(-2, 2, 2), np.linspace(0, 16, 50), indexing="ij")
    ground = GroundMap((-2, 0), (2, 16), 0.01 * x - 0.002 * y, np.ones_like(x), np.ones_like(x))
    survey = Survey.of(ground)
    assert survey.y == pytest.approx(np.arange(16) + 0.5)
    assert survey.height == pytest.approx(0.01 * survey.x[:, None] - 0.002 * survey.y)
    assert survey.words() == (
        "It falls 1.00% to the left and 0.20% away from you. The steepest part is 1.02%."
    )
    assert "Drag is 120%" in Survey.of(replace(ground, drag=1.2 * ground.drag)).words()


@pytest.mark.parametrize("finished", [True, False])
def test_the_command_shows_the_ground_only_of_a_finished_game(registry, tmp_path, capsys, finished):
    path = played(registry, tmp_path, None if finished else 7)
    with quick_coach():
        records.review(path)
    report = capsys.readouterr().out
    assert ("Slopes: downhill" in report, HIDDEN in report) == (finished, not finished)
    with json_only():
        records.review(path, as_json=True)
    fields = json.loads(capsys.readouterr().out)
    assert any(delivery["reading"] for delivery in fields["deliveries"]) == finished
    assert np.shape(fields["ground"] and fields["ground"]["drag"]) == ((7, 16) if finished else ())


@pytest.mark.parametrize("finished", [True, False])
def test_the_screen_shows_the_ground_only_of_a_finished_game(registry, tmp_path, finished):
    path = played(registry, tmp_path, None if finished else 7)

    async def look_back():
        async with driving(make_app(registry)) as player:
            player.app.routes.review(path)
            await player.until(lambda: getattr(player.screen, "chosen", None))
            rink = player.screen.area.rink
            await player.press("m")
            assert ("The steepest part" in player.text) == finished
            player.app.clear_notifications()
            await player.press("down", "space")
            await player.settle()
            assert (rink.picture.ground is not None) == finished
            assert "· chance of winning" in player.text
            await player.press("m")
            assert rink.picture.ground is None

    with quick_coach():
        asyncio.run(look_back())
