"""What the count of an end would do to the game, by the score alone."""

from dataclasses import dataclass

import numpy as np

from jackhigh import SIDES, Bools, Game, Goal, Heads, Ints, Turn, other
from jackhigh_opponents.valuing.end_odds import one_sided

PRIZES = ("game", "set")


def points_held(turn: Turn) -> int:
    """By how many points the side to play leads the count now, or minus those that it is down."""
    return turn.game.count(turn.state).lead * (1 if turn.side == "a" else -1)


def count_now(turn: Turn) -> Ints:
    """The (1, 2) count of sides a and b in the head as it lies."""
    score = turn.game.count(turn.state).score
    return np.array([[score[side] for side in SIDES]])


def counts_in(game: Game, heads: Heads) -> Ints:
    """The (n, 2) counts on the ground. With a dead jack, they are what the referee gives."""
    counts = game.scorer.side_points(game, heads.gaps, heads.sides)
    return np.where(np.isnan(heads.jack[:, :1]), one_sided(heads.lead), counts)


def gains_in(game: Game, goal: Goal, heads: Heads) -> Ints:
    """What each head adds to the scores of sides a and b, or would if it were counted now."""
    both = game.scorer.scores_both_sides
    lying = goal.gains(counts_in(game, heads) if both else one_sided(heads.lead))
    given = one_sided(heads.lead) + lying.min(axis=1, keepdims=True)
    return np.where(heads.over[:, None], given, lying)


def on_the_board(turn: Turn, gains: Ints) -> Ints:
    """(n, 2) gains of sides a and b, as ours and then theirs, and with none beyond a target."""
    goal = turn.game.goal(turn.state)
    if goal.points is not None and not turn.game.scorer.scores_both_sides:
        score = goal.standing(turn.state.score)
        gains = np.minimum(gains, [max(goal.points - score[side], 1) for side in SIDES])
    return gains if turn.side == "a" else gains[:, ::-1]


def points_scored(turn: Turn, counts: Ints) -> Ints:
    """What (n, 2) counts of sides a and b would put on the board, as ours and then theirs."""
    return on_the_board(turn, turn.game.goal(turn.state).gains(counts))


@dataclass(frozen=True, eq=False)
class Prizes:
    """What each of some counts wins or loses. A set is any part of a game with its own score."""

    wins_game: Bools
    loses_game: Bools
    wins_set: Bools
    """Without winning the game."""
    loses_set: Bools

    @classmethod
    def of(cls, turn: Turn, points: Ints) -> "Prizes":
        """Each row is what the side to play scores, and what the other does."""
        goal, us, them = turn.game.goal(turn.state), turn.side, other(turn.side)
        score = goal.standing(turn.state.score)
        ours, theirs = score[us] + points[:, 0], score[them] + points[:, 1]
        done = np.zeros(len(points), dtype=np.bool_)
        if goal.points is not None:
            done |= np.maximum(ours, theirs) >= goal.points
        if goal.ends is not None:
            done |= goal.ends == 1
            if goal.most is not None:
                done |= ours - theirs > goal.most_to_come(them, 1)
                done |= theirs - ours > goal.most_to_come(us, 1)
        done &= len(turn.game.sides) > 1
        paid = np.array(goal.stakes) if turn.side == "a" else 1 - np.array(goal.stakes[::-1])
        chance = paid[1 - np.sign(ours - theirs)]
        going_on = done & (chance > 0) & (chance < 1)
        return cls(
            wins_game=done & (chance == 1),
            loses_game=done & (chance == 0),
            wins_set=going_on & (ours > theirs),
            loses_set=going_on & (ours < theirs),
        )

    def __bool__(self) -> bool:
        """Whether anything is won or lost in any try."""
        return any(prize.any() for prize in vars(self).values())

    def only(self, tries: Bools) -> "Prizes":
        """The same in these tries, and nothing at stake in the rest."""
        return Prizes(*(prize & tries for prize in vars(self).values()))

    def names(self) -> list[str]:
        """For each count, the field that is true of it, such as "wins_game", or else ""."""
        fields = vars(self)
        return list(np.select(list(fields.values()), list(fields), "").tolist())

    def wins(self, prize: str) -> Bools:
        return self.wins_game if prize == "game" else self.wins_set

    def loses(self, prize: str) -> Bools:
        return self.loses_game if prize == "game" else self.loses_set
