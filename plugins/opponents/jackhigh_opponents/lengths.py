"""Setting up an end: where to play from, and how long a jack."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from jackhigh import Advice, Candidate, Choice, IllegalChoice, State
from jackhigh_opponents.hands import Hands
from jackhigh_opponents.judge import MOST, Judge
from jackhigh_opponents.outlook import Outlook
from jackhigh_opponents.search import GLANCE, Search
from jackhigh_opponents.temperament import abilities

TRIES = 6
# A miss hands the choice of length to the other side, which is reckoned to cost this much.
MISS = 0.003
# The planner's own tastes, in points. Between equals, all lengths are worth much the same.
SCOPE = 0.8
"""For each unit by which the length's logarithm falls. A loose hand needs a short jack for its
choices to count."""
TRUE_HAND = 0.4
"""One that hits this often has scope at any length, and would only kill more ends at a short."""
WASTE = 1.0
"""For an end that is void, or a jack that misses, since good play then goes unpaid."""


@dataclass(frozen=True)
class Length:
    """One delivery of the jack."""

    advice: Advice
    taste: float
    """What the planner adds to its chance of winning."""

    @property
    def merit(self) -> float:
        return self.advice.win_chance + self.taste


class Opener:
    """Judges each end that could be set up with one practice, since a new length is slow."""

    def __init__(self, search: Search) -> None:
        self.search, self.turn = search, search.turn
        self.judge: Judge | None = None

    def advice(self) -> list[Advice]:
        """Each delivery of the jack, by the chance that it gives."""
        found = [length.advice for length in self._lengths(self.turn.state)]
        return sorted(found, key=lambda advice: -advice.win_chance)

    def choice(self) -> Choice | None:
        """The jack that the planner likes best, or the place to play it from."""
        state = self.turn.state
        merits = {length.advice.choice: length.merit for length in self._lengths(state)}
        for place in () if merits else self._offered(state):
            if self.turn.game.shot(state, place.choice.shot).style == "place":
                with suppress(IllegalChoice):
                    placed = self.turn.game.decide(state, place.choice, self.turn.rng).state
                    if following := [length.merit for length in self._lengths(placed)]:
                        merits[place.choice] = max(following)
        return max(merits, key=lambda choice: merits[choice], default=None)

    def _offered(self, state: State) -> list[Candidate]:
        if state.to_play != self.turn.side:
            return []
        return [c for c in self.turn.game.candidates(state) if c.purpose == "open"]

    def _lengths(self, state: State) -> Iterator[Length]:
        search = Search(replace(self.turn, state=state), self.search.outlook)
        game, rng = self.turn.game, self.turn.rng
        # Every length gets the same errors, so that luck favours none.
        hands = Hands.evenly_spread(game, TRIES, np.random.default_rng(0))
        for trial in search.trials(self._offered(state)):
            tries = search.scatter(trial, hands)
            set_up = [
                game.deliver(state, tries[i], rng).state.phase == "play" for i in range(TRIES)
            ]
            exact = game.deliver(state, trial.meant, rng).state
            yield self._length(trial.candidate, exact, float(np.mean(set_up)))

    def _length(self, candidate: Candidate, state: State, good: float) -> Length:
        game, skills = self.turn.game, abilities(self.turn)
        outlook, void, noise = Outlook(game, state, skills), 0.0, MISS
        if state.phase == "play":
            self.judge = self.judge or Judge.of(game, state, skills, outlook.forms)
        if state.phase == "play" and self.judge:
            odds = self.judge.odds(game.as_states(state), outlook.stakes)
            worth, void = outlook.worth_of(odds), float(odds[0, MOST])
            swing = math.sqrt(max(odds[0] @ outlook.wins**2 - worth.win[0] ** 2, 0))
            noise = math.hypot(MISS, GLANCE * swing)
        else:
            worth = outlook.now(state, np.random.default_rng(0))
        worth = worth.to(self.turn.side)
        points = float(worth.points[0])
        advice = Advice(
            choice=candidate.choice,
            text=candidate.text,
            why=f"At this length an end is worth {points:+z.1f} to you.",
            win_chance=max(float(worth.win[0]) - MISS * (1 - good), 0.0),
            noise=noise,
            expected_points=points,
            outcomes=(("a good length", good), ("a miss", 1 - good)),
        )
        length = math.dist(state.origin, candidate.choice.at or state.origin)
        hits = self.judge.around.players[self.turn.side == "b"].hits if self.judge else 0.0
        taste = -SCOPE * max(1 - hits / TRUE_HAND, 0) * math.log(max(length, 1.0)) - WASTE * (
            void + 1 - good
        )
        return Length(advice, taste * self.search.outlook.point_worth)
