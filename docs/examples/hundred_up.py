"""4-3-2-1, which ships as `consistency`. Change it here to suit your club."""

import numpy as np

from jackhigh import Scorer, hookimpl


class HundredUp(Scorer):
    name = "hundred-up"
    summary = "The four nearest score 4, 3, 2 and 1, whoever owns them."
    usual_target = 100

    def gaps(self, game, jack, jack_radius, balls, radii):
        return game.usual_scorer.gaps(game, jack, jack_radius, balls, radii)

    def side_points(self, game, gaps, sides):
        order = gaps.argsort(axis=1)
        ranked = np.take_along_axis(gaps, order, axis=1)
        owners = np.array([side == "b" for side in sides])[order]
        points, scoring = np.zeros((len(gaps), 2), int), np.ones(len(gaps), bool)
        for place, worth in enumerate((4, 3, 2, 1)[: len(sides)]):
            gap, owner = ranked[:, place, None], owners[:, place, None]
            level = (ranked[:, place:] <= gap + game.tolerance) & (owners[:, place:] != owner)
            scoring &= np.isfinite(gap[:, 0]) & ~level.any(axis=1)
            points += worth * scoring[:, None] * (owner == (0, 1))
        return points

    def next_starter(self, game, head, count):
        return count.gaps[0][0].side if any(count.score.values()) else None


@hookimpl
def jackhigh_scorers():
    return [HundredUp()]
