"""The rating method: Weng and Lin's update of the Thurstone-Mosteller model, on Elo's scale."""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import TYPE_CHECKING

from jackhigh.messages import laid_out

if TYPE_CHECKING:
    from openskill.models import ThurstoneMostellerFull

FORM = 200.0
"""The standard deviation of one side's performance in a contest, as Elo set it."""
UNKNOWN = 300.0
"""The deviation of a player who has no results."""
SETTLED = 110.0
"""Above this deviation a rating is provisional."""
DRIFT_A_RESULT, DRIFT_A_DAY = 10.0, 5.0
"""How far a player's strength may wander, as standard deviations."""


@dataclass(frozen=True)
class Rating:
    """An estimate of strength, and its standard deviation."""

    value: float
    deviation: float = UNKNOWN

    @property
    def provisional(self) -> bool:
        """Whether it rests on too few results to be trusted."""
        return self.deviation > SETTLED

    @property
    def words(self) -> str:
        """Its value and its doubt."""
        return laid_out("{value:.0f} ± {doubt:.0f}", value=self.value, doubt=self.deviation)

    def after(self, rival: float, points: float, days: float = 0, length: float = 1) -> "Rating":
        """After scoring 1, 0.5 or 0 against a fixed rating, `days` after the last result.

        A contest that is `length` times the usual has less luck in it, so it says more.
        """
        drift = DRIFT_A_RESULT**2 + DRIFT_A_DAY**2 * max(days, 0)
        deviation = min(math.sqrt(self.deviation**2 + drift), UNKNOWN)
        model = _model(length)
        sides = [[model.rating(self.value, deviation)], [model.rating(rival, 1e-3)]]
        (mine,), _ = model.rate(sides, ranks=[1 - points, points])
        return Rating(mine.mu, mine.sigma)


def chance(rating: float, rival: float) -> float:
    """How often one rating beats another, in a contest of the usual length."""
    return NormalDist(rival, math.sqrt(2) * FORM).cdf(rating)


@lru_cache(maxsize=32)
def _model(length: float) -> "ThurstoneMostellerFull":
    # A command that rates nothing is spared this import.
    from openskill.models import ThurstoneMostellerFull

    # The library's own gamma slows the narrowing, for games of many teams. For two, 1 is exact.
    return ThurstoneMostellerFull(beta=FORM / math.sqrt(length), tau=0.0, gamma=lambda *_: 1.0)
