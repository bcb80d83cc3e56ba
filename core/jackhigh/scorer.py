"""Scorers: from a head to a count."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from jackhigh.errors import JackhighError
from jackhigh.guards import Guard, guard, need_shape, one
from jackhigh.state import Ball, Event, State, Verdict
from jackhigh.values import Floats, Ints, Side

if TYPE_CHECKING:
    from jackhigh.game import Game


@dataclass(frozen=True, slots=True)
class Count:
    """Who holds, by how many, and by which rule."""

    holder: Side | None
    points: int
    gaps: tuple[tuple[Ball, float], ...]
    """Each ball with its gap in metres, nearest first."""
    verdicts: tuple[Verdict, ...]


def _gaps(
    gaps: object,
    scorer: object,
    game: object,
    jack: object,
    radius: object,
    balls: Floats,
    radii: object,
) -> None:
    need_shape(np.shape(balls)[:-1], gaps)


def _lead(lead: object, scorer: object, game: object, gaps: Floats, sides: object) -> None:
    need_shape(np.shape(gaps)[:-1], lead)


class Scorer(ABC):
    """A way to measure. Most scorers need only `gaps`."""

    name: str
    summary: str = ""
    sports: tuple[str, ...] = ()
    """The sports that it suits; empty for any."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        guards = {"gaps": Guard(_gaps), "lead": Guard(_lead), "count": one(Count)}
        guard(cls, Scorer, guards, lambda scorer: f"scorer '{scorer.name}'")

    @abstractmethod
    def gaps(
        self, game: "Game", jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        """The (n, m) distances in n heads, from centres (n, 3) and (n, m, 3) and m radii."""

    def lead(self, game: "Game", gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        """Points to side a, or minus those to b: one for each ball that beats the other's best."""
        a = gaps[:, [side == "a" for side in sides]]
        b = gaps[:, [side == "b" for side in sides]]
        to_a = a + game.tolerance < b.min(axis=1, initial=np.inf, keepdims=True)
        to_b = b + game.tolerance < a.min(axis=1, initial=np.inf, keepdims=True)
        return np.asarray(to_a.sum(axis=1) - to_b.sum(axis=1), dtype=np.int64)

    def count(self, game: "Game", state: State, events: Sequence[Event] = ()) -> Count:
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
        lead = int(self.lead(game, gaps, [ball.side for ball in balls])[0])
        holder: Side | None = None if lead == 0 else "a" if lead > 0 else "b"
        ranked = tuple(sorted(zip(balls, gaps[0].tolist(), strict=True), key=lambda pair: pair[1]))
        return Count(holder, abs(lead), ranked, (game.declare(holder, abs(lead), ranked),))
