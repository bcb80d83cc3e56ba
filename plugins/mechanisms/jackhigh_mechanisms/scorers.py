"""Ways to measure that suit any sport."""

import numpy as np

from jackhigh import SIDES, Floats, Game, Scorer
from jackhigh.messages import msg


class Surfaces(Scorer):
    name = "surfaces"
    summary = msg("The shortest gap between the surfaces, in three dimensions.")

    def gaps(
        self, game: Game, jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        return np.maximum(_apart(jack, balls) - radii - jack_radius, 0.0)


class Centres(Scorer):
    name = "centres"
    summary = msg("Centre to centre. A control: it is wrong whenever the balls differ in size.")

    def gaps(
        self, game: Game, jack: Floats, jack_radius: float, balls: Floats, radii: Floats
    ) -> Floats:
        return _apart(jack, balls)


def most_points(game: Game) -> int:
    """The most that a head can give a side: all its balls are by the jack, and the rest far off."""
    if not game.scorer.scores_both_sides:
        return game.balls_each
    near = np.linspace(0, 0.01, game.balls_each)
    gaps = np.array([[*near, *(near + far)] for far in (100, np.inf)])
    sides = [side for side in SIDES for _ in near]
    return max(int(game.scorer.side_points(game, gaps, sides).max()), game.balls_each)


def _apart(jack: Floats, balls: Floats) -> Floats:
    squares = np.square(balls - jack[:, None])
    return np.asarray(np.sqrt(squares[..., 0] + squares[..., 1] + squares[..., 2]))
