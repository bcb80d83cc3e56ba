from copy import deepcopy
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from jackhigh import Goal, Scorer
from jackhigh_opponents.practice.form import FAR, TRIES, Form
from jackhigh_opponents.valuing.end_odds import LEADS, MOST_LEAD, EndOdds, one_sided
from jackhigh_opponents.valuing.game_odds import game_chances
from jackhigh_opponents.valuing.gap_model import final_leads, order_of_play, pick_practice_balls

ODDS = np.zeros(len(LEADS))
ODDS[MOST_LEAD - 3 : MOST_LEAD + 4] = 0.08, 0.15, 0.3, 0.05, 0.27, 0.11, 0.04
USUAL = EndOdds(ODDS, one_sided(LEADS))
SHARED = EndOdds(ODDS, one_sided(LEADS) + 3 - abs(LEADS[:, None]).clip(max=3))
"""Both sides score in most ends."""


class Nearest(Scorer):
    """These tests bring their own gaps, and need only the count."""

    gaps = None


@pytest.fixture
def game():
    return SimpleNamespace(scorer=Nearest(), tolerance=0.0005, living_ground=None)


def form(miss, hit_rate):
    gaps = np.linspace(0.01, 2 * miss, TRIES, dtype=np.float32)
    return Form(gaps, np.arange(TRIES) >= TRIES * (1 - hit_rate), gaps + np.float32(3.003))


def by_hand(gaps, sides, order, forms, picks):
    """One sample, with lists."""
    head = {s: sorted(g for g, side in zip(gaps, sides, strict=True) if side == s) for s in "ab"}
    for side, pick in zip(order, picks, strict=True):
        ours, theirs, hand = head[side], head["b" if side == "a" else "a"], forms[side]
        best, first, second = [*ours, FAR][0], *[*theirs, FAR, FAR][:2]
        strike = first < best and first < hand.worth_striking(best < second)
        if strike and hand.hits[pick]:
            theirs.pop(0)
        ours.append(hand.follows[pick] if strike else hand.gaps[pick])
        ours.sort()
    a, b = ([*head[side], FAR] for side in "ab")
    return sum(gap < b[0] for gap in a) - sum(gap < a[0] for gap in b)


def test_final_leads_match_an_end_played_ball_by_ball(game):
    rng = np.random.default_rng(1)
    forms = {"a": form(0.53, 0.6), "b": form(0.97, 0.3)}
    sides, order = ("a", "b", "b"), order_of_play({"a": 3, "b": 2}, "a")
    gaps = rng.uniform(0, 1.5, (40, 3))
    picks = pick_practice_balls(deepcopy(rng), len(order), 40, 8)
    leads = final_leads(game, gaps, sides, order, forms, deepcopy(rng), 8)
    expected = [
        [by_hand(gaps[i], sides, order, forms, picks[:, i, k]) for k in range(8)] for i in range(40)
    ]
    # The scorer calls gaps within its tolerance equal, which the lists do not.
    assert np.mean(leads == expected) > 0.97
    swapped = final_leads(game, gaps, sides, order, {"a": forms["b"], "b": forms["a"]}, rng, 8)
    assert np.mean(swapped == expected) < 0.7


def test_a_side_with_more_balls_plays_them_last():
    assert order_of_play({"a": 1, "b": 3}, "a") == ["a", "b", "b", "b"]


@pytest.mark.parametrize(
    "goal",
    [
        Goal(points=7),
        Goal(ends=4),
        Goal(7, 3),
        Goal(ends=4, most=1),
        Goal(9, head_start=(0, 4)),
        Goal(9, 3, head_start=(0, 3)),
        Goal(7, caps=(1, 1, 1)),
        Goal(7, 2, caps=(1, 1, 1)),
        Goal(ends=4, caps=(1, 1, 1)),
        Goal(points=121, head_start=(0, 25)),
    ],
    ids=str,
)
@pytest.mark.parametrize("odds", [USUAL, SHARED], ids=["usual", "shared"])
def test_the_chances_match_games_drawn_from_the_odds_of_an_end(goal, odds):
    length = goal.ends or max(40, 2 * goal.points)
    drawn = np.random.default_rng(2).choice(len(LEADS), (8_000, length), p=ODDS)
    gains, leads = odds.counts[drawn], LEADS[drawn]
    most = np.array([*goal.caps, *[goal.most or 99] * length][:length])
    gains = np.where(
        gains.max(axis=2) > most,
        one_sided(leads.clip(-most, most)).transpose(2, 0, 1),
        gains.transpose(2, 0, 1),
    )
    a, b = gains.cumsum(axis=2) + np.reshape([*goal.standing({"a": 4, "b": 1}).values()], (2, 1, 1))
    last = (np.maximum(a, b)[:, :-1] < (goal.points or 999)).sum(axis=1)
    won = (np.sign((a - b)[np.arange(len(a)), last]) + 1) / 2
    assert game_chances(odds, goal, {"a": 4, "b": 1})[1] == pytest.approx(won.mean(), abs=0.015)


def test_the_last_end_of_a_set_is_worth_its_stakes():
    after, _ = game_chances(USUAL, Goal(ends=1, stakes=(0.9, 0.6, 0.2)), {"a": 5, "b": 6})
    assert after[:3, 0] == pytest.approx([0.2, 0.6, 0.9])


@pytest.mark.parametrize("goal", [Goal(ends=4), Goal(9, 4), Goal(6)], ids=str)
def test_a_power_play_is_worth_what_the_best_use_of_it_gives(goal):
    results = [(*pair, p) for pair, p in zip(USUAL.counts.tolist(), ODDS, strict=True) if p]

    @cache
    def best(a, b, ends, left, factor=0):
        if not ends or max(a, b) >= (goal.points or 99):
            return (np.sign(a - b) + 1) / 2
        if not factor:
            return max(best(a, b, ends, left - call, 1 + call) for call in range(1 + (left > 0)))
        return sum(p * best(a + factor * x, b + y, ends - 1, left) for x, y, p in results)

    ends, score = goal.ends or 30, {"a": 0, "b": 2}
    kept = game_chances(USUAL, replace(goal, powerplays=(2, 0)), score)[1]
    called = game_chances(USUAL, replace(goal, powerplays=(1, 0), factors=(2, 1)), score)[1]
    assert (kept, called) == pytest.approx((best(0, 2, ends, 2, 1), best(0, 2, ends, 1, 2)))
    assert kept > game_chances(USUAL, goal, score)[1] + 0.03
