"""The contract of a scorer. Each `game` is a `Game`, whose module imports this one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from jackhigh.contracts import checks
from jackhigh.errors import JackhighError
from jackhigh.guards import guard
from jackhigh.standing import Count, points_to
from jackhigh.state import End, Event, State
from jackhigh.values import Floats, Ints, Side


class Scorer(ABC):
    """A way to measure a head and count it. Most scorers need only `gaps`."""

    name: str
    summary: str = ""
    sports: tuple[str, ...] = ()
    """The sports that it suits; empty for any."""
    usual_target: int = 0
    """The default of a sport's setting `target`, if the sport's own would not suit its points."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        guard(cls, Scorer, checks.SCORER, lambda scorer: f"scorer '{scorer.name}'")

    @abstractmethod
    def gaps(
        self, game: Any, jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        """The (n, m) distances in n heads, from centres (n, 3) and (n, m, 3) and m radii."""

    def lead(self, game: Any, gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        """Points to side a, or minus those to b. Where both can score, it is the difference."""
        both = self.scores_both_sides
        a, b = self.side_points(game, gaps, sides).T if both else _beating(game, gaps, sides)
        return np.asarray(a - b, dtype=np.int64)

    def side_points(self, game: Any, gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        """The (n, 2) points of sides a and b: one for each ball that beats the other's best."""
        if self.scores_both_sides:
            return np.stack(_beating(game, gaps, sides), axis=1)
        lead = self.lead(game, gaps, sides)
        return np.stack([lead, -lead], axis=1).clip(min=0)

    @property
    def scores_both_sides(self) -> bool:
        """Whether both sides may take points in one end, which is so if it has `side_points`."""
        return type(self).side_points is not Scorer.side_points

    def next_starter(self, game: Any, head: State, count: Count) -> Side | None:
        """Who starts the end after this head. None leaves it to the sport's rule for a tie."""
        return count.holder

    def count(self, game: Any, state: State, events: Sequence[Event] = ()) -> Count:
        """Count one head. `events` led to it, for a scorer that judges how a ball got there."""
        balls = [ball for ball in state.balls if ball.side]
        if state.jack is None or not balls:
            return Count(None, 0, (), (game.declare(None, 0, ()),))
        gaps = self.gaps(
            game,
            np.array([state.jack.centre]),
            state.jack.radius,
            np.array([[ball.centre for ball in balls]]),
            np.array([ball.radius for ball in balls]),
        )
        if np.isnan(gaps).any():
            raise JackhighError(f"scorer '{self.name}': gaps() gives a gap that is not a number")
        a, b = map(int, self.side_points(game, gaps, [ball.side for ball in balls])[0].tolist())
        end = End.of({"a": a, "b": b})
        ranked = tuple(sorted(zip(balls, gaps[0].tolist(), strict=True), key=lambda pair: pair[1]))
        verdict = game.declare(end.side, end.points, ranked)
        if end.other_points:
            verdict = replace(verdict, text=points_to(game.sport.words.point, end.score))
        return Count(end.side, end.points, ranked, (verdict,), end.other_points)


def _beating(game: Any, gaps: Floats, sides: Sequence[Side | None]) -> tuple[Ints, Ints]:
    """How many balls of sides a and b are nearer than the other side's best."""
    a = gaps[:, [side == "a" for side in sides]]
    b = gaps[:, [side == "b" for side in sides]]
    to_a = a + game.tolerance < b.min(axis=1, initial=np.inf, keepdims=True)
    to_b = b + game.tolerance < a.min(axis=1, initial=np.inf, keepdims=True)
    return to_a.sum(axis=1), to_b.sum(axis=1)
