"""Playing on living ground: what a person is given, what they set, and what stays hidden."""

import re
from dataclasses import replace

import numpy as np
import pytest
from samples import HEADS
from wired import Guest

from jackhigh import Choice, IllegalChoice, Player, position
from jackhigh_play.config import Config
from jackhigh_play.protocol.views import Trace
from jackhigh_play.session import events
from jackhigh_play.setup import matches
from jackhigh_play.setup.pages import SetupPages
from jackhigh_play.setup.plan import Plan
from jackhigh_play.setup.specification import specification
from jackhigh_play.showing import ground_words as ground_talk
from jackhigh_play.venues import home_game

RIVAL = Player("Novice", "simple", "club")


@pytest.fixture
def started(registry):
    """Starts a session at the club: from a sample head, or else from the toss."""
    sessions = []

    def start(sport="bowls", *, head=True, **settings):
        game, state = home_game(registry, sport, settings), None
        if head:
            fields = HEADS[sport] | {"settings": {"venue": "club", "layout": 4, **settings}}
            game, state = position(fields, registry)
        sessions.append(matches.against(registry, Config(), game, RIVAL, 1, state))
        sessions[-1].start()
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()


def play(session, until):
    while not until():
        session.deliver() if session.aim else session.go_on()


@pytest.mark.parametrize(
    ("given", "venue", "trials"),
    [
        ({}, "club", 2),
        ({"Venue": "ideal"}, "ideal", 0),
        ({"venue": "seaside"}, "seaside", 2),
        ({"trial-ends": "0", "wind": "2"}, "club", 0),
    ],
)
def test_the_app_plays_at_the_club_unless_told_otherwise(registry, given, venue, trials):
    settings = home_game(registry, "bowls", given).settings
    assert (settings["venue"], settings["trial_ends"]) == (venue, trials)


def test_a_venue_shows_through_the_set_up(registry):
    plan = Plan(sport="bowls", settings={"bowls": {"pace": 17.0, "target": 9, "venue": "gone"}})
    assert plan.game(registry).settings["venue"] == "club"
    plan.change(registry, "venue", "village")
    values = plan.declared(registry)[1]
    assert (values["pace"], values["target"], values["layout"]) == (12.0, 9, "any")


def test_the_set_up_folds_away_figures_and_sets_but_reaches_every_setting(registry):
    settings, values = Plan(sport="bowls", settings={"bowls": {"format": "fours"}}).declared(
        registry
    )

    def names(page, **state):
        return [entry[0].name for entry in SetupPages(**state).page(page, settings, values)]

    assert names("ground") == ["venue", "layout", "relief", "weather", "show details"]
    own = names("equipment", whose="side B, player 3")
    assert own == ["set of", "diameter_b3", "mass_b3", "offset_b3"]
    owners = SetupPages().page("equipment", settings, values)[0][0].choices
    pages = ("format", "ground", "surface", "equipment", "mechanisms")
    reached = {n for page in pages for who in owners for n in names(page, details=True, whose=who)}
    assert reached >= values.keys()


def test_playing_again_draws_a_new_layout_except_in_practice(started):
    def layouts(session):
        return {matches.again(session).match.game.settings["layout"] for _ in range(3)}

    session = started(head=False)
    assert len(layouts(session)) > 1
    session.match.practice = True
    assert layouts(session) == {session.match.game.settings["layout"]}


@pytest.mark.slow
def test_layouts_that_look_alike_give_the_same_help_before_any_ball(started, registry):
    shown, rests = [], []
    for layout in (4, 5):
        session = started(layout=layout, wind=0.0)
        aiming, public = session.aiming, session.public_game()
        told = [aiming.targets, aiming.forecast.preview, aiming.forecast.odds]
        told += [session.aim.switched().choice, public.settings, specification(registry, public)]
        aiming.ask_coach()
        aiming.ask_coach()
        hints = aiming.hints
        told += [hints.shots, hints.heat.values.tolist()]
        shown.append(told)
        aiming.close_coach()
        session.deliver()
        rests.append(session.match.actions[0].outcome.head.balls)
    assert shown[0] == shown[1]
    assert rests[0] != rests[1]


def offset(session):
    aim = session.aim
    return pytest.approx(np.subtract(aim.choice.at, aim.state.jack.at), abs=1e-3)


def change_hands(session):
    session.aiming.turn(session.aim.dials[0])
    return session.aim.choice.controls["hand"]


def test_the_marker_is_where_the_ball_would_finish_on_the_ground_as_it_looks(started):
    session = started()
    session.aiming.choose(Choice("draw", (1.0, 24.0), {"hand": "forehand"}))
    session.aiming.nudge(6, -9)
    assert session.aiming.forecast.preview.path[-1][:2] == pytest.approx((1.3, 23.1), abs=0.01)
    session.deliver()
    action = session.match.actions[0]
    assert (action.choice.at, action.allowance) == ((1.3, 23.1), (0, 0))


def test_each_hand_and_direction_keeps_its_marker_through_a_resume(started, registry):
    def up(direction):
        aim = session.aim
        return aim and (aim.state.direction, aim.state.phase) == (direction, "play")

    session = started()
    first = session.aim.choice.controls["hand"]
    session.aiming.nudge(-2, 0)
    hand = change_hands(session)
    assert offset(session) == (0, 0)
    session.aiming.nudge(4, 3)
    assert (change_hands(session), offset(session)) == (first, (-0.1, 0))
    change_hands(session)
    for _ in session.aim.game.shots(session.aim.state):
        session.aiming.next_shot()
        assert session.aim.choice.controls.get("hand", hand) == hand
    assert offset(session) == (0.2, 0.3)
    session.deliver()
    traces = [(t.side, t.right) for t in session.aiming.ground.traces_for(session.aim)]
    session.close()
    session = matches.resume(registry, session.recorder.path)
    session.start()
    assert [(t.side, t.right) for t in session.aiming.ground.traces_for(session.aim)] == traces
    for direction, wanted in (("up", (0.2, 0.3)), ("down", (0, 0)), ("up", (0.2, 0.3))):
        play(session, lambda way=direction: up(way))
        assert (session.aim.choice.controls["hand"], offset(session)) == (hand, wanted)
    session.close()


@pytest.mark.parametrize("sport", HEADS)
def test_only_practice_and_a_guided_game_give_figures_for_the_ground(started, sport):
    def told(practice):
        session = started(sport, head=False, **({"trial_ends": 0} if sport == "bowls" else {}))
        session.match.practice = practice
        guest, said = Guest(session, session.people), []
        while len(session.match.actions) < 12:
            session.deliver() if session.aim else session.go_on()
        guest.catch_up()
        for view in guest.heard:
            said += [view.play.ground] if view.play else []
            said += [view.note.text] if view.note else []
            figures = dict(view.shot.figures) if view.shot else {}
            said += [figures.get("last run", ""), *view.commands.keys() & {"idea"}]
        return " ".join(said)

    real, ball = told(practice=False), {"bowls": "bowl", "petanque": "boule"}[sport]
    assert {f"A's {ball}", f"B's {ball}"} <= set(re.findall(r"took Side (\S+ \S+)", real))
    assert not re.search(r"\d|idea|Aim", real)
    assert re.search(r"\d+ cm", told(practice=True))


@pytest.mark.parametrize("sport", HEADS)
def test_a_quick_game_starts_at_the_first_ball_and_never_asks_for_the_mat(registry, sport):
    session = matches.at_home(registry, Config(), registry.sport(sport), RIVAL)
    session.start()
    assert session.aim.state.phase == "play"
    session.close()
    session = matches.resume(registry, session.recorder.path)
    session.start()
    while len(session.match.state.card) < 3 and not session.finished:
        assert session.aim is None or session.aim.shot.thrown
        session.deliver() if session.aim else session.go_on()
    session.close()
    assert matches.again(session).quick


def test_a_trace_shows_the_ground_and_not_the_hand(started):
    flat = dict.fromkeys(("humps", "fall", "patchiness", "wear", "wind"), 0.0)
    said = []
    for settings in (flat, flat | {"fall": 0.3}):
        session, told = started(**settings), []
        session.watch(told.append)
        session.aiming.choose(Choice("draw", (0.0, 22.0)))
        session.deliver()
        said.append(next(event.ground for event in told if isinstance(event, events.Played)))
        session.undo()
        assert not session.aiming.ground.traces_for(session.aim)
    assert said[0] == "The ground kept Side A's bowl true"
    assert said[1].startswith("The ground took Side A's bowl ")


@pytest.mark.slow
@pytest.mark.parametrize("sport", HEADS)
def test_adopting_a_hint_aims_as_the_coach_would(started, sport):
    session = started(sport)
    session.deliver()
    play(session, lambda: session.aim and session.aim.state.phase == "play")
    session.aiming.ask_coach()
    hints, read, allowances = session.aiming.hints, session.match.turn().game, []
    for index, advice in enumerate(shot.advice for shot in hints.shots):
        session.aiming._coach.hints = hints
        session.aiming.adopt(index)
        if (aim := session.aim).shot.thrown:
            wanted = read.aim(aim.state, advice.choice).values
            assert aim.game.aim(aim.state, aim.choice).values == pytest.approx(wanted, abs=0.02)
            allowances.append(np.subtract(aim.choice.at, advice.choice.at))
    assert np.any(allowances)


def test_a_run_is_remarked_on_once_two_balls_agree():
    path = np.zeros((2, 2))
    narrow = Trace("a", path, path, -0.3, None, 1)
    way, words = ground_talk.run_remark([narrow, narrow], 1.5, "forehand")
    assert way == (-1, 0)
    assert words == "The forehand is running narrow this way. Aim 30 cm wider."
    assert ground_talk.run_remark([narrow], 1.5, "") is None
    assert ground_talk.run_remark([narrow, replace(narrow, right=0.3)], 1.5, "") is None


def test_a_ball_with_no_bias_is_allowed_for_in_plain_words():
    assert ground_talk.cure_words((-0.2, 0.9), 0) == "20 cm to the left and 90 cm further"


@pytest.mark.parametrize("own_turn", [True, False])
def test_the_trial_ends_can_be_skipped_on_any_turn(started, own_turn):
    session = started(head=False)
    play(session, lambda: session.aim and session.aim.state.balls)
    if not own_turn:
        session.pause()
        session.deliver()
    session.skip_trials()
    session.pause(False)
    assert not session.in_trials
    assert session.match.game.status(session.match.state).stage == "end 1"
    with pytest.raises(IllegalChoice):
        session.skip_trials()


def test_filling_a_hole_snaps_to_holes_and_keeps_the_shot(started):
    session = started("petanque", head=False)
    play(session, lambda: session.aim and session.aim.mending and len(session.aim.state.balls) > 2)
    aiming = session.aiming
    aiming.nudge(2, 1)
    lined_up = session.aim.choice
    aiming.point_at_hole()
    holes, reached = session.aim.holes, set()
    for along in [-1] * len(holes) + [1] * len(holes):
        aiming.nudge(0, along)
        reached.add(session.aim.choice.at)
    assert reached == set(holes)
    assert session.aim.moved((0.0, 0.0)).choice.at in holes
    session.deliver()
    assert session.match.actions[-1].outcome.verdicts[0].rule == "Art. 10"
    assert session.aim.choice == lined_up
    with pytest.raises(IllegalChoice):
        aiming.point_at_hole()
