"""A bad value is refused where it crosses into the core or an engine, whatever the sport."""

import math
import pickle
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import jackhigh as jh
from jackhigh.positions import bare_head

NAN = math.nan
BEAN_BAGS = Path(__file__).with_name("releases") / "1.0.0/bean_bags.py"


@pytest.fixture(scope="module", params=["bowls", "petanque", "mine"])
def at(request):
    """A first ball to play, with sound arguments for each method."""
    registry = jh.Registry([BEAN_BAGS])
    game, rng = registry.game(request.param), np.random.default_rng(0)
    state = bare_head(game)
    choice = game.candidates(state)[0].choice
    meant = game.aim(state, choice)
    across = {
        "states": game.as_states(state)[np.zeros(3, int)],
        "choice": choice,
        "targets": np.tile(choice.at, (3, 1)),
        "skills": {"a": "club", "b": 5.5},
        "errors": np.zeros((2, 3)),
        "luck": np.ones(3, int),
    }
    players = dict.fromkeys("ab", (jh.Player.parse("simple", registry),))
    tries = game.scatter(state, meant, "club", rng, 3)
    return SimpleNamespace(
        game=game,
        state=state,
        choice=choice,
        meant=meant,
        tries=tries,
        states=across["states"],
        deliver=lambda values: game.deliver(state, replace(meant, values=values), rng),
        scatter=lambda skill: game.scatter(state, meant, skill, rng, 3),
        batch=lambda **new: game.batch(state, replace(tries, launch={**tries.launch, **new})),
        across=lambda **new: game.batch_across(**across | new),
        play=lambda **new: jh.Match(registry, game, players, 1, state).play(choice, **new),
        jack=lambda **new: replace(state, jack=replace(state.jack, **new)),
    )


REFUSED = {
    "Delivery's speed is nan": lambda at: at.deliver({**at.meant.values, "speed": NAN}),
    "Delivery's angle is inf": lambda at: at.deliver({**at.meant.values, "angle": math.inf}),
    "Delivery's speed is None": lambda at: at.deliver({**at.meant.values, "speed": None}),
    "Delivery's luck is nan": lambda at: replace(at.meant, luck=NAN),
    "Delivery has no angle": lambda at: at.deliver({"speed": 3.0}),
    "speed must be one number": lambda at: at.deliver({**at.meant.values, "speed": [3.0, 4.0]}),
    "must be a Delivery, not a Choice": lambda at: at.game.motion(at.state, at.choice),
    "must be Deliveries, .* not a Delivery": lambda at: at.game.batch(at.state, at.meant),
    r"launch\['speed'\]\[1\] is nan": lambda at: at.batch(speed=np.array([3, NAN, 3])),
    r"launch\['angle'\] has the shape \(2,\)": lambda at: at.batch(angle=np.zeros(2)),
    r"has the shape \(3, 1\)": lambda at: at.batch(angle=np.zeros((3, 1))),
    "launch has 'sped'": lambda at: at.batch(sped=np.zeros(3)),
    "luck must be an array": lambda at: replace(at.tries, luck=0),
    "a skill must be .* not 'expert'": lambda at: at.scatter("expert"),
    "a skill must be .* not 11": lambda at: at.scatter(11),
    "a skill must be .* not nan": lambda at: at.scatter(NAN),
    "target: 'inf'": lambda at: at.game.aim(at.state, replace(at.choice, at=(0, math.inf))),
    "the choice must be a Choice": lambda at: at.game.aim(at.state, at.meant),
    "the x of ball 'jack' .* not nan": lambda at: at.jack(x=NAN),
    "the diameter of ball 'jack' .* not -0.1": lambda at: at.jack(diameter=-0.1),
    "the y of ball 'jack' .* not '9'": lambda at: at.jack(y="9"),
    "State.balls must be a Ball": lambda at: replace(at.state, balls=((0, 9),)),
    "State.origin": lambda at: replace(at.state, origin=(NAN, 0)),
    "release: speed: 'nan'": lambda at: at.play(release={"speed": NAN}),
    "release: it must be a dict": lambda at: at.play(release=(0.5, 0.5)),
    "allowance: '0.2' is not two numbers": lambda at: at.play(allowance=0.2),
    "allowance: 'nan'": lambda at: at.play(allowance=(0, NAN)),
    r"targets must .* \(3, 2\), not .* \(3, 3\)": lambda at: at.across(targets=at.states.jack),
    r"targets\[0, 0\] is nan": lambda at: at.across(targets=np.full((3, 2), NAN)),
    r"errors must .* \(2, 3\), .* not .* \(3, 2\)": lambda at: at.across(errors=np.zeros((3, 2))),
    r"errors must .* not .* \(3,\)": lambda at: at.across(errors=np.zeros(3)),
    r"errors\[0, 0\] is inf": lambda at: at.across(errors=np.full((2, 3), math.inf)),
    r"luck must .* \(3,\), not .* \(2,\)": lambda at: at.across(luck=np.ones(2, int)),
    "luck must hold whole numbers": lambda at: at.across(luck=np.full(3, 0.5)),
    "a skill for each side": lambda at: at.across(skills="club"),
    "States, .* not a State": lambda at: at.across(states=at.state),
    "index States with an array": lambda at: at.across(states=at.states[0]),
    "the end is over": lambda at: at.across(states=replace(at.states, over=np.ones(3, bool))),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_value_is_refused_by_name(message, at):
    with pytest.raises(jh.JackhighError, match=message):
        REFUSED[message](at)


def test_the_same_calls_are_sound_with_good_values(at):
    assert at.deliver(at.meant.values).head.balls
    assert len(at.across()) == len(at.batch().lead) == len(at.scatter(5.5)) == 3
    assert at.play(release={"speed": 1}, allowance=np.array([0.1, 0])).allowance == (0.1, 0)


def test_one_launch_value_serves_every_try(at):
    np.testing.assert_array_equal(at.batch(angle=1.0).balls, at.batch(angle=np.ones(3)).balls)


def test_a_game_may_give_its_methods_other_arguments():
    registry = jh.Registry([BEAN_BAGS])
    usual = registry.game("mine")

    class Own(type(usual)):
        def candidates(self, s, names=False):
            return ["toss"] if names else iter(super().candidates(s))

    game, state = Own(usual), bare_head(usual)
    assert game.candidates(state, names=True) == game.candidates(s=state, names=True) == ["toss"]
    assert list(game.candidates(s=state)) == list(game.candidates(state)) == usual.candidates(state)
    assert pickle.loads(pickle.dumps(usual.scorer)).count(usual, state) == usual.count(state)
