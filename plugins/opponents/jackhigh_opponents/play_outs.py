"""Checking a glance by playing on in the real engine, with each side choosing its replies.

A play-out adds up its surprises: at each ball, what the chosen shot was worth over its tries, less
what the glance had said. Their mean is the glance's error, and luck all but cancels out of it.
"""

import math
from collections.abc import Sequence

import numpy as np

from jackhigh import Choice, Floats, IllegalChoice, States
from jackhigh_opponents.judge import RESULTS, Judge
from jackhigh_opponents.playing_on import cost, take_turns
from jackhigh_opponents.search import GLANCE, Search, Trial

MOST_BALLS = 4
"""A play-out stops after this many, and takes the glance's word for the rest."""
FEWEST = 3
"""With fewer play-outs for each shot, their scatter cannot be judged."""
PLENTY = 32
"""A budget for more than this is split between more play-outs and more thought in each."""
# As shares of how widely the end's result may still swing the game.
OWN_ERROR = GLANCE / 2
"""The part of a glance's error that one shot does not share with the others."""
HASTE = 0.03
"""What hasty replies, with no refining, may be out by."""


def worth_playing_out(search: Search, shots: int, budget: float) -> bool:
    """Whether there is a reply to play, and the budget for enough of them."""
    return bool(search.judge and _balls(search)) and _afforded(search, shots, budget) >= FEWEST


def _balls(search: Search) -> int:
    return min(sum(search.turn.state.in_hand.values()) - 1, MOST_BALLS)


def _afforded(search: Search, shots: int, budget: float) -> float:
    assert search.judge is not None
    return budget / shots / (1 + _balls(search) * cost(search.judge))


def play_outs(search: Search, trials: Sequence[Trial], budget: float) -> None:
    """Correct the figures of trials that have been played."""
    assert search.judge is not None
    afforded = _afforded(search, len(trials), budget)
    effort = max(int(math.sqrt(afforded / PLENTY)), 1)
    count = int(afforded / effort)
    try:
        surprises = _surprises(search, search.judge, trials, count, _balls(search), effort)
    except IllegalChoice:
        return  # This sport does not offer its stock shots at every turn, so the glance stands.
    side = search.turn.side
    worth = search.outlook.worth_of(surprises)
    wins, points = (each if side == "a" else -each for each in (worth.win, worth.points))
    swings = np.array([trial.swing for trial in trials])
    noises = wins.std(axis=1, ddof=1) / math.sqrt(count)
    noises = np.sqrt((noises**2 + np.mean(noises**2)) / 2) * (swings > 0) + 1e-12
    # Each shot's own surprise is believed as far as it stands out from its noise.
    scales = swings / max(swings.mean(), 1e-12)
    priors = np.maximum((OWN_ERROR * swings) ** 2, wins.mean(axis=1).var() - np.mean(noises**2))
    trust = priors / (priors + noises**2)
    shared_noises = scales * np.sqrt(np.mean(noises**2) / len(trials))
    for row, trial in enumerate(trials):
        trial.surprise, trial.surprise_points = (
            float(trust[row] * each[row].mean() + (1 - trust[row]) * scales[row] * each.mean())
            for each in (wins, points)
        )
        trial.doubt = math.hypot(
            math.sqrt(trust[row]) * noises[row],
            (1 - trust[row]) * shared_noises[row],
            HASTE * swings[row],
        )


def _surprises(
    search: Search, judge: Judge, trials: Sequence[Trial], count: int, balls: int, effort: int
) -> Floats:
    """(trials, count, results): the change that each play-out makes to the odds."""
    states, stakes = _first_balls(search, judge, trials, count), search.outlook.stakes
    rows, glance = np.arange(len(states)), judge.odds(states, stakes)
    surprises = np.zeros((len(states), len(RESULTS)))
    for _ in range(balls):
        if not (going := ~states.over).any():
            break
        rows = rows[going]
        turns = take_turns(judge, states[going], stakes, rows // count, search.turn.rng, effort)
        surprises[rows] += turns.odds - glance[going]
        states, glance = turns.states, turns.states_odds
    return surprises.reshape(len(trials), count, -1)


def _first_balls(search: Search, judge: Judge, trials: Sequence[Trial], count: int) -> States:
    game, state, hands = search.turn.game, search.turn.state, search.hands(count)
    assert state.jack is not None
    start = game.as_states(state)[np.zeros(count, np.int64)]
    parts = []
    for trial in trials:
        # With its launch values fixed, the target is only a formality.
        choice = Choice(trial.meant.shot, None, trial.meant.values)
        targets = np.tile(state.jack.at, (count, 1))
        parts.append(
            game.batch_across(start, choice, targets, judge.skills, hands.errors, hands.luck)
        )
    return States.joined(parts)
