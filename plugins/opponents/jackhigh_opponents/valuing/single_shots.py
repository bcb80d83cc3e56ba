"""The chance of a game with no jack, in which each ball is an end and is scored by itself.

Each shot that is left is practised at its own target, and their points are added up.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce

import numpy as np

from jackhigh import SIDES, Ball, Delivery, Floats, Game, Ints, Point, Side, State, other
from jackhigh.positions import bare_head
from jackhigh.values import Ability
from jackhigh_opponents.practice.error_samples import ErrorSamples
from jackhigh_opponents.valuing.end_odds import LEADS, MOST_LEAD

TRIES = 64


@dataclass(frozen=True)
class _Target:
    """A state, which is as good as any other with the same shot to play."""

    side: Side | None
    origin: Point
    balls: tuple[Ball, ...]
    state: State = field(compare=False)


def is_of_single_shots(game: Game, state: State) -> bool:
    """Whether two sides have a set number of such shots left."""
    if state.jack or state.phase != "play" or len(game.sides) < 2 or not game.shots(state):
        return False
    goal = game.goal(state)
    return bool(goal.ends) and goal.points is None and bare_head(game).jack is None


def single_shot_chances(
    game: Game, skills: tuple[Ability, Ability], state: State, leads: Ints
) -> tuple[Floats, float]:
    """Side a's chance of the game after this shot has given it each lead; and before the shot."""
    (first, *later), level = _shots_left(game, skills, state)
    tie = 0.5
    if not level.over:
        extra = reduce(np.convolve, _shots_left(game, skills, level)[0])
        behind, ahead = extra[: len(extra) // 2].sum(), extra[len(extra) // 2 + 1 :].sum()
        tie = ahead / (ahead + behind) if ahead + behind else tie
    # By the margin that side a has before the later shots, from hopeless to safe.
    levelled = np.pad(reduce(np.convolve, later, np.ones(1))[::-1], 1)
    chances = levelled.cumsum() - (1 - tie) * levelled
    score = game.goal(state).standing(state.score)
    now = len(chances) // 2 + score["a"] - score["b"]
    return chances.take(now + leads, mode="clip"), chances.take(now + LEADS, mode="clip") @ first


def _shots_left(
    game: Game, skills: tuple[Ability, Ability], state: State
) -> tuple[list[Floats], State]:
    """The odds of each shot by lead, and the state after them if the scores are then level."""
    odds, rng = [], np.random.default_rng(0)
    for _ in range(game.goal(state).ends or 0):
        if state.over:
            break
        target = _Target(state.to_play, state.origin, state.balls, state)
        meant, by_lead = _practised(game, skills[state.to_play == "b"], target)
        odds.append(by_lead)
        scored = game.deliver(replace(state, score=dict.fromkeys(SIDES, 0)), meant, rng).state.score
        level = {side: scored[other(side)] for side in SIDES}
        state = game.deliver(replace(state, score=level), meant, rng).state
    return odds, state


@lru_cache(maxsize=512)
def _practised(game: Game, skill: Ability, target: _Target) -> tuple[Delivery, Floats]:
    state = target.state
    meant = game.aim(state, game.candidates(state)[0].choice)
    errors = ErrorSamples.evenly_spread(game, TRIES, np.random.default_rng(0))
    leads = game.batch(state, errors.deliveries(game, state, meant, skill)).lead
    columns = leads.clip(-MOST_LEAD, MOST_LEAD) + MOST_LEAD
    return meant, np.bincount(columns, minlength=len(LEADS)) / TRIES
