"""Timed games. No clock runs here: whoever plays an action says what the time is."""

from dataclasses import dataclass, replace

from jackhigh.state import Outcome, Verdict

SECONDS_A_DELIVERY = 30.0
"""What a delivery is reckoned to take when nobody keeps the time, as in the arena."""


@dataclass(frozen=True)
class TimeLimit:
    """When time is up, the end is finished and `ends_after` more are played."""

    seconds: float
    ends_after: int
    rule: str

    def ruled(self, outcome: Outcome, clock: float) -> Outcome:
        """The outcome of an action at this time, with time called if that is due.

        It is called after an action, so the goal never changes under a player's hand. The next
        end begins as soon as the last one is counted.
        """
        state = outcome.state
        if clock < self.seconds or state.time_called or state.over:
            return outcome
        more = f"this end and {self.ends_after} more are played"
        text = f"Time is called: {more if self.ends_after else 'this end is the last'}"
        if outcome.end:
            text = text.replace("this end", "the next end")
        return replace(
            outcome,
            state=replace(state, time_called=state.end),
            head=outcome.head if outcome.end else replace(outcome.head, time_called=state.end),
            verdicts=(*outcome.verdicts, Verdict(self.rule, text, "Time!")),
        )
