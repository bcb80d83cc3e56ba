"""What hangs on a head, in a few words."""

import numpy as np

from jackhigh import SIDES, Count, Game, Goal, Side, State, label
from jackhigh.messages import filled, joined, msg
from jackhigh_play.showing.highlights import CLOSE


def stakes_of(game: Game, state: State, count: Count, goal: Goal) -> str:
    """A winning count or match point, a measure, and the last ball."""
    if len(game.sides) == 1:
        return ""
    best = {ball.side: gap for ball, gap in reversed(count.gaps)}
    close = len(best) > 1 and abs(best["a"] - best["b"]) < CLOSE
    last = state.phase == "play" and count.gaps and sum(state.in_hand.values()) == 1
    last_ball = msg("last {ball}", ball=game.sport.words.ball) if last else ""
    return joined(" · ", (_prize(state, count, goal), msg("a measure") if close else "", last_ball))


def _prize(state: State, count: Count, goal: Goal) -> str:
    def settles_it(side: Side) -> bool:
        return goal.stakes[0] == 1 if side == "a" else goal.stakes[2] == 0

    if winner := _would_win(state, goal, count):
        return msg("enough to win") if settles_it(winner) else msg("enough for the set")
    standing = goal.standing(state.score)
    needing_one = [side for side in SIDES if standing[side] + 1 == goal.points]
    if needing_one[1:]:
        return msg("the next score wins")
    for side in needing_one:
        match, part = msg("match point to {side}"), msg("set point to {side}")
        return filled(match if settles_it(side) else part, side=label(side))
    return msg("last end") if goal.ends == 1 and all(map(settles_it, SIDES)) else ""


def _would_win(state: State, goal: Goal, count: Count) -> Side | None:
    """The side that this head makes the winner, if it also has the better of the head."""
    standing = goal.standing(state.score)
    gains = goal.gains(np.array([count.score[side] for side in SIDES]))
    totals = gains + [standing[side] for side in SIDES]
    ahead = int(totals.argmax())
    reached = goal.points is not None and totals[ahead] >= goal.points
    decided = (reached or goal.ends == 1) and totals[0] != totals[1]
    return SIDES[ahead] if decided and gains[ahead] > gains[1 - ahead] else None
