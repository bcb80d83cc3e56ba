"""Turning an aim that was made on one reading of the ground into an allowance on another."""

from contextlib import suppress

import numpy as np

from jackhigh import Choice, Delivery, Floats, Game, IllegalChoice, Match, Point, State
from jackhigh.living import allowing


def allowance_for(game: Game, state: State, choice: Choice, wanted: Delivery) -> Point:
    """The allowance with which `game` would aim this choice as `wanted`, or as near as it can."""

    def launch(allowance: Floats) -> Floats:
        aimed = game.aim(state, allowing(choice, (allowance[0], allowance[1])))
        return np.array([aimed.values[key] - wanted.values[key] for key in ("speed", "angle")])

    found, nudge = np.zeros(2), 0.02
    for _ in range(3):
        error = launch(found)
        slopes = np.column_stack([launch(found + step) - error for step in nudge * np.eye(2)])
        # A drive has one speed for any target, which leaves it no allowance in weight.
        found -= nudge * np.linalg.lstsq(slopes, error, rcond=1e-4)[0]
    right, further = found.round(3).tolist()
    return right, further


def as_marked(match: Match, choice: Choice, wanted: Delivery) -> Choice:
    """With the marker where the person who is up must put it, to deliver the shot as `wanted`."""
    with suppress(IllegalChoice):  # It looks out of reach, as the forecast will say.
        return allowing(choice, allowance_for(match.aiming_game(), match.state, choice, wanted))
    return choice
