"""What any referee must get right, whatever the sport."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from jackhigh.contracts.game import Game
from jackhigh.match import Action
from jackhigh.standing import Goal
from jackhigh.state import End, Outcome, State
from jackhigh.testing.heads import head_faults
from jackhigh.values import SIDES, Side


def state_faults(game: Game, state: State) -> Iterator[str]:
    if set(state.score) != set(SIDES) or set(state.in_hand) != set(SIDES):
        yield "score and in_hand each need an entry for both sides, 'a' and 'b'"
        return
    if min(state.score.values()) < 0:
        yield f"a score is negative: {state.score}"
    if not all(0 <= left <= game.balls_each for left in state.in_hand.values()):
        yield f"in_hand is {state.in_hand}, but a side has 0 to {game.balls_each} balls"
    for side in SIDES:
        lying, left = sum(ball.side == side for ball in state.balls), state.in_hand[side]
        if lying + left > game.balls_each:
            yield f"side {side} has {lying} balls down and {left} in hand, of its {game.balls_each}"
    if not all(isinstance(note, bool | int | float | str) for note in state.notes.values()):
        yield "notes may hold only numbers, text and switches, since records store them"
    if state.winner and not state.over:
        yield "there is a winner, so to_play must be None"
    if state.to_play is not None and state.to_play not in game.sides:
        yield f"side {state.to_play} is to play, but is not in game.sides"
    if not 0 <= state.player < len(game.format.roles):
        yield f"player {state.player} is up, but the format has {len(game.format.roles)} seat(s)"


def citation_faults(game: Game, rules: Iterable[str]) -> Iterator[str]:
    for rule in sorted(set(rules) - set(game.sport.rules)):
        yield f"'{rule}' is cited, but is not a key of the sport's rules"


class RefereeChecker:
    """Watches a game, and remembers who has played what in the present end."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.thrown: Counter[tuple[Side, int]] = Counter()

    def faults(self, before: State, action: Action) -> Iterator[str]:
        game, outcome = self.game, action.outcome
        yield from state_faults(game, outcome.state)
        yield from head_faults(game, outcome.head)
        if outcome.state is not outcome.head:
            yield from head_faults(game, outcome.state)
        rulings = (*outcome.verdicts, game.status(before).why, game.status(outcome.state).why)
        yield from citation_faults(game, (verdict.rule for verdict in rulings))
        if action.delivery and before.phase == "play":
            yield from self._turn_faults(before, action)
        if outcome.end:
            yield from _score_faults(game, before, outcome, outcome.end)
            yield from _length_faults(game, before, outcome, outcome.end)
        elif outcome.state.card != before.card or (
            # The call of time can close a set between two ends.
            outcome.state.score != before.score and outcome.state.time_called == before.time_called
        ):
            yield "the score or the card changed, but the outcome has no end"
        if outcome.end or outcome.state.phase != "play":
            self.thrown.clear()

    def _turn_faults(self, before: State, action: Action) -> Iterator[str]:
        side, head = action.side, action.outcome.head
        left = {**before.in_hand, side: before.in_hand[side] - 1}
        if left[side] < 0:
            yield f"side {side} played out of turn: it had no ball in hand"
        elif head.in_hand != left and not action.outcome.end:
            yield f"side {side} played one ball, so in_hand should be {left}, not {head.in_hand}"
        self.thrown[side, action.player] += 1
        share = -(-self.game.balls_each // len(self.game.format.roles))
        if self.thrown[side, action.player] > share:
            yield f"player {action.player} of side {side} played more than {share} balls in an end"
        known = {ball.id for ball in before.balls}
        new = [ball for ball in head.balls if ball.id not in known]
        if new and (new != [head.balls[-1]] or new[0].side != side):
            yield f"a delivery adds one ball of side {side} at most, as the last of `balls`"


def _score_faults(game: Game, before: State, outcome: Outcome, end: End) -> Iterator[str]:
    if outcome.state.card != (*before.card, end):
        yield "a finished end must be added to the card, once"
    if (end.result == "scored") != (end.points > 0) or (end.points and not end.side):
        yield f"an end that is '{end.result}' cannot give {end.points} to side {end.side}"
    count = max(game.balls_each, *game.count(outcome.head).score.values())
    if end.points > (most := count * max(game.goal(before).factors)):
        yield f"an end gave {end.points} points, where {most} is the most that it can"
    due = {side: before.score[side] + end.score[side] for side in SIDES}
    level = end.part and before.score["a"] == before.score["b"] and game.goal(before).ends == 1
    if level and outcome.head.score == before.score != due:  # A tie-break may only pick a winner.
        if outcome.state.winner != end.side:
            yield f"the tie-break went to side {end.side}, but the winner is {outcome.state.winner}"
    elif outcome.head.score != due:
        yield f"the end makes the score {due}, but the head says {outcome.head.score}"


def _length_faults(game: Game, before: State, outcome: Outcome, end: End) -> Iterator[str]:
    """Hold the referee to its own `goal`, which the computer players rely on."""
    after = outcome.state
    goal = game.goal(replace(before, time_called=after.time_called))
    score = goal.standing(outcome.head.score)
    reached = goal.points is not None and max(score.values()) >= goal.points
    if after.over:
        if not reached and not _out_of_reach(goal, outcome.head, end):
            yield f"the game stopped at {score}, short of its goal: {goal}"
        yield from _winner_faults(goal, score, after.winner)
    elif after.score == outcome.head.score:  # Otherwise a new set has begun.
        if reached and score["a"] != score["b"]:  # Both sides can reach it in one end.
            yield f"the goal of {goal.points} is reached at {score}, but play goes on"
        elif goal.ends and end.result == "scored":
            yield from _count_faults(goal.ends, game.goal(after).ends, score)


def _out_of_reach(goal: Goal, head: State, last: End) -> bool:
    best = max(end.points for end in head.card if end.part == last.part)
    best, score = min(best, goal.most or best), goal.standing(head.score)
    lead = abs(score["a"] - score["b"])
    return goal.ends is not None and lead >= (goal.ends - 1) * max(best, 1)


def _count_faults(had: int, has: int | None, score: Mapping[Side, int]) -> Iterator[str]:
    if had == 1 and score["a"] != score["b"]:
        yield f"the last end was played and the score is {score}, but play goes on"
    if had > 1 and has != had - 1:
        yield f"a scored end did not count as one: goal() went from {had} ends left to {has}"


def _winner_faults(goal: Goal, score: Mapping[Side, int], winner: Side | None) -> Iterator[str]:
    if score["a"] != score["b"]:
        stake = goal.stakes[0 if score["a"] > score["b"] else 2]
        if winner and stake != (winner == "a"):
            yield f"side {winner} is the winner at {score}"
