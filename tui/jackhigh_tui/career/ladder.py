"""The fixed ratings of the computer's levels."""

import numpy as np

from jackhigh import Sport
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh_tui.session.rematch import STEP

UNMEASURED = (1200.0, 2100.0)
"""The lowest level and the highest, in a sport that has not measured its own."""


def rating_of(sport: Sport, level: float) -> float:
    """A level's rating. Between two whole levels it rises evenly."""
    levels, ratings = _rungs(sport)
    return float(np.interp(level, levels, ratings))


def level_for(sport: Sport, rating: float) -> float:
    """The level, to a half, that makes the closest game for a rating."""
    levels, ratings = _rungs(sport)
    return STEP * round(float(np.interp(rating, ratings, levels)) / STEP)


def _rungs(sport: Sport) -> tuple[list[float], list[float]]:
    ratings = sorted(sport.club_ratings if len(sport.club_ratings) > 1 else UNMEASURED)
    return list(np.linspace(LOWEST, HIGHEST, len(ratings))), ratings
