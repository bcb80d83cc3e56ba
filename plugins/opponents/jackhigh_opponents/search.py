"""Successive halving: try every shot a little, drop the poor ones, and try the rest more."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from jackhigh import Candidate, Deliveries, Delivery, Heads, IllegalChoice, Turn
from jackhigh_opponents.hands import Hands
from jackhigh_opponents.outlook import Outlook
from jackhigh_opponents.temperament import abilities, liking

# A point is also worth this much chance, so that a game as good as decided is still played well.
POINT = 0.002


@dataclass(eq=False)
class Trial:
    """A shot, and its worth to the side to play in each try so far."""

    candidate: Candidate
    meant: Delivery
    wins: list[float] = field(default_factory=list)
    points: list[float] = field(default_factory=list)
    heads: list[Heads] = field(default_factory=list)
    reply: float = 0.0
    """What a look at the real replies adds to its chance of winning."""
    liking: float = 0.0
    """What the player's style adds to its merit."""
    idea: Candidate | None = None
    """The sport's own candidate, if this is a refinement of it. They share their text."""

    @property
    def chance(self) -> float:
        """Of winning the game."""
        return float(np.clip(np.mean(self.wins) + self.reply, 0, 1))

    @property
    def noise(self) -> float:
        return float(np.hypot(np.std(self.wins) / np.sqrt(len(self.wins)), self.reply / 2))

    @property
    def expected_points(self) -> float:
        return float(np.mean(self.points))

    @property
    def merit(self) -> float:
        return (
            (sum(self.wins) + POINT * sum(self.points)) / len(self.wins) + self.reply + self.liking
        )

    def afresh(self) -> "Trial":
        return replace(self, wins=[], points=[], heads=[])


class Search:
    def __init__(self, turn: Turn, outlook: Outlook) -> None:
        self.turn, self.outlook = turn, outlook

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

    def seed(self) -> int:
        return int(self.turn.rng.integers(2**63))

    def play(self, trials: Sequence[Trial], budget: float) -> list[Trial]:
        """Give each shot the same errors of hand and the same luck after it. Best first."""
        turn, hands = self.turn, self.hands(max(int(budget / len(trials)), 1))
        results = [turn.game.batch(turn.state, self.scatter(trial, hands)) for trial in trials]
        worth = self.outlook.after(turn.state, results, turn.rng).to(turn.side)
        for row, trial in enumerate(trials):
            trial.wins += worth.win[row].tolist()
            trial.points += worth.points[row].tolist()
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
