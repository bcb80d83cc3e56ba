"""One reply in each of many heads: the side to play tries its stock shots and takes the best."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackhigh import SIDES, Bools, Choice, Floats, Ints, States
from jackhigh_opponents.practice.error_samples import ErrorSamples
from jackhigh_opponents.valuing.evaluator import Evaluator

ROUNDS = ((None, 3), (4, 6), (2, 10), (1, 12))
"""How many stock shots each head keeps in each round, and how often it tries each."""
PRIOR_TRIES = 4
"""How a shot fared in heads like this one counts as much as this many tries in it."""


@dataclass(frozen=True, eq=False)
class Replies:
    """What the side to play made of each of n heads."""

    odds: Floats
    """(n, results) with the shot that it chose."""
    states: States
    states_odds: Floats
    """One try at each shot, from which to play on, and its odds at a glance."""


def reply_cost(evaluator: Evaluator, effort: int = 1) -> int:
    """The most deliveries that `choose_replies` simulates for one head."""
    most = max(len(repertoire.stock_shots) for repertoire in evaluator.repertoires)
    return effort * sum(min(kept or most, most) * tries for kept, tries in ROUNDS)


def choose_replies(
    evaluator: Evaluator,
    states: States,
    stakes: Floats,
    groups: Ints,
    rng: np.random.Generator,
    effort: int = 1,
) -> Replies:
    """Choose by successive halving in each head. Heads of one group learn from each other."""
    n, heads = len(states), np.arange(len(states))
    stakes, sign = np.broadcast_to(stakes, (n, stakes.shape[-1])), 1 - 2 * states.to_play
    counts = np.array([len(repertoire.stock_shots) for repertoire in evaluator.repertoires])
    alive = np.arange(counts.max()) < counts[states.to_play, None]
    totals, tried = np.zeros((2, *alive.shape))
    late_odds, late_tries = np.zeros((*alive.shape, stakes.shape[1])), 0
    merits = np.zeros(alive.shape)
    alike = np.unique(
        (groups * 2 + states.to_play) * 2 + (states.lead * sign > 0), return_inverse=True
    )[1]
    for kept, tries in ROUNDS:
        if kept:
            alive &= (-np.where(alive, merits, -np.inf)).argsort(axis=1).argsort(axis=1) < kept
        head, shot = np.nonzero(alive)
        after = play_stock_shots(evaluator, states, head, shot, tries * effort, rng)
        glance = evaluator.odds(after, stakes[head].repeat(tries * effort, axis=0))
        odds = glance.reshape(len(head), tries * effort, -1).sum(axis=1)
        totals[head, shot] += (odds * stakes[head]).sum(axis=1) * sign[head]
        tried[head, shot] += tries * effort
        if not kept:
            prior = _prior(totals / np.maximum(tried, 1), alive, alike)
        merits = (totals + PRIOR_TRIES * prior) / (tried + PRIOR_TRIES)
        # Early rounds would flatter the winner. The luck left in the late ones offsets the
        # better shots that so short a search misses.
        if kept and kept <= 2:
            late_odds[head, shot] += odds
            late_tries += tries * effort
    chosen = late_odds[heads, shot] / late_tries
    going_on = heads * tries * effort + rng.integers(tries * effort, size=n)
    after, glance = after[going_on], glance[going_on]
    # With nobody left to answer, a side may throw its balls away.
    lies = evaluator.as_they_lie(states)
    left_alone = (states.in_hand.min(axis=1) == 0) & (states.lead * sign > 0)
    left_alone &= ((lies - chosen) * stakes).sum(axis=1) * sign > 0
    chosen[left_alone], after.over[left_alone] = lies[left_alone], True
    return Replies(chosen, after, glance)


def _prior(means: Floats, offered: Bools, alike: Ints) -> Floats:
    """What each shot should be worth in each head, from the head's level and the shot's record."""
    levels = (means * offered).sum(axis=1, keepdims=True) / offered.sum(axis=1, keepdims=True)
    members = np.arange(alike.max() + 1)[:, None] == alike
    records = members @ (means - levels) / members.sum(axis=1, keepdims=True)
    return np.asarray(levels + records[alike])


def play_stock_shots(
    evaluator: Evaluator,
    states: States,
    head: Ints,
    shot: Ints,
    tries: int,
    rng: np.random.Generator,
    steadiness: float = 1.0,
) -> States:
    """So many tries at each pair of a head and a stock shot. A head's shots share errors."""
    samples = ErrorSamples.evenly_spread_many(evaluator.game, len(states), tries, rng)
    jack, rival = _targets(states)
    targets, by_choice = np.empty(len(head), np.complex128), defaultdict[Choice, list[Ints]](list)
    for side, repertoire in enumerate(evaluator.repertoires):
        for index, each in enumerate(repertoire.stock_shots):
            if len(pairs := np.flatnonzero((states.to_play[head] == side) & (shot == index))):
                spot = (rival if each.purpose == "remove" else jack)[head[pairs]]
                across = np.where(spot.real < 0, -each.offset.real, each.offset.real)
                targets[pairs] = spot + across + 1j * each.offset.imag
                by_choice[each.choice].append(pairs)
    parts, order = [], []
    for choice, lists in by_choice.items():
        order.append(pairs := np.concatenate(lists))
        rows, at = head[pairs], targets[pairs].repeat(tries)
        errors = samples.errors[:, rows].reshape(len(samples.errors), -1) / steadiness
        parts.append(
            evaluator.game.batch_across(
                states[rows.repeat(tries)], choice, np.column_stack([at.real, at.imag]),
                evaluator.skills, errors, samples.luck[rows].ravel(),
            )
        )  # fmt: skip
    back = np.concatenate(order).argsort()[:, None] * tries + np.arange(tries)
    return States.joined(parts)[back.ravel()]


def _targets(states: States) -> tuple[NDArray[Any], NDArray[Any]]:
    """As x + iy: the jack, and the best ball of the side that is not to play, if it has one."""
    theirs = np.array([side == SIDES[1] for side in states.sides]) != states.to_play[:, None]
    gaps = np.where(theirs, states.gaps, np.inf)
    best = states.balls[np.arange(len(states)), gaps.argmin(axis=1)]
    rival = np.where(np.isfinite(gaps.min(axis=1, keepdims=True)), best, states.jack)
    return states.jack[:, 0] + 1j * states.jack[:, 1], rival[:, 0] + 1j * rival[:, 1]
