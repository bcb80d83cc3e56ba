"""Setting up an end: where to play from, and how long a jack."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from jackhigh import Advice, Candidate, Choice, IllegalChoice, State
from jackhigh.messages import msg
from jackhigh_opponents.practice.error_samples import ErrorSamples
from jackhigh_opponents.search.trials import GLANCE_ERROR, Search
from jackhigh_opponents.temperament import abilities
from jackhigh_opponents.valuing.end_values import EndValues
from jackhigh_opponents.valuing.evaluator import Evaluator, results_of

TRIES = 6
# A miss hands the choice of length to the other side, which is reckoned to cost this much.
MISS_COST = 0.003
# The planner's own preferences, in points. Between equals, all lengths are worth much the same.
SHORT_JACK_BONUS = 0.8
"""For each unit by which the length's logarithm falls. A loose hand needs a short jack for its
choices to count."""
GOOD_HIT_RATE = 0.4
"""One that hits this often gains nothing from a short jack, and would only kill more ends."""
VOID_END_COST = 1.0
"""For an end that is void, or a jack that misses, since good play then goes unpaid."""


@dataclass(frozen=True)
class JackOption:
    """One delivery of the jack."""

    advice: Advice
    preference: float
    """What the planner adds to its chance of winning."""

    @property
    def merit(self) -> float:
        return self.advice.win_chance + self.preference


class JackChooser:
    """Judges each end that could be set up with one practice, since a new length is slow."""

    def __init__(self, search: Search) -> None:
        self.search, self.turn = search, search.turn
        self.evaluator: Evaluator | None = None

    def advice(self) -> list[Advice]:
        """Each delivery of the jack, by the chance that it gives."""
        found = [length.advice for length in self._options(self.turn.state)]
        return sorted(found, key=lambda advice: -advice.win_chance)

    def choice(self) -> Choice | None:
        """The jack that the planner likes best, or the place to play it from."""
        state = self.turn.state
        merits = {length.advice.choice: length.merit for length in self._options(state)}
        for place in () if merits else self._offered(state):
            if self.turn.game.shot(state, place.choice.shot).style == "place":
                with suppress(IllegalChoice):
                    placed = self.turn.game.decide(state, place.choice, self.turn.rng).state
                    if following := [length.merit for length in self._options(placed)]:
                        merits[place.choice] = max(following)
        return max(merits, key=lambda choice: merits[choice], default=None)

    def _offered(self, state: State) -> list[Candidate]:
        if state.to_play != self.turn.side:
            return []
        return [c for c in self.turn.game.candidates(state) if c.purpose == "open"]

    def _options(self, state: State) -> Iterator[JackOption]:
        search = Search(replace(self.turn, state=state), self.search.end_values)
        game, rng = self.turn.game, self.turn.rng
        # Every length gets the same errors, so that luck favours none.
        samples = ErrorSamples.evenly_spread(game, TRIES, np.random.default_rng(0))
        for trial in search.trials(self._offered(state)):
            tries = search.scatter(trial, samples)
            set_up = [
                game.deliver(state, tries[i], rng).state.phase == "play" for i in range(TRIES)
            ]
            exact = game.deliver(state, trial.meant, rng).state
            yield self._option(trial.candidate, exact, float(np.mean(set_up)))

    def _option(self, candidate: Candidate, state: State, good: float) -> JackOption:
        game, skills = self.turn.game, abilities(self.turn)
        end_values, void, noise = EndValues(game, state, skills), 0.0, MISS_COST
        if state.phase == "play":
            self.evaluator = self.evaluator or Evaluator.of(game, state, skills)
        if state.phase == "play" and self.evaluator:
            odds = self.evaluator.odds(game.as_states(state), end_values.stakes)
            worth, void = end_values.worth_of(odds), float(odds[0] @ results_of(game).void)
            swing = math.sqrt(end_values.variance(odds)[0])
            noise = math.hypot(MISS_COST, GLANCE_ERROR * swing)
        else:
            worth = end_values.state_by_gaps(state, np.random.default_rng(0))
        worth = worth.to(self.turn.side)
        points = float(worth.points[0])
        advice = Advice(
            choice=candidate.choice,
            text=candidate.text,
            why=msg("At this length an end is worth {points:+z.1f} to you.", points=points),
            win_chance=max(float(worth.win[0]) - MISS_COST * (1 - good), 0.0),
            noise=noise,
            expected_points=points,
            outcomes=((msg("a good length"), good), (msg("a miss"), 1 - good)),
        )
        length = math.dist(state.origin, candidate.choice.at or state.origin)
        hits = self.evaluator.repertoires[self.turn.side == "b"].hits if self.evaluator else 0.0
        too_long = SHORT_JACK_BONUS * max(1 - hits / GOOD_HIT_RATE, 0) * math.log(max(length, 1.0))
        preference = -too_long - VOID_END_COST * (void + 1 - good)
        return JackOption(advice, preference * self.search.end_values.point_worth)
