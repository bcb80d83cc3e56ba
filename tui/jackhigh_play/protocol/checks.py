"""What must hold of a stranger's message for a screen to draw it, and to draw it quickly."""

import math
import re
from collections.abc import Callable, Collection
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from jackhigh import SIDES, End
from jackhigh.messages import Message, work_of
from jackhigh.scene import Area, Body, Box, GroundMap, Line, Marker, Motion, Preview, Scene
from jackhigh_play.protocol import online, views
from jackhigh_play.protocol.swing import Swing

FURTHEST = 1000.0
"""No place, length or time is larger, and no path is longer."""
MOST, MOST_POINTS, MOST_BALLS = 1000, 20_000, 100
"""In a list; in a path, a motion or a bed of stones; and on the ground."""
LONGEST_NAME = 400
BEST_MARK = 5
COLOUR = re.compile("#[0-9a-fA-F]{6}")


def check(value: object, most: int = MOST) -> None:
    """Raises `ValueError`. A shared scene is checked as it is read, since its ground comes once."""
    if isinstance(value, float):
        sound = abs(value) <= FURTHEST
    elif isinstance(value, str):
        sound = isinstance(value, Message) or (len(value) <= MOST and value.isprintable())
    elif isinstance(value, int):
        sound = abs(value) <= 2**53
    elif isinstance(value, np.ndarray):
        sound = bool((np.abs(value) <= FURTHEST).all())
    elif isinstance(value, tuple | dict):
        points = isinstance(value, tuple) and value and isinstance(value[0], tuple)
        if sound := len(value) <= (MOST_POINTS if points else most):
            for each in value.items() if isinstance(value, dict) else value:
                check(each)
    else:
        for name in _fields(type(value)):  # type: ignore[arg-type]
            check(getattr(value, name))
        sound = bool(_RULES.get(type(value), lambda _: True)(value))
    if not sound:
        raise ValueError(f"an impossible {type(value).__name__}")


@cache
def _fields(kind: Any) -> tuple[str, ...]:
    if kind is online.GameRecord:
        return ()  # It has a reader of its own.
    return tuple(getattr(kind, "__struct_fields__", getattr(kind, "__dataclass_fields__", ())))


def _counts(*counts: float) -> bool:
    return all(0 <= count <= MOST for count in counts)


def _both_sides(*tables: Collection[str]) -> bool:
    return all(len(table) == len(SIDES) for table in tables)


def _length(path: Any) -> float:
    return sum(math.dist(*pair) for pair in pairwise(path))


def _paths(*paths: Any) -> bool:
    return all(_length(path) <= FURTHEST for path in paths)


def _rectangle(of: Scene | GroundMap) -> bool:
    return bool(np.subtract(of.high, of.low).min() >= 0.1)


def _coloured(thing: Any) -> object:
    return COLOUR.fullmatch(thing.colour)


def _scene(scene: Scene) -> object:
    drawn = sum(_length(line.points) for line in scene.lines)
    drawn += sum(math.tau * marker.radius for marker in scene.markers)
    few = len(scene.bodies) <= MOST_BALLS and drawn <= 2 * FURTHEST
    return few and _rectangle(scene) and 0.05 <= scene.reach <= 100 and COLOUR.fullmatch(scene.sky)


def _ground(ground: GroundMap) -> bool:
    shape, layers = ground.height.shape, (ground.height, ground.drag, ground.softness)
    alike = all(layer.shape == shape and layer.dtype != bool for layer in layers)
    fits = alike and len(shape) == 2 and min(shape) >= 2 and _rectangle(ground)
    return fits and bool(ground.softness.min() >= 0)


def _motion(motion: Motion) -> bool:
    times, balls = motion.times, len(motion.bodies)
    shape = times.size, balls
    shapes = times.shape, motion.centres.shape, motion.attitudes.shape, motion.visible.shape
    return bool(
        shapes == (shape[:1], (*shape, 3), (*shape, 4), shape)
        and 0 < balls <= MOST_BALLS
        and 0 < times.size <= MOST_POINTS
        and [a.dtype == bool for a in (times, motion.centres, motion.visible)] == [0, 0, 1]
        and np.diff(times, prepend=0).min() >= 0
        and np.linalg.norm(np.diff(motion.centres[:, -1], axis=0), axis=1).sum() <= FURTHEST
    )


def _trace(trace: views.Trace) -> bool:
    paths = trace.ran, trace.expected
    flat = all(p.shape[1:] == (2,) and 0 < len(p) <= MOST_POINTS and p.dtype != bool for p in paths)
    return flat and _paths(*(path.tolist() for path in paths))


def _oval(oval: views.Oval) -> bool:
    shapes = oval.centre.shape, oval.axes.shape
    return shapes == ((2,), (2, 2)) and bool(abs(np.linalg.det(oval.axes)) > 1e-12)


def _heat(heat: views.Heat) -> bool:
    shapes = heat.xs.shape, heat.ys.shape, heat.values.shape
    rows, columns = heat.xs.size, heat.ys.size
    return shapes == ((rows,), (columns,), (rows, columns)) and 0 < rows * columns <= MOST_POINTS


def _heading(heading: views.Heading) -> bool:
    # A name that named a side would be rendered for ever. Any such counts for more than this.
    short = all(work_of(name) <= LONGEST_NAME for name in heading.names.values())
    sides = heading.sides in (SIDES[:1], tuple(SIDES))
    return short and sides and _both_sides(heading.names) and _counts(heading.balls_each)


def _board(board: views.Board) -> bool:
    counts = *board.score.values(), *board.in_hand.values()
    few = len(board.tapes) <= MOST_BALLS
    return few and _both_sides(board.score, board.in_hand) and _counts(*counts)


def _sheet(sheet: views.Sheet) -> bool:
    marks = all(0 <= points <= BEST_MARK for points in sheet.points)
    fits = len(sheet.points) <= sheet.count <= MOST_BALLS
    return marks and fits and bool(sheet.points or not sheet.banner)


def _swing(swing: Swing) -> bool:
    first, second = swing.marks
    return 0.1 <= first < second <= 10 and len(swing.presses) <= len(swing.marks)


def _summary(summary: online.GameSummary) -> bool:
    return bool(summary.names) and summary.names.keys() == summary.score.keys()


_RULES: dict[type, Callable[[Any], object]] = {
    Area: _coloured,
    Box: _coloured,
    Line: _coloured,
    Marker: lambda marker: _coloured(marker) and 0 <= marker.radius <= 100,
    Body: lambda body: _coloured(body) and 0.001 <= body.radius <= 1,
    Scene: _scene,
    GroundMap: _ground,
    Motion: _motion,
    Preview: lambda preview: _paths(preview.path) and len(preview.markers) <= MOST_BALLS,
    End: lambda end: _counts(end.points, end.other_points),
    Swing: _swing,
    views.Heading: _heading,
    views.Board: _board,
    views.CloseMeasure: lambda close: len(close.tapes) <= 2,
    views.Oval: _oval,
    views.Trace: _trace,
    views.Heat: _heat,
    views.ShotInHand: lambda shot: _paths(shot.own_trace or ()) and len(shot.earlier) <= 2,
    views.OthersShot: lambda shot: _paths(shot.path),
    views.Hint: lambda hint: _paths(hint.path),
    views.CoachView: lambda coach: len(coach.hints) <= 20,
    views.ReplyShown: lambda reply: _paths(reply.trace),
    views.Sheet: _sheet,
    views.SeatView: lambda view: 0 <= view.lag <= 1 and 0 <= (view.wait or 0) <= 10,
    online.GameSummary: _summary,
    online.DailyScore: lambda score: all(0 <= points <= BEST_MARK for points in score.points),
}
