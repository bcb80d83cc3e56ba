"""Positions with a known right answer."""

from dataclasses import replace

import numpy as np
import pytest

from jackhigh import SIDES, Choice, Goal, Match, Player, Turn, position
from jackhigh.positions import bare_head
from jackhigh_opponents.valuing.end_odds import end_odds
from jackhigh_opponents.valuing.game_odds import game_chances


def head(registry, sport, jack, a=(), b=(), skill="international", seed=0, **fields):
    balls = [{"side": side, "at": at} for side, ats in (("a", a), ("b", b)) for at in ats]
    given = {"sport": sport, "jack": jack, "ball": balls, "to_play": "a", **fields}
    game, state = position(given, registry)
    return Turn(game, state, dict.fromkeys(SIDES, skill), np.random.default_rng(seed))


def style(turn, choice):
    return turn.game.shot(turn.state, choice.shot).style


def results(turn, choice, tries=400):
    game, state = turn.game, turn.state
    meant = game.aim(state, choice)
    return game.batch(
        state, game.scatter(state, meant, turn.skill, np.random.default_rng(9), tries)
    )


RINGED = [(0.11, 14.03), (-0.11, 14.04), (0.2, 13.95), (-0.2, 14.1), (0.12, 14.16)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_planner_kills_the_jack_to_win_when_they_have_no_boules(registry, seed):
    fields = {"in_hand": {"a": 3, "b": 0}, "score": {"a": 11, "b": 12}, "origin": (0, 6)}
    doubles = {"format": "doubles"}
    turn = head(registry, "petanque", (0, 14), b=RINGED, seed=seed, settings=doubles, **fields)
    choice = registry.opponent("planner").choose(turn)
    assert style(turn, choice) == "strike"
    tried = results(turn, choice)
    assert np.mean(np.isnan(tried.jack[:, 0]) & (tried.lead == 2)) > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("brain", ["planner", "textbook"])
@pytest.mark.parametrize("seed", range(3))
def test_nobody_drives_when_holding_game(registry, brain, seed):
    turn = head(
        registry, "bowls", (0, 28), a=[(0.15, 28.1), (-0.2, 27.9)], b=[(0.6, 28.5), (-0.9, 27)],
        seed=seed, in_hand={"a": 1, "b": 0}, score={"a": 19, "b": 18},
    )  # fmt: skip
    choice = registry.opponent(brain).choose(turn)
    assert choice.shot in ("draw", "decline")


@pytest.mark.parametrize("brain", ["planner", "textbook"])
def test_a_boule_on_the_jack_is_shot_and_a_poor_one_is_outpointed(registry, brain):
    opponent = registry.opponent(brain)
    close = head(registry, "petanque", (0, 8.5), a=[(0.25, 8.8)], b=[(0.09, 8.48)])
    poor = head(registry, "petanque", (0, 8.5), b=[(0.9, 9.6)])
    assert style(close, opponent.choose(close)) == "strike"
    assert style(poor, opponent.choose(poor)) == "point"


def test_textbook_strikes_with_a_weight_that_hits_more_often_than_a_drive(registry):
    turn = head(
        registry, "bowls", (0, 28), a=[(-0.5, 28.4), (-0.6, 28.0)], b=[(0.15, 27.95)],
        in_hand={"a": 1, "b": 0},
    )  # fmt: skip
    chosen = registry.opponent("textbook").choose(turn)
    drive = Choice("drive", chosen.at, {"hand": chosen.controls["hand"]})
    assert chosen.at == (0.15, 27.95)
    holds, by_driving = (np.mean(results(turn, shot).lead > 0) for shot in (chosen, drive))
    assert holds > 1.2 * by_driving


LAST_BOWL = {"in_hand": {"a": 1, "b": 0}, "skill": "county"}


def test_game_down_to_a_tight_four_the_last_bowl_is_a_drive(registry):
    turn = head(
        registry, "bowls", (0, 28), a=[(1.1, 27.0), (-1.2, 27.5), (1.0, 29.0)],
        b=[(0.12, 27.9), (-0.14, 27.95), (0.05, 28.2), (-0.3, 28.25)],
        score={"a": 17, "b": 19}, **LAST_BOWL,
    )  # fmt: skip
    assert registry.coach().advise(turn)[0].choice.shot == "drive"


def test_a_wide_target_with_our_bowls_behind_calls_for_controlled_weight(registry):
    turn = head(
        registry, "bowls", (0, 28), a=[(-0.55, 28.3), (-0.1, 29.6), (0.4, 30.5)],
        b=[(0.18, 28.0), (0.43, 27.98), (-1.0, 26.5), (1.2, 26.4)],
        score={"a": 12, "b": 12}, **LAST_BOWL,
    )  # fmt: skip
    best = registry.coach().advise(turn)[0].choice
    assert 1.5 <= turn.game.checked(turn.state, best).controls["through"] <= 9


def test_the_last_bowl_attacks_when_a_draw_cannot_save_the_game(registry):
    turn = head(
        registry, "bowls", (0, 28), a=[(0.8, 28.6), (-0.7, 28.9), (0.9, 27.6)], b=[(0.1, 28.02)],
        in_hand={"a": 1, "b": 0}, score={"a": 18, "b": 20},
    )  # fmt: skip
    assert style(turn, registry.opponent("planner").choose(turn)) == "strike"
    assert style(turn, registry.opponent("simple").choose(turn)) == "point"


@pytest.mark.slow
@pytest.mark.parametrize("sport", ["bowls", "petanque"])
@pytest.mark.parametrize("last", [False, True])
def test_a_move_repeats_and_keeps_to_its_budget(registry, monkeypatch, sport, last):
    jack = bare_head(registry.game(sport)).jack.at
    near = [(jack[0] + 0.3, jack[1])], [(jack[0] - 0.25, jack[1] + 0.2)]
    turn = head(registry, sport, jack, *near, in_hand={"a": 1 if last else 2, "b": 1})
    planner = registry.opponent("planner")
    first = planner.choose(turn)  # Also measures its form, which is outside the budget.
    used, batch, across = [], turn.game.batch, turn.game.batch_across
    monkeypatch.setattr(turn.game, "batch", lambda s, d: used.append(len(d)) or batch(s, d))
    monkeypatch.setattr(
        turn.game, "batch_across", lambda s, *rest: used.append(len(s)) or across(s, *rest)
    )
    assert planner.choose(replace(turn, rng=np.random.default_rng(0))) == first
    share = turn.budget / turn.state.in_hand["a"]
    assert share / 2 < sum(used) <= share


def test_advice_is_ranked_and_weighs_the_shot_asked_about(registry):
    turn = head(registry, "bowls", (0, 28), b=[(0.5, 28.4)], skill="county")
    wasted = turn.game.checked(turn.state, Choice("draw", (1.5, 20.0)))
    ranked = registry.coach().advise(turn, [wasted])
    assert ranked[-1].choice == wasted
    assert ranked[0].expected_points > ranked[-1].expected_points + 0.2
    assert [a.win_chance for a in ranked] == pytest.approx(
        sorted((a.win_chance for a in ranked), reverse=True), abs=0.002
    )
    for advice in ranked:
        assert advice.why.endswith(".")
        assert 0.5 < sum(share for _, share in advice.outcomes) < 1.001


def test_the_coach_sees_the_same_chances_for_either_side(registry):
    spots = {"a": [(0.2, 28.1)], "b": [(1.0, 29.0), (-1.2, 27.0)]}
    one = head(registry, "bowls", (0, 28), **spots, score={"a": 18, "b": 12})
    two = head(
        registry,
        "bowls",
        (0, 28),
        a=spots["b"],
        b=spots["a"],
        to_play="b",
        score={"a": 12, "b": 18},
    )
    coach = registry.coach()
    assert coach.win_chance(one) > 0.8
    assert coach.win_chance(one) == pytest.approx(1 - coach.win_chance(two), abs=0.005)


def test_the_heat_map_is_hottest_by_the_jack_and_coldest_off_the_rink(registry):
    turn = head(registry, "bowls", (0, 28), b=[(0.5, 28.0)], in_hand={"a": 2, "b": 2})
    by_jack, wide, off = registry.coach().worth(turn, np.array([(-0.15, 28), (-0.8, 28), (9, 28)]))
    assert by_jack > wide >= off


def test_equal_players_are_even_and_the_better_one_is_favourite(registry):
    game, level = registry.game("bowls"), {"a": 10, "b": 10}
    assert game_chances(end_odds(game, ("club", "club")), Goal(points=21), level)[
        1
    ] == pytest.approx(0.5)
    assert game_chances(end_odds(game, ("county", "club")), Goal(points=21), level)[1] > 0.8


def test_between_equals_the_jack_goes_to_the_length_with_the_best_chance(registry):
    seat = [Player.parse("planner:international", registry)]
    match = Match(registry, registry.game("bowls"), {"a": seat, "b": seat}, seed=1)
    while match.state.phase != "jack":
        match.play(match.think())
    chances = [advice.win_chance for advice in registry.coach().advise(match.turn())]
    assert chances == sorted(chances, reverse=True)
    assert match.think().at[1] - match.state.origin[1] > 26


def to_the_jack(registry, sport, skill):
    seat = [Player.parse(f"planner:{skill}", registry)]
    match = Match(registry, registry.game(sport), {"a": seat, "b": seat}, seed=1)
    while match.state.phase != "jack":
        match.play(match.think())
    return match


@pytest.mark.slow
def test_a_jack_is_worth_what_the_head_is_once_it_is_set(registry):
    match = to_the_jack(registry, "petanque", "international")
    turn, coach = match.turn(), registry.coach()
    for advice in coach.advise(turn):
        meant = turn.game.aim(turn.state, advice.choice)
        laid = replace(turn, state=turn.game.deliver(turn.state, meant, turn.rng).state)
        chance = coach.win_chance(laid)
        assert advice.win_chance == pytest.approx(
            chance if turn.side == "a" else 1 - chance, abs=0.01
        )


def test_a_loose_bowler_takes_the_mat_up_for_a_short_jack(registry):
    match = to_the_jack(registry, "bowls", "county")
    assert match.state.origin[1] > 5
    assert match.think().at[1] - match.state.origin[1] < 26


def test_a_good_shooter_leaves_room_behind_the_jack(registry):
    match = to_the_jack(registry, "petanque", "international")
    turn = match.turn()
    turn = replace(turn, state=replace(turn.state, origin=(0.0, 4.2)))
    furthest = max(c.choice.at[1] for c in turn.game.candidates(turn.state))
    assert furthest > 13
    assert registry.coach().choose(turn).at[1] < 12.8
