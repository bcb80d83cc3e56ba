"""The choices that are not a scoring ball: calls, and work on the ground."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jackhigh import Advice, Candidate, Turn
from jackhigh_opponents.commentary import outcome, prize_endings, standing
from jackhigh_opponents.outlook import Outlook
from jackhigh_opponents.stakes import PRIZES, Stakes, scoring


def groundwork(turn: Turn, candidates: Sequence[Candidate]) -> Candidate | None:
    """Something to do to the ground before a ball is played, which costs nothing."""
    if turn.state.phase != "play" or not turn.game.living_ground:
        return None
    return next(
        (c for c in candidates if turn.game.shot(turn.state, c.choice.shot).style == "place"), None
    )


def call(turn: Turn, outlook: Outlook, candidate: Candidate) -> Advice:
    """A choice with no throw in it. In play, that is to leave the head as it lies."""
    worth = outlook.now(turn.state, np.random.default_rng(0)).to(turn.side)
    plain = Advice(
        choice=candidate.choice,
        text=candidate.text,
        why="It makes little difference.",
        win_chance=float(worth.win[0]),
        noise=0.0,
        expected_points=float(worth.points[0]),
        outcomes=(),
    )
    game, state = turn.game, turn.state
    if (
        state.phase != "play"
        or not game.decide(state, game.checked(state, candidate.choice), turn.rng).end
    ):
        return plain
    held = int(scoring(turn, np.array([standing(turn)]))[0])
    stakes = Stakes.of(turn, np.array([held]))
    decides = "".join(ending for ending, does in prize_endings(stakes) if does[0])
    chance = float(outlook.scored(np.array([held if turn.side == "a" else -held]))[0])
    return replace(
        plain,
        why=_left_as_it_lies(stakes),
        win_chance=chance if turn.side == "a" else 1 - chance,
        expected_points=float(held),
        outcomes=((outcome(held, over=True, dead=False) + decides, 1.0),),
    )


def _left_as_it_lies(stakes: Stakes) -> str:
    for prize in PRIZES:
        for verb, does in (("Wins", stakes.wins(prize)), ("Loses", stakes.loses(prize))):
            if does[0]:
                return f"{verb} the {prize}, by taking the head as it lies."
    return "Takes the head as it lies."
