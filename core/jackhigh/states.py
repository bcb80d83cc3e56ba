"""Many states of one end, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackhigh.state import State
from jackhigh.values import SIDES, Bools, Floats, Ints, Side

BY_ROW = ("jack", "balls", "gaps", "lead", "over", "in_hand", "to_play", "origin", "notes")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class States:
    """n ways in which an end may go on from `first`. Index it as an array, to pick or repeat rows.

    Its m balls are those of `first`, then those that side a had in hand, then side b's.
    """

    first: State
    sides: tuple[Side | None, ...]
    jack: Floats
    balls: Floats
    gaps: Floats
    lead: Ints
    over: Bools
    """These are as in `Heads`. A ball that is still in hand is NaN, like a dead one."""
    in_hand: Ints
    """(n, 2) for sides a and b."""
    to_play: Ints
    """(n,) 0 for side a and 1 for side b. It means nothing once the end is over."""
    origin: Floats = field(default_factory=lambda: np.empty(0))
    """(n, 2) where the next ball is played from, or the last was. By default it is `first`'s."""
    notes: NDArray[Any]
    """What else the sport knows, with a row for each state."""
    shared: Any = None
    """What the sport keeps for them all."""

    def __post_init__(self) -> None:
        if np.shape(self.origin) != (shape := (*np.shape(self.lead), 2)):
            object.__setattr__(self, "origin", np.full(shape, self.first.origin, np.float64))

    def __len__(self) -> int:
        return len(self.lead)

    def __getitem__(self, rows: Ints | Bools | slice) -> "States":
        return replace(self, **{name: getattr(self, name)[rows] for name in BY_ROW})

    @staticmethod
    def joined(parts: Sequence["States"]) -> "States":
        """The rows of them all. They must come from one call of `Game.as_states`."""
        rows: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in BY_ROW
        }
        return replace(parts[0], **rows)

    @property
    def next_ball(self) -> Ints:
        """(n,) which of the m balls is to be played."""
        a, b = (self.first.in_hand[side] for side in SIDES)
        left = self.in_hand[np.arange(len(self)), self.to_play]
        return len(self.first.balls) + a + b * self.to_play - left
