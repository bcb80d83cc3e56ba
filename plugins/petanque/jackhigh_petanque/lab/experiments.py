"""Measurements of the engine, for the lab."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np

from jackhigh import SIDES, Ball, Choice, Delivery, Floats, Game, Skill, State, Values
from jackhigh_mechanisms.gravity import GRAVITY
from jackhigh_mechanisms.ground.laws import rebound
from jackhigh_mechanisms.spheres.aiming import speed_for, speed_to_land
from jackhigh_mechanisms.spheres.bodies import CONTACT
from jackhigh_mechanisms.spheres.simulator import Run
from jackhigh_petanque.accuracy import accuracies
from jackhigh_petanque.lane import LaneGame
from jackhigh_petanque.precision.ateliers import ROUND
from jackhigh_petanque.precision.game import PrecisionGame
from jackhigh_petanque.shots import RELEASE_HEIGHTS, ROULETTE, TIR, defaults

Games: TypeAlias = Callable[..., LaneGame]

LENGTHS = (6.0, 8.0, 10.0)
LAYOUTS, POINTS, ROUNDS = 12, 6, 100
OPEN_GROUND = {"length": 30, "width": 10}
"""Settings under which no experiment reaches a line."""


def boule(lane: LaneGame, y: float = 0.0, x: float = 0.0, **traits: float) -> Ball:
    return lane.boule_at((x, y), f"{x} {y}", "a", traits)


def lob(lane: LaneGame, shot: str, donnee: float, loft: float, backspin: float = 0.0) -> Run:
    """A lone boule thrown from y = 0 to land at a given distance."""
    ball = replace(boule(lane), z=RELEASE_HEIGHTS[shot])
    speed = speed_to_land(donnee, ball.z - ball.radius, loft)
    return lane.simulator.throw([ball], _straight(speed, loft, backspin))


def run_out(lane: LaneGame, shot: str, donnee: float, loft: float, backspin: float = 0.0) -> float:
    return float(lob(lane, shot, donnee, loft, backspin).centres[0, 1] - donnee)


def crater_depth(throw: Run) -> float:
    assert throw.landing is not None
    return float(throw.landing.dent)


def bed_restitution(lane: LaneGame) -> float:
    """The speed with which a boule dropped at 1 m/s leaves the bottom of its crater."""
    ball = replace(boule(lane, 1.0), z=boule(lane).radius + 1 / (2 * GRAVITY))
    depth = crater_depth(lane.simulator.throw([ball], _straight(0.0, 0.0, 0.0)))
    return rebound(depth, lane.court.sphere(ball), lane.court.terrain)


def rolling_speed(lane: LaneGame, length: float) -> float:
    """How fast a roulette leaves the hand, to stop this far away."""
    ball = replace(boule(lane), z=RELEASE_HEIGHTS[ROULETTE.name])
    return speed_for(lane.simulator, ball, ROULETTE, length, defaults(ROULETTE))


def head_on(lane: LaneGame, speed: float, striker: Values, struck: Values) -> tuple[float, float]:
    """The shares of its speed that a level striker keeps and passes on, in mid-air."""
    after = _just_after(level_hit(lane, speed, striker, struck))
    return after[1][1] / speed, after[0][1] / speed


def level_hit(
    lane: LaneGame, speed: float, striker: Values, struck: Values, offset: float = 0.0
) -> Run:
    target = replace(boule(lane, 1.1, offset, **struck), z=1.0)
    shooter = replace(boule(lane, 1.0, **striker), z=1.0)
    return lane.simulator.throw([target, shooter], _straight(speed, 0.0, 0.0))


def tir(
    lane: LaneGame, distance: float, striker: Values, struck: Values, backspin: float = 0.0
) -> Run:
    """A perfect tir from y = 0."""
    target = boule(lane, distance, **struck)
    shooter = replace(boule(lane, **striker), z=RELEASE_HEIGHTS[TIR.name])
    loft = defaults(TIR)["loft"]
    speed = speed_to_land(distance, shooter.z - shooter.radius, loft)
    return lane.simulator.throw([target, shooter], _straight(speed, loft, backspin))


def stray(throw: Run) -> float:
    """How far the shooter's boule stops from where its target stood."""
    return math.dist(throw.centres[-1, :2], throw.balls[0].at)


def deflection(throw: Run) -> float:
    """The angle, seen from above, through which its first contact turns the shooter's boule."""
    across, ahead = _just_after(throw)[1]
    return abs(math.degrees(math.atan2(across, ahead)))


def _just_after(throw: Run) -> dict[int, tuple[float, float]]:
    """Each of two balls' level velocity as they part."""
    first = int((throw.log["event"] == CONTACT).argmax())
    return {int(b["number"]): (b["vx"], b["vy"]) for b in throw.log[first + 1 : first + 3]}


def _straight(speed: float, loft: float, backspin: float) -> Values:
    return {"speed": speed, "angle": 0.0, "loft": loft, "backspin": backspin}


def hit_rate(game: Game, skill: Skill, tries: int = 2000) -> float:
    """The share of tirs on the full that touch a lone boule 7 to 8 m from the circle."""
    hits = []
    for length in (7.0, 7.5, 8.0):
        target = 0.0, 1.25 + length
        state = _open_head(game, game.ball("b1", "b", target, {}))
        meant, rng = (
            game.aim(state, Choice(TIR.name, target)),
            np.random.default_rng(int(length * 2)),
        )
        hits.append(game.batch(state, game.scatter(state, meant, skill, rng, tries)).contacts > 0)
    return float(np.mean(hits))


def point_misses(games: Games, length: float, skill: Skill) -> Floats:
    """How far from their goal points stop at the club, as a player learns each of some layouts."""
    rng, misses = np.random.default_rng(0), []
    for layout in range(LAYOUTS):
        game = games(venue="club", layout=layout)
        state, seen = _open_head(game), list[tuple[State, Delivery]]()
        goal = rng.uniform(-0.5, 0.5), state.origin[1] + length
        shot = accuracies(game, length, skill, state)[0].shot
        for _ in range(POINTS):
            assert game.living_ground
            aimed = game.living_ground.reading("learns", [*seen], 10.0).aim(
                state, Choice(shot.name, goal)
            )
            tries = game.scatter(state, aimed, skill, rng, 50)
            misses.append(np.linalg.norm(game.batch(state, tries).balls[:, -1, :2] - goal, axis=1))
            seen.append((state, tries[0]))
    return np.asarray(np.nan_to_num(np.concatenate(misses), nan=np.inf))


def club_hit_rate(games: Games, skill: Skill) -> float:
    """`hit_rate` at the club, over some layouts."""
    rates = (hit_rate(games(venue="club", layout=n), skill, 200) for n in range(LAYOUTS))
    return float(np.mean(list(rates)))


def _open_head(game: Game, *balls: Ball) -> State:
    """With the jack out of the way, and side a to play."""
    jack, in_hand, nil = (
        game.ball("jack", None, (1.8, 6.0), {}),
        dict.fromkeys(SIDES, 1),
        dict.fromkeys(SIDES, 0),
    )
    return game.arrange(jack, balls, origin=(0.0, 1.0), to_play="a", in_hand=in_hand, score=nil)


def precision_average(games: Games, skill: Skill) -> float:
    """The mean total of a lone shooter who always takes the plainest way."""
    game = cast(PrecisionGame, games(format="precision", solo=True))
    rng, total = np.random.default_rng(0), 0.0
    state = game.start(rng)
    for _ in range(ROUND):
        meant = game.aim(state, game.candidates(state)[0].choice)
        total += game.batch(state, game.scatter(state, meant, skill, rng, ROUNDS)).lead.mean()
        state = game.deliver(state, meant, rng).state
    return total
