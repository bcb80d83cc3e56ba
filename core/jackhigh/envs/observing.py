"""What a seat sees. It is made from the balls and the score alone, so no ground can be in it."""

from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackhigh.contracts.game import Game
from jackhigh.contracts.looping import one_state
from jackhigh.state import End, State
from jackhigh.states import States
from jackhigh.values import SIDES, Side, other

Observations: TypeAlias = NDArray[np.float32]
Span: TypeAlias = Literal["end", "game"]
"""How long an episode is."""

SPANS: tuple[Span, ...] = ("end", "game")
LARGEST = 1000.0
HEAD = ("origin_x", "origin_y", "jack_x", "jack_y", "our_in_hand", "their_in_hand", "lead")
BALL = ("live", "x", "y", "gap")
SCORE = ("our_score", "their_score", "our_target", "their_target", "ends_left")
STAKES = ("if_won", "if_drawn", "if_lost")
FACTORS = ("our_factor", "their_factor")
POWERPLAYS = ("our_powerplays", "their_powerplays")


def column_names(game: Game, span: Span) -> tuple[str, ...]:
    ranks = range(1, game.balls_each + 1)
    balls = (f"{whose}{n}_{part}" for whose in ("our", "their") for n in ranks for part in BALL)
    factors, calls = (FACTORS, POWERPLAYS) if _has_powerplays(game) else ((), ())
    return (*HEAD, *balls, *factors, *((*SCORE, *STAKES, *calls) if span == "game" else ()))


def _has_powerplays(game: Game) -> bool:
    return any(game.goal(game.start(np.random.default_rng(0))).powerplays)


def observe_heads(game: Game, states: States, side: Side) -> Observations:
    """A row for each state. Each side's balls are nearest first, and are placed from the jack."""
    n, us = len(states), SIDES.index(side)
    balls = np.zeros((n, 2, game.balls_each, len(BALL)), np.float32)
    for whose, owner in enumerate((side, other(side))):
        own = np.flatnonzero([each == owner for each in states.sides])
        ranked = np.arange(n)[:, None], own[states.gaps[:, own].argsort(axis=1, kind="stable")]
        gaps, offsets = states.gaps[ranked], states.balls[ranked] - states.jack[:, None]
        live = np.isfinite(gaps) & np.isfinite(offsets[..., 0])
        parts = np.dstack([live, offsets[..., :2], gaps])
        balls[:, whose, : len(own)] = np.where(live[..., None], parts, 0.0)
    columns = [
        states.origin,
        np.nan_to_num(states.jack[:, :2]),
        states.in_hand[:, [us, 1 - us]] * ~states.over[:, None],
        states.lead[:, None] * (1 - 2 * us),
        balls.reshape(n, 2 * game.balls_each * len(BALL)),
    ]
    if _has_powerplays(game):
        factors = game.goal(states.first).factors
        columns.append(np.tile([factors[us], factors[1 - us]], (n, 1)))
    return np.concatenate(columns, axis=1, dtype=np.float32).clip(-LARGEST, LARGEST)


def observe(
    game: Game, state: State, side: Side, span: Span, end: End | None = None
) -> Observations:
    """One state, or the head that an end finished with."""
    states = one_state(game, state)
    if end:
        states = replace(states, lead=np.array([points_to(end, "a")]), over=np.array([True]))
    head = observe_heads(game, states, side)[0]
    score = np.clip(_score(game, state, side) if span == "game" else [], -LARGEST, LARGEST)
    return np.concatenate([head, score], dtype=np.float32)


def points_to(end: End, side: Side) -> int:
    """What a side took in an end, less what the other took."""
    return end.score[side] - end.score[other(side)]


def _score(game: Game, state: State, side: Side) -> list[float]:
    goal, sides = game.likely_goal(state), (side, other(side))
    targets = [goal.points - goal.head_start[SIDES.index(s)] if goal.points else 0 for s in sides]
    stakes = goal.stakes if side == "a" else [1 - chance for chance in reversed(goal.stakes)]
    calls = [goal.powerplays[SIDES.index(s)] for s in sides] if _has_powerplays(game) else []
    return [*(state.score[s] for s in sides), *targets, goal.ends or 0, *stakes, *calls]
