"""Heads that could not lie on any ground, and the rare rulings that are likeliest to make one."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from jackhigh.contracts.game import Game
from jackhigh.errors import JackhighError, PluginError
from jackhigh.positions import bare_head
from jackhigh.positions.balls import OVERLAP, overlap
from jackhigh.scene import Box, Scene
from jackhigh.shots import Choice, Delivery
from jackhigh.state import Ball, State
from jackhigh.values import SIDES, Point, other

TOUCHING = 0.002
BEYOND = 0.1
"""How far clear of the scene's corners a ball may lie, as one does that is about to be lifted."""
INSIDE = 0.3
"""How far from an edge the jack is put, to be knocked over it."""
FORCES = (1.0, 1.5)
"""Multiples of the speed that would just get there."""
TRIES = 6


def head_faults(game: Game, state: State) -> Iterator[str]:
    if not (balls := list(filter(None, (state.jack, *state.balls)))):
        return
    if state.jack and state.jack.side is not None:
        yield f"the jack has the side {state.jack.side!a}; it must have None"
    for ball in state.balls:
        if ball.side not in (*SIDES, None):
            yield f"{ball.id} has the side {ball.side!a}; it must be 'a' or 'b'"
            return
    for id, count in Counter(ball.id for ball in balls).items():
        if count > 1:
            yield f"two balls share an id, {id!a}"
    for first, second in combinations(balls, 2):
        if (depth := overlap(first, second)) > OVERLAP:
            yield f"{first.id} is {1000 * depth:.0f} mm inside {second.id}"
    scene = game.scene(state)
    for ball in balls:
        if place := _impossible_place(scene, ball, balls):
            yield f"{ball.id} lies {place}, at ({ball.x:.2f}, {ball.y:.2f}, {ball.z:.2f})"


def _impossible_place(scene: Scene, ball: Ball, balls: Sequence[Ball]) -> str:
    if not _within(ball.at, scene.low, scene.high, ball.radius + BEYOND):
        return "outside the low and high of scene()"
    floors = [0.0, *(a.z for a in scene.areas if _within(ball.at, a.low, a.high, ball.radius))]
    if ball.z < min(floors):
        return "under the ground"
    for box in scene.boxes:
        if _within(ball.centre, box.low, box.high, -TOUCHING):
            return f"inside the {box.name}"
    if ball.z - ball.radius > max(floors) + TOUCHING and not _held_up(ball, balls, scene.boxes):
        return "in the air"
    return ""


def _held_up(ball: Ball, balls: Sequence[Ball], boxes: Sequence[Box]) -> bool:
    return any(each is not ball and overlap(ball, each) > -TOUCHING for each in balls) or any(
        _within(ball.centre, box.low, box.high, ball.radius + TOUCHING) for box in boxes
    )


def _within(at: Sequence[float], low: Sequence[float], high: Sequence[float], by: float) -> bool:
    return all(a - by <= value <= b + by for value, a, b in zip(at, low, high, strict=True))


def forced_faults(game: Game) -> Iterator[str]:
    """Drive the jack off the ground. If the referee then puts it down, try with that spot taken."""
    bare = bare_head(game)
    if bare.jack is None:
        return
    scene, (x, y) = game.scene(bare), bare.jack.at
    edges = (scene.low[0] + INSIDE, y), (scene.high[0] - INSIDE, y), (x, scene.high[1] - INSIDE)
    for at in (bare.jack.at, *edges):
        if state := _arranged(game, bare, at):
            for delivery in _at_the_jack(game, state, at):
                if faults := list(_ruling_faults(game, state, at, delivery)):
                    yield from faults
                    return


def _arranged(game: Game, state: State, jack: Point, *theirs: Point) -> State | None:
    """The jack, and balls of the side that is not up. None if the sport refuses that head."""
    assert state.to_play
    side = other(state.to_play)
    try:
        balls = tuple(game.ball(f"{side}1", side, at, {}) for at in theirs)
        head = game.arrange(
            game.ball("jack", None, jack, {}),
            balls,
            origin=state.origin,
            to_play=state.to_play,
            in_hand={**state.in_hand, side: state.in_hand[side] - len(balls)},
            score=state.score,
        )
    except PluginError:
        raise
    except JackhighError:
        return None
    return None if min(head.in_hand.values()) < 0 or any(head_faults(game, head)) else head


def _at_the_jack(game: Game, state: State, at: Point) -> Iterator[Delivery]:
    rng = np.random.default_rng(0)
    for shot, force in product(game.shots(state), FORCES):
        with suppress(JackhighError):
            aimed = game.aim(state, Choice(shot.name, at))
            fastest = max((v.high for v in shot.launch if v.name == "speed"), default=math.inf)
            speed = min(force * aimed.values.get("speed", 0.0), fastest)
            meant = replace(aimed, values={**aimed.values, "speed": speed})
            tries = game.scatter(state, meant, "international", rng, TRIES)
            yield from (meant, *(tries[row] for row in range(TRIES * (shot.style == "strike"))))


def _ruling_faults(game: Game, state: State, at: Point, delivery: Delivery) -> Iterator[str]:
    where = f"after '{delivery.shot}' at a jack at ({at[0]:.2f}, {at[1]:.2f})"
    head = game.deliver(state, delivery, np.random.default_rng(0)).head
    yield from (f"{where}: {fault}" for fault in head_faults(game, head))
    if head.jack is None or head.jack == state.jack:
        return
    motion = game.motion(state, delivery, 2.0)
    stops = (math.dist(stop, head.jack.centre) for stop in motion.centres[-1])
    if not any(way < TOUCHING for way in stops) and (
        covered := _arranged(game, state, at, head.jack.at)
    ):
        head = game.deliver(covered, delivery, np.random.default_rng(0)).head
        for fault in head_faults(game, head):
            yield f"{where}, with a ball on the spot where the jack is put back: {fault}"
