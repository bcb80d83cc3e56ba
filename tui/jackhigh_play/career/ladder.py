"""The fixed ratings of the computer's levels."""

import numpy as np

from jackhigh import Sport
from jackhigh.levels import HIGHEST, LOWEST
from jackhigh_play.career import hand_book, terms
from jackhigh_play.roster import PLANS_FROM
from jackhigh_play.setup.rematch import STEP

UNMEASURED = (1200.0, 2100.0)
"""The lowest level and the highest, in a sport that has not measured its own."""


def rating_of(sport: Sport, level: float) -> float:
    """A level's rating, whole or not."""
    return float(np.interp(level, *_rungs(sport.club_ratings)))


def unrecorded_rating(sport: Sport, level: float) -> float:
    """The rating that a level had in the games of a ledger of format 1, which does not say."""
    return float(np.interp(level, *_rungs(sport.unrecorded_ratings or sport.club_ratings)))


def level_for(sport: Sport, rating: float) -> float:
    """The level, to a half, that makes the closest game for a rating."""
    levels, ratings = _rungs(sport.club_ratings)
    return STEP * round(float(np.interp(rating, ratings, levels)) / STEP)


def level_for_hand(sport: Sport) -> float:
    """The usual opponent's, moved by as many levels as the player's hand is out of the ordinary."""
    shift = STEP * round(((hand_book.level() or terms.HAND) - terms.HAND) / STEP)
    return min(max(sport.usual_opponent_level + shift, LOWEST), HIGHEST)


def _rungs(measured: tuple[float, ...]) -> tuple[list[float], list[float]]:
    ratings = sorted(measured if len(measured) > 1 else UNMEASURED)
    rungs = dict(zip(np.linspace(LOWEST, HIGHEST, len(ratings)).tolist(), ratings, strict=True))
    # The half level below the first planner gains only a steadier hand, as the one before it did.
    earlier, last, even = np.interp(PLANS_FROM - STEP * np.array([3, 2, 1]), list(rungs), ratings)
    rungs.setdefault(PLANS_FROM - STEP, float(min(2 * last - earlier, even)))
    return sorted(rungs), sorted(rungs.values())
