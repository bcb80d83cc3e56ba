"""One ball and the boards, which are upright and do not give."""

import math

from jackhigh_mechanisms.engine.compiling import inlined
from jackhigh_mechanisms.engine.tables import contact, restitution
from jackhigh_mechanisms.restitution.table import DEAD_SPEED
from jackhigh_mechanisms.spheres.bodies import NOTHING, OUT, SIDE_BOARD, MovingBall, World

AGAINST = 1e-9
"""A ball this near to a board is against it."""


@inlined
def _board(body: MovingBall, world: World, board: int) -> tuple[float, float, float]:
    """The way to the right, left, far or near board, and the gap: infinite if there is none."""
    out = 1.0 - 2 * (board % 2)
    if board < 2:
        gap = world.half_width - body.radius - out * body.x
        return out, 0.0, gap if world.boards.sides else math.inf
    gap = (world.front - body.y if out > 0 else body.y - world.rear) - body.radius
    return 0.0, out, gap if world.boards.ends else math.inf


@inlined
def meet(body: MovingBall, world: World) -> int:
    """Bounce a ball from a board that it has reached, or put it out over one. Gives the event."""
    for board in range(4):
        x, y, gap = _board(body, world, board)
        if gap > AGAINST:
            continue
        closing = body.vx * x + body.vy * y
        if closing > 0 and body.z > world.boards.height:
            return OUT
        body.x, body.y = body.x + gap * x, body.y + gap * y
        if closing >= DEAD_SPEED:
            _rebound(body, world, board // 2, x, y)
            return SIDE_BOARD + board // 2
        if closing >= 0:
            # Too slow to bounce, and the board stops any spin that would drive it in again.
            inwards = max(body.wy * x - body.wx * y, 0.0)
            body.vx, body.vy = body.vx - closing * x, body.vy - closing * y
            body.wx, body.wy = body.wx + inwards * y, body.wy - inwards * x
    return NOTHING


@inlined
def _rebound(body: MovingBall, world: World, kind: int, x: float, y: float) -> None:
    """As between two balls, if the other were endlessly heavy and did not spin."""
    closing, radius = body.vx * x + body.vy * y, body.radius
    push = (1 + restitution(world.boards.restitutions[kind], closing)) * closing
    friction, grip, kept = contact(world.boards.contacts[kind], closing)
    # The slip of the point that touches: along the board, to the left of (x, y), and upwards.
    along = body.vy * x - body.vx * y + radius * body.wz
    up = body.vz + radius * (body.wx * y - body.wy * x)
    sticking = body.inertia / (1 + body.inertia)
    rub = min(friction * push / max(math.sqrt(along**2 + up**2), 1e-12), grip * sticking)
    along, up, lever = rub * along, rub * up, body.inertia * radius
    body.vx, body.vy = body.vx - push * x + along * y, body.vy - push * y - along * x
    body.vz -= up
    body.wx = kept * (body.wx - up * y / lever) - (1 - kept) * body.vy / radius
    body.wy = kept * (body.wy + up * x / lever) + (1 - kept) * body.vx / radius
    body.wz = kept * (body.wz - along / lever)


@inlined
def unblocked(body: MovingBall, world: World, way_x: float, way_y: float) -> tuple[float, float]:
    """A way to push the ball, less any part that is into a board on which it leans."""
    for board in range(4):
        x, y, gap = _board(body, world, board)
        if gap <= AGAINST and abs(body.vx * x + body.vy * y) <= AGAINST:
            into = max(way_x * x + way_y * y, 0.0)
            way_x, way_y = way_x - into * x, way_y - into * y
    return way_x, way_y


@inlined
def time_to_board(body: MovingBall, world: World) -> float:
    """When the ball next reaches a board. One that it leans on holds it up, without friction."""
    soonest = math.inf
    for board in range(4):
        x, y, gap = _board(body, world, board)
        closing, pull = body.vx * x + body.vy * y, body.ax * x + body.ay * y
        if gap <= AGAINST and abs(closing) <= AGAINST and pull > 0:
            turning = body.dwy * x - body.dwx * y
            body.ax, body.ay = body.ax - pull * x, body.ay - pull * y
            body.dwx, body.dwy = body.dwx + turning * y, body.dwy - turning * x
        elif gap < math.inf:
            soonest = min(soonest, _time_to_close(max(gap, 0.0), closing, pull))
    return soonest


@inlined
def _time_to_close(gap: float, closing: float, pull: float) -> float:
    """Each form is the one that is exact for a gap of 0."""
    squared = closing**2 + 2 * pull * gap
    if closing > 0 and squared > 0:
        return 2 * gap / (closing + math.sqrt(squared))
    return (math.sqrt(squared) - closing) / pull if pull > 0 else math.inf
