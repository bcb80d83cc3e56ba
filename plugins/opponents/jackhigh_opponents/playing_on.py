"""The next ball of many heads, in the real engine, with each side choosing its own shot."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackhigh import SIDES, Bools, Choice, Floats, Ints, States
from jackhigh_opponents.hands import Hands
from jackhigh_opponents.judge import RESULTS, Judge, as_they_lie

ROUNDS = ((None, 3), (4, 6), (2, 10), (1, 12))
"""How many ideas each head keeps in each round, and how often it tries each."""
HEARSAY = 4
"""How an idea fared in heads like this one counts as much as this many tries in it."""


@dataclass(frozen=True, eq=False)
class Turns:
    """What the side to play made of each of n heads."""

    odds: Floats
    """(n, results) with the shot that it chose."""
    states: States
    states_odds: Floats
    """One try at each shot, from which to play on, and its odds at a glance."""


def cost(judge: Judge, effort: int = 1) -> int:
    """The most deliveries that `take_turns` simulates for one head."""
    ideas = max(len(player.ideas) for player in judge.around.players)
    return effort * sum(min(kept or ideas, ideas) * tries for kept, tries in ROUNDS)


def take_turns(
    judge: Judge,
    states: States,
    stakes: Floats,
    groups: Ints,
    rng: np.random.Generator,
    effort: int = 1,
) -> Turns:
    """Choose by successive halving in each head. Heads of one group learn from each other."""
    n, heads = len(states), np.arange(len(states))
    stakes, sign = np.broadcast_to(stakes, (n, len(RESULTS))), 1 - 2 * states.to_play
    counts = np.array([len(player.ideas) for player in judge.around.players])
    alive = np.arange(counts.max()) < counts[states.to_play, None]
    totals, tried = np.zeros((2, *alive.shape))
    late_odds, late_tries = np.zeros((*alive.shape, len(RESULTS))), 0
    merits = np.zeros(alive.shape)
    alike = np.unique(
        (groups * 2 + states.to_play) * 2 + (states.lead * sign > 0), return_inverse=True
    )[1]
    for kept, tries in ROUNDS:
        if kept:
            alive &= (-np.where(alive, merits, -np.inf)).argsort(axis=1).argsort(axis=1) < kept
        head, idea = np.nonzero(alive)
        after = play_ideas(judge, states, head, idea, tries * effort, rng)
        glance = judge.odds(after, stakes[head].repeat(tries * effort, axis=0))
        odds = glance.reshape(len(head), tries * effort, -1).sum(axis=1)
        totals[head, idea] += (odds * stakes[head]).sum(axis=1) * sign[head]
        tried[head, idea] += tries * effort
        if not kept:
            hearsay = _hearsay(totals / np.maximum(tried, 1), alive, alike)
        merits = (totals + HEARSAY * hearsay) / (tried + HEARSAY)
        # Early rounds would flatter the winner. The luck left in the late ones offsets the
        # better shots that so short a search misses.
        if kept and kept <= 2:
            late_odds[head, idea] += odds
            late_tries += tries * effort
    chosen = late_odds[heads, idea] / late_tries
    going_on = heads * tries * effort + rng.integers(tries * effort, size=n)
    after, glance = after[going_on], glance[going_on]
    # With nobody left to answer, a side may throw its balls away.
    lies = as_they_lie(states)
    left_alone = (states.in_hand.min(axis=1) == 0) & (states.lead * sign > 0)
    left_alone &= ((lies - chosen) * stakes).sum(axis=1) * sign > 0
    chosen[left_alone], after.over[left_alone] = lies[left_alone], True
    return Turns(chosen, after, glance)


def _hearsay(means: Floats, offered: Bools, alike: Ints) -> Floats:
    """What each idea should be worth in each head, from the head's level and the idea's record."""
    levels = (means * offered).sum(axis=1, keepdims=True) / offered.sum(axis=1, keepdims=True)
    members = np.arange(alike.max() + 1)[:, None] == alike
    records = members @ (means - levels) / members.sum(axis=1, keepdims=True)
    return np.asarray(levels + records[alike])


def play_ideas(
    judge: Judge,
    states: States,
    head: Ints,
    idea: Ints,
    tries: int,
    rng: np.random.Generator,
    steadiness: float = 1.0,
) -> States:
    """So many tries at each pair of a head and an idea. Those of one head share their errors."""
    hands = Hands.evenly_spread_many(judge.game, len(states), tries, rng)
    jack, rival = _targets(states)
    targets, by_choice = np.empty(len(head), np.complex128), defaultdict[Choice, list[Ints]](list)
    for side, player in enumerate(judge.around.players):
        for index, each in enumerate(player.ideas):
            if len(pairs := np.flatnonzero((states.to_play[head] == side) & (idea == index))):
                spot = (rival if each.purpose == "remove" else jack)[head[pairs]]
                across = np.where(spot.real < 0, -each.offset.real, each.offset.real)
                targets[pairs] = spot + across + 1j * each.offset.imag
                by_choice[each.choice].append(pairs)
    parts, order = [], []
    for choice, lists in by_choice.items():
        order.append(pairs := np.concatenate(lists))
        rows, at = head[pairs], targets[pairs].repeat(tries)
        errors = hands.errors[:, rows].reshape(len(hands.errors), -1) / steadiness
        parts.append(
            judge.game.batch_across(
                states[rows.repeat(tries)], choice, np.column_stack([at.real, at.imag]),
                judge.skills, errors, hands.luck[rows].ravel(),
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
