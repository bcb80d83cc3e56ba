"""Which balls of a head score, and what they would put on the board."""

import numpy as np

from jackhigh import SIDES, Count, Game, Goal, Side


def counting_balls(game: Game, count: Count) -> int:
    """How many of the nearest balls score: the fewest that would give the same count alone."""
    if not (game.scorer.scores_both_sides and count.gaps):
        return count.points
    n, gaps = len(count.gaps), [gap for _, gap in count.gaps]
    alone = np.where(np.tri(n + 1, n, -1), gaps, np.inf)
    points = game.scorer.side_points(game, alone, [ball.side for ball, _ in count.gaps])
    return int((points == points[-1]).all(axis=1).argmax())


def with_powerplays(count: Count, goal: Goal) -> dict[Side, int]:
    """Each side's count, doubled if its power play is in force."""
    return {s: count.score[s] * factor for s, factor in zip(SIDES, goal.factors, strict=True)}
