"""What a seat sees. It is made from the balls and the score alone, so no ground can be in it."""

from dataclasses import replace
from itertools import product
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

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


class Observer:
    """Only a game that has power plays gets columns for them."""

    def __init__(self, game: Game, span: Span) -> None:
        self._game, self._span = game, span
        self._has_powerplays = any(game.goal(game.start(np.random.default_rng(0))).powerplays)
        factors, calls = (FACTORS, POWERPLAYS) if self._has_powerplays else ((), ())
        ranks = product(("our", "their"), range(1, game.balls_each + 1), BALL)
        balls = (f"{whose}{n}_{part}" for whose, n, part in ranks)
        standing = (*SCORE, *STAKES, *calls) if span == "game" else ()
        self.names = (*HEAD, *balls, *factors, *standing)

    def heads(self, states: States, side: Side) -> Observations:
        """A row for each state. Each side's balls are nearest first, and placed from the jack."""
        n, us = len(states), SIDES.index(side)
        columns: list[ArrayLike] = [
            states.origin,
            np.nan_to_num(states.jack[:, :2]),
            states.in_hand[:, [us, 1 - us]] * ~states.over[:, None],
            states.lead[:, None] * (1 - 2 * us),
            *(_balls(states, owner, self._game.balls_each) for owner in (side, other(side))),
        ]
        if self._has_powerplays:
            factors = self._game.goal(states.first).factors
            columns.append(np.tile([factors[us], factors[1 - us]], (n, 1)))
        return np.concatenate(columns, axis=1, dtype=np.float32).clip(-LARGEST, LARGEST)

    def one(self, state: State, side: Side, end: End | None = None) -> Observations:
        """One state, or the head that an end finished with."""
        states = one_state(self._game, state)
        if end:
            states = replace(states, lead=np.array([points_to(end, "a")]), over=np.array([True]))
        score = np.clip(self._score(state, side) if self._span == "game" else [], -LARGEST, LARGEST)
        return np.concatenate([self.heads(states, side)[0], score], dtype=np.float32)

    def _score(self, state: State, side: Side) -> list[float]:
        goal, order = self._game.likely_goal(state), (SIDES.index(side), SIDES.index(other(side)))
        targets = [goal.points - goal.head_start[i] if goal.points else 0 for i in order]
        stakes = goal.stakes if side == "a" else [1 - chance for chance in reversed(goal.stakes)]
        calls = [goal.powerplays[i] for i in order if self._has_powerplays]
        return [*(state.score[SIDES[i]] for i in order), *targets, goal.ends or 0, *stakes, *calls]


def _balls(states: States, owner: Side, balls_each: int) -> Observations:
    n, own = len(states), np.flatnonzero([each == owner for each in states.sides])
    ranked = np.arange(n)[:, None], own[states.gaps[:, own].argsort(axis=1, kind="stable")]
    gaps, offsets = states.gaps[ranked], states.balls[ranked] - states.jack[:, None]
    live = np.isfinite(gaps) & np.isfinite(offsets[..., 0])
    balls = np.zeros((n, balls_each, len(BALL)), np.float32)
    balls[:, : len(own)] = np.where(live[..., None], np.dstack([live, offsets[..., :2], gaps]), 0.0)
    return balls.reshape(n, balls_each * len(BALL))


def points_to(end: End, side: Side) -> int:
    """What a side took in an end, less what the other took."""
    return end.score[side] - end.score[other(side)]
