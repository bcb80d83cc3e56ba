"""What the engine hands to a sport's referee."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from jackhigh import SIDES, Ball, Bools, Floats, State
from jackhigh_mechanisms.spheres.simulator import Run, live_balls

ROUNDING = 1e-9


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

    def put_jack(self, rows: Bools, at: ArrayLike, way: ArrayLike) -> None:
        """In these throws, put the jack on a spot, or in the first room along `way` from there.

        Each of the two is an x and y, or an (n, 2) array with one for each throw.
        """
        if not rows.any():
            return
        spot, way = (np.broadcast_to(each, (len(rows), 2))[rows] for each in (at, way))
        way = way / np.linalg.norm(way, axis=1, keepdims=True)
        balls, radii, radius = self.after[rows, 1:], self.radii[rows, 1:], self.radii[rows, :1]
        offsets = balls[..., :2] - spot[:, None]
        along = (offsets * way[:, None]).sum(axis=-1)
        aside = np.square(offsets).sum(axis=-1) - along**2 + (balls[..., 2] - radius) ** 2
        # Each ball takes up a stretch of the line, of this half length.
        half = np.sqrt(np.maximum((radii + radius) ** 2 - aside, 0.0))
        moved = np.zeros_like(radius)
        while (blocking := abs(along - moved) < half - ROUNDING).any():
            moved = np.where(blocking, along + half + ROUNDING, moved).max(axis=1, keepdims=True)
        self.after[rows, 0] = np.hstack([spot + moved * way, radius])


@dataclass(frozen=True, eq=False)
class Throw(Run):
    """One throw. Its `balls`, `resting`, `events` and `dent` are from before any ruling."""

    head: State
    """The state with the balls as `judge` left them, and one fewer in hand. The same side is up."""
    cited: tuple[str, ...]
    """The rules that `judge` applied."""


def head_after(state: State, balls: Sequence[Ball], centres: Floats) -> State:
    """The state with the live balls at these centres, and the last of them no longer in hand."""
    live = live_balls(balls, centres)
    jack = live.pop("jack", None)
    in_hand = {side: state.in_hand[side] - (side == balls[-1].side) for side in SIDES}
    return replace(state, jack=jack, balls=tuple(live.values()), in_hand=in_hand)
