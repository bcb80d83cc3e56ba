"""The example's rules, case by case. Side b is red, and side a is blue.

It leaves out the clock, penalty balls, ramps and classes, and giving up balls.
"""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from jackhigh import Action, Choice, Delivery, Game, JackhighError, Registry, position
from jackhigh.testing.refereeing import RefereeChecker

SOURCE = Path(__file__).parents[1] / "docs/examples/boccia/jackhigh_boccia.py"
REGISTRY = Registry([SOURCE])
CROSS, JACK, RADIUS = (0.0, 7.5), (1.0, 9.0), 0.043
LEFT, RIGHT, BEHIND, FAR = (0.75, 9.0), (1.25, 9.0), (1.0, 9.25), (-2.0, 11.0)
"""The first three are equally near to the jack."""
ROLL_OUT = Delivery("roll", {"speed": 9.0, "angle": -45.0})


def head(red=(), blue=(), jack=JACK, settings=None, **fields):
    balls = [{"side": side, "at": at} for side, spots in (("b", red), ("a", blue)) for at in spots]
    given = {"sport": "boccia", "jack": jack, "ball": balls, **fields}
    return position(given, REGISTRY, settings or {})


def opening(form="singles"):
    game = REGISTRY.game("boccia", {"format": form})
    return game, game.start(None)


def played(game, state, shot, at=None, seed=0, **controls):
    delivery = shot if at is None else game.aim(state, Choice(shot, at, controls))
    return game.deliver(state, delivery, np.random.default_rng(seed))


def box(state):
    return math.ceil(state.origin[0] + 3)


def rules(outcome):
    return [verdict.rule for verdict in outcome.verdicts]


def played_out(game, state):
    """The last outcome of an end in which every ball to come goes out."""
    while not (outcome := played(game, state, ROLL_OUT)).end:
        state = outcome.state
    return outcome


def test_the_example_is_as_short_as_the_manual_says():
    assert len(SOURCE.read_text(encoding="utf-8").splitlines()) < 350


def test_the_court_has_six_boxes_a_v_line_and_a_cross():
    game, state = opening()
    scene = game.scene(state)
    lines = {name: [] for name in ("box", "V line", "cross", "throwing line", "boundary")}
    for line in scene.lines:
        lines[line.name] += [point[:2] for point in line.points]
    assert (scene.low, scene.high) == ((-3, 0), (3, 12.5))
    assert sorted({x for x, _ in lines["box"]}) == [-2, -1, 0, 1, 2]
    assert np.allclose(lines["throwing line"], [(-3, 2.5), (3, 2.5)], atol=0.021)
    assert np.allclose(lines["V line"], [(-3, 5.5), (0, 4), (3, 5.5)], atol=0.021)
    assert np.allclose(np.mean(lines["cross"], axis=0), CROSS)


@pytest.mark.parametrize(
    ("form", "boxes"),
    [("singles", [3, 4, 3, 4]), ("pairs", [2, 3, 4, 5]), ("teams", [1, 2, 3, 4, 5, 6])],
)
def test_the_jack_passes_along_the_boxes_whoever_scored(form, boxes):
    (game, state), throwers = opening(form), []
    while state.phase == "jack":
        throwers.append((box(state), state.to_play))
        state = played(game, state, "jack", JACK).state
        assert (box(state), state.to_play) == throwers[-1], "its thrower plays first"
        turns = []
        while state.phase == "play" and not state.over:
            turns.append(box(state))
            scoring = state.to_play == "a" and not state.balls
            state = played(game, state, *(("roll", LEFT) if scoring else (ROLL_OUT,))).state
        assert sorted(turns) == sorted([*set(boxes)] * (12 // len(set(boxes))))
    assert throwers == list(zip(boxes, "bababa", strict=False))
    assert (state.winner, state.score) == ("a", {"a": len(boxes), "b": 0})


@pytest.mark.parametrize(
    ("at", "valid"),
    [
        ((0, 4.06), True),
        ((0, 4.04), False),
        ((2, 5.06), True),
        ((2, 5.04), False),
        ((2.97, 9), False),
        ((0, 13), False),
    ],
)
def test_a_jack_that_is_short_of_the_v_or_out_passes_to_the_next_box(at, valid):
    game, state = opening("pairs")
    after = played(game, state, "jack", at).state
    expected = ("play", 2, "b") if valid else ("jack", 3, "a")
    assert (after.phase, box(after), after.to_play) == expected
    assert (after.jack is not None, after.in_hand) == (valid, state.in_hand)


def test_after_a_foul_jack_later_ends_keep_their_order():
    game, state = opening("pairs")
    for _ in range(2):
        state = played(game, state, "jack", (0, 3.5)).state
    state = played(game, state, "jack", JACK).state
    assert box(state) == 4
    assert box(played_out(game, state).state) == 3


@pytest.mark.parametrize(
    ("at", "live"),
    [
        ((3 - RADIUS - 0.005, 8), True),
        ((3 - RADIUS + 0.005, 8), False),
        ((-1, 12.5 - RADIUS - 0.005), True),
        ((-1, 12.5 - RADIUS + 0.005), False),
        ((0, 3.5), True),
    ],
)
def test_a_ball_that_touches_a_line_is_dead_and_one_short_of_the_v_is_live(at, live):
    outcome = played(*head(), "roll", at)
    assert (len(outcome.head.balls), "Rule 3" in rules(outcome)) == (live, not live)


def test_a_side_plays_on_until_a_ball_stays_in_and_then_the_further_side_plays():
    (game, state), order = head(), ""
    for shot in (None, None, FAR, None, LEFT, (-1, 11), (1.0, 8.9), None):
        order += state.to_play
        state = played(game, state, *(("roll", shot) if shot else (ROLL_OUT,))).state
    assert order == "bbbaabba"


@pytest.mark.parametrize("jack", [(2.7, 9.0), (0.0, 12.2)])
def test_a_jack_that_is_knocked_out_goes_on_the_cross_and_play_goes_on(jack):
    outcome = played(*head(jack=jack), "knock", jack, run=10)
    assert (outcome.state.jack.at, outcome.end) == (CROSS, None)
    assert "Rule 4" in rules(outcome)


def test_so_does_a_jack_that_is_knocked_back_behind_the_v():
    jack = (2.0, 5.06)
    game, state = head(jack=jack, settings={"format": "teams"})
    outcomes = [played(game, state, "knock", (2.0, y), run=2) for y in (5.06, 5.14)]
    assert [outcome.state.jack.at == CROSS for outcome in outcomes] == [False, True]
    assert (
        abs(game.throw(state, game.aim(state, Choice("knock", (2, 5.14)))).resting["jack"].x) < 2.9
    )


@pytest.mark.parametrize(
    ("covering", "y"),
    [
        ([CROSS], 7.5 - 2 * RADIUS),
        ([(0.05, 7.5)], 7.5 - math.sqrt(4 * RADIUS**2 - 0.05**2)),
        ([(0, 7.53), (0, 7.4)], 7.4 - 2 * RADIUS),
        ([(0, 7.53), (0, 7.3)], 7.53 - 2 * RADIUS),
        ([(0.09, 7.5)], 7.5),
    ],
)
def test_if_a_ball_covers_the_cross_the_jack_goes_just_in_front(covering, y):
    game, state = head(blue=covering, jack=(2.7, 9), to_play="b")
    assert played(game, state, "knock", (2.7, 9), run=10).head.jack.at == pytest.approx((0, y))


def test_with_one_equal_ball_each_the_last_thrower_plays_and_then_they_alternate():
    game, state = head(red=[RIGHT], to_play="a")
    state, order = played(game, state, "roll", LEFT).state, ""
    assert game.status(state).why.rule == "Rule 5"
    for _ in range(4):
        order += state.to_play
        state = played(game, state, ROLL_OUT).state
    assert order == "abab"


@pytest.mark.parametrize("last", "ab")
def test_at_two_equal_balls_against_one_the_side_with_one_plays(last):
    game, state = head(red=[LEFT, BEHIND], blue=[RIGHT], to_play=last)
    assert played(game, state, ROLL_OUT).state.to_play == "a"


@pytest.mark.parametrize(
    ("red", "blue", "score"),
    [
        ([LEFT, BEHIND], [RIGHT, FAR], (2, 1)),
        ([LEFT], [RIGHT], (1, 1)),
        ([LEFT, BEHIND], [(1.252, 9.0)], (2, 0)),
        ([LEFT, (1.0, 8.9)], [RIGHT], (1, 0)),
        ([LEFT, FAR], [], (2, 0)),
        ([], [], (0, 0)),
    ],
)
def test_equal_balls_all_score(red, blue, score):
    outcome = played(*head(red, blue, in_hand={"a": 1, "b": 0}), ROLL_OUT)
    assert (outcome.state.score["b"], outcome.state.score["a"]) == score
    assert (outcome.state.end, outcome.state.to_play) == (2, "a")


def level(seed=0):
    game, state = head(red=[LEFT], end=4, score={"a": 3, "b": 2}, in_hand={"a": 1, "b": 0})
    return game, played(game, state, ROLL_OUT, seed=seed).state


def test_the_winner_of_a_toss_says_who_starts_the_tie_break():
    tosses = {state.to_play: (game, state) for game, state in map(level, range(6))}
    assert set(tosses) == {"a", "b"}
    for winner, (game, state) in tosses.items():
        assert (state.phase, state.jack.at, state.over) == ("toss", CROSS, False)
        first, second = (game.decide(state, Choice(n), None).state for n in ("first", "second"))
        assert first.to_play == winner != second.to_play


def test_a_level_tie_break_is_played_again_and_its_points_only_settle_the_winner():
    game, state = level()
    first = game.decide(state, Choice("first"), None).state
    again = played_out(game, first).state
    assert (again.phase, again.jack.at) == ("play", CROSS)
    assert again.to_play not in (first.to_play, None)
    last = played_out(game, played(game, again, "roll", LEFT).state)
    assert (last.state.winner, last.end.points) == (again.to_play, 1)
    assert last.state.score == last.head.score == {"a": 3, "b": 3}


def test_the_kit_holds_a_tie_break_to_its_winner():
    game, state = head(red=[LEFT], end=5, score={"a": 3, "b": 3}, in_hand={"a": 1, "b": 0})
    right = played(game, state, ROLL_OUT)

    def faults(outcome):
        action = Action(side="a", player=0, choice=Choice("roll"), outcome=outcome)
        return list(RefereeChecker(game).faults(state, action))

    assert faults(right) == []
    wrong = replace(right, state=replace(right.state, winner="a"))
    assert faults(wrong) == ["the tie-break went to side b, but the winner is a"]


@pytest.mark.parametrize(("resistance", "run"), [(0.08, 1), (0.28, 12)], ids=["near", "too far"])
def test_in_arrays_each_player_throws_from_their_own_box(resistance, run):
    settings = {"format": "teams", "resistance": resistance}
    game, state = head(red=[(1.0, 8.8)], settings=settings, to_play="a")
    quick, slow, origins = game.as_states(state), Game.as_states(game, state), set()
    errors, luck, skills = np.array([[1.0], [2.0]]), np.array([1]), {"a": "club", "b": "club"}
    hand = Choice("knock", None, {"run": run}), np.array([JACK]), skills, errors, luck
    while not slow.over[0]:
        origins.add(slow.notes[0][0].origin)
        quick, slow = game.batch_across(quick, *hand), Game.batch_across(game, slow, *hand)
        np.testing.assert_allclose(quick.balls, slow.balls, atol=0.001)
        assert quick.origin.tolist() == slow.origin.tolist()
    assert len(origins) == 6


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"jack": (0, 3.9)}, "past the V line"),
        ({"red": [(2.97, 8)]}, "on or over a line"),
        ({"blue": [(0, 2)]}, "on or over a line"),
        ({"jack": "dead"}, "jack: there is one"),
        ({"phase": "penalty"}, "unknown phase"),
    ],
)
def test_an_impossible_position_is_refused(fields, said):
    with pytest.raises(JackhighError, match=said):
        head(**fields)


def test_a_position_puts_the_player_in_their_box():
    teams = {"settings": {"format": "teams"}, "to_play": "a"}
    assert [box(head(**teams, end=end)[1]) for end in (1, 3, 6)] == [2, 4, 6]
    assert box(head(**teams, player="right box")[1]) == 6


def test_a_jack_can_be_reached_anywhere_from_any_box():
    game, state = head(settings={"format": "teams"})
    for at in ((-2.95, 5.53), (2.95, 5.53), (0, 4.05), (2.95, 12.45), (-2.95, 12.45)):
        for turn in game.turns_to_come(replace(state, jack=game.ball("jack", None, at, {}))):
            assert game.candidates(turn)[0].choice.at == at
