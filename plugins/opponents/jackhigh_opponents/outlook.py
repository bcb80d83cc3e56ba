"""What a head is worth: the chance of winning the game, given the score and the balls to come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from jackhigh import SIDES, Floats, Game, Heads, Ints, Side, State, other
from jackhigh.values import Ability
from jackhigh_opponents.form import form_at
from jackhigh_opponents.judge import RESULTS
from jackhigh_opponents.race import MOST, chances
from jackhigh_opponents.rollout import order_of_play, play_out, roll_dice

# A point is also worth this much chance, so that a game as good as decided is still played well.
POINT = 0.002
ROLLOUTS = 16
ROLLOUTS_FOR_ONE = 1024


@dataclass(frozen=True)
class Worth:
    """For side a, in each of some heads."""

    win: Floats
    points: Floats

    def to(self, side: Side) -> "Worth":
        return self if side == "a" else Worth(1 - self.win, -self.points)


class Outlook:
    """Values the heads of one end."""

    def __init__(self, game: Game, state: State, skills: Mapping[Side, Ability]) -> None:
        self.game = game
        pair = skills["a"], skills["b"]
        self.by_lead, self.afresh = chances(game, pair, game.goal(state), state.score)
        self.stakes = stakes_of(self.by_lead, self.afresh)
        self.wins = self.stakes - POINT * RESULTS
        found = {side: form_at(game, state, skills[side]) for side in SIDES}
        self.forms = {side: form for side, form in found.items() if form}

    @property
    def point_worth(self) -> float:
        """What one more point in this end adds to the chance of winning."""
        return float(self.by_lead[MOST + 1] - self.by_lead[MOST - 1]) / 2

    def scored(self, lead: Ints) -> Floats:
        return self.by_lead.take(lead + MOST, mode="clip")

    def ahead(
        self,
        gaps: Floats,
        sides: Sequence[Side | None],
        order: Sequence[Side],
        rng: np.random.Generator,
        rollouts: int = ROLLOUTS,
    ) -> Worth:
        """Heads (..., n, m) with balls still to come. Leading axes share their luck."""
        dice = roll_dice(rng, len(order), gaps.shape[-2], rollouts)
        leads = play_out(self.game, gaps, sides, order, self.forms, dice)
        return Worth(self.scored(leads).mean(axis=-1), leads.mean(axis=-1))

    def counted(self, results: Sequence[Heads]) -> Worth:
        """The (shots, n) results of as many shots, were the end counted there."""
        lead = np.stack([r.lead for r in results])
        dead = np.stack([np.isnan(r.jack[:, 0]) for r in results]) & (lead == 0)
        wins = np.where(dead & bool(self.forms), self.afresh, self.scored(lead))
        return Worth(wins, lead.astype(np.float64))

    def worth_of(self, odds: Floats) -> Worth:
        """From the odds of the judge's results."""
        return Worth(odds @ self.wins, odds @ RESULTS)

    def now(self, state: State, rng: np.random.Generator) -> Worth:
        """One state of this end, before its next ball."""
        if state.phase != "play" or not self.forms or state.to_play is None:
            return Worth(np.array([self.afresh]), np.zeros(1))
        measured = self.game.count(state).gaps
        gaps, sides = np.array([[gap for _, gap in measured]]), [ball.side for ball, _ in measured]
        order = order_of_play(state.in_hand, state.to_play)
        return self.ahead(gaps, sides, order, rng, ROLLOUTS_FOR_ONE)


def order_after(state: State) -> list[Side]:
    """Who plays the balls that will be left after the next one."""
    side = state.to_play or "a"
    return order_of_play({**state.in_hand, side: state.in_hand[side] - 1}, other(side))


def stakes_of(by_lead: Floats, afresh: float) -> Floats:
    """The merit to side a of each of the judge's results."""
    return np.asarray(np.where(RESULTS, by_lead[RESULTS + MOST], afresh) + POINT * RESULTS)
