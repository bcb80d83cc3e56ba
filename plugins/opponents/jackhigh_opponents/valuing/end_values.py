"""What a head is worth: the chance of winning the game, given the score and the balls to come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from jackhigh import Floats, Game, Heads, Ints, Side, State, other
from jackhigh.values import Ability
from jackhigh_opponents.practice.form import forms_at, practice_game
from jackhigh_opponents.valuing.end_odds import MOST_LEAD, end_odds
from jackhigh_opponents.valuing.evaluator import results_of
from jackhigh_opponents.valuing.game_odds import chances_after, chances_from
from jackhigh_opponents.valuing.gap_model import (
    SAMPLES,
    SAMPLES_FOR_ONE,
    final_leads,
    order_of_play,
)
from jackhigh_opponents.valuing.prizes import gains_in

# A point is also worth this much chance, so that a game as good as decided is still played well.
POINT_BONUS = 0.002


@dataclass(frozen=True)
class Worth:
    """For side a, in each of some heads."""

    win: Floats
    points: Floats

    def to(self, side: Side) -> "Worth":
        return self if side == "a" else Worth(1 - self.win, -self.points)


class EndValues:
    """What each result of one end is worth to side a, at this score and these skills."""

    def __init__(self, game: Game, state: State, skills: Mapping[Side, Ability]) -> None:
        self.game, self.goal = game, game.goal(state)
        pair = skills["a"], skills["b"]
        self.by_gains, self.before_end, self.after_dead_end = chances_from(game, pair, state)
        counts = end_odds(practice_game(game), pair).counts
        self.by_lead = chances_after(self.by_gains, self.goal.gains(counts))
        self.points_by_lead = counts * self.goal.factors @ (1, -1)
        results = results_of(game)
        wins, points = (
            each[results.leads + MOST_LEAD] for each in (self.by_lead, self.points_by_lead)
        )
        self.wins = np.where(results.void, self.after_dead_end, wins)
        self.points = np.where(results.void, 0, points)
        self.stakes = self.wins + POINT_BONUS * self.points
        """The merit to side a of each of the evaluator's results."""
        self.forms = forms_at(game, state, skills)

    @property
    def point_worth(self) -> float:
        """What one more point in this end adds to the chance of winning."""
        return float(self.by_lead[MOST_LEAD + 1] - self.by_lead[MOST_LEAD - 1]) / 2

    def scored(self, lead: Ints) -> Floats:
        """The chance of the game once the head is counted with each lead."""
        return self.by_lead.take(lead + MOST_LEAD, mode="clip")

    def by_gaps(
        self,
        gaps: Floats,
        sides: Sequence[Side | None],
        order: Sequence[Side],
        rng: np.random.Generator,
        samples: int = SAMPLES,
    ) -> Worth:
        """Heads (..., n, m) with balls still to come. Leading axes share their luck."""
        leads = final_leads(self.game, gaps, sides, order, self.forms, rng, samples)
        points = self.points_by_lead.take(leads + MOST_LEAD, mode="clip")
        return Worth(self.scored(leads).mean(axis=-1), points.mean(axis=-1))

    def counted(self, results: Sequence[Heads]) -> Worth:
        """The (shots, n) results of as many shots, were the end counted there."""
        gains = np.stack([gains_in(self.game, self.goal, heads) for heads in results])
        lead, wins = gains @ (1, -1), chances_after(self.by_gains, gains)
        dead = np.stack([np.isnan(r.jack[:, 0]) for r in results]) & (lead == 0)
        return Worth(
            np.where(dead & bool(self.forms), self.after_dead_end, wins), lead.astype(np.float64)
        )

    def worth_of(self, odds: Floats) -> Worth:
        """From the odds of the evaluator's results."""
        return Worth(odds @ self.wins, odds @ self.points)

    def variance(self, odds: Floats) -> Floats:
        """Of the chance of the game, over the results that these odds leave open."""
        return np.asarray(np.maximum(odds @ self.wins**2 - (odds @ self.wins) ** 2, 0))

    def state_by_gaps(self, state: State, rng: np.random.Generator) -> Worth:
        """One state of this end, before its next ball."""
        if state.phase != "play" or not self.forms or state.to_play is None:
            return Worth(np.array([self.before_end]), np.zeros(1))
        measured = self.game.count(state).gaps
        gaps, sides = np.array([[gap for _, gap in measured]]), [ball.side for ball, _ in measured]
        order = order_of_play(state.in_hand, state.to_play)
        return self.by_gaps(gaps, sides, order, rng, SAMPLES_FOR_ONE)


def order_after(state: State) -> list[Side]:
    """Who plays the balls that will be left after the next one."""
    side = state.to_play or "a"
    return order_of_play({**state.in_hand, side: state.in_hand[side] - 1}, other(side))
