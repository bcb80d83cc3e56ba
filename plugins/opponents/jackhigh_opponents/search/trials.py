"""Successive halving: try every shot a little, drop the poor ones, and try the rest more."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from jackhigh import Candidate, Deliveries, Delivery, Floats, Heads, IllegalChoice, States, Turn
from jackhigh_opponents.practice.error_samples import ErrorSamples
from jackhigh_opponents.temperament import abilities, style_bonus
from jackhigh_opponents.valuing.end_values import POINT_BONUS, EndValues, Worth
from jackhigh_opponents.valuing.evaluator import Evaluator

GLANCE_ERROR = 0.1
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
    correction: float = 0.0
    points_correction: float = 0.0
    """What play-outs add to its chance of winning, and to its points."""
    valuation_error: float | None = None
    """The standard error of the valuation after that."""
    style_bonus: float = 0.0
    """What the player's style adds to its merit."""
    original: Candidate | None = None
    """The sport's own candidate, if this is a refinement of it. They share their text."""

    @property
    def chance(self) -> float:
        """Of winning the game."""
        return float(np.clip(np.mean(self.wins) + self.correction, 0, 1))

    @property
    def swing(self) -> float:
        """How widely the balls after this one may move that chance."""
        return math.sqrt(np.mean(self.variances))

    @property
    def noise(self) -> float:
        """The chance's standard error, from the tries and from their valuation."""
        error = GLANCE_ERROR * self.swing if self.valuation_error is None else self.valuation_error
        return math.hypot(np.std(self.wins) / math.sqrt(len(self.wins)), error)

    @property
    def expected_points(self) -> float:
        return float(np.mean(self.points)) + self.points_correction

    @property
    def merit(self) -> float:
        tried = (sum(self.wins) + POINT_BONUS * sum(self.points)) / len(self.wins)
        return tried + self.correction + POINT_BONUS * self.points_correction + self.style_bonus

    @property
    def shot_and_hand(self) -> tuple[str, ...]:
        """The shot's name, and each of its controls that is a word."""
        return self.meant.shot, *(v for v in self.meant.values.values() if isinstance(v, str))

    def untried(self) -> "Trial":
        return replace(self, wins=[], points=[], heads=[], variances=[])


class Search:
    """Tries shots in the real engine for one turn, and values what they leave."""

    def __init__(self, turn: Turn, end_values: EndValues | None = None) -> None:
        self.turn = turn
        self.end_values = end_values or EndValues(turn.game, turn.state, abilities(turn))

    @cached_property
    def evaluator(self) -> Evaluator | None:
        return Evaluator.of(self.turn.game, self.turn.state, abilities(self.turn))

    def now(self) -> Worth:
        """The state as it is, at a glance."""
        game, state = self.turn.game, self.turn.state
        if state.phase != "play" or self.evaluator is None or not any(state.in_hand.values()):
            return self.end_values.state_by_gaps(state, self.turn.rng)
        odds = self.evaluator.odds(game.as_states(state), self.end_values.stakes)
        return self.end_values.worth_of(odds)

    def after(self, results: Sequence[Heads]) -> tuple[Worth, Floats]:
        """The (shots, n) results of as many shots at a glance, and the variance that is left."""
        counted, over = self.end_values.counted(results), np.stack([r.over for r in results])
        if self.evaluator is None or over.all():
            return counted, np.zeros(over.shape)
        states = States.joined([self.evaluator.after(self.turn.state, heads) for heads in results])
        odds = self.evaluator.odds(states, self.end_values.stakes, over.shape[1])
        odds = odds.reshape(*over.shape, -1)
        later = self.end_values.worth_of(odds)
        variance = self.end_values.variance(odds) * ~over
        win, points = np.where(over, (counted.win, counted.points), (later.win, later.points))
        return Worth(win, points), variance

    def trials(self, candidates: Iterable[Candidate]) -> list[Trial]:
        """One for each candidate that is thrown and within reach."""
        found = []
        for candidate in candidates:
            with suppress(IllegalChoice):
                meant = self.turn.game.aim(self.turn.state, candidate.choice)
                bonus = style_bonus(self.turn, candidate.purpose) * self.end_values.point_worth
                found.append(Trial(candidate, meant, style_bonus=bonus))
        return found

    def error_samples(self, tries: int) -> ErrorSamples:
        return ErrorSamples.evenly_spread(self.turn.game, tries, self.turn.rng)

    def scatter(self, trial: Trial, samples: ErrorSamples) -> Deliveries:
        return samples.deliveries(
            self.turn.game, self.turn.state, trial.meant, abilities(self.turn)[self.turn.side]
        )

    def play(self, trials: Sequence[Trial], budget: float) -> list[Trial]:
        """Give each shot the same errors of hand. Best first."""
        turn, samples = self.turn, self.error_samples(max(int(budget / len(trials)), 1))
        results = [turn.game.batch(turn.state, self.scatter(trial, samples)) for trial in trials]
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
