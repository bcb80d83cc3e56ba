"""What the referee remembers in a state. Records store these keys, so none may change."""

from dataclasses import replace
from typing import Literal, TypeAlias, TypedDict, Unpack, cast, get_args

from jackhigh import SIDES, Setting, Side, State
from jackhigh_bowls.referee.parts import HEADINGS

Reason: TypeAlias = Literal[
    "toss", "first", "trial", "won", "tied", "dead", "set", "improper", "twice", "lead", "turn",
    "measure", "over", "count",
]  # fmt: skip


class BowlsNotes(TypedDict, total=False):
    """A key is absent until the game gives it a value."""

    part: str
    """The id of the trial ends, a set or the tie-breaker; empty in a game that has no parts."""
    starter: Side
    """Who started this end."""
    why: Reason
    """Why the side to play is up."""
    sets_a: float
    sets_b: float
    earlier_ends: int
    """In a timed game, the ends that were played before this set or tie-breaker."""
    typed_a: int
    typed_b: int
    """In a timed game from a position, the last set's shots that are not on the card."""
    doubled_a: bool
    doubled_b: bool
    """Whether a side has called a power play in this end."""
    spent_a: int
    spent_b: int
    """The power plays that it called in earlier ends."""


DECLARED = (
    Setting("part", "", "", choices=tuple(HEADINGS)),
    Setting("starter", "a", "", choices=SIDES),
    Setting("why", "turn", "", choices=get_args(Reason)),
    *(Setting(f"sets_{side}", 0.0, "", low=0, high=3) for side in SIDES),
    Setting("earlier_ends", 0, "", low=0, high=999),
    *(Setting(f"typed_{side}", 0, "", low=-999, high=999) for side in SIDES),
    *(Setting(f"doubled_{side}", False, "") for side in SIDES),
    *(Setting(f"spent_{side}", 0, "", low=0, high=9) for side in SIDES),
)
"""The same keys, as a position file may give them."""


def notes(state: State) -> BowlsNotes:
    return cast(BowlsNotes, state.notes)


def sets_won(state: State) -> dict[Side, float]:
    """A drawn set is half to each."""
    return {"a": notes(state).get("sets_a", 0.0), "b": notes(state).get("sets_b", 0.0)}


def noted(state: State, **changes: Unpack[BowlsNotes]) -> State:
    """The state with some of its notes changed."""
    return replace(state, notes={**state.notes, **changes})
