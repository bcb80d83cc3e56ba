"""What happened in each try of a shot, as the side that played it sees it."""

from functools import cached_property

import numpy as np

from jackhigh import Ball, Bools, Floats, Ints, Turn, other
from jackhigh_opponents.search.trials import Trial
from jackhigh_opponents.temperament import abilities
from jackhigh_opponents.valuing.prizes import (
    Prizes,
    count_now,
    counts_in,
    gains_in,
    on_the_board,
    points_held,
    points_scored,
)

PROBES = 256


class ShotTally:
    """Each array has a row for each try."""

    def __init__(self, turn: Turn, trial: Trial) -> None:
        self.turn, self.meant, self.held = turn, trial.meant, points_held(turn)
        results = trial.heads
        self.lead = (1 if turn.side == "a" else -1) * np.concatenate([r.lead for r in results])
        self.over: Bools = np.concatenate([r.over for r in results])
        self.touched: Bools = np.concatenate([r.contacts for r in results]) > 0
        self.jacks: Floats = np.concatenate([r.jack for r in results])[:, :2]
        self.balls: Floats = np.concatenate([r.balls for r in results])[..., :2]
        self.gaps: Floats = np.concatenate([r.gaps for r in results])
        self.jack_dead: Bools = np.isnan(self.jacks[:, 0]) & (turn.state.jack is not None)
        self.void: Bools = self.jack_dead & (self.lead == 0)
        self._results = results

    @cached_property
    def scored(self) -> Ints:
        """Our points and theirs on the board, were the end counted there."""
        game, goal = self.turn.game, self.turn.game.goal(self.turn.state)
        gains = np.concatenate([gains_in(game, goal, heads) for heads in self._results])
        return on_the_board(self.turn, gains)

    @cached_property
    def counts(self) -> Ints:
        """Our count and theirs on the ground."""
        counts = np.concatenate([counts_in(self.turn.game, heads) for heads in self._results])
        return counts if self.turn.side == "a" else counts[:, ::-1]

    @property
    def rests(self) -> Floats:
        """Where the thrown ball stopped, or NaN if it is dead."""
        return self.balls[:, -1]

    @property
    def answered(self) -> bool:
        """Whether the other side has a ball to come."""
        return self.turn.state.in_hand[other(self.turn.side)] > 0

    @property
    def uncontested(self) -> bool:
        """Whether they have yet to put a ball in the head, so that any live ball would hold."""
        state = self.turn.state
        theirs = any(ball.side == other(self.turn.side) for ball in state.balls)
        return state.jack is not None and self.answered and not theirs

    @cached_property
    def change(self) -> Ints:
        """In what is scored if the end is over, and until then in the count on the ground.

        `lead` will not do for that, since it stops at what the end can score.
        """
        scored = self.scored - points_scored(self.turn, count_now(self.turn))
        return np.where(self.over, scored @ (1, -1), self.counts @ (1, -1) - self.held)

    @cached_property
    def before(self) -> Prizes:
        """Of the head as it lies."""
        return Prizes.of(self.turn, points_scored(self.turn, count_now(self.turn)))

    @cached_property
    def lying(self) -> Prizes:
        """Of each head, were it counted."""
        prizes = Prizes.of(self.turn, self.scored)
        return prizes.only(~self.void) if prizes.only(self.void) and self._replayed() else prizes

    @cached_property
    def settled(self) -> Prizes:
        """Of each head that is counted, since its end is over."""
        return self.lying.only(self.over)

    def _replayed(self) -> bool:
        """Whether a void end is played again or uses up an end, which only the referee knows."""
        game, state, rng = self.turn.game, self.turn.state, np.random.default_rng(0)
        tries = game.scatter(state, self.meant, abilities(self.turn)[self.turn.side], rng, PROBES)
        heads = game.batch(state, tries)
        for index in np.flatnonzero(np.isnan(heads.jack[:, 0]) & (heads.lead == 0))[:1]:
            after = game.deliver(state, tries[int(index)], rng).state
            return not after.over and game.goal(after) == game.goal(state)
        return True

    def travel(self, ball: Ball) -> Floats:
        """How far a ball of the head went. It is infinite if the ball is dead."""
        state = self.turn.state
        ends = self.jacks if ball is state.jack else self.balls[:, state.balls.index(ball)]
        return np.where(np.isnan(ends[:, 0]), np.inf, np.linalg.norm(ends - ball.at, axis=1))

    def shifted(self, ball: Ball) -> Bools:
        """Whether it went further than its own width."""
        return self.travel(ball) > ball.diameter
