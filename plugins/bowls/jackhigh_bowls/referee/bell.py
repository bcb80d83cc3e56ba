"""The time limit: no end starts after the bell, and an end starts when its jack is delivered."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from jackhigh import Outcome, State, Verdict
from jackhigh.messages import msg, nmsg
from jackhigh_bowls.referee.notes import noted, notes
from jackhigh_bowls.referee.parts import TRIAL
from jackhigh_bowls.referee.scoring import Scoring
from jackhigh_mechanisms.time_limit import TimeLimit


@dataclass(frozen=True)
class Bell(TimeLimit):
    """The bell goes before the action, so a last bowl or a jack that follows it starts no end."""

    scoring: Scoring
    STARTS_AFTER = 1

    @classmethod
    def of(cls, scoring: Scoring) -> "Bell | None":
        """None if the game has no time limit."""
        limit = scoring.terms.time_limit
        return cls(limit.seconds, limit.ends_after, limit.rule, scoring) if limit else None

    def call(
        self, state: State, play: Callable[[State], Outcome], rng: np.random.Generator
    ) -> Outcome:
        if notes(state)["part"] == TRIAL or (state.end == 1 and not _started(state)):
            # A game needs one end for a result.
            verdict = self.verdict("first")
            outcome = self._before_first_end(replace(state, time_called=1), play)
        elif _started(state):
            verdict = self.verdict("this")
            outcome = play(replace(state, time_called=state.end))
        else:
            verdict = Verdict(self.rule, self._between_ends(), msg("Time!"))
            state = replace(state, time_called=state.end - 1)
            after, verdicts = self.scoring.after_bell(state, rng)
            outcome = (
                Outcome(state=after, head=after, verdicts=verdicts) if verdicts else play(state)
            )
        return replace(outcome, verdicts=(verdict, *outcome.verdicts))

    def called(self, state: State, ahead: int) -> State:
        if notes(state)["part"] == TRIAL:
            trials = self.scoring.settings["trial_ends"] - self.scoring.played(state)
            return super().called(state, max(ahead - trials, 0))
        if ahead >= 0:
            return super().called(state, ahead)
        # The bell goes before this end's jack, which may finish the set or the game.
        return self.call(state, lambda s: Outcome(state=s, head=s), np.random.default_rng(0)).state

    def _between_ends(self) -> str:
        if not self.ends_after:
            return msg("Time is called between ends")
        return nmsg(
            "Time is called between ends, with {n} end to play",
            "Time is called between ends, with {n} ends to play",
            self.ends_after,
        )

    def _before_first_end(self, state: State, play: Callable[[State], Outcome]) -> Outcome:
        """A trial end that has not started is left out."""
        if notes(state)["part"] != TRIAL or _started(state):
            return play(state)
        if state.phase == "toss":
            return play(noted(state, part=self.scoring.first_part))
        after = self.scoring.skip_trials(state)
        return Outcome(state=after, head=after)


def _started(state: State) -> bool:
    """An improper jack starts an end too (10.2), and a dead end is still to be finished (20.1)."""
    return state.jack is not None or notes(state)["why"] in ("improper", "dead")
