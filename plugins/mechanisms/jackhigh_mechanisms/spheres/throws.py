"""What the engine hands to a sport's referee."""

from dataclasses import dataclass

import numpy as np

from jackhigh import Bools, Floats, State
from jackhigh_mechanisms.spheres.simulator import Run


@dataclass(frozen=True, eq=False, kw_only=True)
class Throws:
    """n throws, for `SphereGame.judge`. Of their m balls the jack is first and the thrown one last.

    A centre is NaN for a ball that is not in play, or that has left the court.
    """

    before: Floats
    """(n, m, 3) centres as the ball left the hand."""
    after: Floats
    """(n, m, 3) centres at rest. Change these to take a ball off or put one back."""
    radii: Floats
    """(n, m)."""
    side_board: Bools
    end_board: Bools
    """(n,) whether the thrown ball struck such a board before it met any ball."""

    def take_back(self, rows: Bools) -> None:
        """In these throws, take the thrown ball off and put back every ball that it moved."""
        self.after[rows] = self.before[rows]
        self.after[rows, -1] = np.nan


@dataclass(frozen=True, eq=False)
class Throw(Run):
    """One throw. Its `balls`, `resting`, `events` and `dent` are from before any ruling."""

    head: State
    """The state with the balls as `judge` left them, and one fewer in hand. The same side is up."""
    cited: tuple[str, ...]
    """The rules that `judge` applied."""
