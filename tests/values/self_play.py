"""Heads from ends that the quick policy plays against itself, each with the odds that followed."""

from dataclasses import replace
from functools import cache

import numpy as np

from jackhigh import SIDES, Goal, Registry, States
from jackhigh.positions import bare_head
from jackhigh_opponents.practice.form import practice_game
from jackhigh_opponents.search.replies import choose_replies, play_stock_shots
from jackhigh_opponents.valuing.end_odds import end_odds, one_sided
from jackhigh_opponents.valuing.end_values import POINT_BONUS
from jackhigh_opponents.valuing.evaluator import RESULTS, Evaluator, for_side_to_play
from jackhigh_opponents.valuing.game_odds import chances_after, game_chances

CONDITIONS = {
    "bowls": {
        "format": ["singles"] * 7 + ["pairs", "triples"],
        "venue": ["ideal", "ideal", "ideal", "club", "club", "championship", "village"],
        "pace": [None, None, 11, 17],
        "respot": [None] * 5 + ["three"],
    },
    "petanque": {
        "format": ["singles", "singles", "doubles"],
        "venue": ["ideal", "ideal", "ideal", "club", "club", "championship", "village"],
        "terrain": [None, None, None, "hard", "soft"],
    },
}
LEVELS = (1, 2.5, 4, 4, 5.5, 7, 7, 7, 8.5, 10, 10)
ENDS = 64
"""How many ends are played side by side in the same conditions."""
WHIMS = 0.2
"""The share of balls that are any shot at all, from a steadier hand, so that odd heads come up."""
TRACE = 0.7
"""Sutton's λ: how much of each later ball's correction is passed back to a head."""
registry, first_head = cache(Registry), cache(bare_head)


@cache
def game_for(sport, settings):
    return practice_game(registry().game(sport, dict(settings)))


def any_end(sport, rng):
    """A game, its skills, and the state before an end's first ball."""
    drawn = {key: values[rng.integers(len(values))] for key, values in CONDITIONS[sport].items()}
    game = game_for(sport, tuple((key, value) for key, value in drawn.items() if value))
    level = float(rng.choice(LEVELS))
    rival = level if rng.random() < 0.6 else float(rng.choice(LEVELS))
    state = first_head(game)
    (x, y), scene = state.origin, game.scene(state)
    length = min((state.jack.y - y) * rng.uniform(0.8, 1.25), 0.95 * (scene.high[1] - y))
    y += rng.uniform(0, 0.95 * (scene.high[1] - y) - length) * rng.integers(2)
    hands, nil = dict.fromkeys(SIDES, game.balls_each), dict.fromkeys(SIDES, 0)
    state = replace(state, origin=(x, y), in_hand=hands, score=nil)
    state = replace(state, jack=game.ball("jack", None, (x, y + length), {}))
    return game, {"a": level, "b": rival}, state


def any_stakes(game, skills, rng):
    """At any score, and often at one where this end may settle the game."""
    close = rng.integers(1, (5, 5) if rng.random() < 0.5 else (13, 13))
    goal, score = Goal(points=13), dict(zip(SIDES, (13 - close).tolist(), strict=True))
    if rng.random() < 0.2:
        goal, score = Goal(ends=int(rng.integers(1, 4))), {"a": int(rng.integers(7)), "b": 3}
    odds = end_odds(practice_game(game), (skills["a"], skills["b"]))
    after, before = game_chances(odds, goal, score)
    wins = np.where(RESULTS, chances_after(after, one_sided(RESULTS)), before)
    return wins + POINT_BONUS * RESULTS


def play_ends(sport, layers, seed):
    """Features, what is ruled out, the odds that followed, the stakes and the balls left."""
    rng = np.random.default_rng(seed)
    game, skills, state = any_end(sport, rng)
    evaluator = replace(Evaluator.of(game, state, skills), layers=layers)
    states = game.as_states(state)[np.zeros(ENDS, int)]
    states.jack[:, 0] += rng.normal(0, 0.6, ENDS).clip(-1.5, 1.5) * (rng.random(ENDS) < 0.4)
    stakes, steps = np.array([any_stakes(game, skills, rng) for _ in range(ENDS)]), []
    while len(states):
        n = len(states)
        replies = choose_replies(evaluator, states, stakes, np.zeros(n, int), rng)
        whim = rng.random(n) < WHIMS
        after = replies.states
        if whim.any():
            counts = np.array([len(p.stock_shots) for p in evaluator.repertoires])[
                states.to_play[whim]
            ]
            stock_shots = rng.integers(counts) * rng.integers(2, size=len(counts))
            odd = play_stock_shots(
                evaluator, states, np.flatnonzero(whim), stock_shots, 1, rng, steadiness=2.5
            )
            after = States.joined([after, odd])[np.where(whim, n + whim.cumsum() - 1, np.arange(n))]
        steps.append((states, stakes, replies, whim, ~after.over))
        states, stakes = after[~after.over], stakes[~after.over]
    found, later = [], np.zeros((0, len(RESULTS)))
    for states, stakes, replies, whim, going in reversed(steps):
        correction = np.zeros_like(replies.odds)
        correction[going] = later - replies.states_odds[going]
        later = replies.odds + TRACE * correction * ~whim[:, None]
        own = [for_side_to_play(states, each) for each in (later, stakes)]
        found.append((*evaluator.inputs(states, stakes), *own, states.in_hand.sum(axis=1)))
    columns = [np.concatenate(column).astype(np.float32) for column in zip(*found, strict=True)]
    return evaluator.repertoires[0].behind_plays, columns
