"""The heat map: what it is worth to the side to play to finish at each spot."""

import numpy as np

from jackhigh import Floats, Heads
from jackhigh_opponents.search.trials import Search


def worth_of_spots(search: Search, spots: Floats) -> Floats:
    """The chance of winning with the next ball set down at each spot, and nothing moved."""
    turn, n = search.turn, len(spots)
    game, state, jack = turn.game, turn.state, turn.state.jack
    if jack is None or search.evaluator is None or not state.in_hand[turn.side]:
        return np.full(n, search.now().to(turn.side).win[0])
    (low, high), radius = search.evaluator.bounds, search.evaluator.repertoires[0].size / 2
    live = np.all((spots >= low) & (spots <= high), axis=1, keepdims=True)
    placed = np.where(live, np.insert(spots, 2, radius, axis=1), np.nan)
    lying = np.reshape([ball.centre for ball in state.balls], (1, -1, 3)).repeat(n, axis=0)
    balls, jacks = np.concatenate([lying, placed[:, None]], axis=1), np.tile(jack.centre, (n, 1))
    radii = np.array([*(ball.radius for ball in state.balls), radius])
    gaps = np.nan_to_num(game.scorer.gaps(game, jacks, jack.radius, balls, radii), nan=np.inf)
    sides = (*(ball.side for ball in state.balls), turn.side)
    lead, over = game.scorer.lead(game, gaps, sides), sum(state.in_hand.values()) == 1
    if over:
        lead = game.goal(state).gains(game.scorer.side_points(game, gaps, sides)) @ (1, -1)
    heads = Heads(
        sides=sides,
        jack=jacks,
        balls=balls,
        gaps=gaps,
        lead=lead,
        over=np.full(n, over),
        contacts=np.zeros(n, np.int64),
        rulings={},
    )
    return np.asarray(search.after([heads])[0].to(turn.side).win[0])
