"""The choices that are not a scoring ball: the jack's length, and calls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jackhigh import Advice, Candidate, State, Turn
from jackhigh_opponents.commentary import outcome, standing
from jackhigh_opponents.outlook import Outlook
from jackhigh_opponents.search import Search
from jackhigh_opponents.stakes import PRIZES, Stakes
from jackhigh_opponents.temperament import abilities

TRIES = 6
# A miss hands the choice of length to the other side, which is reckoned to cost this much.
MISS = 0.003


def lengths(search: Search) -> list[Advice]:
    """Each delivery of the jack, by how the two sides' form compares at its length."""
    turn, seed = search.turn, search.seed()
    game, hands, found = turn.game, search.hands(TRIES), []
    for trial in search.trials(c for c in game.candidates(turn.state) if c.purpose == "open"):
        exact = game.deliver(turn.state, trial.meant, turn.rng).state
        tries = search.scatter(trial, hands)
        results = [game.deliver(turn.state, tries[index], turn.rng).state for index in range(TRIES)]
        good = float(np.mean([_is_set(state) for state in results]))
        outlook = Outlook(game, exact, abilities(turn))
        worth = outlook.now(exact, np.random.default_rng(seed)).to(turn.side)
        points = float(worth.points[0])
        found.append(
            Advice(
                choice=trial.candidate.choice,
                text=trial.candidate.text,
                why=f"At this length an end is worth {points:+z.1f} to you.",
                win_chance=max(float(worth.win[0]) - MISS * (1 - good), 0.0),
                noise=MISS,
                expected_points=points,
                outcomes=(("a good length", good), ("a miss", 1 - good)),
            )
        )
    return sorted(found, key=lambda advice: -advice.win_chance)


def groundwork(turn: Turn, candidates: Sequence[Candidate]) -> Candidate | None:
    """Something to do to the ground before a ball is played, which costs nothing."""
    if turn.state.phase != "play" or not turn.game.living_ground:
        return None
    return next(
        (c for c in candidates if turn.game.shot(turn.state, c.choice.shot).style == "place"), None
    )


def _is_set(state: State) -> bool:
    return state.phase == "play"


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
    held = standing(turn)
    chance = float(outlook.scored(np.array([held if turn.side == "a" else -held]))[0])
    return replace(
        plain,
        why=_left_as_it_lies(turn, held),
        win_chance=chance if turn.side == "a" else 1 - chance,
        expected_points=float(held),
        outcomes=((outcome(held, over=True, dead=False), 1.0),),
    )


def _left_as_it_lies(turn: Turn, held: int) -> str:
    stakes = Stakes.of(turn, np.array([held]))
    for prize in PRIZES:
        for verb, does in (("Wins", stakes.wins(prize)), ("Loses", stakes.loses(prize))):
            if does[0]:
                return f"{verb} the {prize}, by taking the head as it lies."
    return "Takes the head as it lies."
