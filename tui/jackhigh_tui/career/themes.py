"""What a shot is for, told from where it is aimed and from what it does when it comes off."""

import math

import numpy as np

from jackhigh import Choice, Turn

TRIES = 256
AWAY = 6
"""A spot or a jack is away from the head at this many balls' widths."""
TITLES = {
    "way-in": "Find the way in",
    "cover": "Cover the back",
    "block": "Block",
    "take-out": "Take out",
    "trail": "Move the {jack}",
    "kill": "Kill the end",
    "jack-out": "Put the {jack} out to score",
    "leave": "Leave the head",
}


def theme_of(turn: Turn, choice: Choice) -> str:
    """One of `TITLES`."""
    game, state = turn.game, turn.state
    shot = game.shot(state, choice.shot)
    if not (shot.thrown and choice.at and state.jack):
        return "leave"
    away = AWAY * game.ball("a1", "a", choice.at, {}).diameter
    if shot.style != "strike":
        beyond = math.dist(state.origin, choice.at) - math.dist(state.origin, state.jack.at)
        return "cover" if beyond > away else "block" if beyond < -away else "way-in"
    rng = np.random.default_rng(0)
    heads = game.batch(state, game.scatter(state, game.aim(state, choice), turn.level, rng, TRIES))
    sign, count = 1 if turn.side == "a" else -1, game.count(state)
    lead, held = heads.lead * sign, count.points * (1 if count.holder == turn.side else -1)
    dead = np.isnan(heads.jack[:, 0])
    moved = np.linalg.norm(heads.jack[:, :2] - state.jack.at, axis=1) > away
    kinds = {
        "take-out": ~dead & ~moved,
        "trail": moved,
        "kill": dead & (lead == 0),
        "jack-out": dead & (lead > 0),
    }
    return max(kinds, key=lambda kind: np.sum(kinds[kind] & (lead > held)))
