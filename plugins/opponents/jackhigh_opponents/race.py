"""From the odds of one end to the chance of the game."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from jackhigh import SIDES, Floats, Game, Goal, Side, Skill
from jackhigh.positions import bare_head
from jackhigh_opponents.form import form_at
from jackhigh_opponents.rollout import order_of_play, play_out, roll_dice

ROLLOUTS = 8192
MOST = 32
"""The most points that an end is reckoned to give. Arrays by lead run from -MOST to MOST."""
LEADS = np.arange(-MOST, MOST + 1)


def chances(
    game: Game, skills: tuple[Skill, Skill], goal: Goal, score: Mapping[Side, int]
) -> tuple[Floats, float]:
    """Side a's chance of the game after this end, for each lead; and before it is played."""
    if goal.points is not None:
        table = _to_points(game, skills, goal.points)
        a = np.minimum(score["a"] + np.maximum(LEADS, 0), goal.points)
        b = np.minimum(score["b"] + np.maximum(-LEADS, 0), goal.points)
        won, drawn = table[a, b], np.zeros(len(LEADS))
    else:
        margins = _over_ends(game, skills, max((goal.ends or 1) - 1, 0))
        final = np.arange(len(margins)) - len(margins) // 2 + score["a"] - score["b"]
        final = final + LEADS[:, None]
        won, drawn = (final > 0) @ margins, (final == 0) @ margins
    after = goal.stakes[0] * won + goal.stakes[1] * drawn + goal.stakes[2] * (1 - won - drawn)
    return after, float(after @ end_odds(game, skills))


@lru_cache(maxsize=64)
def end_odds(game: Game, skills: tuple[Skill, Skill]) -> Floats:
    """The chance of each lead in an end of the usual length, whoever plays first."""
    state, rng = bare_head(game), np.random.default_rng(0)
    found = {side: form_at(game, state, skill) for side, skill in zip(SIDES, skills, strict=True)}
    forms = {side: form for side, form in found.items() if form}
    leads = []
    for first in game.sides:
        if forms:
            order = order_of_play(dict.fromkeys(SIDES, game.balls_each), first)
            dice = roll_dice(rng, len(order), 1, ROLLOUTS)
            leads.append(play_out(game, np.empty((1, 0)), (), order, forms, dice).ravel())
        else:
            # No contest for a jack: each ball is an end, scored by itself.
            meant = game.aim(state, game.candidates(state)[0].choice)
            tries = game.scatter(state, meant, skills[SIDES.index(first)], rng, 128)
            leads.append(np.abs(game.batch(state, tries).lead) * (1 if first == "a" else -1))
    counts = np.bincount(np.concatenate(leads).clip(-MOST, MOST) + MOST, minlength=len(LEADS))
    if skills[0] == skills[1] and game.sides == SIDES:
        counts = counts + counts[::-1]
    return np.asarray(counts / counts.sum())


@lru_cache(maxsize=64)
def _to_points(game: Game, skills: tuple[Skill, Skill], target: int) -> Floats:
    """Side a's chance of reaching the target first, from each score."""
    odds = end_odds(game, skills)
    to_a, to_b = odds[MOST + 1 :], odds[:MOST][::-1]
    scoring = to_a.sum() + to_b.sum()
    table = np.zeros((target + MOST, target + MOST))
    table[target:] = 1
    for a in reversed(range(target)):
        for b in reversed(range(target)):
            ahead = to_a @ table[a + 1 : a + 1 + MOST, b] + to_b @ table[a, b + 1 : b + 1 + MOST]
            table[a, b] = ahead / scoring if scoring else 0.5
    return table


@lru_cache(maxsize=256)
def _over_ends(game: Game, skills: tuple[Skill, Skill], ends: int) -> Floats:
    """The chance of each total lead over this many ends, with 0 in the middle."""
    margins = np.ones(1)
    for _ in range(ends):
        margins = np.convolve(margins, end_odds(game, skills))
    return margins
