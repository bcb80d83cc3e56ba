"""Ends in which both sides score, or one side's points are doubled, through the whole product."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from jackhigh import SIDES, Choice, End, Match, Player, Turn, position
from jackhigh.envs import GymnasiumEnv, PettingZooEnv, VectorEnv
from jackhigh.positions import position_fields, position_text
from jackhigh.testing import assert_conforms, game_faults
from jackhigh_opponents.search.trials import Search
from jackhigh_play.session.playing import Session
from jackhigh_play.setup.matches import quick
from jackhigh_play.setup.plan import Plan
from jackhigh_play.showing.boards import board_after, board_of, play_of
from jackhigh_tui.app.widgets.panels import totals, whole_card

EXAMPLE = Path(__file__).parents[1] / "docs/examples/hundred_up.py"
CONSISTENCY = {"scorer": "consistency"}
POWER_PLAY = {"settings": {"powerplays": 1}, "referee": {"doubled_a": True}}
SKILLS = dict.fromkeys(SIDES, "county")
SPOTS = [(0.3, 28.0), (-0.4, 28.1), (0.1, 28.6), (-0.6, 28.5), (0.8, 28.5), (0, 29.2), (1, 29)]


def head(registry, sides="bbaaaba", sport="bowls", spots=SPOTS, **fields):
    """The balls are nearest first."""
    balls = [{"side": side, "at": at} for side, at in zip(sides, spots, strict=False)]
    given = {"sport": sport, "jack": (0, 28), "ball": balls, "settings": CONSISTENCY} | fields
    return position(given, registry)


def turn(game, state, budget=3000):
    return Turn(game, state, SKILLS, np.random.default_rng(0), budget)


def exactly(game, state, choice):
    return game.deliver(state, game.aim(state, choice), np.random.default_rng(0))


@pytest.mark.parametrize(
    ("fields", "score", "said"),
    [
        ({}, {"a": 3, "b": 7}, "7 shots to Side B, 3 to Side A"),
        ({"settings": {}}, {"a": 0, "b": 2}, "2 shots to Side B"),
        ({"sides": "aab", **POWER_PLAY}, {"a": 4, "b": 0}, "power play: 4 shots to Side A"),
    ],
)
def test_measure_gives_each_sides_points(registry, run, fields, score, said):
    fields = position_fields(*head(registry, **fields), registry)
    Path("head.toml").write_text(position_text(fields), "utf-8")
    assert run("measure head.toml --json")["score"] == score
    assert said in run("measure head.toml").out


def test_the_board_stars_four_and_says_what_each_has(registry):
    board = board_of(*head(registry, score={"a": 96, "b": 94}))
    assert [gap.counts for gap in board.gaps] == [True] * 4 + [False] * 3
    assert (board.lie, board.stakes) == (
        "7 shots to Side B, 3 to Side A",
        "enough to win · last bowl",
    )
    assert board_of(*head(registry, score={"a": 98, "b": 94})).stakes == "last bowl"
    board = board_of(*head(registry, "aab", score={"a": 17, "b": 0}, **POWER_PLAY))
    assert (board.lie, board.stakes, board.doubled) == (
        "4 shots to Side A",
        "enough to win",
        ("a",),
    )


def test_a_finished_end_has_both_in_its_banner_and_measures_for_a_lower_place(registry):
    game, state = head(registry, "babaaba", spots=[*SPOTS[:3], (-0.615, 28.0), *SPOTS[4:]])
    players = {side: [Player(side, "person", "club")] for side in SIDES}
    action = Match(registry, game, players, 1, state).play(Choice("decline"))
    assert play_of(game, players, state, action).banner == "6 shots to Side B, 4 to Side A"
    assert len(board_after(game, state, action.outcome).close.tapes) == 2
    game, state = head(registry, "babaaba")
    outcome = game.decide(state, Choice("decline"), np.random.default_rng(0))
    assert board_after(game, state, outcome).close is None


def test_the_card_has_both_scores_and_stars_a_power_play():
    card = [
        End.of({"a": 3, "b": 7}),
        End.of({"a": 5, "b": 5}),
        End("scored", "b", 2, doubled=("a",)),
    ]
    rows = whole_card(card, {"a": "Al", "b": "Bo"}, 70).plain.splitlines()
    assert [row.split()[2:] for row in rows[1:]] == [["3", "5", "·*"], ["7", "5", "2"]]
    assert [word for word in totals(card, SIDES).plain.split() if word.isdigit()] == ["8", "14"]


@pytest.mark.slow
def test_petanque_follows_the_scorer(registry):
    spots = [(0.1, 8), (-0.2, 8), (0, 8.3), (0, 7.6)]
    fields = {"jack": (0, 8), "in_hand": {"a": 0, "b": 0}, "score": {"a": 98, "b": 96}}
    game, state = head(registry, "abbb", "petanque", spots, **fields)
    outcome = game.decide(state, Choice("decline"), np.random.default_rng(0))
    assert (outcome.state.score, outcome.state.to_play) == ({"a": 102, "b": 102}, "a")
    assert game_faults(registry, "petanque", {**CONSISTENCY, "target": 25, "capped_ends": 1}) == []


@pytest.mark.slow
def test_the_manuals_example_is_the_scorer_that_ships(registry):
    assert_conforms(EXAMPLE)
    game = registry.game("bowls", CONSISTENCY)
    gaps = np.random.default_rng(0).choice([0.1, 0.1003, 0.2, 0.3, 0.4, 0.5, np.inf], (500, 6))
    own = runpy.run_path(str(EXAMPLE))["HundredUp"]().side_points(game, gaps, "aaabbb")
    assert (own == game.scorer.side_points(game, gaps, "aaabbb")).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        {"score": {"a": 96, "b": 95}, "sides": "babbaab"},
        {"score": {"a": 18, "b": 19}, "sides": "bbaabab", **POWER_PLAY},
        {"score": {"a": 90, "b": 96}, "sides": "bbaabab", **POWER_PLAY}
        | {"settings": {**CONSISTENCY, "powerplays": 1}},
    ],
    ids=["consistency", "power play", "both"],
)
def test_the_coachs_last_ball_is_what_the_referee_makes_of_it(registry, fields):
    game, state = head(registry, **fields)
    rng, coach = np.random.default_rng(1), registry.coach()
    best = coach.advise(turn(game, state, 40_000))[0]
    tries = game.scatter(state, game.aim(state, best.choice), "county", rng, 2000)
    outcomes = [game.deliver(state, tries[n], rng) for n in range(len(tries))]
    after = {(outcome.end, outcome.state.winner): outcome.state for outcome in outcomes}
    chances = {key: coach.win_chance(turn(game, then)) for key, then in after.items()}
    truth = np.mean([chances[outcome.end, outcome.state.winner] for outcome in outcomes])
    assert 0.1 < truth < 0.9
    assert best.win_chance == pytest.approx(truth, abs=0.03)
    margins = [outcome.end.score["a"] - outcome.end.score["b"] for outcome in outcomes]
    assert best.expected_points == pytest.approx(np.mean(margins), abs=0.3)
    text, share = best.outcomes[0]
    ours, theirs = max(after, key=[(o.end, o.state.winner) for o in outcomes].count)[
        0
    ].score.values()
    assert (f"score {ours}-{theirs}" if ours and theirs else f" {ours or theirs}") in text
    assert share > 0.2


@pytest.mark.slow
def test_no_network_judges_a_head_of_consistency(registry):
    game, state = head(registry, "bbaaab")
    search = Search(turn(game, state))
    assert not search.evaluator.fitted
    assert -6 < search.now().points[0] < -1


@pytest.mark.slow
def test_a_short_search_is_not_lured_from_the_draw_by_luck(registry):
    game, state = head(registry, "b", spots=[(0.7, 28.9)])
    skills, planner = dict.fromkeys(SIDES, "club"), registry.opponent("planner")
    shots = [planner.choose(Turn(game, state, skills, np.random.default_rng(n))) for n in range(10)]
    assert sum(choice == game.candidates(state)[0].choice for choice in shots) >= 7


@pytest.mark.slow
@pytest.mark.parametrize("brain", ["textbook", "planner"])
@pytest.mark.parametrize(
    ("settings", "end", "score", "calls"),
    [
        ({"target": 0, "ends": 9}, 9, (5, 7), True),
        ({"target": 0, "ends": 9}, 1, (0, 0), False),
        ({"sets": 2, "ends": 9}, 9, (2, 10), False),
        ({"sets": 2, "ends": 9}, 9, (5, 7), True),
        ({}, 20, (17, 19), True),
    ],
)
def test_the_computer_keeps_a_power_play_until_it_matters(
    registry, brain, settings, end, score, calls
):
    given = {"sport": "bowls", "settings": {"powerplays": 1, **settings}, "phase": "power play"}
    given |= {"end": end, "score": dict(zip(SIDES, score, strict=True)), "to_play": "a"}
    asked = turn(*position(given, registry))
    assert (registry.opponent(brain).choose(asked).shot == "power-play") == calls
    assert (registry.coach().advise(asked)[0].choice.shot == "power-play") == calls


@pytest.mark.slow
@pytest.mark.parametrize("ours", [["person"], ["simple:club", "person"]])
def test_a_person_gets_the_call_even_in_a_quick_game_and_only_until_it_is_used(registry, ours):
    form = "pairs" if ours[1:] else "singles"
    settings = {"format": form, "bowls": 1, "target": 0, "ends": 4, "knockout": False}
    game = registry.game("bowls", settings | {"powerplays": 1})
    players = {"a": [Player.parse(name, registry) for name in ours]}
    players["b"] = [Player.parse("simple:club", registry)]
    session, asked = quick(Session(Match(registry, game, players, seed=1))), []
    session.releasing.mode = "auto"
    session.start()
    while not session.finished:
        if (aim := session.aim) and not aim.shot.thrown:
            asked.append(aim.state.end)
            if aim.state.end == 2:
                session.aiming.nudge(1, 0)
        session.deliver() if session.aim else session.go_on()
    assert asked == [1, 2]
    assert [end.doubled for end in session.match.state.card] == [(), ("a",), (), ("b",)]


@pytest.mark.slow
@pytest.mark.parametrize("fields", [{}, {"sides": "aabbbab", **POWER_PLAY}])
def test_each_environment_pays_the_difference(registry, fields):
    game, state = head(registry, **{"sides": "aabbbab"} | fields)
    given, start = {"settings": dict(game.settings), "registry": registry}, {"start": state}
    one = GymnasiumEnv("bowls", **given)
    two, many = PettingZooEnv("bowls", **given), VectorEnv("bowls", num_envs=2, **given)
    wide = np.zeros(one.action_space.shape)
    wide[:2] = -1
    one.reset(seed=1, options=start), two.reset(seed=1, options=start)
    many.reset(seed=1, options=start), two.step(wide)
    assert one.step(wide)[1] == 4
    assert list(two.rewards.values()) == [4, -4]
    assert many.step(np.array([wide, wide]))[1].tolist() == [4, 4]


def test_new_game_keeps_the_players_and_the_length_as_the_scoring_changes(registry):
    plan = Plan(sport="bowls")
    plan.change_length(registry, "quick")
    plan.change_scoring(registry, "by consistency")
    assert (plan.game(registry).settings["target"], plan.lengths(registry)["quick"]) == (40, True)
    plan.change(registry, "format", "triples")
    plan.change_scoring(registry, "three sets")
    settings = plan.game(registry).settings
    assert [settings[k] for k in ("format", "sets", "ends", "scorer")] == [
        "triples",
        3,
        4,
        "string",
    ]
    plan = replace(plan, sport="petanque")
    plan.change_scoring(registry, "by consistency")
    plan.change(registry, "format", "precision")
    assert plan.game(registry).scorer.name == "precision"
