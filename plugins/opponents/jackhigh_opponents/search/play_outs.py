"""Play-outs: the balls after a shot are played in the real engine, to correct its glance.

A play-out adds up, at each ball, what the chosen reply was worth over its tries, less what the
glance had said. The mean of these sums is the glance's error, with little luck left in it.
"""

import math
from collections.abc import Sequence

import numpy as np

from jackhigh import Choice, Floats, IllegalChoice, States
from jackhigh_opponents.search.replies import choose_replies, reply_cost
from jackhigh_opponents.search.trials import GLANCE_ERROR, Search, Trial
from jackhigh_opponents.temperament import abilities
from jackhigh_opponents.valuing.evaluator import Evaluator

MOST_BALLS = 4
"""A play-out stops after this many, and takes the glance's word for the rest."""
FEWEST = 3
"""With fewer play-outs for each shot, their scatter cannot be judged."""
ENOUGH = 32
"""A budget for more than this is split between more play-outs and more thought in each."""
# As shares of how widely the end's result may still swing the game.
OWN_ERROR = GLANCE_ERROR / 2
"""The part of a glance's error that one shot does not share with the others."""
HASTY_REPLY_ERROR = 0.03
"""What hasty replies, with no refining, may be out by."""


def can_play_out(search: Search, shots: int, budget: float) -> bool:
    """Whether there is a reply to play, and the budget for enough of them."""
    return bool(search.evaluator and _depth(search)) and _afforded(search, shots, budget) >= FEWEST


def _depth(search: Search) -> int:
    return min(sum(search.turn.state.in_hand.values()) - 1, MOST_BALLS)


def _afforded(search: Search, shots: int, budget: float) -> float:
    assert search.evaluator is not None
    return budget / shots / (1 + _depth(search) * reply_cost(search.evaluator))


def correct_by_play_outs(search: Search, trials: Sequence[Trial], budget: float) -> None:
    """Correct the figures of trials that have been played."""
    assert search.evaluator is not None
    afforded = _afforded(search, len(trials), budget)
    effort = max(int(math.sqrt(afforded / ENOUGH)), 1)
    count = int(afforded / effort)
    try:
        corrections = _corrections(search, search.evaluator, trials, count, effort)
    except IllegalChoice:
        return  # This sport does not offer its stock shots at every turn, so the glance stands.
    side = search.turn.side
    worth = search.end_values.worth_of(corrections)
    wins, points = (each if side == "a" else -each for each in (worth.win, worth.points))
    swings = np.array([trial.swing for trial in trials])
    noises = wins.std(axis=1, ddof=1) / math.sqrt(count)
    noises = np.sqrt((noises**2 + np.mean(noises**2)) / 2) * (swings > 0) + 1e-12
    # Each shot's own correction is believed as far as it stands out from its noise.
    scales = swings / max(swings.mean(), 1e-12)
    priors = np.maximum((OWN_ERROR * swings) ** 2, wins.mean(axis=1).var() - np.mean(noises**2))
    trust = priors / (priors + noises**2)
    shared_noises = scales * np.sqrt(np.mean(noises**2) / len(trials))
    for row, trial in enumerate(trials):
        trial.correction, trial.points_correction = (
            float(trust[row] * each[row].mean() + (1 - trust[row]) * scales[row] * each.mean())
            for each in (wins, points)
        )
        trial.valuation_error = math.hypot(
            math.sqrt(trust[row]) * noises[row],
            (1 - trust[row]) * shared_noises[row],
            HASTY_REPLY_ERROR * swings[row],
        )


def _corrections(
    search: Search, evaluator: Evaluator, trials: Sequence[Trial], count: int, effort: int
) -> Floats:
    """(trials, count, results): the change that each play-out makes to the odds."""
    states, stakes = _first_balls(search, trials, count), search.end_values.stakes
    rows, glance = np.arange(len(states)), evaluator.odds(states, stakes)
    corrections = np.zeros_like(glance)
    for _ in range(_depth(search)):
        if not (going := ~states.over).any():
            break
        rows = rows[going]
        replies = choose_replies(
            evaluator, states[going], stakes, rows // count, search.turn.rng, effort
        )
        corrections[rows] += replies.odds - glance[going]
        states, glance = replies.states, replies.states_odds
    return corrections.reshape(len(trials), count, -1)


def _first_balls(search: Search, trials: Sequence[Trial], count: int) -> States:
    game, state, samples = search.turn.game, search.turn.state, search.error_samples(count)
    assert state.jack is not None
    start = game.as_states(state)[np.zeros(count, np.int64)]
    targets, skills, parts = np.tile(state.jack.at, (count, 1)), abilities(search.turn), []
    for trial in trials:
        # With its launch values fixed, the target is only a formality.
        choice = Choice(trial.meant.shot, None, trial.meant.values)
        parts.append(
            game.batch_across(start, choice, targets, skills, samples.errors, samples.luck)
        )
    return States.joined(parts)
