"""How the balls look."""

import numpy as np
from numpy.typing import ArrayLike

from jackhigh import Ball, Floats
from jackhigh.scene import SIDE_COLOURS, Body
from jackhigh_bowls.shots import TURNS
from jackhigh_bowls.surface import is_toucher
from jackhigh_mechanisms import Bowl

WHITE = "#f7f7f2"


def body(ball: Ball) -> Body:
    if ball.side is None:
        return Body(ball.id, None, ball.centre, ball.radius, WHITE)
    heading, lean = ball.traits.get("heading", np.pi / 2), ball.traits.get("lean", 0.0)
    x, y, z, w = attitudes(TURNS[ball.traits.get("hand", "forehand")], heading, lean, 0.0).tolist()
    return Body(
        ball.id,
        ball.side,
        ball.centre,
        ball.radius,
        SIDE_COLOURS[ball.side],
        width=Bowl.width,
        marked_face=True,
        chalked=is_toucher(ball),
        attitude=(x, y, z, w),
    )


def attitudes(turn: ArrayLike, heading: ArrayLike, lean: ArrayLike, rolled: ArrayLike) -> Floats:
    """Quaternions for a bowl whose marked face is on the side that it turns and leans to."""
    yaw, roll = np.add(heading, np.multiply(turn, np.pi / 2)), np.multiply(turn, rolled)
    # Turns about z, y and x in that order, as (x, y, z, w). Every scene has one for each bowl.
    halves = np.array([yaw, lean, roll]) / 2
    (cz, cy, cx), (sz, sy, sx) = np.cos(halves), np.sin(halves)
    x, y = cz * cy * sx - sz * sy * cx, cz * sy * cx + sz * cy * sx
    z, w = sz * cy * cx - cz * sy * sx, cz * cy * cx + sz * sy * sx
    return np.stack([x, y, z, w], axis=-1)
