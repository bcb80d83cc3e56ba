"""What is worth a second look: the shots that a crowd would cheer, and a close measure."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from jackhigh import Action, Ball, Count, Game, Outcome, Side, State, label
from jackhigh.errors import blame
from jackhigh.messages import nmsg
from jackhigh_play.showing.counting import counting_balls

Measured: TypeAlias = tuple[Ball, float]

BEST = 5
"""How many moments of a game are replayed."""
DECIDING = 3
CLOSE = 0.02
"""Two balls whose gaps differ by less than this many metres cannot be told apart by eye."""


class Highlight(NamedTuple):
    place: int
    """How many actions came before it."""
    before: State
    action: Action
    name: str


def cheered(game: Game, before: State, outcome: Outcome) -> list[str]:
    """The names of an outcome's moments, loudest first."""
    with blame(f"sport '{game.sport.name}'"):
        return [moment.name for moment in game.crowd_moments(before, outcome)]


def best_moments(game: Game, start: State, actions: Sequence[Action]) -> list[Highlight]:
    """The loudest few, in the order in which they were played."""
    found, before = [], start
    with blame(f"sport '{game.sport.name}'"):
        for place, action in enumerate(actions):
            for moment in game.crowd_moments(before, action.outcome)[:1]:
                found.append((moment.cheer, Highlight(place, before, action, moment.name)))
            before = action.outcome.state
    loudest = sorted(found, key=lambda pair: -pair[0])[:BEST]
    return sorted((highlight for _, highlight in loudest), key=lambda each: each.place)


def deciding_shots(game: Game, start: State, actions: Sequence[Action]) -> list[Highlight]:
    """The few that made the most difference to a count, and were not undone, in their order."""
    befores = [start, *(action.outcome.state for action in actions)]
    found: list[tuple[int, Highlight]] = []
    with blame(f"sport '{game.sport.name}'"):
        # Backwards through each end, with the least lead that its winner had from then on.
        side, kept = None, 0
        for place, action in reversed(list(enumerate(actions))):
            before, outcome = befores[place], action.outcome
            if outcome.end:
                side, kept = outcome.end.side, outcome.end.points - outcome.end.other_points
            if side is None or not action.delivery or before.phase != "play":
                continue
            kept = min(kept, _lead(game, outcome.head, side))
            if before.balls and (gain := kept - _lead(game, before, side)) > 0:
                name = nmsg(
                    "A swing of {n} to {side}", "A swing of {n} to {side}", gain, side=label(side)
                )
                found.append((gain, Highlight(place, before, action, name)))
    greatest = sorted(found, key=lambda pair: -pair[0])[:DECIDING]
    return sorted((highlight for _, highlight in greatest), key=lambda each: each.place)


def _lead(game: Game, head: State, side: Side) -> int:
    return game.count(head).lead * (1 if side == "a" else -1)


def close_measure(game: Game, outcome: Outcome) -> tuple[Measured, ...]:
    """The two balls, with their gaps, on which the count of a finished end hangs; or none."""
    if outcome.end is None or outcome.end.result == "dead" or outcome.head.jack is None:
        return ()
    count = game.count(outcome.head)
    # An end that is not counted, such as a trial, is not measured either.
    counted = any(count.score.values()) == any(outcome.end.score.values())
    gaps = count.gaps if counted else ()
    if game.scorer.scores_both_sides:
        return _closest_place(game, count) if counted else ()
    rival = next((pair for pair in gaps if pair[0].side != gaps[0][0].side), None)
    if rival is None:
        return ()
    holders = (pair for pair in gaps if pair[0].side != rival[0].side)
    nearest = min(holders, key=lambda pair: abs(pair[1] - rival[1]))
    if abs(nearest[1] - rival[1]) >= CLOSE:
        return ()
    return _by_side(nearest, rival)


def _closest_place(game: Game, count: Count) -> tuple[Measured, ...]:
    """Of two rivals that are next in order, the closest pair with a place that scores at stake."""
    counting, pairs = counting_balls(game, count), []
    for place, (nearer, further) in enumerate(pairwise(count.gaps)):
        apart = further[1] - nearer[1]
        at_stake = place < counting or (place == counting and apart <= game.tolerance)
        if at_stake and nearer[0].side != further[0].side and apart < CLOSE:
            pairs.append((apart, place))
    return _by_side(*count.gaps[min(pairs)[1] :][:2]) if pairs else ()


def _by_side(*pairs: Measured) -> tuple[Measured, ...]:
    """So that the order of the tapes does not give the verdict away."""
    return tuple(sorted(pairs, key=lambda pair: str(pair[0].side)))
