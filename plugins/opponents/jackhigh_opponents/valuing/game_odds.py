"""From the odds of one end to the chance of the game."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from jackhigh import Floats, Game, Goal, Ints, Side, State
from jackhigh.values import Ability
from jackhigh_opponents.practice.form import practice_game
from jackhigh_opponents.valuing.end_odds import MOST_LEAD, EndOdds, end_odds
from jackhigh_opponents.valuing.ends_to_come import chances_at
from jackhigh_opponents.valuing.single_shots import is_of_single_shots, single_shot_chances

GAINS = np.arange(2 * MOST_LEAD + 1)
"""What a side can add to its score, even with a power play."""
OPEN_ENDS = 8
"""The ends that are reckoned to be left when a goal has neither points nor ends."""


def chances_from(
    game: Game, skills: tuple[Ability, Ability], state: State
) -> tuple[Floats, float, float]:
    """As `game_chances`, over the ends that a clock may leave; and after a dead end."""
    if is_of_single_shots(game, state):
        after, now = single_shot_chances(practice_game(game), skills, state, GAINS[:, None] - GAINS)
        return after, now, now
    odds = end_odds(practice_game(game), skills)
    by_gains, before, dead = np.zeros((len(GAINS), len(GAINS))), 0.0, 0.0
    for share, called in game.likely_calls(state):
        goal = game.goal(called)
        if called.over and not state.over:
            now = 0.5 if called.winner is None else float(called.winner == "a")
            after = np.full(by_gains.shape, now)
        else:
            after, now = game_chances(odds, goal, called.score)
        by_gains += share * after
        before += share * now
        dead += share * (float(after[0, 0]) if goal.dead_ends_count else now)
    # Shares need not add up to exactly 1.
    return by_gains.clip(max=1.0), min(before, 1.0), min(dead, 1.0)


def game_chances(odds: EndOdds, goal: Goal, score: Mapping[Side, int]) -> tuple[Floats, float]:
    """Side a's chance of the game, by what this end adds to a's score and b's; and before it."""
    score, ends = goal.standing(score), goal.ends or (None if goal.points else OPEN_ENDS)
    later = replace(goal, ends=ends and ends - 1, caps=goal.caps[1:ends], factors=(1, 1))
    after = chances_at(odds, later, score["a"] + GAINS[:, None], score["b"] + GAINS)
    return after, float(chances_after(after, goal.gains(odds.counts)) @ odds.chances)


def chances_after(chances: Floats, gains: Ints) -> Floats:
    """The chance after each of (..., 2) gains."""
    gains = gains.clip(0, GAINS[-1])
    return chances[gains[..., 0], gains[..., 1]]
