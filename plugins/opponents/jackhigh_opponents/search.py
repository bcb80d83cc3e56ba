"""Successive halving: try every shot a little, drop the poor ones, and try the rest more."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from jackhigh import Candidate, Deliveries, Delivery, Floats, Heads, IllegalChoice, States, Turn
from jackhigh_opponents.hands import Hands
from jackhigh_opponents.judge import Judge
from jackhigh_opponents.outlook import POINT, Outlook, Worth
from jackhigh_opponents.temperament import abilities, liking

GLANCE = 0.1
"""How far out a glance may be, as a share of how widely the end's result may swing the game."""


@dataclass(eq=False)
class Trial:
    """A shot, and its worth to the side to play in each try so far."""

    candidate: Candidate
    meant: Delivery
    wins: list[float] = field(default_factory=list)
    points: list[float] = field(default_factory=list)
    heads: list[Heads] = field(default_factory=list)
    variances: list[float] = field(default_factory=list)
    """Of the chance of winning, over the rest of the end."""
    surprise: float = 0.0
    surprise_points: float = 0.0
    """What playing on in the real engine adds to its chance of winning, and to its points."""
    doubt: float | None = None
    """The standard error of the valuation after that."""
    liking: float = 0.0
    """What the player's style adds to its merit."""
    idea: Candidate | None = None
    """The sport's own candidate, if this is a refinement of it. They share their text."""

    @property
    def chance(self) -> float:
        """Of winning the game."""
        return float(np.clip(np.mean(self.wins) + self.surprise, 0, 1))

    @property
    def swing(self) -> float:
        """How widely the balls after this one may move that chance."""
        return math.sqrt(np.mean(self.variances))

    @property
    def noise(self) -> float:
        """The chance's standard error, from the tries and from their valuation."""
        doubt = GLANCE * self.swing if self.doubt is None else self.doubt
        return math.hypot(np.std(self.wins) / math.sqrt(len(self.wins)), doubt)

    @property
    def expected_points(self) -> float:
        return float(np.mean(self.points)) + self.surprise_points

    @property
    def merit(self) -> float:
        tried = (sum(self.wins) + POINT * sum(self.points)) / len(self.wins)
        return tried + self.surprise + POINT * self.surprise_points + self.liking

    def afresh(self) -> "Trial":
        return replace(self, wins=[], points=[], heads=[], variances=[])


class Search:
    def __init__(self, turn: Turn, outlook: Outlook) -> None:
        self.turn, self.outlook = turn, outlook

    @cached_property
    def judge(self) -> Judge | None:
        return Judge.of(self.turn.game, self.turn.state, abilities(self.turn), self.outlook.forms)

    def now(self) -> Worth:
        """The state as it is, at a glance."""
        game, state = self.turn.game, self.turn.state
        if state.phase != "play" or self.judge is None or not any(state.in_hand.values()):
            return self.outlook.now(state, self.turn.rng)
        return self.outlook.worth_of(self.judge.odds(game.as_states(state), self.outlook.stakes))

    def after(self, results: Sequence[Heads]) -> tuple[Worth, Floats]:
        """The (shots, n) results of as many shots at a glance, and the variance that is left."""
        counted, over = self.outlook.counted(results), np.stack([r.over for r in results])
        if self.judge is None or over.all():
            return counted, np.zeros(over.shape)
        states = States.joined([self.judge.after(self.turn.state, heads) for heads in results])
        odds = self.judge.odds(states, self.outlook.stakes).reshape(*over.shape, -1)
        later = self.outlook.worth_of(odds)
        variance = np.maximum(odds @ self.outlook.wins**2 - later.win**2, 0) * ~over
        win, points = np.where(over, (counted.win, counted.points), (later.win, later.points))
        return Worth(win, points), variance

    def trials(self, candidates: Iterable[Candidate]) -> list[Trial]:
        """One for each candidate that is thrown and within reach."""
        found = []
        for candidate in candidates:
            with suppress(IllegalChoice):
                meant = self.turn.game.aim(self.turn.state, candidate.choice)
                liked = liking(self.turn, candidate.purpose) * self.outlook.point_worth
                found.append(Trial(candidate, meant, liking=liked))
        return found

    def hands(self, tries: int) -> Hands:
        return Hands.evenly_spread(self.turn.game, tries, self.turn.rng)

    def scatter(self, trial: Trial, hands: Hands) -> Deliveries:
        return hands.deliver(
            self.turn.game, self.turn.state, trial.meant, abilities(self.turn)[self.turn.side]
        )

    def play(self, trials: Sequence[Trial], budget: float) -> list[Trial]:
        """Give each shot the same errors of hand. Best first."""
        turn, hands = self.turn, self.hands(max(int(budget / len(trials)), 1))
        results = [turn.game.batch(turn.state, self.scatter(trial, hands)) for trial in trials]
        worth, variances = self.after(results)
        worth = worth.to(turn.side)
        for row, trial in enumerate(trials):
            trial.wins += worth.win[row].tolist()
            trial.points += worth.points[row].tolist()
            trial.variances += variances[row].tolist()
            trial.heads.append(results[row])
        return ranked(trials)

    def halve(self, trials: Sequence[Trial], budget: float, keep: int) -> list[Trial]:
        """All of the trials, best first: the last survivors, then those dropped before them."""
        rounds = max(math.ceil(math.log2(len(trials) / keep)), 1)
        alive, dropped = list(trials), list[Trial]()
        for _ in range(rounds):
            alive = self.play(alive, budget / rounds)
            half = max(math.ceil(len(alive) / 2), keep)
            alive, dropped = alive[:half], alive[half:] + dropped
        return alive + dropped


def ranked(trials: Iterable[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: -trial.merit)
