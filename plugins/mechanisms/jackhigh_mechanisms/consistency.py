"""The game of 4-3-2-1. It uses only the public API, as the manual's own example does."""

from collections.abc import Sequence

import numpy as np

from jackhigh import Count, Floats, Game, Ints, Scorer, Side, State
from jackhigh.messages import msg
from jackhigh_mechanisms import Surfaces

PLACES = np.array([4, 3, 2, 1])


class Consistency(Scorer):
    """The four nearest balls score, whoever owns them, and the nearest starts the next end.

    A place for which the two sides are level is not scored, and nor is any below it.
    """

    name = "consistency"
    summary = msg("4-3-2-1: the four nearest score, whoever owns them.")
    usual_target = 100

    def gaps(
        self, game: Game, jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        measure = Surfaces() if game.usual_scorer is self else game.usual_scorer
        return measure.gaps(game, jack, jack_radius, balls, radii)

    def side_points(self, game: Game, gaps: Floats, sides: Sequence[Side | None]) -> Ints:
        order = gaps.argsort(axis=1)
        ranked = np.take_along_axis(gaps, order, axis=1)
        owners = np.array([side == "b" for side in sides], np.bool_)[order]
        points, scoring = np.zeros((len(gaps), 2), np.int64), np.ones(len(gaps), np.bool_)
        for place, worth in enumerate(PLACES[: len(sides)]):
            gap, owner = ranked[:, place, None], owners[:, place, None]
            level = (ranked[:, place:] <= gap + game.tolerance) & (owners[:, place:] != owner)
            scoring &= np.isfinite(gap[:, 0]) & ~level.any(axis=1)
            points += worth * scoring[:, None] * (owner == (0, 1))
        return points

    def next_starter(self, game: Game, head: State, count: Count) -> Side | None:
        return count.gaps[0][0].side if any(count.score.values()) else None
