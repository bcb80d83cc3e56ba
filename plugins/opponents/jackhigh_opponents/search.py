"""Successive halving: try every shot a little, drop the poor ones, and try the rest more."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from jackhigh import Candidate, Deliveries, Delivery, Heads, IllegalChoice, Turn
from jackhigh_opponents.hands import Hands
from jackhigh_opponents.outlook import Outlook

# A point is also worth this much chance, so that a game as good as decided is still played well.
POINT = 0.002
# A refined target moves by this share of the shot's own scatter.
NUDGE = 0.5
# A refined control goes this share of the way to its limit.
TURN = 0.8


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

    @property
    def merit(self) -> float:
        return (sum(self.wins) + POINT * sum(self.points)) / len(self.wins) + self.reply

    def afresh(self) -> "Trial":
        return Trial(self.candidate, self.meant, reply=self.reply)


class Search:
    def __init__(self, turn: Turn, outlook: Outlook) -> None:
        self.turn, self.outlook = turn, outlook

    def trials(self, candidates: Iterable[Candidate]) -> list[Trial]:
        """One for each candidate that is thrown and within reach."""
        found = []
        for candidate in candidates:
            with suppress(IllegalChoice):
                found.append(
                    Trial(candidate, self.turn.game.aim(self.turn.state, candidate.choice))
                )
        return found

    def hands(self, tries: int) -> Hands:
        return Hands.sown(self.turn.game, tries, self.turn.rng)

    def scatter(self, trial: Trial, hands: Hands) -> Deliveries:
        return hands.deliver(self.turn.game, self.turn.state, trial.meant, self.turn.skill)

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

    def techniques(self, trial: Trial) -> list[Trial]:
        """The same shot, with each of its dials turned well down and well up."""
        game, state, choice = self.turn.game, self.turn.state, trial.candidate.choice
        turned = []
        for dial in game.shot(state, choice.shot).controls:
            now = trial.meant.values[dial.name]
            for limit in (dial.low, dial.high) if isinstance(now, float) else ():
                if math.isfinite(limit) and (steps := round(TURN * (limit - now) / dial.step)):
                    value = min(max(now + steps * dial.step, dial.low), dial.high)
                    turned.append(replace(choice, controls={**choice.controls, dial.name: value}))
        return self.trials(replace(trial.candidate, choice=choice) for choice in turned)

    def neighbours(self, trial: Trial) -> list[Trial]:
        """The same shot, aimed a little to each side and, unless it is a strike, up and short."""
        choice = trial.candidate.choice
        if choice.at is None:
            return []
        x, y = choice.at
        return self.trials(
            replace(trial.candidate, choice=replace(choice, at=(x + dx, y + dy)))
            for dx, dy in self._nudges(trial)
        )

    def _nudges(self, trial: Trial) -> Iterator[tuple[float, float]]:
        game, state = self.turn.game, self.turn.state
        if game.shot(state, trial.meant.shot).style == "strike":
            half = max((ball.radius for ball in state.balls), default=0.0) / 2
            yield from ((half, 0.0), (-half, 0.0)) if half else ()
            return
        rests = np.concatenate([heads.balls[:, -1, :2] for heads in trial.heads])
        rests = rests[~np.isnan(rests[:, 0])]
        if len(rests):
            # The median deviation shrugs off the balls that were knocked away.
            across, along = (
                NUDGE * 1.48 * np.median(np.abs(rests - np.median(rests, axis=0)), axis=0)
            )
            yield from ((across, 0.0), (-across, 0.0), (0.0, along), (0.0, -along))


def ranked(trials: Iterable[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: -trial.merit)
