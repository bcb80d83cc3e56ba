"""The environments pass their libraries' tests, agree with each other and hide the ground."""

import re
import runpy
import shutil
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from jackhigh import Choice, Game, IllegalChoice, JackhighError, Opponent, Registry, Turn, position
from jackhigh.envs import GymnasiumEnv, PettingZooEnv, PolicyOpponent, VectorEnv, task

ROOT = Path(__file__).parents[1]
REGISTRY = Registry([ROOT / "tests/releases/1.0.0/jackhigh_bocce.py"])
SPORTS = ["bowls", "petanque", "bocce"]
JACKS = {"bowls": 30.0, "petanque": 10.0, "bocce": 13.0}
LIVING = {"venue": "village", "layout": 3}


def make(form, sport="bowls", settings=None, **more):
    return form(sport, settings, registry=REGISTRY, **more)


def head(sport, in_hand=(1, 1), **more):
    y = JACKS[sport]
    places = ("a", [0.9, y + 1]), ("b", [-1, y + 1.2]), ("b", [0.7, y + 0.1])
    fields = {"sport": sport, "jack": [0.1, y], "ball": [{"side": s, "at": p} for s, p in places]}
    fields |= {"to_play": "a", "in_hand": dict(zip("ab", in_hand, strict=True)), **more}
    return {"start": position(fields, REGISTRY)[1]}


def action(env, x=0.0, y=0.0, move=None):
    """In metres."""
    return np.array([x / 3, y / 3, *(name == move for name in env.action_names[2:])])


def named(env, observation):
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


@pytest.fixture
def perfect(monkeypatch):
    """Hands make no error, and the surface has no luck."""
    for kind in {type(REGISTRY.game(sport)) for sport in SPORTS}:
        monkeypatch.setattr(kind, "spread", lambda *_: {})
        monkeypatch.setattr(
            kind,
            "deliver",
            lambda game, s, d, rng, real=kind.deliver: real(game, s, replace(d, luck=0), rng),
        )
        monkeypatch.setattr(
            kind,
            "batch_across",
            lambda *given, real=kind.batch_across: real(*given[:-1], 0 * given[-1]),
        )


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sport", SPORTS)
def test_the_libraries_own_checks_pass(sport):
    api_test(make(PettingZooEnv, sport), num_cycles=10)
    seed_test(lambda: make(PettingZooEnv, sport), num_cycles=10)
    check_env(gymnasium.make("Jackhigh-v0", sport=sport, registry=REGISTRY).unwrapped)


@pytest.mark.filterwarnings("error")
def test_they_pass_for_a_whole_game_of_teams_on_living_ground():
    settings = {"format": "doubles", "target": 2, "venue": "club"}
    api_test(make(PettingZooEnv, "petanque", settings, episode="game", reading="blind"), 8)


@pytest.mark.filterwarnings("error")
def test_they_pass_for_a_sport_on_the_public_engine():
    given = {
        "sport": "bocce",
        "registry": Registry([ROOT / "docs/examples/bocce/jackhigh_bocce.py"]),
    }
    api_test(PettingZooEnv(**given), num_cycles=10)
    envs = VectorEnv(**given, num_envs=8, openings=1)
    envs.reset(seed=0)
    assert any(envs.step(envs.action_space.sample())[1].any() for _ in range(5))


def test_an_observation_is_from_the_seats_own_side():
    env = make(PettingZooEnv, episode="game")
    env.reset(options=head("bowls", (2, 1), score={"a": 5, "b": 19}))
    a, b = (named(env, env.observe(agent)) for agent in env.agents)
    expected = {"jack_y": 30, "lead": -1, "our_in_hand": 2, "their_in_hand": 1, "our_score": 5}
    expected |= {"their1_x": 0.6, "their1_y": 0.1, "their2_x": -1.1, "our1_live": 1, "our2_live": 0}
    expected |= {"their_score": 19, "our_target": 21, "if_won": 1, "if_lost": 0}
    assert {key: a[key] for key in expected} == pytest.approx(expected)
    assert (b["lead"], b["if_won"]) == (1, 1)
    assert all(b[key.replace("our", "their")] == a[key] for key in a if key.startswith("our"))


def test_a_power_play_is_seen_and_only_a_game_that_has_them_gets_its_columns(perfect):
    settings, called = {"powerplays": 2}, {"doubled_b": True, "spent_b": 1}
    start = head("bowls", (1, 0), settings=settings, referee=called)
    env = make(PettingZooEnv, "bowls", settings, episode="game")
    env.reset(options=start)
    a, b = (named(env, env.observe(agent)) for agent in env.agents)
    added = ["our_factor", "their_factor", "our_powerplays", "their_powerplays"]
    assert ([a[name] for name in added], [b[name] for name in added]) == (
        [1, 2, 2, 0],
        [2, 1, 0, 2],
    )
    usual = make(PettingZooEnv, episode="game").observation_names
    assert tuple(name for name in a if name not in added) == usual
    assert len(usual) == 47

    for form, more in ((GymnasiumEnv, {}), (VectorEnv, {"num_envs": 1})):
        env = make(form, "bowls", settings, **more)
        seen = named(env, env.reset(options=start)[0].ravel())
        assert (seen["lead"], seen["their_factor"], "our_powerplays" in seen) == (-1, 2, False)
        wide = action(env, -1.5, -2.5).reshape(env.action_space.shape)
        assert np.all(env.step(wide)[1] == seen["lead"] * seen["their_factor"])


def test_in_arrays_a_player_is_seen_to_stand_in_their_own_box():
    registry, stood = Registry([ROOT / "docs/examples/boccia/jackhigh_boccia.py"]), []

    def policy(observations):
        stood.append(observations[0, 0])
        return np.zeros(envs.action_space.shape)

    given = {"registry": registry, "opponent": policy, "render_mode": "scene"}
    envs = VectorEnv("boccia", {"format": "teams"}, num_envs=1, **given)
    seen, ours = envs.reset(seed=0)[0], []
    for _ in range(6):
        ours.append(seen[0, 0])
        assert envs.render()[0].origin == pytest.approx(seen[0, :2])
        seen = envs.step(np.zeros(envs.action_space.shape))[0]
    assert (ours, stood) == ([-1.5, 0.5, 2.5] * 2, [-2.5, -0.5, 1.5] * 2)


@pytest.mark.parametrize(
    ("sport", "move"), zip(SPORTS, ["draw hand=backhand", "portee", "punto"], strict=True)
)
def test_the_three_forms_agree(sport, move, perfect):
    aec, start, seen_by_b = make(PettingZooEnv, sport), head(sport), []
    ours, theirs = action(aec, -0.3, -0.2, move), action(aec, 0.2, -1.5)

    def policy(observations):
        seen_by_b.append(observations[0])
        return np.tile(theirs, (len(observations), 1))

    aec.reset(options=start)
    first = aec.observe("side_0")
    aec.step(ours)
    policy([aec.observe("side_1")])
    aec.step(theirs)
    last = aec.observe("side_0")
    assert aec.rewards == {"side_0": 1, "side_1": -1}
    assert (named(aec, last)["our1_x"], named(aec, last)["our1_y"]) == pytest.approx(
        (-0.3, -0.2), abs=0.02
    )

    single = make(GymnasiumEnv, sport, opponent=PolicyOpponent("b", policy))
    vector = make(VectorEnv, sport, opponent=policy, num_envs=1)
    for env, given in ((single, ours), (vector, [ours])):
        assert env.reset(options=start)[0].ravel() == pytest.approx(first)
        seen, *result, _ = env.step(given)
        assert seen.ravel() == pytest.approx(last, abs=0.03)
        assert np.ravel(result).tolist() == [1, True, False]
    assert np.ptp(seen_by_b, axis=0).max() < 0.03
    assert len(seen_by_b) == 3


@pytest.mark.parametrize("form", [GymnasiumEnv, VectorEnv])
def test_a_strike_is_measured_from_their_best_ball_or_from_the_jack(form, perfect):
    env = make(form, "petanque", **{"num_envs": 1} if form is VectorEnv else {})

    def after(move):
        env.reset(options=head("petanque", (1, 0)))
        given = action(env, move=move).reshape(env.action_space.shape)
        return named(env, env.step(given)[0].ravel())

    at_ball, at_jack = after("tir at their best"), after("tir at the jack")
    assert at_ball["their1_gap"] > 1
    assert at_ball["jack_y"] == 10 != at_jack["jack_y"]


@pytest.mark.parametrize("form", [GymnasiumEnv, VectorEnv])
def test_nothing_observed_depends_on_the_ground(form):
    more, start = {"num_envs": 1} if form is VectorEnv else {}, head("bowls")
    seen, info = make(form, **more).reset(seed=1, options=start)
    there, their_info = make(form, "bowls", LIVING, reading="knows", **more).reset(options=start)
    assert (seen.tolist(), info, their_info) == (there.tolist(), {}, {})


@pytest.mark.parametrize("sport", SPORTS[:2])
def test_a_ball_is_aimed_on_the_reading_and_runs_on_the_truth(sport, perfect, monkeypatch):
    # No aim allows for a stone.
    ground = LIVING | ({"stones": 0} if sport == "petanque" else {})

    def miss(form, reading, **more):
        env = make(form, sport, ground, reading=reading, **more)
        env.reset(options=head(sport, (1, 0), ball=[]))
        seen = env.step(action(env, -0.5, -0.5).reshape(env.action_space.shape))[0]
        seen = named(env, seen.ravel())
        return complex(seen["our1_x"] + 0.5, seen["our1_y"] + 0.5)

    blind = miss(GymnasiumEnv, "blind")
    assert abs(blind) > 0.25
    assert abs(miss(GymnasiumEnv, "knows")) < 0.02
    assert abs(miss(VectorEnv, "blind", num_envs=1) - blind) < 0.05
    assert abs(miss(VectorEnv, "knows", num_envs=1)) < abs(blind) / 2
    # The same holds for a sport with no `batch_across` of its own.
    for method in ("as_states", "batch_across"):
        monkeypatch.setattr(type(REGISTRY.game(sport)), method, getattr(Game, method))
    assert abs(miss(VectorEnv, "blind", num_envs=1) - blind) < 0.001


@pytest.mark.slow
@pytest.mark.parametrize(("sport", "envs"), [("bowls", 16), ("petanque", 16), ("bocce", 2)])
def test_the_vector_form_repeats_restarts_and_renews_its_openings(sport, envs, monkeypatch):
    monkeypatch.setattr("jackhigh.envs.vector.ENDS_AN_OPENING", 1)
    inner = gymnasium.make_vec("Jackhigh-v0", envs, sport=sport, registry=REGISTRY, openings=2)
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(inner)
    column = inner.observation_names.index

    def play(seed):
        env.action_space.seed(0)
        trace, over = [env.reset(seed=seed)[0]], np.zeros(envs, bool)
        balls = trace[0][0, column("our_in_hand")]
        for _ in range(11):
            restarting, before = over, trace[-1][:, column("our_in_hand")]
            seen, rewards, over, cut_short, _ = env.step(env.action_space.sample() / 4)
            assert seen in env.observation_space
            assert not (cut_short | over & restarting).any()
            left = np.where(restarting, balls, before - 1) * ~over
            assert (seen[:, column("our_in_hand")] == left).all()
            assert (rewards == seen[:, column("lead")] * over).all()
            trace.append(seen)
        return np.array(trace)

    trace = play(1)
    assert isinstance(inner, VectorEnv)
    assert env.episode_count >= 2 * envs
    fresh = trace[trace[..., column("our_in_hand")] == trace[0, 0, column("our_in_hand")]]
    assert len(set(fresh[:, column("jack_y")])) > 2
    assert np.array_equal(trace, play(1))


def test_each_environment_gets_its_own_action(perfect):
    env, places = make(VectorEnv, num_envs=6, openings=2), np.linspace(-2.5, -0.5, 6)
    env.reset(options=head("bowls", (1, 0), ball=[]))
    moves = [env.action_names[2 + row % 3 // 2] for row in range(6)]
    seen = env.step([action(env, 0.5, y, move) for y, move in zip(places, moves, strict=True)])[0]
    ours = seen[:, env.observation_names.index("our1_y")]
    assert ours == pytest.approx(places, abs=0.05)


def test_a_shot_that_is_forbidden_now_gives_way_to_the_plainest(perfect, monkeypatch):
    kind = type(REGISTRY.game("bocce"))
    single, vector = make(GymnasiumEnv, "bocce"), make(VectorEnv, "bocce", num_envs=2, openings=1)
    monkeypatch.setattr(kind, "shots", lambda game, state, real=kind.shots: real(game, state)[:1])
    monkeypatch.setattr(
        kind, "candidates", lambda game, state, real=kind.candidates: real(game, state)[:1]
    )
    for env in (single, vector):
        env.reset(options=head("bocce", (1, 0)))
        forbidden = np.broadcast_to(action(env, move=env.action_names[-1]), env.action_space.shape)
        assert np.all(env.step(forbidden)[1] == 1)


def test_a_target_out_of_reach_gets_a_ball_short_of_it(perfect, monkeypatch):
    env, kind = make(GymnasiumEnv), type(REGISTRY.game("bowls"))

    def solve(game, state, shot, at, controls, real=kind.solve):
        if at[1] > 32.5:
            raise IllegalChoice("out of reach")
        return real(game, state, shot, at, controls)

    monkeypatch.setattr(kind, "solve", solve)
    env.reset(options=head("bowls", (1, 0), ball=[]))
    assert 1.5 < named(env, env.step(action(env, y=3))[0])["our1_y"] <= 2.5


def test_a_whole_game_pays_only_its_winner_and_one_that_drags_on_is_cut_short(monkeypatch):
    skills = {"a": "international", "b": 1}
    env = make(
        GymnasiumEnv, "bowls", {"target": 7}, opponent="simple", skill=skills, episode="game"
    )
    env.reset(seed=0)
    rewards, over = [], False
    while not over:
        seen, reward, over, *_ = env.step(action(env))
        rewards.append(reward)
    assert len(rewards) > 4
    assert rewards == [0] * (len(rewards) - 1) + [1]
    assert named(env, seen)["our_score"] == 7
    with pytest.raises(JackhighError, match="over: call reset"):
        env.step(action(env))
    monkeypatch.setattr(task, "MOST_ACTIONS", 1)
    env.reset(options=head("bowls"))
    assert env.step(action(env))[1:4] == (0, False, True)


def test_shots_can_be_chosen_and_an_episode_can_be_drawn():
    shots = ["draw", Choice("yard-on", controls={"through": 3, "hand": "backhand"})]
    env = make(GymnasiumEnv, shots=shots, render_mode="scene")
    assert env.action_names[2:] == (
        "draw hand=forehand",
        "draw hand=backhand",
        "running-shot through=3.0 hand=backhand at their best",
        "running-shot through=3.0 hand=backhand at the jack",
    )
    env.reset(options=head("bowls"))
    assert [body.id for body in env.render().bodies] == ["jack", "a1", "b1", "b2"]


class Watching(Opponent):
    name = "watching"

    def choose(self, turn):
        self.turn = turn
        return turn.game.candidates(turn.state)[0].choice


@pytest.mark.parametrize(
    ("text", "level"), [("watching", 10), ("watching:2.5:blind", 2.5), (None, 10)]
)
def test_the_opponent_has_its_skill_and_is_not_told_the_layout(text, level, monkeypatch):
    watching = Watching()
    monkeypatch.setattr(Registry, "opponents", {"watching": watching})
    env = make(GymnasiumEnv, "petanque", LIVING, opponent=text or watching, skill="international")
    env.reset(options=head("petanque", to_play="b"))
    assert (watching.turn.level, watching.turn.game.settings["layout"]) == (level, "any")


@pytest.mark.parametrize(
    ("form", "given", "words"),
    [
        (GymnasiumEnv, {"opponent": "textbok"}, "Did you mean 'textbook'"),
        (GymnasiumEnv, {"opponent": "person"}, "unknown opponent"),
        (GymnasiumEnv, {"opponent": len}, "a name or an Opponent"),
        (GymnasiumEnv, {"shots": "draw"}, "shots: give a list"),
        (GymnasiumEnv, {"shots": ["jack"]}, "shots: unknown shot 'jack'"),
        (GymnasiumEnv, {"shots": [Choice("draw", (0, 1))]}, "leave out 'at'"),
        (PettingZooEnv, {"skill": 11}, "a level is from 1 to 10"),
        (PettingZooEnv, {"skill": {"c": 1}}, "skill: unknown side"),
        (PettingZooEnv, {"episode": "set"}, "unknown episode"),
        (PettingZooEnv, {"sport": "petanque", "settings": {"format": "precision"}}, "two sides"),
        (VectorEnv, {"opponent": "textbook"}, "give a policy"),
        (GymnasiumEnv, {"settings": "venue=club"}, "settings: give a dict"),
        (VectorEnv, {"num_envs": 0}, "num_envs: 0 is outside"),
    ],
)
def test_a_bad_argument_is_named(form, given, words):
    with pytest.raises(JackhighError, match=words):
        make(form, **given)


def test_a_bad_action_is_named_and_nothing_is_lost():
    env = make(GymnasiumEnv, opponent="simple")
    with pytest.raises(JackhighError, match="reset first"):
        env.step(action(env))
    with pytest.raises(JackhighError, match="start: give the State"):
        env.reset(options={"start": {}})
    with pytest.raises(JackhighError, match="start: is it a State of 'bowls'"):
        env.reset(options=head("petanque"))
    env.reset(seed=2)
    expected = env.step(action(env))[0]
    env.reset(seed=2)
    for bad, words in (
        ([0], r"\(16,\), not \(1,\)"),
        (action(env, np.nan), "finite"),
        ("x", "numbers"),
    ):
        with pytest.raises(JackhighError, match=words):
            env.step(bad)
    assert np.array_equal(env.step(action(env))[0], expected)


def test_an_opponent_that_fails_is_named_and_the_agent_does_not_take_its_turn():
    env = make(GymnasiumEnv, opponent=PolicyOpponent("short", lambda _: [0, 0]))
    env.reset(options=head("bowls"))
    named_fault = r"opponent 'short': choose\(\): actions here have the shape"
    for words in (named_fault, "failed to play: call reset"):
        with pytest.raises(JackhighError, match=words):
            env.step(action(env))


def test_without_the_extra_the_import_names_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "jackhigh.envs")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"needs pettingzoo.*jackhigh\[envs\]"):
        import_module("jackhigh.envs")


def test_the_example_trains_a_policy_that_plays_in_the_arena(run, monkeypatch, capsys):
    shutil.copy(ROOT / "docs/examples/learner.py", ".")
    line = "arena petanque learner simple --plugin learner.py --set target=2 --games 2 --jobs 1"
    assert "train it first" in run(line, 2).err
    monkeypatch.setattr(sys, "argv", ["learner.py", "petanque", "--steps", "4", "--envs", "16"])
    runpy.run_path("learner.py", run_name="__main__")
    assert capsys.readouterr().out == "Saved learner.npz\n"
    with np.load("learner.npz") as weights:
        assert weights["w2"].std() > 0
    games = run(line + " --json")["games"]
    assert [(game["forfeit"], max(game["score"].values())) for game in games] == [(None, 2)] * 2


def test_the_manuals_code_runs():
    manual, names = (ROOT / "docs/research.md").read_text(encoding="utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(code, names)
    assert names["over"].mean() > 0.9
    game, state = position({"sport": "petanque", "jack": [0, 10]}, REGISTRY)
    turn = Turn(game, state, {"a": "club", "b": "club"}, np.random.default_rng(0))
    assert names["jackhigh_opponents"]()[0].choose(turn) == Choice("roulette", (0, 10))
