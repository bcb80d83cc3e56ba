"""`batch_across` against the core's default, which aims and delivers one state at a time."""

import numpy as np
import pytest

from jackhigh import Choice, Game, IllegalChoice, Match, Player, States, position

SKILLS = {"a": "international", "b": 8.5}
SHOTS = {
    "bowls": [
        Choice("draw", None, {"hand": "backhand"}),
        Choice("draw"),
        Choice("yard-on", None, {"through": 3.0}),
        Choice("drive", None, {"hand": "backhand"}),
    ],
    "petanque": [Choice("demi-portee"), Choice("roulette"), Choice("tir", None, {"loft": 12.0})],
}
JACKS = {"bowls": (0.1, 33.0), "petanque": (1.2, 8.0)}
GAMES = [
    ("bowls", {}, {"a": 19, "b": 3}),
    ("bowls", {"venue": "club", "layout": 4, "struck_bias": "keep"}, {}),
    ("bowls", {"format": "triples", "bowls": 2, "respot": "three"}, {}),
    ("petanque", {"format": "doubles"}, {"a": 11, "b": 12}),
    ("petanque", {"ends": 1}, {}),
]


def start(registry, sport, settings, score, **more):
    x, y = JACKS[sport]
    balls = [{"side": "a", "at": (x + 0.2, y)}, {"side": "b", "at": (x - 0.1, y + 0.2)}]
    fields = {"sport": sport, "jack": (x, y), "ball": balls, "settings": settings, "score": score}
    return position({**fields, **more}, registry)


def both_ways(game, state, rows=24, slip=0.0):
    """The states after each ball of an end, the quick way and the slow way."""
    rng, first = np.random.default_rng(5), np.zeros(rows, int)
    quick, slow = game.as_states(state)[first], Game.as_states(game, state)[first]
    for ball in range(sum(state.in_hand.values())):
        quick, slow = quick[~slow.over], slow[~slow.over]
        shots, n = SHOTS[game.sport.name], len(slow)
        if not n:
            return
        # The first jack is the one target that the quick way aims at exactly.
        targets, errors = np.tile(state.jack.at, (n, 1)), rng.standard_normal((2, n))
        choice, luck = shots[ball % len(shots)], rng.integers(1, 2**31, n)
        quick = game.batch_across(quick, choice, targets, SKILLS, errors + slip, luck)
        slow = Game.batch_across(game, slow, choice, targets, SKILLS, errors, luck)
        yield quick, slow


def agree(quick, slow):
    on = ~slow.over
    measured = ("jack", "balls", "gaps", "lead", "over", "in_hand")
    return (quick.to_play[on] == slow.to_play[on]).all() and all(
        np.allclose(getattr(quick, name), getattr(slow, name), 0, 1e-4, True) for name in measured
    )


@pytest.mark.parametrize(("sport", "settings", "score"), GAMES)
def test_whole_ends_are_refereed_as_by_deliver(registry, sport, settings, score):
    game, state = start(registry, sport, settings, score, end=1 + ("ends" in settings))
    steps = list(both_ways(game, state))
    assert all(agree(*step) for step in steps)
    assert steps[-1][1].over.all()
    assert any((slow.jack[:, 1] > state.jack.y + 0.1).any() for _, slow in steps)


@pytest.mark.parametrize("sport", JACKS)
def test_a_slightly_different_hand_does_not_agree(registry, sport):
    assert not agree(*next(both_ways(*start(registry, sport, {}, {}), slip=0.01)))


@pytest.mark.parametrize("sport", JACKS)
@pytest.mark.parametrize(("venue", "band"), [("ideal", 0.005), ("club", 0.05)])
def test_any_target_is_aimed_at_nearly_as_by_the_solver(registry, sport, venue, band):
    fields = {"sport": sport, "jack": (0, 30 if sport == "bowls" else 9)}
    game, state = position({**fields, "settings": {"venue": venue, "layout": 2}}, registry)
    game = game.living_ground.reading("sees", ()) if game.living_ground else game
    rng, n = np.random.default_rng(0), 40
    targets = state.jack.at + rng.uniform((-1.5, -2), (1.5, -0.5), (n, 2))
    hand = SHOTS[sport][0], targets, SKILLS, np.zeros((2, n)), np.zeros(n, int)
    quick = game.batch_across(game.as_states(state)[np.zeros(n, int)], *hand)
    slow = Game.batch_across(game, Game.as_states(game, state)[np.zeros(n, int)], *hand)
    assert np.nanmedian(np.linalg.norm(quick.balls - slow.balls, axis=-1)) < band


@pytest.mark.parametrize("launch", [(0.5, 0), (0.502, 0), (1, -89), (1, -88.9), (1, 89)])
def test_a_hand_strays_as_far_at_the_limits_of_a_launch(registry, launch):
    game, state = start(registry, "petanque", {}, {})
    choice, n = Choice("demi-portee", None, {"speed": launch[0], "angle": launch[1]}), 12
    errors, rows = 3 * np.random.default_rng(0).standard_normal((2, n)), np.zeros(n, int)
    hand = choice, np.tile(state.jack.at, (n, 1)), {"a": "club", "b": "club"}, errors, rows
    quick = game.batch_across(game.as_states(state)[rows], *hand)
    assert agree(quick, Game.batch_across(game, Game.as_states(game, state)[rows], *hand))


@pytest.mark.parametrize("sport", JACKS)
def test_rows_are_picked_and_joined_and_a_finished_end_is_refused(registry, sport):
    game, state = start(registry, sport, {}, {})
    *_, (last, _) = both_ways(game, state, rows=3)
    joined = States.joined([last[:1], last])
    assert joined.lead.tolist() == [last.lead[0], *last.lead]
    with pytest.raises(IllegalChoice, match="the end is over"):
        game.batch_across(last[:1], SHOTS[sport][0], np.ones((1, 2)), SKILLS, np.ones((2, 1)), [1])


def test_in_a_trial_end_each_heads_jack_stays_where_it_lay(registry):
    seat = [Player.parse("simple", registry)]
    match = Match(registry, registry.game("bowls", {"trial_ends": 2}), {"a": seat, "b": seat}, 1)
    while match.state.phase != "play":
        match.play(match.think())
    states = match.game.as_states(match.state)[np.zeros(2, int)]
    states.jack[1, 1] -= 0.05
    hand = {"a": 10, "b": 10}, np.zeros((2, 2)), np.zeros(2, int)
    after = match.game.batch_across(states, Choice("yard-on"), states.jack[:, :2], *hand)
    np.testing.assert_allclose(after.jack, states.jack)


def test_a_format_with_no_jack_is_played_one_ball_at_a_time(registry):
    game = registry.game("petanque", {"format": "precision", "solo": True})
    state, skills = game.start(np.random.default_rng(0)), {"a": "club", "b": "club"}
    hand = np.array([state.balls[0].at]), skills, np.zeros((2, 1)), np.zeros(1, np.int64)
    after = game.batch_across(game.as_states(state), Choice("tir"), *hand)
    tir = game.aim(state, Choice("tir", state.balls[0].at))
    points = game.deliver(state, tir, np.random.default_rng(0)).end.points
    assert points >= 3
    assert (after.over.tolist(), after.lead.tolist()) == ([True], [points])
